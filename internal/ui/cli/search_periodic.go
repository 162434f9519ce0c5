package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/model/geometry"
)

const longestSearchedPeriod = 1_000_000

func (a *app) oscillatorCommand() *cobra.Command {
	j := satJob{searchJob: searchJob{app: a}}
	var period int
	c := &cobra.Command{
		Use:   "oscillator --period P --size WxH",
		Short: "Find an oscillator with a given period",
		Long:  "Find a pattern that first recurs after P generations, and whose every phase fits\nin the box." + solverHelp,
		Example: `  life search oscillator --period 3 --size 7
  life search oscillator --period 2 --size 6 --count 5 --max-population 12
  life search oscillator --period 4 --size 9 --symmetry D4 --solver cadical`,
		Args: arguments(0, 0, "only flags"),
	}
	c.Flags().Var(parsed(&period, notation.Between(1, longestSearchedPeriod)), "period", "the period, `P` (required)")
	j.addFlags(c, " (required)", func(ctx context.Context, _ []string) (searchReport, error) {
		if period == 0 {
			return searchReport{}, usagef("give the period with --period, such as --period 3")
		}
		return j.periodic(ctx, search.Velocity{Period: period})
	})
	return c
}

func (a *app) spaceshipCommand() *cobra.Command {
	j := satJob{searchJob: searchJob{app: a}}
	var velocity search.Velocity
	var period int
	c := &cobra.Command{
		Use:   "spaceship --velocity V --size WxH",
		Short: "Find a spaceship with a given velocity",
		Long: `Find a spaceship that moves in any direction in the box, which must hold a whole
period of its travel. The velocity gives the period too: c/2 is one cell in two
generations, and 2c/4 is two in four.` + solverHelp,
		Example: `  life search spaceship --velocity c/4d --size 4
  life search spaceship --velocity 2c/4 --size 7x5
  life search spaceship --velocity c/3 --size 17x6 --solver cadical`,
		Args: arguments(0, 0, "only flags"),
	}
	c.Flags().Var(parsed(&velocity, search.ParseVelocity), "velocity", "the velocity, `V`, such as c/3, 2c/4, c/4d or (2,1)c/6 (required)")
	c.Flags().Var(parsed(&period, notation.Between(1, longestSearchedPeriod)), "period", "the period, `P` (default: the one in the velocity)")
	j.addFlags(c, " (required)", func(ctx context.Context, _ []string) (report searchReport, err error) {
		if velocity.Period == 0 {
			return report, usagef("give the velocity with --velocity, such as --velocity c/3")
		} else if period > 0 {
			if velocity, err = velocity.Over(period); err != nil {
				return report, err
			}
		}
		return j.periodic(ctx, velocity)
	})
	return c
}

func (j *satJob) periodic(ctx context.Context, v search.Velocity) (report searchReport, err error) {
	q := &j.question
	if q.Rule, q.Width, q.Height, err = j.ruleAndBox(); err != nil {
		return report, err
	}
	timed, cancel := j.timed(ctx)
	defer cancel()
	answer, err := search.Periodic(timed, *q, v)
	if err != nil {
		return report, err
	}
	noun, sort := "oscillator", fmt.Sprint("with period ", v.Period)
	if v.Far > 0 {
		noun, sort = "spaceship", fmt.Sprintf("at %v %s", v, sort)
	} else if v.Period == 1 {
		noun = "still life"
	}
	var finds []findJSON
	classifier := objects.NewClassifier(q.Rule, 0)
	for _, p := range answer.Finds {
		f := newFind(p, notation.Cells(p.Cells.Population()))
		if !q.Rule.Grid().Bounded() {
			m := classifier.Follow(geometry.List(p.Cells), int64(v.Period))
			if f.Apgcode, f.Name = m.Code(), classifier.Name(m.Code()); m.Moves() {
				f.Sentence += fmt.Sprintf(", moving by (%d, %d)", m.Shift.X, m.Shift.Y)
			}
			f.Sentence += ": " + nameAndRule(f.Name, f.Apgcode)
		}
		finds = append(finds, f)
	}
	o := j.outcome(ctx, answer, finds, noun, sort+" "+within(q.Rule, q.Width, q.Height))
	if twice, _ := v.Over(2 * v.Period); o.Outcome == search.None && v.Far > 0 {
		o.Sentence += fmt.Sprintf(" The box holds the travel too, and the same speed with a longer period, such as %v, is another search.", twice)
	}
	return j.report(o, q.Rule), nil
}
