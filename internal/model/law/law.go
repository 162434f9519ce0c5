// Package law holds what a rule computes, apart from how it is spelled. Package
// rule writes laws, and the engines read them.
package law

import (
	"image/color"

	"lifelab.example/life/grid"
)

// A Law gives a cell's next state from its surroundings. It never changes once made.
//
// A law that looks only at the eight nearest cells has Next. It also has Table if it
// has two states, or is a Generations rule. Any other law has Wide.
type Law struct {
	Spelling string               // canonical, without a grid
	Clauses  []string             // the law in plain words
	Colors   map[uint8]color.RGBA // of the states that have their own
	Source   []string             // the @RULE section, if it came within a pattern's file
	States   int

	Next  func(*Block) uint8
	Table *Table
	Wide  *Wide
}

// BornAlone reports whether a cell with no live neighbours is born, which makes a
// step depend on the parity of its generation.
func (l *Law) BornAlone() bool {
	return l.Table != nil && l.Table[0] || l.Wide != nil && l.Wide.Birth.Has(0)
}

// Strobes reports whether empty space is alive in odd generations, and dead in even ones.
// Under other laws that are BornAlone, it is always alive.
func (l *Law) Strobes() bool {
	return l.BornAlone() && (l.Table != nil && !l.Table[Everywhere] || l.Wide != nil && !l.Wide.Survival.Has(l.Wide.Total()))
}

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

// FromTable returns the law in which the table says who is alive next. With more
// than two states it is a Generations rule: a cell that does not survive passes
// through every higher state, and only state 1 counts as alive.
func FromTable(table *Table, states int) *Law {
	return &Law{States: states, Table: table, Next: func(b *Block) uint8 {
		var alive Set
		for _, state := range b {
			alive <<= 1
			if state == 1 {
				alive |= 1
			}
		}
		return Fade(b[C], table[alive], states)
	}}
}

// FromFunction returns the law that next computes.
func FromFunction(next func(*Block) uint8, states int) *Law {
	if states > 2 {
		return &Law{States: states, Next: next}
	}
	return FromTable(NewTable(func(alive Set) bool {
		var b Block
		for place := range b {
			if alive.Has(place) {
				b[place] = 1
			}
		}
		return next(&b) == 1
	}), 2)
}

// Fade returns the next state in a Generations rule, given whether the count of
// neighbours is one that gives birth or survival.
func Fade(state uint8, thrives bool, states int) uint8 {
	switch {
	case thrives && state <= 1:
		return 1
	case state == 0 || int(state)+1 == states:
		return 0
	}
	return state + 1
}

// A Rule is a law on a grid. It is the type under rule.Rule: converting to it
// gives the engines the law without making it part of the public interface.
type Rule struct {
	law  *Law
	grid grid.Grid
}

// NewRule puts a law on a grid.
func NewRule(l *Law, g grid.Grid) *Rule { return &Rule{l, g} }

// Parts returns what NewRule was given.
func (r *Rule) Parts() (*Law, grid.Grid) { return r.law, r.grid }
