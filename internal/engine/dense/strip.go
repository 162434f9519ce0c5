package dense

import "lifelab.example/life/internal/kernel"

// A strip is four bands, and the spare rows above and below them.
type strip struct {
	vectors      []kernel.Vector
	rows, stride int // of each plane
	firstBand    int
	fences       []fence
}

// A fence is a row just past a dead edge, which must be killed after each generation.
type fence struct {
	word, row int // the row is counted from the band's first
}

func (b *board) newStrip(firstBand, rows int) strip {
	s := strip{vectors: make([]kernel.Vector, b.planes*rows*b.layout.Stride()), rows: rows, stride: b.layout.Stride(), firstBand: firstBand}
	for word := range bandsPerStrip {
		for _, y := range []int{-1, b.height} {
			if row := y - (firstBand+word)*b.bandRows; !b.wraps && -b.depth <= row && row < b.bandRows+b.depth {
				s.fences = append(s.fences, fence{word, row})
			}
		}
	}
	return s
}

func (s *strip) row(plane, index int) []kernel.Vector {
	return s.vectors[(plane*s.rows+index)*s.stride:][:s.stride]
}

func clearWord(row []kernel.Vector, word int) {
	for i := range row {
		row[i][word&3] = 0
	}
}

// borrowRows copies the given number of rows to above and below each band. Where
// a band reaches past the board, it borrows those rows too.
func (b *board) borrowRows(s *strip, plane, count int) {
	for word := range bandsPerStrip {
		first := (s.firstBand + word) * b.bandRows
		own := max(0, min(b.bandRows, b.height-first))
		for row := -count; row < b.bandRows+count; row++ {
			if row == 0 {
				row = own
			}
			to, y := s.row(plane, b.top+row), first+row
			if y < 0 || y >= b.height {
				if !b.wraps {
					clearWord(to, word)
					continue
				}
				y = (y%b.height + b.height) % b.height
			}
			from, fromWord := b.row(plane, y)
			for i := range to {
				to[i][word] = from[i][fromWord&3]
			}
		}
	}
}

// A pass is some generations in one sweep over a strip, downwards (1) or upwards (-1).
type pass struct{ generations, direction int }

// blockBytes is the part of a strip that one generation steps before the next
// takes it up: little enough to be still in the nearest cache.
const blockBytes = 16 << 10

// run does a pass. Positions count rows along the sweep. Each generation has two
// rows fewer than the one before, and keeps two positions behind it.
func (b *board) run(s *strip, p pass) {
	start := b.top - p.generations + 1 // the row that position 0 steps
	if p.direction < 0 {
		start = b.top + b.bandRows + p.generations - 2
	}
	positions := b.bandRows + 2*(p.generations-1)
	block := max(2, blockBytes/(b.planes*s.stride*vectorBytes))
	for front := 0; front < positions; front += block {
		for done := range p.generations {
			from, to := max(0, front-2*done), min(positions, front+block)-2*done
			if first := start + from*p.direction; b.fading == nil {
				b.kernel.Rows(b.layout, s.vectors, first, to-from, p.direction, (b.parity+done)%2)
			} else {
				b.kernel.FadingRows(b.fading, b.layout, s.vectors, first, to-from, p.direction)
			}
			for _, f := range s.fences {
				at := f.row
				if p.direction < 0 {
					at = b.bandRows - 1 - f.row
				}
				if at += p.generations - 1 - done; from <= at && at < to {
					clearWord(s.row(0, start+(at-1)*p.direction), f.word)
				}
			}
		}
	}
}
