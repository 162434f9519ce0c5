package dense

// A strip is one thread's part of the board: a band for each word of a vector, and spare rows above and below them.
type strip struct {
	words        []uint64
	rows, stride int // the rows in each plane, and the words in each row
	firstBand    int // counted from the top of the board
	edgeRows     []edgeRow
}

// An edgeRow is a row just past a dead edge, counted from a band's first. It must be cleared after each generation.
type edgeRow struct{ band, row int }

// newStrip returns an empty strip with so many rows in each plane, and finds the dead edges within its reach.
func (b *board) newStrip(firstBand, rows int) strip {
	s := strip{words: make([]uint64, b.planes*rows*b.layout.Stride), rows: rows, stride: b.layout.Stride, firstBand: firstBand}
	for band := range b.layout.Bands {
		for _, y := range []int{-1, b.height} {
			if row := y - (firstBand+band)*b.bandRows; !b.wraps && -b.depth <= row && row < b.bandRows+b.depth {
				s.edgeRows = append(s.edgeRows, edgeRow{band, row})
			}
		}
	}
	return s
}

func (s *strip) row(plane, index int) []uint64 {
	return s.words[(plane*s.rows+index)*s.stride:][:s.stride]
}

func (b *board) clearBand(row []uint64, band int) {
	bands := b.layout.Bands
	for i := band; i < len(row); i += bands {
		row[i] = 0
	}
}

// borrowRows copies the given number of rows to above and below each band. Where
// a band reaches past the board, it borrows those rows too.
func (b *board) borrowRows(s *strip, plane, count int) {
	bands := b.layout.Bands
	// Most come from the next word of the vector, so whole rows can be moved by a word.
	regular := count <= b.bandRows
	for i := 0; regular && i < count; i++ {
		copy(s.row(plane, b.top-1-i)[1:], s.row(plane, b.top+b.bandRows-1-i))
		copy(s.row(plane, b.top+b.bandRows+i), s.row(plane, b.top+i)[1:])
	}
	for band := range bands {
		first := (s.firstBand + band) * b.bandRows
		borrow := func(from, to int) {
			for row := from; row < to; row++ {
				b.copyRow(s.row(plane, b.top+row), band, plane, first+row)
			}
		}
		if !regular || band == 0 || first > b.height {
			borrow(-count, 0)
		}
		if !regular || band == bands-1 || first+b.bandRows+count > b.height {
			borrow(max(0, min(b.bandRows, b.height-first)), b.bandRows+count)
		}
	}
}

// copyRow puts a row of the board, or what stands past its edge, into a band.
func (b *board) copyRow(to []uint64, band, plane, y int) {
	if y < 0 || y >= b.height {
		if !b.wraps {
			b.clearBand(to, band)
			return
		}
		y = (y%b.height + b.height) % b.height
	}
	from, fromBand := b.row(plane, y)
	to, from = to[band:], from[fromBand:]
	bands := b.layout.Bands
	for i := 0; i < min(len(to), len(from)); i += bands {
		to[i] = from[i]
	}
}

// A pass is a number of generations in one sweep over a strip, downwards (1) or upwards (-1).
type pass struct{ generations, direction int }

// blockBytes is the part of a strip that one generation steps before the next
// takes it up: little enough to be still in the nearest cache.
const blockBytes = 16 << 10

// runPass steps a strip through a pass, a block of rows at a time. Positions count rows along
// the sweep. Each generation has two rows fewer than the one before, and keeps two positions behind it.
func (b *board) runPass(s *strip, p pass) {
	start := b.top - p.generations + 1 // the row that position 0 steps
	if p.direction < 0 {
		start = b.top + b.bandRows + p.generations - 2
	}
	positions := b.bandRows + 2*(p.generations-1)
	block := max(2, blockBytes/(b.planes*s.stride*wordBytes))
	for front := 0; front < positions; front += block {
		for done := range p.generations {
			from, to := max(0, front-2*done), min(positions, front+block)-2*done
			if first := start + from*p.direction; b.fading == nil {
				b.kernel.Rows(b.layout, s.words, first, to-from, p.direction, (b.parity+done)%2)
			} else {
				b.kernel.FadingRows(b.fading, b.layout, s.words, first, to-from, p.direction)
			}
			for _, edge := range s.edgeRows {
				at := edge.row
				if p.direction < 0 {
					at = b.bandRows - 1 - edge.row
				}
				at += p.generations - 1 - done
				if from <= at && at < to {
					b.clearBand(s.row(0, start+(at-1)*p.direction), edge.band)
				}
			}
		}
	}
}
