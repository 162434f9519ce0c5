// Package hash is HashLife: it steps a pattern that repeats itself, in space or in
// time, by any number of generations.
//
// The plane is a quadtree in which equal squares are one node. The middle half of a
// square of side 2^k, up to 2^(k-2) generations later, depends on nothing outside
// the square; that is the node's result, and it is computed once and cached. It is
// made from the results of nine overlapping squares of half the side, and then of
// four more made from those, so a pattern with few distinct squares takes few steps
// however far it runs.
//
// Nodes are indices into flat arrays, which Go's garbage collector need not scan, and a
// hash table finds a node from its children. When the arrays must grow, memory is short or
// the caller cancels, the recursion unwinds on every thread, and lists the nodes that it was
// using. The store is then enlarged, or its garbage collected, and the step starts again,
// quickly, from the cached results. No unfinished result is cached, so stopping is always safe.
package hash

import (
	"context"
	"fmt"
	"math"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// Kind is the HashLife engine.
var Kind = engine.Kind{Name: "hash", Refuses: refuses, New: load}

func refuses(l *law.Law, g grid.Grid) string {
	switch _, hasTables := l.TablePhases(); {
	case l.HasTwoSteps() && (!hasTables || l.States > 2):
		return "of the rules that make two steps in turn, it runs only those with two states and the nearest cells"
	case l.Family() != "" && !hasTables:
		return "it does not run " + l.Family()
	case l.Function() == nil && !hasTables:
		return "it runs only rules of range 1"
	case g.Edges() > grid.Torus || g.Shifted():
		return "it cannot join edges with a twist or a shift"
	case g.Edges() == grid.Dead && (l.DependsOnParity() || l.HasB0() || l.States > math.MaxUint8):
		return "within dead edges it runs no rule with B0, two steps in turn, or 256 states"
	}
	return ""
}

// A universe is the engine: a pattern, as the root of a quadtree in a store.
type universe struct {
	store
	scheduler
	config    engine.Config
	format    leafRule // the first worker's, used here to read and write leaves
	leafLevel int
	batchSize int  // the most nodes of a level whose results are computed together
	twoPhases bool // if so, a result is valid only from an even generation

	root   id
	level  int      // the root's side is 2^level
	x, y   *big.Int // the root's top-left cell
	parity int      // of the current generation

	exponent int  // the step in progress is 2^exponent generations
	oddStart bool // and starts from an odd generation of such a rule
}

func newUniverse(c engine.Config) *universe {
	u := &universe{config: c, format: newLeafRule(c), batchSize: batchSizeFor(c.Memory), twoPhases: c.Law.DependsOnParity(), parity: c.Parity}
	u.leafLevel = u.format.level()
	u.initWorkers()
	const slabsInLimit = 32 // so that slabs which are not yet full fit in what maxBytes leaves over
	u.nodes.maxSlabChunks = int(min(c.Memory/slabsInLimit/(chunkSize*leafBytes), 512))
	u.leaves.maxSlabChunks = u.nodes.maxSlabChunks
	u.nodes.count.Store(1) // number 0 is empty space
	u.leaves.count.Store(1)
	u.enlarge()
	return u
}

func (u *universe) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	return u.stepInPowers(ctx, n, quad.MaxLevel, u.stepPlane)
}

// stepInPowers advances by n generations, with a function that takes a step of 2^u.exponent or none at all.
func (u *universe) stepInPowers(ctx context.Context, n *big.Int, maxExponent int, step func(context.Context) error) (*big.Int, error) {
	if n.BitLen() >= quad.MaxLevel {
		return new(big.Int), fmt.Errorf("a step can be at most 2^%d generations; take several shorter ones", quad.MaxLevel-1)
	}
	defer context.AfterFunc(ctx, func() { u.stopping.Store(true) })()
	left := new(big.Int).Set(n)
	for left.Sign() > 0 {
		u.exponent, u.oddStart = min(left.BitLen()-1, maxExponent), u.twoPhases && u.parity == 1
		if u.oddStart {
			u.exponent = 0
		}
		if err := step(ctx); err != nil {
			return left.Sub(n, left), err
		}
		if u.exponent == 0 {
			u.parity = 1 - u.parity
		}
		left.Sub(left, powerOfTwo(u.exponent))
	}
	return left.Set(n), nil
}

func powerOfTwo(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

// stepPlane advances by 2^u.exponent generations, or not at all.
func (u *universe) stepPlane(ctx context.Context) error {
	// The cells must lie in the middle quarter, for what they reach to lie in the middle half.
	for u.level < u.exponent+2 || u.level < u.leafLevel+2 || !u.isPadded() {
		u.expandRoot()
	}
	u.expandRoot()
	defer u.shrinkRoot()
	return u.stepRoot(ctx)
}

// stepRoot replaces the root with its result, unless it fails.
func (u *universe) stepRoot(ctx context.Context) error {
	if err := u.config.Memory.Check("the depth of the pattern's tree", 1.5*float64(u.depthBytes())); err != nil {
		return err
	}
	for {
		u.stopping.Store(false)
		if err := ctx.Err(); err != nil {
			return err
		}
		if result, done := u.findRootResult(); done {
			u.root, u.level = result, u.level-1
			u.moveOrigin(powerOfTwo(u.level - 1))
			return nil
		}
		u.enlarge() // first, or a garbage collection could hide that a batch had no room
		if u.isFull() && u.config.StopWhenFull {
			return u.config.Memory.Check("the step", float64(u.config.Memory)+1)
		}
		if u.isFull() {
			if err := u.collectGarbage(); err != nil {
				return err
			}
		}
	}
}

// isPadded reports whether the root's cells all lie in its middle half.
func (u *universe) isPadded() bool {
	for quarter, child := range u.node(u.root).children() {
		var inner [4]id
		inner[3-quarter] = u.node(child).children()[3-quarter]
		if u.node(child).children() != inner {
			return false
		}
	}
	return true
}

// expandRoot puts the root in the middle of one twice its size.
func (u *universe) expandRoot() {
	c := u.node(u.root).children()
	u.root = u.join(keyOf(u.join(keyOf(empty, empty, empty, c[0])), u.join(keyOf(empty, empty, c[1], empty)),
		u.join(keyOf(empty, c[2], empty, empty)), u.join(keyOf(c[3], empty, empty, empty))))
	half := powerOfTwo(u.level - 1)
	u.moveOrigin(half.Neg(half))
	u.level++
}

// shrinkRoot undoes expandRoot for as long as that loses nothing.
func (u *universe) shrinkRoot() {
	for u.level > quad.LeafLevel+1 && u.isPadded() {
		u.root = u.join(u.middle(u.node(u.root).key))
		u.level--
		u.moveOrigin(powerOfTwo(u.level - 1))
	}
}

func (u *universe) moveOrigin(by *big.Int) {
	u.x, u.y = new(big.Int).Add(u.x, by), new(big.Int).Add(u.y, by)
}
