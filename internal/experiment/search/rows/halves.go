package rows

import "math/bits"

// The rows that are cut into halves.
const minHalvedCells, maxHalvedCells = 3, 10

// halves are the tables for a row of two pieces. The left one has the low bits.
//
// The indices of both halves' entries are worked out at once, in the halves of one word, as the sum of a term for each row.
type halves struct {
	above, middle, result []pair   // the terms, by row
	sets                  []uint64 // the values of a half; those of a left half have 16 bits for each seam
	seams                 []uint8  // a bit for each seam that some value has
	seam                  int      // the lower of the two bits that the halves share
	firstRight            int      // the index of the first entry of the right half
}

// A field is the bits of a row on which one half depends.
type field struct{ shift, size int }

func (f field) of(r Row) int { return int(r) >> f.shift & (1<<f.size - 1) }

func newHalves(s step) *halves {
	h := &halves{seam: (s.cells - 1) / 2}
	h.above, h.middle, h.result = make([]pair, 1<<s.cells), make([]pair, 1<<s.cells), make([]pair, 1<<s.cells)
	first, end := s.columns()
	cut := margin + h.seam + 1 + s.shiftBelow
	h.addHalf(s, 0, first, cut)
	h.firstRight = len(h.sets)
	h.addHalf(s, 1, cut, end)
	return h
}

// addHalf adds the entries of the left or right half, which decides some columns of the result.
func (h *halves) addHalf(s step, side, first, end int) {
	span := func(reach, shift int) field {
		low, high := max(first-reach-margin+shift, 0), min(end+reach-margin+shift, s.cells)
		return field{low, high - low}
	}
	a, b, x, c := span(1, s.shiftAbove), span(1, 0), span(1, -s.shiftBelow), span(0, 0)
	base := len(h.sets)
	for r := range Row(1) << s.cells {
		_, _, result := s.aligned(0, 0, r)
		h.above[r] |= pair(base+a.of(r)<<(b.size+c.size)) << (32 * side)
		h.middle[r] |= pair(b.of(r)<<c.size) << (32 * side)
		h.result[r] |= pair(c.of(Row(result>>margin))) << (32 * side)
	}
	h.sets = append(h.sets, make([]uint64, 1<<(a.size+b.size+c.size))...)
	h.seams = append(h.seams, make([]uint8, len(h.sets)-base)...)
	for ab := range 1 << (a.size + b.size) {
		above, middle, _ := s.aligned(Row(ab>>b.size)<<a.shift, Row(ab&(1<<b.size-1))<<b.shift, 0)
		for value := range 1 << x.size {
			below := s.padded(Row(value)<<x.shift)<<s.shiftBelow | s.imagesBelow(above, middle)
			result := bits.RotateLeft64(evolve(s.rule, above, middle, below, first, end), -margin)
			if result>>s.cells != 0 { // a cell is born outside the band
				continue
			}
			index := base + ab<<c.size + c.of(Row(result))
			seam, place := value&3, value
			if side == 0 {
				seam = value >> h.seam
				place = 16*seam + value&(1<<h.seam-1)
			}
			h.sets[index] |= 1 << place
			h.seams[index] |= 1 << seam
		}
	}
}
