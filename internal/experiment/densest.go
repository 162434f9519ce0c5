package experiment

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/search"
)

// densestFromForm returns the search, for a limited time, for the fullest still life in a square.
func densestFromForm(form job.Form) (job.Experiment, error) {
	side, sideErr := form.Count("Size", 1, 60)
	seconds, err := form.Count("Seconds", 1, int64(job.MaxFormTime.Seconds()))
	return func(ctx context.Context, env job.Env) (job.Report, error) {
		began := time.Now()
		limited, cancel := context.WithTimeout(ctx, time.Duration(seconds)*time.Second)
		defer cancel()
		best, err := search.Densest(limited, search.DensestOptions{
			Width: int(side), Height: int(side), Rule: form.PlaneRule(), Threads: env.Threads, MaxMemory: env.MaxMemory,
			Improved: func(r search.DensestResult) {
				env.Publish(job.Progress{Share: time.Since(began).Seconds() / float64(seconds), Report: func() job.Report { return densestReport(r) }})
			},
		})
		if err != nil {
			return nil, err
		}
		return densestReport(best), ctx.Err()
	}, cmp.Or(sideErr, err)
}

func densestReport(r search.DensestResult) job.Report {
	verdict := fmt.Sprintf("None can have more than %d.", r.UpperBound)
	if r.Proved {
		verdict = "That is proved to be the most."
	}
	cells := notation.Counted(int64(r.Population), "cell")
	return job.Summary{
		Lines: []string{fmt.Sprintf("A still life of %s fits in %dx%[2]d. %s", cells, r.Box.Width, verdict)},
		Cards: []job.Card{{Title: fmt.Sprintf("Still life in %dx%[1]d", r.Box.Width), Note: cells, Cells: r.Pattern.Cells}},
	}
}
