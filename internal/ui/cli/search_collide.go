package cli

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/identify"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/pattern"
)

// wantedKinds are what --want may name, besides an object.
var wantedKinds = map[string]identify.Kind{
	"gun": identify.Gun, "puffer": identify.Puffer, "rake": identify.Rake, "nothing": identify.Dies,
	"still-life": identify.StillLife, "oscillator": identify.Oscillator, "spaceship": identify.Spaceship,
}

type collideJob struct {
	searchJob
	options search.CollideOptions
	want    string
	among   bool
	count   *int // 0 is all
}

func (a *app) collideCommand() *cobra.Command {
	j := collideJob{searchJob: searchJob{app: a}, options: search.CollideOptions{Range: 10, Lead: 32, Generations: 2000}}
	c := &cobra.Command{
		Use:   "collide PATTERN PATTERN --want WHAT",
		Short: "Try two patterns in every phase, orientation and offset",
		Long: `Put two patterns near each other in every relative phase, orientation and offset,
run each placement, and show those that give what is wanted. This is how the first
gun was found.

` + patternHelp,
		Example: `  life search collide queen-bee queen-bee --want gun
  life search collide glider glider --want nothing
  life search collide glider block --want beehive --among --count 3`,
		Args: arguments(2, 2, "two PATTERNs"),
		ValidArgsFunction: func(c *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			return completePattern(c, args[min(len(args), 1):], typed)
		},
	}
	flags, kinds := c.Flags(), slices.Sorted(maps.Keys(wantedKinds))
	flags.StringVar(&j.want, "want", "", "`WHAT` is to be left: "+strings.Join(kinds, ", ")+", or an object as a PATTERN (required)")
	flags.BoolVar(&j.among, "among", false, "allow other objects to be left beside it")
	flags.Var(optional(&j.count, parseCountOrAll), "count", "stop after `N` different finds, or all (default: 1 of what grows, and otherwise all)")
	flags.Var(parsed(&j.options.Range, notation.Between(0, 1000)), "range", "leave up to `N` cells between the bounding boxes (default 10)")
	flags.Var(parsed(&j.options.Lead, notation.Between(0, 1000)), "phases", "if neither repeats, let either be up to `N` generations ahead (default 32)")
	flags.VarP(parsed(&j.options.Generations, notation.Between(1, 1_000_000)), "generations", "g", "give each placement `N` generations to settle (default 2,000)")
	complete(c, "want", kinds...)
	j.addFlags(c, "", "no limit", j.collide)
	return c
}

func parseCountOrAll(text string) (int, error) {
	if strings.EqualFold(text, "all") {
		return 0, nil
	}
	return notation.Between(1, math.MaxInt32)(text)
}

func (j *collideJob) collide(ctx context.Context, args []string) (report searchReport, err error) {
	o := &j.options
	o.Limits, o.Progress = j.limits(), func(placements int, share float64) { j.bar.setShare("placements", float64(placements), share) }
	if err := j.loadParts(ctx, args); err != nil {
		return report, err
	} else if o.Want, err = j.parseWant(ctx); err != nil {
		return report, err
	}
	grows := slices.Contains([]identify.Kind{identify.Gun, identify.Puffer, identify.Rake}, o.Want.Kind)
	switch {
	case j.among && (grows || o.Want.Kind == identify.Dies):
		return report, usagef("--among goes with a still life, an oscillator, a spaceship or an object, and not with --want %s", j.want)
	case j.count != nil:
		o.Count = *j.count
	case grows:
		o.Count = 1
	}
	timed, cancel := j.timed(ctx)
	defer cancel()
	found, err := search.Collide(timed, *o)
	if err != nil {
		return report, err
	}
	outcome := outcomeJSON{Outcome: found.Outcome(), Complete: found.Complete, Placements: &found.Placements, Unsettled: &found.Unsettled, Sentence: j.sentence(ctx, found)}
	for _, c := range found.Finds {
		outcome.Finds = append(outcome.Finds, newFind(c.Pattern, c.String()))
	}
	return j.report(outcome, o.Rule), nil
}

func (j *collideJob) loadParts(ctx context.Context, args []string) error {
	if args[0] == "-" && args[1] == "-" {
		return usagef("standard input can give only one of the patterns")
	}
	for i, argument := range args {
		p, err := j.load(ctx, argument, &j.board)
		if err != nil {
			return err
		} else if j.warnAbout(p); i > 0 && p.Rule.String() != j.options.Rule.String() {
			return usagef("%s is under %v and %s under %v; choose one with --rule", args[0], j.options.Rule, args[1], p.Rule)
		}
		j.options.Parts[i], j.options.Rule = p.Cells, p.Rule
	}
	return nil
}

func (j *collideJob) parseWant(ctx context.Context) (search.Want, error) {
	kinds, plain := slices.Sorted(maps.Keys(wantedKinds)), strings.NewReplacer(" ", "", "-", "", "_", "", "'", "")
	isWanted := func(name string) bool { return strings.EqualFold(plain.Replace(name), plain.Replace(j.want)) }
	if j.want == "" {
		return search.Want{}, usagef("say what to look for with --want: %s, or an object such as block", strings.Join(kinds, ", "))
	}
	for name, kind := range wantedKinds {
		if isWanted(name) || isWanted(string(kind)) {
			return search.Want{Kind: kind, Among: j.among}, nil
		}
	}
	argument := j.want
	if code := objects.CodeNamed(isWanted); code != "" && !pattern.Exists(argument) {
		argument = code
	}
	p, err := j.load(ctx, argument, &j.board)
	if err != nil && !pattern.Exists(argument) && ctx.Err() == nil {
		return search.Want{}, usagef("--want takes %s, or an object, and %w", strings.Join(kinds, ", "), err)
	} else if err != nil {
		return search.Want{}, err
	}
	return search.WantObject(ctx, &pattern.Pattern{Cells: p.Cells, Rule: j.options.Rule}, j.among, j.limits())
}

func (j *collideJob) sentence(ctx context.Context, found search.Collisions) string {
	o := j.options
	phases := "in every phase"
	if !found.AllPhases {
		phases = "up to " + notation.Counted(int64(o.Lead), "generation") + " out of step"
	}
	tried := notation.Counted(int64(found.Placements), "placement")
	if found.Complete {
		tried = fmt.Sprintf("all %s: in every orientation, %s, and up to %s apart", tried, phases, notation.Counted(int64(o.Range), "cell"))
	}
	count := "Found " + notation.Counted(int64(len(found.Finds)), "collision")
	if found.Outcome() == search.None {
		count = "None: found no collision"
	}
	sentence := fmt.Sprintf("%s for %q %s, in %s.", count, j.want, under(o.Rule), tried)
	if !found.Complete && (o.Count == 0 || len(found.Finds) < o.Count) {
		sentence += " " + j.cutShort(ctx) + "."
	} else if found.Complete && found.Unsettled > 0 {
		sentence += fmt.Sprintf(" Of those, %d had not settled within %s; -g looks further.", found.Unsettled, notation.Counted(int64(o.Generations), "generation"))
	}
	return sentence
}
