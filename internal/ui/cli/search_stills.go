package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func (a *app) densestCommand() *cobra.Command {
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
	addSymmetryFlag(c, &symmetry)
	j.addFlags(c, " (required)", "1m", func(ctx context.Context, _ []string) (searchReport, error) { return j.densest(ctx, symmetry) })
	return c
}

func (j *searchJob) densest(ctx context.Context, symmetry search.Symmetry) (searchReport, error) {
	r, width, height, err := j.ruleAndBox()
	if err != nil {
		return searchReport{}, err
	} else if g := r.Grid(); g.Shifted() || g.Edges() != grid.Open && !g.Bounded() {
		return searchReport{}, usagef("the densest search takes open edges, dead edges or a plain torus, and not %v", r)
	}
	timed, cancel := j.timed(ctx)
	defer cancel()
	best, err := search.Densest(timed, search.DensestOptions{
		Width: width, Height: height, Edges: r.Grid().Edges(), Rule: r, Symmetry: symmetry, Threads: j.threads, MaxMemory: j.maxMemory,
		Improved: func(best search.DensestResult) {
			j.bar.setLabel(fmt.Sprintf("%d cells so far, of at most %d; searching for up to %v", best.Population, best.UpperBound, j.limit))
		},
	})
	if err != nil {
		return searchReport{}, err
	}
	sentence := fmt.Sprintf("A still life of %s (%.1f%%) %s %s%s. ", notation.Counted(int64(best.Population), "cell"),
		100*float64(best.Population)/float64(width*height), within(r, width, height), under(r), withSymmetry(symmetry))
	if best.Proved {
		sentence += "That is proved to be the most."
	} else {
		sentence += fmt.Sprintf("None has more than %s. %s, before the two met.", notation.Counted(int64(best.UpperBound), "cell"), j.cutShort(ctx))
	}
	return searchReport{append([]string{wrapped(sentence)}, shown(best.Pattern, best.Box)...), struct {
		Population int     `json:"population"`
		UpperBound int     `json:"upper_bound"`
		Proved     bool    `json:"proved"`
		RLE        string  `json:"rle"`
		Sentence   string  `json:"sentence"`
		Rule       string  `json:"rule"`
		Seconds    float64 `json:"seconds"`
	}{best.Population, best.UpperBound, best.Proved, rleOf(best.Pattern), sentence, r.String(), time.Since(j.began).Seconds()}, best.Pattern}, nil
}

func (a *app) stillLifesCommand() *cobra.Command {
	j := searchJob{app: a}
	var options search.StillOptions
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
	c.Flags().Var(parsed(&options.Cells, notation.Between(1, search.MaxStillCells)), "cells", "how many live cells, `N` (required)")
	c.Flags().BoolVar(&options.Pseudo, "pseudo", false, "list the pseudo still lifes instead")
	j.addFlags(c, "", "no limit", func(ctx context.Context, _ []string) (searchReport, error) { return j.stillLifes(ctx, options) })
	return c
}

func (j *searchJob) stillLifes(ctx context.Context, o search.StillOptions) (report searchReport, err error) {
	if o.Cells == 0 {
		return report, usagef("say how many cells with --cells, such as --cells 10")
	} else if o.Rule, err = j.board.chosenRule("."); err != nil {
		return report, err
	}
	o.Limits, o.Progress = j.limits(), func(share float64, finds int) { j.bar.setShare("finds", float64(finds), share) }
	timed, cancel := j.timed(ctx)
	defer cancel()
	codes, complete, err := search.StillLifes(timed, o)
	if err != nil {
		return report, err
	}
	sort, outcome := "strict", search.OutcomeOf(len(codes), complete)
	if o.Pseudo {
		sort = "pseudo"
	}
	sentence := fmt.Sprintf("%s of %s %s.", notation.Counted(int64(len(codes)), sort+" still life"), notation.Counted(int64(o.Cells), "cell"), under(o.Rule))
	if !complete {
		sentence, outcome = fmt.Sprintf("%s, so there may be more than these %s", j.cutShort(ctx), sentence), search.Timeout
	}
	const mostShown = 50
	if len(codes) > 0 && (len(codes) <= mostShown || j.outputPath != "") {
		if report.saved, err = gallery(codes, o.Rule, sentence); err != nil {
			return report, err
		}
	}
	report.lines = namedCodes(codes, o.Rule)
	if len(codes) > 0 && len(codes) <= mostShown {
		report.lines = append(report.lines, shown(&pattern.Pattern{Cells: report.saved.Cells, Rule: o.Rule}, grid.Box{})...)
	}
	if len(codes) > 0 {
		report.lines = append(report.lines, "")
	}
	report.lines, report.json = append(report.lines, wrapped(sentence)), struct {
		Count    int            `json:"count"`
		Apgcodes []string       `json:"apgcodes"`
		Complete bool           `json:"complete"`
		Outcome  search.Outcome `json:"outcome"`
		Sentence string         `json:"sentence"`
		Rule     string         `json:"rule"`
		Seconds  float64        `json:"seconds"`
	}{len(codes), append([]string{}, codes...), complete, outcome, sentence, o.Rule.String(), time.Since(j.began).Seconds()}
	return report, nil
}

// namedCodes returns a line for each apgcode, with its common name if it has one.
func namedCodes(codes []string, r *rule.Rule) []string {
	lines, classifier, longest := slices.Clone(codes), objects.NewClassifier(r, 0), 0
	for _, code := range codes {
		longest = max(longest, len(code))
	}
	for i, code := range codes {
		if name := classifier.Name(code); name != "" {
			lines[i] = fmt.Sprintf("%-*s  %s", longest, code, name)
		}
	}
	return lines
}

// gallery returns still lifes side by side, too far apart for any cell to see two of them.
func gallery(codes []string, r *rule.Rule, comment string) (*pattern.Pattern, error) {
	const gap = 3
	all := make([]pattern.Cells, len(codes))
	for i, code := range codes {
		p, err := pattern.Parse(code)
		if err != nil {
			return nil, err
		}
		all[i] = p.Cells
	}
	return &pattern.Pattern{Cells: sideBySide(all, gap), Rule: r, Comments: []string{comment}}, nil
}
