package pattern

import (
	"strings"
	"testing"
	"testing/fstest"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

const (
	// Under agingRule a lone cell in state 1 goes to state 2, by the last line of the table.
	agingRule = "@RULE Aging\nTry `this`:\nx = 1, y = 1\no!\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n" +
		"2,0,0,0,0,0 # it `dies` here\n1,0,0,0,0,2\n"
	agingCells = "#CXRLE Pos=4,5\n#N Pair\nx = 3, y = 1, rule = Aging\nA.B!\n"
)

func ages(r *rule.Rule) bool { return law.Of(r).Function()(&law.Block{law.C: 1}) == 2 }

func TestARuleAboveOrBelowTheCells(t *testing.T) {
	for name, file := range map[string]string{
		"below":           agingCells + agingRule,
		"above":           agingRule + "\n" + agingCells,
		"after another":   ownRule + agingRule + agingCells,
		"before another":  agingCells + agingRule + ownRule,
		"in a forum post": "The rule:\n[code]" + agingRule + "[/code]\nAnd a pattern:\n[code]" + agingCells + "[/code]\n",
	} {
		p, err := Parse(file)
		for _, format := range []Format{Macrocell, RLE, Macrocell} {
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if summary(p) != "Aging 4,5 102" || p.Name != "Pair" || len(p.Warnings)+len(p.Comments) > 0 || !ages(p.Rule) {
				t.Errorf("%s: got %s, %+v", name, summary(p), p)
			}
			var saved strings.Builder
			if err := Write(&saved, p, format); err != nil {
				t.Fatal(err)
			}
			p, err = Parse(saved.String())
		}
	}
	if _, err := Parse(agingRule); err == nil || !strings.Contains(err.Error(), "this is a rule file") {
		t.Errorf("the rule alone: %v", err)
	}
	if r, err := (rule.Library{fstest.MapFS{"Aging.rule": {Data: []byte(agingRule)}}}).Parse("Aging"); err != nil || !ages(r) {
		t.Errorf("the rule in its own file: %v, %v", r, err)
	}
}

func TestMCellsRulesTables(t *testing.T) {
	for table, want := range map[string]string{
		lifeTable + "\n#L A.A":                   "B3/S23 0,0 101",
		historicalLifeTable + "\n#L ABCE":        "LifeHistory 0,0 1235",
		historicalLifeTable + ",0,4\n#L ABCDEFH": "LifeHistory 0,0 1254364",
	} {
		if p, err := Parse("#MCell 4.20\n#GAME Rules table\n#RULE " + table); err != nil || summary(p) != want {
			t.Errorf("%s: got %+v, %v; want %s", table, p, err, want)
		}
	}
}

func TestAGzipOfLinesWithoutCellsIsRefusedEarly(t *testing.T) {
	for _, start := range []string{"", header36, header36 + "o!", "[M2]\n"} {
		for _, line := range []string{"\n", " \r", "#C\n"} {
			_, err := Parse(gzipped(start + strings.Repeat(line, 3*idleAllowance)))
			if err == nil || !strings.Contains(err.Error(), "empty lines and comments") {
				t.Errorf("%q, then %q: %v", start, line, err)
			}
		}
	}
}
