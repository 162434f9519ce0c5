// Package record advances a universe and samples it on the way, for a table or a
// chart of its population, or for a film.
package record

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"time"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/media/chart"
	"lifelab.example/life/internal/media/render"
)

// A Run says how far to advance a universe and what to record, and then holds the record.
type Run struct {
	Generations *big.Int
	Every       *big.Int // the generations between samples, at least 1; if nil, Advance chooses
	Counted     bool     // keep each sample's population, for WriteCSV and Chart
	Filmed      bool     // prepare for Film
	MaxMemory   int64    // in bytes, for the populations
	Subject     string   // follows the generation in a StepError, as in " of the soup with seed 7"

	// Advance sets the rest.
	StepTime time.Duration // spent in stepping, and not in sampling
	Samples  int
	Reach    grid.Box // holds the cells of every sample, if the run is filmed and its board is unbounded
	csv      []byte
	points   []chart.Point
	start    *life.Universe // a copy from before the first step, if the run is filmed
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
	r.StepTime, err = r.step(ctx, u, r.sample)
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
func (r *Run) step(ctx context.Context, u *life.Universe, observe func(*life.Universe) error) (stepping time.Duration, err error) {
	left := new(big.Int).Set(r.Generations)
	for {
		step := left
		if r.Every != nil {
			if err := observe(u); err != nil {
				return stepping, err
			}
			if r.Every.Cmp(left) < 0 {
				step = r.Every
			}
		}
		if left.Sign() == 0 {
			return stepping, nil
		}
		began := time.Now()
		if err := u.StepBig(ctx, step); err != nil {
			return stepping, StepError{err, " at generation " + notation.Commas(u.Generation()) + r.Subject}
		}
		stepping += time.Since(began)
		left.Sub(left, step)
	}
}

// sample adds u's present generation to the record.
func (r *Run) sample(u *life.Universe) error {
	r.Samples++
	if r.Counted {
		generation, population := u.Generation(), u.Population()
		r.csv = fmt.Appendf(r.csv, "%v,%v\n", generation, population)
		x, _ := generation.Float64()
		y, _ := population.Float64()
		r.points = append(r.points, chart.Point{X: x, Y: y})
		const pointBytes = 64 // with the copies that growing and drawing make
		if err := budget.Bytes(r.MaxMemory).Check("the record of the run", float64(3*len(r.csv)+pointBytes*r.Samples)); err != nil {
			return fmt.Errorf("%w; a larger --every needs less", err)
		}
	}
	if r.Filmed && !u.Rule().Grid().Bounded() {
		r.Reach = r.Reach.Union(u.Bounds())
	}
	return nil
}

// WriteCSV writes the generation and the population of each sample.
func (r *Run) WriteCSV(w io.Writer) error {
	_, err := w.Write(append([]byte("generation,population\n"), r.csv...))
	return err
}

// Chart returns a chart of the population against the generation.
func (r *Run) Chart(title string) *chart.Chart {
	return &chart.Chart{Title: title, XLabel: "Generation", YLabel: "Population", Counts: true, Lines: []chart.Line{{Points: r.points}}}
}

// Film runs the pattern again from its start, and adds each sample to the film. It takes
// a second run because a frame cannot be drawn until Reach is known. Call it once, after Advance.
func (r *Run) Film(ctx context.Context, film *render.Film) error {
	_, err := r.step(ctx, r.start, func(u *life.Universe) error {
		p, err := u.Pattern()
		if err == nil {
			film.Add(p.Cells)
		}
		return err
	})
	return err
}
