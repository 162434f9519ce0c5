package pattern

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/internal/model/textgrid"
)

// This file reads a list of live cells that has no format's marker: two numbers on a line,
// perhaps under a heading, a size or a count, and perhaps closed by "-1 -1".

var (
	twoColumns = lazy.Compile(`^"?\pL\w*"?[,;\t] ?"?\pL\w*"?$`)
	// classicPrompt is what "life classic" prints before each number that it asks for.
	classicPrompt = lazy.Compile(`(?i)^(?:please enter the number of initial cells:|the position of cell is|how many generations do you want to display\?) *`)
)

// numbersIn returns a line's fields, if they are all whole numbers. One that is too large stops at the limit.
func numbersIn(line []byte) (numbers []int64, ok bool) {
	const maxLength = 200
	if len(line) > maxLength {
		return nil, false
	}
	if len(line) > 0 && line[0] > '9' {
		line = line[len(classicPrompt.Find(line)):]
	}
	for _, field := range textgrid.Fields(string(line)) {
		n, err := strconv.ParseInt(field, 10, 64)
		if err != nil && n == 0 { // as in 3.0, or NumPy's 3.000e+00
			value, err := strconv.ParseFloat(field, 64)
			if err != nil || value != math.Trunc(value) || math.Abs(value) > 1<<53 || field[0] == '.' {
				return nil, false
			}
			n = int64(value)
		}
		numbers = append(numbers, n)
	}
	return numbers, len(numbers) > 0
}

// fitsPositions takes a list that has a heading, or that is mostly pairs and is not a grid two cells wide.
func fitsPositions(s *survey) bool {
	if s.findHeading() {
		return true
	}
	start := slices.IndexFunc(s.lines, func(line text.Line) bool {
		numbers, _ := numbersIn(line.Trimmed().Text)
		return len(numbers) >= 2
	})
	if start < 0 {
		return false
	}
	title := s.line(s.lastWithText(start))
	if numbers, _ := numbersIn(s.line(start).Text); len(numbers) > 2 && sizeLine.Match(s.line(start).Text) {
		start++ // such as the rows, the columns and the count
	}
	pairs, isList := pairsIn(s.lines[start:])
	isFaultyRow := func(line text.Line) bool {
		_, isNumbers := numbersIn(line.Trimmed().Text)
		return hasText(line) && !isRemark(line) && !isProse(line.Trimmed().Text) && !twoColumns.Match(line.Trimmed().Text) && (!isNumbers || line.First() == '0' && len(line.Text) > 1)
	}
	if !isList || slices.ContainsFunc(s.lines[:start], isFaultyRow) || s.isTwoWide(pairs, startOf(s.lines[start])) {
		return false
	}
	if twoColumns.Match(title.Text) && s.Reading.Pairs == "" {
		s.fail(startOf(title), noPattern+"%s heads a table of other things than x and y; --pairs reads it as positions", excerpt(title.Text))
	}
	for i := s.lastWithText(start); i >= 0; i = s.lastWithText(i) {
		numbers, isNumbers := numbersIn(s.line(i).Text)
		if !isNumbers || bareNumber.Match(s.line(i).Text) && !sizeLine.Match(s.line(i).Text) {
			break
		}
		s.sizes = append(numbers, s.sizes...)
		s.passOver(i)
	}
	s.firstCells = start
	return true
}

// pairsIn returns the pairs among lines, and whether they outnumber what may be the rows of a picture.
func pairsIn(lines []text.Line) (pairs []grid.Point, isList bool) {
	others := 0 // two for a line such as ".O.", and one for "---" or "███", which may be only decoration
	for i, line := range lines {
		numbers, _ := numbersIn(line.Trimmed().Text)
		switch {
		case len(numbers) == 2:
			pairs = append(pairs, grid.Point{X: numbers[0], Y: numbers[1]})
		case len(numbers) == 1 && line.First() != '0' && others == 0 && !slices.ContainsFunc(lines[i+1:], isGridRow): // a count, or the generations
		case hasText(line) && !isRemark(line) && !isProse(line.Trimmed().Text):
			others += 2
		case hasText(line) && isGridRow(line):
			others++
		}
	}
	return pairs, 2*len(pairs) > others
}

// isTwoWide reports whether pairs of numbers are the rows of a grid, and warns if they are taken for positions but could be.
func (d *draft) isTwoWide(pairs []grid.Point, at place) bool {
	if d.Reading.ReadAs != "" || d.Reading.Pairs != "" {
		return d.Reading.ReadAs == AsGrid
	}
	areBelow := func(limit int) bool {
		return !slices.ContainsFunc(pairs, func(p grid.Point) bool { return min(p.X, p.Y) < 0 || max(p.X, p.Y) >= int64(limit) })
	}
	if areBelow(2) && len(slices.Compact(geometry.Sorted(slices.Clone(pairs)))) < len(pairs) {
		return true
	} else if areBelow(d.states()) {
		d.warn(at, "these two columns were read as the positions of live cells, but could be a board two cells wide; --read-as grid or --read-as positions chooses")
	}
	return false
}

func readPositions(d *draft) {
	if h, hasHeading := parseHeading(d.heading); hasHeading {
		readNamedColumns(d, h)
		return
	}
	l := positionList{draft: d, above: d.sizes}
	readLif(d, func(line text.Line) {
		numbers, _ := numbersIn(line.Text)
		l.at = cmp.Or(l.at, startOf(line))
		switch count := len(numbers); {
		case count == 2 && !l.hasClosing:
			l.add(line, grid.Point{X: numbers[0], Y: numbers[1]}, 1)
		case count == 1 && len(l.pairs) == 1 && len(l.above) == 0 && !l.hasClosing: // a count, under the size
			l.above = append(l.above, l.pairs[0].X, l.pairs[0].Y, numbers[0])
			l.pairs = nil
		case count == 1 && !l.hasClosing:
			l.hasClosing = true
		case count == 0 && (isProse(line.Text) && l.hasClosing || len(textgrid.Fields(string(line.Text))) == 0):
		default:
			d.fail(startOf(line), "expected two whole numbers, x and y, but found %s", excerpt(line.Text))
		}
	})
	l.finish(false, false)
}
