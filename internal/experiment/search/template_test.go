package search

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/experiment/search/template"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/rule"
)

// randomTemplate returns a small template, which half of the time is its own mirror image.
func randomTemplate(random *rand.Rand, width, height int) *template.Template {
	var text strings.Builder
	isMirrored := random.IntN(2) == 0
	for generation := range 2 + random.IntN(2) {
		words := strings.Fields("* * * * * * * * * 0 0 1 a -a b")
		if generation > 0 {
			words = append(words, strings.Fields("* * * * * * * * * * * * * * * * 0' b'")...)
		}
		for range height {
			row := make([]string, width)
			for x := range row {
				row[x] = words[random.IntN(len(words))]
				if isMirrored && x > width-1-x {
					row[x] = row[width-1-x]
				}
			}
			text.WriteString(strings.Join(row, " ") + "\n")
		}
		text.WriteString("\n")
	}
	return must(template.Parse("", text.String()))
}

// everyFilling tries each generation 0 of a template from randomTemplate, with each value of b.
func everyFilling(o SATOptions, t *template.Template, b box) map[string]int {
	classifier, populations := objects.NewClassifier(o.Rule, 0), map[string]int{}
	fits := func(cells geometry.Cells, group []geometry.Transform, exempt bool) bool {
		values := map[sat.Lit]bool{sat.True: true, sat.False: false}
		for generation, wanted := range t.Generations {
			for number, cell := range wanted {
				at := b.cell(number)
				if cell.Exempt {
					cells = slices.DeleteFunc(cells, func(other grid.Point) bool { return other == at })
					if exempt && cell.Lit != sat.False {
						cells = geometry.Sorted(append(cells, at))
					}
				}
				if value, known := values[cell.Lit]; known && value != cells.Has(at) {
					return false
				}
				values[cell.Lit], values[-cell.Lit] = cells.Has(at), !cells.Has(at)
			}
			if !b.holds(cells) || !b.preserves(cells, group) {
				return false
			}
			if o.Rule.Grid().Bounded() {
				cells = plainStep(o.Rule, cells)
			} else {
				cells = classifier.Step(cells, int64(generation))
			}
		}
		return true
	}
	for _, cells := range append(slices.Collect(b.subsets), nil) {
		for _, group := range must(o.Symmetry.within(b)) {
			if len(cells) >= o.MinPopulation && len(cells) <= cmp.Or(o.MaxPopulation, len(cells)) && (fits(cells, group, false) || fits(cells, group, true)) {
				populations[fmt.Sprint(cells)] = len(cells)
			}
		}
	}
	return populations
}

func TestTemplatesAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	rules := []*rule.Rule{lopsided()}
	for _, text := range []string{"B3/S23", "B34/S2-a34", "B3/S23:P3,3", "B36/S125:T3,3", "B2/S34H:K3*,3", "B0123478/S0134"} {
		rules = append(rules, rule.MustParse(text))
	}
	outcomes := map[Outcome]int{}
	for i := range 140 {
		o := SATOptions{Rule: rules[i%len(rules)], MinPopulation: random.IntN(3), MaxPopulation: 4 * random.IntN(3)}
		o.Symmetry = must(ParseSymmetry([]string{"C1", "C1", "C1", "D2", "C2"}[random.IntN(5)]))
		given := randomTemplate(random, 3, 3)
		want := everyFilling(o, given, box{o.Rule.Grid().Corner(), 3, 3})
		o.Count = 1000
		all, got := must(Template(t.Context(), o, given)), map[string]int{}
		for _, f := range all.Finds {
			got[fmt.Sprint(geometry.List(f.Pattern.Cells))] = f.Population()
		}
		if !all.Complete || len(all.Finds) != len(want) || !maps.Equal(got, want) {
			t.Fatalf("%+v of\n%v: got %v, want %v", o, given, got, want)
		}
		o.Count, o.Minimise = 1, true
		least := must(Template(t.Context(), o, given))
		if !least.Minimal || least.Outcome() != all.Outcome() || len(want) > 0 && least.Finds[0].Population() != slices.Min(slices.Collect(maps.Values(want))) {
			t.Fatalf("%+v of\n%v: got %+v, want the least of %v", o, given, least, want)
		}
		outcomes[all.Outcome()]++
	}
	if min(outcomes[Found], outcomes[None]) < 20 {
		t.Errorf("the templates are too alike: %v", outcomes)
	}
}
