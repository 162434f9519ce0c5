package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"lifelab.example/life/internal/experiment"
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

const (
	showEvery          = 250 * time.Millisecond
	experimentsPortion = 4 // of the memory, for all of them
)

// outcomeOf lays out a report's summary, whose cards are patterns under a rule.
func outcomeOf(s job.Summary, r *rule.Rule) outcome {
	o := outcome{Lines: s.Lines}
	for _, c := range s.Cards {
		var rle strings.Builder
		if pattern.Write(&rle, &pattern.Pattern{Cells: c.Cells, Rule: r, Name: c.Title}, pattern.RLE) == nil {
			o.Cards = append(o.Cards, card{shortened(c.Title), c.Note, render.NewSketch(c.Cells), rle.String()})
		}
	}
	for _, p := range s.Points {
		o.Points = append(o.Points, point{p.Density, p.Final, p.Error, p.Note, p.Rule, fmt.Sprint(p.Seed)})
	}
	return o
}

func (s *Server) startExperiment(tab *session, message []byte) error {
	f, state := tab.lab.Frame(), &tab.experiment
	if f == nil {
		return lab.ErrClosed
	}
	var fields map[string]any
	if err := json.Unmarshal(message, &fields); err != nil {
		return err
	}
	form := job.Form{Fields: map[string]string{}, Board: f.Board, Rules: s.Lab.Rules}
	for name, value := range fields {
		form.Fields[strings.ToLower(name)], _ = value.(string)
	}
	kind := form.Fields["kind"]
	if o := state.latest(); o != nil && o.Running {
		return errors.New("an experiment is running; cancel it first")
	}
	x, err := experiment.FromForm(kind, form)
	if err != nil {
		return err
	}
	select {
	case s.experimenting <- struct{}{}:
	default:
		return fmt.Errorf("this server runs %d experiments at a time, and other tabs have them; try again soon", mostExperiments)
	}
	ctx, stop := context.WithTimeout(tab.ctx, job.MaxFormTime)
	state.mutex.Lock()
	state.stop = stop
	state.mutex.Unlock()
	state.publish(outcome{Kind: kind, Running: true})

	var shownAt time.Time
	var share float64
	env := job.Env{Local: job.Local{Threads: s.Lab.Threads, MaxMemory: s.Lab.MaxMemory / experimentsPortion / mostExperiments}}
	env.OnProgress = func(p job.Progress) {
		share = p.Share
		if share > 0 && time.Since(shownAt) > showEvery {
			o := outcomeOf(p.Report().Summary(false), form.PlaneRule())
			o.Kind, o.Running, o.Share = kind, true, share
			shownAt = time.Now()
			state.publish(o)
		}
	}
	s.work.Go(func() {
		defer stop()
		var o outcome
		report, err := x.Run(ctx, env)
		if report != nil {
			o = outcomeOf(report.Summary(err == nil), form.PlaneRule())
		}
		o.Kind, o.Share = kind, share
		switch {
		case errors.Is(err, context.Canceled):
			o.Lines = append(o.Lines, "Cancelled before the end.")
		case errors.Is(err, context.DeadlineExceeded):
			o.Lines = append(o.Lines, fmt.Sprintf("Stopped after %.0f minutes; the command line has no such limit.", job.MaxFormTime.Minutes()))
		case err != nil:
			o.Error = err.Error()
		}
		<-s.experimenting
		state.publish(o)
	})
	return nil
}
