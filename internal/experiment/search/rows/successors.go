package rows

import (
	"math/bits"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/model/law"
)

// A step is how three rows of one generation, a above b above x, give the row c in the next.
type step struct {
	format
	rule                   *law.Table
	shiftAbove, shiftBelow int  // how far the band moves right from a to b, and from b to x
	flipsResult            bool // c is stored mirrored
}

// margin is the bit of a padded row that stands for bit 0 of a [Row].
const margin = 4

// padded returns a row with what lies to the left of it: its mirror image, or nothing.
func (s step) padded(r Row) uint64 { return s.unfolded(r) << margin >> s.offset() }

// aligned returns the padded rows a, b and c, in the columns of b.
func (s step) aligned(a, b, c Row) (_, _, _ uint64) {
	if s.flipsResult {
		c = s.mirrored(c)
	}
	above, middle := s.padded(a)>>s.shiftAbove, s.padded(b)
	if axis := margin - s.gutter(); s.isDiagonal {
		middle |= above >> axis & 1 << (axis - 1)
	}
	return above, middle, s.padded(c)
}

// imagesBelow returns the two cells of x that lie before a diagonal mirror, given the aligned rows a and b. It is 0 if there is no such mirror.
func (s step) imagesBelow(a, b uint64) uint64 {
	if !s.isDiagonal {
		return 0
	}
	axis := margin - s.gutter()
	return (a>>(axis+1)&1 | b>>(axis+1)&1<<1) << (axis - 1)
}

// columns returns the bits of a padded result that must be checked: from first, and before end.
func (s step) columns() (first, end int) {
	first, end = margin, margin+s.cells+1+s.shiftBelow
	if s.fold == unfolded {
		first -= 1 + s.shiftAbove
	}
	return first - s.gutter(), end
}

// resultOf returns c, and whether it fits in the band.
func (s step) resultOf(a, b, x Row) (c Row, fits bool) {
	above, middle, _ := s.aligned(a, b, 0)
	first, end := s.columns()
	result := bits.RotateLeft64(evolve(s.rule, above, middle, s.padded(x)<<s.shiftBelow|s.imagesBelow(above, middle), first, end), -margin)
	if c = Row(result); s.flipsResult {
		c = s.mirrored(c)
	}
	return c, result>>s.cells == 0
}

// evolve returns what becomes of some columns of three padded rows.
func evolve(rule *law.Table, a, b, x uint64, first, end int) (c uint64) {
	const reversed = 0o73516240 // in the rule's table the left cell is the high bit
	three := func(row uint64, column int) uint64 { return reversed >> (3 * (row >> (column - 1) & 7)) & 7 }
	for column := first; column < end; column++ {
		if rule[three(a, column)<<6|three(b, column)<<3|three(x, column)] {
			c |= 1 << column
		}
	}
	return c
}

// successors lists the rows x that can lie below a and b, so that b becomes c.
//
// A table of whole rows would take 8^w entries, and miss the cache at each look-up. Instead x is
// cut into pieces of up to 6 cells, each of which shares a seam of 2 cells with the next. A table
// gives the set of values for a piece as one word, and pieces are joined where their seams agree.
// Rows of two pieces have tables of their own, with the edges built in.
type successors struct {
	step
	*halves // nil unless the row has two pieces
	*pieces // nil if it has
}

func (s *successors) bytes() budget.Bytes {
	if s.halves == nil {
		return budget.Bytes(8 * len(s.values))
	}
	return budget.Bytes(9 * len(s.sets))
}

// A pair stands for the rows a and b. Its form depends on the tables.
type pair uint64

func (s *successors) pair(a, b Row) pair {
	if h := s.halves; h != nil {
		return h.above[a] + h.middle[b]
	}
	return pair(a)<<32 | pair(b)
}

// appendTo appends the successors to a list, in ascending order.
func (s *successors) appendTo(list []Row, ab pair, c Row) []Row {
	h := s.halves
	if h == nil {
		return s.appendJoined(list, ab, c)
	}
	index := ab + h.result[c]
	seams := h.seams[uint32(index)] & h.seams[index>>32]
	if seams == 0 {
		return list
	}
	left := h.sets[uint32(index)]
	for right := h.sets[index>>32] & (uint64(seams) * 0x1111111111111111); right != 0; right &= right - 1 {
		high := bits.TrailingZeros64(right)
		base := Row(high) << (h.seam & 31)
		for low := uint32(uint16(left >> (high & 3 * 16))); low != 0; low &= low - 1 {
			list = append(list, base|Row(bits.TrailingZeros32(low)))
		}
	}
	return list
}

// firstSolvable returns the index of the first pair that has a successor, or -1.
func (s *successors) firstSolvable(pairs []pair, c Row) int {
	h := s.halves
	if h == nil {
		return s.firstJoinable(pairs, c)
	}
	result, seams := h.result[c], h.seams
	for i, ab := range pairs {
		index := ab + result
		if seams[uint32(index)]&seams[index>>32] != 0 {
			return i
		}
	}
	return -1
}

// appendPairs appends the pairs of one row with each of some others below it.
func (s *successors) appendPairs(pairs []pair, a Row, bs []Row) []pair {
	for _, b := range bs {
		pairs = append(pairs, s.pair(a, b))
	}
	return pairs
}

// keepSolvable removes from a list the results that none of the pairs can have.
func (s *successors) keepSolvable(cs []Row, pairs []pair) []Row {
	kept := cs[:0]
	for _, c := range cs {
		if s.firstSolvable(pairs, c) >= 0 {
			kept = append(kept, c)
		}
	}
	return kept
}

// A tableCache lets the phases that take the same step share their tables.
type tableCache map[step]*successors

func (cache tableCache) successors(s step) *successors {
	if cache[s] == nil {
		if s.cells >= minHalvedCells && s.cells <= maxHalvedCells {
			cache[s] = &successors{step: s, halves: newHalves(s)}
		} else {
			cache[s] = &successors{step: s, pieces: newPieces(s)}
		}
	}
	return cache[s]
}
