package rows

import "math/bits"

// Each piece decides 4 columns of the result.
const maxPieces = (MaxRowCells + 4 + 3) / 4

// pieces are the tables for a row of any width. All its pieces share one.
type pieces struct {
	values  *[1 << 16]uint64 // by 6 cells of a, 6 of b and 4 of c
	allowed []uint64         // for each piece, the values that agree with the edges and the mirror
	first   int              // the padded column at which the first piece starts
}

func newPieces(s step) *pieces {
	first, end := s.columns()
	p := &pieces{values: new([1 << 16]uint64), first: first - 1}
	var givers [4][64]uint64 // by a column, and the 3 cells of a and of b at it: the values that make it alive
	for column := range givers {
		for ab := range uint64(64) {
			for x := range uint64(64) {
				givers[column][ab] |= evolve(s.rule, ab>>3, ab&7, x>>column, 1, 2) >> 1 << x
			}
		}
	}
	for ab := range uint64(1 << 12) {
		values := p.values[ab<<4:][:16]
		values[0] = ^uint64(0)
		for column := range 4 { // each doubles the results, and parts the values between them
			alive := givers[column][ab>>(6+column)&7<<3|ab>>column&7]
			for c := range 1 << column {
				values[c|1<<column] = values[c] & alive
				values[c] &^= alive
			}
		}
	}
	for column := p.first; column+1 < end; column += 4 {
		var allowed uint64
		for value := range uint64(1 << 6) {
			row := s.rowOf(value << column)
			images := s.imagesBelow(^uint64(0), ^uint64(0)) // join sees to these
			if (s.padded(row)<<s.shiftBelow^value<<column)&^images>>column&63 == 0 {
				allowed |= 1 << value
			}
		}
		p.allowed = append(p.allowed, allowed)
	}
	return p
}

// rowOf returns the row x that has the given padded columns.
func (s step) rowOf(columns uint64) Row {
	return Row(columns>>(margin+s.shiftBelow)) & (1<<s.cells - 1)
}

// join finds for each piece the values that some choice of the pieces to its left leads to. It reports whether the last has any.
func (s *successors) join(sets *[maxPieces]uint64, ab pair, result Row) bool {
	a, b, c := s.aligned(Row(ab>>32), Row(ab), result)
	reached := ^uint64(0)
	if s.isDiagonal {
		reached = 0x1111111111111111 << (s.imagesBelow(a, b) >> s.first)
	}
	a, b, c = a>>s.first, b>>s.first, c>>(s.first+1)
	for i, allowed := range s.allowed {
		values := s.values[a&63<<10|b&63<<4|c&15] & allowed & reached
		if values == 0 {
			return false
		}
		sets[i] = values
		// A quarter of the word has the values with one seam on the right. Each becomes a seam on the left.
		const rest, tops = 0x7fff7fff7fff7fff, 0x8000800080008000
		quarters := (values&rest + rest | values) & tops >> 15
		reached = quarters * (1<<60 | 1<<45 | 1<<30 | 1<<15) >> 60 * 0x1111111111111111
		a, b, c = a>>4, b>>4, c>>4
	}
	return true
}

func (s *successors) firstJoinable(pairs []pair, c Row) int {
	var sets [maxPieces]uint64
	for i, ab := range pairs {
		if s.join(&sets, ab, c) {
			return i
		}
	}
	return -1
}

func (s *successors) appendJoined(list []Row, ab pair, c Row) []Row {
	var sets [maxPieces]uint64
	if !s.join(&sets, ab, c) {
		return list
	}
	last := len(s.allowed) - 1
	return s.appendChoices(list, sets[:last], sets[last], 0)
}

// appendChoices appends the rows in which a piece has one of some values. The pieces to its left have the given sets, and those to its right are chosen.
func (s *successors) appendChoices(list []Row, left []uint64, values, chosen uint64) []Row {
	for ; values != 0; values &= values - 1 {
		value := uint64(bits.TrailingZeros64(values))
		if last := len(left) - 1; last >= 0 {
			list = s.appendChoices(list, left[:last], left[last]&(0xffff<<(value&3*16)), chosen<<4|value)
		} else {
			list = append(list, s.rowOf((chosen<<4|value)<<s.first))
		}
	}
	return list
}
