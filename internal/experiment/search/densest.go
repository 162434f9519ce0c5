package search

import (
	"context"
	"fmt"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/search/beam"
	"lifelab.example/life/internal/experiment/search/wastage"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// DensestOptions describe a board.
type DensestOptions struct {
	// Rule is nil for Life. If its grid has dead edges or is a plain torus, that is the board.
	Rule *rule.Rule
	// On the open plane these give the board, outside which no cell may be born.
	Width, Height int
	Symmetry      Symmetry

	Threads   int   // 0 means every core
	MaxMemory int64 // in bytes; 0 means 4 GiB
	// Improved, if not nil, is told of each better board or bound, one call at a time.
	Improved func(DensestResult)
}

// A DensestResult is the fullest still life that is known for a board.
type DensestResult struct {
	Pattern    *pattern.Pattern `json:"-"`
	Box        grid.Box         `json:"-"` // the board, centred on (0, 0)
	Population int              `json:"population"`
	UpperBound int              `json:"upper_bound"` // no still life on the board, with the symmetry asked for, has more cells
	Proved     bool             `json:"proved"`      // the two are equal
}

const (
	maxBoardCells  = 1 << 20 // keeps the check of a board, which cannot be cut short, to a fraction of a second
	firstBeamWidth = 256     // in the first round; it doubles in each
	maxEffort      = 30
)

// wastageEffort says in which rounds the table of wastage is derived afresh, and with what effort.
var wastageEffort = map[int]int{0: 1, 3: 6, 9: maxEffort}

// A densestSearch works in rounds, each with wider beams than the last.
type densestSearch struct {
	DensestOptions
	board
	table        *law.Table
	groups       [][]geometry.Transform // those that Symmetry allows
	workers      int
	maxBeamWidth int     // memory holds two beams of this width
	best         filling // it has the result's population, but may be another still life
	result       DensestResult
}

// Densest looks for the still life with the most cells on a board, until it has
// proved its answer or ctx ends. Most boards with sides past 30 need a deadline.
func Densest(ctx context.Context, o DensestOptions) (r DensestResult, err error) {
	g := o.Rule.Grid()
	if width, height := g.Size(); g.Bounded() {
		o.Width, o.Height = int(width), int(height)
	}
	switch {
	case g.Edges() != grid.Open && (!g.Bounded() || g.Edges() != grid.Dead && !geometry.IsPlainTorus(g)):
		return r, refuse("the densest search takes open edges, dead edges or a plain torus, and not %v", o.Rule)
	case o.Width < 1 || o.Height < 1 || o.Width > maxBoardCells/o.Height:
		return r, refuse("the densest search takes a board of 1 to %d cells, such as 1024x1024, and not %dx%d; choose a smaller one", maxBoardCells, o.Width, o.Height)
	}
	d := &densestSearch{DensestOptions: o, board: board{box: box{width: o.Width, height: o.Height}, wraps: g.Edges() == grid.Torus}}
	if d.table, err = stillLifeTable(o.Rule); err != nil {
		return r, err
	}
	if d.groups, err = o.Symmetry.within(d.box); err != nil {
		return r, err
	}
	d.best = make(filling, d.area())
	d.result = DensestResult{
		Pattern: &pattern.Pattern{Rule: o.Rule}, UpperBound: d.area(),
		Box: grid.NewBox(int64(-o.Width/2), int64(-o.Height/2), int64(o.Width), int64(o.Height)),
	}
	err = d.applyLimits(Limits{Threads: o.Threads, MaxMemory: o.MaxMemory})
	for round := 0; err == nil && !d.result.Proved; round++ {
		err = d.runRound(ctx, round)
	}
	return d.result, ignoreCancellation(ctx, err)
}

// applyLimits sets workers and maxBeamWidth. It always divides the memory between two beams,
// so that the width, and with it the result, does not depend on the number of threads.
func (d *densestSearch) applyLimits(l Limits) error {
	const cellBytes, windowBytes, maxClassesPerSide = 48, 12 << 10, 36
	fixed := float64(cellBytes*d.area() + windowBytes*min(d.width+2, maxClassesPerSide)*min(d.height+2, maxClassesPerSide))
	need := func(width int) float64 { return fixed + 2*beam.Memory(min(d.area(), maxPatchCells), width) }
	d.workers = l.workers()
	d.maxBeamWidth = beam.MaxWidth
	for d.maxBeamWidth > firstBeamWidth && need(d.maxBeamWidth) > float64(l.memory()) {
		d.maxBeamWidth /= 2
	}
	return l.memory().Check(fmt.Sprintf("a board of %v", d.box), need(d.maxBeamWidth))
}

// runRound fills the board from scratch with the round's beams, and then improves the best filling.
func (d *densestSearch) runRound(ctx context.Context, round int) (err error) {
	if effort, due := wastageEffort[round]; due {
		if d.area() > maxPatchCells { // a round then takes far longer than deriving the table does
			effort = min(4*effort, maxEffort)
		}
		if d.waste, err = wastage.Derive(ctx, d.table, d.width, d.height, d.Rule.Grid().Edges(), effort); err != nil {
			return err
		}
		if err := d.record(nil, int(d.waste.Ceiling/wastage.Unit)); err != nil || d.result.Proved {
			return err
		}
	}
	beamWidth := min(firstBeamWidth<<min(round, 20), d.maxBeamWidth)
	if err := d.fillFromScratch(ctx, beamWidth, uint64(round)); err != nil || d.result.Proved {
		return err
	}
	return d.refillBands(ctx, beamWidth, uint64(round))
}

// record puts a filling, which may be nil, and an upper bound into the result, each if it is an improvement.
func (d *densestSearch) record(f filling, bound int) error {
	cells := d.liveCells(f)
	if len(cells) <= d.result.Population && bound >= d.result.UpperBound {
		return nil
	}
	if len(cells) > d.result.Population {
		cells = cells.Moved(point(-d.width/2, -d.height/2))
		if err := confirmStep(d.Rule, cells, cells); err != nil {
			return err
		}
		d.best = f
		d.result.Pattern, d.result.Population = patternOf(d.Rule, cells), len(cells)
	}
	d.result.UpperBound = min(d.result.UpperBound, bound)
	if d.result.UpperBound < d.result.Population {
		return errUnconfirmed
	}
	d.result.Proved = d.result.UpperBound == d.result.Population
	if d.Improved != nil {
		d.Improved(d.result)
	}
	return nil
}
