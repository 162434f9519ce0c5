package objects

import (
	"encoding/binary"
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// A Classifier works under one rule, and remembers the shapes that it has met. What it
// remembers never changes an answer. It is for one goroutine at a time.
//
// Under B0 a step depends on its parity. Cells are then given, and come back, an
// even number of generations from the one that the classifier was made for.
type Classifier struct {
	steps  [2]step
	parity int
	stride int64   // every period is a multiple of it
	seen   law.Set // the places that the rule looks at
	turns  []geometry.Transform

	known      map[string]*cluster
	knownCells int
	key        []byte
	scratch    scratch
}

type step struct {
	table *law.Table
	// fertile says whether a set of live places, or any part of it, gives a live cell.
	fertile law.Table
}

// Supports reports whether a rule has two states and range 1.
func Supports(r *rule.Rule) bool {
	_, ok := law.Of(r).TwoStateTable()
	return ok
}

// NewClassifier returns a classifier for a rule that it Supports, on the unbounded plane.
func NewClassifier(r *rule.Rule, parity int) *Classifier {
	table, _ := law.Of(r).TwoStateTable()
	s := &Classifier{parity: parity, stride: int64(law.Of(r).MinPeriod()), seen: law.SetOf(law.C), known: map[string]*cluster{}}
	phases := table.Phases()
	for i := range s.steps {
		step := &s.steps[i]
		step.table = phases[(i+parity)%2]
		for alive, next := range step.table {
			step.fertile[alive] = next
			for rest := alive; rest != 0; rest &= rest - 1 {
				place := rest & -rest
				step.fertile[alive] = step.fertile[alive] || step.fertile[alive&^place]
				if next != step.table[alive&^place] {
					s.seen |= law.Set(place)
				}
			}
		}
	}
	s.turns = symmetriesOf(table, s.seen)
	return s
}

// Symmetries returns the rotations and reflections that leave the rule as it is.
func (s *Classifier) Symmetries() []geometry.Transform { return s.turns }

// Step returns the generation after the given one.
func (s *Classifier) Step(cells geometry.Cells, generation int64) geometry.Cells {
	next, table := make(geometry.Cells, 0, len(cells)+4), s.steps[generation&1].table
	sweep(cells, func(v *view) {
		if table[v.alive] {
			next = append(next, v.at)
		}
	})
	return next
}

// A family is cells that carry labels, which their children inherit. Labels are
// joined when cells with different ones have a child together.
type family struct {
	forest
	cells  geometry.Cells
	labels []int32
}

func newFamily(cells geometry.Cells) *family {
	return &family{newForest(nil, len(cells)), cells, newForest(nil, len(cells))}
}

// A share is the places of a block that have one label.
type share struct {
	label  int32
	places law.Set
}

// step advances by a generation. It calls crowded for each place that stays or
// becomes dead between several labels, and would not with fewer cells around it.
func (f *family) step(s *Classifier, generation int64, crowded func(*law.Table, []share)) {
	step := &s.steps[generation&1]
	cells, labels := make(geometry.Cells, 0, len(f.cells)+4), make([]int32, 0, len(f.cells)+4)
	shares := make([]share, 0, 9)
	sweep(f.cells, func(v *view) {
		if !step.fertile[v.alive] {
			return
		}
		shares = shares[:0]
		for rest := v.alive & s.seen; rest != 0; rest &= rest - 1 {
			shares = addShare(shares, share{f.root(f.labels[v.index(bits.TrailingZeros16(uint16(rest)))]), rest & -rest})
		}
		if step.table[v.alive] {
			f.joinAll(shares)
			cells, labels = append(cells, v.at), append(labels, shares[0].label)
		} else if len(shares) > 1 {
			crowded(step.table, shares)
		}
	})
	f.cells, f.labels = cells, labels
}

func addShare(shares []share, more share) []share {
	for i := range shares {
		if shares[i].label == more.label {
			shares[i].places |= more.places
			return shares
		}
	}
	return append(shares, more)
}

// A forest is a union-find structure: it holds each label's parent.
type forest []int32

func newForest(spare forest, size int) forest {
	f := spare[:0]
	for i := range int32(size) {
		f = append(f, i)
	}
	return f
}

func (f forest) root(label int32) int32 {
	for f[label] != label {
		f[label] = f[f[label]]
		label = f[label]
	}
	return label
}

func (f forest) join(a, b int32) {
	a, b = f.root(a), f.root(b)
	f[max(a, b)] = min(a, b)
}

func (f forest) joinAll(shares []share) {
	for _, other := range shares[1:] {
		f.join(shares[0].label, other.label)
	}
}

// groups sorts cells by the roots of their labels. With no labels, a cell's is its index.
func (f forest) groups(cells geometry.Cells, labels []int32) (groups []geometry.Cells) {
	numbers := make([]int32, len(f))
	for i, at := range cells {
		label := int32(i)
		if labels != nil {
			label = labels[i]
		}
		number := &numbers[f.root(label)]
		if *number == 0 {
			groups = append(groups, nil)
			*number = int32(len(groups))
		}
		groups[*number-1] = append(groups[*number-1], at)
	}
	return groups
}

// A cluster is what some cells do when they are alone. Places are from its first cell.
type cluster struct {
	whole  *Motion // nil if it does not repeat within looked generations
	parts  []Object
	looked int64
}

// maxKnownCells bounds what a classifier remembers, to a few tens of megabytes.
const maxKnownCells = 1 << 19

// cluster returns what some cells do, or nil if they do not repeat within a period.
func (s *Classifier) cluster(cells geometry.Cells, longest int64) *cluster {
	c := s.known[string(s.keyOf(cells))]
	if c == nil || c.whole == nil && c.looked < longest {
		c = &cluster{whole: s.Follow(cells.Moved(geometry.Times(cells[0], -1)), longest), looked: longest}
		size := len(cells)
		if c.whole != nil {
			c.parts = s.Split(c.whole)
			size *= 2 * int(c.whole.Period)
		}
		if s.knownCells += size; s.knownCells > maxKnownCells {
			s.known, s.knownCells = map[string]*cluster{}, size
		}
		s.known[string(s.keyOf(cells))] = c
	}
	if c.whole == nil || c.whole.Period > longest {
		return nil
	}
	return c
}

// keyOf spells the shape of some cells. It is valid until the next call.
func (s *Classifier) keyOf(cells geometry.Cells) []byte {
	key := s.key[:0]
	for _, at := range cells[1:] {
		key = binary.AppendUvarint(binary.AppendVarint(key, at.X-cells[0].X), uint64(at.Y-cells[0].Y))
	}
	s.key = key
	return key
}

func (c *cluster) appendParts(objects []Object, at grid.Point) []Object {
	for _, part := range c.parts {
		objects = append(objects, Object{part.Motion, geometry.Plus(part.Offset, at)})
	}
	return objects
}
