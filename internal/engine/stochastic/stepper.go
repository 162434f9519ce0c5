package stochastic

import (
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/law"
)

// A stepper applies a rule of two states to a piece of a column, with the dense engine's kernel.
//
// That kernel takes a cell's neighbours from the same bit of the words before and after its own,
// and of the rows above and below. Here the words before and after are the cells above and below, so the
// stepper lays the piece on its side: as the kernel's three rows it gives the piece shifted by a cell to the
// right, as it is, and shifted to the left. Each word of the kernel's vectors has a part of the piece.
type stepper struct {
	kernel *kernel.Kernel
	layout *kernel.Layout
	rows   []uint64
}

// transposedKernel returns the kernel for a table with x and y exchanged.
func transposedKernel(table *law.Table) *kernel.Kernel {
	return kernel.New(law.NewTable(func(alive law.Set) bool {
		var transposed law.Set
		for place := range law.SE + 1 {
			if alive.Has(place) {
				transposed |= law.SetOf(place%3*3 + place/3)
			}
		}
		return table[transposed]
	}))
}

// newStepper returns a stepper for pieces of at most so many words.
func newStepper(k *kernel.Kernel, words int) *stepper {
	bands := k.NewLayout(64, false).Bands
	layout := k.NewLayout(64*((words+bands-1)/bands), false)
	return &stepper{k, layout, make([]uint64, 3*layout.Stride)}
}

// step puts in out the next generation of a plane's words from start on. The plane's columns are stride apart.
func (s *stepper) step(out, plane []uint64, start, stride, parity int) {
	l := s.layout
	for band, first := 0, 0; first < len(out); band, first = band+1, first+l.Columns {
		from, count := start+first-1, min(l.Columns, len(out)-first)+2
		s.lay(l.Index(-1, band), plane[from-stride:][:count], plane[from:][:count], plane[from+stride:][:count])
	}
	s.kernel.Rows(l, s.rows, 1, 1, 1, parity) // the result replaces the first row
	for band, first := 0, 0; first < len(out); band, first = band+1, first+l.Columns {
		gather(out[first:min(first+l.Columns, len(out))], s.rows[l.Index(0, band):], l.Bands)
	}
}

// suitsVectors reports whether a piece fills the bands, with an even number of words in each, as findChanges needs.
func (s *stepper) suitsVectors(p piece) bool {
	return hasVectors && p.end-p.start == s.layout.Bands*s.layout.Columns && s.layout.Columns%2 == 0
}

// findChanges is step with vectors, but gives the cells that the rule would change, and reports whether there are any.
func (s *stepper) findChanges(out, plane []uint64, p piece, stride, parity int, strobe uint64) (found bool) {
	l := s.layout
	for band := 0; band < l.Bands; band += 4 {
		layVectors(&s.rows[l.Index(-1, band)], &plane[p.start+band*l.Columns-1], l.Columns/2+1, l.Columns, stride, l.Stride, l.Bands)
	}
	s.kernel.Rows(l, s.rows, 1, 1, 1, parity)
	for band := 0; band < l.Bands; band += 4 {
		found = gatherChanges(&out[band*l.Columns], &s.rows[l.Index(0, band)], l.Columns/2, l.Columns, l.Stride, l.Bands, strobe, p.onBoard) || found
	}
	return found
}

// lay writes one band of the kernel's three rows, from an index on, given words and those on either side of them.
func (s *stepper) lay(at int, left, middle, right []uint64) {
	stride, bands := s.layout.Stride, s.layout.Bands
	west, centre, east := s.rows[:stride], s.rows[stride:][:stride], s.rows[2*stride:][:stride]
	left, right = left[:len(middle)], right[:len(middle)]
	for i, word := range middle {
		west[at] = word<<1 | left[i]>>63
		centre[at] = word
		east[at] = word>>1 | right[i]<<63
		at += bands
	}
}

// gather fills out with words that are step apart.
func gather(out, words []uint64, step int) {
	for i := range out {
		out[i] = words[i*step]
	}
}
