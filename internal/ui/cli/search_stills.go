package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/pattern"
)

func densestCommand(a *app) *cobra.Command {
	j := searchJob{app: a, limit: time.Minute}
	var symmetry search.Symmetry
	c := &cobra.Command{
		Use:   "densest --size N",
		Short: "Find the fullest motionless board",
		Long: `Find the still life with the most cells on a board, and an upper bound on what is
possible. It stops when the two meet, or when the time is up. With open edges no
cell may be born outside the board; with dead edges such births do not matter.`,
		Example: `  life search densest --size 20
  life search densest --size 30 --edges dead --time 25s -o board.png
  life search densest --size 16x12 --edges wrap --rule HighLife`,
		Args: arguments(0, 0, "only flags"),
	}
	addSymmetryFlag(c, parsed(&symmetry, search.ParseSymmetry))
	return j.bind(c, " (required)", "1m", func(ctx context.Context, _ []string) (searchReport, error) { return j.findDensest(ctx, symmetry) })
}

func (j *searchJob) findDensest(ctx context.Context, symmetry search.Symmetry) (report searchReport, err error) {
	o := search.DensestOptions{Symmetry: symmetry, Threads: j.threads, MaxMemory: j.maxMemory}
	if o.Rule, o.Width, o.Height, err = j.ruleAndBox(); err != nil {
		return report, err
	}
	o.Improved = func(best search.DensestResult) {
		j.bar.setLabel(fmt.Sprintf("%d cells so far, of at most %d; searching for up to %v", best.Population, best.UpperBound, j.limit))
	}
	best, err := search.Densest(j.timed(ctx), o)
	if err != nil {
		return report, err
	}
	width, height := best.Box.Width.Int64(), best.Box.Height.Int64()
	sentence := fmt.Sprintf("A still life of %s (%.1f%%) %s %s. ", notation.Counted(int64(best.Population), "cell"),
		100*float64(best.Population)/float64(width*height), boxPhrase(o.Rule, width, height), rulePhrase(o.Rule, o.Symmetry))
	if best.Proved {
		sentence += "That is proved to be the most."
	} else {
		sentence += fmt.Sprintf("None has more than %s. %s, before the two met.", notation.Counted(int64(best.UpperBound), "cell"), j.whyStopped(ctx))
	}
	return searchReport{[]string{wrapped(sentence), pictureAndRLE(best.Pattern, best.Box)}, struct {
		search.DensestResult
		RLE string `json:"rle"`
		searchSummaryJSON
	}{best, rleOf(best.Pattern), j.summary(sentence, o.Rule)}, best.Pattern}, nil
}

func stillLifesCommand(a *app) *cobra.Command {
	j := searchJob{app: a}
	var o search.StillOptions
	c := &cobra.Command{
		Use:   "still-lifes --cells N",
		Short: "List every strict still life of N cells",
		Long: `List every strict still life of N cells, once each, as apgcodes. A strict one cannot
be parted into pieces that are still alone. A pseudo still life can, and its pieces
border on each other. -o saves them all, side by side.`,
		Example: `  life search still-lifes --cells 8
  life search still-lifes --cells 12 --pseudo -o pseudo.png`,
		Args: arguments(0, 0, "only flags"),
	}
	c.Flags().Var(parsed(&o.Cells, notation.Between(1, search.MaxStillCells)), "cells", "how many live cells, `N` (required)")
	c.Flags().BoolVar(&o.Pseudo, "pseudo", false, "list the pseudo still lifes instead")
	return j.bind(c, "", "no limit", func(ctx context.Context, _ []string) (searchReport, error) { return j.findStillLifes(ctx, o) })
}

func (j *searchJob) findStillLifes(ctx context.Context, o search.StillOptions) (report searchReport, err error) {
	if o.Cells == 0 {
		return report, usagef("say how many cells with --cells, such as --cells 10")
	} else if o.Rule, err = j.board.chosenRule("."); err != nil {
		return report, err
	}
	o.Limits = search.Limits(j.local())
	o.Progress = func(share float64, finds int) { j.bar.setShare("finds", float64(finds), share) }
	codes, complete, err := search.StillLifes(j.timed(ctx), o)
	if err != nil {
		return report, err
	}
	noun := "strict still life"
	if o.Pseudo {
		noun = "pseudo still life"
	}
	outcome := search.Result[string]{Finds: codes, Complete: complete}.Outcome()
	sentence := fmt.Sprintf("%s of %s %s.", notation.Counted(int64(len(codes)), noun), notation.Counted(int64(o.Cells), "cell"), rulePhrase(o.Rule, search.Symmetry{}))
	if !complete {
		outcome = search.Timeout
		sentence = fmt.Sprintf("%s, so there may be more than these %s", j.whyStopped(ctx), sentence)
	}
	if len(codes) > 0 {
		const maxDrawn = 50
		report.lines = namedCodes(codes, objects.NewClassifier(o.Rule, 0).Name)
		if len(codes) <= maxDrawn || j.outputPath != "" {
			report.saved = &pattern.Pattern{Rule: o.Rule, Comments: []string{sentence}}
			if report.saved.Cells, err = search.Gallery(codes); err != nil {
				return report, err
			}
		}
		if len(codes) <= maxDrawn {
			report.lines = append(report.lines, pictureAndRLE(&pattern.Pattern{Cells: report.saved.Cells, Rule: o.Rule}, grid.Box{}))
		}
		report.lines = append(report.lines, "")
	}
	return searchReport{append(report.lines, wrapped(sentence)), struct {
		Count    int            `json:"count"`
		Apgcodes []string       `json:"apgcodes"`
		Complete bool           `json:"complete"`
		Outcome  search.Outcome `json:"outcome"`
		searchSummaryJSON
	}{len(codes), append([]string{}, codes...), complete, outcome, j.summary(sentence, o.Rule)}, report.saved}, nil
}

// namedCodes returns a line for each of the given apgcodes, with its common name in a second column if it has one.
func namedCodes(codes []string, nameOf func(code string) string) (lines []string) {
	longest := slices.MaxFunc(codes, func(a, b string) int { return len(a) - len(b) })
	for _, code := range codes {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%-*s  %s", len(longest), code, nameOf(code))))
	}
	return lines
}
