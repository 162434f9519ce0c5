package search_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
	"lifelab.example/life/search"
)

var tub = must(pattern.Parse("bo$obo$bo!")).Cells

func TestASearchThatIsCutShortSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, s := range []search.Settings{
		search.Spaceship{Velocity: "c/7"},
		search.Oscillator{Period: 7, Bounds: search.Bounds{Width: 12, Height: 12}},
		search.Parent{Target: tub, Generations: 2},
		search.Synthesis{Target: tub, Gliders: 4},
	} {
		if r, err := must(search.New(s)).Run(ctx, math.MaxInt, search.Limits{}); r.Complete || !errors.Is(err, context.Canceled) {
			t.Errorf("%T: got %+v, %v", s, r, err)
		}
	}
}

func TestNewRefusesWithoutNamingAFlag(t *testing.T) {
	box := search.Bounds{Width: 4, Height: 4}
	for want, s := range map[string]search.Settings{
		"needs settings":            nil,
		"the velocity":              search.Spaceship{},
		"only in a box":             search.Spaceship{Velocity: "c/3", Bounds: search.Bounds{MaxPopulation: 9}},
		"is for ships of any":       search.Spaceship{Velocity: "c/3", Bounds: search.Bounds{Width: 4, Height: 4, Symmetry: "gutter"}},
		"gutter or glide, and not":  search.Spaceship{Velocity: "c/3", Bounds: search.Bounds{Symmetry: "D8"}},
		"period must be at least 1": search.Oscillator{Bounds: box},
		"needs a box":               search.Oscillator{Period: 2},
		"with two states":           search.Oscillator{Rule: rule.MustParse("345/2/4"), Period: 2, Bounds: box},
		"needs a square":            search.Oscillator{Period: 2, Bounds: search.Bounds{Width: 4, Height: 5, Symmetry: "C4"}},
		"another size":              search.Oscillator{Rule: rule.MustParse("B3/S23:T5,5"), Period: 2, Bounds: box},
		"both a width and a height": search.Parent{Target: tub, Bounds: search.Bounds{Width: 3}},
		"a margin and a size":       search.Parent{Target: tub, Bounds: box, Margin: new(0)},
		"the template is 2x1":       search.Template{Text: "* *\n\n0 0", Bounds: box},
		"outside a torus":           search.Parent{Rule: rule.MustParse("B3/S23:T5,5"), Target: tub.With(50, 5, 1)},
		"in state 2":                search.Synthesis{Target: tub.With(0, 0, 2), Gliders: 2},
		"no live cell":              search.Synthesis{Gliders: 2},
		"2 to 4 gliders":            search.Synthesis{Target: tub},
		"generations, not -1":       search.Synthesis{Target: tub, Gliders: 2, Generations: -1},
	} {
		if _, err := search.New(s); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "--") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestASearchMustComeFromNew(t *testing.T) {
	for _, s := range []*search.Search{nil, {}} {
		if _, err := s.Run(t.Context(), 1, search.Limits{}); err == nil || !strings.Contains(err.Error(), "search.New") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAShipInABox(t *testing.T) {
	s := must(search.New(search.Spaceship{Velocity: "c/4d", Bounds: search.Bounds{Width: 4, Height: 4}}))
	if r := must(s.Run(t.Context(), 2, search.Limits{})); len(r.Finds) != 1 || r.Finds[0].Name != "glider" || !r.Complete {
		t.Errorf("got %+v", r)
	}
}

func TestEdgesMakeATemplateABoard(t *testing.T) {
	const row = "1 1 1\n\n0 1 0" // on the plane, cells are born above and below it
	for edges, want := range map[grid.Edges]int{grid.Open: 0, grid.Dead: 1} {
		s := must(search.New(search.Template{Text: row, Edges: edges}))
		if r := must(s.Run(t.Context(), 1, search.Limits{})); len(r.Finds) != want {
			t.Errorf("%v: got %+v", edges, r)
		}
	}
}
