package textgrid

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	separators  = "\t;,|" // a board's is the first of these that it has
	punctuation = separators + " []{}()\"'│┃║"
)

// Fields returns what stands between a line's separators, spaces, brackets and quotation marks.
func Fields(line string) []string {
	return strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(punctuation, c) })
}

// A splitter cuts rows into marks, and keeps each cell as the index of its mark.
type splitter struct {
	marks   []tally
	indices map[string]uint8
	ofByte  [256]uint8 // for a mark of one byte, its index plus 1: this spares nearly every cell the map
	fault   *Fault
}

func (s *splitter) add(cells []uint8, mark string, r row) []uint8 {
	var index uint8
	if len(mark) == 1 && s.ofByte[mark[0]] > 0 {
		index = s.ofByte[mark[0]] - 1
	} else if known, ok := s.indices[mark]; ok {
		index = known
	} else if len(s.marks) > math.MaxUint8 || !IsMark(mark) {
		s.fault = cmp.Or(s.fault, r.faultf(mark, "%.20q is not one cell, as the others in these rows are", mark))
		return cells
	} else {
		index = uint8(len(s.marks))
		s.marks = append(s.marks, tally{mark: mark, first: r})
		s.indices[mark] = index
		if len(mark) == 1 {
			s.ofByte[mark[0]] = index + 1
		}
	}
	s.marks[index].count++
	return append(cells, index)
}

// split fills in the grid's rows with indices into the marks that it returns.
func (g *Grid) split(rows []row, o Options) ([]tally, *Fault) {
	var all strings.Builder // the rows, without the space at their ends
	for _, r := range rows {
		all.WriteString(strings.TrimSpace(r.text))
	}
	var cut func(string) []string // nil if every character is a mark
	switch text := all.String(); {
	case strings.ContainsAny(text, separators):
		cut, g.HasEmptyFields = separatedFields(rows, text)
	case o.States > len(digits) && text != "" && strings.Trim(text, digits+" ") == "": // a state may have several digits
		cut = strings.Fields
	case hasBlankCells(rows, glyphsOf(text)):
		return g.splitPicture(rows, o.Spacing)
	case strings.Contains(text, " ") || isOneColumn(rows, glyphsOf(text)):
		cut = strings.Fields
	}
	for i, r := range rows { // a spreadsheet's empty row has separators
		if cut != nil && i > 0 && strings.Trim(r.text, separators+" ") == "" && len(cut(r.text)) == 0 {
			rows[i].text = ""
		}
	}
	rows = g.firstBoard(rows, cut)
	s := splitter{indices: map[string]uint8{}}
	for _, r := range rows {
		var cells []uint8
		if cut != nil {
			for _, mark := range cut(r.text) {
				cells = s.add(cells, mark, r)
			}
		} else {
			text := strings.TrimSpace(r.text)
			for at, c := range text {
				cells = s.add(cells, text[at:at+utf8.RuneLen(c)], r)
			}
		}
		g.Rows = append(g.Rows, cells)
		g.Width = max(g.Width, len(cells))
	}
	if cut == nil {
		s.fault = cmp.Or(s.fault, checkIndents(rows))
		g.undouble(rows[0], s.marks, o.Spacing)
	}
	g.doubtShortRow(rows, s.marks)
	return s.marks, s.fault
}

// separatedFields returns what cuts a row at the board's separator. Empty fields are dead
// cells, unless other marks are: then those at a row's ends are only indentation, or a last separator.
func separatedFields(rows []row, text string) (fields func(string) []string, emptyIsDead bool) {
	separator := string(separators[strings.IndexFunc(separators, func(c rune) bool { return strings.ContainsRune(text, c) })])
	cut := func(line string) []string {
		fields := strings.Split(line, separator)
		for i, field := range fields {
			fields[i] = strings.Trim(field, " \t\"'")
		}
		return fields
	}
	marksDead := slices.ContainsFunc(rows, func(r row) bool {
		return slices.ContainsFunc(cut(r.text), func(mark string) bool { return mark != "" && weightOf(mark) < solid })
	})
	return func(line string) []string {
		if marksDead && separator == "\t" {
			line = strings.TrimSpace(line)
		} else if marksDead {
			line = strings.TrimSuffix(strings.TrimSpace(line), separator)
		}
		if strings.Trim(line, " ") == "" || marksDead && strings.Trim(line, " "+separator) == "" {
			return nil
		}
		return cut(line)
	}, !marksDead
}

// hasBlankCells reports whether dead cells are spaces, given the rows' other characters.
func hasBlankCells(rows []row, glyphs string) bool {
	switch w := weightOf(glyphs); {
	case utf8.RuneCountInString(glyphs) > 1 || w == faint:
		return false
	case w == blank || w == solid && !strings.Contains(digits, glyphs):
		return true
	}
	return !areAlike(rows) // "0 0 0" on every row is an empty board, and "1 1 1" a full one
}

// areAlike reports whether the rows that are not blank are all the same, as those of an empty or a full board are.
func areAlike(rows []row) bool {
	drawn := slices.DeleteFunc(slices.Clone(rows), row.isBlank)
	return !slices.ContainsFunc(drawn, func(r row) bool { return strings.TrimRight(r.text, " ") != strings.TrimRight(drawn[0].text, " ") })
}

// isOneColumn reports whether rows without spaces are each one word or number, and not packed cells.
func isOneColumn(rows []row, glyphs string) bool {
	length := len(strings.TrimSpace(rows[0].text))
	isUneven := slices.ContainsFunc(rows, func(r row) bool { return !r.isBlank() && len(strings.TrimSpace(r.text)) != length })
	return len(glyphs) > 2 && (isUneven || strings.Trim(glyphs, digits) != "") &&
		!slices.ContainsFunc(rows, func(r row) bool { return !IsMark(strings.TrimSpace(r.text)) })
}

// firstBoard settles what blank lines mean among rows whose dead cells have a mark. They are
// double spacing if they part all the rows, empty rows if the others are ragged, and the board's end if boards of that height could follow.
func (g *Grid) firstBoard(rows []row, cut func(string) []string) []row {
	for len(rows) > 1 && rows[0].isBlank() {
		rows = rows[1:]
	}
	for len(rows) > 1 && rows[len(rows)-1].isBlank() {
		rows = rows[:len(rows)-1]
	}
	end := slices.IndexFunc(rows, row.isBlank)
	if end <= 0 || g.HasEmptyFields {
		return rows
	}
	length := func(r row) int { return utf8.RuneCountInString(strings.TrimSpace(r.text)) }
	if cut != nil {
		length = func(r row) int { return len(cut(r.text)) }
	}
	drawn := slices.DeleteFunc(slices.Clone(rows), row.isBlank)
	switch {
	case end == 1 && len(rows) == 2*len(drawn)-1 && len(drawn) > 2:
		return drawn
	case slices.ContainsFunc(drawn, func(r row) bool { return length(r) != length(drawn[0]) }) && cut == nil:
		return rows
	case len(drawn)%end != 0 || end == 1:
		g.Doubts = append(g.Doubts, *rows[end].faultf("", "passed over this blank line, and read the rows above and below it as one board"))
		return drawn
	}
	g.Lines = rows[end].line
	return rows[:end]
}

// checkIndents refuses packed rows that do not start in one column. Copying often loses the first row's indentation alone.
func checkIndents(rows []row) *Fault {
	for _, r := range rows[1:] {
		if !r.isBlank() && indentOf(r.text) != indentOf(rows[len(rows)-1].text) {
			return r.faultf("", "this row and the last are indented differently, so the spaces could be dead cells or not")
		}
	}
	return nil
}

func indentOf(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }

// doubtShortRow notes the first row that lacks cells, if the marks are numbers or words: a picture may be ragged, and an array not.
func (g *Grid) doubtShortRow(rows []row, marks []tally) {
	short := slices.IndexFunc(g.Rows, func(cells []uint8) bool { return len(cells) < g.Width })
	if short >= 0 && slices.ContainsFunc(marks, func(t tally) bool { return weightOf(t.mark) == hollow }) {
		g.Doubts = append(g.Doubts, *rows[short].faultf("", "this row has %d cells, and the longest has %d; the rest were read as dead", len(g.Rows[short]), g.Width))
	}
}
