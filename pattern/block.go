package pattern

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/internal/model/textgrid"
)

// sizeLine matches up to four numbers, such as "10 20" or "10x20". None starts with 0, as a row may.
var sizeLine = regexp.MustCompile(`^[1-9]\d{0,5}(?:[ \t,;x]+[1-9]\d{0,5}){0,3}[,;]*$`)

var truthValue = regexp.MustCompile(`(?i)\b(?:true|false)\b`)

// A block is the first lines of a survey that could be the rows of a picture or a grid.
type block struct {
	start int         // the index of the first in the survey's lines
	rows  []text.Line // from there on, with any blank ones among them
	sizes []int       // the indices of the lines of sizes above them
}

// mayBeRow reports whether a line belongs in a block: a faulty row does too, so that it gives an error.
func mayBeRow(line text.Line) bool {
	row := line.Trimmed().Text
	row = row[:min(len(row), 1000)]
	return hasText(line) && (textgrid.IsRow(string(row)) ||
		!isRemark(line) && (!isProse(row) || !bytes.ContainsFunc(row, unicode.IsLetter) || len(truthValue.FindAll(row, 2)) == 2))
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
		case len(rows) == 1 && isRemark(rows[0]) && !isLast:
		case len(b.sizes) < 4 && sizeLine.Match(first) && (!isLast && len(rows) <= 2 || s.isUnlike(rows[0], rows[1:])):
			b.sizes = append(b.sizes, start)
		default:
			b.start, b.rows = start, rows
			return b
		}
	}
	return b
}

// takeSizes gives the draft the sizes above a block, whose lines are then neither prose nor cells.
func (s *survey) takeSizes(b block) {
	for _, i := range b.sizes {
		numbers, _ := numbersIn(bytes.ReplaceAll(s.line(i).Text, []byte("x"), []byte(" ")))
		s.sizes = append(s.sizes, numbers...)
		s.sizesAt = startOf(s.lines[i])
		s.lines[i] = text.Line{Number: s.lines[i].Number, Fence: true}
		if s.firstCells == i {
			s.firstCells = b.start
		}
	}
}

// isUnlike reports whether a line of numbers cannot be a row like those below it.
func (s *survey) isUnlike(line text.Line, below []text.Line) bool {
	numbers := string(line.Trimmed().Text)
	if len(below) == 0 || strings.Trim(numbers, "1 \t,;") == "" || strings.HasPrefix(strings.Join(fieldsIn(numbers), " "), "1 2 3") {
		return false
	}
	last := string(below[len(below)-1].Trimmed().Text)
	fields, lastFields := fieldsIn(numbers), fieldsIn(last)
	isState := func(c rune) bool {
		return c < '0' || c > '9' || int(c-'0') < s.states() || strings.ContainsRune(last, c)
	}
	return len(fields) != len(lastFields) || len(fields) == 1 && len(numbers) != len(last) && s.states() <= 10 ||
		strings.TrimFunc(numbers, isState) != "" && s.Reading.Live == "" || !strings.ContainsAny(last, "0123456789")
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
		d.warn(d.sizesAt, "passed over the numbers here, which are not the size of the %d rows of %d cells below", c.height, c.width)
	}
}
