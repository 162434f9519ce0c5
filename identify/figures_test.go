package identify

import (
	"fmt"
	"reflect"
	"testing"
)

func TestFigures(t *testing.T) {
	for text, want := range map[string]string{
		"blinker":                 "mod 1, 3 to 3 cells in 3x3, heat 4, rotor 4, stator 1, strict 0.8",
		"glider":                  "mod 2, 5 to 5 cells in 3x3, heat 4, rotor 0, stator 0, strict 0",
		"lwss":                    "mod 2, 9 to 12 cells in 5x4, heat 11, rotor 0, stator 0, strict 0",
		"block":                   "mod 0, 4 to 4 cells in 2x2, heat 0, rotor 0, stator 0, strict 0",
		"pre-block":               "mod 0, 4 to 4 cells in 2x2, heat 0, rotor 0, stator 0, strict 0",
		"glider in B3/S23:T8,8":   "mod 2, 5 to 5 cells in 3x3, heat 4, rotor 0, stator 0, strict 0",
		"3A4$6.F! in LifeHistory": "mod 1, 3 to 3 cells in 3x3, heat 4, rotor 4, stator 1, strict 0.8",
	} {
		v := judge(t, load(t, text))
		if v.Figures == nil {
			t.Errorf("%s has no figures", text)
			continue
		}
		f := v.Figures
		got := fmt.Sprintf("mod %d, %d to %d cells in %dx%d, heat %v, rotor %d, stator %d, strict %v",
			f.Mod, f.MinPopulation, f.MaxPopulation, f.Width, f.Height, v.Heat, f.Rotor, f.Stator, f.StrictVolatility)
		if got != want {
			t.Errorf("%s has %s, want %s", text, got, want)
		}
	}
}

func TestTheRulesOfTheGlider(t *testing.T) {
	f := judge(t, load(t, "glider")).Figures
	const want = "B3/S23 B3678/S0235678 B3aijn/S2ae3jnr B2ikn34-r5-n678/S0234-k5678"
	if got := fmt.Sprint(f.MinTotalisticRule, f.MaxTotalisticRule, f.MinRule, f.MaxRule); got != want {
		t.Errorf("got %s", got)
	}
}

func TestHistoryAndSuperAreJudgedByTheirLiveCells(t *testing.T) {
	for marked, plain := range map[string]string{
		".A$2.A$3A! in LifeHistory":      "glider",
		"BCB$2BE$3A4D! in LifeHistory":   "glider",
		".M$2.I$3O5$P! in LifeSuper":     "glider",
		".2A$2A$.A! in LifeHistory":      "R-pentomino",
		".2A$2A$.A! in B36/S23History":   "R-pentomino in B36/S23",
		"3B! in LifeHistory":             "b!",
		"3A! in LifeHistory:T9,9":        "blinker in B3/S23:T9,9",
		"3A! in B3/S2-i34qSuper":         "blinker in B3/S2-i34q",
		".A$2.A$3A! in LifeInvestigator": "glider",
	} {
		got, want := judge(t, load(t, marked)), judge(t, load(t, plain))
		got.Figures, want.Figures = nil, nil
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", marked, got, want)
		}
	}
	if v := judge(t, load(t, ".A$2.A$3A4$4.3F$4.3F! in LifeHistory")); v.Kind != Dies && (v.Kind != Settles || v.FinalPopulation >= 6) {
		t.Errorf("a glider that meets a boundary: %v", v)
	}
}
