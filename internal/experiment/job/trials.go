package job

import (
	"context"
	"time"
)

// Trials is the experiment that brings each series of a job up to Count trials.
type Trials struct {
	Job   Job
	Count int64
}

// Run does the batches that the store lacks. The report is a [FullReport] of those
// and the stored ones, or nil if there are none.
func (t Trials) Run(ctx context.Context, env Env) (Report, error) {
	held, err := t.begin(ctx, env)
	if err != nil {
		return nil, err
	}
	sizes := t.Job.BatchSizes()
	left := float64(t.Count) * float64(len(sizes))
	for _, b := range held.Done {
		left -= float64(max(0, min(b.First+b.Count, t.Count)-b.First))
	}
	if held.Trials() > 0 && env.OnResume != nil {
		env.OnResume(held.Trials(), left)
	}

	began := time.Now()
	done := 0.0
	report := func() Report {
		if done == 0 {
			return held.Total.Report(held.Seconds)
		}
		return held.Total.Report(held.Seconds + time.Since(began).Seconds())
	}
	collect := func(b Batch, result Result) error {
		if env.Store != nil {
			if err := env.Store.Add(b, result); err != nil {
				return err
			}
		}
		held.Total.Add(b, result)
		done += float64(b.Count)
		env.Publish(Progress{Done: done, Share: done / left, Report: report})
		return nil
	}
	run := env.Runner
	if run == nil {
		run = env.Local.Run
	}
	env.Publish(Progress{Report: report})
	err = run(ctx, t.Job, Remaining(sizes, t.Count, held.Done), collect)
	if done == 0 && held.Trials() == 0 {
		return nil, err
	}
	return report(), err
}

// begin probes a job that is new, and returns the results to go on from.
func (t Trials) begin(ctx context.Context, env Env) (Saved, error) {
	if env.Store != nil && env.Store.Held().Job != nil {
		return env.Store.Held(), env.Store.Begin(t.Job)
	}
	nothing := Saved{Job: t.Job, Total: t.Job.NewTotal()}
	if prober, ok := t.Job.(Prober); ok && !env.Force {
		if err := prober.Probe(ctx, env.MaxMemory); err != nil {
			return nothing, err
		}
	}
	if env.Store == nil {
		return nothing, nil
	}
	return nothing, env.Store.Begin(t.Job)
}
