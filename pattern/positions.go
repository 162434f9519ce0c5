package pattern

import (
	"cmp"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/internal/model/textgrid"
)

// This file reads a list of live cells that has no format's marker: two numbers on a line,
// perhaps under a heading, a size or a count, and perhaps closed by "-1 -1".

var (
	twoColumns = regexp.MustCompile(`^"?\pL\w*"?[,;\t] ?"?\pL\w*"?$`)
	// classicPrompt is what "life classic" prints before each number that it asks for.
	classicPrompt = regexp.MustCompile(`(?i)^(?:please enter the number of initial cells:|the position of cell is|how many generations do you want to display\?) *`)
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

// A positionList is a list of live cells, and the numbers that stand round it.
type positionList struct {
	*draft
	at         place
	above      []int64      // the numbers on lines before the first pair: sizes, a count, or others
	pairs      []grid.Point // in the order of the file
	order      PairOrder    // "" if the file does not say
	hasClosing bool         // one number follows the pairs, as the generations do in the input of "life classic"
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

// add adds a cell to the list. Only one in state 1 waits there: a heading has said all about the others.
func (l *positionList) add(line text.Line, at grid.Point, state int64) {
	switch {
	case max(at.X, at.Y) >= quad.MaxCoordinate || min(at.X, at.Y) <= -quad.MaxCoordinate:
		l.fail(startOf(line), tooFarOut)
	case state < 0 || state > math.MaxUint8:
		l.fail(startOf(line), stateTooHigh, state)
	case state == 1:
		l.pairs = append(l.pairs, at)
		l.held += pairBytes
	case state > 1:
		l.cells.Set(at.X, at.Y, uint8(state))
		l.noteState(cellState{uint8(state), startOf(line)})
	}
	l.checkMemory(line)
}

// finish sets the cells. They count from a board's corner if anything shows them to be an array's indices.
func (l *positionList) finish(hasHeading, isArray bool) {
	var size grid.Point
	if l.Reading.ReadAs == AsLife106 {
		l.order = cmp.Or(l.Reading.Pairs, XY)
	} else {
		isArray = l.dropEndMark() || isArray
		if !hasHeading {
			size = l.takeSize()
			isArray = isArray || size != grid.Point{} || l.order != ""
		}
		isArray = isArray || l.Reading.Pairs != ""
	}
	if !hasHeading {
		l.order = cmp.Or(l.Reading.Pairs, l.order)
	}
	if l.order == "" {
		l.warn(l.at, "these pairs were read as x and then y, but could be a row and then a column; --pairs x,y or --pairs row,col chooses, and counts from a board's corner")
	}
	for i, at := range l.pairs {
		if l.order == RowColumn {
			at.X, at.Y = at.Y, at.X
		}
		l.cells.Set(at.X, at.Y, 1)
		if i%1024 == 0 {
			l.checkMemory(text.Line{Number: l.at.line})
		}
	}
	l.originX, l.originY = new(big.Int), new(big.Int)
	l.fromCorner = isArray
	l.mayBeFromCorner = hasHeading && !isArray
}

// pairBytes is what a listed position takes: in a growing list, and in a sorted copy.
const pairBytes = 48

var endMark = grid.Point{X: -1, Y: -1}

// dropEndMark drops a last pair of -1 -1, if no other is negative, and reports whether it did.
func (l *positionList) dropEndMark() bool {
	last := len(l.pairs) - 1
	isNegative := func(p grid.Point) bool { return min(p.X, p.Y) < 0 }
	if last < 1 || l.pairs[last] != endMark || slices.ContainsFunc(l.pairs[:last], isNegative) {
		return false
	}
	if slices.Contains(l.pairs, grid.Point{}) && l.above == nil && l.Reading.Pairs == "" && l.Reading.ReadAs == "" {
		l.warn(l.at, "the last pair, -1 -1, was read as a cell, since it touches another; --read-as positions reads it as the end of the list")
		return false
	}
	l.pairs = l.pairs[:last]
	if l.Reading.ReadAs == "" {
		l.warn(l.at, "the last pair, -1 -1, was read as the end of the list; --read-as life106 reads it as a cell, and --read-as positions as now")
	}
	return true
}

// startsWithSize reports whether the first pair could be the board's size, which is past all the others. It is
// likely to be if it stands well apart from them, and they mostly touch each other, as a pattern's cells do.
func (l *positionList) startsWithSize() (could, likely bool) {
	if len(l.pairs) < 3 || len(l.above) > 1 || len(l.above) == 1 && l.above[0] == int64(len(l.pairs)) {
		return false, false
	}
	size := l.pairs[0]
	cells := geometry.Sorted(slices.DeleteFunc(slices.Clone(l.pairs[1:]), func(at grid.Point) bool { return at == endMark }))
	inOrder, swapped, isApart, touching := true, true, true, 0
	for _, at := range cells {
		inOrder = inOrder && min(at.X, at.Y) >= 0 && at.X < size.X && at.Y < size.Y
		swapped = swapped && min(at.X, at.Y) >= 0 && at.X < size.Y && at.Y < size.X
		if !inOrder && !swapped {
			return false, false
		}
		isApart = isApart && geometry.Distance(geometry.Minus(at, size)) > 2
		if slices.ContainsFunc(geometry.BlockOffsets[:], func(by grid.Point) bool { return by != grid.Point{} && cells.Has(geometry.Plus(at, by)) }) {
			touching++
		}
	}
	return len(cells) > 1, isApart && 2*touching > len(cells)
}

// takeSize returns the board's size, if the list gives one, and checks any count.
func (l *positionList) takeSize() (size grid.Point) {
	isCounted := len(l.above) > 0 && l.above[len(l.above)-1] == int64(len(l.pairs))
	switch couldBeSize, isLikely := l.startsWithSize(); {
	case couldBeSize && !isLikely && l.Reading.ReadAs == "":
		l.warn(l.at, "the first pair was read as a cell, but could be the board's size; --read-as positions reads it so, and --read-as life106 as now")
	case couldBeSize:
		size = l.pairs[0]
		l.pairs = l.pairs[1:]
		if l.Reading.ReadAs == "" {
			l.warn(l.at, "the first pair, %d %d, was read as the board's size; --read-as life106 reads it as a cell, and --read-as positions as now", size.X, size.Y)
		}
	case len(l.above) == 1 && isCounted && l.hasClosing:
		l.order = RowColumn
		if l.Reading.Pairs == "" {
			l.warn(l.at, "this was read as the input of 'life classic', with a row and then a column; --pairs x,y reads it the other way")
		}
	case len(l.above) >= 2:
		size = grid.Point{X: l.above[0], Y: l.above[1]}
	}
	if len(l.above) != 2 && len(l.above) > 0 && !isCounted {
		l.warn(l.at, "passed over the number %d above the list, which has %d cells", l.above[len(l.above)-1], len(l.pairs))
	}
	if l.hasClosing && l.order == "" {
		l.warn(l.at, "passed over the number after the list")
	}
	return size
}
