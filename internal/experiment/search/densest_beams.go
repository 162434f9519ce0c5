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

// A filler fills an empty board in one way. It returns an upper bound on the fillings that this way covers.
type filler func(context.Context, filling) (bound int, err error)

// fillFromScratch runs a filler for each symmetry group that is allowed. Those cover every
// filling, so together they give a bound. More symmetric and periodic ones follow, as shortcuts.
func (d *densestSearch) fillFromScratch(ctx context.Context, beamWidth int, seed uint64) error {
	var fillers []filler
	for _, group := range d.groups {
		fillers = append(fillers, d.wholeBoardFiller(group, beamWidth, seed))
	}
	if d.Symmetry.IsNone() {
		for _, group := range [][]geometry.Transform{
			geometry.D4Diagonals, geometry.D4Axes, geometry.C4, geometry.D2Diagonal, geometry.D2LeftRight, geometry.D2TopBottom, geometry.C2,
		} {
			if d.isSymmetricUnder(group...) {
				fillers = append(fillers, d.wholeBoardFiller(group, max(beamWidth/4, firstBeamWidth), seed))
			}
		}
		if beamWidth < maxBandBeamWidth {
			fillers = append(fillers, d.tilingFillers(beamWidth, seed)...)
		}
	}
	bounds := slices.Repeat([]int{d.area()}, len(fillers))
	workers := min(d.workers, 2*d.maxBeamWidth/beamWidth)
	return inOrder(ctx, workers, len(fillers), func(ctx context.Context, _, task int) (commit, error) {
		f := make(filling, d.area())
		bound, err := fillers[task](ctx, f)
		return func() error {
			bounds[task] = bound
			if err := d.record(f, slices.Max(bounds[:len(d.groups)])); err != nil || !d.result.Proved {
				return err
			}
			return errStop
		}, err
	})
}

// wholeBoardFiller returns the filler that tries to beat the best so far with one beam over the board.
func (d *densestSearch) wholeBoardFiller(group []geometry.Transform, beamWidth int, seed uint64) filler {
	toBeat := d.result.Population
	return func(ctx context.Context, f filling) (int, error) {
		if d.area() > maxPatchCells {
			return d.area(), nil
		}
		maxGain, err := d.refill(ctx, f, d.newPatch(d.box, d.width > d.height, false, group), toBeat+1, beamWidth, seed)
		return max(maxGain, toBeat), err
	}
}

// tilingFillers returns fillers that fill a small tile and repeat it: on a torus a smaller
// torus, and on any large board a square with a dead border, for refillBands to start from.
func (d *densestSearch) tilingFillers(beamWidth int, seed uint64) (fillers []filler) {
	const maxPeriod, borderedSide = 8, 28
	addTile := func(width, height, border int) {
		tile := board{box{width: width, height: height}, d.wraps, d.waste}
		fillers = append(fillers, func(ctx context.Context, f filling) (int, error) {
			small := make(filling, tile.area())
			_, err := tile.refill(ctx, small, tile.newPatch(tile.grown(-border), width > height, false, geometry.C1), 1, beamWidth, seed)
			for y := range d.height / height * height {
				for x := 0; x+width <= d.width; x += width {
					copy(f[y*d.width+x:], small[y%height*width:][:width])
				}
			}
			return d.area(), err
		})
	}
	if d.area() > maxPatchCells && min(d.width, d.height) > 2 {
		addTile(min(d.width, borderedSide), min(d.height, borderedSide), 1)
	}
	for period := 1; period <= maxPeriod && d.wraps; period++ {
		if d.width%period == 0 && period < d.width && period*d.height <= maxPatchCells {
			addTile(period, d.height, 0)
		}
		if d.height%period == 0 && period < d.height && period*d.width <= maxPatchCells {
			addTile(d.width, period, 0)
		}
	}
	return fillers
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
		group := d.groups[slices.IndexFunc(d.groups, func(group []geometry.Transform) bool { return d.isSymmetric(f, group) })]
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
