package law

import (
	"math/big"
	"slices"

	"lifelab.example/life/grid"
)

// A Line is a rule of one dimension. Its cells are those of the row y = 0.
type Line struct {
	Range int // a cell sees so many cells on each side, and itself
	// Base turns those cells into an index: from the left, each is added to Base times the index so far.
	// It is the number of states, or 1 in a totalistic rule.
	Base int
	Next []uint8 // the next state, by that index
}

// Reach returns the range. With background, it makes a Line a [Kind].
func (l *Line) Reach() int { return l.Range }

// background is false, because a line's does not go by parity alone; see [Line.Background].
func (*Line) background() (born, survives bool) { return false, false }

// Index returns the place in Next for a cell and its neighbours, given from the left.
func (l *Line) Index(cells []uint8) (index int) {
	for _, state := range cells {
		index = index*l.Base + int(state)
	}
	return index
}

// NextBackground returns what becomes of a line whose cells are all in one state.
func (l *Line) NextBackground(state uint8) uint8 {
	index := 0
	for range 2*l.Range + 1 {
		index = index*l.Base + int(state)
	}
	return l.Next[index]
}

// Background returns the state that a stored 0 stands for in a generation, and other states count
// on from it. The endless line starts with 0 all round its pattern, and is stored as differences from
// what that becomes. On a ring or a segment it is always 0.
func (l *Line) Background(g grid.Grid, generation *big.Int) uint8 {
	if g.Bounded() {
		return 0
	}
	orbit := []uint8{0}
	for int64(len(orbit)) <= generation.Int64() || !generation.IsInt64() {
		next := l.NextBackground(orbit[len(orbit)-1])
		if start := slices.Index(orbit, next); start >= 0 {
			place := new(big.Int).Sub(generation, big.NewInt(int64(start)))
			place.Mod(place, big.NewInt(int64(len(orbit)-start)))
			return orbit[start+int(place.Int64())]
		}
		orbit = append(orbit, next)
	}
	return orbit[len(orbit)-1]
}

// LineBackground is [Line.Background], and 0 for a law that is not of one dimension.
func (l *Law) LineBackground(g grid.Grid, generation *big.Int) uint8 {
	if line, ok := l.Kind.(*Line); ok {
		return line.Background(g, generation)
	}
	return 0
}

// BackgroundChange returns a warning if a line's stored cells stand for other states on a new grid, and otherwise "".
func (l *Law) BackgroundChange(from, to grid.Grid, generation *big.Int) string {
	if l.LineBackground(from, generation) == l.LineBackground(to, generation) {
		return ""
	}
	return "the run will differ on " + l.Describe(to) + ": in this generation the endless line's background is alive, and only there are cells stored as differences from it"
}

// IsLine reports whether the law has one dimension.
func (l *Law) IsLine() bool {
	_, ok := l.Kind.(*Line)
	return ok
}

// FillsEmptyBoard reports whether cells appear on an empty board, as on a ring under an odd rule.
func (l *Law) FillsEmptyBoard(g grid.Grid) bool {
	line, ok := l.Kind.(*Line)
	return ok && g.Bounded() && line.Next[0] != 0
}
