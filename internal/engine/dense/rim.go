package dense

import (
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/kernel"
)

// Where edges are joined with a twist or a shift, the board is stored with a rim of
// one cell, which is copied from the cells that it stands for before each generation.

type rimCell struct{ to, from address }

const rimCellBytes = 64

// An address finds a cell wherever its strip has drifted to.
type address struct {
	strip      *strip
	index      int // of its vector, from the start of a band's first row
	word, lane uint8
}

func (b *board) address(p grid.Point) address {
	y := int(p.Y - b.corner.Y)
	index, lane := b.layout.Locate(int(p.X - b.corner.X))
	band := y / b.bandRows
	return address{&b.strips[band/bandsPerStrip], y%b.bandRows*b.layout.Stride() + index, uint8(band % bandsPerStrip), uint8(lane)}
}

func (b *board) wordAt(a address) *uint64 {
	return &a.strip.vectors[b.top*a.strip.stride+a.index][a.word%uint8(len(kernel.Vector{}))]
}

func (b *board) findRim() (rim []rimCell) {
	rim = make([]rimCell, 0, 2*(b.width+b.height))
	for y := range b.height {
		step := b.width - 1
		if y == 0 || y == b.height-1 {
			step = 1
		}
		for x := 0; x < b.width; x += step {
			outside := grid.Point{X: b.corner.X + int64(x), Y: b.corner.Y + int64(y)}
			inside, _ := b.grid.Wrap(outside) // only dead edges have nothing past them
			rim = append(rim, rimCell{b.address(outside), b.address(inside)})
		}
	}
	return rim
}

func (b *board) fillRim() {
	if b.rim == nil {
		return
	}
	for _, c := range b.rim {
		to := b.wordAt(c.to)
		*to = *to&^(1<<(c.to.lane&63)) | *b.wordAt(c.from)>>(c.from.lane&63)&1<<(c.to.lane&63)
	}
	b.sew()
}

func (b *board) clearRim() {
	for _, c := range b.rim {
		*b.wordAt(c.to) &^= 1 << c.to.lane
	}
}

func (b *board) sew() {
	for i := range b.strips {
		for row := range b.bandRows {
			b.layout.Sew(b.strips[i].row(b.top + row))
		}
	}
}
