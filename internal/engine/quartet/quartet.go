// Package quartet steps any rule of range 1, four cells at a time.
//
// A quartet is 2x2 cells in one word. Four quartets in a square decide the next generation
// of the quartet in their middle, which lies one cell right of and below the first. So if
// each generation is kept one cell along from the last, no word is ever taken apart.
package quartet

import "lifelab.example/life/internal/model/quad"

// A Pair is two quartets side by side, the western in the low half: four columns of two cells,
// with a byte for each cell and the upper cell first.
type Pair uint64

// PairWidth is the number of columns in a Pair.
const PairWidth = 4

const (
	upperCells = 0x0001_0001_0001_0001 // the lowest bit of each column
	lowBits    = 0x7f7f_7f7f_7f7f_7f7f
)

// Join returns the pair of two quartets.
func Join(west, east uint32) Pair { return Pair(west) | Pair(east)<<32 }

// Split is the opposite of [Join].
func (p Pair) Split() (west, east uint32) { return uint32(p), uint32(p >> 32) }

// ReadPair returns the pair whose top-left cell is (x, y) in a tree's leaf.
func ReadPair(leaf *quad.Node, x, y int) (p Pair) {
	spread := func(row uint64) Pair { return Pair(row>>x&15) * 0x2000_4000_8001 & upperCells } // a bit to each column
	for bit := range leaf.Planes {
		rows := leaf.Planes[bit][y : y+2]
		p |= (spread(rows[0]) | spread(rows[1])<<8) << bit
	}
	return p
}

// Row returns one bit of the state of each cell in row 0 or 1, with the leftmost cell's as bit 0.
func (p Pair) Row(y, bit int) uint64 {
	return uint64(p>>(8*y+bit)&upperCells) * 0x0001_0002_0004_0008 >> 48
}

// Live returns the pair with every state but 0 turned into 1.
func (p Pair) Live() Pair { return (p&lowBits + lowBits | p) &^ lowBits >> 7 }

// States returns all the pair's states ORed together.
func (p Pair) States() uint8 {
	p |= p >> 32
	p |= p >> 16
	return uint8(p | p>>8)
}
