// Package life runs Conway's Game of Life and other cellular automata.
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
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine/auto"
	"lifelab.example/life/internal/model/chance"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// ErrMemory is wrapped by the error for work that does not fit in the memory allowed.
var ErrMemory = budget.ErrExceeded

// A Universe is a pattern in motion. It is for one goroutine at a time.
type Universe struct {
	metadata pattern.Pattern // the rule, chance, name, authors and comments
	runner   auto.Runner
}

// New returns a universe that starts from a pattern, under its rule and on its
// rule's grid. Cells outside the grid are an error; see [pattern.Cells.Clip].
func New(p *pattern.Pattern, options ...Option) (*Universe, error) {
	return NewContext(context.Background(), p, options...)
}

// NewContext is [New] for a pattern so large that the caller may want to give up on it.
func NewContext(ctx context.Context, p *pattern.Pattern, options ...Option) (*Universe, error) {
	metadata := copyMetadata(p)
	r, cells := metadata.Rule, quad.Tree(p.Cells)
	l := law.Of(r)
	if err := l.CheckGrid(r.Grid()); err != nil {
		return nil, fmt.Errorf("cannot run %v: %w", r, err)
	}
	if state := cells.MaxState(); int(state) >= r.States() {
		return nil, fmt.Errorf("a cell is in state %d, which the rule %v does not have", state, r)
	}
	if outside := new(big.Int).Sub(cells.Population(), cells.Clip(l.Room(r.Grid())).Population()); outside.Sign() > 0 {
		return nil, fmt.Errorf("%v of the pattern's cells are outside %s", outside, l.Describe(r.Grid()))
	}
	s := settings{Memory: budget.Default}
	for _, option := range options {
		option(&s)
	}
	if metadata.Chance != nil {
		s.Chance = new(chance.Settings(*metadata.Chance))
	}
	runner, err := auto.New(ctx, r, cells, cmp.Or(p.Generation, new(big.Int)), auto.Options(s))
	if err != nil {
		return nil, err
	}
	return &Universe{metadata, runner}, nil
}

// copyMetadata returns a pattern with p's rule, chance, name, authors and comments. WithGrid turns a nil rule into Life.
func copyMetadata(p *pattern.Pattern) pattern.Pattern {
	copied := pattern.Pattern{Rule: p.Rule.WithGrid(p.Rule.Grid()), Name: p.Name, Authors: slices.Clone(p.Authors), Comments: slices.Clone(p.Comments)}
	if p.Chance != nil {
		copied.Chance = new(*p.Chance)
	}
	return copied
}

// Step advances by n generations. If ctx is cancelled or memory runs out first, it
// returns that error, and the cells are exactly those of [Universe.Generation].
func (u *Universe) Step(ctx context.Context, n uint64) error {
	return u.StepBig(ctx, new(big.Int).SetUint64(n))
}

// StepBig is [Universe.Step] for any number of generations. A negative number steps
// backwards, even past generation 0, if the rule is [rule.Rule.Reversible].
func (u *Universe) StepBig(ctx context.Context, n *big.Int) error {
	const maxStepBits = quad.MaxLevel / 2 // which leaves room in a tree's depth for the pattern to spread
	switch {
	case n.Sign() < 0 && !u.Rule().Reversible():
		return fmt.Errorf("a universe cannot step backwards under %v; that takes a Margolus rule in which no two blocks become the same, and no dead edges", u.Rule())
	case n.BitLen() > maxStepBits:
		return fmt.Errorf("a step must be less than 2^%d generations; take several shorter ones", maxStepBits)
	case n.Sign() < 0:
		return u.runner.StepBack(ctx, new(big.Int).Neg(n))
	}
	return u.runner.Step(ctx, n)
}

// Generation returns the number of the current generation.
func (u *Universe) Generation() *big.Int { return u.runner.Generation() }

// Rule returns the rule, with its grid.
func (u *Universe) Rule() *rule.Rule { return u.metadata.Rule }

// Engine returns the name of the engine in use, one of [Engines].
func (u *Universe) Engine() string { return u.runner.Engine() }

// Population returns the number of cells that are not in state 0.
func (u *Universe) Population() *big.Int { return u.runner.Population() }

// Bounds returns the smallest box that holds all the cells that are not in state 0.
// In three dimensions it is their extent along x and y; see [Universe.Bounds3D].
func (u *Universe) Bounds() grid.Box {
	if u.Rule().Grid().Depth() > 0 {
		return u.Bounds3D().Face()
	}
	return u.runner.Bounds()
}

// Bounds3D returns the smallest box that holds the live cells in three dimensions. In fewer it is empty.
func (u *Universe) Bounds3D() grid.Box3D {
	if u.Rule().Grid().Depth() == 0 {
		return grid.Box3D{}
	}
	return u.runner.Bounds3D()
}

// Pattern returns the current generation, with the name, authors and comments that
// the universe started with. It fails only with [ErrMemory].
func (u *Universe) Pattern() (*pattern.Pattern, error) {
	cells, err := u.runner.Cells()
	if err != nil {
		return nil, err
	}
	p := copyMetadata(&u.metadata)
	p.Cells, p.Generation = pattern.Cells(cells), u.Generation()
	return &p, nil
}

// Clone returns a universe that is independent from here on. It shares the cells
// until it is stepped. It fails only with [ErrMemory].
func (u *Universe) Clone() (*Universe, error) {
	cells, err := u.runner.Cells()
	if err != nil {
		return nil, err
	}
	return &Universe{u.metadata, u.runner.WithCells(cells)}, nil
}

// Set gives one cell a state.
func (u *Universe) Set(x, y int64, state uint8) error {
	r := u.Rule()
	if int(state) >= r.States() {
		return fmt.Errorf("the rule %v has no state %d", r, state)
	}
	if l := law.Of(r); !l.Room(r.Grid()).Contains(grid.Point{X: x, Y: y}) {
		return fmt.Errorf("the cell (%d, %d) is outside %s", x, y, l.Describe(r.Grid()))
	}
	cells, err := u.runner.Cells()
	if err == nil {
		u.runner = u.runner.WithCells(cells.With(x, y, state))
	}
	return err
}

// Draw returns a viewport's pixels in reading order, as [pattern.Cells.Draw] does.
// It fails only with [ErrMemory].
func (u *Universe) Draw(view grid.Viewport) ([]uint8, error) {
	cells, err := u.runner.Cells()
	if err != nil {
		return nil, err
	}
	return pattern.Cells(cells).Draw(view), nil
}

// An Option changes how a universe runs, and never what it computes.
type Option func(*settings)

type settings auto.Options

// Engines returns the names that [WithEngine] takes:
//
//	dense    two states, or a Generations rule, on a bounded board or a strip
//	tile     two states on the unbounded plane
//	general  any other rule on any grid, but for the next two kinds
//	blocks   Margolus rules
//	line     rules of one dimension
//	hash     HashLife: any rule of range 1, unless the edges are twisted or shifted
//	cubes    three dimensions
func Engines() (names []string) { return auto.Names() }

// WithEngine forces one of the [Engines]. "" and "auto" leave the choice to the universe.
func WithEngine(name string) Option { return func(s *settings) { s.Engine = name } }

// WithThreads limits the threads that stepping uses. The default, and the most, is every core.
func WithThreads(n int) Option { return func(s *settings) { s.Threads = n } }

// WithMaxMemory limits the bytes that the engine takes. The default is 4 GiB.
func WithMaxMemory(bytes int64) Option {
	return func(s *settings) { s.Memory = budget.OrDefault(bytes) }
}

// WithProgress has a long step report the generation that it has reached, now and
// then, from the goroutine that is stepping.
func WithProgress(report func(generation *big.Int)) Option {
	return func(s *settings) { s.Progress = report }
}
