// Package life runs Conway's Game of Life and other two-dimensional cellular automata.
//
//	p, err := pattern.Read(file)
//	u, err := life.New(p)
//	err = u.Step(ctx, 5206)
//	fmt.Println(u.Population())
//
// A [Universe] picks the engine that suits its rule, its board and its pattern, and
// changes it during a run when another would be faster. Every engine is exact, so
// neither the engine nor the number of threads ever changes a result.
package life

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// ErrMemory is wrapped by the error for work that does not fit in the memory allowed.
var ErrMemory = budget.ErrExceeded

// A Universe is a pattern in motion. It is for one goroutine at a time.
type Universe struct {
	settings
	about      pattern.Pattern // all but the cells and the generation
	generation *big.Int
	kinds      []engine.Kind // that may be used, the one for small steps first
	kind       engine.Kind

	// The cells are in the engine, in the tree, or in both.
	engine engine.Engine
	tree   *quad.Tree

	race race
}

// New returns a universe that starts from a pattern, under its rule and on its
// rule's grid. Cells outside the grid are an error; see [pattern.Cells.Clip].
func New(p *pattern.Pattern, options ...Option) (*Universe, error) {
	return NewContext(context.Background(), p, options...)
}

// NewContext is [New] for a pattern so large that the caller may want to give up on it.
func NewContext(ctx context.Context, p *pattern.Pattern, options ...Option) (*Universe, error) {
	cells := quad.Tree(p.Cells)
	u := &Universe{settings: newSettings(options), about: describe(p), generation: new(big.Int), tree: &cells}
	if p.Generation != nil {
		u.generation.Set(p.Generation)
	}
	r := u.about.Rule
	if state := cells.MaxState(); int(state) >= r.States() {
		return nil, fmt.Errorf("a cell is in state %d, which the rule %v does not have", state, r)
	}
	if outside := new(big.Int).Sub(cells.Population(), cells.Clip(r.Grid()).Population()); outside.Sign() > 0 {
		return nil, fmt.Errorf("%v of the pattern's cells are outside %s", outside, r.Grid().Describe())
	}
	var err error
	if u.kinds, err = kindsFor(r, u.engineName); err != nil {
		return nil, err
	}
	if err := u.start(ctx); err != nil {
		return nil, err
	}
	return u, nil
}

// describe returns a copy of what a pattern says of itself.
func describe(p *pattern.Pattern) pattern.Pattern {
	about := pattern.Pattern{Rule: p.Rule, Name: p.Name, Authors: slices.Clone(p.Authors), Comments: slices.Clone(p.Comments)}
	about.Rule = p.Rule.WithGrid(p.Rule.Grid()) // never nil
	return about
}

// Step advances by n generations. If ctx is cancelled or memory runs out first, it
// returns that error, and the universe stands, whole, at the generation that it reports.
func (u *Universe) Step(ctx context.Context, n uint64) error {
	return u.StepBig(ctx, new(big.Int).SetUint64(n))
}

// StepBig is [Universe.Step] for any number of generations.
func (u *Universe) StepBig(ctx context.Context, n *big.Int) error {
	switch {
	case n.Sign() < 0:
		return errors.New("a universe cannot step backwards")
	case n.BitLen() > maxStepBits:
		return fmt.Errorf("a step must be less than 2^%d generations", maxStepBits)
	case u.engine == nil:
		if err := u.start(ctx); err != nil {
			return err
		}
	}
	return u.runTo(ctx, new(big.Int).Add(u.generation, n))
}

// Generation returns the number of the current generation.
func (u *Universe) Generation() *big.Int { return new(big.Int).Set(u.generation) }

// Rule returns the rule, with its grid.
func (u *Universe) Rule() *rule.Rule { return u.about.Rule }

// Engine returns the name of the engine in use, one of [Engines].
func (u *Universe) Engine() string { return u.kind.Name }

// Population returns the number of cells that are not in state 0.
func (u *Universe) Population() *big.Int {
	if u.tree != nil {
		return u.tree.Population()
	}
	return u.engine.Population()
}

// Bounds returns the smallest box that holds all the cells that are not in state 0.
func (u *Universe) Bounds() grid.Box {
	if u.tree != nil {
		return u.tree.Bounds()
	}
	return u.engine.Bounds()
}

// cells returns the current generation as a tree, which is kept until the next step.
func (u *Universe) cells() (quad.Tree, error) {
	if u.tree == nil {
		cells, err := u.engine.Cells()
		if err != nil {
			return cells, err
		}
		u.tree = &cells
	}
	return *u.tree, nil
}

// Pattern returns the current generation, with the name, authors and comments that
// the universe started with. It fails only with [ErrMemory].
func (u *Universe) Pattern() (*pattern.Pattern, error) {
	cells, err := u.cells()
	if err != nil {
		return nil, err
	}
	p := describe(&u.about)
	p.Cells, p.Generation = pattern.Cells(cells), u.Generation()
	return &p, nil
}

// Clone returns a universe that goes its own way from here. It shares the cells
// until it is stepped. It fails only with [ErrMemory].
func (u *Universe) Clone() (*Universe, error) {
	if _, err := u.cells(); err != nil {
		return nil, err
	}
	clone := *u
	clone.engine, clone.generation = nil, u.Generation()
	return &clone, nil
}

// Set gives one cell a state.
func (u *Universe) Set(x, y int64, state uint8) error {
	r := u.Rule()
	if int(state) >= r.States() {
		return fmt.Errorf("the rule %v has no state %d", r, state)
	}
	if !r.Grid().Contains(grid.Point{X: x, Y: y}) {
		return fmt.Errorf("the cell (%d, %d) is outside %s", x, y, r.Grid().Describe())
	}
	cells, err := u.cells()
	if err == nil {
		u.tree, u.engine = new(cells.With(x, y, state)), nil
	}
	return err
}

// Draw returns a viewport's pixels in reading order, as [pattern.Cells.Draw] does.
// It fails only with [ErrMemory].
func (u *Universe) Draw(view grid.Viewport) ([]uint8, error) {
	cells, err := u.cells()
	if err != nil {
		return nil, err
	}
	return pattern.Cells(cells).Draw(view), nil
}
