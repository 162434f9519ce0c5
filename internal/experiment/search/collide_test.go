package search

import (
	"slices"
	"testing"

	"lifelab.example/life/identify"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

const queenBee = "11bo$11bobo$2o12b2o$2o12b2o$14b2o$11bobo$11bo!"

func collide(t testing.TB, a, b string, o CollideOptions) Collisions {
	o.Parts, o.Generations = [2]pattern.Cells{cellsOf(a), cellsOf(b)}, 2000
	return must(Collide(t.Context(), o))
}

func objectGoal(t *testing.T, code string, among bool) Goal {
	return must(ObjectGoal(t.Context(), must(pattern.Parse(code)), among, Limits{}))
}

func TestTwoGliders(t *testing.T) {
	t.Parallel()
	heading := objects.NewClassifier(nil, 0).Follow(geometry.List(cellsOf("xq4_153")), 4).Shift
	for name, c := range map[string]struct {
		want  Goal
		finds int
		end   string // all that is left
	}{
		"nothing":   {Goal{Kind: identify.Dies}, 28, ""},
		"block":     {objectGoal(t, "xs4_33", false), 6, "xs4_33"},
		"bi-block":  {objectGoal(t, "xs8_rr", false), 1, "xs8_rr"},
		"spaceship": {Goal{Kind: identify.Spaceship}, 2, "xq4_153"},
		"gun":       {Goal{Kind: identify.Gun}, 0, ""},
	} {
		got := collide(t, "xq4_153", "xq4_153", CollideOptions{Goal: c.want, Range: 6})
		// The 71 known collisions leave out the gliders that start side by side.
		met := slices.DeleteFunc(slices.Clone(got.Finds), func(c Collision) bool { return c.Transform.Apply(heading) == heading })
		if len(met) != c.finds || !got.Complete || !got.AllPhases {
			t.Errorf("%s: got %d, want %d", name, len(met), c.finds)
		}
		for _, find := range got.Finds {
			const later = 100
			end := must(simulate(nil, geometry.List(find.Pattern.Cells), later))[later]
			if m := objects.NewClassifier(nil, 0).Follow(end, 4); len(end) > 0 && (m == nil || m.Code() != c.end) || len(end) == 0 && c.end != "" {
				t.Errorf("%s: %v leaves %v", name, find, end)
			}
		}
	}
}

func TestPartsThatMissEachOtherAreNoCollision(t *testing.T) {
	if got := collide(t, "xs4_33", "xs6_696", CollideOptions{Goal: Goal{Kind: identify.StillLife}, Range: 4}); got.Outcome() != None || got.Placements == 0 {
		t.Errorf("got %+v", got)
	}
}

func TestAmongAllowsMore(t *testing.T) {
	alone := collide(t, "xq4_153", "xs6_696", CollideOptions{Goal: objectGoal(t, "xs4_33", false), Range: 4})
	among := collide(t, "xq4_153", "xs6_696", CollideOptions{Goal: objectGoal(t, "xs4_33", true), Range: 4})
	for _, find := range among.Finds {
		if !slices.ContainsFunc(find.Verdict.Objects, func(o identify.Count) bool { return o.Name == "block" }) {
			t.Errorf("%v leaves no block", find)
		}
	}
	if len(among.Finds) <= len(alone.Finds) {
		t.Errorf("%d alone, and %d among others", len(alone.Finds), len(among.Finds))
	}
}

func TestCollisionsAreTheSameOnAnyThreads(t *testing.T) {
	var lists [2][]string
	for i, threads := range []int{1, 8} {
		for _, find := range collide(t, "xq4_153", "xp2_7", CollideOptions{Limits: Limits{Threads: threads}, Goal: Goal{Kind: identify.Dies}, Range: 5, Count: 2}).Finds {
			lists[i] = append(lists[i], find.String())
		}
	}
	if len(lists[0]) != 2 || !slices.Equal(lists[0], lists[1]) {
		t.Errorf("got %q", lists)
	}
}

func BenchmarkFindingAGun(b *testing.B) {
	for b.Loop() {
		if collide(b, queenBee, queenBee, CollideOptions{Goal: Goal{Kind: identify.Gun}, Range: 10, Lead: 32, Count: 1}).Outcome() != Found {
			b.Fatal("no gun")
		}
	}
}
