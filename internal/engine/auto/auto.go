// Package auto runs a pattern on the engine that suits its rule, its grid and its cells,
// and moves it to another when that would be faster. The engines that step through every
// generation are called direct, as against HashLife, which skips ahead.
package auto

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/blocks"
	"lifelab.example/life/internal/engine/cubes"
	"lifelab.example/life/internal/engine/dense"
	"lifelab.example/life/internal/engine/general"
	"lifelab.example/life/internal/engine/hash"
	"lifelab.example/life/internal/engine/line"
	"lifelab.example/life/internal/engine/stochastic"
	"lifelab.example/life/internal/engine/tile"
	"lifelab.example/life/internal/model/chance"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
)

// Options change how a pattern is run and, but for Chance, never what is computed.
type Options struct {
	Engine   string // one of Names; "" or "auto" leaves the choice to the Runner
	Threads  int    // at most every core, which is also what less than 1 means
	Memory   budget.Bytes
	Progress func(generation *big.Int) // if not nil, it is called after each step of an engine

	Chance *chance.Settings // nil for none
}

// A Runner holds a pattern's cells and steps them. It is for one goroutine at a time.
type Runner struct {
	options    Options
	rule       *rule.Rule
	generation *big.Int
	kinds      []engine.Kind // the only engine to use, or a direct engine and then HashLife
	kind       engine.Kind   // the engine that last held the cells
	race       race          // during a step
	directStep *big.Int      // the generations that a direct engine is next given at once
	sinceLook  int64         // the generations since the room on a board was measured
	hashDebt   float64       // the seconds by which HashLife has fallen short of a clear lead, over all steps since it took the cells
	isVaried   bool          // the first cells looked like a large soup
	leaves     float64       // about how many a direct engine would hold, when the cells were last a tree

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
	if options.Chance != nil && options.Chance.IsCertain() {
		options.Chance = nil
	}
	if options.Chance != nil {
		if err := options.Chance.Check(law.Of(r), r.Grid()); err != nil {
			return Runner{}, err
		}
		if kinds = kinds[:1]; kinds[0].Name == hash.Kind.Name {
			return Runner{}, options.Chance.Refuse("the hash engine")
		}
	} else if isAutomatic(options.Engine) && kinds[0].Name == general.Kind.Name {
		kinds[0] = generalFor(law.Of(r), r.Grid())
	}
	if cores := runtime.GOMAXPROCS(0); options.Threads < 1 || options.Threads > cores {
		options.Threads = cores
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

// Bounds3D is Bounds for three dimensions.
func (r *Runner) Bounds3D() grid.Box3D {
	if solid, ok := r.engine.(interface{ Bounds3D() grid.Box3D }); ok {
		return solid.Bounds3D()
	}
	return r.tree.Bounds3D()
}

// Cells returns the cells as a tree, which is kept until the next step. It fails only for want of memory.
func (r *Runner) Cells() (quad.Tree, error) {
	if r.tree == nil {
		cells, err := r.engine.Cells()
		if err != nil {
			return cells, err
		}
		r.tree, r.leaves = &cells, r.directLeaves(cells)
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

// directKinds are in order of speed. General runs all that those before it do; those after it have laws of their own.
var directKinds = []engine.Kind{dense.Kind, tile.Kind, general.Kind, blocks.Kind, line.Kind}

var allKinds = append(slices.Clip(directKinds), hash.Kind, cubes.Kind)

// Names returns the names of all the engines.
func Names() (names []string) {
	for _, kind := range allKinds {
		names = append(names, kind.Name)
	}
	return names
}

// FastestDirect returns the fastest direct engine for a law on a grid. If there is none, whyNot is not "".
func FastestDirect(l *law.Law, g grid.Grid) (kind engine.Kind, whyNot string) {
	if l.Is3D() || g.Depth() > 0 {
		return cubes.Kind, l.Misfit3D(g)
	}
	if err := l.CheckGrid(g); err != nil {
		return engine.Kind{}, err.Error()
	}
	for _, kind := range directKinds {
		if kind.Refuses(l, g) == "" {
			return kind, ""
		}
	}
	return engine.Kind{}, general.Kind.Refuses(l, g)
}

func isAutomatic(name string) bool { return name == "" || name == "auto" }

// candidates returns the engines to choose from: the one that is named, or else the
// fastest direct one and, if it can run the rule, HashLife.
func candidates(r *rule.Rule, name string) ([]engine.Kind, error) {
	l, g := law.Of(r), r.Grid()
	if !isAutomatic(name) && l.Misfit3D(g) == "" {
		i := slices.Index(Names(), name)
		if i < 0 {
			return nil, fmt.Errorf("there is no engine %q; choose from auto, %s", name, strings.Join(Names(), ", "))
		}
		if whyNot := allKinds[i].Refuses(l, g); whyNot != "" {
			return nil, text.Unsupported(fmt.Sprintf("the %s engine cannot run %v: %s", name, r, whyNot))
		}
		return allKinds[i : i+1], nil
	}
	direct, whyNot := FastestDirect(l, g)
	if whyNot != "" {
		return nil, text.Unsupported(fmt.Sprintf("cannot run %v: %s", r, whyNot))
	}
	if hash.Kind.Refuses(l, g) == "" {
		return []engine.Kind{direct, hash.Kind}, nil
	}
	if direct.Name == dense.Kind.Name && !g.Bounded() { // nothing could take over once the cells lay far apart
		direct = general.Kind
	}
	return []engine.Kind{direct}, nil
}

// loadFirstEngine loads the tree into the candidate that looks best before anything is
// measured, or into the other if it does not fit in that one.
func (r *Runner) loadFirstEngine(ctx context.Context) (err error) {
	r.leaves = r.directLeaves(*r.tree)
	r.isVaried = len(r.kinds) > 1 && isVaried(*r.tree)
	kinds := slices.Clone(r.kinds)
	if len(kinds) > 1 && r.suitsHashLife(*r.tree) {
		slices.Reverse(kinds)
	} else if direct := r.directKind(); direct.Name != kinds[0].Name {
		kinds = slices.Insert(kinds, 0, direct)
	}
	for _, kind := range kinds {
		err = r.switchTo(ctx, kind)
		if !errors.Is(err, budget.ErrExceeded) {
			break
		}
	}
	return err
}

// switchTo moves the cells to another engine. If that engine cannot load them, they are only in the tree.
func (r *Runner) switchTo(ctx context.Context, kind engine.Kind) error {
	cells, err := r.Cells()
	if err != nil {
		return err
	}
	r.engine = nil // so that its memory can be reused
	if r.options.Chance != nil {
		kind = stochastic.Over(kind, *r.options.Chance, r.generation)
	}
	loaded, err := kind.New(ctx, cells, r.config())
	if err == nil {
		r.engine, r.kind = loaded, kind
		r.directStep, r.hashDebt = big.NewInt(firstDirectStep), 0
		if kind.Name == dense.Kind.Name {
			r.directStep.SetInt64(firstDenseStep)
		}
	}
	return err
}

// config returns the configuration of an engine that starts at the present generation.
func (r *Runner) config() engine.Config {
	return engine.Config{
		Law: law.Of(r.rule), Grid: r.rule.Grid(), Parity: int(r.generation.Bit(0)), Generation: r.Generation(), Threads: r.options.Threads, Memory: r.options.Memory,
	}
}
