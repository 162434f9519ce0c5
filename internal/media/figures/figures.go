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

// Table returns the figures that apply to a verdict.
func Table(v identify.Verdict) (rows []Row) {
	add := func(applies bool, name, format string, args ...any) {
		if applies {
			rows = append(rows, Row{name, fmt.Sprintf(format, args...)})
		}
	}
	add(v.Apgcode != "", "apgcode", "%s", v.Apgcode)
	add(v.CatagolueCode != "", "on Catagolue", "%s", v.CatagolueCode)
	add(v.Symmetry != "", "symmetry", "%s", v.Symmetry)
	f := v.Figures
	if f == nil {
		add(v.Heat > 0, "heat", "%s", rounded(v.Heat, 2))
		return rows
	}
	add(f.Mod > 0, "mod", "%d", f.Mod)
	add(f.Slope != "", "slope", "%s", f.Slope)
	add(true, "population", "%s", spread(f.MeanPopulation, f.MinPopulation, f.MaxPopulation))
	add(f.Width > 0, "box", "%dx%d", f.Width, f.Height)
	add(f.Density > 0, "density", "%s", rounded(f.Density, 3))
	add(v.Heat > 0, "heat", "%s", spread(v.Heat, f.MinHeat, f.MaxHeat))
	add(f.Rotor > 0, "cells", "%d in the rotor, %d in the stator", f.Rotor, f.Stator)
	add(f.Rotor > 0, "temperature", "%s; of the rotor, %s", rounded(f.Temperature, 2), rounded(f.RotorTemperature, 2))
	add(f.Rotor > 0, "volatility", "%s; strict, %s", rounded(f.Volatility, 2), rounded(f.StrictVolatility, 2))
	add(f.MinTotalisticRule != nil, "rules", "%s", between(f.MinTotalisticRule, f.MaxTotalisticRule))
	add(f.MinRule != nil, "isotropic rules", "%s", between(f.MinRule, f.MaxRule))
	return rows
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
