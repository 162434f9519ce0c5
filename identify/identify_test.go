package identify

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"lifelab.example/life"
	"lifelab.example/life/catalog"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// load takes a built-in name, an apgcode or RLE, and a rule after " in ".
func load(t *testing.T, text string) *pattern.Pattern {
	t.Helper()
	text, ruleText, hasRule := strings.Cut(text, " in ")
	if entry, ok := catalog.Find(text); ok {
		text = entry.File()
	}
	var loader pattern.Loader
	if hasRule {
		loader.Rule = rule.MustParse(ruleText)
	}
	p, err := loader.Read(t.Context(), "", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func judge(t *testing.T, p *pattern.Pattern) Verdict {
	t.Helper()
	v, err := Limits{Threads: 1}.Pattern(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func changed(t *testing.T, p *pattern.Pattern, transform geometry.Transform, generations uint64) *pattern.Pattern {
	t.Helper()
	u, err := life.New(&pattern.Pattern{Cells: pattern.Cells(geometry.List(p.Cells).Transformed(transform).Tree()), Rule: p.Rule})
	if err == nil {
		err = u.Step(t.Context(), generations)
	}
	if err == nil {
		p, err = u.Pattern()
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func objectsOf(v Verdict) string {
	var terms []string
	for _, c := range v.Objects {
		terms = append(terms, fmt.Sprint(c.Count, " ", c.Name))
	}
	return strings.Join(terms, ", ")
}

var allTurns = geometry.Group(geometry.Clockwise, geometry.Diagonal)

// The figures are the Life Lexicon's.
func TestMethuselahsInEveryOrientation(t *testing.T) {
	for name, want := range map[string]string{
		"r-pentomino":  "settles 1103 116: 8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf",
		"acorn":        "settles 5206 633: 41 blinker, 34 block, 30 beehive, 13 glider, 8 boat, 5 loaf, 3 ship, 2 barge, 2 pond, 1 mango",
		"diehard":      "dies 130 0: ",
		"rabbits":      "settles 17331 1744: 136 blinker, 109 block, 65 beehive, 40 glider, 18 boat, 18 loaf, 7 ship, 4 tub, 3 pond, 2 toad",
		"b-heptomino":  "settles 148 28: 3 block, 2 glider, 1 ship",
		"pi-heptomino": "settles 173 55: 6 block, 5 blinker, 2 pond",
		"lidka":        "settles 29055 1625: 135 blinker, 102 block, 57 beehive, 28 glider",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, transform := range allTurns {
				v := judge(t, changed(t, load(t, name), transform, 0))
				if got := fmt.Sprintf("%s %d %d: %s", v.Kind, v.Lifespan, v.FinalPopulation, objectsOf(v)); !v.Proved || got != want && (name != "lidka" || !strings.HasPrefix(got, want)) {
					t.Errorf("%v: got %s", transform, got)
				}
			}
		})
	}
}

func TestGunsAndPuffersFromAnyPhase(t *testing.T) {
	for name, want := range map[string]string{
		"gosper-gun": "gun 30 : 1 glider", "new-gun": "gun 46 : 1 glider", "simkin-gun": "gun 120 : 1 glider",
		"space-rake":                     "rake 20 c/2 orthogonal: 1 glider",
		"block-laying-switch-engine":     "puffer 288 c/12 diagonal: 8 block",
		"glider-producing-switch-engine": "puffer 384 c/12 diagonal: 4 blinker, 3 block, 2 beehive, 1 glider, 1 boat, 1 ship, 1 loaf",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for i := range uint64(24) {
				v := judge(t, changed(t, load(t, name), allTurns[i%8], i*i*i%397+i/20*1000))
				if got := fmt.Sprintf("%s %d %s: %s", v.Kind, v.Period, v.Speed(), objectsOf(v)); got != want || v.Proved {
					t.Errorf("case %d: got %s", i, got)
				}
			}
		})
	}
}

const gosper = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o"

func TestSentences(t *testing.T) {
	for text, want := range map[string]string{
		"x = 0, y = 0\n!":  "It has no live cell.",
		"o!":               "It dies out after 1 generation.",
		"aircraft-carrier": "A strict still life of 6 cells: aircraft carrier.",
		"xs12_330f96":      "A strict still life of 12 cells",
		"2ob2o$2ob2o!":     "A pseudo still life of 8 cells",
		"2o2b2o$2o2b2o!":   "A constellation of still lifes, of 8 cells.",
		"2o$o!":            "It settles after 1 generation, into 4 cells in 1 object, and then stands still.",
		"pentadecathlon":   "An oscillator with period 15: pentadecathlon.",
		"10o!":             "It settles after 2 generations, into 18 cells in 1 object, and then repeats with period 15.",
		"glider":           "A spaceship with period 4 that moves by (1, 1), at c/4 diagonal: glider.",
		"weekender":        "at 2c/7 orthogonal",
		"sir-robin":        "at (2,1)c/6",
		"max":              "as time to the power 2. This was measured, not proved.",
		// Two gliders that part, and two that will meet much later.
		"3o$o$bo5$9bo$10bo$8b3o!":          "It settles after 0 generations, into 10 cells in 2 objects.",
		"bo$2bo$3o500$500b3o$500bo$501bo!": "after 10",

		"glider in B3/S23V":                 "It dies out",
		"glider in B36/S23":                 ": glider.",
		"blinker in B3/S2":                  "An oscillator with period 2: blinker.",
		"2o$2o! in B0123478/S01234678":      "A strict still life of 4 cells: block.",
		"o! in B0/S":                        "An oscillator with period 2",
		"o! in B1/S1V":                      "power",
		"2A$2B! in /2/3":                    "A spaceship with period 1 that moves by (0, -1), at c orthogonal.",
		"AB$2C! in WireWorld":               "An oscillator with period 3.",
		"glider in Life:T8,8":               "A spaceship with period 4 that moves by (1, 1), at c/4 diagonal: glider.",
		"glider in Life:T0,8":               "A spaceship with period 4 that moves by (1, 1)",
		"glider in Life:P8,8":               "into 4 cells in 1 object, and then stands still.",
		"glider in Life:K8*,8":              "An oscillator with period 64.",
		"3o$obo$3o! in Life:P3,3":           "It dies out after 2 generations.",
		"glider in R1,C0,M0,S2..3,B3..3,NM": "at c/4 diagonal",
	} {
		if got := judge(t, load(t, text)).String(); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// For thousands of generations it grows just as a gun does.
func TestAGunWhoseGlidersAreEatenFarAway(t *testing.T) {
	p := load(t, gosper+"!")
	for _, at := range geometry.List(load(t, "eater").Cells) {
		p.Cells = p.Cells.With(at.X+1014, at.Y+1000, 1)
	}
	if v := judge(t, p); v.Kind != Settles || v.Period != 30 || v.Lifespan < 3900 {
		t.Errorf("got %v", v)
	}
}

// The lightweight spaceships swell and shrink together, so the population swings ever more widely.
func TestAGunOfSpaceshipsWithChangingPopulations(t *testing.T) {
	if v := judge(t, load(t, `23b2o$23bo$17b2ob2obo$15bo2bobobo$15b2o4bo13bo$33b3o$32bo$32b2o2$12b2o
$11bobo5b2ob2o7b2o$10bo7b2o3b2o6b2o$9bo9b2ob2o$9b2o9b3o$21bo$3b2o$4bo$
2bo$2b2o2$2b2o7bobo2bobo11bo2bo$2bobo6bo2bo3bo15bo$3bo5b2o3bobobo11bo
3bo$3o7b3obo16b4o$o6b2o5b2o$7b2o4b2o$7b2o3bo$7b2obobo$7b2obobo2$24b3o
8b2o$10b2o12bobo8b2o$6b2o2b2o5b2o5bobo$5bobo8bobo$5bo10bo19b2o$4b2o9b
2o19bo$37b3o$19b2o4bo13bo$19bo2bobobo$21b2ob2obo$27bo$27b2o!`)); v.Kind != Gun || v.Period != 46 || objectsOf(v) != "1 lightweight spaceship" {
		t.Errorf("got %v", v)
	}
}

func TestDetails(t *testing.T) {
	for text, want := range map[string]string{
		"blinker": "xp2_7 4 D4", "pulsar": "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401 42.67 D8", "toad": "xp2_7e 8 C2",
		"glider": "xq4_153 4 C1", "boat": "xs5_253 0 D2", "loafer": "xq7_3nw17862z6952 14.57 C1",
		// Only the symmetries that a rule has make two shapes one.
		"2o! in B/S012345678": "xs2_3 0 D4", "2o! in W0": "xs2_3 0 D4", "2o! in W128": "xs2_11 0 D2", "o! in B/S0H": "xs1_1 0 D12",
	} {
		v := judge(t, load(t, text))
		if got := fmt.Sprintf("%s %.4g %s", v.Apgcode, v.Heat, v.Symmetry); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestHexagonalRotationsGiveOneCode(t *testing.T) {
	across, slanted := judge(t, load(t, "2o! in B3/S1H")), judge(t, load(t, "o$bo! in B3/S1H"))
	if across.Apgcode != "xs2_3" || slanted.Apgcode != across.Apgcode {
		t.Errorf("got %q and %q", across.Apgcode, slanted.Apgcode)
	}
}

func TestLimits(t *testing.T) {
	acorn := load(t, "acorn")
	if v, err := (Limits{Generations: 5000}).Pattern(t.Context(), acorn); v.Kind != Undecided || v.Watched != 5000 || v.Proved {
		t.Errorf("got %+v, %v", v, err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Pattern(cancelled, acorn); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if _, err := (Limits{MaxMemory: 200_000}).Pattern(t.Context(), load(t, "acorn in Seeds")); !errors.Is(err, life.ErrMemory) {
		t.Errorf("got %v", err)
	}
	far := new(big.Int).Lsh(big.NewInt(1), 200)
	acorn.Cells = acorn.Cells.Translate(far, far)
	if v := judge(t, acorn); v.Lifespan != 5206 {
		t.Errorf("far away: %v", v)
	}
}

func TestObjectsOnABusyTorus(t *testing.T) {
	// A block across the corner, a glider, a shuttle, and an R-pentomino that is no object.
	p := load(t, "x = 100, y = 100\no98bo10$11bo$12bo$10b3o30$19bo$17bobo$16bobo$10b2o3bo2bo11b2o$10b2o4bobo11b2o$17bobo$19bo30$71b2o$70b2o$71bo19$o98bo! in Life:T100,100")
	objects, err := Objects(t.Context(), p)
	var got []string
	for _, o := range objects {
		if got = append(got, o.Name); slices.ContainsFunc(o.Cells, func(at grid.Point) bool { return p.Cells.At(at.X, at.Y) == 0 }) {
			t.Errorf("the %s is not where its cells are", o.Name)
		}
	}
	slices.Sort(got)
	if err != nil || !slices.Equal(got, []string{"block", "glider", "queen bee shuttle"}) {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := Objects(t.Context(), load(t, "o! in WireWorld")); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %v", err)
	}
}

func TestGrowthThatStopsIsNotCalledGrowth(t *testing.T) {
	// Under LifeHistory a glider's trail grows, until it meets the block. Here the trail counts, as in a rule file's version.
	p, err := pattern.Parse("x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A")
	if err != nil {
		t.Fatal(err)
	}
	p.Rule = (*rule.Rule)(law.NewRule(law.FromFunction(law.Of(p.Rule).Function(), p.Rule.States()), grid.Grid{}))
	if v, err := (Limits{Generations: 3000}).Pattern(t.Context(), p); err != nil || v.Kind != Grows || v.Watched != 3000 {
		t.Errorf("alone: %v after %d generations, %v", v, v.Watched, err)
	}
	p.Cells = p.Cells.With(200, 200, 1).With(201, 200, 1).With(200, 201, 1).With(201, 201, 1)
	if v, err := Pattern(t.Context(), p); err != nil || v.Kind != Settles {
		t.Errorf("with the block: %v, %v", v, err)
	}
}

// withEater returns a gun, with eater 1 in the path of its gliders, which go south-east along the line x = y + lane.
func withEater(t *testing.T, gun *pattern.Pattern, lane, distance int64) *pattern.Pattern {
	t.Helper()
	p := *gun
	for _, at := range geometry.List(load(t, "eater").Cells) {
		p.Cells = p.Cells.With(at.X+distance+lane, at.Y+distance, 1)
	}
	return &p
}

func TestGrowthThatStopsFarAhead(t *testing.T) {
	gun := load(t, gosper+"!")
	near := judge(t, withEater(t, gun, 14, 320))
	for _, distance := range []int64{3020, 30_020, 3_000_020, 3_000_000_000_020} {
		// Each further 30 cells are 120 generations and 4 gliders.
		steps := (distance - 320) / 30
		v := judge(t, withEater(t, gun, 14, distance))
		if v.Kind != Settles || !v.Proved || v.Period != 30 || v.Lifespan != near.Lifespan+120*steps || v.FinalPopulation != near.FinalPopulation+20*steps {
			t.Errorf("at %d: got %+v; at 320 it is %+v", distance, v, near)
		}
	}
	// With a glider that flies off the whole never repeats, but neither does it grow.
	p := withEater(t, gun, 14, 30_020)
	for _, at := range geometry.List(load(t, "3o$o$bo!").Cells) {
		p.Cells = p.Cells.With(at.X-20, at.Y-20, 1)
	}
	if v, err := (Limits{Work: 50_000_000}).Pattern(t.Context(), p); err != nil || v.Order != 0 || v.LookedAhead < 1<<24 {
		t.Errorf("with a glider: got %+v, %v", v, err)
	}
	// An eater beside the path leaves it a gun.
	if v := judge(t, withEater(t, gun, 500, 3_000_020)); v.Kind != Gun || v.LookedAhead < 1<<30 {
		t.Errorf("beside the path: got %+v", v)
	}
}

// Wherever an eater lies in the path of any gun, looking ahead must give what watching does.
func TestLookingAheadAgreesWithWatching(t *testing.T) {
	for _, name := range []string{"gosper-gun", "new-gun", "simkin-gun"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			settled := 0
			for _, transform := range allTurns {
				gun := changed(t, load(t, name), transform, 0)
				cells := geometry.List(changed(t, gun, allTurns[0], 1000).Cells)
				glider := cells[len(cells)-1]
				for lane := glider.X - glider.Y - 3; lane <= glider.X-glider.Y+3 && min(glider.X, glider.Y) > 100; lane++ {
					p := withEater(t, gun, lane, 700)
					ahead, err := Limits{Generations: 2500, Threads: 1}.Pattern(t.Context(), p)
					if err != nil || !ahead.Proved {
						continue
					}
					settled++
					if v := judge(t, p); v.Watched < v.Lifespan || v.Lifespan != ahead.Lifespan || v.Period != ahead.Period || v.FinalPopulation != ahead.FinalPopulation {
						t.Errorf("lane %d: watching gives %+v, and looking ahead %+v", lane, v, ahead)
					}
				}
			}
			if settled == 0 {
				t.Error("no eater stopped the growth")
			}
		})
	}
}
