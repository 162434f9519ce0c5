// Package record advances a universe and samples it on the way, for a table or a
// chart of its population and other series, or for a film.
package record

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"
	"time"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/media/chart"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/quad"
)

// MaxSamples is the most that a run should be asked to take, since they are kept in memory.
const MaxSamples = 5_000_000

// A Run says how far to advance a universe and what to record, and then holds the record.
type Run struct {
	Generations *big.Int
	Every       *big.Int // the generations between samples, at least 1; if nil, Advance chooses
	Counted     bool     // keep each sample's population, for WriteCSV and Chart
	Series      []Series // what to keep beside the population
	Filmed      bool     // prepare for Film
	MaxMemory   int64    // in bytes, for the populations
	Subject     string   // follows the generation in a StepError, as in " of the soup with seed 7"

	// Advance sets the rest.
	StepTime time.Duration // spent in stepping, and not in sampling
	Samples  int
	Reach    grid.Box // holds the cells of every sample, if the run is filmed and its board is unbounded
	csv      []byte
	columns  []column
	points   [][]chart.Point // for each column
	start    *life.Universe  // a copy from before the first step, if the run is filmed
}

// A StepError says why a universe stopped, and how far it had got.
type StepError struct {
	error
	Where string // such as " at generation 1,024"
}

func (e StepError) Error() string { return fmt.Sprintf("stopped%s: %v", e.Where, e.error) }
func (e StepError) Unwrap() error { return e.error }

// Advance steps u by the run's generations. If the run is counted or filmed, it takes
// a sample at the start, at the end, and Every generations apart in between.
func (r *Run) Advance(ctx context.Context, u *life.Universe) (err error) {
	if r.Every == nil && (r.Counted || r.Filmed) {
		r.Every = r.defaultInterval()
	}
	if r.Filmed {
		if r.start, err = u.Clone(); err != nil {
			return err
		}
	}
	r.columns = columnsOf(r.Series, u.Rule())
	r.points = make([][]chart.Point, len(r.columns))
	r.StepTime, err = r.step(ctx, u, r.has(Births, Deaths), r.sample)
	return err
}

// defaultInterval is 1 for a short run. For a longer one it is a power of two, as
// suits HashLife, that leaves no more samples than a table or a film can use.
func (r *Run) defaultInterval() *big.Int {
	short, maxSamples := big.NewInt(100_000), big.NewInt(2048)
	if r.Filmed {
		short, maxSamples = big.NewInt(200), big.NewInt(200)
	}
	if r.Generations.Cmp(short) <= 0 {
		return big.NewInt(1)
	}
	return new(big.Int).Lsh(big.NewInt(1), uint(new(big.Int).Div(r.Generations, maxSamples).BitLen()))
}

// step advances u, calls observe wherever a sample is due, and returns the time spent in stepping.
// If looksBack, observe is also given the cells of the generation before, but for the first time.
func (r *Run) step(ctx context.Context, u *life.Universe, looksBack bool, observe func(u *life.Universe, before *quad.Tree) error) (stepping time.Duration, err error) {
	advance := func(n *big.Int) error {
		began := time.Now()
		if err := u.StepBig(ctx, n); err != nil {
			return StepError{err, " at generation " + notation.Commas(u.Generation()) + r.Subject}
		}
		stepping += time.Since(began)
		return nil
	}
	left, one := new(big.Int).Set(r.Generations), big.NewInt(1)
	var before *quad.Tree
	for {
		step := new(big.Int).Set(left)
		if r.Every != nil {
			if err := observe(u, before); err != nil {
				return stepping, err
			}
			if r.Every.Cmp(left) < 0 {
				step.Set(r.Every)
			}
		}
		if left.Sign() == 0 {
			return stepping, nil
		}
		left.Sub(left, step)
		if looksBack {
			if err := advance(step.Sub(step, one)); err != nil {
				return stepping, err
			}
			cells, err := cellsOf(u)
			if err != nil {
				return stepping, err
			}
			before, step = &cells, one
		}
		if err := advance(step); err != nil {
			return stepping, err
		}
	}
}

// sample adds u's present generation to the record.
func (r *Run) sample(u *life.Universe, before *quad.Tree) error {
	r.Samples++
	if r.Counted {
		f, err := r.measure(u, before)
		if err != nil {
			return err
		}
		r.addRow(u.Generation(), f)
		const pointBytes = 64 // with the copies that growing and drawing make
		if err := budget.Bytes(r.MaxMemory).Check("the record of the run", float64(3*len(r.csv)+pointBytes*r.Samples*len(r.columns))); err != nil {
			return fmt.Errorf("%w; a larger --every needs less", err)
		}
	}
	if r.Filmed && !u.Rule().Grid().Bounded() {
		r.Reach = r.Reach.Union(u.Bounds())
	}
	return nil
}

// addRow adds a sample's figures to the table and to the chart.
func (r *Run) addRow(generation *big.Int, f *figures) {
	r.csv = generation.Append(r.csv, 10)
	x, _ := generation.Float64()
	for i, c := range r.columns {
		r.csv = append(r.csv, ',')
		value := c.value(f)
		if value == nil && c.isPosition {
			continue
		}
		value = cmp.Or(value, new(big.Int))
		r.csv = value.Append(r.csv, 10)
		y, _ := value.Float64()
		r.points[i] = append(r.points[i], chart.Point{X: x, Y: y})
	}
	r.csv = append(r.csv, '\n')
}

// WriteCSV writes the generation, the population and the series of each sample.
func (r *Run) WriteCSV(w io.Writer) error {
	header := []byte("generation")
	for _, c := range r.columns {
		header = append(header, ","+c.name...)
	}
	_, err := w.Write(slices.Concat(header, []byte("\n"), r.csv))
	return err
}

// Chart returns a chart of the population and the series against the generation. It leaves out states that no cell was in.
func (r *Run) Chart(title string) *chart.Chart {
	c := &chart.Chart{Title: title, XLabel: "Generation", YLabel: "Population", Counts: true}
	for i, column := range r.columns {
		isUnused := strings.HasPrefix(column.name, "state_") && !slices.ContainsFunc(r.points[i], func(p chart.Point) bool { return p.Y > 0 })
		if !column.isPosition && !isUnused {
			c.Lines = append(c.Lines, chart.Line{Name: strings.ReplaceAll(column.name, "_", " "), Points: r.points[i]})
		}
	}
	if len(c.Lines) > 1 {
		c.YLabel = "Cells"
	}
	return c
}

// Film runs the pattern again from its start, and adds each sample to the film. It takes
// a second run because a frame cannot be drawn until Reach is known. Call it once, after Advance.
func (r *Run) Film(ctx context.Context, film *render.Film) error {
	_, err := r.step(ctx, r.start, false, func(u *life.Universe, _ *quad.Tree) error {
		p, err := u.Pattern()
		if err == nil {
			film.Add(p.Cells)
		}
		return err
	})
	return err
}
