package search

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"lifelab.example/life/internal/model/geometry"
)

const (
	maxPatchCells    = 4096 // the most that one beam fills
	maxBandBeamWidth = 4096 // for a part of the board; past it, more patches gain more than wider beams
)

// A tiling is one way to fill the board from scratch: a beam fills a tile, which is
// then repeated. Most often the tile is the whole board.
type tiling struct {
	tile      box
	border    int // how many rings of the tile stay dead
	group     []geometry.Transform
	toBeat    int // only a tile with more cells is wanted
	beamWidth int
}

// fillFromScratch fills the board in each of a round's tilings, and records what they give.
func (d *densestSearch) fillFromScratch(ctx context.Context, beamWidth int, seed uint64) error {
	tilings := d.tilings(beamWidth)
	bounds := slices.Repeat([]int{d.area()}, len(tilings))
	workers := min(d.workers, 2*d.maxBeamWidth/beamWidth)
	return inOrder(ctx, workers, len(tilings), func(ctx context.Context, _, task int) (commit, error) {
		f, bound, err := d.fill(ctx, tilings[task], seed)
		return func() error {
			bounds[task] = bound
			if err := d.record(f, slices.Max(bounds[:len(d.groups)])); err != nil || !d.result.Proved {
				return err
			}
			return errStop
		}, err
	})
}

// tilings returns first the whole board in each symmetry group that is allowed. Those cover every
// filling, so together they give a bound. More symmetric and periodic ones follow, as shortcuts.
func (d *densestSearch) tilings(beamWidth int) (all []tiling) {
	const maxPeriod, borderedSide = 8, 28
	for _, group := range d.groups {
		all = append(all, tiling{d.box, 0, group, d.result.Population, beamWidth})
	}
	if !d.Symmetry.IsNone() {
		return all
	}
	for _, group := range [][]geometry.Transform{
		geometry.D4Diagonals, geometry.D4Axes, geometry.C4, geometry.D2Diagonal, geometry.D2LeftRight, geometry.D2TopBottom, geometry.C2,
	} {
		if d.isSymmetricUnder(group...) {
			all = append(all, tiling{d.box, 0, group, d.result.Population, max(beamWidth/4, firstBeamWidth)})
		}
	}
	addTile := func(width, height, border int) {
		if beamWidth < maxBandBeamWidth {
			all = append(all, tiling{box{width: width, height: height}, border, geometry.C1, 0, beamWidth})
		}
	}
	if d.area() > maxPatchCells && min(d.width, d.height) > 2 { // a start for refillBands
		addTile(min(d.width, borderedSide), min(d.height, borderedSide), 1)
	}
	for period := 1; period <= maxPeriod && d.wraps; period++ { // a torus is tiled by smaller ones
		if d.width%period == 0 && period < d.width {
			addTile(period, d.height, 0)
		}
		if d.height%period == 0 && period < d.height {
			addTile(d.width, period, 0)
		}
	}
	return all
}

// fill returns the best board that a tiling's beam finds, and an upper bound on the population of its tile.
func (d *densestSearch) fill(ctx context.Context, t tiling, seed uint64) (f filling, bound int, err error) {
	tile := board{t.tile, d.wraps, d.waste}
	if tile.area() > maxPatchCells {
		return nil, tile.area(), nil
	}
	small := make(filling, tile.area())
	p := tile.newPatch(tile.grown(-t.border), tile.width > tile.height, false, t.group)
	maxGain, err := tile.refill(ctx, small, p, t.toBeat+1, t.beamWidth, seed)
	f = make(filling, d.area())
	for y := range d.height / tile.height * tile.height {
		for x := 0; x+tile.width <= d.width; x += tile.width {
			copy(f[y*d.width+x:], small[y%tile.height*tile.width:][:tile.width])
		}
	}
	return f, max(maxGain, t.toBeat), err
}

// refillBands is a large neighbourhood search: it fills bands of the best board afresh, for about as long
// as the round's beams took. It takes equally good fillings too, and so wanders until it meets a better one.
func (d *densestSearch) refillBands(ctx context.Context, beamWidth int, seed uint64) error {
	random := rand.New(rand.NewPCG(seed, 0))
	f := slices.Clone(d.best)
	passes := 1 + beamWidth/maxBandBeamWidth/4
	beamWidth = min(beamWidth, maxBandBeamWidth)
	for pass := 0; pass < passes && !d.result.Proved && ctx.Err() == nil; pass++ {
		byColumns, backwards := random.IntN(2) == 0, random.IntN(2) == 0
		passSeed := random.Uint64()
		bands := d.randomBands(random, byColumns)
		group := d.groups[slices.IndexFunc(d.groups, func(group []geometry.Transform) bool { return d.preserves(d.liveCells(f), group) })]
		workers := min(d.workers, 2*d.maxBeamWidth/beamWidth)
		if len(group) > 1 {
			workers = 1 // a band's images may meet another band
		}
		err := inOrder(ctx, workers, len(bands), func(ctx context.Context, _, task int) (commit, error) {
			_, err := d.refill(ctx, f, d.newPatch(bands[task], byColumns, backwards, group), 0, beamWidth, passSeed+uint64(task))
			return func() error { return nil }, err
		})
		// A band is filled whole or not at all, so even half a pass counts.
		if err := errors.Join(d.record(f, d.area()), ignoreCancellation(ctx, err)); err != nil {
			return err
		}
	}
	d.best = f
	return ctx.Err()
}

// randomBands cuts the board into areas that no window overlaps two of, so that they can be filled in parallel.
func (d *densestSearch) randomBands(random *rand.Rand, byColumns bool) (bands []box) {
	const minBreadth, maxBreadth, length = 8, 20, 120
	width, height := minBreadth+random.IntN(maxBreadth-minBreadth+1), length
	if byColumns {
		width, height = height, width
	}
	rows := d.randomIntervals(random, d.height, height)
	for _, across := range d.randomIntervals(random, d.width, width) {
		for _, down := range rows {
			bands = append(bands, box{point(across[0], down[0]), across[1] - across[0], down[1] - down[0]})
		}
	}
	return bands
}

// randomIntervals returns the starts and ends of pieces of a side, each at most size long, with two cells between them.
func (d *densestSearch) randomIntervals(random *rand.Rand, side, size int) (pieces [][2]int) {
	const gap = 2
	start, end := 0, side
	if d.wraps {
		start = random.IntN(side)
		end = start + max(side-gap, 1)
	}
	next := start + size
	if next < end {
		next -= random.IntN(size)
	}
	for ; start < end; start, next = next+gap, next+gap+size {
		pieces = append(pieces, [2]int{start, min(next, end)})
	}
	return pieces
}
