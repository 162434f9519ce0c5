// Package job says what an experiment is, and runs the ones that are a number of trials.
//
// Every experiment takes one path: checked settings, a runner, an optional store, and
// a report. A [Job] is an experiment that can be cut into batches. A batch's result
// depends only on the job and the batch, and results merge in any order. That alone gives
// equal answers at any thread count, resuming, and safe retries on other machines.
package job

import (
	"context"
	"io"
	"iter"

	"lifelab.example/life/internal/media/chart"
)

// An Experiment runs with settings that have been checked. It may return a report
// together with an error: what was found before that.
type Experiment func(context.Context, Env) (Report, error)

// An Env is what an experiment runs on. The zero Env is every core of this machine, and keeps nothing.
type Env struct {
	Local
	Runner Runner // nil means Local.Run
	Store  Store  // nil keeps nothing

	// OnProgress, if not nil, is called often, and from one goroutine at a time.
	OnProgress func(Progress)
	// OnResume, if not nil, is told how many trials the store holds, and how many are left to do.
	OnResume func(held int64, left float64)
}

// Progress says how far an experiment has got.
type Progress struct {
	Done  float64 // trials, or whatever else it counts
	Share float64 // of all the work, from 0 to 1
	// Report makes the report so far, which takes a moment. It is valid only during OnProgress.
	Report func() Report
}

// Publish calls OnProgress, if there is one.
func (e Env) Publish(p Progress) {
	if e.OnProgress != nil {
		e.OnProgress(p)
	}
}

// A Report is what an experiment has found.
type Report interface {
	// Summary is told whether the experiment has run to its end.
	Summary(finished bool) Summary
}

// A FullReport is a job's report, which the command line prints. It marshals as JSON.
type FullReport interface {
	Report
	// Text returns lines in which tabs part the columns, and closing sentences that may be wrapped.
	Text() (lines, sentences []string)
	// Table returns a header and rows, for a spreadsheet.
	Table() [][]string
}

// What a report may offer besides.
type (
	// A Charter can be drawn as a chart.
	Charter interface{ Chart() *chart.Chart }
	// A Pager can be written as a web page.
	Pager interface{ WriteHTML(io.Writer) error }
	// A Refiner has approximate figures, and makes them exact for as long as the context allows.
	Refiner interface{ Refine(context.Context, Local) }
)

// A Job is the settings of an experiment that is done in batches. It and its
// results are plain data, which survives a trip through JSON.
type Job interface {
	// Kind is the job's name in the table of kinds, in files and in orders to workers.
	Kind() string
	// Validate says what is wrong with the settings, if anything is.
	Validate() error
	// BatchSizes returns, for each series, the most trials in a batch.
	BatchSizes() []int64
	// NewWorker returns what runs batches on one goroutine.
	NewWorker(maxMemory int64) (Worker, error)
	// ParseResult reads a result from another machine, and refuses one that cannot be the batch's.
	ParseResult(b Batch, data []byte) (Result, error)
	// NewTotal returns the total of no batches.
	NewTotal() Total
	// Save adds a batch's result to the kind's tables in a result file.
	Save(Exec, Batch, Result)
}

// Noun returns what a job is called in a sentence: its kind, unless it has a method Noun.
func Noun(j Job) string {
	if named, ok := j.(interface{ Noun() string }); ok {
		return named.Noun()
	}
	return j.Kind()
}

// A Creator is a job that puts rows in its tables before any batch is done.
type Creator interface{ Create(Exec) }

// A Result is what one batch gives. Each kind of job has its own type.
type Result any

// A Worker runs a batch, whole or not at all.
type Worker func(context.Context, Batch) (Result, error)

// A Total sums up the results of a job's batches. Their order never matters.
type Total interface {
	Add(Batch, Result)
	// Load adds the results that Save has put in a file, and refuses any that those batches cannot have given.
	Load(query Query, done Batches) error
	// Report is given the time that the trials took.
	Report(seconds float64) FullReport
}

// A Runner does the given batches of a job, and gives each result to collect, one at a
// time. It stops at the first error.
type Runner func(ctx context.Context, j Job, batches iter.Seq[Batch], collect func(Batch, Result) error) error

// A Store keeps one job's results.
type Store interface {
	// Held returns what the store had when it was opened. Its Job is nil if that was nothing.
	Held() Saved
	// Begin records the job in an empty store, or checks that it is the one that is held.
	Begin(Job) error
	// Add records a batch, whole or not at all.
	Add(Batch, Result) error
}

// Saved is a job and its results so far.
type Saved struct {
	Job     Job
	Total   Total
	Done    Batches
	Seconds float64
}

// Trials returns how many trials are done.
func (s Saved) Trials() int64 { return s.Done.Trials() }

// An Exec adds an SQL statement to a transaction, whose commit reports any error.
type Exec func(statement string, args ...any)

// A Query runs an SQL query. It scans each row into the variables, and then calls visit.
type Query func(query string, visit func() error, into ...any) error
