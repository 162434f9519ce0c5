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
	// The assembly knows these fields by name. None changes once the layout is made.
	Columns     int    // the vectors of a row that hold cells; the seam comes before them
	Stride      int    // the words from one row to the next
	long, short uint64 // the lanes that have a cell in the last column, and those that do not
	wrapShift   uint64 // the shift from the first lane to the last; 64 if the edges are dead

	Bands            int // the words in a vector
	lanes, longLanes int // how many lanes are in use, and how many of them are long
}

// NewLayout lays out rows of the given width, whose ends are joined if they wrap.
func (k *Kernel) NewLayout(width int, wrap bool) *Layout {
	l := &Layout{Columns: (width + 63) / 64, Bands: len(Vector{}), lanes: min(width, 64), wrapShift: 64}
	if k.circuits[0].kind == ternaryKind {
		l.Bands *= 2
	}
	l.Stride = ((l.Columns+rowBatch-1)/rowBatch*rowBatch + 2) * l.Bands // kernels may run on to the end of a batch
	l.longLanes = width - l.lanes*(l.Columns-1)
	l.long = 1<<l.longLanes - 1
	l.short = (1<<l.lanes - 1) &^ l.long
	if wrap {
		l.wrapShift = uint64(l.lanes - 1)
	}
	return l
}

// Index returns the place in its row of a band's word of a column. Column -1 is the seam.
func (l *Layout) Index(column, band int) int { return (1+column)*l.Bands + band }

// Lane returns the first cell of a lane and the number of its cells, which may be 0.
func (l *Layout) Lane(lane int) (start, length int) {
	switch {
	case lane < l.longLanes:
		return lane * l.Columns, l.Columns
	case lane < l.lanes:
		return lane*(l.Columns-1) + l.longLanes, l.Columns - 1
	}
	return 0, 0
}

// Lanes returns a bit for each lane that has a cell in a column.
func (l *Layout) Lanes(column int) uint64 {
	if column == l.Columns-1 {
		return l.long
	}
	return l.long | l.short
}

// Locate returns the column that holds cell x, and its lane.
func (l *Layout) Locate(x int) (column, lane int) {
	if inLong := l.longLanes * l.Columns; x >= inLong {
		return (x - inLong) % (l.Columns - 1), l.longLanes + (x-inLong)/(l.Columns-1)
	}
	return x % l.Columns, x / l.Columns
}

// UpdateSeam fills a row's seam from the cells at the ends of its lanes.
func (l *Layout) UpdateSeam(row []uint64) {
	for band := range l.Bands {
		end := l.Index(l.Columns-1, band)
		first := row[l.Index(0, band)] & (l.long | l.short)
		following := first>>1 | first<<l.wrapShift
		kept := row[end] & l.long
		last := kept | row[end-l.Bands]&l.short
		row[end] = kept | following&l.short
		row[end+l.Bands] = following
		row[band] = last<<1 | last>>l.wrapShift
	}
}

// wordsWithSeam returns the length of a row with its seam.
func (l *Layout) wordsWithSeam() int { return (l.Columns + 2) * l.Bands }

// Rows steps count rows in place, from a generation of the given parity. It starts
// at the row first and goes in the given direction, 1 or -1. Each new row, with its seam,
// replaces the old row behind it, which nothing needs any more; so the cells
// drift by one row against the direction, and no second board is needed. See [Kernel.Expect].
func (k *Kernel) Rows(l *Layout, cells []uint64, first, count, direction, parity int) {
	if count <= 0 {
		return
	}
	last := first + (count-1)*direction
	_ = cells[(min(first, last)-1)*l.Stride : (max(first, last)+2)*l.Stride : len(cells)] // the assembly checks nothing
	if c := &k.inUse()[parity]; k.vector {
		c.vectorRows(l, &cells[first*l.Stride], count, direction)
	} else {
		c.portableRows(l, cells, first, count, direction)
	}
}

func (c *circuit) portableRows(l *Layout, cells []uint64, y, count, direction int) {
	next := c.gates()
	row := func(y int) []uint64 { return cells[y*l.Stride:][:l.wordsWithSeam()] }
	for ; count > 0; count-- {
		above, middle, below, out := row(y-1), row(y), row(y+1), row(y-direction)
		const bands = len(Vector{})
		for band := range bands {
			if c.kind == lifeKind {
				lifeBand(above[band:], middle[band:], below[band:], out[band:])
				continue
			}
			nw, sw := above[band], below[band] // one of these rows is being overwritten
			for x := bands + band; x < len(middle)-bands; x += bands {
				n, s := above[x], below[x]
				out[x] = next(nw, n, above[x+bands], middle[x-bands], middle[x], middle[x+bands], sw, s, below[x+bands])
				nw, sw = n, s
			}
		}
		l.UpdateSeam(out)
		y += direction
	}
}

// lifeBand steps one band of a row under Life. It adds up each column of three once, and makes no
// call for each word, which in WebAssembly costs more than the gates. out may be above or below.
func lifeBand(above, middle, below, out []uint64) {
	const bands = len(Vector{})
	left1, left2 := add(above[0], middle[0], below[0])
	centre1, centre2 := add(above[bands], middle[bands], below[bands])
	for x := 2 * bands; x < len(middle); x += bands {
		right1, right2 := add(above[x], middle[x], below[x])
		ones, carry := add(left1, centre1, right1)
		twos, fours := add(left2, centre2, right2)
		twos, fours = twos^carry, fours^twos&carry
		// The count includes the cell, which lives if that is 3, or 4 and it is alive.
		out[x-bands] = ones&twos&^fours | middle[x-bands]&fours&^(ones|twos)
		left1, left2, centre1, centre2 = centre1, centre2, right1, right2
	}
}
