package record

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/quad"
)

// A Series is a figure, or a group of them, that a run can record beside its population.
type Series string

// The series.
const (
	Births Series = "births" // cells that left state 0 in the one step before the sample
	Deaths Series = "deaths" // cells that came to state 0 in that step
	Width  Series = "width"  // of the bounding box
	Height Series = "height"
	Bounds Series = "bounds" // its x, y, width and height
	States Series = "states" // the cells in each state but 0
)

// SeriesNames lists the series.
var SeriesNames = []string{string(Births), string(Deaths), string(Width), string(Height), string(Bounds), string(States)}

// ParseSeries reads a list such as "births,deaths".
func ParseSeries(list string) (all []Series, err error) {
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		switch name = strings.TrimSpace(name); {
		case name == "population": // it is always recorded
		case name == "box" || name == "bbox" || name == "bounding-box":
			all = append(all, Bounds)
		case slices.Contains(SeriesNames, name):
			all = append(all, Series(name))
		default:
			return nil, errors.New("it must be a list of " + strings.Join(SeriesNames, ", ") + ", with commas between them")
		}
	}
	return all, nil
}

// figures are what the columns of one sample are read from. Only those that some series needs are set.
type figures struct {
	population, births, deaths *big.Int
	box                        grid.Box
	states                     map[uint8]*big.Int
}

// A column is one figure of every sample.
type column struct {
	name       string
	value      func(*figures) *big.Int // nil stands for 0
	isPosition bool                    // it is no count: it is left empty where it is nil, and is not charted
}

// columnsOf returns the population and then the columns of some series, each once, under a rule with so many states.
func columnsOf(series []Series, states int) []column {
	columns := []column{{name: "population", value: func(f *figures) *big.Int { return f.population }}}
	for _, s := range series {
		for _, c := range s.columns(states) {
			if !slices.ContainsFunc(columns, func(other column) bool { return other.name == c.name }) {
				columns = append(columns, c)
			}
		}
	}
	return columns
}

func (s Series) columns(states int) (columns []column) {
	switch s {
	case Births:
		return []column{{name: "births", value: func(f *figures) *big.Int { return f.births }}}
	case Deaths:
		return []column{{name: "deaths", value: func(f *figures) *big.Int { return f.deaths }}}
	case Width:
		return []column{{name: "width", value: func(f *figures) *big.Int { return f.box.Width }}}
	case Height:
		return []column{{name: "height", value: func(f *figures) *big.Int { return f.box.Height }}}
	case Bounds:
		corner := []column{{"x", func(f *figures) *big.Int { return f.box.X }, true}, {"y", func(f *figures) *big.Int { return f.box.Y }, true}}
		return slices.Concat(corner, Width.columns(states), Height.columns(states))
	case States:
		for state := 1; state < states; state++ {
			columns = append(columns, column{name: fmt.Sprint("state_", state), value: func(f *figures) *big.Int { return f.states[uint8(state)] }})
		}
	}
	return columns
}

// has reports whether the run records any of some series.
func (r *Run) has(series ...Series) bool {
	return slices.ContainsFunc(r.Series, func(s Series) bool { return slices.Contains(series, s) })
}

// measure returns a universe's figures. before has the cells of the generation before, if the run has come through that.
func (r *Run) measure(u *life.Universe, before *quad.Tree) (*figures, error) {
	f := &figures{population: u.Population()}
	if r.has(Births, Deaths, States) {
		cells, err := cellsOf(u)
		if err != nil {
			return nil, err
		}
		if before != nil {
			f.births = cells.Without(*before).Population()
			f.deaths = new(big.Int).Add(before.Population(), f.births)
			f.deaths.Sub(f.deaths, f.population)
		}
		if r.has(States) {
			f.states = cells.StateCounts()
		}
	}
	if r.has(Width, Height, Bounds) && f.population.Sign() > 0 {
		f.box = u.Bounds()
	}
	return f, nil
}

func cellsOf(u *life.Universe) (quad.Tree, error) {
	p, err := u.Pattern()
	if err != nil {
		return quad.Tree{}, err
	}
	return quad.Tree(p.Cells), nil
}
