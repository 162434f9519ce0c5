package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// An outcome is what an experiment has found so far. _client/src/experiments.ts has its twin.
type outcome struct {
	Kind    string   `json:"kind"`
	Running bool     `json:"running"`
	Share   float64  `json:"share"`
	Error   string   `json:"error,omitempty"`
	Lines   []string `json:"lines,omitempty"`
	Cards   []card   `json:"cards,omitempty"`
	Points  []point  `json:"points,omitempty"`
}

// A card is a pattern that a click puts on the board.
type card struct {
	Title  string        `json:"title"`
	Note   string        `json:"note"`
	Sketch render.Sketch `json:"sketch"`
	RLE    string        `json:"rle"`
}

// A point of a sweep's chart has what it takes to set up its first run.
type point struct {
	Density float64 `json:"density"`
	Final   float64 `json:"final"`
	Error   float64 `json:"error"`
	Note    string  `json:"note"`
	Rule    string  `json:"rule"`
	Seed    string  `json:"seed"`
}

// experimentState is a session's one experiment, running or ended.
type experimentState struct {
	changed chan struct{}
	mutex   sync.Mutex
	outcome *outcome
	stop    context.CancelFunc
}

func (e *experimentState) latest() *outcome {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.outcome
}

func (e *experimentState) publish(o outcome) {
	e.mutex.Lock()
	e.outcome = &o
	e.mutex.Unlock()
	select {
	case e.changed <- struct{}{}:
	default:
	}
}

func (e *experimentState) cancel() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.stop != nil {
		e.stop()
	}
}

// A trial is one run of an experiment: what was typed, and what it may use.
type trial struct {
	Kind, Size, Runs, Soups, Seconds string

	board *pattern.Pattern
	rules rule.Library
	local job.Local
	// show publishes what it is given to make, unless it has just done so.
	show func(func() outcome)
}

// experiments check what was typed, and return the work. That gives what it has, even with an error.
var experiments = map[string]func(trial) (func(context.Context) (outcome, error), error){
	"identify": identifyBoard, "sweep": sweepDensities, "census": takeCensus, "densest": findDensest,
}

const (
	showEvery          = 250 * time.Millisecond
	longestExperiment  = 10 * time.Minute
	experimentsPortion = 4 // of the memory, for all of them
)

func (s *Server) startExperiment(tab *session, message []byte) error {
	f, state := tab.lab.Frame(), &tab.experiment
	if f == nil {
		return lab.ErrClosed
	}
	var t trial
	if err := json.Unmarshal(message, &t); err != nil {
		return err
	} else if experiments[t.Kind] == nil {
		return fmt.Errorf("there is no experiment %q", t.Kind)
	} else if o := state.latest(); o != nil && o.Running {
		return errors.New("an experiment is running; cancel it first")
	}
	var shownAt time.Time
	t.board, t.rules = f.Board, s.Lab.Rules
	t.local = job.Local{Threads: s.Lab.Threads, MaxMemory: s.Lab.MaxMemory / experimentsPortion / mostExperiments}
	t.show = func(soFar func() outcome) {
		if time.Since(shownAt) > showEvery {
			o := soFar()
			o.Kind, o.Running, shownAt = t.Kind, true, time.Now()
			state.publish(o)
		}
	}
	work, err := experiments[t.Kind](t)
	if err != nil {
		return err
	}
	select {
	case s.experimenting <- struct{}{}:
	default:
		return fmt.Errorf("this server runs %d experiments at a time, and other tabs have them; try again soon", mostExperiments)
	}
	ctx, stop := context.WithTimeout(tab.ctx, longestExperiment)
	state.mutex.Lock()
	state.stop = stop
	state.mutex.Unlock()
	state.publish(outcome{Kind: t.Kind, Running: true})
	s.work.Go(func() {
		defer stop()
		o, err := work(ctx)
		switch o.Kind = t.Kind; {
		case errors.Is(err, context.Canceled):
			o.Lines = append(o.Lines, "Cancelled before the end.")
		case errors.Is(err, context.DeadlineExceeded):
			o.Lines = append(o.Lines, fmt.Sprintf("Stopped after %.0f minutes; the command line has no such limit.", longestExperiment.Minutes()))
		case err != nil:
			o.Error = err.Error()
		}
		<-s.experimenting
		state.publish(o)
	})
	return nil
}
