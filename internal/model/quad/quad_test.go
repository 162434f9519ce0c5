package quad

import (
	"flag"
	"maps"
	"math/big"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"lifelab.example/life/grid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// A model is what a tree must behave like.
type model map[grid.Point]uint8

var coordinate = rapid.OneOf(rapid.Int64Range(-4, 4), rapid.Int64Range(-200, 200), rapid.Int64Range(-1<<40, 1<<40))

func draw(t *rapid.T) (Tree, model) {
	var b Builder
	m := model{}
	for range rapid.IntRange(0, 30).Draw(t, "runs") {
		x, y, state := coordinate.Draw(t, "x"), coordinate.Draw(t, "y"), rapid.SampledFrom([]uint8{1, 1, 0, 2, 255}).Draw(t, "state")
		for i := range rapid.Int64Range(1, 80).Draw(t, "length") {
			b.Set(x+i, y, state)
			m[grid.Point{X: x + i, Y: y}] = state
		}
	}
	maps.DeleteFunc(m, func(_ grid.Point, state uint8) bool { return state == 0 })
	return b.Tree(), m
}

func check(t *rapid.T, tree Tree, m model) {
	x, y := tree.Origin()
	got, box, last := model{}, grid.Box{}, Run{Y: -1}
	for run := range tree.Runs() {
		if run.Y < last.Y || run.Y == last.Y && (run.X < last.X+last.Length || run.X == last.X+last.Length && run.State == last.State) {
			t.Fatalf("%+v follows %+v", run, last)
		}
		for i := range run.Length {
			got[grid.Point{X: x.Int64() + run.X + i, Y: y.Int64() + run.Y}] = run.State
		}
		last = run
	}
	for p, state := range m {
		box = box.Union(grid.NewBox(p.X, p.Y, 1, 1))
		if tree.At(p.X, p.Y) != state {
			t.Fatalf("%v is in state %d, want %d", p, tree.At(p.X, p.Y), state)
		}
	}
	highest := slices.Max(append(slices.Collect(maps.Values(m)), 0))
	if !maps.Equal(got, m) || tree.Population().Int64() != int64(len(m)) || tree.Bounds().String() != box.String() || tree.MaxState() != highest {
		t.Fatalf("got %v cells in %v up to state %d; want %d in %v up to %d", tree.Population(), tree.Bounds(), tree.MaxState(), len(m), box, highest)
	}
}

func only(m model, keep func(grid.Point) bool) model {
	m = maps.Clone(m)
	maps.DeleteFunc(m, func(p grid.Point, _ uint8) bool { return !keep(p) })
	return m
}

func TestTreeBehavesLikeAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree, m := draw(t)
		g, _ := grid.New(grid.Dead, rapid.Int64Range(0, 300).Draw(t, "width"), rapid.Int64Range(0, 300).Draw(t, "height"))
		check(t, tree.Clip(g), only(m, g.Contains))

		x, y, level := coordinate.Draw(t, "left"), coordinate.Draw(t, "top"), rapid.IntRange(LeafLevel, 44).Draw(t, "level")
		square := NewTree(tree.Square(big.NewInt(x), big.NewInt(y), level), level, big.NewInt(x), big.NewInt(y))
		check(t, square, only(m, func(p grid.Point) bool { return p.X >= x && p.Y >= y && p.X < x+1<<level && p.Y < y+1<<level }))

		edited := maps.Clone(m)
		edited[grid.Point{X: x, Y: y}] = 6
		check(t, tree.With(x, y, 6), edited)
		delete(edited, grid.Point{X: x, Y: y})
		check(t, tree.With(x, y, 6).With(x, y, 0), edited)
		check(t, tree, m) // none of that changed it
	})
}

func TestDraw(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree, m := draw(t)
		const side = 40
		scale := rapid.UintRange(0, 38).Draw(t, "scale")
		x, y := rapid.Int64Range(-side<<scale, 0).Draw(t, "left"), rapid.Int64Range(-side<<scale, 0).Draw(t, "top")
		// A distance past 64 bits must make no difference.
		far := new(big.Int).Lsh(big.NewInt(rapid.Int64Range(0, 1).Draw(t, "far")), 90)
		pixels := make([]uint8, side*side)
		tree.Translate(far, far).Draw(grid.Viewport{X: offset(far, int(x), 0), Y: offset(far, int(y), 0), Scale: scale, Width: side, Height: side}, pixels)

		slack := int64(min(scale/(LeafLevel+1), 1))
		explained := map[int64]bool{}
		for p, state := range m {
			column, row, shown := (p.X-x)>>scale, (p.Y-y)>>scale, false
			for r := max(row-slack, 0); r <= min(row+slack, side-1); r++ {
				for c := max(column-slack, 0); c <= min(column+slack, side-1); c++ {
					explained[r*side+c] = true
					shown = shown || pixels[r*side+c] == state || scale > 0 && pixels[r*side+c] != 0
				}
			}
			if !shown && 0 <= min(column, row) && max(column, row) < side {
				t.Fatalf("%v is not shown", p)
			}
		}
		for i, state := range pixels {
			if state != 0 && !explained[int64(i)] {
				t.Fatalf("pixel %d shows nothing that is there", i)
			}
		}
	})
}

func TestAVastTreeIsNeverExpanded(t *testing.T) {
	const level = 200
	n := NewLeaf(SetState(nil, 3, 5, 1))
	for range level - LeafLevel {
		n = NewBranch([4]*Node{n, n, n, n})
	}
	tree := NewTree(n, level, big.NewInt(-1000), big.NewInt(-1000))
	if want := new(big.Int).Lsh(big.NewInt(1), 2*(level-LeafLevel)); tree.Population().Cmp(want) != 0 {
		t.Errorf("the population is %v", tree.Population())
	}
	moved := NewTree(tree.Square(big.NewInt(-1234), big.NewInt(-7777), level+1), level+1, big.NewInt(-1234), big.NewInt(-7777))
	if moved.Population().Cmp(tree.Population()) != 0 || moved.Bounds().String() != tree.Bounds().String() {
		t.Errorf("realigned, it is %v", moved.Bounds())
	}
	g, _ := grid.New(grid.Dead, 640, 128)
	if got := tree.Clip(g).Population().Int64(); got != 20 {
		t.Errorf("%d cells are on the board, want 20", got)
	}
	pixels := make([]uint8, 16)
	tree.Draw(grid.Viewport{X: big.NewInt(-1000), Y: big.NewInt(-1000), Scale: level - 2, Width: 4, Height: 4}, pixels)
	if slices.Contains(pixels, 0) {
		t.Errorf("the picture is %v", pixels)
	}
}

func TestMaxStateIsNotAMixtureOfCells(t *testing.T) {
	var b Builder
	for x, state := range []uint8{0b1001, 0b0111, 0b1010, 0b1000} {
		b.Set(int64(x), int64(x), state)
	}
	b.Set(1000, 0, 3)
	if got := b.Tree().MaxState(); got != 0b1010 {
		t.Errorf("got %d", got)
	}
}
