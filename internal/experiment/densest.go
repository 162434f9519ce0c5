package experiment

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"lifelab.example/life"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// densestFromForm returns the search, for a limited time, for the fullest still life in a square.
func densestFromForm(form job.Form) (job.Experiment, error) {
	side, sideErr := form.Count("Size", 1, 60)
	seconds, err := form.Seconds()
	return func(ctx context.Context, env job.Env) (job.Report, error) {
		began := time.Now()
		limited, cancel := context.WithTimeout(ctx, time.Duration(seconds)*time.Second)
		defer cancel()
		blocks := stillBlocks(ctx, form.PlaneRule(), side)
		best, err := search.Densest(limited, search.DensestOptions{
			Width: int(side), Height: int(side), Rule: form.PlaneRule(), Threads: env.Threads, MaxMemory: env.MaxMemory,
			Improved: func(r search.DensestResult) {
				env.Publish(job.Progress{Share: time.Since(began).Seconds() / float64(seconds), Report: func() job.Report { return densestSummary(r, blocks) }})
			},
		})
		if err != nil {
			return nil, err
		}
		s := densestSummary(best, blocks)
		if !best.Proved && ctx.Err() == nil {
			s.Lines = append(s.Lines, "Time ran out, so this is only the best so far; more seconds may find a fuller one.")
		}
		return s, ctx.Err()
	}, cmp.Or(sideErr, err)
}

// stillBlocks fills a square with blocks, to stand for the search until it has a board. It returns no cells if a rule would change them.
func stillBlocks(ctx context.Context, r *rule.Rule, side int64) pattern.Cells {
	var builder pattern.Builder
	used := (side + 1) / 3 * 3
	for i := range used * used {
		if x, y := i%used, i/used; x%3 < 2 && y%3 < 2 {
			builder.Set(x, y, 1)
		}
	}
	blocks := builder.Cells()
	u, err := life.NewContext(ctx, &pattern.Pattern{Cells: blocks, Rule: r})
	if err != nil || u.Step(ctx, 1) != nil {
		return pattern.Cells{}
	}
	if next, err := u.Pattern(); err != nil || !quad.Tree(next.Cells).Equal(quad.Tree(blocks)) {
		return pattern.Cells{}
	}
	return blocks
}

// densestSummary shows the search's board, or the blocks if they are fuller.
func densestSummary(r search.DensestResult, blocks pattern.Cells) job.Summary {
	best := r.Pattern.Cells
	if blocks.Population().Cmp(best.Population()) > 0 {
		best = blocks
	}
	verdict := fmt.Sprintf("None can have more than %d.", r.UpperBound)
	if r.Proved {
		verdict = "That is proved to be the most."
	} else if best.Empty() {
		return job.Summary{Lines: []string{"No still life has been found yet. " + verdict}}
	}
	cells := notation.Counted(best.Population().Int64(), "cell")
	return job.Summary{
		Lines: []string{fmt.Sprintf("A still life of %s fits in %dx%[2]d. %s", cells, r.Box.Width, verdict)},
		Cards: []job.Card{{Title: fmt.Sprintf("Still life in %dx%[1]d", r.Box.Width), Note: cells, Cells: best}},
	}
}
