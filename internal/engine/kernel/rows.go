package kernel

// A Layout spreads a row of cells over words so that stepping needs no shifts.
//
// The row is cut into as many as 64 lanes, and lane i is bit i of every word: the
// cells of a lane lie in successive words. A cell's left and right neighbours are
// then the same bit of the words before and after. Only at the two ends of the
// row does a neighbour come from another lane; a spare word at each end, the seam,
// holds those. Where the width is no multiple of 64 the later lanes are one cell
// shorter, and their place in the last word is part of the seam too.
//
// A vector holds one column of several rows, from different bands of the board: a
// word for each band. It is as long as a [Vector], or with AVX-512 twice that.
type Layout struct {
	// The assembly knows these fields by name.
	columns     int    // vectors that hold cells; the seam comes before them
	stride      int    // words from one row to the next
	long, short uint64 // the lanes that have a cell in the last column, and those that do not
	turn        uint64 // the shift from the first lane to the last; 64 if the edges are dead

	bands, lanes, longLanes int
}

// NewLayout lays out rows of the given width, whose ends are joined if they wrap.
func (k *Kernel) NewLayout(width int, wrap bool) *Layout {
	const batch = 4 // kernels may run on to a multiple of this many columns
	l := &Layout{columns: (width + 63) / 64, bands: len(Vector{}), lanes: min(width, 64), turn: 64}
	if k.circuits[0].kind == ternaryKind {
		l.bands *= 2
	}
	l.stride = ((l.columns+batch-1)/batch*batch + 2) * l.bands
	l.longLanes = width - l.lanes*(l.columns-1)
	l.long = 1<<l.longLanes - 1
	l.short = (1<<l.lanes - 1) &^ l.long
	if wrap {
		l.turn = uint64(l.lanes - 1)
	}
	return l
}

// Bands returns the number of words in a vector.
func (l *Layout) Bands() int { return l.bands }

// Index returns the place in its row of a band's word of a column. Column -1 is the seam.
func (l *Layout) Index(column, band int) int { return (1+column)*l.bands + band }

// Stride returns the number of words that a row takes.
func (l *Layout) Stride() int { return l.stride }

// Columns returns the number of vectors of a row that hold cells.
func (l *Layout) Columns() int { return l.columns }

// Lane returns the first cell of a lane and the number of its cells, which may be 0.
func (l *Layout) Lane(lane int) (start, length int) {
	switch {
	case lane < l.longLanes:
		return lane * l.columns, l.columns
	case lane < l.lanes:
		return lane*(l.columns-1) + l.longLanes, l.columns - 1
	}
	return 0, 0
}

// Lanes returns a bit for each lane that has a cell in a column.
func (l *Layout) Lanes(column int) uint64 {
	if column == l.columns-1 {
		return l.long
	}
	return l.long | l.short
}

// Locate returns the column that holds cell x, and its lane.
func (l *Layout) Locate(x int) (column, lane int) {
	if inLong := l.longLanes * l.columns; x >= inLong {
		return (x - inLong) % (l.columns - 1), l.longLanes + (x-inLong)/(l.columns-1)
	}
	return x % l.columns, x / l.columns
}

// Sew makes the seam of a row from its cells.
func (l *Layout) Sew(row []uint64) {
	for band := range l.bands {
		end := l.Index(l.columns-1, band)
		first := row[l.Index(0, band)] & (l.long | l.short)
		following := first>>1 | first<<l.turn
		kept := row[end] & l.long
		last := kept | row[end-l.bands]&l.short
		row[end] = kept | following&l.short
		row[end+l.bands] = following
		row[band] = last<<1 | last>>l.turn
	}
}

// sewnWords returns the length of a row with its seam.
func (l *Layout) sewnWords() int { return (l.columns + 2) * l.bands }

// Rows steps count rows in place, from a generation of the given parity. It starts
// at the row first and goes in the given direction, 1 or -1. Each new row, sewn,
// replaces the old row behind it, which nothing needs any more; so the cells
// drift by one row against the direction, and no second board is needed.
func (k *Kernel) Rows(l *Layout, cells []uint64, first, count, direction, parity int) {
	if count <= 0 {
		return
	}
	last := first + (count-1)*direction
	_ = cells[(min(first, last)-1)*l.stride : (max(first, last)+2)*l.stride : len(cells)] // the assembly checks nothing
	if c := &k.circuits[parity]; k.vector {
		c.vectorRows(l, &cells[first*l.stride], count, direction)
	} else {
		c.portableRows(l, cells, first, count, direction)
	}
}

func (c *circuit) portableRows(l *Layout, cells []uint64, y, count, direction int) {
	next := c.gates()
	row := func(y int) []uint64 { return cells[y*l.stride:][:l.sewnWords()] }
	for ; count > 0; y, count = y+direction, count-1 {
		above, middle, below, out := row(y-1), row(y), row(y+1), row(y-direction)
		const bands = len(Vector{})
		for band := range bands {
			nw, sw := above[band], below[band] // one of these rows is being overwritten
			for x := bands + band; x < len(middle)-bands; x += bands {
				n, s := above[x], below[x]
				out[x] = next(nw, n, above[x+bands], middle[x-bands], middle[x], middle[x+bands], sw, s, below[x+bands])
				nw, sw = n, s
			}
		}
		l.Sew(out)
	}
}
