// Package figures lays out what identify has measured of a pattern: as a table, and as a map of each cell's period.
package figures

import (
	"fmt"
	"math"
	"strconv"

	"lifelab.example/life/identify"
	"lifelab.example/life/rule"
)

// A Row is a figure's name and its value.
type Row struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A table collects the rows that apply.
type table []Row

func (t *table) add(applies bool, name, format string, args ...any) {
	if applies {
		*t = append(*t, Row{name, fmt.Sprintf(format, args...)})
	}
}

// Table returns all the figures that apply to a verdict.
func Table(v identify.Verdict) []Row { return append(Headline(v), Details(v)...) }

// Headline returns a verdict's codes, heat and symmetry.
func Headline(v identify.Verdict) []Row {
	var t table
	t.add(v.Apgcode != "", "apgcode", "%s", v.Apgcode)
	t.add(v.CatagolueCode != "", "on Catagolue", "%s", v.CatagolueCode)
	t.add(v.Heat > 0, "heat", "%s", rounded(v.Heat, 2))
	t.add(v.Symmetry != "", "symmetry", "%s", v.Symmetry)
	return t
}

// Details returns the figures of a verdict's cycle.
func Details(v identify.Verdict) []Row {
	f := v.Figures
	if f == nil {
		return nil
	}
	var t table
	t.add(f.Mod > 0, "mod", "%d", f.Mod)
	t.add(f.Slope != "", "slope", "%s", f.Slope)
	t.add(true, "population", "%s", spread(f.MeanPopulation, f.MinPopulation, f.MaxPopulation))
	t.add(f.Width > 0, "box", "%dx%d", f.Width, f.Height)
	t.add(f.Density > 0, "density", "%s", rounded(f.Density, 3))
	t.add(f.MinHeat < f.MaxHeat, "range of heat", "%d to %d", f.MinHeat, f.MaxHeat)
	t.add(f.Rotor > 0, "cells", "%d in the rotor, %d in the stator", f.Rotor, f.Stator)
	t.add(f.Rotor > 0, "temperature", "%s; of the rotor, %s", rounded(f.Temperature, 2), rounded(f.RotorTemperature, 2))
	t.add(f.Rotor > 0, "volatility", "%s; strict, %s", rounded(f.Volatility, 2), rounded(f.StrictVolatility, 2))
	t.add(f.MinTotalisticRule != nil, "rules", "%s", between(f.MinTotalisticRule, f.MaxTotalisticRule))
	t.add(f.MinRule != nil, "isotropic rules", "%s", between(f.MinRule, f.MaxRule))
	return t
}

// rounded writes a number to at most so many decimal places. An exact half rounds up.
func rounded(value float64, places int) string {
	const slack = 1e-9 // a half such as 0.285 is stored as slightly less
	scale := math.Pow10(places)
	return strconv.FormatFloat(math.Round(value*scale+slack)/scale, 'f', -1, 64)
}

// spread writes a mean, and its range if that is more than one number.
func spread(mean float64, least, greatest int64) string {
	if least == greatest {
		return rounded(mean, 2)
	}
	return fmt.Sprintf("%s, from %d to %d", rounded(mean, 2), least, greatest)
}

func between(least, greatest *rule.Rule) string {
	if least.String() == greatest.String() {
		return least.String() + " alone"
	}
	return least.String() + " to " + greatest.String()
}
