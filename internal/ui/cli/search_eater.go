package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/search"
)

func eaterCommand(a *app) *cobra.Command {
	j := satJob{searchJob: searchJob{app: a}}
	bounds := search.DefaultEaterBounds
	c := &cobra.Command{
		Use:   "eater PATTERN --size WxH",
		Short: "Find a still life that absorbs a pattern and recovers",
		Long: `Find a still life in the box that absorbs the pattern and is then whole again, with
nothing else left. A spaceship comes from far away, on any lane. Any other pattern
starts anywhere that does not touch the still life. The pattern is not turned.
Limits on the population, and the symmetry, are those of the still life.` + solverHelp + "\n\n" + patternHelp,
		Example: `  life search eater glider --size 4
  life search eater lwss --size 7 --minimise
  life search eater beehive --size 6x5 --generations 12 --count 3`,
		Args:              arguments(1, 1, "one PATTERN"),
		ValidArgsFunction: completePattern,
	}
	c.Flags().VarP(parsed(&bounds.Generations, notation.Between(1, 10_000)), "generations", "g",
		fmt.Sprintf("it must be whole `N` generations after a spaceship reaches the box, or another pattern starts (default %d)", bounds.Generations))
	c.Flags().Var(parsed(&bounds.Margin, parseMargin), "margin", fmt.Sprintf("the reaction may spread `N` cells past the box and the pattern (default %d)", bounds.Margin))
	return j.bind(a.addReadingFlags(c), "; here, the box of the still life (required)", func(ctx context.Context, args []string) (searchReport, error) {
		return j.findEaters(ctx, args, bounds)
	})
}

func (j *satJob) findEaters(ctx context.Context, args []string, bounds search.EaterBounds) (report searchReport, err error) {
	board := j.board
	if board.size == nil {
		return report, usagef("give the box of the still life with --size, such as --size 6 or --size 14x8")
	} else if board.edges != nil && *board.edges != grid.Open {
		return report, usagef("eater works on the open plane, so --edges can only be open")
	}
	j.bounds.Width, j.bounds.Height = int(board.size.width), int(board.size.height)
	board.size = nil
	prey, err := j.startingPattern(ctx, args, &board, &soupFlags{})
	if err != nil {
		return report, err
	}
	if err := j.admitToSearch(prey); err != nil {
		return report, err
	}
	o, err := search.Bounds(j.bounds).Options(prey.Rule)
	if err != nil {
		return report, err
	}
	result, err := solve(ctx, j, o, func(ctx context.Context, o search.SATOptions) (search.Result[search.Find], error) {
		return search.Eater(ctx, o, prey.Cells, bounds)
	})
	if err != nil {
		return report, err
	}
	outcome, sentence := j.describe(ctx, o, result, "eater", boxPhrase(o.Rule, int64(o.Width), int64(o.Height)))
	if result.Complete || result.Minimal {
		sentence += fmt.Sprintf(" That goes for reactions of up to %s, which spread up to %s; --generations and --margin allow more.",
			notation.Counted(int64(bounds.Generations), "generation"), notation.Counted(int64(bounds.Margin), "cell"))
	}
	return j.reportFinds(outcome, sentence, o.Rule), nil
}
