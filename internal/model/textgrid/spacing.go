package textgrid

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// IsWide reports whether a character takes two columns of a terminal, as emoji do.
func IsWide(c rune) bool { return c >= 0x1f300 || strings.ContainsRune(neutralGlyphs, c) }

// splitPicture is split for rows that have one mark, and spaces for dead cells.
func (g *Grid) splitPicture(rows []row, spacing int) ([]tally, *Fault) {
	marks := []tally{{}, {}}
	left, length := -1, 0 // the first column that has a mark, and the longest row's columns
	for _, r := range rows {
		var columns []uint8
		for _, c := range r.text {
			if c == ' ' || c == '\t' { // a tab can only be indentation here
				columns = append(columns, 0)
				continue
			}
			if marks[1].mark == "" {
				marks[1] = tally{mark: string(c), first: r}
			}
			columns = append(columns, 1)
			marks[1].count++
			if IsWide(c) {
				columns = append(columns, 0)
				spacing = cmp.Or(spacing, 2)
			}
		}
		if first := slices.Index(columns, 1); first >= 0 && (left < 0 || first < left) {
			left = first
		}
		g.Rows = append(g.Rows, columns)
		length = max(length, len(columns))
	}
	left = max(left, 0)
	g.Spacing = spacing
	if spacing <= 0 {
		g.Spacing = g.judgeSpacing(marks[1], left)
	}
	if !g.Framed {
		g.Indent = left / g.Spacing
	}
	start := g.Indent*g.Spacing + left%g.Spacing
	g.Width = (length - start + g.Spacing - 1) / g.Spacing
	for y, columns := range g.Rows {
		cells, fits := everyNth(columns[min(start, len(columns)):], g.Spacing)
		if !fits {
			return nil, rows[y].faultf("", "with %d characters to a cell, this row has a mark between two cells; --spacing 1 reads every character as a cell", g.Spacing)
		}
		g.Rows[y] = cells
	}
	if marks[1].mark == "" {
		return marks[:1], nil
	}
	return marks, nil
}

// everyNth returns the first of each n columns. They fit if no other has a mark that its first lacks.
func everyNth(columns []uint8, n int) (cells []uint8, fits bool) {
	for group := range slices.Chunk(columns, n) {
		if slices.Max(group) != group[0] {
			return nil, false
		}
		cells = append(cells, group[0])
	}
	return cells, true
}

// judgeSpacing returns the characters to a cell, judged by the columns from left on that have marks, and notes any doubt.
func (g *Grid) judgeSpacing(mark tally, left int) int {
	var inEven, inOdd, offThirds bool // of the columns past left
	for _, columns := range g.Rows {
		for x := left + 1; x < len(columns); x++ {
			inEven = inEven || columns[x] == 1 && (x-left)%2 == 0
			inOdd = inOdd || columns[x] == 1 && (x-left)%2 == 1
			offThirds = offThirds || columns[x] == 1 && (x-left)%3 != 0
		}
	}
	switch {
	case inOdd && !offThirds && g.Framed:
		g.Doubts = append(g.Doubts, *mark.first.faultf("", "every mark is in every third column, so three characters were read as one cell; --spacing 1 reads each as a cell"))
		return 3
	case inOdd && !offThirds && mark.count > 2:
		g.Doubts = append(g.Doubts, *mark.first.faultf("", "every mark is in every third column, but each character was read as a cell; --spacing 3 reads three as one"))
		return 1
	case inEven && !inOdd:
		g.Doubts = append(g.Doubts, *mark.first.faultf("", "every mark is in every second column, so the spaces between were read as gaps, "+
			"and %q as two neighbours; --spacing 1 reads them as dead cells, and --spacing 2 as now", mark.mark+" "+mark.mark))
	case isDoubled(g.Rows, left, mark.mark):
		g.doubtDoubling(mark.first)
	default:
		return 1
	}
	return 2
}

// undouble halves packed rows in which every cell is two equal characters.
func (g *Grid) undouble(first row, marks []tally, spacing int) {
	if spacing == 1 || len(marks) != 2 || !isDoubled(g.Rows, 0, marks[0].mark+marks[1].mark) {
		return
	}
	if spacing == 0 {
		g.doubtDoubling(first)
	}
	g.Width /= 2
	for y, cells := range g.Rows {
		g.Rows[y], _ = everyNth(cells, 2) // isDoubled saw that they fit
	}
}

// isDoubled reports whether rows of block characters look stretched to make their cells square:
// from the column left on, their columns come in equal pairs, and the rows themselves do not.
func isDoubled(rows [][]uint8, left int, marks string) bool {
	rowsDiffer := false
	rows = slices.DeleteFunc(slices.Clone(rows), func(cells []uint8) bool {
		return len(cells) == 0 || slices.Min(cells) == slices.Max(cells) && cells[0] == 0
	})
	for y, cells := range rows {
		cells = cells[min(left, len(cells)):]
		for x := 0; x < len(cells); x += 2 {
			if x+1 < len(cells) && cells[x] != cells[x+1] || x+1 == len(cells) && cells[x] != 0 {
				return false
			}
		}
		rowsDiffer = rowsDiffer || y%2 == 1 && !slices.Equal(rows[y], rows[y-1])
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(marks, " .-_"))
	return strings.ContainsRune("█▓▒░", first) && (rowsDiffer || len(rows)%2 == 1)
}

func (g *Grid) doubtDoubling(at row) {
	g.Doubts = append(g.Doubts, *at.faultf("", "every mark is doubled, so two characters were read as one cell; --spacing 1 reads each as a cell, and --spacing 2 as now"))
}
