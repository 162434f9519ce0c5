package pattern

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/internal/model/textgrid"
)

// sizeLine matches up to four numbers, such as "10 20" or "10x20". None starts with 0, as a row may.
var sizeLine = lazy.Compile(`^[1-9]\d{0,5}(?:(?: *[\t,;x] *| +)[1-9]\d{0,5}){0,3}[,;]*$`)

// assignment matches a title such as "A =" or "t = 0", and the brackets that close one in code.
var assignment = lazy.Compile(`^\pL\w* *= *\d*$|^[\])}]+;?$`)

var truthValues = lazy.Compile(`(?i)^(?:\W*\w+\W+)?(?:true|false)(?:\W+\w+)?\W+(?:true|false)\b`)

// maxJudged is how many bytes of a line tell whether it is a row.
const maxJudged = 1000

// A block is the first lines of a survey that could be the rows of a picture or a grid.
type block struct {
	start int         // the index of the first in the survey's lines
	rows  []text.Line // from there on, with any blank ones among them
	sizes []int       // the indices of the lines of sizes above them
}

// Three tests judge a line, from the strictest: isPictureRow takes only plaintext's marks, isGridRow any
// marks, and mayBeRow also what is not prose.

// isGridRow reports whether a line is written as a board's row is. Among separated cells, or True and False, one may be faulty.
func isGridRow(line text.Line) bool {
	row := line.Trimmed().Text
	row = row[:min(len(row), maxJudged)]
	if textgrid.IsRow(string(row)) {
		return true
	} else if isRemark(line) && bytes.ContainsRune(row, ' ') {
		return false
	}
	fields := strings.FieldsFunc(string(row), func(c rune) bool { return c == ',' || c == ';' || c == '\t' })
	count := len(fields)
	return count > 3 && len(slices.DeleteFunc(fields, func(field string) bool { return textgrid.IsMark(strings.TrimSpace(field)) })) == 1 || truthValues.Match(row)
}

// mayBeRow reports whether a line belongs in a block: a faulty row does too, so that it gives an error.
func mayBeRow(line text.Line) bool {
	row := line.Trimmed().Text
	return hasText(line) && row[0] != '!' && !assignment.Match(row[:min(len(row), maxJudged)]) && (isGridRow(line) || !isRemark(line) && (!isProse(row) || len(row) > 1 && !bytes.ContainsFunc(row[:min(len(row), maxJudged)], unicode.IsLetter)))
}

func isBlank(line text.Line) bool { return !hasText(line) && !line.Fence }

// findBlock returns the block, which has no rows if there is none. It passes over a line that is drawn under a title.
func (s *survey) findBlock() (b block) {
	for start := 0; start < len(s.lines); start++ {
		if !mayBeRow(s.lines[start]) {
			continue
		}
		end := start + 1
		for next := end; next < len(s.lines) && (isBlank(s.lines[next]) || mayBeRow(s.lines[next])); next++ {
			if hasText(s.lines[next]) {
				end = next + 1
			}
		}
		rows := s.lines[start:end]
		isLast := !slices.ContainsFunc(s.lines[end:], mayBeRow)
		switch first := rows[0].Trimmed().Text; {
		case len(rows) == 1 && isProse(first) && (!isLast || len(bytes.Trim(first, "-=_~[](){} ")) == 0):
		case isRemark(rows[0]) && (len(rows) == 1 && !isLast || len(rows) > 1 && isComment(rows)):
		case len(b.sizes) < 4 && sizeLine.Match(first) && (!isLast && len(rows) <= 2 && len(bytes.Trim(first, "1\t,;")) > 0 || s.isUnlike(rows[0], rows[1:])):
			b.sizes = append(b.sizes, start)
		default:
			b.start, b.rows = start, rows
			return b
		}
	}
	return b
}

// isComment reports whether the first of several lines is a comment, such as "#", "########" or "# 3 3", and not a row.
func isComment(lines []text.Line) bool {
	first, last := lines[0].Trimmed().Text, lines[len(lines)-1].Trimmed().Text
	return sizeLine.Match(lines[1].Trimmed().Text) || bytes.ContainsAny(first, "0123456789") && !bytes.ContainsRune(last, '#') && bytes.HasPrefix(first, []byte("# ")) ||
		isAllHashes(lines, 0) && len(first) != len(last) && !slices.ContainsFunc(lines[1:], func(line text.Line) bool { return !isRemark(line) && bytes.ContainsRune(line.Text, '#') })
}

// takeSizes gives the draft the sizes above a block, whose lines are then neither prose nor cells.
func (s *survey) takeSizes(b block) {
	for _, i := range b.sizes {
		numbers, _ := numbersIn(bytes.ReplaceAll(s.line(i).Text, []byte("x"), []byte(" ")))
		s.sizes = append(s.sizes, numbers...)
		s.sizesAt = startOf(s.lines[i])
		s.passOver(i)
		if s.firstCells == i {
			s.firstCells = b.start
		}
	}
}

// isUnlike reports whether a line of numbers cannot be a row like those below it: "10 10" has another
// shape than "0 1 0", "5 2" has a digit that "0 1" lacks, and "* *" has none. "1 2 3" numbers the columns.
func (s *survey) isUnlike(line text.Line, below []text.Line) bool {
	numbers := string(line.Trimmed().Text)
	if len(below) == 0 || strings.HasPrefix(strings.Join(textgrid.Fields(numbers), " "), "1 2 3") {
		return false
	}
	var glyphs []byte // of the rows below, as far as they are judged
	for _, row := range below {
		if !sizeLine.Match(row.Trimmed().Text) || len(row.Text) == len(below[len(below)-1].Text) {
			glyphs = append(glyphs, row.Text[:min(len(row.Text), maxJudged)]...)
		}
	}
	if strings.Trim(numbers, "1 \t,;") == "" && len(bytes.Trim(glyphs, "1. \t,;")) == 0 { // a board may be drawn with 1 alone, and be ragged
		return false
	}
	last := string(below[len(below)-1].Trimmed().Text)
	fields := len(textgrid.Fields(numbers))
	hasOtherShape := fields != len(textgrid.Fields(last)) || fields == 1 && len(numbers) != len(last) && s.states() <= 10
	isForeign := func(c rune) bool {
		return unicode.IsDigit(c) && int(c-'0') >= s.states() && !bytes.ContainsRune(glyphs, c)
	}
	return hasOtherShape || strings.ContainsFunc(numbers, isForeign) && s.Reading.Live == "" || !bytes.ContainsAny(glyphs, "0123456789")
}

// useSizes checks the canvas against any sizes that stood above it, which may be in either order
// and have other numbers after them. Ragged rows need not fill the size.
func (d *draft) useSizes(isRagged bool) {
	if d.sizes == nil {
		return
	}
	c := &d.canvas
	a, b := d.sizes[0], d.sizes[min(1, len(d.sizes)-1)]
	holds := func(width, height int64) bool { return isRagged && c.width <= width && c.height <= height }
	switch {
	case a == c.height && b == c.width, a == c.width && b == c.height, len(d.sizes) == 1 && a == c.height:
	case holds(b, a) || holds(a, b):
		if !holds(b, a) || a == c.width && b != c.height {
			a, b = b, a
		}
		if c.indent == 0 && c.above == 0 {
			*c = canvas{width: b, height: a}
		}
		c.trimmed = true
	default:
		d.warn(d.sizesAt, "passed over the numbers here, which are not the size of the board below, %dx%d", c.width, c.height)
	}
}
