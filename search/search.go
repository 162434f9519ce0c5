// Package search finds patterns to order: spaceships, oscillators, parents, the cells of a template, and glider syntheses.
//
//	result, err := search.Spaceship(ctx, search.Ship{Velocity: "c/4"}, search.Options{})
//	for _, ship := range result.Finds { … }
//
// Each search takes any rule with two states and range 1, and runs a find before it returns it.
// If its context ends first, it returns what it has found together with the context's error. The
// number of threads does not change the result of a search that runs to its end.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"lifelab.example/life/grid"
	inner "lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/experiment/search/template"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// Options are what all the searches share. The zero Options ask for one find in Life.
type Options struct {
	Rule      *rule.Rule // nil means Life
	Count     int        // how many different finds are wanted; 0 means 1
	Threads   int        // 0 means every core
	MaxMemory int64      // in bytes; 0 means 4 GiB
}

func (o Options) limits() inner.Limits {
	return inner.Limits{Threads: max(o.Threads, 0), MaxMemory: o.MaxMemory}
}

// finish adds the context's error to a search that was cut short.
func (o Options) finish(ctx context.Context, r Result, err error) (Result, error) {
	if err == nil && !r.Complete && len(r.Finds) < max(o.Count, 1) {
		err = ctx.Err()
	}
	return r, err
}

// A Result is what a search has found.
type Result struct {
	Finds []Find
	// Complete says that there are no others within the search's bounds. Without finds, it is a proof that there is none.
	Complete bool
}

// A Find is a pattern that does what was asked.
type Find struct {
	Pattern *pattern.Pattern
	// An oscillator or a spaceship on the open plane has an Apgcode, and perhaps a Name.
	Apgcode, Name string
	DX, DY        int64 // how far a spaceship moves in its period
	// The gliders of a synthesis leave the target after Generations. If that does not repeat and could
	// not be made exactly, they leave its own later generation TargetGeneration.
	Generations, TargetGeneration int
}

func resultOf(r inner.Result[inner.Find]) Result {
	result := Result{Complete: r.Complete}
	for _, f := range r.Finds {
		result.Finds = append(result.Finds, Find{Pattern: f.Pattern, Apgcode: f.Apgcode, Name: f.Name, DX: f.Shift.X, DY: f.Shift.Y})
	}
	return result
}

// A Ship describes spaceships of any length.
type Ship struct {
	// Velocity is written as "c/3", "2c/4", "c/4d" or "(2,1)c/6". It is not reduced, so it gives the period too.
	Velocity string
	// Width is how many cells across their path hold all the phases. If it is 0, it grows until there is a find.
	Width int
	// Symmetry is "C1", "left-right", "gutter" or "glide". "" means C1 if there is a Width, and otherwise each in turn.
	Symmetry string
}

// Spaceship searches row by row, and so for ships of any length.
func Spaceship(ctx context.Context, ship Ship, o Options) (result Result, err error) {
	options := inner.ShipOptions{Limits: o.limits(), Rule: o.Rule, Width: ship.Width, Count: max(o.Count, 1)}
	if options.Velocity, err = geometry.ParseVelocity(ship.Velocity); err != nil {
		return result, fmt.Errorf("the velocity %.40q: %w", ship.Velocity, err)
	}
	if ship.Symmetry != "" {
		if options.Symmetry, err = inner.ParseShipSymmetry(ship.Symmetry); err != nil {
			return result, err
		}
	}
	found, err := inner.Ships(ctx, options)
	if found != nil {
		result = resultOf(found.Result)
	}
	return o.finish(ctx, result, err)
}

// A Box bounds a search by the SAT solver. If the rule has a bounded grid, that gives the size.
type Box struct {
	Width, Height int
	// Symmetry is about the box's centre: "C2", "C4", "left-right", "D4", "D8" and so on. "" means none.
	Symmetry string
	// These limit the population of the generation that is returned. A MaxPopulation of 0 is no limit.
	MinPopulation, MaxPopulation int
}

func (b Box) options(o Options) (inner.SATOptions, error) {
	if min(b.Width, b.Height, b.MinPopulation, b.MaxPopulation) < 0 {
		return inner.SATOptions{}, errors.New("a box's size and populations cannot be negative")
	} else if (b.Width == 0) != (b.Height == 0) {
		return inner.SATOptions{}, errors.New("a box needs both a width and a height")
	}
	symmetry, err := inner.ParseSymmetry(cmp.Or(b.Symmetry, "C1"))
	return inner.SATOptions{
		Limits: o.limits(), Rule: o.Rule, Count: max(o.Count, 1),
		Width: b.Width, Height: b.Height, Symmetry: symmetry, MinPopulation: b.MinPopulation, MaxPopulation: b.MaxPopulation,
	}, err
}

// Oscillator searches for patterns that first recur after a period, and whose every phase fits in a box.
func Oscillator(ctx context.Context, period int, box Box, o Options) (Result, error) {
	options, err := box.options(o)
	if err != nil {
		return Result{}, err
	} else if period < 1 {
		return Result{}, errors.New("a period must be at least 1")
	}
	found, err := inner.Periodic(ctx, options, geometry.Velocity{Period: period})
	return o.finish(ctx, resultOf(found), err)
}

// Parent searches for patterns that become just the target after a number of generations. They lie in
// a box round the target's centre or, if that has no size, within four cells of the target's bounding box.
func Parent(ctx context.Context, target pattern.Cells, generations int, box Box, o Options) (Result, error) {
	options, err := box.options(o)
	if err != nil {
		return Result{}, err
	} else if generations < 1 {
		return Result{}, errors.New("a parent is at least 1 generation earlier")
	}
	found, err := inner.Parent(ctx, options, target, inner.DefaultMargin, generations)
	return o.finish(ctx, resultOf(found.Result), err)
}

// Template fills in the text of a template in Logic Life Search's format, which gives the box its size. A find is
// generation 0, placed as in the template, whose first cell is (0, 0). A fault in the text is a [*pattern.Error].
func Template(ctx context.Context, text string, box Box, o Options) (result Result, err error) {
	t, err := template.Parse("the template", text)
	if err != nil {
		return result, err
	}
	box.Width, box.Height = t.Width, t.Height
	options, err := box.options(o)
	if err != nil {
		return result, err
	}
	found, err := inner.Template(ctx, options, t)
	result.Complete = found.Complete
	for _, f := range found.Finds {
		p := *f.Pattern
		if cells := geometry.List(p.Cells); len(cells) > 0 && p.Rule.Grid() == (grid.Grid{}) {
			p.Cells = pattern.Cells(cells.AtOrigin().Moved(f.Corner).Tree())
		}
		result.Finds = append(result.Finds, Find{Pattern: &p})
	}
	return o.finish(ctx, result, err)
}

// Synthesis searches for 2, 3 or 4 gliders that come from far away, and leave just the target in some
// phase and orientation. Only for two is the result ever complete. For four, give the context a deadline.
func Synthesis(ctx context.Context, target pattern.Cells, gliders int, o Options) (Result, error) {
	found, err := inner.Synthesise(ctx, inner.SynthesisOptions{Limits: o.limits(), Rule: o.Rule, Count: max(o.Count, 1), Target: target, Gliders: gliders})
	result := Result{Complete: found.Complete}
	for _, s := range found.Finds {
		result.Finds = append(result.Finds, Find{Pattern: s.Pattern, Generations: s.Generations, TargetGeneration: s.TargetGeneration})
	}
	return o.finish(ctx, result, err)
}
