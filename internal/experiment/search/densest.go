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
	Width, Height int
	// Edges are Open, where no cell may be born outside the board, Dead or Torus.
	Edges    grid.Edges
	Rule     *rule.Rule // nil means Life; its own grid is ignored
	Symmetry Symmetry

	Threads   int   // 0 means every core
	MaxMemory int64 // in bytes; 0 means 4 GiB
	// Improved, if not nil, is told of each better board or bound, one call at a time.
	Improved func(DensestResult)
}

// A DensestResult is the fullest still life that is known for a board.
type DensestResult struct {
	// Pattern lies within Box, which is centred on (0, 0). Its rule has the board's edges.
	Pattern    *pattern.Pattern
	Box        grid.Box
	Population int
	UpperBound int  // no still life on the board, with the symmetry asked for, has more cells
	Proved     bool // the two are equal
}

// maxBoardCells keeps the check of a board, which cannot be cut short, to a fraction of a second.
const maxBoardCells = 1 << 20

// Densest looks for the still life with the most cells on a board, until it has
// proved its answer or ctx ends. Most boards with sides past 30 need a deadline.
func Densest(ctx context.Context, o DensestOptions) (DensestResult, error) {
	d, err := newDensest(o)
	if err != nil {
		return DensestResult{}, err
	}
	for round := 0; err == nil && !d.result.Proved; round++ {
		err = d.round(ctx, round)
	}
	return d.result, unlessEnded(ctx, err)
}

type densest struct {
	DensestOptions
	board
	table   *law.Table
	groups  [][]geometry.Transform // those that Symmetry allows
	workers int
	widest  int // the beam that memory allows
	best    filling
	result  DensestResult
}

func newDensest(o DensestOptions) (d *densest, err error) {
	if o.Edges != grid.Open && o.Edges != grid.Dead && o.Edges != grid.Torus {
		return nil, refuse("the densest search takes open edges, dead edges or a plain torus")
	} else if o.Width < 1 || o.Height < 1 || o.Width > maxBoardCells/o.Height {
		return nil, refuse("the densest search takes a board of 1 to %d cells, such as 1024x1024, and not %dx%d", maxBoardCells, o.Width, o.Height)
	}
	g, err := grid.New(o.Edges, int64(o.Width), int64(o.Height))
	if err != nil {
		return nil, err
	}
	o.Rule = o.Rule.WithGrid(g)
	d = &densest{DensestOptions: o, board: board{box: box{width: o.Width, height: o.Height}, wraps: o.Edges == grid.Torus}}
	if d.table, err = steadyTable(o.Rule); err != nil {
		return nil, err
	}
	if d.groups, err = o.Symmetry.within(d.box); err != nil {
		return nil, err
	}
	if err := d.shareMemory(Limits{o.Threads, o.MaxMemory}); err != nil {
		return nil, err
	}
	d.best = make(filling, d.area())
	d.result = DensestResult{
		Pattern: &pattern.Pattern{Rule: o.Rule}, UpperBound: d.area(),
		Box: grid.NewBox(int64(-o.Width/2), int64(-o.Height/2), int64(o.Width), int64(o.Height)),
	}
	return d, nil
}

// shareMemory gives each of two beams half of what the board leaves, so that the widest
// does not depend on the number of threads.
func (d *densest) shareMemory(l Limits) error {
	const cellBytes, windowBytes, pricedSide = 48, 12 << 10, 36
	fixed := float64(cellBytes*d.area() + windowBytes*min(d.width+2, pricedSide)*min(d.height+2, pricedSide))
	need := func(width int) float64 { return fixed + 2*beam.Memory(min(d.area(), maxPatchCells), width) }
	d.workers, d.widest = l.workers(), beam.MaxWidth
	for d.widest > firstWidth && need(d.widest) > float64(l.memory()) {
		d.widest /= 2
	}
	return l.memory().Check(fmt.Sprintf("a board of %v", d.box), need(d.widest))
}

// firstWidth is the width of the beams in the first round. It doubles in each.
const firstWidth = 256

// pricingEffort says in which rounds the waste is derived afresh, and how carefully.
var pricingEffort = map[int]int{0: 1, 3: 6, lastPricing: 30}

const lastPricing = 9

func (d *densest) round(ctx context.Context, round int) (err error) {
	if effort, due := pricingEffort[round]; due {
		if d.area() > maxPatchCells { // a round then takes far longer than pricing does
			effort = min(4*effort, pricingEffort[lastPricing])
		}
		if d.waste, err = wastage.Derive(ctx, d.table, [2]int{d.width, d.height}, d.Edges, effort); err != nil {
			return err
		}
		if err := d.offer(nil, int(d.waste.Ceiling/wastage.Unit)); err != nil || d.result.Proved {
			return err
		}
	}
	width := min(firstWidth<<min(round, 20), d.widest)
	if err := d.attemptAll(ctx, width, uint64(round)); err != nil || d.result.Proved {
		return err
	}
	return d.polish(ctx, width, uint64(round))
}

// offer takes a filling, which may be nil, and an upper bound, if either is better than the last.
func (d *densest) offer(f filling, bound int) error {
	population := f.population()
	if population <= d.result.Population && bound >= d.result.UpperBound {
		return nil
	}
	if population > d.result.Population {
		cells := make(geometry.Cells, 0, population)
		for number, alive := range f {
			if alive {
				cells = append(cells, geometry.Minus(d.cell(number), point(d.width/2, d.height/2)))
			}
		}
		if err := confirm(d.Rule, cells, cells); err != nil {
			return err
		}
		d.best, d.result.Population, d.result.Pattern = f, population, &pattern.Pattern{Cells: pattern.Cells(cells.Tree()), Rule: d.Rule}
	}
	d.result.UpperBound = min(d.result.UpperBound, bound)
	if d.result.UpperBound < d.result.Population {
		return errUnconfirmed
	}
	if d.result.Proved = d.result.UpperBound == d.result.Population; d.Improved != nil {
		d.Improved(d.result)
	}
	return nil
}
