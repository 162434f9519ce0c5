package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/pattern"
)

const defaultMargin = 4

func (a *app) parentCommand() *cobra.Command {
	j := satJob{searchJob: searchJob{app: a}}
	var margin *int
	c := &cobra.Command{
		Use:   "parent PATTERN",
		Short: "Find a pattern one generation earlier",
		Long: `Find a pattern that becomes exactly the given one, with nothing around it, in one
generation. One that nothing at all leads to is a Garden of Eden.` + solverHelp + "\n\n" + patternHelp,
		Example: `  life search parent glider
  life search parent r-pentomino --max-population 5 --count 10
  life search parent downloaded.rle --margin 8 --solver cadical`,
		Args:              arguments(1, 1, "one PATTERN"),
		ValidArgsFunction: completePattern,
	}
	c.Flags().Var(optional(&margin, notation.Between(0, 1<<20)), "margin", fmt.Sprintf("look up to `N` cells past the pattern's bounding box (default %d)", defaultMargin))
	j.addFlags(c, "; with open edges, a box around the pattern's centre", func(ctx context.Context, args []string) (searchReport, error) {
		target, err := j.target(ctx, args)
		switch {
		case err != nil:
			return searchReport{}, err
		case margin == nil:
			margin = new(defaultMargin)
		case j.board.size != nil || target.Rule.Grid().Bounded():
			return searchReport{}, usagef("--margin and a size each say where to look; give one or the other")
		}
		return j.parent(ctx, target, *margin)
	})
	return c
}

// target loads the pattern. --size is its board if it has edges, and otherwise the box to search.
func (j *satJob) target(ctx context.Context, args []string) (*pattern.Pattern, error) {
	board := j.board
	if board.size != nil && (board.edges == nil || *board.edges == grid.Open) {
		j.question.Width, j.question.Height, board.size = int(board.size.width), int(board.size.height), nil
	}
	p, err := j.startingPattern(ctx, args, &board, &soupFlags{})
	if err != nil {
		return nil, err
	}
	j.warnAbout(p)
	if width, height := p.Rule.Grid().Size(); j.question.Width > 0 && p.Rule.Grid().Bounded() && *j.board.size != (size{width, height}) {
		return nil, usagef("the pattern is on %s; add --edges to make --size its board, or --edges open for the plane", p.Rule.Grid().Describe())
	}
	return p, nil
}

func (j *satJob) parent(ctx context.Context, target *pattern.Pattern, margin int) (searchReport, error) {
	r := target.Rule
	j.question.Rule = r
	timed, cancel := j.timed(ctx)
	defer cancel()
	answer, err := search.Parent(timed, j.question, target.Cells, margin)
	if err != nil {
		return searchReport{}, err
	}
	var finds []findJSON
	for _, p := range answer.Finds {
		finds = append(finds, newFind(p, notation.Cells(p.Cells.Population())))
	}
	bounds := within(r, int(answer.Box.Width.Int64()), int(answer.Box.Height.Int64()))
	if !r.Grid().Bounded() {
		bounds += " around the pattern"
	}
	o := j.outcome(ctx, answer.Answer, finds, "parent", bounds)
	if o.GardenOfEden = &answer.GardenOfEden; answer.GardenOfEden && r.Grid().Bounded() {
		o.Sentence = fmt.Sprintf("None: the pattern is a Garden of Eden %s %s. No generation leads to it.", bounds, under(r))
	} else if answer.GardenOfEden {
		o.Sentence = fmt.Sprintf("None: the pattern is a Garden of Eden %s. It has no parent, whatever its size or surroundings.", under(r))
	} else if o.Outcome == search.None && !r.Grid().Bounded() {
		o.Sentence += " It has not been shown to be a Garden of Eden, so wider bounds may hold one."
	}
	return j.report(o, r), nil
}
