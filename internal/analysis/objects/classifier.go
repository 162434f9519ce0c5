package objects

import (
	"encoding/binary"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// A Classifier finds objects under one rule, and caches the shapes that it has met. The
// cache never changes an answer. It is for one goroutine at a time.
//
// Under B0 a step depends on its parity. Cells are then given, and come back, an
// even number of generations from the one that the classifier was made for.
type Classifier struct {
	rule       *rule.Rule
	steps      [2]step // from an even and from an odd generation, counted from the classifier's own
	parity     int     // of that generation
	minPeriod  int64   // every period is a multiple of it
	relevant   law.Set // the places of a neighbourhood that the rule depends on
	symmetries []geometry.Transform
	weighted   *weightedRule // takes the place of steps, unless the rule has two states and range 1

	cache       map[string]*cluster             // by shapeKey
	cachedCells int                             // about how many cells it holds
	shapes      map[geometry.Shape][]wholeGroup // the groups in each, which all repeat
	codes       map[string]string               // by the text of any phase
	codeBytes   int                             // about how much that holds
	key         []byte                          // shapeKey's buffer
	scratch     scratch
}

// A step is the rule in the generations of one parity.
type step struct {
	table *law.Table
	lives func(places int) bool // looks up a sum of [labelSet] places
	// anySubset says whether a set of live places, or any subset of it, gives a live cell.
	anySubset law.Table
}

// Supports reports whether a rule has two states and range 1.
func Supports(r *rule.Rule) bool {
	_, ok := law.Of(r).TwoStateTable()
	return ok
}

// Classifies reports whether a rule has a classifier: if it is one that [Supports] names, or a Generations or
// Larger than Life rule without B0. Only the first kind has [Classifier.ClassifyFast].
func Classifies(r *rule.Rule) bool { return Supports(r) || newWeightedRule(law.Of(r)) != nil }

// NewClassifier returns a classifier for a rule that it [Classifies], on the unbounded plane, in generations of a parity.
func NewClassifier(r *rule.Rule, parity int) *Classifier {
	l := law.Of(r)
	c := &Classifier{rule: r, parity: parity, minPeriod: int64(l.MinPeriod()), cache: map[string]*cluster{}}
	if !Supports(r) {
		c.weighted = newWeightedRule(l)
	}
	table, isTable := l.Kind.(*law.Table)
	if !isTable {
		c.symmetries = c.weighted.symmetries()
		return c
	}
	c.relevant, c.symmetries = relevantPlaces(table), symmetriesOf(table)
	phases := table.Phases()
	for i := range c.steps {
		step := &c.steps[i]
		step.table = phases[(i+parity)%2]
		step.lives = func(places int) bool { return step.table[places] }
		for alive, next := range step.table {
			step.anySubset[alive] = next
			for rest := alive; rest != 0; rest &= rest - 1 {
				place := rest & -rest
				step.anySubset[alive] = step.anySubset[alive] || step.anySubset[alive&^place]
			}
		}
	}
	return c
}

// Symmetries returns the rotations and reflections that leave the rule as it is.
func (c *Classifier) Symmetries() []geometry.Transform { return c.symmetries }

// Step returns what the cells of a generation become in the next.
func (c *Classifier) Step(cells geometry.Cells, generation int64) geometry.Cells {
	if c.weighted != nil {
		return c.stepFrame(Frame{Cells: cells}, generation).Cells
	}
	table := c.steps[generation&1].table
	next := make(geometry.Cells, 0, len(cells)+4)
	eachNeighbourhood(cells, table, func(n *neighbourhood) { next = append(next, n.at) })
	return next
}

// stepFrame is Step for cells in any states.
func (c *Classifier) stepFrame(f Frame, generation int64) Frame {
	if c.weighted == nil {
		return Frame{Cells: c.Step(f.Cells, generation)}
	}
	l := lineage{unionFind{0}, f, make([]int32, len(f.Cells))}
	l.stepWeighted(c.weighted, nil)
	return l.Frame
}

// Reach returns how far off a cell's furthest neighbour is.
func (c *Classifier) Reach() int64 {
	if c.weighted == nil {
		return 1
	}
	return c.weighted.reach
}

// A cluster is what a group of cells does when it is alone. Positions are relative to its first cell.
type cluster struct {
	whole    *Motion  // nil if it did not repeat
	parts    []Object // what the whole splits into
	followed int64    // the longest period that was tried
}

// maxCachedCells bounds the cache, to a few tens of megabytes.
const maxCachedCells = 1 << 19

// cluster returns what the given cells do, from the cache if it can, or nil if they do not repeat within maxPeriod.
func (c *Classifier) cluster(cells Frame, maxPeriod int64) *cluster {
	found := c.cache[string(c.shapeKey(cells))]
	if found == nil || found.whole == nil && found.followed < maxPeriod {
		found = &cluster{whole: c.followFromFirst(cells, maxPeriod), followed: maxPeriod}
		size := len(cells.Cells)
		if found.whole != nil {
			found.parts = c.Split(found.whole)
			size *= 2 * int(found.whole.Period)
		}
		if c.cachedCells+size > maxCachedCells {
			c.cache, c.shapes, c.cachedCells = map[string]*cluster{}, nil, 0
		}
		c.cachedCells += size
		c.cache[string(c.shapeKey(cells))] = found
	}
	if found.whole == nil || found.whole.Period > maxPeriod {
		return nil
	}
	return found
}

// followFromFirst is Follow, with positions relative to the first cell. The same few parts make up
// most clusters, so it shares a cached motion where there is one, and each is given its code once.
func (c *Classifier) followFromFirst(cells Frame, maxPeriod int64) *Motion {
	if found := c.cache[string(c.shapeKey(cells))]; found != nil && found.whole != nil && found.whole.Period <= maxPeriod {
		return found.whole
	}
	return c.FollowFrame(cells.Moved(geometry.Times(cells.Cells[0], -1)), maxPeriod)
}

// shapeKey encodes the cells' positions relative to the first, and their states. It is valid until the next call.
func (c *Classifier) shapeKey(f Frame) []byte {
	cells := f.Cells
	key := append(binary.AppendUvarint(c.key[:0], uint64(len(f.States))), f.States...)
	for _, at := range cells[1:] {
		key = binary.AppendUvarint(binary.AppendVarint(key, at.X-cells[0].X), uint64(at.Y-cells[0].Y))
	}
	c.key = key
	return key
}

// appendParts appends the cluster's objects, for a cluster whose first cell is at a position.
func (c *cluster) appendParts(objects []Object, at grid.Point) []Object {
	for _, part := range c.parts {
		objects = append(objects, Object{part.Motion, geometry.Plus(part.Offset, at)})
	}
	return objects
}
