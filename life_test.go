package life_test

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"lifelab.example/life"
	"lifelab.example/life/catalog"
	"lifelab.example/life/grid"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func builtIn(t *testing.T, name, ruleText string) *pattern.Pattern {
	t.Helper()
	entry, _ := catalog.Find(name)
	p, err := entry.Pattern()
	if err != nil {
		t.Fatal(err)
	}
	p.Rule = rule.MustParse(ruleText)
	return p
}

func start(t *testing.T, p *pattern.Pattern, options ...life.Option) *life.Universe {
	t.Helper()
	u, err := life.New(p, options...)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func stepTo(t *testing.T, u *life.Universe, generations string) {
	t.Helper()
	n, _ := new(big.Int).SetString(generations, 10)
	if err := u.StepBig(t.Context(), n.Sub(n, u.Generation())); err != nil || u.Generation().String() != generations {
		t.Fatalf("it is at generation %v: %v", u.Generation(), err)
	}
}

func TestPublishedPopulations(t *testing.T) {
	for _, c := range []struct{ name, generations, population string }{
		{"r-pentomino", "1103", "116"}, {"acorn", "5206", "633"}, {"diehard", "130", "0"}, {"rabbits", "17331", "1744"},
		{"b-heptomino", "148", "28"}, {"pi-heptomino", "173", "55"}, {"lidka", "30000", "1623"},
	} {
		for _, engine := range []string{"auto", "tile", "hash"} {
			u := start(t, builtIn(t, c.name, "Life"), life.WithEngine(engine))
			stepTo(t, u, c.generations)
			if u.Population().String() != c.population {
				t.Errorf("%s on %s has %v cells, want %s", c.name, engine, u.Population(), c.population)
			}
		}
	}
}

// None of these could end without HashLife or the skipping of cycles.
func TestVastRuns(t *testing.T) {
	zeros := strings.Repeat("0", 29)
	for _, c := range []struct{ name, rule, generations, population, bounds string }{
		{"gosper-glider-gun", "Life", "30" + zeros, "5" + zeros[2:] + "36", ""},
		{"glider", "Life", "40" + zeros, "5", "3x3 at (1" + zeros + "0, 1" + zeros + "0)"},
		{"acorn", "Life", "10" + zeros, "633", ""},
		{"blinker", "Life", "1" + zeros + "1", "3", "1x3 at (1, -1)"},
		{"glider", "Life:T10,25", "1" + zeros + "4", "5", "3x3 at (1, 1)"},
		{"glider", "Life:T11,7", "308" + zeros + "8", "5", "3x7 at (2, -3)"},
		{"glider", "Life:T0,10", "40" + zeros, "5", "3x3 at (1" + zeros + "0, 0)"},
		{"glider", "Life:P0,20", "40" + zeros, "4", ""},
		{"glider", "Life:T2000000000,2000000000", "8000000004", "5", "3x3 at (1, 1)"},
		{"glider", "Life:T3000,1500", "36012" + zeros + "4", "5", "3x3 at (1, 1)"},
		{"blinker", "LifeHistory:P9,9", "1" + zeros + "1", "5", "3x3 at (0, -1)"},
	} {
		u := start(t, builtIn(t, c.name, c.rule))
		stepTo(t, u, c.generations)
		if u.Population().String() != c.population || c.bounds != "" && u.Bounds().String() != c.bounds {
			t.Errorf("%s under %s has %v cells in %v, want %s in %s", c.name, c.rule, u.Population(), u.Bounds(), c.population, c.bounds)
		}
	}
}

func TestEngineByRuleAndBoard(t *testing.T) {
	for text, want := range map[string]string{"Life": "tile", "Life:T9,9": "dense", "Life:S9": "dense", "Life:T9,0": "dense", "Life:T99999,99999": "general", "Life:K99999*,99999": "general", "Bosco": "general"} {
		if got := start(t, builtIn(t, "glider", text)).Engine(); got != want {
			t.Errorf("%s starts on %s, want %s", text, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	twoStates := &pattern.Pattern{Cells: pattern.Cells{}.With(0, 0, 2)}
	for want, c := range map[string]struct {
		p      *pattern.Pattern
		engine string
	}{
		"state 2":                    {twoStates, ""},
		"3 of the pattern's cells":   {builtIn(t, "glider", "Life:T5,4"), ""},
		"it needs a bounded board":   {builtIn(t, "glider", "Life"), "dense"},
		"only rules of range 1":      {builtIn(t, "glider", "Bosco"), "hash"},
		"there is no engine":         {builtIn(t, "glider", "Life"), "warp"},
		"Larger than Life rule runs": {builtIn(t, "glider", "Bosco:K50,50"), ""},
		"memory limit reached":       {builtIn(t, "glider", "Life:K2000000000*,2000000000"), "dense"},
	} {
		if _, err := life.New(c.p, life.WithEngine(c.engine)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := start(t, &pattern.Pattern{}).StepBig(t.Context(), big.NewInt(-1)); err == nil {
		t.Error("it stepped backwards")
	}
}

// The rule explodes, so the run passes from engine to engine until it is stopped.
func TestAStoppedUniverseIsAtTheGenerationThatItReports(t *testing.T) {
	p := builtIn(t, "r-pentomino", "B34/S0234")
	for want, c := range map[error]struct {
		timeout time.Duration
		memory  int64
	}{context.DeadlineExceeded: {150 * time.Millisecond, 0}, life.ErrMemory: {time.Hour, 200_000}} {
		ctx, cancel := context.WithTimeout(t.Context(), c.timeout)
		reported := new(big.Int)
		u := start(t, p, life.WithMaxMemory(c.memory), life.WithProgress(func(generation *big.Int) { reported = generation }))
		err := u.Step(ctx, 1<<60)
		cancel()
		if !errors.Is(err, want) || reported.Cmp(u.Generation()) != 0 {
			t.Fatalf("got %v at generation %v, last reported as %v; want %v", err, u.Generation(), reported, want)
		}
		fresh := start(t, p, life.WithEngine("tile"))
		stepTo(t, fresh, u.Generation().String())
		if fresh.Population().Cmp(u.Population()) != 0 {
			t.Errorf("after %v it has %v cells, want %v", want, u.Population(), fresh.Population())
		}
	}
}

func TestClonesAreIndependent(t *testing.T) {
	u := start(t, builtIn(t, "blinker", "Life:P9,9"))
	stepTo(t, u, "1")
	clone, err := u.Clone()
	if err != nil {
		t.Fatal(err)
	}
	if clone.Set(9, 0, 1) == nil || clone.Set(0, 0, 2) == nil || clone.Set(1, 0, 0) != nil {
		t.Fatal("Set took a wrong cell, or refused a right one")
	}
	stepTo(t, clone, "2")
	stepTo(t, u, "2")
	pixels, err := u.Draw(grid.Viewport{X: big.NewInt(-1), Y: big.NewInt(0), Width: 5, Height: 1})
	if err != nil || !slices.Equal(pixels, []uint8{0, 1, 1, 1, 0}) || clone.Population().Sign() != 0 {
		t.Errorf("the original shows %v (%v), and the clone has %v cells", pixels, err, clone.Population())
	}
}

// The populations are Golly 5.1's, for the kinds of rule that the oracle's suite does not draw.
func TestRarerRules(t *testing.T) {
	soup, err := pattern.Soup{Width: 24, Height: 20, Density: 0.4, Seed: 1}.Cells(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]int64{
		"R2,C0,S7-12,B8-11,NL":                    271,
		"R1,C3,S3-5,B4-5,NL:T26,22":               167,
		"R2,C0,M1,S24..40,B28..36,NG":             44,
		"R2,C0,S2-3,B3,N@891c91":                  174,
		"R1,C0,S1-2,B2,N@e4L:P25,21":              240,
		"R1,C0,S2-9,B5-7,NW1239412a3":             232,
		"R1,C0,S9-30,B18-26,NW0810080a850a081008": 276,
		"R1,C4,S3-8,B3-4,NW111101111,0123":        314,
		"R2,C0,S3-7,B0,4-6,NN":                    568,
		"R2,C0,S5-12,B0-3,NN:T30,30":              193,
		"R3,C0,S3-5,B4,N3":                        177,
		"B2/S34HHistory":                          465,
		"W90:T40,24":                              575,
		"MAPAQgCAgCEEBCBIwEAQwQQEA/4":             84,
	} {
		u := start(t, &pattern.Pattern{Cells: soup, Rule: rule.MustParse(text)})
		stepTo(t, u, "5")
		if u.Population().Int64() != want {
			t.Errorf("%s gives %v cells, want %d", text, u.Population(), want)
		}
	}
}
