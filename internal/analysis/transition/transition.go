// Package transition treats two-state rules on eight neighbours as sets of transitions, and
// finds the range of rules in which a pattern goes through the same phases.
//
// A transition is a birth or a survival for one class of neighbourhoods, such as B3 or S2a.
package transition

import (
	"iter"
	"math/bits"
	"sync"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// A Family is the rules that tell the same classes of neighbourhoods apart. Its transitions are numbered from 0, which is B0.
type Family struct {
	Name  string
	Count int
	of    [law.Everywhere + 1]uint8 // the transition that decides each block
}

// The two families, with 18 and 102 transitions.
var (
	Totalistic = sync.OnceValue(func() *Family {
		return newFamily("outer-totalistic", func(block law.Set) int { return (block & law.Moore).Count() + int(block&^law.Moore) })
	})
	Isotropic = sync.OnceValue(func() *Family { return newFamily("isotropic", leastImage) })
)

// newFamily gives one transition to all the blocks that have the same key.
func newFamily(name string, key func(block law.Set) int) *Family {
	f := Family{Name: name}
	numbers := map[int]uint8{}
	for block := range law.Everywhere + 1 {
		k := key(block)
		if _, known := numbers[k]; !known {
			numbers[k] = uint8(len(numbers))
		}
		f.of[block] = numbers[k]
	}
	f.Count = len(numbers)
	return &f
}

// leastImage returns the least of a block's rotations and reflections.
func leastImage(block law.Set) int {
	least := block
	for _, t := range geometry.D8 {
		var image law.Set
		for place, offset := range geometry.BlockOffsets {
			if to := t.Apply(offset); block.Has(place) {
				image |= law.SetOf(int(3*to.Y + to.X + law.C))
			}
		}
		least = min(least, image)
	}
	return int(least)
}

// Of returns the transition that decides a block.
func (f *Family) Of(block law.Set) int { return int(f.of[block]) }

// Rule returns the rule that has just the given transitions.
func (f *Family) Rule(s Set) *rule.Rule {
	return rule.Isotropic(func(block uint16) bool { return s.Has(int(f.of[block])) })
}

// Table returns the table of the rule that has just the given transitions.
func (f *Family) Table(s Set) *law.Table {
	return law.NewTable(func(block law.Set) bool { return s.Has(f.Of(block)) })
}

// Has reports whether a table is that of one of the family's rules.
func (f *Family) Has(table *law.Table) bool { return !f.Between(table, table).Empty() }

// Between returns the family's rules that give a live cell wherever one table does, and nowhere that another does not.
func (f *Family) Between(least, greatest *law.Table) Range {
	r := Range{Family: f}
	for block := range law.Everywhere + 1 {
		if least[block] {
			r.Note(block, true)
		}
		if !greatest[block] {
			r.Note(block, false)
		}
	}
	return r
}

// A Range is the rules that have all the Required transitions, and none of the Forbidden.
type Range struct {
	*Family
	Required, Forbidden Set
}

// Whole returns the range of all the family's rules that lack B0.
func (f *Family) Whole() Range { return Range{Family: f, Forbidden: Set{}.With(0)} }

// Note narrows the range to the rules in which a block has an outcome.
func (r *Range) Note(block law.Set, aliveNext bool) {
	if aliveNext {
		r.Required = r.Required.With(r.Of(block))
	} else {
		r.Forbidden = r.Forbidden.With(r.Of(block))
	}
}

// Keeping returns the family's rules in which each of the phases steps as it does under a table.
func (f *Family) Keeping(phases []geometry.Cells, table *law.Table) Range {
	r := f.Whole()
	for _, phase := range phases {
		objects.EachBlock(phase, func(_ grid.Point, block law.Set) { r.Note(block, table[block]) })
	}
	return r
}

// Empty reports whether some transition is both required and forbidden.
func (r Range) Empty() bool { return r.Required.And(r.Forbidden) != Set{} }

// Free returns the transitions that are neither required nor forbidden.
func (r Range) Free() (free Set) {
	for t := range r.Count {
		if !r.Required.Has(t) && !r.Forbidden.Has(t) {
			free = free.With(t)
		}
	}
	return free
}

// Min returns the range's least rule.
func (r Range) Min() *rule.Rule { return r.Rule(r.Required) }

// Max returns the range's greatest rule.
func (r Range) Max() *rule.Rule { return r.Rule(r.Required.Or(r.Free())) }

// A Set has a bit for each of a family's transitions.
type Set [2]uint64

// Has reports whether the set holds a transition.
func (s Set) Has(t int) bool { return s[t/64]>>(t%64)&1 == 1 }

// With returns the set with one more transition.
func (s Set) With(t int) Set {
	s[t/64] |= 1 << (t % 64)
	return s
}

// And returns the transitions that are in both sets.
func (s Set) And(other Set) Set { return Set{s[0] & other[0], s[1] & other[1]} }

// Or returns the transitions that are in either set.
func (s Set) Or(other Set) Set { return Set{s[0] | other[0], s[1] | other[1]} }

// Len returns the number of transitions in the set.
func (s Set) Len() int { return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) }

// All yields the set's transitions in order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for word, rest := range s {
			for ; rest != 0; rest &= rest - 1 {
				if !yield(64*word + bits.TrailingZeros64(rest)) {
					return
				}
			}
		}
	}
}
