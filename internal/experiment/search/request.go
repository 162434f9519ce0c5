package search

import (
	"errors"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment/search/template"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// A Request is the arguments of one search, as the public package makes them from its settings.
// Whoever runs it adds the count, the limits, and any solver, store or runner.
type Request interface {
	// Check refuses at once what the search would refuse, but for a lack of memory.
	Check() error
}

// A Handle hides a request from the library's users. A public type is defined on it, so that
// the program can convert one to the other, and users cannot.
type Handle struct{ request Request }

// NewHandle wraps a request that has been checked.
func NewHandle(r Request) Handle { return Handle{r} }

// Request returns what NewHandle was given.
func (h Handle) Request() Request { return h.request }

// These end the refusals that tell a user of the library what to change. The command line has its own words for each.
var (
	ErrNotTheBoard    = errors.New("the bounds give another size")
	ErrNotTheTemplate = errors.New("the bounds say otherwise")
	ErrMarginAndSize  = errors.New("a margin and a size each say where to look; give one or the other")
	ErrOnlyAnyLength  = errors.New("give the bounds no height")
	ErrEmptyTarget    = errors.New("the target has no live cell")
)

// Bounds are the public package's, which says what they mean.
type Bounds struct {
	Width, Height                int
	Symmetry                     string
	MinPopulation, MaxPopulation int
	Minimise                     bool
}

// Options returns those of a search by SAT within the bounds.
func (b Bounds) Options(r *rule.Rule) (o SATOptions, err error) {
	o = SATOptions{Rule: r, Width: b.Width, Height: b.Height, MinPopulation: b.MinPopulation, MaxPopulation: b.MaxPopulation, Minimise: b.Minimise}
	if min(b.Width, b.Height, b.MinPopulation, b.MaxPopulation) < 0 {
		return o, refuse("a box's size and populations cannot be negative")
	} else if (b.Width == 0) != (b.Height == 0) {
		return o, refuse("a box needs both a width and a height")
	}
	if b.Symmetry != "" {
		if o.Symmetry, err = ParseSymmetry(b.Symmetry); err != nil {
			return o, refuse("the symmetry %.40q: %w", b.Symmetry, err)
		}
	}
	return o, nil
}

// The requests that are solved by SAT. [ShipOptions] and [SynthesisOptions] are the others.
type (
	// A PeriodicRequest is the arguments of [Periodic].
	PeriodicRequest struct {
		SATOptions
		Velocity geometry.Velocity
	}
	// A ParentRequest is the arguments of [Parent].
	ParentRequest struct {
		SATOptions
		Target              pattern.Cells
		Margin, Generations int
	}
	// A TemplateRequest is the arguments of [Template].
	TemplateRequest struct {
		SATOptions
		Template *template.Template
	}
)

// Check poses the problem, without building a formula.
func (r PeriodicRequest) Check() error {
	_, _, err := posePeriodic(r.SATOptions, r.Velocity)
	return ignoreMemory(err)
}

// Check poses the problem, without building a formula.
func (r ParentRequest) Check() error {
	_, _, err := poseParent(r.SATOptions, r.Target, r.Margin, r.Generations)
	return ignoreMemory(err)
}

// Check poses the problem, without building a formula.
func (r TemplateRequest) Check() error {
	_, _, err := poseTemplate(r.SATOptions, r.Template)
	return ignoreMemory(err)
}

// Check lists the bands.
func (o ShipOptions) Check() error {
	_, err := NewShipJob(o)
	return err
}

// Check looks at the gliders and the target, without colliding any.
func (o SynthesisOptions) Check() error {
	_, err := poseSynthesis(o)
	return err
}

// ignoreMemory returns err, or nil if it only says that memory is short. The limit is not known until the search is run.
func ignoreMemory(err error) error {
	if errors.Is(err, budget.ErrExceeded) {
		return nil
	}
	return err
}
