package law

import "math/bits"

// A Set is a bitmask of places in a 3x3 Block: NW is bit 8, and SE is bit 0.
type Set uint16

// SetOf returns the set of the given places.
func SetOf(places ...int) (s Set) {
	for _, place := range places {
		s |= 1 << (SE - place)
	}
	return s
}

// Has reports whether the set holds a place.
func (s Set) Has(place int) bool { return s>>(SE-place)&1 == 1 }

// Count returns the number of places in the set.
func (s Set) Count() int { return bits.OnesCount16(uint16(s)) }

// The whole block, and the three usual neighbourhoods.
const (
	Everywhere Set = 0b111_111_111
	Moore      Set = 0b111_101_111
	Hexagonal  Set = 0b110_101_011
	VonNeumann Set = 0b010_101_010
)

// A Table says, for each set of live places, whether the centre is alive next.
type Table [Everywhere + 1]bool

// Reach returns the neighbourhood's radius, which is 1. With background, it makes a Table a [Kind].
func (*Table) Reach() int { return 1 }

func (t *Table) background() (born, survives bool) { return t[0], t[Everywhere] }

// Function returns the table as a function of a block, in a Generations rule with the given number of states.
func (t *Table) Function(states int) Function {
	return func(b *Block) uint8 {
		var alive Set
		for _, state := range b {
			alive <<= 1
			if state == 1 {
				alive |= 1
			}
		}
		return Fade(b[C], t[alive], states)
	}
}

// NewTable tabulates a function.
func NewTable(aliveNext func(alive Set) bool) *Table {
	var t Table
	for alive := range t {
		t[alive] = aliveNext(Set(alive))
	}
	return &t
}

// Counts is an outer-totalistic rule: bit n of Birth or Survival is set if a dead
// or live cell is alive next when n of its Neighbours are.
type Counts struct {
	Neighbours      Set
	Birth, Survival uint16
}

// Life is Conway's rule.
var Life = Counts{Moore, 1 << 3, 1<<2 | 1<<3}

// Table tabulates the rule.
func (c Counts) Table() *Table {
	return NewTable(func(alive Set) bool {
		counts := c.Birth
		if alive.Has(C) {
			counts = c.Survival
		}
		return counts>>(alive&c.Neighbours).Count()&1 == 1
	})
}

// Counts returns the table's birth and survival counts, if it is outer-totalistic on one of the three usual neighbourhoods.
func (t *Table) Counts() (Counts, bool) {
	for _, neighbours := range []Set{Moore, Hexagonal, VonNeumann} {
		c := Counts{Neighbours: neighbours}
		for alive, next := range t {
			if bit := uint16(1) << (Set(alive) & neighbours).Count(); next && Set(alive).Has(C) {
				c.Survival |= bit
			} else if next {
				c.Birth |= bit
			}
		}
		if *c.Table() == *t {
			return c, true
		}
	}
	return Counts{}, false
}

// Phases returns the tables that step from even and from odd generations. They differ
// from t only under B0, where the endless background comes alive. As in Golly, cells are
// then stored XORed with the background, so that empty space stays empty under both tables.
func (t *Table) Phases() [2]*Table {
	invert := func(flipInputs Set, flipOutput bool) *Table {
		return NewTable(func(alive Set) bool { return t[alive^flipInputs] != flipOutput })
	}
	switch born, survives := t.background(); {
	case !born:
		return [2]*Table{t, t}
	case survives: // the background is always alive
		complement := invert(Everywhere, true)
		return [2]*Table{complement, complement}
	}
	return [2]*Table{invert(0, true), invert(Everywhere, false)}
}
