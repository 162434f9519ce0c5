package job

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
)

// A Search is a job whose batches are not known at the start. It goes in rounds, and the results of each
// decide the batches of the next. It embeds [InRounds], and its NewTotal returns [NewRound].
type Search interface {
	Job
	// NewPlan returns the plan whose JSON was saved, and refuses one that cannot be the search's. Given nil, it returns the first.
	NewPlan(saved []byte) (Plan, error)
}

// A Plan is the state of a search between two rounds. It survives a trip through JSON, and is never changed.
type Plan interface {
	// Batches returns how many batches the round has, which may be none.
	Batches() int
	// Input returns that of one of them, as text.
	Input(batch int) string
	// Ends reports whether a result makes the round's later batches needless.
	Ends(Result) bool
	// Next returns the plan that follows from the results of the batches, up to the first that ends the round.
	Next(ctx context.Context, results []Result, maxMemory int64) (Plan, error)
	// IsOver reports whether there is nothing more to do.
	IsOver() bool
	// Report is given the time that the search has taken.
	Report(seconds float64) FullReport
}

// RoundSchema creates the table that holds a search: its last plan, and the results of that plan's batches.
const RoundSchema = `
CREATE TABLE round (
  first INTEGER PRIMARY KEY, -- of the batch
  data  TEXT NOT NULL        -- JSON: in the first row the plan, and in the others a result
) STRICT;`

// InRounds has the methods of [Job] that are alike for every [Search]. All the batches of a
// search are numbered in one series, and the step to a new plan counts as one of them.
type InRounds struct{}

// BatchSizes says that each batch is one trial.
func (InRounds) BatchSizes() []int64 { return []int64{1} }

// Save adds a result to the round, or puts a new plan in place of all that went before.
func (InRounds) Save(exec Exec, b Batch, result Result) {
	if _, isPlan := result.(Plan); isPlan {
		exec(`DELETE FROM batches WHERE first < ?`, b.First)
		exec(`DELETE FROM round WHERE first < ?`, b.First)
	}
	data, _ := json.Marshal(result) // it is plain data
	exec(`INSERT INTO round VALUES (?, ?)`, b.First, string(data))
}

// A round is a plan, and the results of its batches so far.
type round struct {
	search  Search
	plan    Plan  // nil until there is one
	first   int64 // the number of its first batch
	results map[int]Result
}

// NewRound returns the total of a search that has not begun.
func NewRound(s Search) Total { return &round{search: s} }

func (r *round) batch(i int) Batch {
	return Batch{First: r.first + int64(i), Count: 1, Input: r.plan.Input(i)}
}

func (r *round) Add(b Batch, result Result) {
	if plan, isPlan := result.(Plan); isPlan {
		r.plan, r.first, r.results = plan, b.First+1, map[int]Result{}
	} else {
		r.results[int(b.First-r.first)] = result
	}
}

func (r *round) Load(query Query, done Batches) error {
	var number, rows int64
	var data []byte
	err := query(`SELECT first, data FROM round ORDER BY first`, func() (err error) {
		var result Result
		switch rows++; {
		case !done.Has(0, number) || r.plan != nil && number-r.first >= int64(r.plan.Batches()):
			err = errors.New("it is not of the search")
		case r.plan == nil:
			result, err = r.search.NewPlan(data)
		default:
			result, err = r.search.ParseResult(r.batch(int(number-r.first)), data)
		}
		if err != nil {
			return fmt.Errorf("batch %d cannot be used: %w", number, err)
		}
		r.Add(Batch{First: number}, result)
		return nil
	}, &number, &data)
	if err == nil && rows != done.Trials() {
		return errors.New("a batch has no result")
	}
	if err == nil && r.plan == nil {
		err = r.adopt(r.search)
	}
	return err
}

func (r *round) Report(seconds float64) FullReport { return r.plan.Report(seconds) }

// adopt makes the round one of a search that differs at most in what is not stored, such as how many finds are wanted.
func (r *round) adopt(s Search) (err error) {
	var saved []byte
	if r.plan != nil {
		saved, _ = json.Marshal(r.plan) // it is plain data
	}
	r.search = s
	r.plan, err = s.NewPlan(saved)
	return err
}

// Rounds is the experiment that does a search. Its result is the same with any runner, and after any number of stops.
type Rounds struct{ Search Search }

// Run goes on from what the store holds. The report is that of the last plan, or nil if the search could not begin.
func (s Rounds) Run(ctx context.Context, env Env) (Report, error) {
	var held Saved
	if env.Store != nil {
		if err := env.Store.Begin(s.Search); err != nil {
			return nil, err
		}
		held = env.Store.Held()
	}
	r := cmp.Or(held.Total, NewRound(s.Search)).(*round)
	if err := r.adopt(s.Search); err != nil {
		return nil, err
	}
	if held.Trials() > 0 && env.OnResume != nil {
		env.OnResume(r.first-1+int64(len(r.results)), float64(r.plan.Batches()-len(r.results)))
	}
	began := time.Now()
	report := func() Report { return r.Report(held.Seconds + time.Since(began).Seconds()) }
	collect := func(b Batch, result Result) error {
		if env.Store != nil {
			if err := env.Store.Add(b, result); err != nil {
				return err
			}
		}
		r.Add(b, result)
		env.Publish(Progress{Done: float64(r.first) + float64(len(r.results)), Report: report})
		return nil
	}
	if env.Runner == nil {
		env.Runner = env.Local.Run
	}
	var err error
	if held.Trials() == 0 {
		err = collect(Batch{Count: 1}, r.plan)
	}
	for err == nil && !r.plan.IsOver() {
		err = r.finish(ctx, env, collect)
	}
	return report(), err
}

// finish does the batches that the round needs and lacks, and then collects the next plan.
func (r *round) finish(ctx context.Context, env Env, collect func(Batch, Result) error) error {
	var ended atomic.Bool
	var missing []int
	for i := 0; i < r.plan.Batches() && (r.results[i] == nil || !r.plan.Ends(r.results[i])); i++ {
		if r.results[i] == nil {
			missing = append(missing, i)
		}
	}
	// They are handed out in order. So when one ends the round, those before it are under way.
	batches := func(yield func(Batch) bool) {
		for _, i := range missing {
			if ended.Load() || !yield(r.batch(i)) {
				return
			}
		}
	}
	if len(missing) > 0 {
		if err := env.Runner(ctx, r.search, batches, func(b Batch, result Result) error {
			ended.CompareAndSwap(false, r.plan.Ends(result))
			return collect(b, result)
		}); err != nil {
			return err
		}
	}
	var results []Result
	for i := 0; i < r.plan.Batches() && (i == 0 || !r.plan.Ends(results[i-1])); i++ {
		results = append(results, r.results[i])
	}
	next, err := r.plan.Next(ctx, results, env.MaxMemory)
	if err != nil {
		return err
	}
	return collect(Batch{First: r.first + int64(r.plan.Batches()), Count: 1}, next)
}
