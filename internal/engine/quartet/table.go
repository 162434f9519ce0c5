package quartet

import (
	"math/bits"

	"lifelab.example/life/internal/model/law"
)

// A table is a law made flat. It keeps the results that the law has given, since a pattern uses few of
// the possible cases. They are kept for whole quartets and, to fall back on, for single cells.
// In both, the zero entry is right: empty space stays empty.
type table struct {
	next  law.Function
	block law.Block
	// The cells that the law looks at, in a square of four quartets, and round that square's second cell in each direction.
	roundQuartet, roundCell square

	// In chaos, squares seldom come twice, and it is quicker to go straight to the cells.
	debt    int // how much the recent misses outweigh the hits
	byCells int // how many more quartets to step that way

	quartets [1 << quartetBits]quartetEntry
	cells    [1 << cellBits]square // with the result in the highest byte of south
}

const (
	// quartetBits keeps that table well within a core's own cache, which matters more than how often it misses.
	quartetBits = 13
	cellBits    = 15

	hitsInMiss = 3 // what a miss wastes, beside what a hit saves
	maxDebt    = 1 << 12
	spell      = 1 << 16 // the quartets that go by cells before the other way is tried again
)

// A square is 4x4 cells.
type square struct{ north, south Pair }

type quartetEntry struct {
	square
	next uint32
}

func newTable(next law.Function, ignores law.Set) *table {
	t := &table{next: next}
	for place := range t.block {
		if x, y := place%3, place/3; !ignores.Has(place) {
			t.roundCell.add(x, y)
			for cell := range 4 {
				t.roundQuartet.add(x+cell/2, y+cell%2)
			}
		}
	}
	return t
}

// add sets all the bits of a cell.
func (s *square) add(x, y int) {
	*[]*Pair{&s.north, &s.south}[y/2] |= 0xff << (16*x + y%2*8)
}

func (s square) hash() uint64 {
	high, low := bits.Mul64(uint64(s.north)^0x9e3779b97f4a7c15, uint64(s.south)^0xc2b2ae3d27d4eb4f)
	return high ^ low
}

// squareAt returns the square of a set's first quartet, and its index in an Input or an Output.
func squareAt(in *Input, set Set) (s square, at uint) {
	i := uint(bits.TrailingZeros64(uint64(set))) % (Side * Side)
	at = i + i/Side
	q := (*[Stride + 2]uint32)(in[at:])
	return square{Join(q[0], q[1]), Join(q[Stride], q[Stride+1])}, at
}

// store writes a result, and returns changed with the first quartet of due if that was not there already.
func store(to *uint32, next uint32, changed, due Set) Set {
	with := changed | due&-due
	if *to != next {
		changed = with
	}
	*to = next
	return changed
}

// step is [Stepper.Step].
func (t *table) step(out *Output, in *Input, due Set) (changed Set) {
	_, _ = in[0], out[0] // so that the loops need not check for nil
	count := bits.OnesCount64(uint64(due))
	if t.debt > maxDebt {
		t.debt, t.byCells = 0, spell
	}
	if t.byCells > 0 {
		t.byCells -= count
		for ; due != 0; due &= due - 1 {
			s, at := squareAt(in, due)
			changed = store(&out[at], t.stepCells(s), changed, due)
		}
		return changed
	}
	t.debt = max(0, t.debt-count)
	for ; due != 0; due &= due - 1 {
		s, at := squareAt(in, due)
		s = square{s.north & t.roundQuartet.north, s.south & t.roundQuartet.south}
		e := &t.quartets[s.hash()%(1<<quartetBits)]
		if (e.north^s.north)|(e.south^s.south) != 0 {
			*e = quartetEntry{s, t.stepCells(s)}
			t.debt += hitsInMiss
		}
		changed = store(&out[at], e.next, changed, due)
	}
	return changed
}

// stepCells returns the next generation of the quartet in the middle of a square.
func (t *table) stepCells(s square) uint32 {
	const upper, result = 0x00ff_00ff_00ff_00ff, 56
	lower := square{s.north>>8&upper | s.south<<8&^upper, s.south >> 8} // from one row down
	next := func(north, south Pair) uint32 {
		block := square{north & t.roundCell.north, south & t.roundCell.south}
		e := &t.cells[block.hash()%(1<<cellBits)]
		if (e.north^block.north)|(e.south^block.south)<<(64-result) != 0 {
			*e = square{block.north, block.south | Pair(t.compute(block))<<result}
		}
		return uint32(e.south >> result)
	}
	return next(s.north, s.south) | next(lower.north, lower.south)<<8 |
		next(s.north>>16, s.south>>16)<<16 | next(lower.north>>16, lower.south>>16)<<24
}

// compute asks the law for the next state of a square's second cell in each direction.
func (t *table) compute(s square) uint8 {
	for x := range 3 {
		t.block[law.NW+x], t.block[law.W+x], t.block[law.SW+x] = uint8(s.north), uint8(s.north>>8), uint8(s.south)
		s = square{s.north >> 16, s.south >> 16}
	}
	return t.next(&t.block)
}
