package sweep

import (
	"fmt"
	"strings"
)

// An axis is the setting that changes along a sweep's curves.
type axis struct {
	column string // its name in a table
	name   string // and in a sentence
	of     func(*Point) *float64
}

var (
	densityAxis = &axis{"density", "starting density", func(p *Point) *float64 { return &p.Density }}
	syncAxis    = &axis{"sync", "synchrony", func(p *Point) *float64 { return &p.Sync }}
	noiseAxis   = &axis{"noise", "noise", func(p *Point) *float64 { return &p.Noise }}
)

// axis returns the setting that has the most values. Sync wins a tie, and then noise, but the density if none has two.
func (s Sweep) axis() *axis {
	switch most := max(len(s.Syncs), len(s.Noises), len(s.Densities), 2); most {
	case len(s.Syncs):
		return syncAxis
	case len(s.Noises):
		return noiseAxis
	}
	return densityAxis
}

// at returns where on the axis a row lies.
func (a *axis) at(r Row) float64 { return *a.of(&r.Point) }

// curveOf returns what a row has in common with the others of its curve.
func (a *axis) curveOf(r Row) Point {
	*a.of(&r.Point) = 0
	return r.Point
}

// curveName names the board of a row, and those of its settings that are the same along its curve.
func (a *axis) curveName(r Row) string { return r.Board.String() + a.otherSettings(r) }

// otherSettings returns a text such as ", density 0.35, noise 0.01".
func (a *axis) otherSettings(r Row) string {
	var text strings.Builder
	for _, other := range []*axis{densityAxis, syncAxis, noiseAxis} {
		isPlain := other == syncAxis && r.Sync == 1 || other == noiseAxis && r.Noise == 0
		if other != a && !isPlain {
			fmt.Fprintf(&text, ", %s %v", other.column, other.at(r))
		}
	}
	return text.String()
}

// Curves returns the rows that differ only in their place on the axis.
func (r *Report) Curves() [][]Row { return groupBy(r.Rows, r.axis.curveOf) }

// groupBy gathers the items that have one key, in the order in which they come.
func groupBy[T any, K comparable](items []T, keyOf func(T) K) (groups [][]T) {
	places := map[K]int{}
	for _, item := range items {
		key := keyOf(item)
		if _, isKnown := places[key]; !isKnown {
			places[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], item)
	}
	return groups
}
