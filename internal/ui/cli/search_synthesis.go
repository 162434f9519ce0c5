package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	inner "lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/search"
)

// A synthesisJob is "search synthesis".
type synthesisJob struct {
	searchJob
	settings search.Synthesis
	count    int // 0 is all
	backend  jobFlags
}

func synthesisCommand(a *app) *cobra.Command {
	j := synthesisJob{searchJob: searchJob{app: a}, count: 1}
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
	flags.Var(parsed(&j.settings.Gliders, notation.Between(inner.MinGliders, inner.MaxGliders)), "gliders", "use exactly `N` gliders: 2, 3 or 4 (required)")
	flags.Var(parsed(&j.count, parseCountOrAll), "count", "stop after `N` different finds, or all (default 1)")
	flags.VarP(parsed(&j.settings.Generations, notation.Between(1, inner.MaxSynthesisGenerations)), "generations", "g", "give a collision `N` generations after its last glider (default 600)")
	j.backend.app = a
	defer j.backend.addBackendFlags(c) // they come last
	return j.bind(a.addReadingFlags(c), "", "no limit, or 10m for 4 gliders", j.find)
}

func (j *synthesisJob) find(ctx context.Context, args []string) (report searchReport, err error) {
	s := j.settings
	if s.Gliders == 0 {
		return report, usagef("say how many gliders with --gliders 2, 3 or 4")
	} else if s.Gliders == inner.MaxGliders && j.limit == 0 {
		j.limit = 10 * time.Minute
	}
	p, err := j.load(ctx, args[0], &j.board)
	if err != nil {
		return report, err
	}
	if err := j.admitToSearch(p); err != nil {
		return report, err
	}
	s.Target, s.Rule = p.Cells, p.Rule
	o, err := newSearch[inner.SynthesisOptions](s)
	if err != nil {
		return report, err
	}
	o.Count, o.Limits = j.count, inner.Limits(j.local())
	o.Progress = func(collisions int, share float64) { j.bar.setShare("collisions", float64(collisions), share) }
	var found inner.Syntheses
	err = j.backend.withSearchEnv(ctx, j.outputPath, inner.SynthesisJob{}, func(env job.Env) (err error) {
		o.Store, o.Runner = env.Store, env.Runner
		found, err = inner.Synthesise(j.timed(ctx), o)
		return err
	})
	if err != nil {
		return report, err
	}
	outcome := outcomeJSON{Outcome: found.Outcome(), Complete: found.Complete, Placements: &found.Collisions}
	if o.Gliders == inner.MinGliders {
		outcome.Unsettled = &found.Unsettled
	}
	for i, s := range found.Finds {
		outcome.addFind(s.Pattern, s.String(), "", "")
		outcome.Finds[i].Generations, outcome.Finds[i].TargetGeneration = s.Generations, s.TargetGeneration
		outcome.Generations = found.Finds[0].Generations
	}
	return j.reportFinds(outcome, found.Sentence(j.whyStopped(ctx)), o.Rule), nil
}
