package dense

import "lifelab.example/life/grid"

// Where edges are joined with a twist or a shift, the board is stored with a rim of
// one cell, which is copied from the cells that it stands for before each generation.

// A rimCell is a cell of the rim, and the cell of the board that it copies.
type rimCell struct{ to, from address }

const rimCellBytes = 48

// An address is where a cell is stored. It stays right while the bands drift in their strips.
type address struct {
	strip *strip
	index int // of its word, from the start of a band's first row
	lane  uint8
}

func (b *board) address(p grid.Point) address {
	y := int(p.Y - b.corner.Y)
	column, lane := b.layout.Locate(int(p.X - b.corner.X))
	band, bands := y/b.bandRows, b.layout.Bands
	return address{&b.strips[band/bands], y%b.bandRows*b.layout.Stride + b.layout.Index(column, band%bands), uint8(lane)}
}

func (b *board) wordAt(plane int, a address) *uint64 {
	return &a.strip.words[(plane*a.strip.rows+b.top)*a.strip.stride+a.index]
}

// findRim pairs each cell of the rim with the one that the grid's edges join it to.
func (b *board) findRim(g grid.Grid) []rimCell {
	rim := make([]rimCell, 0, 2*(b.width+b.height))
	for y := range b.height {
		step := b.width - 1
		if y == 0 || y == b.height-1 {
			step = 1
		}
		for x := 0; x < b.width; x += step {
			outside := grid.Point{X: b.corner.X + int64(x), Y: b.corner.Y + int64(y)}
			inside, _ := g.Wrap(outside) // only dead edges have nothing past them
			rim = append(rim, rimCell{b.address(outside), b.address(inside)})
		}
	}
	return rim
}

// fillRim copies the live cells into the rim.
func (b *board) fillRim() {
	if b.rim == nil {
		return
	}
	for _, c := range b.rim {
		to := b.wordAt(0, c.to)
		*to = *to&^(1<<(c.to.lane&63)) | *b.wordAt(0, c.from)>>(c.from.lane&63)&1<<(c.to.lane&63)
	}
	b.updateSeams(0)
}

func (b *board) clearRim() {
	for _, c := range b.rim {
		for plane := range b.planes {
			*b.wordAt(plane, c.to) &^= 1 << c.to.lane
		}
	}
}

// updateSeams calls [kernel.Layout.UpdateSeam] for each row of a plane.
func (b *board) updateSeams(plane int) {
	for i := range b.strips {
		for row := range b.bandRows {
			b.layout.UpdateSeam(b.strips[i].row(plane, b.top+row))
		}
	}
}
