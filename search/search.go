// Package search finds patterns to order: spaceships, oscillators, parents, the cells of a template, and glider syntheses.
//
//	s, err := search.New(search.Spaceship{Velocity: "c/4"})
//	result, err := s.Run(ctx, 1, search.Limits{})
//
// Each find is run before it is returned. A result is the same as that of "life search".
// A search may take very long, and one for a ship of any width never ends if there is none, so give the context a deadline.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"lifelab.example/life/grid"
	inner "lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

// A Search is settings that have been checked. Only [New] makes one.
type Search inner.Handle

// New returns the search with some settings, or says what is wrong with them.
func New(s Settings) (*Search, error) {
	if s == nil {
		return nil, errors.New("a search needs settings, such as a Spaceship")
	}
	request, err := s.request()
	if err != nil {
		return nil, err
	}
	if err := request.Check(); err != nil {
		return nil, err
	}
	return new(Search(inner.NewHandle(request))), nil
}

// Limits say what a run may use. The number of threads does not change the result of one that reaches its end.
type Limits struct {
	Threads   int   // 0 means every core
	MaxMemory int64 // in bytes; 0 means 4 GiB
}

// A Result is what a search has found.
type Result struct {
	Finds []Find
	// Complete says that there are no others within the search's bounds, or with Minimise none as small. Without
	// finds, it is a proof that there is none. A search that stops at its count may not know, and then says false.
	Complete bool
	// Minimal says that the finds were to have the least population, and that it is proved that they do.
	Minimal bool
	// GardenOfEden says that a target has no parent, whatever the bounds.
	GardenOfEden bool
	// Warnings tell of what was doubtful in a template.
	Warnings []string
}

// A Find is a pattern that does what was asked.
type Find struct {
	Pattern *pattern.Pattern
	// An oscillator or a spaceship on the open plane has an Apgcode, and perhaps a Name.
	Apgcode, Name string
	DX, DY        int64 // how far a spaceship moves in its period; it may head any way
	// The gliders of a synthesis leave the target after Generations. If that does not repeat and could
	// not be made exactly, they leave its own later generation TargetGeneration.
	Generations, TargetGeneration int
}

// Run looks for up to count finds. An oscillator or a spaceship on the open plane counts once, whatever its phase and orientation.
// If its context ends, it returns those that it has, and the context's error.
func (s *Search) Run(ctx context.Context, count int, l Limits) (result Result, err error) {
	var request inner.Request
	if s != nil {
		request = inner.Handle(*s).Request()
	}
	if count < 1 {
		return result, fmt.Errorf("a search cannot be for %d finds", count)
	}
	count = min(count, math.MaxInt32)
	limits := inner.Limits{Threads: max(l.Threads, 0), MaxMemory: l.MaxMemory}
	switch r := request.(type) {
	case inner.ShipOptions:
		r.Count, r.Limits = count, limits
		result, err = findShips(ctx, r)
	case inner.PeriodicRequest:
		r.Count, r.Limits = count, limits
		result, err = findPeriodic(ctx, r)
	case inner.ParentRequest:
		r.Count, r.Limits = count, limits
		result, err = findParents(ctx, r)
	case inner.TemplateRequest:
		r.Count, r.Limits = count, limits
		result, err = fillTemplate(ctx, r)
	case inner.SynthesisOptions:
		r.Count, r.Limits = count, limits
		result, err = findSyntheses(ctx, r)
	default:
		return result, errors.New("the search was not made by search.New")
	}
	return result, cmp.Or(err, ctx.Err())
}

func resultOf(r inner.Result[inner.Find]) Result {
	result := Result{Complete: r.Complete, Minimal: r.Minimal}
	for _, f := range r.Finds {
		result.Finds = append(result.Finds, Find{Pattern: f.Pattern, Apgcode: f.Apgcode, Name: f.Name, DX: f.Shift.X, DY: f.Shift.Y})
	}
	return result
}

func findShips(ctx context.Context, o inner.ShipOptions) (Result, error) {
	found, err := inner.Ships(ctx, o)
	if found == nil {
		return Result{}, err
	}
	return resultOf(found.Result), err
}

func findPeriodic(ctx context.Context, r inner.PeriodicRequest) (Result, error) {
	found, err := inner.Periodic(ctx, r.SATOptions, r.Velocity)
	return resultOf(found), err
}

func findParents(ctx context.Context, r inner.ParentRequest) (Result, error) {
	found, err := inner.Parent(ctx, r.SATOptions, r.Target, r.Margin, r.Generations)
	result := resultOf(found.Result)
	result.GardenOfEden = found.GardenOfEden
	return result, err
}

func fillTemplate(ctx context.Context, r inner.TemplateRequest) (Result, error) {
	found, err := inner.Template(ctx, r.SATOptions, r.Template)
	result := Result{Complete: found.Complete, Minimal: found.Minimal, Warnings: slices.Clone(r.Template.Warnings)}
	for _, f := range found.Finds {
		p := *f.Pattern
		if cells := geometry.List(p.Cells); len(cells) > 0 && p.Rule.Grid() == (grid.Grid{}) {
			p.Cells = pattern.Cells(cells.AtOrigin().Moved(f.Corner).Tree())
		}
		result.Finds = append(result.Finds, Find{Pattern: &p})
	}
	return result, err
}

func findSyntheses(ctx context.Context, o inner.SynthesisOptions) (Result, error) {
	found, err := inner.Synthesise(ctx, o)
	result := Result{Complete: found.Complete}
	for _, s := range found.Finds {
		result.Finds = append(result.Finds, Find{Pattern: s.Pattern, Generations: s.Generations, TargetGeneration: s.TargetGeneration})
	}
	return result, err
}
