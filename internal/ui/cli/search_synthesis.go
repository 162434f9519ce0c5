package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/search"
)

// A synthesisJob is "search synthesis".
type synthesisJob struct {
	searchJob
	options search.SynthesisOptions
	backend jobFlags
}

func synthesisCommand(a *app) *cobra.Command {
	j := synthesisJob{searchJob: searchJob{app: a}, options: search.SynthesisOptions{Count: 1}}
	c := &cobra.Command{
		Use:   "synthesis TARGET --gliders N",
		Short: "Find gliders that come from far away, and leave just a pattern",
		Long: `Collide 2, 3 or 4 gliders until they leave just the TARGET, in any phase and
orientation. Quick syntheses are tried first. Only for two gliders is it a proof that none is found.

TARGET is a PATTERN. ` + patternHelp,
		Example: `  life search synthesis eater --gliders 2
  life search synthesis pentadecathlon --gliders 3 -o synthesis.rle
  life search synthesis barge --gliders 4 --count 5 --db barge.db`,
		Args:              arguments(1, 1, "one TARGET"),
		ValidArgsFunction: completePattern,
	}
	flags := c.Flags()
	flags.Var(parsed(&j.options.Gliders, notation.Between(search.MinGliders, search.MaxGliders)), "gliders", "use exactly `N` gliders: 2, 3 or 4 (required)")
	flags.Var(parsed(&j.options.Count, parseCountOrAll), "count", "stop after `N` different finds, or all (default 1)")
	flags.VarP(parsed(&j.options.Generations, notation.Between(1, search.MaxSynthesisGenerations)), "generations", "g", "give a collision `N` generations after its last glider (default 600)")
	j.backend.app = a
	defer j.backend.addBackendFlags(c) // they come last
	return j.bind(a.addReadingFlags(c), "", "no limit, or 10m for 4 gliders", j.find)
}

func (j *synthesisJob) find(ctx context.Context, args []string) (report searchReport, err error) {
	o := &j.options
	if o.Gliders == 0 {
		return report, usagef("say how many gliders with --gliders 2, 3 or 4")
	} else if o.Gliders == search.MaxGliders && j.limit == 0 {
		j.limit = 10 * time.Minute
	}
	p, err := j.load(ctx, args[0], &j.board)
	if err != nil {
		return report, err
	}
	j.warnAbout(p)
	o.Limits, o.Target, o.Rule = search.Limits(j.local()), p.Cells, p.Rule
	o.Progress = func(collisions int, share float64) { j.bar.setShare("collisions", float64(collisions), share) }
	var found search.Syntheses
	err = j.backend.withSearchEnv(ctx, j.outputPath, search.SynthesisJob{}, func(env job.Env) (err error) {
		o.Store, o.Runner = env.Store, env.Runner
		found, err = search.Synthesise(j.timed(ctx), *o)
		return err
	})
	if err != nil {
		return report, err
	}
	outcome := outcomeJSON{Outcome: found.Outcome(), Complete: found.Complete, Placements: &found.Collisions}
	if o.Gliders == search.MinGliders {
		outcome.Unsettled = &found.Unsettled
	}
	for i, s := range found.Finds {
		outcome.addFind(s.Pattern, s.String(), "", "")
		outcome.Finds[i].Generations, outcome.Finds[i].TargetGeneration = s.Generations, s.TargetGeneration
		outcome.Generations = found.Finds[0].Generations
	}
	return j.reportFinds(outcome, found.Sentence(j.whyStopped(ctx)), o.Rule), nil
}
