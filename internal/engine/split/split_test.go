package split

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/general"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/rule"
)

// patches returns a large soup in the middle of a board, and small ones at so many places anywhere on it.
func patches(random *rand.Rand, g grid.Grid, states, count int) quad.Tree {
	var cells quad.Builder
	width, height := g.Size()
	patch := func(left, top, side int64) {
		for i := range side * side {
			if random.IntN(5) < 2 {
				cells.Set(g.Corner().X+(left+i%side)%width, g.Corner().Y+(top+i/side)%height, uint8(1+random.IntN(states-1)))
			}
		}
	}
	patch(width/2-20, height/2-20, 40)
	for range count {
		patch(random.Int64N(width), random.Int64N(height), 9)
	}
	return cells.Tree()
}

// The general engine is itself held to the oracle. These boards are too small to gain, but are split all the same.
func TestThePartsGoAsTheWholeDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	ways := map[[2]bool]int{}
	for _, edges := range []string{"P130,140", "T128,150", "T140+5,131", "K136*,140", "K140,136*+1", "C133,128", "S129"} {
		// In the second and the third, cells spread at the speed of light.
		for i, text := range []string{"B3/S23", "B1/S1", "/2/3", "B01245/S0125", "B2/S34H", "LifeHistory"} {
			r := rule.MustParse(text + ":" + edges)
			c := engine.Config{Law: law.Of(r), Grid: r.Grid(), Parity: random.IntN(2), Threads: 1, Memory: budget.Default}
			cells := patches(random, c.Grid, c.Law.States, random.IntN(2)*(3+i))
			parts, err := Kind.New(t.Context(), cells, c)
			whole, wholeErr := general.Kind.New(t.Context(), cells, c)
			if err = errors.Join(err, wholeErr); err != nil {
				t.Fatal(err)
			}
			for _, n := range []int64{1, 15, 2, 29, 3, 41} {
				_, err := parts.Step(t.Context(), big.NewInt(n))
				_, wholeErr := whole.Step(t.Context(), big.NewInt(n))
				got, _ := parts.Cells()
				want, _ := whole.Cells()
				if err != nil || wholeErr != nil || !got.Equal(want) {
					t.Fatalf("%v: after the step of %d, %v cells differ (%v, %v)", r, n, got.Differences(want), err, wholeErr)
				}
				ways[[2]bool{parts.(*board).middle != nil, parts.(*board).band != nil}]++
			}
		}
	}
	if len(ways) != 3 {
		t.Errorf("the middle alone, the band alone and both were not all tried: %v", ways)
	}
}

func TestAfterAnErrorThePartsAreInOneGeneration(t *testing.T) {
	r := rule.MustParse("B2/S:T900,900")
	cells := patches(rand.New(rand.NewPCG(3, 4)), r.Grid(), 2, 0).With(-450, 0, 1).With(-450, 1, 1)
	c := engine.Config{Law: law.Of(r), Grid: r.Grid(), Threads: 1, Memory: budget.Default}
	parts, _ := Kind.New(t.Context(), cells, c)
	whole, _ := general.Kind.New(t.Context(), cells, c)
	for looks := range 12 {
		done, err := parts.Step(&endingContext{t.Context(), looks}, big.NewInt(100))
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v after %v generations", err, done)
		}
		_, _ = whole.Step(t.Context(), done)
		got, _ := parts.Cells()
		if want, _ := whole.Cells(); !got.Equal(want) {
			t.Fatalf("the cells are wrong after %d looks", looks)
		}
	}
}

func TestWhatFitsTheGeneralEngineIsRun(t *testing.T) {
	for _, text := range []string{"LifeHistory", "B2/SHistory", "/2/3"} {
		r := rule.MustParse(text + ":T900,900")
		cells := patches(rand.New(rand.NewPCG(5, 6)), r.Grid(), 2, 0)
		for memory := budget.Bytes(40_000); memory < 1_000_000; memory += memory / 2 {
			c := engine.Config{Law: law.Of(r), Grid: r.Grid(), Threads: 1, Memory: memory}
			want, wholeErr := after(t, general.Kind, cells, c, 41)
			if got, err := after(t, Kind, cells, c, 41); wholeErr == nil && (err != nil || !got.Equal(want)) {
				t.Errorf("%v in %v: %v cells differ (%v)", r, memory, got.Differences(want), err)
			}
		}
	}
}

func TestAFullMemoryLosesNoCells(t *testing.T) {
	r := rule.MustParse("B2/SHistory:T900,900")
	cells := patches(rand.New(rand.NewPCG(5, 6)), r.Grid(), 2, 0)
	c := engine.Config{Law: law.Of(r), Grid: r.Grid(), Threads: 1, Memory: 90_000}
	parts, _ := Kind.New(t.Context(), cells, c)
	c.Memory = budget.Default
	for range 2 {
		done, err := parts.Step(t.Context(), big.NewInt(300))
		cells, _ = after(t, general.Kind, cells, c, done.Int64())
		if got, _ := parts.Cells(); !errors.Is(err, budget.ErrExceeded) || !got.Equal(cells) || parts.Population().Cmp(cells.Population()) != 0 {
			t.Fatalf("after %v generations, %v cells differ (%v)", done, got.Differences(cells), err)
		}
	}
}

func TestManyThreadsLeaveTheBandItsMemory(t *testing.T) {
	r := rule.MustParse("B1/S1:P900,900")
	cells := patches(rand.New(rand.NewPCG(5, 6)), r.Grid(), 2, 0).With(-390, 0, 1)
	c := engine.Config{Law: law.Of(r), Grid: r.Grid(), Threads: 64, Memory: 1_100_000}
	if _, err := after(t, Kind, cells, c, 64); err != nil {
		t.Error(err)
	}
}

// after returns the cells after n generations on an engine.
func after(t *testing.T, kind engine.Kind, cells quad.Tree, c engine.Config, n int64) (quad.Tree, error) {
	e, err := kind.New(t.Context(), cells, c)
	if err == nil {
		_, err = e.Step(t.Context(), big.NewInt(n))
	}
	if err != nil {
		return quad.Tree{}, err
	}
	return e.Cells()
}

// An endingContext is cancelled once it has been looked at so many times.
type endingContext struct {
	context.Context
	looks int
}

func (c *endingContext) Err() error {
	if c.looks--; c.looks < 0 {
		return context.Canceled
	}
	return nil
}
