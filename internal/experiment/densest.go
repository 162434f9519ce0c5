package experiment

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/rule"
)

// densest is the experiment that searches, for a limited time, for the fullest still life in a square.
type densest struct {
	rule  *rule.Rule
	side  int
	limit time.Duration
}

func densestFromForm(form job.Form) (job.Experiment, error) {
	side, sideErr := form.Count("Size", 1, 60)
	seconds, err := form.Count("Seconds", 1, int64(job.MaxFormTime.Seconds()))
	return densest{form.PlaneRule(), int(side), time.Duration(seconds) * time.Second}, cmp.Or(sideErr, err)
}

func (x densest) Run(ctx context.Context, env job.Env) (job.Report, error) {
	began := time.Now()
	limited, cancel := context.WithTimeout(ctx, x.limit)
	defer cancel()
	best, err := search.Densest(limited, search.DensestOptions{
		Width: x.side, Height: x.side, Rule: x.rule, Threads: env.Threads, MaxMemory: env.MaxMemory,
		Improved: func(r search.DensestResult) {
			env.Publish(job.Progress{Share: float64(time.Since(began)) / float64(x.limit), Report: func() job.Report { return x.report(r) }})
		},
	})
	if err != nil {
		return nil, err
	}
	return x.report(best), ctx.Err()
}

func (x densest) report(r search.DensestResult) job.Report {
	verdict := fmt.Sprintf("None can have more than %d.", r.UpperBound)
	if r.Proved {
		verdict = "That is proved to be the most."
	}
	cells := notation.Counted(int64(r.Population), "cell")
	return job.Summary{
		Lines: []string{fmt.Sprintf("A still life of %s fits in %dx%[2]d. %s", cells, x.side, verdict)},
		Cards: []job.Card{{Title: fmt.Sprintf("Still life in %dx%[1]d", x.side), Note: cells, Cells: r.Pattern.Cells}},
	}
}
