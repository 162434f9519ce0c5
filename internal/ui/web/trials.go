package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"lifelab.example/life/grid"
	"lifelab.example/life/identify"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/experiment/sweep"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

const mostCards = 120

func typed(name, text string, least, most int64) (int64, error) {
	n, err := notation.Between(least, most)(strings.TrimSpace(text))
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return n, nil
}

func (t trial) planeRule() *rule.Rule { return t.board.Rule.WithGrid(grid.Grid{}) }

func (o *outcome) addCard(p *pattern.Pattern, note string) {
	var rle strings.Builder
	if len(o.Cards) < mostCards && pattern.Write(&rle, p, pattern.RLE) == nil {
		o.Cards = append(o.Cards, card{shortened(p.Name), note, render.NewSketch(p.Cells), rle.String()})
	}
}

func (o *outcome) addObject(r *rule.Rule, apgcode, name, note string) {
	if p, err := pattern.Parse(apgcode); err == nil { // else it is a code without cells, for something that grows
		o.addCard(&pattern.Pattern{Cells: p.Cells, Rule: r, Name: cmp.Or(name, apgcode)}, note)
	}
}

func identifyBoard(t trial) (func(context.Context) (outcome, error), error) {
	return func(ctx context.Context) (o outcome, err error) {
		limits := identify.Limits{Threads: t.local.Threads, MaxMemory: t.local.MaxMemory, Progress: func(generations int64, share float64) {
			t.show(func() outcome {
				return outcome{Share: share, Lines: []string{"Watched " + notation.Counted(generations, "generation") + " so far."}}
			})
		}}
		v, err := limits.Pattern(ctx, t.board)
		if err != nil {
			return o, err
		}
		if o.Lines = []string{v.String()}; t.board.Generation.Sign() > 0 && v.Lifespan > 0 {
			o.Lines = append(o.Lines, "That is counted from generation "+notation.Short(t.board.Generation)+".")
		}
		if v.Apgcode != "" {
			o.Lines = append(o.Lines, "Its apgcode is "+shortened(v.Apgcode)+".")
		}
		for _, object := range v.Objects {
			o.addObject(t.planeRule(), object.Apgcode, object.Name, "× "+humanize.Comma(object.Count))
		}
		return o, nil
	}, nil
}

func sweepDensities(t trial) (func(context.Context) (outcome, error), error) {
	side, err := typed("Size", t.Size, 4, 1024)
	if err != nil {
		return nil, err
	}
	runs, err := typed("Runs", t.Runs, 1, 1000)
	if err != nil {
		return nil, err
	}
	torus, _ := grid.New(grid.Torus, side, side) // the side is within its limits
	board := sweep.Board{Rule: t.board.Rule.WithGrid(torus).String(), Width: side, Height: side}
	s := sweep.Sweep{Boards: []sweep.Board{board}, Densities: sweep.DefaultDensities(), Seed: mathrand.Int64N(1e6), Generations: sweep.DefaultGenerations}
	if err := cmp.Or(s.AddRuleFile(t.rules, t.board.Rule), s.Validate()); err != nil {
		return nil, err
	}
	return func(ctx context.Context) (outcome, error) {
		tally, done := sweep.Tally{}, int64(0)
		soFar := func() outcome {
			o, report := outcome{Share: float64(done) / float64(runs) / float64(len(s.Densities))}, s.Report(tally, 0)
			for _, row := range report.Rows {
				note := fmt.Sprintf("From %.0f%% to %.2f%%. Of %s, %d died, %d froze, %d cycled and %d were still active.",
					100*row.Density, 100*row.FinalDensity, notation.Counted(row.Runs, "run"), row.Died, row.Froze, row.Cycled, row.Active)
				o.Points = append(o.Points, point{row.Density, row.FinalDensity, *cmp.Or(row.Stderr, new(0.0)), note, board.Rule, fmt.Sprint(s.Seed)})
			}
			if o.Lines = []string{fmt.Sprintf("%v, seed %d.", board, s.Seed)}; o.Share == 1 {
				o.Lines = append(o.Lines, report.Findings...)
			}
			return o
		}
		err := job.Run(ctx, t.local, s, job.Remaining(s.BatchSizes(), runs, nil), func(b job.Batch, results []sweep.Run) error {
			tally.Add(b, results)
			done += b.Count
			t.show(soFar)
			return nil
		})
		return soFar(), err
	}, nil
}

func takeCensus(t trial) (func(context.Context) (outcome, error), error) {
	soups, err := typed("Soups", t.Soups, 1, 10_000_000)
	if err != nil {
		return nil, err
	}
	c, err := census.New(t.planeRule(), "k_"+rand.Text()[:8], "C1", census.DefaultGenerations)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) (outcome, error) {
		if err := c.Probe(ctx, t.local.MaxMemory); err != nil {
			return outcome{}, err
		}
		var tally census.Tally
		// The gallery has no use for exact lifespans, which is all that a report takes time for.
		hurried, hurry := context.WithCancel(ctx)
		hurry()
		soFar := func() outcome {
			report, err := c.Report(hurried, t.local, &tally, 0)
			if err != nil {
				return outcome{Error: err.Error()}
			}
			o := outcome{Share: float64(tally.Soups) / float64(soups), Lines: []string{fmt.Sprintf("%s from the seed %s left %s of %s; %s did not settle.",
				notation.Counted(report.Soups, "soup"), c.Root, notation.Counted(report.Total, "object"), notation.Counted(int64(len(report.Objects)), "sort"), humanize.Comma(report.Unsettled))}}
			// Past the limit the commonest and the rarest are shown.
			for i, row := range report.Objects {
				if i < mostCards/2 || i >= len(report.Objects)-mostCards/2 {
					o.addObject(t.planeRule(), row.Apgcode, row.Name, humanize.Comma(row.Count)+" · "+census.Percent(row.Share))
				}
			}
			if len(report.Objects) > mostCards {
				o.Lines = append(o.Lines, fmt.Sprintf("These are the %d commonest and the %[1]d rarest.", mostCards/2))
			}
			return o
		}
		err := job.Run(ctx, t.local, c, job.Remaining(c.BatchSizes(), soups, nil), func(_ job.Batch, more *census.Tally) error {
			tally.Merge(more)
			t.show(soFar)
			return nil
		})
		return soFar(), err
	}, nil
}

func findDensest(t trial) (func(context.Context) (outcome, error), error) {
	side, err := typed("Size", t.Size, 1, 60)
	if err != nil {
		return nil, err
	}
	seconds, err := typed("Seconds", t.Seconds, 1, int64(longestExperiment.Seconds()))
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) (outcome, error) {
		began, limit := time.Now(), time.Duration(seconds)*time.Second
		describe := func(r search.DensestResult) outcome {
			o := outcome{Share: float64(time.Since(began)) / float64(limit)}
			verdict := fmt.Sprintf("None can have more than %d.", r.UpperBound)
			if r.Proved {
				verdict = "That is proved to be the most."
			}
			o.Lines = []string{fmt.Sprintf("A still life of %s fits in %dx%[2]d. %s", notation.Counted(int64(r.Population), "cell"), side, verdict)}
			o.addCard(&pattern.Pattern{Cells: r.Pattern.Cells, Rule: r.Pattern.Rule, Name: fmt.Sprintf("Still life in %dx%[1]d", side)}, notation.Counted(int64(r.Population), "cell"))
			return o
		}
		limited, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		best, err := search.Densest(limited, search.DensestOptions{
			Width: int(side), Height: int(side), Rule: t.planeRule(), Threads: t.local.Threads, MaxMemory: t.local.MaxMemory,
			Improved: func(r search.DensestResult) { t.show(func() outcome { return describe(r) }) },
		})
		if err != nil {
			return outcome{}, err
		}
		return describe(best), ctx.Err()
	}, nil
}
