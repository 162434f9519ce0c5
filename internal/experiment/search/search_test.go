package search

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// lopsided is Life, except that it has no symmetry at all.
func lopsided() *rule.Rule {
	table := law.Life.Table()
	table[law.SetOf(law.NW, law.N)], table[law.SetOf(law.C, law.E)] = true, true
	l := law.FromTable(table, 2)
	l.Spelling = "lopsided"
	return (*rule.Rule)(law.NewRule(l, grid.Grid{}))
}

// subsets yields every way to fill a small box, but the empty one.
func (b box) subsets(yield func(geometry.Cells) bool) {
	for set := uint(1); set < 1<<b.area(); set++ {
		cells := make(geometry.Cells, 0, bits.OnesCount(set))
		for rest := set; rest != 0; rest &= rest - 1 {
			cells = append(cells, b.cell(bits.TrailingZeros(rest)))
		}
		if !yield(cells) {
			return
		}
	}
}

// plainStep is a step on a bounded board, cell by cell.
func plainStep(r *rule.Rule, cells geometry.Cells) (next geometry.Cells) {
	width, height := r.Grid().Size()
	board := box{r.Grid().Corner(), int(width), int(height)}
	table, _ := law.Of(r).TwoStateTable()
	for cell := range board.cells {
		var alive law.Set
		for place, offset := range geometry.BlockOffsets {
			if neighbour, exists := r.Grid().Wrap(geometry.Plus(cell, offset)); exists && slices.Contains(cells, neighbour) {
				alive |= law.SetOf(place)
			}
		}
		if table[alive] {
			next = append(next, cell)
		}
	}
	return next
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func cellsOf(text string) pattern.Cells { return must(pattern.Parse(text)).Cells }

func ended() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

func TestResultsAreCollectedInOrder(t *testing.T) {
	secondDone := make(chan struct{})
	var got []int
	err := inOrder(t.Context(), 3, 100, func(ctx context.Context, _, task int) (commit, error) {
		switch task {
		case 0:
			<-secondDone
		case 1:
			close(secondDone)
		case 4:
			return nil, errors.New("a fault that one worker would never have reached")
		case 5:
			<-ctx.Done()
		}
		return func() error {
			got = append(got, task)
			if task == 3 {
				return errStop
			}
			return nil
		}, ctx.Err()
	})
	if err != nil || !slices.Equal(got, []int{0, 1, 2, 3}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestWaitingResultsAreKeptWhenTimeIsUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var got []int
	err := inOrder(ctx, 2, 3, func(ctx context.Context, _, task int) (commit, error) {
		record := func() error {
			got = append(got, task)
			return nil
		}
		switch task {
		case 1:
			return record, nil
		case 2:
			cancel()
		}
		<-ctx.Done()
		return record, ctx.Err()
	})
	if !errors.Is(err, context.Canceled) || !slices.Equal(got, []int{1}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestASearchThatIsCutShortProvesNothing(t *testing.T) {
	o, glider := SATOptions{Width: 3, Height: 3}, cellsOf("xq4_153")
	if a, err := Periodic(ended(), o, geometry.Velocity{Period: 5}); err != nil || a.Outcome() != Timeout {
		t.Errorf("oscillator: %v, %v", a, err)
	}
	if a, err := Parent(ended(), o, glider, 0, 1); err != nil || a.Outcome() != Timeout || a.GardenOfEden {
		t.Errorf("parent: %v, %v", a, err)
	}
	if _, complete, err := StillLifes(ended(), StillOptions{Cells: 9}); err != nil || complete {
		t.Errorf("still lifes: %v, %v", complete, err)
	}
	if d, err := Densest(ended(), DensestOptions{Width: 5, Height: 5}); err != nil || d.Proved || d.UpperBound < 16 {
		t.Errorf("densest: %v, %v", d, err)
	}
	if c, err := Collide(ended(), CollideOptions{Parts: [2]pattern.Cells{glider, glider}}); err != nil || c.Outcome() != Timeout {
		t.Errorf("collide: %v, %v", c, err)
	}
}

func TestVelocities(t *testing.T) {
	for text, want := range map[string]string{
		"c/3": "c/3", "2c/4": "2c/4", "C/4D": "c/4 diagonal", "c/4 diagonal": "c/4 diagonal", "c/2o": "c/2", "2c/7 orthogonal": "2c/7",
		"c": "c/1", "(2,1)c/6": "(2,1)c/6", "(1, -2)/6": "(2,1)c/6", "(0,2)c/4": "2c/4", "(1,1)c/4d": "c/4 diagonal", "(2,1)c/6 oblique": "(2,1)c/6",
		"": "", "3": "", "c/0": "", "0c/4": "", "3c/2": "", "(2,1)c/6d": "", "(1,1)c/4o": "", "c/4 oblique": "", "c/4x": "", "c/99999999999999999999": "",
	} {
		if v, err := geometry.ParseVelocity(text); (err == nil) != (want != "") || err == nil && v.String() != want {
			t.Errorf("%q: got %v, %v", text, v, err)
		}
	}
}
