package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	inner "lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
	"lifelab.example/life/search"
)

// A shipJob searches in a box by SAT, or else row by row.
type shipJob struct {
	satJob
	velocity geometry.Velocity
	period   int
}

func spaceshipCommand(a *app) *cobra.Command {
	j := &shipJob{satJob: satJob{searchJob: searchJob{app: a}}}
	c := &cobra.Command{
		Use:   "spaceship --velocity V [--width N | --size WxH]",
		Short: "Find a spaceship with a given velocity",
		Long: `Find a spaceship. The velocity gives the period too: c/2 is one cell in two
generations, and 2c/4 is two in four. "None" is a proof, within the bounds that it states.

With --width it finds ships of any length, row by row. The width holds all phases, and
a mirror lies in its middle, so odd and even widths are different searches. With neither
--width nor --size it widens step by step, through the symmetries.

With --size the ship moves in any direction in a box, which must hold a whole period of
its travel. That is solved by SAT, and can limit the population.`,
		Example: `  life search spaceship --velocity c/4
  life search spaceship --velocity c/10 --width 10 --symmetry left-right
  life search spaceship --velocity c/7 --rule B36/S23 --db c7.db
  life search spaceship --velocity 2c/4 --size 7x5
  life search spaceship --velocity c/3 --size 17x6 --solver cadical`,
		Args: arguments(0, 0, "only flags"),
	}
	flags := c.Flags()
	flags.Var(parsed(&j.velocity, geometry.ParseVelocity), "velocity", "the velocity, `V`, such as c/3, 2c/4, c/4d or (2,1)c/6 (required)")
	flags.Var(parsed(&j.period, parseSearchPeriod), "period", "the period, `P` (default: the one in the velocity)")
	flags.Var(parsed(&j.bounds.Width, notation.Between(1, inner.MaxShipWidth)), "width", "ships of any length, whose phases all fit in `N` cells across their path")
	flags.Var(parsed(&j.bounds.Symmetry, checkShipSymmetry), "symmetry", "only ships with this `SYMMETRY`: C1, left-right, gutter or glide; with --size, one of the box")
	complete(c, "symmetry", append(inner.SymmetryNames(), "gutter", "glide")...)
	j.bind(c, "; the box to search", func(ctx context.Context, _ []string) (searchReport, error) {
		r, err := j.board.chosenRule(".")
		switch {
		case err != nil:
			return searchReport{}, err
		case j.board.size != nil || j.board.edges != nil && *j.board.edges != grid.Open || r.Grid().Edges() != grid.Open:
			return j.findInBox(ctx, c)
		}
		return j.findByRows(ctx, c, r)
	})
	return c
}

// checkShipSymmetry passes the name of a symmetry of either kind of search.
func checkShipSymmetry(text string) (string, error) {
	_, err := inner.ParseSymmetry(text)
	if _, other := inner.ParseShipSymmetry(text); err == nil || other == nil {
		return text, nil
	}
	return "", fmt.Errorf("%w; without --size it may be gutter or glide", err)
}

// fullVelocity returns that of --velocity and --period.
func (j *shipJob) fullVelocity() (geometry.Velocity, error) {
	if j.velocity.Period == 0 {
		return j.velocity, usagef("give the velocity with --velocity, such as --velocity c/3")
	}
	v, err := j.velocity.Over(cmp.Or(j.period, j.velocity.Period))
	if err != nil {
		return v, usageError{err}
	}
	return v, nil
}

// refuseFlags returns an error, which ends with the reason, if any of some flags was given.
func refuseFlags(c *cobra.Command, reason string, names ...string) error {
	for _, name := range names {
		if c.Flags().Changed(name) {
			return usagef("--%s %s", name, reason)
		}
	}
	return nil
}

func (j *shipJob) findInBox(ctx context.Context, c *cobra.Command) (report searchReport, err error) {
	v, err := j.fullVelocity()
	if err = cmp.Or(err, refuseFlags(c, "is for ships of any length, so it takes no --size or board", "width")); err != nil {
		return report, err
	}
	r, err := j.ruleAndBounds()
	if err != nil {
		return report, err
	}
	return j.findPeriodic(ctx, search.Spaceship{Rule: r, Velocity: v.String(), Bounds: j.bounds})
}

func (j *shipJob) findByRows(ctx context.Context, c *cobra.Command, r *rule.Rule) (report searchReport, err error) {
	if err := refuseFlags(c, "is for a search in a box; give --size, and no --width", "min-population", "max-population", "minimise", "solver", "dimacs"); err != nil {
		return report, err
	}
	err = j.backend.withStore(ctx, j.outputPath, func(env job.Env, held job.Job) error {
		heldShip, isResumed := held.(inner.ShipJob)
		if isResumed {
			j.inherit(&r, heldShip, c.Flags().Changed)
		}
		v, err := j.fullVelocity()
		if err != nil {
			return err
		}
		o, err := newSearch[inner.ShipOptions](search.Spaceship{Rule: r, Velocity: v.String(), Bounds: j.bounds})
		if err != nil {
			return err
		}
		o.Count, o.Limits, o.Progress = j.count, inner.Limits(j.local()), j.showPartial()
		return j.backend.withRunner(env, func(env job.Env) error {
			o.Runner, o.Store = env.Runner, env.Store
			if isResumed {
				j.note("life: going on from %s", j.backend.dbPath)
			}
			result, err := inner.Ships(j.timed(ctx), o)
			if err == nil {
				report = j.reportShips(ctx, result)
			}
			return err
		})
	})
	return report, err
}

// inherit takes the settings that were not given from the search that --db holds, which the store has checked.
func (j *shipJob) inherit(r **rule.Rule, held inner.ShipJob, isGiven func(flag string) bool) {
	heldRule, _ := rule.Parse(held.Rule)
	heldVelocity, _ := geometry.ParseVelocity(held.Velocity)
	inherit(r, heldRule, isGiven("rule"))
	inherit(&j.velocity, heldVelocity, isGiven("velocity"))
	inherit(&j.bounds.Width, held.Width, isGiven("width"))
	inherit(&j.bounds.Symmetry, string(held.Symmetry), isGiven("symmetry"))
}

// showPartial returns what puts a search's progress in the bar, with its longest partial result below.
func (j *shipJob) showPartial() func(func() *inner.ShipResult) {
	var last time.Time
	return func(sofar func() *inner.ShipResult) {
		if time.Since(last) < time.Second/10 {
			return
		}
		last = time.Now()
		r := sofar()
		label := fmt.Sprintf("%s: %s open", r.Band(), notation.Counted(int64(r.Open), "partial result"))
		if j.count > 1 {
			label = fmt.Sprintf("%d of %d found; %s", len(r.Finds), j.count, label)
		}
		if r.Partial != nil {
			box := r.Partial.Cells.Bounds()
			label += fmt.Sprintf(", the longest %v long", max(box.Width.Int64(), box.Height.Int64()))
			j.bar.setPicture(lyingDown(r.Partial.Cells))
		}
		j.bar.setLabel(label)
	}
}

// lyingDown draws the start of some cells, with their longer side across the screen.
func lyingDown(cells pattern.Cells) []string {
	if box := cells.Bounds(); box.Height.Cmp(box.Width) > 0 {
		cells = pattern.Cells(geometry.List(cells).Transformed(geometry.Transform{XY: 1, YX: 1}).Tree())
	}
	box := cells.Bounds()
	box.Width.SetInt64(min(box.Width.Int64(), 4*shownWidth))
	box.Height.SetInt64(min(box.Height.Int64(), shownHeight))
	return render.Text(cells, box, 2)
}

func (j *shipJob) reportShips(ctx context.Context, r *inner.ShipResult) searchReport {
	outcome := outcomeOf(r.Result)
	outcome.Width, outcome.Symmetry = r.Width, string(r.Symmetry)
	var partial []string
	if len(r.Finds) == 0 && r.Partial != nil {
		outcome.Partial = rleOf(r.Partial)
		partial = []string{"The longest partial result, which is not a spaceship:", pictureAndRLE(r.Partial, grid.Box{}), ""}
	}
	report := j.reportFinds(outcome, r.Sentence(j.whyStopped(ctx)), r.Rule())
	report.lines = append(partial, report.lines...)
	return report
}
