package objects

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func cellsOf(t *testing.T, text string) geometry.Cells {
	t.Helper()
	p, err := pattern.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return geometry.List(p.Cells)
}

func after(t *testing.T, r *rule.Rule, cells geometry.Cells, generations uint64) geometry.Cells {
	t.Helper()
	u, err := life.New(&pattern.Pattern{Cells: pattern.Cells(cells.Tree()), Rule: r})
	if err != nil || u.Step(t.Context(), generations) != nil {
		t.Fatal(err)
	}
	p, err := u.Pattern()
	if err != nil {
		t.Fatal(err)
	}
	return geometry.List(p.Cells)
}

// Whatever is called settled must go on, under an engine, just as its objects do alone.
func TestSettledObjectsNeverMeet(t *testing.T) {
	random, settled := rand.New(rand.NewPCG(1, 2)), [2]int{}
	for _, text := range []string{"B3/S23", "B36/S125", "B2/S34H", "B3/S23V", "B026/S1", "B3/S2-i34q"} {
		r := rule.MustParse(text)
		s := NewClassifier(r, 0)
		for range 150 {
			var soup geometry.Cells
			for i := range int64(144) {
				if random.IntN(3) == 0 {
					soup = append(soup, grid.Point{X: i % 12, Y: i / 12})
				}
			}
			if got, want := s.Step(s.Step(soup, 0), 1), after(t, r, soup, 2); !slices.Equal(got, want) {
				t.Fatalf("%s steps %v to %v, want %v", text, soup, got, want)
			}
			cells := after(t, r, soup, 120)
			if objects, ok := s.ClassifyFast(cells); ok {
				settled[0]++
				if !slices.Equal(Union(objects, 500), after(t, r, cells, 500)) {
					t.Errorf("%s: ClassifyFast took %v for settled", text, cells)
				}
			}
			if found, err := s.Separate(t.Context(), cells, 12); err == nil && found.Settled() {
				settled[1]++
				if !slices.Equal(Union(found.Objects, 500), after(t, r, cells, 512)) {
					t.Errorf("%s: %v was taken for settled", text, cells)
				}
			}
		}
	}
	if min(settled[0], settled[1]) < 300 {
		t.Errorf("only %v settled", settled)
	}
}

func TestSplit(t *testing.T) {
	s := NewClassifier(rule.Life(), 0)
	for text, want := range map[string]int{
		"2ob2o$2ob2o!": 2, "xs6_39c": 1, "xs12_raar": 1, "xp2_318c": 1, "xs10_32qr": 1,
		"2b3o2$o5bo$o5bo$o5bo2$2b3o!": 4, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": 1,
		// Each island is still alone, though no two halves are.
		"6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!": 5,
	} {
		if parts := s.Split(s.Follow(cellsOf(t, text), 4)); len(parts) != want {
			t.Errorf("%s has %d parts, want %d", text, len(parts), want)
		}
	}
}

func TestLongGapsInCodes(t *testing.T) {
	for gap := range int64(90) {
		cells := geometry.Cells{{X: 0, Y: 0}, {X: gap + 1, Y: 0}, {X: gap, Y: 17}}
		if code := "xs3_" + string(appendWechsler(nil, cells.AtOrigin())); !slices.Equal(cellsOf(t, code), cells) {
			t.Errorf("%v became %s", cells, code)
		}
	}
}
