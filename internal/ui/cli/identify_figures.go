package cli

import (
	"context"
	"fmt"

	"lifelab.example/life/identify"
	"lifelab.example/life/internal/media/figures"
	"lifelab.example/life/rule"
)

// A figuresReport is the keys that a periodic pattern adds to identify's JSON.
type figuresReport struct {
	Mod            int64   `json:"mod,omitempty"`
	Slope          string  `json:"slope,omitempty"`
	MinPopulation  int64   `json:"population_min"`
	MaxPopulation  int64   `json:"population_max"`
	MeanPopulation float64 `json:"population_mean"`
	Width          int64   `json:"width,omitempty"`
	Height         int64   `json:"height,omitempty"`
	Density        float64 `json:"density,omitempty"`
	MinHeat        int64   `json:"heat_min,omitempty"`
	MaxHeat        int64   `json:"heat_max,omitempty"`
	*rotorReport
	MinRule           string `json:"min_rule,omitempty"`
	MaxRule           string `json:"max_rule,omitempty"`
	MinTotalisticRule string `json:"min_totalistic_rule,omitempty"`
	MaxTotalisticRule string `json:"max_totalistic_rule,omitempty"`
}

// A rotorReport is those that only an oscillator has.
type rotorReport struct {
	Rotor            int64           `json:"rotor"`
	Stator           int64           `json:"stator"`
	Temperature      float64         `json:"temperature"`
	RotorTemperature float64         `json:"rotor_temperature"`
	Volatility       float64         `json:"volatility"`
	StrictVolatility float64         `json:"strict_volatility"`
	CellsByPeriod    map[int64]int64 `json:"cells_by_period"`
}

func reportFigures(f *identify.Figures) *figuresReport {
	spelling := func(r *rule.Rule) string {
		if r == nil {
			return ""
		}
		return r.String()
	}
	report := &figuresReport{
		Mod: f.Mod, Slope: f.Slope, MinPopulation: f.MinPopulation, MaxPopulation: f.MaxPopulation, MeanPopulation: f.MeanPopulation,
		Width: f.Width, Height: f.Height, Density: f.Density, MinHeat: f.MinHeat, MaxHeat: f.MaxHeat,
		MinRule: spelling(f.MinRule), MaxRule: spelling(f.MaxRule),
		MinTotalisticRule: spelling(f.MinTotalisticRule), MaxTotalisticRule: spelling(f.MaxTotalisticRule),
	}
	if f.CellPeriods != nil {
		report.rotorReport = &rotorReport{f.Rotor, f.Stator, f.Temperature, f.RotorTemperature, f.Volatility, f.StrictVolatility, map[int64]int64{}}
		for _, period := range f.CellPeriods {
			report.CellsByPeriod[period]++
		}
	}
	return report
}

// writePeriodMap carries out --period-map.
func (a *app) writePeriodMap(ctx context.Context, path string, v identify.Verdict) error {
	m := figures.NewPeriodMap(v)
	if m == nil {
		return fmt.Errorf("%s was not written: --period-map is for an oscillator of two states, up to %d cells wide and a few million cells in all its phases", path, figures.MaxMapSide)
	}
	write := m.PNG
	if format, _ := pngOrSVG("", path); format == "svg" { // the path was checked before the work began
		write = m.SVG
	}
	return a.write(ctx, target{path: path}, write)
}
