package session

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"lifelab.example/life/internal/experiment"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// Experiments says what the experiments of a server's sessions may use between them.
type Experiments struct {
	Queue     *Queue
	MaxMemory int64 // for each
}

// CancelExperiment stops the experiment, if one is running.
func (s *Session) CancelExperiment() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.stopExperiment()
}

func (s *Session) publish(o protocol.Outcome) {
	s.outcome.Store(&o)
	signal(s.outcomeChanged)
}

// startExperiment checks a form, and runs its experiment in the background.
func (s *Session) startExperiment(c protocol.StartExperiment) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	f := s.Frame()
	if f == nil {
		return lab.ErrClosed
	} else if o := s.outcome.Load(); o != nil && o.Running {
		return errors.New("an experiment is running; cancel it first")
	}
	form := job.Form{Fields: c.Fields, Board: f.Board, Rules: s.options.Rules}
	run, recipe, err := experiment.Prepare(c.Kind, &form)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	s.stopExperiment = stop
	turn := s.experiments.Queue.join()
	first := protocol.Outcome{Kind: c.Kind, Running: true, Place: turn.place(), Recipe: recipe}
	s.publish(first)
	s.running.Go(func() {
		defer stop()
		s.Guard(func() { s.publish(s.runExperiment(ctx, s.inTurn(turn, run), first, form.PlaneRule())) })
	})
	return nil
}

// runExperiment publishes outcomes that follow from the first, and returns the last. Its cards are patterns under the rule r.
func (s *Session) runExperiment(ctx context.Context, run job.Experiment, o protocol.Outcome, r *rule.Rule) protocol.Outcome {
	const publishEvery = 250 * time.Millisecond
	var publishedAt time.Time
	o.Place = 0
	report, err := run(ctx, job.Env{
		Local: job.Local{Threads: s.options.Threads, MaxMemory: s.experiments.MaxMemory},
		OnProgress: func(p job.Progress) {
			o.Share = p.Share
			if p.Share > 0 && time.Since(publishedAt) > publishEvery {
				s.publish(withSummary(o, p.Report().Summary(false), r))
				publishedAt = time.Now()
			}
		},
	})
	o.Running = false
	if report != nil {
		o = withSummary(o, report.Summary(err == nil), r)
	}
	if full, ok := report.(job.FullReport); ok {
		o.Table = full.Table()
	}
	switch {
	case errors.Is(err, context.Canceled):
		o.Lines = append(o.Lines, "Cancelled before the end.")
	case errors.Is(err, context.DeadlineExceeded):
		o.Lines = append(o.Lines, fmt.Sprintf("Stopped after %.0f minutes; the command line has no such limit.", job.MaxFormTime.Minutes()))
	case err != nil:
		o.Error = lab.ErrorText(err)
	}
	return o
}

// withSummary adds a report's summary to an outcome that has none.
func withSummary(o protocol.Outcome, s job.Summary, r *rule.Rule) protocol.Outcome {
	o.Lines, o.Points = s.Lines, s.Points
	o.Figures, o.PeriodMap = s.Figures, s.PeriodMap
	for _, c := range s.Cards {
		var rle strings.Builder
		if pattern.Write(&rle, &pattern.Pattern{Cells: c.Cells, Rule: r, Name: c.Title}, pattern.RLE) == nil {
			o.Cards = append(o.Cards, protocol.Card{Title: lab.Shortened(c.Title), Note: c.Note, Kind: c.Kind, Period: c.Period, Sketch: render.NewSketch(c.Cells), RLE: rle.String()})
		}
	}
	return o
}

// replay sets up a sweep's run. Its rule is built in or is in ruleFile, whatever has since been supplied under that name.
func (s *Session) replay(ctx context.Context, fields map[string]string, ruleFile io.Reader) error {
	density, err := strconv.ParseFloat(fields["density"], 64)
	if err != nil {
		return fmt.Errorf("%q is not a density", fields["density"])
	}
	emptyBoard := strings.NewReader("x = 0, y = 0, rule = " + fields["rule"] + "\n!\n")
	p, err := pattern.Loader{MaxMemory: s.memory.Load() / 2}.Read(ctx, "the run", io.MultiReader(emptyBoard, ruleFile))
	if err != nil {
		return err
	}
	return s.Do(lab.Replay{Rule: p.Rule, Density: density, Seed: fields["seed"]})
}

// checkOutput judges a program's output at once, without a turn in the queue.
func (s *Session) checkOutput(ctx context.Context, fields map[string]string, output io.Reader) (*protocol.Outcome, error) {
	f := s.Frame()
	if f == nil {
		return nil, lab.ErrClosed
	}
	summary, recipe, r, err := experiment.CheckOutput(ctx, job.Form{Fields: fields, Board: f.Board}, output)
	if err != nil {
		return nil, err
	}
	return new(withSummary(protocol.Outcome{Kind: "check", Share: 1, Recipe: recipe}, summary, r)), nil
}
