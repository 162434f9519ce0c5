package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	inner "lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/search"
)

var parseMargin = notation.Between(0, 1<<20)

func parentCommand(a *app) *cobra.Command {
	j := satJob{searchJob: searchJob{app: a}}
	var margin *int // nil unless it was given
	generations := 1
	c := &cobra.Command{
		Use:   "parent PATTERN",
		Short: "Find a pattern one or more generations earlier",
		Long: `Find a pattern that becomes exactly the given one, with nothing around it, in one
generation, or in --generations. One that nothing at all leads to is a
Garden of Eden.` + solverHelp + "\n\n" + patternHelp,
		Example: `  life search parent glider
  life search parent r-pentomino --max-population 5 --count 10
  life search parent pulsar --generations 2 --minimise --time 1m
  life search parent downloaded.rle --margin 8 --solver cadical`,
		Args:              arguments(1, 1, "one PATTERN"),
		ValidArgsFunction: completePattern,
	}
	c.Flags().Var(optional(&margin, parseMargin), "margin", fmt.Sprintf("look up to `N` cells past the pattern's bounding box (default %d)", inner.DefaultMargin))
	c.Flags().VarP(parsed(&generations, parseSearchPeriod), "generations", "g", "find an ancestor `N` generations earlier (default 1)")
	return j.bind(a.addReadingFlags(c), "; with open edges, a box around the pattern's centre", func(ctx context.Context, args []string) (searchReport, error) {
		return j.findParents(ctx, args, margin, generations)
	})
}

func (j *satJob) findParents(ctx context.Context, args []string, margin *int, generations int) (report searchReport, err error) {
	// --size is the pattern's board if --edges gives it edges, and otherwise the box to search.
	board := j.board
	if board.size != nil && (board.edges == nil || *board.edges == grid.Open) {
		j.bounds.Width, j.bounds.Height = int(board.size.width), int(board.size.height)
		board.size = nil
	}
	child, err := j.startingPattern(ctx, args, &board, &soupFlags{})
	if err != nil {
		return report, err
	}
	if err := j.admitToSearch(child); err != nil {
		return report, err
	}
	request, err := newSearch[inner.ParentRequest](search.Parent{Rule: child.Rule, Target: child.Cells, Generations: generations, Bounds: j.bounds, Margin: margin})
	if err != nil {
		return report, err
	}
	result, err := solve(ctx, j, request.SATOptions, func(ctx context.Context, o inner.SATOptions) (inner.ParentResult, error) {
		return inner.Parent(ctx, o, request.Target, request.Margin, request.Generations)
	})
	if err != nil {
		return report, err
	}
	g := child.Rule.Grid()
	bounds := boxPhrase(child.Rule, result.Box.Width.Int64(), result.Box.Height.Int64())
	if !g.Bounded() {
		bounds += " around the pattern"
	}
	noun := "parent"
	if generations > 1 {
		noun = "ancestor"
		bounds = fmt.Sprintf("%d generations earlier, %s", generations, bounds)
	}
	outcome, sentence := j.describe(ctx, request.SATOptions, result.Result, noun, bounds)
	outcome.GardenOfEden = &result.GardenOfEden
	switch under := rulePhrase(child.Rule, inner.Symmetry{}); {
	case result.GardenOfEden && g.Bounded():
		sentence = fmt.Sprintf("None: the pattern is a Garden of Eden on %s %s. No generation leads to it.", g.Describe(), under)
	case result.GardenOfEden:
		sentence = fmt.Sprintf("None: the pattern is a Garden of Eden %s. It has no parent, whatever its size or surroundings.", under)
	case outcome.Outcome == inner.None && !g.Bounded():
		sentence += " It has not been shown to be a Garden of Eden, so wider bounds may hold one."
	}
	return j.reportFinds(outcome, sentence, child.Rule), nil
}
