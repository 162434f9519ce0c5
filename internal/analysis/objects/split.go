package objects

import (
	"math"
	"slices"
)

// A suppression is a place between islands that stays dead, though some of its live neighbours would give a birth.
type suppression struct {
	step *step      // of the generation in which it happens
	sets []labelSet // the cells around it, by island
}

// islands groups the cells of a motion's first phase into islands, which make no live cell
// together in a whole period. It also returns the places where they suppress one together.
func (c *Classifier) islands(m *Motion) (islands unionFind, suppressions []suppression) {
	l := newLineage(m.frame(0))
	for generation := range m.Period {
		l.step(c, generation, func(step *step, sets []labelSet) {
			suppressions = append(suppressions, suppression{step, slices.Clone(sets)})
		})
	}
	for i, label := range l.labels { // the cells are back, in their order
		l.join(int32(i), label)
	}
	return l.unionFind, suppressions
}

// Split divides a motion into as many objects as can each go on alone just as they do
// together. So a pseudo still life falls into its parts, and a strict one does not.
func (c *Classifier) Split(m *Motion) (parts []Object) {
	islands, suppressions := c.islands(m)
	search := splitSearch{suppressions: suppressions, fewest: math.MaxInt, effort: splitEffort}
	search.extend(islands, 0)
	groups := search.best.groups(m.frame(0), search.best)
	if len(groups) == 1 {
		return []Object{{Motion: m}}
	}
	for _, group := range groups {
		parts = append(parts, Object{c.followFromFirst(group, m.Period), group.Cells[0]})
	}
	return parts
}

// Interlocks reports whether all of a motion hangs together, through cells that
// touch or that suppress the same birth. Of a still life with several parts, that
// makes it a pseudo still life and not a mere constellation.
func (c *Classifier) Interlocks(m *Motion) bool {
	islands, suppressions := c.islands(m)
	for _, s := range suppressions {
		islands.joinAll(s.sets)
	}
	return len(islands.groups(m.frame(0), islands)) == 1
}

// splitEffort bounds the suppressions that are looked at once some split is known. Only
// a large made-up object, with hundreds of choices, can use it up.
const splitEffort = 1 << 22

// A splitSearch looks for the fewest joins of islands after which no part gives a birth alone.
type splitSearch struct {
	suppressions []suppression
	best         unionFind // the parts of the best split so far
	fewest       int       // the joins that it took
	effort       int       // what is left of splitEffort
}

// extend searches on from parts that took the given number of joins. It makes every forced join, and then branches on a choice.
func (s *splitSearch) extend(parts unionFind, joins int) {
	for joins < s.fewest && (s.effort > 0 || s.best == nil) {
		s.effort -= len(s.suppressions) + len(parts)
		var choice []labelSet
		forced := false
		for _, place := range s.suppressions {
			if sets := place.loneBirth(parts); len(sets) == 2 {
				parts.joinAll(sets)
				joins++
				forced = true
			} else if choice == nil {
				choice = sets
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
				s.extend(joined, joins+1)
			}
			return
		}
	}
}

// loneBirth returns the parts around the place, if one of them would give a birth
// there alone. That one comes first.
func (s suppression) loneBirth(parts unionFind) (sets []labelSet) {
	for _, island := range s.sets {
		sets = addLabelSet(sets, labelSet{parts.root(island.label), island.places})
	}
	for i, part := range sets {
		if s.step.lives(part.places) {
			sets[0], sets[i] = part, sets[0]
			return sets
		}
	}
	return nil
}
