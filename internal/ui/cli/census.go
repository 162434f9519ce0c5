package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/census"
	"lifelab.example/life/internal/base/notation"
	inner "lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/rule"
)

type censusJob struct {
	jobFlags
	soups, generations   int64
	rule, root, symmetry string
	force, catagolue     bool
	size                 *size
	density              *float64
}

func censusCommand(a *app) *cobra.Command {
	j := &censusJob{jobFlags: jobFlags{app: a, unit: "soups"}, soups: 10_000, generations: inner.DefaultGenerations}
	c := &cobra.Command{
		Use:   "census",
		Short: "Count the objects that random soups leave",
		Long: `Run random soups on the unbounded plane until they settle, and count the objects
that they leave. Soup n is made from the seed with n written after it, as
Catagolue's are; symmetric soups are the same as Catagolue's only with --catagolue.
Nothing is uploaded. Ctrl-C prints what has been counted.`,
		Example: `  life census --soups 100,000 --seed k_mine
  life census --rule HighLife --symmetry D4_+2 --html finds.html
  life census --catagolue --symmetry D8_1 --seed k_mine
  life census --rule Bosco --size 40 --density 45%
  life census --soups 1e8 --seed k_mine --db mine.db
  life play soup:k_mine4711`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(c *cobra.Command, _ []string) error { return j.run(c.Context(), c.Flags().Changed) },
	}
	flags := c.Flags()
	flags.SortFlags = false
	flags.Var(parsed(&j.soups, notation.Between[int64](1, job.MaxTrials)), "soups", "run `N` soups (default 10,000)")
	flags.StringVar(&j.root, "seed", "", "the `ROOT` of the soups' names (default: drawn and printed)")
	flags.StringVar(&j.rule, "rule", "B3/S23", "a `RULE` with two states and range 1, or of Generations or Larger than Life")
	flags.StringVar(&j.symmetry, "symmetry", "C1", "the soups' `SYMMETRY`: "+strings.Join(inner.Symmetries(), ", "))
	flags.BoolVar(&j.catagolue, "catagolue", false, "use Catagolue's own soups, which also have the shapes "+strings.Join(inner.Rectangles(), ", ")+", and its ov_ and yl codes")
	flags.Var(optional(&j.size, parseSize), "size", "the soups' size before any symmetry, `N` or WxH (default 16)")
	flags.Var(optional(&j.density, notation.Density), "density", "the soups' `DENSITY` (default 50%)")
	flags.VarP(parsed(&j.generations, notation.Between[int64](1, inner.MaxGenerations)), "generations", "g", "give a soup up after `N` generations (default 65,536)")
	flags.BoolVar(&j.force, "force", false, "go on even if the rule is explosive")
	j.outputs.addHTML(c)
	j.addFlags(c)
	complete(c, "symmetry", append(inner.Symmetries(), inner.Rectangles()...)...)
	return c
}

func (j *censusJob) run(ctx context.Context, isGiven func(flag string) bool) error {
	r, err := j.parseRule(j.rule, ".")
	if err != nil {
		return err
	}
	if _, err := j.settings(r, nil, isGiven); err != nil && !j.hasDatabase() {
		return usageError{err}
	}
	err = j.runJob(ctx, j.soups, func(saved job.Job) (job.Job, error) {
		c, err := j.settings(r, saved, isGiven)
		if err != nil {
			return nil, usageError{err}
		}
		if saved != nil || j.force { // a job that is resumed has been probed
			return c, nil
		}
		defer j.showProgress("trying the rule").stop()
		return c, c.Probe(ctx, j.maxMemory)
	})
	if errors.Is(err, census.ErrExplosive) {
		return fmt.Errorf("%w; --force counts what the others leave", err)
	}
	return err
}

// hasDatabase reports whether --db names a file that exists, which may complete the flags.
func (j *censusJob) hasDatabase() bool {
	_, err := os.Stat(j.dbPath)
	return err == nil
}

// settings returns the census that the flags ask for. What they leave out comes from the saved one, if there is one.
func (j *censusJob) settings(r *rule.Rule, saved job.Job, isGiven func(flag string) bool) (c inner.Census, err error) {
	s := census.Settings{Rule: r, Seed: j.root, Symmetry: j.symmetry, Generations: j.generations, Catagolue: j.catagolue}
	held, isHeld := saved.(inner.Census)
	if isHeld {
		inherit(&s.Seed, held.Root, isGiven("seed"))
		inherit(&s.Symmetry, held.Symmetry, isGiven("symmetry"))
		inherit(&s.Generations, held.Generations, isGiven("generations"))
		inherit(&s.Catagolue, held.Catagolue, isGiven("catagolue"))
	}
	s.Width, s.Height, s.Density = held.Box()
	if j.size != nil {
		s.Width, s.Height = j.size.width, j.size.height
	}
	if j.density != nil && *j.density == 0 {
		return c, errors.New("at a density of 0 every soup is empty")
	}
	s.Density = *cmp.Or(j.density, &s.Density)
	checked, err := census.New(s)
	if err != nil {
		return c, err
	}
	c = job.Handle(*checked).Job().(inner.Census)
	if isHeld {
		heldRule, _ := rule.Parse(held.Rule) // it may be stored by a name, such as "Life"; the store has checked it
		inherit(&c.Rule, held.Rule, isGiven("rule") && c.Rule != heldRule.String())
	}
	return c, nil
}
