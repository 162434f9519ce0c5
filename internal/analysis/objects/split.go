package objects

import (
	"math"
	"slices"

	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A crowd is a place that is dead only thanks to all the islands around it.
type crowd struct {
	table  *law.Table
	shares []share
}

// islands joins the cells of a motion's first phase that descend from one another,
// and returns the places where different islands crowd a cell.
func (s *Classifier) islands(m *Motion) (forest, []crowd) {
	var crowds []crowd
	f := newFamily(m.Phases[0])
	for generation := range m.Period {
		f.step(s, generation, func(table *law.Table, shares []share) {
			crowds = append(crowds, crowd{table, slices.Clone(shares)})
		})
	}
	for i, label := range f.labels { // the cells are back, in their order
		f.join(int32(i), label)
	}
	return f.forest, crowds
}

// Split parts a motion into as many objects as can each go on alone just as they do
// together. So a pseudo still life falls into its parts, and a strict one does not.
func (s *Classifier) Split(m *Motion) (parts []Object) {
	islands, crowds := s.islands(m)
	search := splitSearch{crowds: crowds, fewest: math.MaxInt, effort: splitEffort}
	search.from(islands, 0)
	groups := search.best.groups(m.Phases[0], nil)
	if len(groups) == 1 {
		return []Object{{Motion: m}}
	}
	for _, group := range groups {
		parts = append(parts, Object{s.part(group, m.Period), group[0]})
	}
	return parts
}

// part is Follow from the first cell. The same few parts make up most wholes, so they
// share their motions, and each is followed and given its code once.
func (s *Classifier) part(cells geometry.Cells, longest int64) *Motion {
	if c := s.known[string(s.keyOf(cells))]; c != nil && c.whole != nil && c.whole.Period <= longest {
		return c.whole
	}
	return s.Follow(cells.Moved(geometry.Times(cells[0], -1)), longest)
}

// Interlocks reports whether all of a motion hangs together, through cells that
// touch or that crowd the same place. Of a still life with several parts, that
// makes it a pseudo still life and not a mere constellation.
func (s *Classifier) Interlocks(m *Motion) bool {
	islands, crowds := s.islands(m)
	for _, c := range crowds {
		islands.joinAll(c.shares)
	}
	return len(islands.groups(m.Phases[0], nil)) == 1
}

// splitEffort bounds the crowds that are looked at once some split is known. Only
// a large made-up object, with hundreds of choices, can use it up.
const splitEffort = 1 << 22

// A splitSearch looks for the fewest joins after which no part gives a birth alone.
type splitSearch struct {
	crowds []crowd
	best   forest
	fewest int
	effort int
}

func (s *splitSearch) from(parts forest, joins int) {
	for joins < s.fewest && (s.effort > 0 || s.best == nil) {
		s.effort -= len(s.crowds) + len(parts)
		var choice []share
		forced := false
		for _, c := range s.crowds {
			if shares := c.birth(parts); len(shares) == 2 {
				parts.joinAll(shares)
				joins, forced = joins+1, true
			} else if choice == nil {
				choice = shares
			}
		}
		switch {
		case forced:
		case choice == nil:
			s.best, s.fewest = parts, joins
		default:
			for _, other := range choice[1:] {
				joined := slices.Clone(parts)
				joined.join(choice[0].label, other.label)
				s.from(joined, joins+1)
			}
			return
		}
	}
}

// birth returns the parts around the place, if one of them would give a birth
// there alone. That one comes first.
func (c crowd) birth(parts forest) (shares []share) {
	for _, island := range c.shares {
		shares = addShare(shares, share{parts.root(island.label), island.places})
	}
	for i, part := range shares {
		if c.table[part.places] {
			shares[0], shares[i] = part, shares[0]
			return shares
		}
	}
	return nil
}
