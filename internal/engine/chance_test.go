package engine_test

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/dense"
	"lifelab.example/life/internal/engine/general"
	"lifelab.example/life/internal/engine/oracle"
	"lifelab.example/life/internal/engine/stochastic"
	"lifelab.example/life/internal/model/chance"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/rule"
)

// stepByChance has the oracle step the true states of a bounded board, with a border of what lies past its edges.
func (r *reference) stepByChance(c chance.Settings) {
	now, next := r.background(r.generation), r.background(r.generation+1)
	width, height := r.grid.Size()
	border := int64(r.reach)
	left, top := r.grid.Corner().X-border, r.grid.Corner().Y-border
	board := oracle.Board{Cells: make([][]uint8, height+2*border)}
	for y := range board.Cells {
		for x := range width + 2*border {
			state := now
			if p, ok := r.grid.Wrap(grid.Point{X: left + x, Y: top + int64(y)}); ok {
				state ^= r.cells[p]
			}
			board.Cells[y] = append(board.Cells[y], state)
		}
	}
	board = board.StepByChance(r.next, oracle.Chance(c), uint64(r.generation))
	r.generation++
	r.cells = map[grid.Point]uint8{}
	for y, row := range board.Cells {
		for x, state := range row {
			if p := (grid.Point{X: left + int64(x), Y: top + int64(y)}); state != next && r.grid.Contains(p) {
				r.cells[p] = state ^ next
			}
		}
	}
}

func (r *reference) tree() quad.Tree {
	var cells quad.Builder
	for p, state := range r.cells {
		cells.Set(p.X, p.Y, state)
	}
	return cells.Tree()
}

func TestChanceAgreesWithTheOracle(t *testing.T) {
	probabilities := rapid.OneOf(rapid.SampledFrom([]float64{0.9, 0.5, 0.01, 0, 1}), rapid.Float64Range(0, 1))
	rapid.Check(t, func(t *rapid.T) {
		r := &reference{testRule: rapid.OneOf(twoStateRules, twoStateRules, otherRules).Draw(t, "rule"), generation: rapid.IntRange(0, 1<<30).Draw(t, "generation")}
		l := law.Of(rule.MustParse(r.text))
		r.grid = grids(plainGrids...).Draw(t, "grid")
		if _, isTable := l.Kind.(*law.Table); isTable && rapid.Bool().Draw(t, "twisted") {
			r.grid = grids(twistedGrids...).Draw(t, "twisted grid")
		}
		r.cells = soup(t, r.grid, r.states)
		c := chance.Settings{Sync: probabilities.Draw(t, "sync"), Seed: rapid.Uint64().Draw(t, "coins")}
		if r.states == 2 && rapid.Bool().Draw(t, "noisy") {
			c.Noise = probabilities.Draw(t, "noise")
		}
		start, first, steps := r.tree(), big.NewInt(int64(r.generation)), rapid.Int64Range(1, 5).Draw(t, "steps")
		for range steps {
			r.stepByChance(c)
		}
		config := engine.Config{Law: l, Grid: r.grid, Threads: rapid.IntRange(1, 3).Draw(t, "threads"), Memory: 1 << 30, ShareSmallWork: true}
		for _, direct := range []engine.Kind{dense.Kind, general.Kind} {
			if direct.Refuses(l, r.grid) != "" {
				continue
			}
			e, err := stochastic.Over(direct, c, first).New(t.Context(), start, config)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := e.Step(t.Context(), big.NewInt(steps)); err != nil {
				t.Fatal(err)
			}
			got, _ := e.Cells()
			if wrong := got.Differences(r.tree()); wrong.Sign() != 0 || e.Population().Int64() != int64(len(r.cells)) {
				t.Fatalf("over %s, %v cells are wrong, and the population is %v for %d", direct.Name, wrong, e.Population(), len(r.cells))
			}
		}
	})
}
