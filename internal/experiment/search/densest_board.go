package search

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/search/beam"
	"lifelab.example/life/internal/experiment/search/wastage"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A board is what the densest search fills. Its corner is (0, 0).
type board struct {
	box
	wraps bool
	waste *wastage.Table
}

// A filling is a still life on a board: whether each cell is alive, in reading order.
type filling []bool

// liveCells lists the live cells of a filling.
func (b *board) liveCells(f filling) (cells geometry.Cells) {
	for number, alive := range f {
		if alive {
			cells = append(cells, b.cell(number))
		}
	}
	return cells
}

// wrap returns the cell of a torus that a position stands for, and on any other board the position itself.
func (b *board) wrap(at grid.Point) grid.Point {
	if !b.wraps {
		return at
	}
	width, height := int64(b.width), int64(b.height)
	return grid.Point{X: (at.X%width + width) % width, Y: (at.Y%height + height) % height}
}

// A patch is a set of cells for a beam to choose afresh. Cells that a symmetry makes equal share a variable.
type patch struct {
	variables int
	varOf     map[int]int32 // by the number of the cell
	windows   []grid.Point  // the centres of the windows that overlap the patch
}

// newPatch gives the cells of an area variables, line by line, which their images under a group share.
func (b *board) newPatch(area box, byColumns, backwards bool, group []geometry.Transform) patch {
	p := patch{varOf: make(map[int]int32, area.area())}
	for i := range area.area() {
		if backwards {
			i = area.area() - 1 - i
		}
		if byColumns {
			i = i%area.height*area.width + i/area.height
		}
		at := b.wrap(area.cell(i))
		if _, numbered := p.varOf[b.number(at)]; numbered {
			continue
		}
		for _, t := range group {
			p.varOf[b.number(b.transformed(at, t))] = int32(p.variables)
		}
		p.variables++
	}
	seen := make(map[grid.Point]bool, area.grown(1).area())
	for _, t := range group {
		for centre := range area.grown(1).cells {
			centre = b.wrap(b.transformed(centre, t))
			if b.grown(b.waste.Rim).contains(centre) && !seen[centre] {
				seen[centre] = true
				p.windows = append(p.windows, centre)
			}
		}
	}
	return p
}

// factors returns the waste of each of a patch's windows as a function of its variables, and the total waste that they have in f.
func (b *board) factors(p patch, f filling) (factors []beam.Factor, waste int64) {
	for _, centre := range p.windows {
		var vars []int32
		var places [9]law.Set // where in the window each of vars is
		var fixed, alive law.Set
		for place, offset := range geometry.BlockOffsets {
			at := b.wrap(geometry.Plus(centre, offset))
			if !b.contains(at) {
				continue
			}
			if f[b.number(at)] {
				alive |= law.SetOf(place)
			}
			if v, free := p.varOf[b.number(at)]; !free {
				fixed |= law.SetOf(place)
			} else if i := slices.Index(vars, v); i >= 0 {
				places[i] |= law.SetOf(place)
			} else {
				places[len(vars)] = law.SetOf(place)
				vars = append(vars, v)
			}
		}
		window := b.waste.At(int(centre.X), int(centre.Y))
		costs := make([]int32, 1<<len(vars))
		sets := [len(window)]law.Set{alive & fixed} // the live cells, for each index into costs
		for i := range costs {
			if i > 0 {
				sets[i] = sets[i&(i-1)] | places[bits.TrailingZeros(uint(i))]
			}
			costs[i] = min(window[sets[i]], beam.Forbidden)
		}
		factors = append(factors, beam.Factor{Vars: vars, Costs: costs})
		waste += int64(window[alive])
	}
	return factors, waste
}

// refill looks for ways to fill a patch that gain at least minGain cells, and writes the
// best that it finds into f. It returns an upper bound on what any way could gain.
func (b *board) refill(ctx context.Context, f filling, p patch, minGain, beamWidth int, seed uint64) (maxGain int, err error) {
	factors, waste := b.factors(p, f)
	below := min(waste-int64(minGain)*wastage.Unit+1, beam.Forbidden)
	values, minWaste, err := beam.Search{Variables: p.variables, Factors: factors, Below: int32(max(below, 0)), Width: beamWidth, Seed: seed}.Run(ctx)
	if errors.Is(err, beam.ErrTooWide) {
		return b.area(), nil
	}
	if values != nil {
		for number, v := range p.varOf {
			f[number] = values[v]
		}
	}
	return int((waste - int64(minWaste)) / wastage.Unit), err
}
