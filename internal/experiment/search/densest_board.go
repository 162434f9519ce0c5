package search

import (
	"context"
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

func (f filling) population() (count int) {
	for _, alive := range f {
		if alive {
			count++
		}
	}
	return count
}

// place returns the cell that a position stands for.
func (b *board) place(at grid.Point) grid.Point {
	if !b.wraps {
		return at
	}
	width, height := int64(b.width), int64(b.height)
	return grid.Point{X: (at.X%width + width) % width, Y: (at.Y%height + height) % height}
}

// A patch is some cells to be chosen afresh. The cells of one variable are alike.
type patch struct {
	variables int
	varOf     map[int]int32 // by the number of the cell
	windows   []grid.Point  // the centres of those that see it
}

// patch numbers the cells of an area line by line, with their images under a group.
func (b *board) patch(area box, byColumns, backwards bool, group []geometry.Transform) patch {
	p, seen := patch{varOf: make(map[int]int32, area.area())}, make(map[grid.Point]bool, area.grown(1).area())
	for i := range area.area() {
		if backwards {
			i = area.area() - 1 - i
		}
		if byColumns {
			i = i%area.height*area.width + i/area.height
		}
		at := b.place(area.cell(i))
		if number, _ := b.number(at); hasKey(p.varOf, number) {
			continue
		}
		for _, t := range group {
			number, _ := b.number(b.turned(at, t))
			p.varOf[number] = int32(p.variables)
		}
		p.variables++
	}
	for _, t := range group {
		for centre := range area.grown(1).cells {
			centre = b.place(b.turned(centre, t))
			if _, counts := b.grown(b.waste.Rim).number(centre); counts && !seen[centre] {
				seen[centre], p.windows = true, append(p.windows, centre)
			}
		}
	}
	return p
}

// factors returns the waste of a patch's windows, given the cells around it, and what it is now.
func (b *board) factors(p patch, f filling) (factors []beam.Factor, now int64) {
	for _, centre := range p.windows {
		var vars []int32
		var places [9]law.Set // of each of vars
		var fixed, alive law.Set
		for place, at := range blockAround(centre) {
			number, inside := b.number(b.place(at))
			if !inside {
				continue
			}
			if f[number] {
				alive |= law.SetOf(place)
			}
			if v, free := p.varOf[number]; !free {
				fixed |= law.SetOf(place)
			} else if i := slices.Index(vars, v); i >= 0 {
				places[i] |= law.SetOf(place)
			} else {
				places[len(vars)], vars = law.SetOf(place), append(vars, v)
			}
		}
		window, costs := b.waste.At(int(centre.X), int(centre.Y)), make([]int32, 1<<len(vars))
		sets := [len(window)]law.Set{alive & fixed}
		for i := range costs {
			if i > 0 {
				sets[i] = sets[i&(i-1)] | places[bits.TrailingZeros(uint(i))]
			}
			costs[i] = min(window[sets[i]], beam.Forbidden)
		}
		factors, now = append(factors, beam.Factor{Vars: vars, Costs: costs}), now+int64(window[alive])
	}
	return factors, now
}

// refill looks for a way to fill a patch that gains at least some cells, and takes the
// best that it finds. It returns the most that any way could gain.
func (b *board) refill(ctx context.Context, f filling, p patch, least, width int, seed uint64) (most int, err error) {
	factors, now := b.factors(p, f)
	below := min(now-int64(least)*wastage.Unit+1, beam.Forbidden)
	result, err := beam.Search{Variables: p.variables, Factors: factors, Below: int32(max(below, 0)), Width: width, Seed: seed}.Run(ctx)
	if result.Values != nil {
		for number, v := range p.varOf {
			f[number] = result.Values[v]
		}
	}
	return int((now - int64(result.LowerBound)) / wastage.Unit), err
}
