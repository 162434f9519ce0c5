package search

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/search/beam"
	"lifelab.example/life/internal/model/geometry"
)

// maxPatchCells is the most that one beam fills.
const maxPatchCells = 4096

// An attempt fills a board from nothing. It returns an upper bound for all the fillings of its kind.
type attempt func(context.Context) (f filling, bound int, err error)

// attemptAll tries the whole board in each way. The first attempts cover every filling
// that is asked for, so together they give a bound. The rest are short cuts.
func (d *densest) attemptAll(ctx context.Context, width int, seed uint64) error {
	var attempts []attempt
	for _, group := range d.groups {
		attempts = append(attempts, d.whole(group, width, seed))
	}
	if d.Symmetry.IsNone() {
		for _, group := range [][]geometry.Transform{diagonals, bothAxes, quarterTurn, falling, leftRight, topBottom, halfTurn} {
			if d.has(group...) {
				attempts = append(attempts, d.whole(group, max(width/4, firstWidth), seed))
			}
		}
		attempts = append(attempts, d.tilings(min(width, polishWidth), seed)...)
	}
	type outcome struct {
		filling
		task, bound int
	}
	workers, covered, bound := min(d.workers, 2*d.widest/width), 0, 0
	return inOrder(ctx, workers, len(attempts), func(ctx context.Context, _, task int) (o outcome, err error) {
		o.task = task
		o.filling, o.bound, err = attempts[task](ctx)
		return o, err
	}, func(o outcome) error {
		proved := d.area()
		if o.task < len(d.groups) {
			if covered, bound = covered+1, max(bound, o.bound); covered == len(d.groups) {
				proved = bound
			}
		}
		if err := d.offer(o.filling, proved); err != nil || !d.result.Proved {
			return err
		}
		return errEnough
	})
}

// whole returns the attempt to beat the best so far with one beam over the board.
func (d *densest) whole(group []geometry.Transform, width int, seed uint64) attempt {
	toBeat := d.result.Population
	return func(ctx context.Context) (filling, int, error) {
		if d.area() > maxPatchCells {
			return nil, d.area(), nil
		}
		f := make(filling, d.area())
		most, err := d.refill(ctx, f, d.patch(d.box, d.width > d.height, false, group), toBeat+1, width, seed)
		if errors.Is(err, beam.ErrTooWide) {
			return nil, d.area(), nil
		}
		return f, max(most, toBeat), err
	}
}

// tilings returns attempts that fill a small part and repeat it: on a torus a smaller
// torus, and on any large board a square with a moat, for polishing to start from.
func (d *densest) tilings(width int, seed uint64) (attempts []attempt) {
	const longestPeriod, moatedSide = 8, 28
	tiling := func(tile board, area box) attempt {
		return func(ctx context.Context) (filling, int, error) {
			small, f := make(filling, tile.area()), make(filling, d.area())
			_, err := tile.refill(ctx, small, tile.patch(area, area.width > area.height, false, noSymmetry), 1, width, seed)
			for y := range d.height / tile.height * tile.height {
				for x := 0; x+tile.width <= d.width; x += tile.width {
					copy(f[y*d.width+x:], small[y%tile.height*tile.width:][:tile.width])
				}
			}
			return f, d.area(), err
		}
	}
	tile := func(width, height int) board { return board{box{width: width, height: height}, d.wraps, d.waste} }
	if t := tile(min(d.width, moatedSide), min(d.height, moatedSide)); d.area() > maxPatchCells && min(t.width, t.height) > 2 && width < polishWidth {
		attempts = append(attempts, tiling(t, t.grown(-1)))
	}
	for period := 1; period <= longestPeriod && d.wraps && width < polishWidth; period++ {
		if d.width%period == 0 && period < d.width && period*d.height <= maxPatchCells {
			attempts = append(attempts, tiling(tile(period, d.height), box{width: period, height: d.height}))
		}
		if d.height%period == 0 && period < d.height && period*d.width <= maxPatchCells {
			attempts = append(attempts, tiling(tile(d.width, period), box{width: d.width, height: period}))
		}
	}
	return attempts
}

// polishWidth is the widest beam for a part of the board. Past it, more patches gain more than wider beams.
const polishWidth = 4096

// polish fills bands of the best board afresh, for about as long as the round's beams
// took. It takes equally good fillings too, and so wanders until it meets a better one.
func (d *densest) polish(ctx context.Context, width int, seed uint64) error {
	random, f := rand.New(rand.NewPCG(seed, 0)), slices.Clone(d.best)
	for passes := 1 + width/polishWidth/4; passes > 0 && !d.result.Proved; passes-- {
		byColumns, backwards, salt := random.IntN(2) == 0, random.IntN(2) == 0, random.Uint64()
		areas, group := d.bands(random, byColumns), d.groupOf(f)
		workers := min(d.workers, 2*d.widest/min(width, polishWidth))
		if len(group) > 1 {
			workers = 1 // a band's images may meet another band
		}
		err := inOrder(ctx, workers, len(areas), func(ctx context.Context, _, task int) (int, error) {
			most, err := d.refill(ctx, f, d.patch(areas[task], byColumns, backwards, group), 0, min(width, polishWidth), salt+uint64(task))
			if errors.Is(err, beam.ErrTooWide) {
				return 0, nil
			}
			return most, err
		}, func(int) error { return nil })
		// A band is filled whole or not at all, so even half a pass counts.
		if err := errors.Join(d.offer(f, d.area()), unlessEnded(ctx, err)); err != nil {
			return err
		} else if ctx.Err() != nil {
			break
		}
	}
	d.best = f
	return ctx.Err()
}

// groupOf returns the first of the symmetries asked for that a filling has.
func (d *densest) groupOf(f filling) []geometry.Transform {
	return d.groups[slices.IndexFunc(d.groups, func(group []geometry.Transform) bool {
		for _, t := range group[1:] {
			for number, alive := range f {
				if image, _ := d.number(d.turned(d.cell(number), t)); f[image] != alive {
					return false
				}
			}
		}
		return true
	})]
}

// bands cuts the board at random into areas that no window sees two of.
func (d *densest) bands(random *rand.Rand, byColumns bool) (areas []box) {
	const narrowest, broadest, length = 8, 20, 120
	sizes := [2]int{narrowest + random.IntN(broadest-narrowest+1), length}
	if byColumns {
		sizes[0], sizes[1] = sizes[1], sizes[0]
	}
	rows := d.cuts(random, d.height, sizes[1])
	for _, across := range d.cuts(random, d.width, sizes[0]) {
		for _, down := range rows {
			areas = append(areas, box{grid.Point{X: int64(across[0]), Y: int64(down[0])}, across[1] - across[0], down[1] - down[0]})
		}
	}
	return areas
}

// cuts returns the starts and ends of some pieces of a side, with two cells between them.
func (d *densest) cuts(random *rand.Rand, side, size int) (pieces [][2]int) {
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
