package cli

import (
	"cmp"
	"context"
	"math"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/rulespace"
)

// A ruleSpaceJob is "search rules".
type ruleSpaceJob struct {
	jobFlags
	given  rulespace.Space // the settings that are flags, or zero
	sample int64
}

func ruleSpaceCommand(a *app) *cobra.Command {
	j := &ruleSpaceJob{jobFlags: jobFlags{app: a, unit: "rules"}}
	c := &cobra.Command{
		Use:   "rules PATTERN",
		Short: "Find the rules in which a pattern is an oscillator or a spaceship",
		Long: `Run a pattern under each rule of a range, and list by period and velocity those in
which it comes back as it started. A range of more than 16 million rules is sampled.

` + patternHelp,
		Example: `  life search rules t-tetromino
  life search rules glider --from B3/S23 --to B34678/S0235678 --csv ranges.csv
  life search rules r-pentomino --isotropic --sample 1e8 --db r.db`,
		Args:              arguments(1, 1, "one PATTERN"),
		ValidArgsFunction: completePattern,
		RunE:              func(c *cobra.Command, args []string) error { return j.run(c.Context(), args[0], c.Flags().Changed) },
	}
	flags := c.Flags()
	flags.SortFlags = false
	flags.StringVar(&j.given.From, "from", rulespace.DefaultFrom, "try only rules that have every birth and survival of this `RULE`")
	flags.StringVar(&j.given.To, "to", rulespace.DefaultTo, "and none that this `RULE` lacks")
	flags.BoolVar(&j.given.Isotropic, "isotropic", false, "try the isotropic rules, even if both of those are outer-totalistic")
	flags.Var(parsed(&j.sample, notation.Between[int64](1, job.MaxTrials)), "sample", "of a range that is too large to list, draw `N` rules (default 1,000,000)")
	flags.Var(parsed(&j.given.Seed, notation.Between[int64](0, math.MaxInt64)), "seed", "the sample's seed, a whole number `S` (default 0)")
	flags.Var(parsed(&j.given.MaxPeriod, notation.Between(1, rulespace.MaxMaxPeriod)), "max-period", "give a rule up after `N` generations (default 1,000)")
	flags.Var(parsed(&j.given.MaxPopulation, notation.Between(1, math.MaxInt32)), "max-population", "give a rule up past `N` cells (default: 100 more than three times the pattern's)")
	j.addFlags(c)
	return a.addReadingFlags(c)
}

func (j *ruleSpaceJob) run(ctx context.Context, argument string, isGiven func(flag string) bool) error {
	p, err := j.load(ctx, argument, &boardFlags{ruleFlags: j.ruleFlags, command: "search rules"})
	if err != nil {
		return err
	}
	if err := j.admitToSearch(p); err != nil {
		return err
	}
	if g := p.Rule.Grid(); g.Edges() != grid.Open {
		j.warn("the pattern is on %s, but the rules are tried on the open plane", g.Describe())
	}
	usual, err := rulespace.New(p.Cells)
	if err != nil {
		return usageError{err}
	}
	return j.runTrialsOf(ctx, func(saved job.Job) (job.Trials, error) {
		s := j.given
		s.Pattern = usual.Pattern
		held, isResumed := saved.(rulespace.Space)
		if !isResumed {
			held = usual
		}
		inherit(&s.From, held.From, isGiven("from"))
		inherit(&s.To, held.To, isGiven("to"))
		inherit(&s.Isotropic, held.Isotropic, isGiven("isotropic"))
		inherit(&s.Seed, held.Seed, isGiven("seed"))
		inherit(&s.MaxPeriod, held.MaxPeriod, isGiven("max-period"))
		inherit(&s.MaxPopulation, held.MaxPopulation, isGiven("max-population"))
		if err := s.Validate(); err != nil {
			return job.Trials{}, usageError{err}
		}
		if s.Size() > 0 && j.sample > 0 {
			j.warn("the range has only %s, so all are tried, and --sample is not needed", notation.Counted(s.Size(), "rule"))
		}
		return job.Trials{Job: s, Count: cmp.Or(s.Size(), j.sample, rulespace.DefaultSample)}, nil
	})
}
