package law

// A Block is the states of a cell and its eight neighbours, in reading order.
type Block [9]uint8

// The places in a Block.
const (
	NW = iota
	N
	NE
	W
	C
	E
	SW
	S
	SE
)

// A Function gives a cell's next state from its block. It is the kind of the rule
// tables, rule trees and built-in rules with more than two states. Empty space stays empty.
type Function func(*Block) uint8

// Reach returns the neighbourhood's radius, which is 1. With background, it makes a Function a [Kind].
func (Function) Reach() int { return 1 }

func (Function) background() (born, survives bool) { return false, false }

// A Memo caches the next states that a Function has given, since a pattern uses few
// of the possible blocks and computing one can be slow. It is for one goroutine.
type Memo struct {
	next    Function
	entries [1 << memoBits]memoEntry // the zero entry is right: empty space stays empty
	block   Block
}

const memoBits = 15

type memoEntry struct {
	westAndMiddle uint64
	east          column
	state         uint8
}

// A column is three states, one above another.
type column uint32

func newColumn(above, middle, below uint8) column {
	return column(above) | column(middle)<<8 | column(below)<<16
}

// NewMemo returns a memo for a function under which empty space stays empty.
func NewMemo(next Function) *Memo { return &Memo{next: next} }

// Row steps the cells of middle, all but its first and last, into out.
func (m *Memo) Row(out, above, middle, below []uint8) {
	west, own := newColumn(above[0], middle[0], below[0]), newColumn(above[1], middle[1], below[1])
	above, middle, below = above[2:][:len(out)], middle[2:][:len(out)], below[2:][:len(out)]
	for x := range out {
		east := newColumn(above[x], middle[x], below[x])
		key := uint64(west)<<24 | uint64(own)
		entry := &m.entries[(key*0x9e3779b97f4a7c15+uint64(east)*0xc2b2ae3d27d4eb4f)>>(64-memoBits)]
		if entry.westAndMiddle != key || entry.east != east {
			*entry = memoEntry{key, east, m.compute(west, own, east)}
		}
		out[x] = entry.state
		west, own = own, east
	}
}

// compute calls the function for the block of three columns, from the west.
func (m *Memo) compute(columns ...column) uint8 {
	for place := range m.block {
		m.block[place] = uint8(columns[place%3] >> (place / 3 * 8))
	}
	return m.next(&m.block)
}
