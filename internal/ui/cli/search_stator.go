package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/base/notation"
	inner "lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/search"
)

func statorCommand(a *app) *cobra.Command {
	j := satJob{searchJob: searchJob{app: a}, bounds: search.Bounds{Minimise: true}}
	var margin *int // nil unless it was given
	c := &cobra.Command{
		Use:   "stator PATTERN",
		Short: "Find an oscillator with the same rotor and the fewest cells",
		Long: `Find the oscillator with the fewest cells whose rotor, which is the cells that
change, is that of the given one. It is shown in the same phase and place. If time
runs out, it is the best so far.` + solverHelp + "\n\n" + patternHelp,
		Example: `  life search stator queen-bee-shuttle
  life search stator p10.rle --margin 4 --time 5m
  life search stator p10.rle --symmetry C2 --count 3`,
		Args:              arguments(1, 1, "one PATTERN"),
		ValidArgsFunction: completePattern,
	}
	c.Flags().Var(optional(&margin, parseMargin), "margin", fmt.Sprintf("look up to `N` cells past the box of all the pattern's phases (default %d)", inner.DefaultStatorMargin))
	return j.bind(a.addReadingFlags(c), " (default: the pattern's own, or none)", func(ctx context.Context, args []string) (searchReport, error) {
		return j.findStators(ctx, args, margin)
	})
}

func (j *satJob) findStators(ctx context.Context, args []string, margin *int) (report searchReport, err error) {
	given, err := j.startingPattern(ctx, args, &j.board, &soupFlags{})
	if err != nil {
		return report, err
	}
	if err := j.admitToSearch(given); err != nil {
		return report, err
	}
	if g := given.Rule.Grid(); margin != nil && g.Bounded() {
		return report, usagef("the pattern is on %s, all of which is searched; leave out --margin, or add --edges open", g.Describe())
	}
	o, err := inner.Bounds(j.bounds).Options(given.Rule)
	if err != nil {
		return report, err
	}
	result, err := solve(ctx, j, o, func(ctx context.Context, o inner.SATOptions) (inner.StatorResult, error) {
		return inner.Stator(ctx, o, given.Cells, *cmp.Or(margin, new(inner.DefaultStatorMargin)))
	})
	if err != nil {
		return report, err
	}
	bounds := "with the same rotor"
	if result.Period > 0 {
		bounds += fmt.Sprintf(" (%s, period %d) %s", notation.Counted(int64(result.Rotor), "cell"), result.Period,
			boxPhrase(given.Rule, result.Box.Width.Int64(), result.Box.Height.Int64()))
	}
	outcome, sentence := j.describe(ctx, o, result.Result, "oscillator", bounds)
	sentence += fmt.Sprintf(" The given one has %s.", notation.Cells(given.Cells.Population()))
	return j.reportFinds(outcome, sentence, given.Rule), nil
}
