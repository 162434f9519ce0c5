package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/chance"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
)

// chanceFlags make a run random. Each is nil unless it was given.
type chanceFlags struct{ sync, noise *float64 }

// add gives these flags to a command that has --seed.
func (f *chanceFlags) add(c *cobra.Command) {
	flags := c.Flags()
	flags.Var(optional(&f.sync, notation.Density), "sync", "on a bounded board, a cell follows the rule with the probability `P`, or else stays as it is (default 1)")
	flags.Var(optional(&f.noise, notation.Density), "noise", "on a bounded board, a cell is flipped after each step with the probability `P` (default 0)")
	flags.Lookup("seed").Usage = "the seed of the soup, --sync and --noise, a whole number `S` (default: drawn and printed)"
}

func (f *chanceFlags) isGiven() bool { return f.sync != nil || f.noise != nil }

// apply gives a pattern the chance of the flags. What they leave out comes from its file, and a seed is otherwise drawn.
func (f *chanceFlags) apply(p *pattern.Pattern, seed *uint64) error {
	if !f.isGiven() && (seed == nil || p.Chance == nil) {
		return nil
	}
	own := cmp.Or(p.Chance, &pattern.Chance{Sync: 1, Seed: *drawSeed()})
	settings := chance.Settings{Sync: *cmp.Or(f.sync, &own.Sync), Noise: *cmp.Or(f.noise, &own.Noise), Seed: *cmp.Or(seed, &own.Seed)}
	if settings.IsCertain() {
		p.Chance = nil
		return nil
	}
	if p.Rule.Grid().Edges() == grid.Open {
		return usagef("--sync and --noise need a bounded board; --size gives one")
	}
	if err := settings.Check(law.Of(p.Rule), p.Rule.Grid()); err != nil {
		return usageError{err}
	}
	p.Chance = new(pattern.Chance(settings))
	return nil
}

// refuseChance returns an error if a pattern has chance, for a job that goes by the rule alone.
func refuseChance(p *pattern.Pattern, job string) error {
	if p.Chance == nil {
		return nil
	}
	return fmt.Errorf("%w, as 'life run FILE --sync 1 --noise 0 -o plain.rle' does", chance.Settings(*p.Chance).Refuse(job))
}

// admitToSearch refuses a pattern that has chance, and otherwise gives its warnings.
func (a *app) admitToSearch(p *pattern.Pattern) error {
	if err := refuseChance(p, "a search"); err != nil {
		return err
	}
	a.warnAbout(p)
	return nil
}

// explainChanceFlag adds, to the error for a command that lacks --sync or --noise, which commands have them.
func explainChanceFlag(c *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && (unknown.GetSpecifiedName() == "sync" || unknown.GetSpecifiedName() == "noise") {
		return fmt.Errorf("%w; %s cannot take chance, which is for run, sweep, play and serve", err, c.CommandPath())
	}
	return err
}
