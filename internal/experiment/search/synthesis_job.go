package search

import (
	"context"
	"encoding/json"
	"strconv"

	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// tasksVersion must grow whenever a synthesiser's list of tasks changes, since a stored search refers to it.
const tasksVersion = 1

// A SynthesisJob is the settings of a search for syntheses, as a file or a message holds them.
// The count is left out, so that a stored search can go on for more finds.
type SynthesisJob struct {
	job.InRounds
	Version     int            `json:"version"`
	Rule        string         `json:"rule"`
	Target      geometry.Cells `json:"target"`
	Gliders     int            `json:"gliders"`
	Generations int            `json:"generations"`

	ready *synthesiser // nil if the job has been read
}

// searchInBatches is the search that has a store or a runner.
func (s *synthesiser) searchInBatches(ctx context.Context) (found Syntheses, err error) {
	j := SynthesisJob{Version: tasksVersion, Rule: job.PortableText(s.Rule), Target: cellsAtOrigin(s.Target), Gliders: s.Gliders, Generations: s.Generations, ready: s}
	env := job.Env{Local: job.Local(s.Limits), Runner: s.Runner, Store: s.Store, OnProgress: func(p job.Progress) { p.Report().(synthesisReport).plan.publish() }}
	report, err := job.Rounds{Search: j}.Run(ctx, env)
	if report != nil {
		found = report.(synthesisReport).plan.found()
	}
	return found, ignoreCancellation(ctx, err)
}

// Kind is "synthesis".
func (SynthesisJob) Kind() string { return "synthesis" }

// Validate says what is wrong with the settings, if anything is.
func (j SynthesisJob) Validate() error {
	_, err := j.synthesiser(0)
	return err
}

// NewTotal returns the total of a search that has not begun.
func (j SynthesisJob) NewTotal() job.Total { return job.NewRound(j) }

func (j SynthesisJob) synthesiser(maxMemory int64) (*synthesiser, error) {
	if j.ready != nil {
		return j.ready, nil
	}
	r, err := rule.Parse(j.Rule)
	switch {
	case err != nil:
		return nil, err
	case j.Version != tasksVersion:
		return nil, errOtherVersion
	case j.Generations < 1 || j.Generations > MaxSynthesisGenerations || !isList(j.Target):
		return nil, errOutOfRange
	}
	limits := Limits{Threads: 1, MaxMemory: maxMemory}
	return newSynthesiser(SynthesisOptions{Limits: limits, Target: pattern.Cells(j.Target.Tree()), Rule: r, Gliders: j.Gliders, Generations: j.Generations})
}

// NewPlan returns the plan whose JSON was saved, or the first.
func (j SynthesisJob) NewPlan(saved []byte) (job.Plan, error) {
	s, err := j.synthesiser(0)
	if err != nil {
		return nil, err
	}
	p := s.newPlan()
	if saved == nil {
		return p, nil
	} else if err := json.Unmarshal(saved, p); err != nil {
		return nil, err
	} else if p.Done < 0 || p.Done > len(s.tasks) {
		return nil, errNotOfTheSearch
	} else if err := s.check(p.synthesisResult); err != nil {
		return nil, err
	}
	finds := p.Finds
	p.Finds = nil
	p.addFinds(finds)
	return p, nil
}

// check refuses a result that has been read, unless each find becomes the target when it is run.
func (s *synthesiser) check(r synthesisResult) error {
	const gliderPopulation, maxSide = 5, 1 << 16
	if min(r.Collisions, r.Unsettled) < 0 {
		return errNotOfTheSearch
	}
	for _, f := range r.Finds {
		isGliders := len(f.Cells) == gliderPopulation*s.Gliders && isList(f.Cells) && box{width: maxSide, height: maxSide}.holds(f.Cells)
		if !isGliders || f.Generations < 0 || f.Generations > 2*(s.Generations+maxThirdTime) {
			return errNotOfTheSearch
		}
		phases, err := simulate(s.Rule, f.Cells, f.Generations)
		if err != nil {
			return err
		} else if f.TargetGeneration == noMatch || s.target.matchCells(phases[f.Generations]) != f.TargetGeneration {
			return errWrongFind
		}
	}
	return nil
}

// NewWorker returns what does tasks on one goroutine.
func (j SynthesisJob) NewWorker(maxMemory int64) (job.Worker, error) {
	s, err := j.synthesiser(maxMemory)
	return func(ctx context.Context, b job.Batch) (job.Result, error) {
		task, err := strconv.Atoi(b.Input)
		if err != nil || task < 0 || task >= len(s.tasks) {
			return nil, errNotOfTheSearch
		}
		return s.runTask(ctx, task)
	}, err
}

// ParseResult reads a result from another machine or a file.
func (j SynthesisJob) ParseResult(_ job.Batch, data []byte) (job.Result, error) {
	var r synthesisResult
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, err
	} else if len(r.Finds) == 0 && min(r.Collisions, r.Unsettled) >= 0 { // which saves making a synthesiser
		return r, nil
	}
	s, err := j.synthesiser(0)
	if err != nil {
		return nil, err
	}
	return r, s.check(r)
}
