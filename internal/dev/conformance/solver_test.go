package conformance

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/experiment/search/template"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func TestTheCorpusTemplates(t *testing.T) {
	table, err := os.ReadFile(corpus(t, "../search/templates.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Fields(row)
		t.Run(fields[0], func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(filepath.Join(corpus(t, "../search/templates"), fields[0]))
			if err != nil {
				t.Fatal(err)
			}
			given, err := template.Parse(fields[0], string(text))
			if err != nil || len(given.Warnings) > 0 {
				t.Fatal(given, err)
			}
			if r, err := search.Template(t.Context(), search.SATOptions{}, given); string(r.Outcome()) != fields[1] || err != nil {
				t.Errorf("got %s, %v", r.Outcome(), err)
			}
		})
	}
}

// CaDiCaL is given what --dimacs writes, so it shares none of the embedded solver's simplifying, nor its choice among images.
func TestRandomSearchesAgreeWithCaDiCaL(t *testing.T) {
	corpus(t, "")
	if _, err := exec.LookPath("cadical"); err != nil {
		t.Skip(err)
	}
	const series, searches = 8, 250
	for seed := range uint64(series) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random, refuted := rand.New(rand.NewPCG(seed, 1)), 0
			for i := range searches {
				var dimacs bytes.Buffer
				o := randomOptions(random)
				o.Export = func(f *sat.Formula) error { return f.WriteDIMACS(&dimacs) }
				outcome, err := randomSearch(t, random, o)
				cadical := exec.CommandContext(t.Context(), "cadical", "-q", "-n")
				cadical.Stdin = &dimacs
				answer, _ := cadical.Output() // its status is never 0
				if want := map[string]search.Outcome{"s SATISFIABLE\n": search.Found, "s UNSATISFIABLE\n": search.None}[string(answer)]; outcome != want || err != nil {
					t.Fatalf("search %d, %+v: got %s, %v; CaDiCaL says %q", i, o, outcome, err, answer)
				} else if outcome == search.None {
					refuted++
				}
			}
			if refuted < searches/5 || refuted > searches*4/5 {
				t.Errorf("%d are refuted", refuted)
			}
		})
	}
}

func randomOptions(random *rand.Rand) search.SATOptions {
	counts := func(choices ...string) (text string) {
		for _, choice := range choices {
			text += choice[:random.IntN(2)*len(choice)]
		}
		return text
	}
	text := "B" + counts("2i", "3", "4", "5", "6", "7") + "/S" + counts("0", "1", "2", "3-a", "4", "5")
	if random.IntN(8) == 0 {
		text = "B2" + counts("3", "4") + "/S" + counts("1", "2", "3", "4") + "H"
	}
	o := search.SATOptions{Rule: rule.MustParse(text), Width: 3 + random.IntN(3), Height: 4, MaxPopulation: []int{0, 0, 6, 9}[random.IntN(4)]}
	o.Threads = 1
	return o
}

// randomSearch looks for an oscillator, a spaceship, an ancestor, or the solution of a template.
func randomSearch(t *testing.T, random *rand.Rand, o search.SATOptions) (search.Outcome, error) {
	switch random.IntN(4) {
	case 0:
		velocities := []geometry.Velocity{{Period: 2}, {Period: 2}, {Period: 3}, {Far: 1, Period: 2}, {Far: 1, Near: 1, Period: 3}}
		r, err := search.Periodic(t.Context(), o, velocities[random.IntN(len(velocities))])
		return r.Outcome(), err
	case 1:
		var target pattern.Builder
		for range 1 + random.IntN(5) {
			target.Set(random.Int64N(3), random.Int64N(3), 1)
		}
		r, err := search.Parent(t.Context(), o, target.Cells(), 0, 1+random.IntN(2))
		return r.Outcome(), err
	}
	words := slices.Concat(slices.Repeat([]string{"*"}, 20), strings.Fields("0 0 1 a -a b c 1' *'"))
	var text strings.Builder
	for range 3 {
		for range o.Height + 1 {
			for range o.Width {
				text.WriteString(words[random.IntN(len(words))] + " ")
			}
			text.WriteString("\n")
		}
		text.WriteString("\n")
	}
	given, err := template.Parse("", text.String())
	if err != nil {
		return "", err
	}
	r, err := search.Template(t.Context(), o, given)
	return r.Outcome(), err
}
