package pattern

import (
	"bytes"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/internal/model/textgrid"
)

// This file reads a list of lists, as JSON, Python, NumPy, C and Java write them. It looks
// only at brackets and what they hold, so the list may stand within any other code or data.

// tables returns each series of lists that could be a board's rows, or its live cells.
// A list of strings that are rows counts too, if there is nothing else.
func (f *listFinder) tables() (tables [][]list) {
	var ofStrings [][]list
	for lists := f.lists; len(lists) > 0; {
		end := slices.IndexFunc(lists, func(l list) bool { return l.run != lists[0].run })
		if end < 0 {
			end = len(lists)
		}
		first := lists[0]
		isCells := !slices.ContainsFunc(first.items, func(item string) bool { return !textgrid.IsMark(item) && item != "..." })
		switch {
		case isRecord(first), len(first.items) > 0 && isCells && (first.isFirst || end > 1 && len(first.items) > 1):
			tables = append(tables, lists[:end])
		case end == 1 && !isCells && len(first.items) > 1 && !slices.ContainsFunc(first.items, func(item string) bool { return !textgrid.IsRow(item) || len(item) != len(first.items[0]) }):
			ofStrings = append(ofStrings, lists[:1])
		}
		lists = lists[end:]
	}
	if tables == nil {
		return ofStrings
	}
	return tables
}

// asRecord returns the keys of a list such as {"x": 1, "y": 2} as a heading, and its values as a line under that.
func asRecord(l list) (h heading, values text.Line, ok bool) {
	const maxItems = 16
	if len(l.items)%2 == 1 || len(l.items) > maxItems {
		return h, values, false
	}
	var keys text.Line
	values.Number = l.line.Number
	for pair := range slices.Chunk(l.items, 2) {
		keys.Text, values.Text = append(append(keys.Text, pair[0]...), '\t'), append(append(values.Text, pair[1]...), '\t')
	}
	h, ok = parseHeading(keys)
	return h, values, ok
}

func isRecord(l list) bool {
	_, _, ok := asRecord(l)
	return ok
}

// fitsNested takes a text that has a list of lists, or the start of one.
func fitsNested(s *survey) bool {
	if !slices.ContainsFunc(s.lines, func(line text.Line) bool { return bytes.ContainsAny(line.Text, "[({") && !text.IsComment(line) }) {
		return false
	}
	var f listFinder
	for _, line := range s.lines {
		// Rows outside all brackets are the pattern, and any lists are talk about it.
		isCells := (len(line.Text) > 1 || isPictureRow(line.Text)) && !isRemark(line) && mayBeRow(line) && !bytes.ContainsAny(line.Text, "[]({=") && !sizeLine.Match(line.Text)
		if f.depth == 0 && isCells && !isProse(line.Trimmed().Text) {
			return false
		}
		line.Text = line.Text[:min(len(line.Text), maxSurveyedBytes)]
		f.addLine(line)
	}
	if f.open != nil { // the survey ended within it
		f.closeList()
	}
	if f.tables() == nil {
		return false
	}
	s.firstCells, s.firstProse = 0, -1
	return true
}

func countOpenings(line []byte) int {
	return bytes.Count(line, []byte("[")) + bytes.Count(line, []byte("(")) + bytes.Count(line, []byte("{"))
}

func readNested(d *draft) {
	const perByte, perList = 20, 300 // an item is a string in a growing list, and takes two bytes or more
	var f listFinder
	for d.scan() {
		line := d.in.Line()
		d.noteRuleMention(line)
		d.held += int64(perByte*len(line.Text) + perList*countOpenings(line.Text))
		d.checkMemory(line)
		if d.err == nil {
			f.addLine(line)
		}
	}
	tables := f.tables()
	switch {
	case d.err != nil:
		return
	case f.depth > 0 || tables == nil:
		d.fail(place{d.in.Line().Number, 1}, "a bracket is never closed: the list may be cut short")
		return
	case len(tables) > 1:
		d.warn(startOf(tables[1][0].line), anotherPattern)
	}
	if isRecord(tables[0][0]) {
		d.readRecords(tables[0])
	} else if !d.readListedPositions(tables[0]) {
		d.readListedRows(tables[0])
	}
}

// readRecords reads lists that each name a cell's coordinates.
func (d *draft) readRecords(table []list) {
	l := positionList{draft: d, at: startOf(table[0].line), order: XY}
	isArray := false
	for _, record := range table {
		h, values, ok := asRecord(record)
		if ok {
			var at grid.Point
			var state int64
			at, state, ok = h.cellOn(values)
			l.add(record.line, at, state)
		}
		if !ok {
			d.fail(startOf(record.line), "expected a cell's coordinates, as whole numbers, but found %s", excerpt([]byte(strings.Join(record.items, " "))))
		}
		isArray = h.isArray
	}
	l.finish(true, isArray)
}

// readListedPositions reads lists as live cells, and reports whether that is what they are.
func (d *draft) readListedPositions(table []list) bool {
	l := positionList{draft: d, at: startOf(table[0].line)}
	var pairs []grid.Point
	for _, pair := range table {
		if len(pair.items) != 2 {
			return false
		}
		numbers, _ := numbersIn([]byte(strings.Join(pair.items, " ")))
		if len(numbers) != 2 {
			return false
		}
		pairs = append(pairs, grid.Point{X: numbers[0], Y: numbers[1]})
	}
	if d.isTwoWide(pairs, l.at) {
		return false
	}
	for i, at := range pairs {
		l.add(table[i].line, at, 1)
	}
	l.finish(false, false)
	return true
}

// readListedRows reads lists as the rows of a board, or one list of strings as its rows.
func (d *draft) readListedRows(table []list) {
	var rows []text.Line
	for _, l := range table {
		switch {
		case slices.Contains(l.items, "...") && (len(table) > 1 || len(l.items[0]) != len("...")):
			d.fail(startOf(table[0].line), "NumPy has left out cells at \"...\"; save the array with np.save or np.savetxt")
			return
		case len(l.items) != len(table[0].items):
			d.fail(startOf(l.line), "this row has %d cells, and the first has %d", len(l.items), len(table[0].items))
			return
		case len(table) == 1 && slices.ContainsFunc(l.items, func(item string) bool { return !textgrid.IsMark(item) }):
			for _, item := range l.items {
				rows = append(rows, text.Line{Text: []byte("|" + item + "|"), Number: l.line.Number})
			}
		default:
			rows = append(rows, text.Line{Text: []byte("|" + strings.Join(l.items, ";") + "|"), Number: l.line.Number})
		}
	}
	d.readRows(rows)
}
