package engine_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/big"
	"os"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/dense"
	"lifelab.example/life/internal/engine/general"
	"lifelab.example/life/internal/engine/hash"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/engine/tile"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// The cases are the same in every run, unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

var kinds = []engine.Kind{dense.Kind, tile.Kind, general.Kind, hash.Kind}

func configFor(r *rule.Rule) engine.Config {
	l, g := (*law.Rule)(r).Parts()
	return engine.Config{Law: l, Grid: g, Threads: 1, Memory: budget.Default}
}

func cellsOf(t rapid.TB, e engine.Engine) map[grid.Point]uint8 {
	tree, err := e.Cells()
	if err != nil {
		t.Fatal(err)
	}
	if e.Population().Cmp(tree.Population()) != 0 || e.Bounds().String() != tree.Bounds().String() {
		t.Fatalf("the engine reports %v cells in %v, but holds %v in %v", e.Population(), e.Bounds(), tree.Population(), tree.Bounds())
	}
	return maps.Collect(pattern.Cells(tree).All())
}

func step(t rapid.TB, e engine.Engine, n int64) {
	if done, err := e.Step(context.Background(), big.NewInt(n)); err != nil || done.Int64() != n {
		t.Fatalf("stepped %v of %d: %v", done, n, err)
	}
}

// loadAll returns every engine that takes the rule, once with each of its kernels.
func loadAll(t *rapid.T, r *reference) map[string]engine.Engine {
	var b quad.Builder
	for p, state := range r.cells {
		b.Set(p.X, p.Y, state)
	}
	tree, engines := b.Tree(), map[string]engine.Engine{}
	c := configFor(rule.MustParse(r.text).WithGrid(r.grid))
	c.Parity, c.Threads, c.ShareSmallWork = r.generation%2, rapid.IntRange(1, 3).Draw(t, "threads"), rapid.Bool().Draw(t, "share")
	for _, kind := range kinds {
		if kind.Refuses(c.Law, c.Grid) != "" {
			continue
		}
		kernels := []*kernel.Kernel{nil}
		if table, ok := c.Law.Kind.(*law.Table); ok && kind.Name != general.Kind.Name {
			kernels = kernel.All(table)
		}
		if kind.Name == hash.Kind.Name && c.Grid.Edges() != grid.Open { // its boards are slow, and use the kernels as the plane does
			kernels = kernels[:1]
		}
		for i, k := range kernels {
			c.Kernel = k
			e, err := kind.New(context.Background(), tree, c)
			if err != nil {
				t.Fatal(err)
			}
			engines[fmt.Sprint(kind.Name, " with kernel ", i)] = e
		}
	}
	if len(engines) == 0 {
		t.Fatalf("no engine takes %s%v", r.text, r.grid)
	}
	return engines
}

func TestEnginesAgreeWithTheOracle(t *testing.T) {
	for name, c := range map[string]struct {
		rules *rapid.Generator[testRule]
		grids *rapid.Generator[grid.Grid]
	}{
		"two states, bounded": {twoStateRules, grids(plainGrids...)},
		"two states, twisted": {twoStateRules, grids(twistedGrids...)},
		"two states, plane":   {twoStateRules, rapid.Just(grid.Grid{})},
		"two states, strips":  {twoStateRules, grids(endlessGrids[1:]...)},
		"others":              {otherRules, grids(slices.Concat(plainGrids, endlessGrids)...)},
		"many states, plane":  {rapid.OneOf(statefulRules, otherRules), rapid.Just(grid.Grid{})},
		"long ranges":         {blobRules, grids("", "T70,20", "P20,70")},
		"named states":        {statefulRules, grids("T9,7", "P33,20", "K12*,9", "T20,0")},
		"others, twisted":     {otherRules.Filter(func(r testRule) bool { return r.text[0] != 'R' }), grids(twistedGrids...)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) {
				r := &reference{testRule: c.rules.Draw(t, "rule"), grid: c.grids.Draw(t, "grid"), generation: rapid.IntRange(0, 1).Draw(t, "generation")}
				r.cells = soup(t, r.grid, r.states)
				engines := loadAll(t, r)
				for _, n := range rapid.SliceOfN(rapid.IntRange(0, 17/r.reach/r.reach), 2, 4).Draw(t, "steps") {
					for range n {
						r.step()
					}
					for name, e := range engines {
						step(t, e, int64(n))
						if !maps.Equal(cellsOf(t, e), r.cells) {
							t.Fatalf("%s differs from the oracle in generation %d of %s%v", name, r.generation, r.text, r.grid)
						}
					}
				}
			})
		})
	}
}

func load(t *testing.T, kind engine.Kind, cells pattern.Cells, c engine.Config) engine.Engine {
	t.Helper()
	e, err := kind.New(t.Context(), quad.Tree(cells), c)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func makeSoup(t *testing.T, width, height int64) pattern.Cells {
	t.Helper()
	cells, err := pattern.Soup{Width: width, Height: height, Density: 0.4, Seed: 7}.Cells(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return cells
}

// Sizes and runs that are beyond the oracle reach what small ones do not: sleeping
// and freed tiles, passes of many blocks, rows of many chunks, real threads.
func TestEnginesAgreeOnLargeRuns(t *testing.T) {
	for _, c := range []struct {
		rule          string
		width, height int64
		steps         []int64
	}{
		{"B3/S23", 60, 60, []int64{501, 1, 1, 2, 1500}},
		{"B3/S23", 900, 700, []int64{20, 3}},
		{"B3/S2-i34q", 90, 60, []int64{400, 1, 33}},
		{"B3/S23:T4200,700", 4200, 700, []int64{13}},
		{"B36/S23:P1001,1203", 1001, 1203, []int64{5, 14}},
		{"B03/S23:P300,900", 300, 900, []int64{5, 14}},
		{"LifeHistory", 50, 50, []int64{601, 2}},
		{"23/3/3", 500, 400, []int64{9, 30}},
		{"B3/S23:T0,68", 60, 30, []int64{700, 1}},
		{"B3/S23:T131,0", 60, 30, []int64{300, 1}},
		{"B3/S23:P0,70", 60, 30, []int64{700, 1}},
		{"B3/S23:T257,130", 60, 60, []int64{300, 1}},
		{"B3/S23:T128,256", 60, 60, []int64{1024}},
		{"345/2/4", 30, 30, []int64{70, 1}},
		{"345/2/9:T700,900", 700, 900, []int64{5, 14}},
	} {
		t.Run(c.rule, func(t *testing.T) {
			t.Parallel()
			config, cells := configFor(rule.MustParse(c.rule)), makeSoup(t, c.width, c.height)
			var want quad.Tree
			for _, kind := range kinds {
				if kind.Name == hash.Kind.Name && config.Grid.Bounded() && c.width > 100 { // it is slow on a crowded board
					continue
				}
				for config.Threads = 1; config.Threads <= 2 && kind.Refuses(config.Law, config.Grid) == ""; config.Threads++ {
					e := load(t, kind, cells, config)
					for _, n := range c.steps {
						step(t, e, n)
					}
					got, _ := e.Cells()
					if got.Empty() {
						t.Fatal("the pattern died, which shows nothing")
					}
					if want.Empty() {
						want = got
					} else if !got.Equal(want) {
						t.Errorf("%s on %d threads has %v cells; the first engine had %v", kind.Name, config.Threads, got.Population(), want.Population())
					}
				}
			}
		})
	}
}

// eachEngine gives f each engine with a soup that never settles, on one thread and on three.
func eachEngine(t *testing.T, f func(*testing.T, engine.Kind, pattern.Cells, engine.Config)) {
	for _, kind := range kinds {
		t.Run(kind.Name, func(t *testing.T) {
			r := rule.MustParse("B34/S34")
			if kind.Name == dense.Kind.Name {
				r = rule.MustParse("B34/S34:T200,200")
			}
			c := configFor(r)
			c.ShareSmallWork = true
			for ; c.Threads <= 3; c.Threads += 2 {
				f(t, kind, makeSoup(t, 60, 60), c)
			}
		})
	}
}

func TestAnInterruptedEngineIsAtTheGenerationThatItReports(t *testing.T) {
	eachEngine(t, func(t *testing.T, kind engine.Kind, cells pattern.Cells, c engine.Config) {
		e := load(t, kind, cells, c)
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		done, err := e.Step(ctx, big.NewInt(1<<50))
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("got %v, want the deadline", err)
		}
		step(t, e, 3)
		fresh := load(t, kind, cells, c)
		step(t, fresh, done.Int64()+3)
		if !maps.Equal(cellsOf(t, e), cellsOf(t, fresh)) {
			t.Errorf("it is not at generation %v + 3", done)
		}
	})
}

func TestAnEngineOutOfMemoryIsAtTheGenerationThatItReports(t *testing.T) {
	eachEngine(t, func(t *testing.T, kind engine.Kind, cells pattern.Cells, c engine.Config) {
		tight := c
		tight.Memory = 300_000
		if kind.Name == dense.Kind.Name {
			tight.Memory = 1000
			if _, err := kind.New(t.Context(), quad.Tree(cells), tight); !errors.Is(err, budget.ErrExceeded) {
				t.Fatalf("got %v, want the memory limit", err)
			}
			return
		}
		e, total := load(t, kind, cells, tight), int64(0)
		for err := error(nil); !errors.Is(err, budget.ErrExceeded); {
			var done *big.Int
			done, err = e.Step(t.Context(), big.NewInt(64))
			if total > 1e5 {
				t.Fatal("it never ran out")
			}
			total += done.Int64()
		}
		fresh := load(t, tile.Kind, cells, c)
		step(t, fresh, total)
		if e.Population().Cmp(fresh.Population()) != 0 || e.Bounds().String() != fresh.Bounds().String() {
			t.Errorf("it has %v cells, and generation %d has %v", e.Population(), total, fresh.Population())
		}
	})
}

func TestHashLifeCollectsInTheMiddleOfAStep(t *testing.T) {
	c, cells := configFor(rule.Life()), makeSoup(t, 128, 128)
	roomy := load(t, tile.Kind, cells, c)
	c.Memory = 1 << 20 // a fraction of what this step makes
	step(t, roomy, 4096)
	c.ShareSmallWork = true
	for ; c.Threads <= 4; c.Threads++ {
		tight := load(t, hash.Kind, cells, c)
		step(t, tight, 4096)
		if tight.Population().Cmp(roomy.Population()) != 0 || tight.Bounds().String() != roomy.Bounds().String() {
			t.Errorf("%d threads give %v cells in %v, want %v in %v", c.Threads, tight.Population(), tight.Bounds(), roomy.Population(), roomy.Bounds())
		}
	}
}
