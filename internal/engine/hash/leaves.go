package hash

import (
	"encoding/binary"
	"math/bits"

	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/law"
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
	return &byteLeaves{memo: law.NewMemo(c.Law.Function())}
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

// byteLeaves are 4x4 cells of any state, with a row in the low half of each word.
type byteLeaves struct {
	memo   *law.Memo
	result leaf
}

const byteLeafSide = 4

func (*byteLeaves) level() int { return 2 }

func (b *byteLeaves) step(quarters [4]*leaf, generations, _ int) *leaf {
	const side = 2 * byteLeafSide
	var rows, next [side][side]uint8
	for y := range rows {
		pair := quarters[y/byteLeafSide*2:]
		binary.LittleEndian.PutUint64(rows[y][:], pair[0][y%byteLeafSide]|pair[1][y%byteLeafSide]<<32)
	}
	// Each generation computes only the cells that the middle depends on.
	for margin := 3 - generations; margin <= 2; margin++ {
		for y := margin; y < side-margin; y++ {
			b.memo.Row(next[y][margin:side-margin], rows[y-1][margin-1:], rows[y][margin-1:], rows[y+1][margin-1:])
		}
		rows = next
	}
	for y := range b.result {
		b.result[y] = uint64(binary.LittleEndian.Uint32(rows[2+y][2:]))
	}
	return &b.result
}

func (*byteLeaves) live(l *leaf, y int) (live uint64) {
	for x := range byteLeafSide {
		if uint8(l[y]>>(8*x)) != 0 {
			live |= 1 << x
		}
	}
	return live
}

func (*byteLeaves) read(from *quad.Node, x, y int) (l leaf) {
	for row := range l {
		for live := from.Live(y+row) >> x & (1<<byteLeafSide - 1); live != 0; live &= live - 1 {
			column := bits.TrailingZeros64(live)
			l[row] |= uint64(from.State(x+column, y+row)) << (8 * column)
		}
	}
	return l
}

func (*byteLeaves) write(l *leaf, to []quad.Plane, x, y int) []quad.Plane {
	for row, cells := range l {
		for column := x; cells != 0; column++ {
			to = quad.SetState(to, column, y+row, uint8(cells))
			cells >>= 8
		}
	}
	return to
}
