package pattern

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/internal/model/text"
)

// A positionList is a list of live cells, and the numbers that stand round it.
type positionList struct {
	*draft
	at         place
	above      []int64      // the numbers on lines before the first pair: sizes, a count, or others
	pairs      []grid.Point // in the order of the file
	order      PairOrder    // "" if the file does not say
	hasClosing bool         // one number follows the pairs, as the generations do in the input of "life classic"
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
