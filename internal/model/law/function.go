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

// Reach is 1.
func (Function) Reach() int { return 1 }

func (Function) background() (born, survives bool) { return false, false }
