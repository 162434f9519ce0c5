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
	"lifelab.example/life/rule"
)

// A Series is a figure, or a group of them, that a run can record beside its population.
type Series string

// The series.
const (
	Births Series = "births" // cells that left state 0 in the one step before the sample
	Deaths Series = "deaths" // cells that came to state 0 in that step
	Width  Series = "width"  // of the bounding box
	Height Series = "height"
	Depth  Series = "depth"  // 0 unless the board has three dimensions
	Bounds Series = "bounds" // its x, y, width and height, and in three dimensions its z and depth
	States Series = "states" // the cells in each state but 0
)

// SeriesNames lists the series.
var SeriesNames = []string{string(Births), string(Deaths), string(Width), string(Height), string(Depth), string(Bounds), string(States)}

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
	z, depth                   *big.Int // of the box, in three dimensions
	states                     map[uint8]*big.Int
}

// A column is one figure of every sample.
type column struct {
	name       string
	value      func(*figures) *big.Int // nil stands for 0
	isPosition bool                    // it is no count: it is left empty where it is nil, and is not charted
}

// columnsOf returns the population and then the columns of some series, each once, under a rule.
func columnsOf(series []Series, r *rule.Rule) []column {
	columns := []column{{name: "population", value: func(f *figures) *big.Int { return f.population }}}
	for _, s := range series {
		for _, c := range s.columns(r) {
			if !slices.ContainsFunc(columns, func(other column) bool { return other.name == c.name }) {
				columns = append(columns, c)
			}
		}
	}
	return columns
}

func (s Series) columns(r *rule.Rule) (columns []column) {
	switch s {
	case Births:
		return []column{{name: "births", value: func(f *figures) *big.Int { return f.births }}}
	case Deaths:
		return []column{{name: "deaths", value: func(f *figures) *big.Int { return f.deaths }}}
	case Width:
		return []column{{name: "width", value: func(f *figures) *big.Int { return f.box.Width }}}
	case Height:
		return []column{{name: "height", value: func(f *figures) *big.Int { return f.box.Height }}}
	case Depth:
		return []column{{name: "depth", value: func(f *figures) *big.Int { return f.depth }}}
	case Bounds:
		corner := []column{{"x", func(f *figures) *big.Int { return f.box.X }, true}, {"y", func(f *figures) *big.Int { return f.box.Y }, true}}
		sides := slices.Concat(Width.columns(r), Height.columns(r))
		if r.Grid().Depth() > 0 {
			corner = append(corner, column{"z", func(f *figures) *big.Int { return f.z }, true})
			sides = append(sides, Depth.columns(r)...)
		}
		return slices.Concat(corner, sides)
	case States:
		for state := 1; state < r.States(); state++ {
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
	switch {
	case !r.has(Width, Height, Depth, Bounds) || f.population.Sign() == 0:
	case u.Rule().Grid().Depth() > 0:
		box := u.Bounds3D()
		f.box, f.z, f.depth = box.Face(), big.NewInt(box.Z), big.NewInt(box.Depth)
	default:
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
