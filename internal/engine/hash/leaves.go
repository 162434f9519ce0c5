package hash

import (
	"math/bits"
	"slices"

	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/engine/quartet"
	"lifelab.example/life/internal/model/quad"
)

// A leafRule is all that HashLife needs to know of cells and of the rule.
type leafRule interface {
	level() int // of a leaf
	// step returns the middle half of four leaves, up to 2^(level-1) generations
	// later. The leaf is valid until the next call.
	step(quarters [4]*leaf, generations, parity int) *leaf
	// live returns a bit for each cell of a row that is not in state 0.
	live(l *leaf, y int) uint64
	// read and write copy a leaf from and to the square at (x, y) in a quad tree's larger leaf.
	read(from *quad.Node, x, y int) leaf
	write(l *leaf, to []quad.Plane, x, y int) []quad.Plane
}

func newLeafRule(c engine.Config) leafRule {
	if c.Law.States == 2 {
		return &bitLeaves{kernel: c.TableKernel()}
	}
	return &byteLeaves{stepper: quartet.NewStepper(c.Law, 0)}
}

// bitLeaves are 16x16 cells of two states. The kernel steps four of them eight
// generations in less time than the lookups for smaller leaves would take.
type bitLeaves struct {
	kernel *kernel.Kernel
	job    kernel.SquareJob
}

func (*bitLeaves) level() int { return 4 }

func (b *bitLeaves) step(quarters [4]*leaf, generations, parity int) *leaf {
	b.job.Quarters, b.job.Generations = quarters, generations
	b.kernel.Square(&b.job, parity)
	return &b.job.Result
}

func (*bitLeaves) live(l *leaf, y int) uint64 { return uint64(l.Row(y)) }

func (*bitLeaves) read(from *quad.Node, x, y int) (l leaf) {
	for row := range kernel.LeafSide {
		l.AddRow(row, uint16(from.Planes[0][y+row]>>x))
	}
	return l
}

func (*bitLeaves) write(l *leaf, to []quad.Plane, x, y int) []quad.Plane {
	if to == nil {
		to = make([]quad.Plane, 1)
	}
	for row := range kernel.LeafSide {
		to[0][y+row] |= uint64(l.Row(row)) << x
	}
	return to
}

// byteLeaves are 4x4 cells of any state. Their first two words are the upper and the lower [quartet.Pair].
type byteLeaves struct {
	stepper *quartet.Stepper
	squares [2]quartet.Input // each generation is computed from one into the other
	result  leaf
}

func (*byteLeaves) level() int { return 2 }

func (b *byteLeaves) step(quarters [4]*leaf, generations, _ int) *leaf {
	const stride = quartet.Stride
	const twoByTwo, threeByThree = 0x0303, 0x070707
	in, out := &b.squares[0], &b.squares[1]
	for i, quarter := range quarters {
		to := (*[stride + 2]uint32)(in[i/2*2*stride+i%2*2:])
		to[0], to[1] = quartet.Pair(quarter[0]).Split()
		to[stride], to[stride+1] = quartet.Pair(quarter[1]).Split()
	}
	middle := in[stride+1:]
	if generations > 0 {
		b.stepper.Step((*quartet.Output)(out[:]), in, threeByThree)
	}
	switch generations {
	case 1: // the middle lies one cell into these quartets
		for y := range 2 {
			upper, lower := shiftedPair(out[y*stride:]), shiftedPair(out[(y+1)*stride:])
			b.result[y] = upper>>8&0x00ff_00ff_00ff_00ff | lower<<8&0xff00_ff00_ff00_ff00
		}
		return &b.result
	case 2:
		b.stepper.Step((*quartet.Output)(middle), out, twoByTwo)
	}
	b.result[0], b.result[1] = uint64(quartet.Join(middle[0], middle[1])), uint64(quartet.Join(middle[stride], middle[stride+1]))
	return &b.result
}

// shiftedPair returns the pair that starts at the second column of a row of quartets.
func shiftedPair(row []uint32) uint64 {
	return uint64(row[0])>>16 | uint64(row[1])<<16 | uint64(row[2])<<48
}

func (*byteLeaves) live(l *leaf, y int) uint64 { return quartet.Pair(l[y/2]).Live().Row(y%2, 0) }

func (*byteLeaves) read(from *quad.Node, x, y int) leaf {
	return leaf{uint64(quartet.ReadPair(from, x, y)), uint64(quartet.ReadPair(from, x, y+2))}
}

func (*byteLeaves) write(l *leaf, to []quad.Plane, x, y int) []quad.Plane {
	if missing := bits.Len8(quartet.Pair(l[0]|l[1]).States()) - len(to); missing > 0 {
		to = slices.Concat(to, make([]quad.Plane, missing))
	}
	for bit := range to {
		for row := range 4 {
			to[bit][y+row] |= quartet.Pair(l[row/2]).Row(row%2, bit) << x
		}
	}
	return to
}
