package conformance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"testing"

	"lifelab.example/life/pattern"
)

// A ruleCase is a line of more-rules.jsonl: a soup, and what it has become after some generations.
type ruleCase struct {
	Family, RLE                      string
	Generations                      uint64
	Population, Width, Height, Depth int64
	States                           map[uint8]int64 // the count of each state but 0; nil if the case has none
}

// ruleFamilies gives the check for each family of more-rules.jsonl.
var ruleFamilies = map[string]func(*testing.T, ruleCase){
	"super":        checkFlatCase,
	"investigator": checkFlatCase,
	"jvn29":        checkFlatCase,
	"nobili32":     checkFlatCase,
	"hutton32":     checkFlatCase,

	"margolus":    checkFlatCase,
	"triangular":  checkFlatCase,
	"alternating": checkFlatCase,

	"3d": checkCase3D,
}

func TestMoreRules(t *testing.T) {
	const casesInFamily = 40
	data, err := os.ReadFile(corpus(t, "more-rules.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string][]ruleCase{}
	for line := range bytes.Lines(data) {
		var c ruleCase
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		if _, listed := ruleFamilies[c.Family]; !listed {
			t.Fatalf("the family %q has no check", c.Family)
		}
		cases[c.Family] = append(cases[c.Family], c)
	}
	for family, checkCase := range ruleFamilies {
		t.Run(family, func(t *testing.T) {
			if checkCase == nil {
				t.Skip("this family is not supported")
			}
			if len(cases[family]) < casesInFamily {
				t.Fatalf("read %d cases, want at least %d", len(cases[family]), casesInFamily)
			}
			t.Parallel()
			for _, c := range cases[family] {
				checkCase(t, c)
			}
		})
	}
}

// checkFlatCase runs a two-dimensional case on every engine that takes its rule.
func checkFlatCase(t *testing.T, c ruleCase) {
	p, err := pattern.Parse(c.RLE)
	if err != nil {
		t.Error(err)
		return
	}
	check(t, p.Rule.String(), p, row{
		"generations": fmt.Sprint(c.Generations), "population": fmt.Sprint(c.Population), "width": fmt.Sprint(c.Width), "height": fmt.Sprint(c.Height),
	})
	if c.States == nil {
		return
	}
	counts := map[uint8]int64{}
	for _, state := range stepHere(t, p, c.Generations).Cells.All() {
		counts[state]++
	}
	if !maps.Equal(counts, c.States) {
		t.Errorf("%v: the states are %v, want %v", p.Rule, counts, c.States)
	}
}
