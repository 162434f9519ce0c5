// Package census runs random soups on the plane until they settle, and counts the objects that they leave.
//
//	c, err := census.New(census.Settings{Seed: "k_mine"})
//	result, err := c.Run(ctx, 10_000, census.Limits{})
//
// A result depends only on the settings and the number of soups. It is the same as that of "life census".
package census

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"lifelab.example/life/internal/base/budget"
	inner "lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// Settings say which soups are run. The zero Settings are Catagolue's soups of 16x16 in Life, with a new seed.
type Settings struct {
	// Rule has two states and range 1, or is of Generations or Larger than Life. Nil means Life.
	Rule *rule.Rule
	// Seed is the root of the soups' names: soup n is made from it with n written after it. If it is "", one is drawn.
	Seed string
	// Symmetry is one of Catagolue's names, such as "D4_+2". "" means "C1", which is none.
	Symmetry string
	// Catagolue asks for its own symmetric soups, and its codes for what grows or is too large.
	Catagolue bool
	// Width, Height and Density are those of a soup, before any symmetry. Where they are 0, they are 16, 16 and one half.
	Width, Height int64
	Density       float64
	// Generations is how long a soup has to settle. 0 means 65,536.
	Generations int64
}

// A Census is settings that have been checked. Only [New] makes one.
type Census job.Handle

// New returns the census with some settings, or says what is wrong with them.
func New(s Settings) (*Census, error) {
	c := inner.Census{Root: cmp.Or(s.Seed, inner.DrawSeed()), Symmetry: cmp.Or(s.Symmetry, "C1"), Catagolue: s.Catagolue}
	c.Generations = cmp.Or(s.Generations, inner.DefaultGenerations)
	width, height, density := c.Box()
	c, err := c.WithBox(cmp.Or(s.Width, width), cmp.Or(s.Height, height), cmp.Or(s.Density, density)).Under(s.Rule)
	if err != nil {
		return nil, err
	}
	return new(Census(job.NewHandle(c))), nil
}

func (c *Census) job() (inner.Census, error) {
	if c == nil || job.Handle(*c).Job() == nil {
		return inner.Census{}, errors.New("the census was not made by census.New")
	}
	return job.Handle(*c).Job().(inner.Census), nil
}

// Limits say what a run may use. They never change its result.
type Limits struct {
	Threads   int   // 0 means every core
	MaxMemory int64 // in bytes; 0 means 4 GiB
	// Progress, if not nil, is now and then told how many soups are done.
	Progress func(soups int64)
}

// ErrExplosive is wrapped by the error of [Census.Probe].
var ErrExplosive = inner.ErrExplosive

// Probe runs the first few soups, and returns an error if so many fail to settle that a census would be slow and say little.
func (c *Census) Probe(ctx context.Context, l Limits) error {
	j, err := c.job()
	if err != nil {
		return err
	}
	return j.Probe(ctx, int64(budget.OrDefault(l.MaxMemory)))
}

// A Result is what the soups have left.
type Result struct {
	Seed      string
	Soups     int64
	Unsettled int64    // the soups that grew or outlasted their generations, whose objects are not counted
	Objects   []Object // the commonest first
}

// An Object is one sort of object.
type Object struct {
	Apgcode string
	Name    string // or ""
	Count   int64
	Sample  string // the name of the first soup that left one, for [Soup]
}

// Run counts what the soups numbered from 0 leave. If it fails or is cancelled, the result is that of the soups that were done.
func (c *Census) Run(ctx context.Context, soups int64, l Limits) (Result, error) {
	j, err := c.job()
	if err != nil {
		return Result{}, err
	}
	result := Result{Seed: j.Root}
	if soups < 0 || soups > job.MaxTrials {
		return result, fmt.Errorf("a census cannot have %d soups", soups)
	}
	report, err := job.Trials{Job: j, Count: soups}.Run(ctx, job.LocalEnv(l.Threads, l.MaxMemory, l.Progress))
	if r, ok := report.(*inner.Report); ok {
		result.Soups, result.Unsettled = r.Soups, r.Unsettled
		for _, row := range r.Objects {
			result.Objects = append(result.Objects, Object{row.Apgcode, row.Name, row.Count, row.Sample})
		}
	}
	return result, err
}

// Soup returns the soup that has a name, such as "soup:k_mine4711" or "catagolue:D8_1:k_test0".
func Soup(name string) (*pattern.Pattern, error) {
	if !inner.IsSoupName(name) {
		return nil, fmt.Errorf("%.100q is not the name of a soup, such as soup:k_mine4711", name)
	}
	return inner.OpenSoup(name)
}
