package experiment

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"lifelab.example/life/identify"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/experiment/source"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

// A finding is how a search for one pattern ended.
type finding struct {
	outcome search.Outcome
	wanted  string // such as "oscillator with period 3 in 7x7"
	cards   []job.Card
	remark  string
}

// timedSearch returns the experiment that searches for as long as the form's Seconds.
func timedSearch(form job.Form, find func(context.Context, job.Env) (finding, error)) (job.Experiment, error) {
	seconds, err := form.Seconds()
	return func(ctx context.Context, env job.Env) (job.Report, error) {
		limited, cancel := context.WithTimeout(ctx, time.Duration(seconds)*time.Second)
		defer cancel()
		f, err := find(limited, env)
		if err != nil {
			return nil, err
		}
		line := fmt.Sprintf("Found one %s.", f.wanted)
		switch {
		case f.outcome == search.None:
			line = fmt.Sprintf("There is no %s.", f.wanted)
		case f.outcome == search.Timeout && ctx.Err() != nil:
			return nil, ctx.Err()
		case f.outcome == search.Timeout:
			line = fmt.Sprintf("Time ran out, with no %s found. There may still be one.", f.wanted)
		}
		return job.Summary{Lines: []string{strings.TrimSpace(line + " " + f.remark)}, Cards: f.cards}, nil
	}, err
}

// gunFromForm returns the search for a collision of two named patterns that makes a gun.
func gunFromForm(form job.Form) (job.Experiment, error) {
	o := search.CollideOptions{
		Rule: form.PlaneRule(), Goal: search.Goal{Kind: identify.Gun}, Count: 1,
		Range: search.DefaultRange, Lead: search.DefaultLead, Generations: search.DefaultGenerations,
	}
	for i, label := range []string{"First", "Second"} {
		part, err := source.Named(context.Background(), pattern.Loader{Rule: o.Rule}, form.Text(label))
		if err != nil {
			return nil, fmt.Errorf("%s: %w; Patterns lists those that are built in", label, err)
		}
		o.Parts[i] = part.Cells
	}
	return timedSearch(form, func(ctx context.Context, env job.Env) (finding, error) {
		o.Limits = search.Limits(env.Local)
		o.Progress = func(placements int, share float64) {
			env.Publish(job.Progress{Share: share, Report: func() job.Report {
				return job.Summary{Lines: []string{"Tried " + notation.Counted(int64(placements), "placement") + " so far."}}
			}})
		}
		found, err := search.Collide(ctx, o)
		f := finding{outcome: found.Outcome(), wanted: "gun among " + notation.Counted(int64(found.Placements), "placement")}
		for _, c := range found.Finds {
			f.remark = c.String()
			f.cards = append(f.cards, job.Card{Title: "Gun", Note: notation.Cells(c.Pattern.Cells.Population()), Cells: c.Pattern.Cells, Kind: "gun", Period: c.Verdict.Period})
		}
		return f, err
	})
}

func oscillatorFromForm(form job.Form) (job.Experiment, error) {
	period, err := form.Count("Period", 2, 100)
	if err != nil {
		return nil, err
	}
	return periodicFromForm(form, geometry.Velocity{Period: int(period)}, "oscillator", fmt.Sprint("with period ", period))
}

func spaceshipFromForm(form job.Form) (job.Experiment, error) {
	v, err := geometry.ParseVelocity(form.Text("Velocity"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", "Velocity", err)
	}
	return periodicFromForm(form, v, "spaceship", fmt.Sprint("at ", v))
}

// shipSearchFromForm returns the search for a ship of any length, which widens until it finds one.
func shipSearchFromForm(form job.Form) (job.Experiment, error) {
	v, err := geometry.ParseVelocity(form.Text("Velocity"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", "Velocity", err)
	}
	seconds, err := form.Seconds()
	if err != nil {
		return nil, err
	}
	j, err := search.NewShipJob(search.ShipOptions{Rule: form.PlaneRule(), Velocity: v})
	return func(ctx context.Context, env job.Env) (job.Report, error) {
		limited, cancel := context.WithTimeout(ctx, time.Duration(seconds)*time.Second)
		defer cancel()
		report, err := job.Rounds{Search: j}.Run(limited, env)
		if errors.Is(err, context.DeadlineExceeded) {
			err = ctx.Err()
		}
		return report, err
	}, err
}

func periodicFromForm(form job.Form, v geometry.Velocity, kind, motion string) (job.Experiment, error) {
	width, height, err := notation.Size(form.Text("Size"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", "Size", err)
	}
	return timedSearch(form, func(ctx context.Context, env job.Env) (finding, error) {
		o := satOptions(form, env)
		o.Width, o.Height = int(width), int(height)
		found, err := search.Periodic(ctx, o, v)
		return finding{found.Outcome(), fmt.Sprintf("%s %s in %dx%d", kind, motion, width, height), cardsOf(found.Finds, kind, v.Period), ""}, err
	})
}

// parentFromForm returns the search for a pattern that becomes the board's, on the open plane.
func parentFromForm(form job.Form) (job.Experiment, error) {
	return timedSearch(form, func(ctx context.Context, env job.Env) (finding, error) {
		found, err := search.Parent(ctx, satOptions(form, env), form.Board.Cells, search.DefaultMargin, 1)
		f := finding{found.Outcome(), fmt.Sprintf("parent within %d cells of the pattern", search.DefaultMargin), cardsOf(found.Finds, "parent", 0), ""}
		if found.GardenOfEden {
			f.remark = "It is a Garden of Eden: it has no parent of any size."
		}
		return f, err
	})
}

func satOptions(form job.Form, env job.Env) search.SATOptions {
	return search.SATOptions{Limits: search.Limits(env.Local), Rule: form.PlaneRule()}
}

func cardsOf(finds []search.Find, kind string, period int) (cards []job.Card) {
	for _, f := range finds {
		cards = append(cards, f.Card(kind, period))
	}
	return cards
}
