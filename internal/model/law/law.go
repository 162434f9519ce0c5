// Package law holds what a rule computes, apart from how it is spelled. Package
// rule writes laws, and the engines read them.
package law

import "image/color"

// A Law gives a cell's next state from its surroundings. It never changes once made.
type Law struct {
	Kind   Kind
	States int
	Tiling Tiling
	// FirstStepIsOdd says that the two steps of Kind are swapped; see [Law.WithFirstStepAt].
	FirstStepIsOdd bool

	Spelling string               // canonical, without a grid
	Clauses  []string             // the law in plain words
	Colors   map[uint8]color.RGBA // of the states that have their own
	FromFile bool                 // a rule file's table or tree defines it
	Source   []string             // the lines of the rule file that defines it, if that came within a pattern's file
	File     []string             // or else those of the file in a library that it came from

	// These are for a Function, and any may be left out.
	Ignores Set                   // the neighbours that it never looks at
	Legend  []State               // what each state stands for
	Decide  func(*Block) Decision // the function again, with its reasons
	Plain   *Law                  // the two-state rule that the live states follow: Life, for LifeHistory
	// Trails gives the next of the lowest states, where a block has no others, if Plain
	// makes the cell dead and if it makes it alive. The odd ones are alive, and none but 0 and 1 becomes 0.
	Trails [][2]uint8
}

// A Kind is the way in which a law computes: a [*Table], a [Function], a [*Ranged],
// a [*Margolus], an [*Alternating] or a [*Line].
// The set is closed, and the linter checks that each type switch on it lists them all.
//
//sumtype:decl
type Kind interface {
	// Reach returns how far off a cell's furthest neighbour is, along either axis.
	Reach() int
	// background returns whether a dead cell among dead ones is born, and
	// whether a live cell among live ones survives.
	background() (born, survives bool)
}

// Background returns the state of endless empty space in a generation of the given
// parity. It is 1 only under B0. As in Golly, cells are stored XORed with it.
func (l *Law) Background(parity uint) uint8 {
	if born, survives := l.Kind.background(); born && (survives || (parity == 1) != l.FirstStepIsOdd) {
		return 1
	}
	return 0
}

// HasB0 reports whether a cell with no live neighbours is born.
func (l *Law) HasB0() bool { return l.Background(0)|l.Background(1) == 1 }

// Strobes reports whether empty space is alive in odd generations, and dead in even ones.
func (l *Law) Strobes() bool { return l.Background(0) != l.Background(1) }

// MinPeriod returns the number that every period is a multiple of: 2 if the law depends on parity, and else 1.
func (l *Law) MinPeriod() int {
	if l.DependsOnParity() {
		return 2
	}
	return 1
}

// TwoStateTable returns the table of a law with two states and range 1.
func (l *Law) TwoStateTable() (*Table, bool) {
	table, ok := l.Kind.(*Table)
	return table, ok && l.States == 2
}

// Function returns a law of range 1 as a function of a cell's block, or nil for any other law.
func (l *Law) Function() Function {
	switch kind := l.Kind.(type) {
	case Function:
		return kind
	case *Table:
		return kind.Function(l.States)
	case *Ranged, *Margolus, *Alternating, *Line, *Cubic, BusyBoxes:
	}
	return nil
}

// SameAs reports whether two laws of range 1 give the same next state for every block. It tries
// them all, so it is false for laws of more than four states.
func (l *Law) SameAs(other *Law) bool {
	const maxStates = 4
	ours, theirs := l.Function(), other.Function()
	if ours == nil || theirs == nil || l.States != other.States || l.States > maxStates {
		return false
	}
	var b Block
	for ours(&b) == theirs(&b) {
		place := 0
		for ; int(b[place]) == l.States-1; place++ {
			if place == SE {
				return true
			}
			b[place] = 0
		}
		b[place]++
	}
	return false
}

// FromTable returns the law in which the table says which cells are alive next. With
// more than two states it is a Generations rule: a cell that does not survive passes
// through every higher state, and only state 1 counts as alive.
func FromTable(table *Table, states int) *Law { return &Law{Kind: table, States: states} }

// FromFunction returns the law that next computes. With two states it is tabulated.
func FromFunction(next Function, states int) *Law {
	if states > 2 {
		return &Law{Kind: next, States: states}
	}
	return FromTable(NewTable(func(alive Set) bool {
		var b Block
		for place := range b {
			b[place] = uint8(alive >> (SE - place) & 1)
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
