// Package auto runs a pattern on the engine that suits its rule, its grid and its cells,
// and moves it to another when that would be faster. The engines that step through every
// generation are called direct, as against HashLife, which skips ahead.
package auto

import (
	"context"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/rule"
)

// Options change how a pattern is run, and never what is computed.
type Options struct {
	Engine   string // one of Names; "" or "auto" leaves the choice to the Runner
	Threads  int
	Memory   budget.Bytes
	Progress func(generation *big.Int) // if not nil, it is called after each step of an engine
}

// A Runner holds a pattern's cells and steps them. It is for one goroutine at a time.
type Runner struct {
	options    Options
	rule       *rule.Rule
	generation *big.Int
	kinds      []engine.Kind // the only engine to use, or a direct engine and then HashLife
	kind       engine.Kind   // the engine that last held the cells
	race       race

	// The cells are in the engine, in the tree, or in both. One that does not hold them is nil.
	engine engine.Engine
	tree   *quad.Tree
}

// New returns a runner for cells that lie on the rule's grid, at a generation.
func New(ctx context.Context, r *rule.Rule, cells quad.Tree, generation *big.Int, options Options) (Runner, error) {
	kinds, err := candidates(r, options.Engine)
	if err != nil {
		return Runner{}, err
	}
	runner := Runner{options: options, rule: r, generation: new(big.Int).Set(generation), kinds: kinds, tree: &cells}
	err = runner.loadFirstEngine(ctx)
	return runner, err
}

// Generation returns a copy of the current generation's number.
func (r *Runner) Generation() *big.Int { return new(big.Int).Set(r.generation) }

// Engine returns the name of the engine in use.
func (r *Runner) Engine() string { return r.kind.Name }

// Population returns the number of cells that are not in state 0.
func (r *Runner) Population() *big.Int {
	if r.tree != nil {
		return r.tree.Population()
	}
	return r.engine.Population()
}

// Bounds returns the smallest box that holds the cells that are not in state 0.
func (r *Runner) Bounds() grid.Box {
	if r.tree != nil {
		return r.tree.Bounds()
	}
	return r.engine.Bounds()
}

// Cells returns the cells as a tree, which is kept until the next step. It fails only for want of memory.
func (r *Runner) Cells() (quad.Tree, error) {
	if r.tree == nil {
		cells, err := r.engine.Cells()
		if err != nil {
			return cells, err
		}
		r.tree = &cells
	}
	return *r.tree, nil
}

// WithCells returns an independent runner for other cells, at the same generation.
// It loads them into an engine when it is first stepped.
func (r Runner) WithCells(cells quad.Tree) Runner {
	r.tree, r.engine = &cells, nil
	r.generation = r.Generation()
	return r
}
