package pattern

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode"

	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/internal/model/textgrid"
)

// This file reads a board that is written as rows of any marks, which package textgrid tells apart.

// fitsGrid takes a block that is not run-length data, and that plaintext would refuse or misread.
// Even if it does not, it takes the sizes above the block and notes where that starts, for plaintext, which is asked next.
func fitsGrid(s *survey) bool {
	b := s.findBlock()
	drawn := slices.DeleteFunc(slices.Clone(b.rows), isBlank)
	var rows, pictureRows, faultyRows int // the last two are as plaintext sees them; it takes the rest for prose
	for _, line := range drawn {
		row := line.Trimmed().Text
		if bytes.ContainsAny(row, "$!") && !isGridRow(line) || IsApgcode(string(row[:min(len(row), maxJudged)])) {
			return false
		}
		if isGridRow(line) {
			rows++
		}
		if isPictureRow(row) {
			pictureRows++
		} else if !isRemark(line) && !isProse(row) {
			faultyRows++
		}
	}
	s.takeSizes(b)
	fits := 2*rows > len(drawn) && (len(drawn) > 1 || !isLetters(drawn[0].Trimmed().Text))
	if fits && pictureRows > 0 && pictureRows >= faultyRows && s.Reading.Live == "" {
		first := drawn[0].Trimmed().Text
		mayBeFrame := first[0] != '.' && len(bytes.Trim(first, string(first[0])+" ")) == 0
		hasTabs := slices.ContainsFunc(drawn, func(line text.Line) bool { return bytes.ContainsRune(line.Trimmed().Text, '\t') })
		isPlain := pictureRows == len(drawn) && !mayBeFrame && !hasTabs
		fits = !isPlain && (s.isBetterAsGrid(b.rows, len(drawn)) || faultyRows > 0 && !isPictureRow(s.firstRow()))
	}
	if fits || s.firstCells < 0 && pictureRows > 1 && pictureRows == rows { // every row of a picture may start with "#"
		s.firstCells = b.start
	}
	return fits
}

// isBetterAsGrid reports whether lines that plaintext could read, so many of which have text, are
// a framed board, a table with empty fields, or all rows of one rectangle that has a mark which plaintext does not know.
func (s *survey) isBetterAsGrid(lines []text.Line, drawn int) bool {
	if !s.canParse(lines) {
		return false
	}
	g, err := textgrid.Parse(paddedRows(lines), s.gridOptions())
	isOther := func(mark string) bool { return mark != "." && !strings.Contains(liveMarks, mark) }
	isShort := func(states []uint8) bool { return len(states) < g.Width }
	return err == nil && (g.Framed || g.HasEmptyFields || len(g.Rows) >= drawn && g.Width > 1 && slices.ContainsFunc(g.Marks, isOther) && !slices.ContainsFunc(g.Rows, isShort))
}

// isLetters reports whether a line could be a word, such as "bob".
func isLetters(line []byte) bool { return len(bytes.TrimFunc(line, unicode.IsLetter)) == 0 }

// paddedRows returns the text of lines, with the spaces that they ended in.
func paddedRows(lines []text.Line) []string {
	rows := make([]string, len(lines))
	for i, line := range lines {
		rows[i] = string(line.Text) + strings.Repeat(" ", int(line.Padding))
		if line.Padding == 0 {
			rows[i] += strings.Repeat("\t", int(line.Tabs))
		}
	}
	return rows
}

func readGrid(d *draft) {
	var rows []text.Line
	for d.scan() {
		line := d.in.Line()
		if len(rows) == 0 && line.Number < d.firstCellsLine {
			if hasText(line) {
				d.readField(line.Trimmed(), "!")
			}
			continue
		}
		if len(rows) > 0 && !isBlank(line) && !mayBeRow(line) {
			d.in.PutBack(line)
			break
		}
		d.hold(line)
		rows = append(rows, line.Clone())
	}
	if d.err == nil {
		d.readRows(rows)
	}
	d.endsInRows = true
}

// readRows reads lines that hold a board, and perhaps blank ones after it.
func (d *draft) readRows(lines []text.Line) {
	drawn := len(lines)
	for drawn > 0 && !hasText(lines[drawn-1]) {
		drawn--
	}
	if drawn == 0 {
		return
	}
	if !d.canParse(lines) {
		return
	}
	g, err := textgrid.Parse(paddedRows(lines[:drawn]), d.gridOptions())
	placeOfFault := func(f *textgrid.Fault) place {
		line := lines[f.Line].Trimmed()
		return placeOf(line, max(bytes.Index(line.Text, []byte(f.Mark)), 0))
	}
	if fault, ok := errors.AsType[*textgrid.Fault](err); ok {
		d.fail(placeOfFault(fault), "%s", fault.Message)
		return
	}
	for _, doubt := range g.Doubts {
		d.warn(placeOfFault(&doubt), "%s", doubt.Message)
	}
	if next := slices.IndexFunc(lines[min(g.Lines, drawn):], hasText); next >= 0 {
		d.warn(startOf(lines[g.Lines+next]), anotherPattern)
	}
	for y, states := range g.Rows {
		d.addRow(int64(y), states)
	}
	d.canvas = canvas{width: int64(g.Width), height: int64(len(g.Rows))}
	if (g.Spacing > 0 || g.HasEmptyFields) && !g.Framed {
		d.canvas.indent, d.canvas.above, d.canvas.below = int64(g.Indent), d.blankAbove, int64(len(lines)-drawn)
	}
	d.canvas.isBlank, d.canvas.trimmed = g.Spacing > 0, g.Spacing > 1
	d.canvas.isOneColumn = g.Spacing == 1 && d.Reading.Spacing == 0 && d.cells.Bytes() > 0 && !slices.ContainsFunc(g.Rows, func(states []uint8) bool { return len(states) > 1 && slices.Max(states[1:]) > 0 })
	d.useSizes(g.Spacing > 0 || slices.ContainsFunc(g.Rows, func(states []uint8) bool { return len(states) < g.Width }))
}

// canParse fails, and returns false, if there is no room to cut lines that are held into rows of marks.
func (d *draft) canParse(lines []text.Line) bool {
	const perByte, perLine, perByteOfLongest = 4, 200, 40 // copies of the text; lists of rows; one row's marks as strings
	var need, longest int
	for _, line := range lines {
		need += perByte*(len(line.Text)+int(line.Padding+line.Tabs)) + perLine
		longest = max(longest, len(line.Text))
	}
	d.check(d.limit().Check("the board", float64(d.held)+float64(need+perByteOfLongest*longest)))
	return d.err == nil
}

// addRow adds a row of cells that starts at x = 0.
func (d *draft) addRow(y int64, states []uint8) {
	for start := 0; start < len(states); start += 64 {
		var word uint64
		for i, state := range states[start:min(start+64, len(states))] {
			if state > 1 {
				d.cells.Set(int64(start+i), y, state)
			} else {
				word |= uint64(state) << i
			}
		}
		d.cells.Add(int64(start), y, word, 1)
	}
	d.checkMemory(d.in.Line())
}
