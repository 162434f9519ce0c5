package conformance

import (
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"lifelab.example/life/identify"
	"lifelab.example/life/pattern"
)

func TestFigures(t *testing.T) {
	rows, folder := table(t, "figures.tsv", 150), t.TempDir()
	unzip(t, corpus(t, "lifewiki.zip"), folder)
	eachRow(t, rows, func(t *testing.T, r row) {
		p, err := pattern.Open(filepath.Join(folder, r["file"]))
		if err != nil {
			t.Fatal(err)
		}
		v, err := identify.Limits{Threads: 1}.Pattern(t.Context(), p)
		if err != nil || v.Figures == nil {
			t.Fatalf("%s: %v, %v", r["file"], v, err)
		}
		f := v.Figures
		for key, got := range map[string]any{
			"period": v.Period, "mod": f.Mod, "heat": v.Heat, "temperature": f.Temperature, "volatility": f.Volatility,
			"strict_volatility": f.StrictVolatility, "rotor": f.Rotor, "stator": f.Stator, "population_min": f.MinPopulation,
			"population_max": f.MaxPopulation, "width": f.Width, "height": f.Height, "min_rule": f.MinRule, "max_rule": f.MaxRule,
		} {
			if want := r[key]; want != "" && !roundsTo(got, want) {
				t.Errorf("%s: %s is %v, want %s", r["file"], key, got, want)
			}
		}
	})
}

// roundsTo reports whether a value is written so, if need be to the same number of decimal places.
func roundsTo(value any, text string) bool {
	measured, isFloat := value.(float64)
	if !isFloat {
		return fmt.Sprint(value) == text
	}
	want, err := strconv.ParseFloat(text, 64)
	_, decimals, _ := strings.Cut(text, ".")
	return err == nil && math.Abs(measured-want) <= 0.5001*math.Pow10(-max(len(decimals), 1))
}
