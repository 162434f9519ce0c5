package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/search/template"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// hasBatches is false in the page, which has no files or workers, and is smaller without their code.
const hasBatches = runtime.GOOS != "js"

// What can be wrong with a search from a file or another machine.
var (
	errNotOfTheSearch = errors.New("it is not a part of this search")
	errOtherVersion   = errors.New("the search is from another version of life, which alone can go on with it")
	errOutOfRange     = errors.New("a setting of the search is out of range")
	errWrongFind      = errors.New("it has a find that fails its check by simulation")
)

// encodingVersion must grow whenever a formula's variables or solutions change, since a stored search refers to them.
const encodingVersion = 1

// A SATJob is the settings of a search by SAT, as a file or a message holds them.
type SATJob struct {
	job.InRounds
	Version int    `json:"version"`
	Search  string `json:"search"`

	Rule          string `json:"rule"`
	Width         int    `json:"width"`
	Height        int    `json:"height"`
	Symmetry      string `json:"symmetry"`
	MinPopulation int    `json:"min_population"`
	MaxPopulation int    `json:"max_population"`
	Count         int    `json:"count"`
	Minimise      bool   `json:"minimise"`

	// Each search has some of these.
	Velocity    geometry.Velocity `json:"velocity"`
	Pattern     geometry.Cells    `json:"pattern"`
	Template    string            `json:"template"`
	Margin      int               `json:"margin"`
	Generations int               `json:"generations"`

	posed *problem // nil if the job has been read
}

// solveInBatches is solve for a search that has a store or a runner.
func (p problem) solveInBatches(ctx context.Context) (r Result[Find], err error) {
	if !p.Solver.IsEmbedded() {
		return r, refuse("only the embedded solver can keep a search in a file, or hand it to workers")
	}
	portable, err := rule.Parse(job.PortableText(p.Rule.WithGrid(grid.Grid{})))
	if err != nil {
		return r, err
	}
	j := p.settings()
	j.Version, j.Rule, j.posed = encodingVersion, portable.WithGrid(p.Rule.Grid()).String(), &p
	j.Width, j.Height, j.Symmetry = p.Width, p.Height, cmp.Or(p.Symmetry.String(), "C1")
	j.MinPopulation, j.MaxPopulation, j.Count, j.Minimise = p.MinPopulation, p.MaxPopulation, max(p.Count, 1), p.Minimise
	env := job.Env{Local: job.Local(p.Limits), Runner: p.Runner, Store: p.Store, OnProgress: func(progress job.Progress) {
		p.publish(func(shown *SATProgress) { *shown = progress.Report().(*satReport).progress })
	}}
	report, err := job.Rounds{Search: j}.Run(ctx, env)
	if report != nil {
		r = report.(*satReport).Result
	}
	return r, ignoreCancellation(ctx, err)
}

// Kind is "search".
func (SATJob) Kind() string { return "search" }

// Validate says what is wrong with the settings, if anything is.
func (j SATJob) Validate() error {
	_, err := j.pose()
	return err
}

// NewTotal returns the total of a search that has not begun.
func (j SATJob) NewTotal() job.Total { return job.NewRound(j) }

// pose returns the problem that the settings describe. Memory is checked where a part of it is solved.
func (j SATJob) pose() (p problem, err error) {
	if j.posed != nil {
		return *j.posed, nil
	}
	o, err := j.options()
	if err != nil {
		return p, err
	}
	cells := pattern.Cells(j.Pattern.Tree())
	switch j.Search {
	case "periodic":
		_, p, err = posePeriodic(o, j.Velocity)
	case "parent":
		_, p, err = poseParent(o, cells, j.Margin, j.Generations)
	case "stator":
		_, p, err = poseStator(context.Background(), o, cells, j.Margin)
	case "eater":
		p, err = poseEater(context.Background(), o, cells, EaterBounds{j.Generations, j.Margin})
	case "template":
		var t *template.Template
		if t, err = template.Parse("the template", j.Template); err == nil {
			_, p, err = poseTemplate(o, t)
		}
	default:
		err = fmt.Errorf("there is no search %.40q", j.Search)
	}
	return p, err
}

func (j SATJob) options() (o SATOptions, err error) {
	const anyMemory = 1 << 40
	o = SATOptions{Width: j.Width, Height: j.Height, MinPopulation: j.MinPopulation, MaxPopulation: j.MaxPopulation, Count: j.Count, Minimise: j.Minimise}
	o.MaxMemory = anyMemory
	if o.Rule, err = rule.Parse(j.Rule); err != nil {
		return o, err
	} else if o.Symmetry, err = ParseSymmetry(j.Symmetry); err != nil {
		return o, fmt.Errorf("the symmetry: %w", err)
	}
	v := j.Velocity
	numbers := []int{j.Width, j.Height, j.MinPopulation, j.MaxPopulation, j.Count - 1, j.Margin, j.Generations, v.Near, v.Far - v.Near, v.Period - v.Far, v.Period}
	isOffBoard := func(cell grid.Point) bool { return !o.Rule.Grid().Contains(cell) }
	switch {
	case j.Version != encodingVersion:
		return o, errOtherVersion
	case slices.Min(numbers) < 0 || slices.Max(numbers) > math.MaxInt32 || !isList(j.Pattern) || slices.ContainsFunc(j.Pattern, isOffBoard):
		return o, errOutOfRange
	}
	return o, nil
}

// isList reports whether cells that have been read are in order, and all different.
func isList(cells geometry.Cells) bool {
	return slices.IsSortedFunc(cells, geometry.Compare) && len(slices.Compact(slices.Clone(cells))) == len(cells)
}
