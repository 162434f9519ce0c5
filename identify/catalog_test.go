package identify

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lifelab.example/life/catalog"
)

var verdictsOfKinds = map[catalog.Kind][]Kind{
	catalog.StillLife: {StillLife}, catalog.Oscillator: {Oscillator}, catalog.Spaceship: {Spaceship},
	catalog.Methuselah: {Settles, Dies}, catalog.Gun: {Gun}, catalog.Puffer: {Puffer, Rake}, catalog.Other: {Settles, Dies, Puffer, Breeder, Grows},
}

// A claim is a phrase of a description, with a test of the words that its pattern captures.
type claim struct {
	phrase *regexp.Regexp
	truth  func(v Verdict, cells int64) any
}

var claims = []claim{
	{regexp.MustCompile(`^Period (\d+)`), func(v Verdict, _ int64) any { return v.Period }},
	{regexp.MustCompile(`(?:^|with )(\d+) cells`), func(_ Verdict, cells int64) any { return cells }},
	{regexp.MustCompile(`with (\d+ to \d+) cells`), func(v Verdict, _ int64) any {
		return fmt.Sprint(v.Figures.MinPopulation, " to ", v.Figures.MaxPopulation)
	}},
	{regexp.MustCompile(`, at ([^ ]*c/\d+(?: \w+)?)`), func(v Verdict, _ int64) any { return v.Speed() }},
	{regexp.MustCompile(`(?:after|for|takes?) (\d+) generation`), func(v Verdict, _ int64) any { return v.Lifespan }},
	{regexp.MustCompile(`, into (\d+)\.`), func(v Verdict, _ int64) any { return v.FinalPopulation }},
	{regexp.MustCompile(`that (die) out`), func(v Verdict, _ int64) any { return strings.TrimSuffix(string(v.Kind), "s") }},
}

func TestWhatTheCatalogClaims(t *testing.T) {
	for i, e := range catalog.All() {
		if testing.Short() && i%10 > 0 {
			continue
		}
		t.Run(e.Slug(), func(t *testing.T) {
			t.Parallel()
			limits := Limits{Threads: 1}
			if e.Kind == catalog.Other {
				limits.Generations = 8192
			}
			p := load(t, e.Slug())
			v, err := limits.Pattern(t.Context(), p)
			if err != nil || !slices.Contains(verdictsOfKinds[e.Kind], v.Kind) {
				t.Fatalf("it is no %s: %v (%v)", e.Kind, v, err)
			}
			if v.Apgcode != e.Apgcode() || v.Apgcode != "" && v.Name != e.Name {
				t.Errorf("it is %s, %q", v.Apgcode, v.Name)
			}
			checked := 0
			for _, c := range claims {
				if stated := c.phrase.FindStringSubmatch(e.Description); stated != nil {
					checked++
					if truth := fmt.Sprint(c.truth(v, p.Cells.Population().Int64())); stated[1] != truth {
						t.Errorf("%q has %s for %s", e.Description, stated[1], truth)
					}
				}
			}
			if checked == 0 && e.Kind != catalog.StillLife && e.Kind != catalog.Other {
				t.Errorf("%q has no figure", e.Description)
			}
			checkReflector(t, e, v)
		})
	}
}

// checkReflector checks that a glider which goes into a reflector comes out.
func checkReflector(t *testing.T, e catalog.Entry, v Verdict) {
	t.Helper()
	isGlider := func(c Count) bool { return c.Name == "glider" }
	if strings.Contains(e.Description, "on its way in") && !slices.ContainsFunc(v.Objects, isGlider) {
		t.Errorf("no glider comes out: %v", v)
	}
}
