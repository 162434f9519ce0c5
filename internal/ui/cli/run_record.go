package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/media/chart"
	"lifelab.example/life/internal/media/render"
)

// recordFlags ask for the course of a run, and not only its end.
type recordFlags struct {
	csvPath, plotPath string
	every             *big.Int // generations between samples; nil if nothing is recorded
	frameTime         time.Duration
}

// A run of up to the first number of generations is sampled at each. A longer one
// gets at most the second number of samples, a power of two apart, as suits HashLife.
const (
	everyRow, spreadRows     = 100_000, 2048
	everyFrame, spreadFrames = 200, 200
	// maxSamples limits what --every can ask for, since the samples are kept in memory.
	maxSamples = 5_000_000
)

func (f *recordFlags) add(c *cobra.Command) {
	flags := c.Flags()
	flags.StringVar(&f.csvPath, "csv", "", "write the population against the generation to `FILE`")
	flags.StringVar(&f.plotPath, "plot", "", "chart the population against the generation in `FILE`, a .png or .svg")
	flags.Var(parsed(&f.every, notation.Count), "every", "for --csv, --plot and a .gif, take every `N`th generation (default: 1, or more in a long run)")
	flags.DurationVar(&f.frameTime, "frame-time", 100*time.Millisecond, "how long a .gif shows each frame, a `TIME` such as 50ms")
}

// check refuses what cannot be recorded, and settles how often to sample.
func (f *recordFlags) check(generations *big.Int, filming bool) error {
	recording := filming || f.csvPath != "" || f.plotPath != ""
	switch {
	case !recording && f.every != nil:
		return usagef("--every goes with --csv, --plot or a .gif")
	case !recording:
		return nil
	case f.frameTime <= 0 || f.frameTime > time.Minute:
		return usagef("--frame-time must be more than 0 and at most a minute")
	case f.every == nil && filming:
		f.every = samplingStep(generations, everyFrame, spreadFrames)
	case f.every == nil:
		f.every = samplingStep(generations, everyRow, spreadRows)
	case f.every.Sign() == 0:
		return usagef("--every must be 1 or more")
	case new(big.Int).Div(generations, f.every).Cmp(big.NewInt(maxSamples)) > 0:
		return usagef("--every %v would take more than %d samples; make it larger", f.every, maxSamples)
	}
	_, err := plotFormat(f.plotPath)
	return err
}

func samplingStep(generations *big.Int, allUpTo, spread int64) *big.Int {
	if generations.Cmp(big.NewInt(allUpTo)) <= 0 {
		return big.NewInt(1)
	}
	return new(big.Int).Lsh(big.NewInt(1), uint(new(big.Int).Div(generations, big.NewInt(spread)).BitLen()))
}

// A runLog is the samples of a run.
type runLog struct {
	samples int
	csv     []byte
	line    chart.Line
	reach   grid.Box // holds every sample's cells, if the run is filmed
}

func (j *runJob) logInto(log *runLog) func(*life.Universe) error {
	return func(u *life.Universe) error {
		log.samples++
		if j.record.csvPath != "" || j.record.plotPath != "" {
			generation, population := u.Generation(), u.Population()
			log.csv = fmt.Appendf(log.csv, "%v,%v\n", generation, population)
			x, _ := generation.Float64()
			y, _ := population.Float64()
			log.line.Points = append(log.line.Points, chart.Point{X: x, Y: y})
			const chartBytes = 64 // with the copies that growing and drawing make
			if err := budget.Bytes(j.maxMemory).Check("the record of the run", float64(3*len(log.csv)+chartBytes*log.samples)); err != nil {
				return fmt.Errorf("%w; a larger --every needs less", err)
			}
		}
		if j.isFilming() && !u.Rule().Grid().Bounded() {
			log.reach = log.reach.Union(u.Bounds())
		}
		return nil
	}
}

// saveAll writes each file that was asked for, whether or not another fails.
func (j *runJob) saveAll(ctx context.Context, log *runLog, replay *life.Universe) error {
	var errs []error
	if j.record.csvPath != "" {
		errs = append(errs, j.write(ctx, target{path: j.record.csvPath}, func(w io.Writer) error {
			_, err := w.Write(append([]byte("generation,population\n"), log.csv...))
			return err
		}))
	}
	if j.record.plotPath != "" {
		title := strings.TrimPrefix(fmt.Sprintf("%.60s, under %.60s", notation.Printable(j.name), j.universe.Rule()), ", under ")
		errs = append(errs, j.writeChart(ctx, j.record.plotPath, &chart.Chart{Title: title, XLabel: "Generation", YLabel: "Population", Counts: true, Lines: []chart.Line{log.line}}))
	}
	if j.isFilming() {
		errs = append(errs, j.saveFilm(ctx, log, replay))
	} else if j.output != nil {
		p, err := j.universe.Pattern()
		if err == nil {
			err = j.app.save(ctx, *j.output, &j.save, p)
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// saveFilm runs the pattern again, now that it is known how far the frame must reach.
func (j *runJob) saveFilm(ctx context.Context, log *runLog, replay *life.Universe) error {
	first, err := replay.Pattern()
	if err != nil {
		return err
	}
	film := render.Film{FrameTime: j.record.frameTime}
	if film.Frame, err = j.frame(&j.save, first, log.reach, float64(log.samples)); err != nil {
		return err
	}
	_, err = j.advance(ctx, replay, func(u *life.Universe) error {
		p, err := u.Pattern()
		if err == nil {
			film.Add(p.Cells)
		}
		return err
	})
	if err != nil {
		return err
	}
	return j.write(ctx, *j.output, film.Write)
}
