package cli

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/pattern"
)

// A collideJob is "search collide".
type collideJob struct {
	searchJob
	options search.CollideOptions
	want    string
	among   bool
	count   *int // nil unless it was given; 0 is all
}

var goalKindNames = slices.Sorted(maps.Keys(search.GoalKinds))

func collideCommand(a *app) *cobra.Command {
	j := collideJob{searchJob: searchJob{app: a}, options: search.CollideOptions{Range: search.DefaultRange, Lead: search.DefaultLead, Generations: search.DefaultGenerations}}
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
	flags := c.Flags()
	flags.StringVar(&j.want, "want", "", "`WHAT` is to be left: "+strings.Join(goalKindNames, ", ")+", or an object as a PATTERN (required)")
	flags.BoolVar(&j.among, "among", false, "allow other objects to be left beside it")
	flags.Var(optional(&j.count, parseCountOrAll), "count", "stop after `N` different finds, or all (default: 1 of what grows, and otherwise all)")
	flags.Var(parsed(&j.options.Range, notation.Between(0, 1000)), "range", "leave up to `N` cells between the bounding boxes (default 10)")
	flags.Var(parsed(&j.options.Lead, notation.Between(0, 1000)), "phases", "if neither repeats, let either be up to `N` generations ahead (default 32)")
	flags.VarP(parsed(&j.options.Generations, notation.Between(1, 1_000_000)), "generations", "g", "give each placement `N` generations to settle (default 2,000)")
	complete(c, "want", goalKindNames...)
	return j.bind(a.addReadingFlags(c), "", "no limit", j.find)
}

func parseCountOrAll(text string) (int, error) {
	if strings.EqualFold(text, "all") {
		return 0, nil
	}
	return notation.Between(1, math.MaxInt32)(text)
}

func (j *collideJob) find(ctx context.Context, args []string) (report searchReport, err error) {
	o := &j.options
	o.Limits = search.Limits(j.local())
	o.Progress = func(placements int, share float64) { j.bar.setShare("placements", float64(placements), share) }
	if err := j.loadParts(ctx, args); err != nil {
		return report, err
	} else if o.Goal, err = j.loadGoal(ctx); err != nil {
		return report, err
	}
	switch {
	case j.among && !o.Goal.IsObject():
		return report, usagef("--among goes with a still life, an oscillator, a spaceship or an object, and not with --want %s", j.want)
	case j.count != nil:
		o.Count = *j.count
	case o.Goal.Grows():
		o.Count = 1
	}
	found, err := search.Collide(j.timed(ctx), *o)
	if err != nil {
		return report, err
	}
	outcome := outcomeJSON{Outcome: found.Outcome(), Complete: found.Complete, Placements: &found.Placements, Unsettled: &found.Unsettled}
	for _, c := range found.Finds {
		outcome.addFind(c.Pattern, c.String(), "", "")
	}
	return j.reportFinds(outcome, j.sentence(ctx, found), o.Rule), nil
}

// loadParts sets the options' Parts and Rule from the two arguments.
func (j *collideJob) loadParts(ctx context.Context, args []string) error {
	if args[0] == "-" && args[1] == "-" {
		return usagef("standard input can give only one of the patterns")
	}
	for i, argument := range args {
		p, err := j.load(ctx, argument, &j.board)
		if err != nil {
			return err
		}
		if err := j.admitToSearch(p); err != nil {
			return err
		}
		if i > 0 && p.Rule.String() != j.options.Rule.String() {
			return usagef("%s is under %v and %s under %v; choose one with --rule", args[0], j.options.Rule, args[1], p.Rule)
		}
		j.options.Parts[i], j.options.Rule = p.Cells, p.Rule
	}
	return nil
}

// loadGoal reads --want: a kind, or else a pattern file, or else the name or apgcode of an object.
func (j *collideJob) loadGoal(ctx context.Context) (search.Goal, error) {
	if j.want == "" {
		return search.Goal{}, usagef("say what to look for with --want: %s, or an object such as block", strings.Join(goalKindNames, ", "))
	}
	kind, code := search.LookUpGoal(j.want)
	if kind != "" {
		return search.Goal{Kind: kind, Among: j.among}, nil
	}
	argument := j.want
	if code != "" && !pattern.Exists(argument) {
		argument = code
	}
	p, err := j.load(ctx, argument, &j.board)
	if err != nil && !pattern.Exists(argument) && ctx.Err() == nil {
		return search.Goal{}, usagef("--want takes %s, or an object, and %w", strings.Join(goalKindNames, ", "), err)
	} else if err != nil {
		return search.Goal{}, err
	}
	return search.ObjectGoal(ctx, &pattern.Pattern{Cells: p.Cells, Rule: j.options.Rule}, j.among, search.Limits(j.local()))
}

// sentence sums up what was found and what was tried.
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
	sentence := fmt.Sprintf("%s for %q %s, in %s.", count, j.want, rulePhrase(o.Rule, search.Symmetry{}), tried)
	if !found.Complete && (o.Count == 0 || len(found.Finds) < o.Count) {
		sentence += " " + j.whyStopped(ctx) + "."
	} else if found.Complete && found.Unsettled > 0 {
		sentence += fmt.Sprintf(" Of those, %d had not settled within %s; -g looks further.", found.Unsettled, notation.Counted(int64(o.Generations), "generation"))
	}
	return sentence
}
