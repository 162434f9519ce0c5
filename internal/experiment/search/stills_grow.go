package search

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"lifelab.example/life/internal/model/geometry"
)

// A grower builds still lifes outwards from their first cell in reading order. While some
// cell would change, one of its unknown neighbours must be alive, and it tries each. Once
// none would, it tries each cell that could be tied into the same object.
type grower struct {
	needs   *needs
	cells   int // wanted
	width   int
	offsets [9]int32 // to each place of a block

	views []view  // of each cell of the field
	crowd []uint8 // how many live cells each sees
	near  []int32 // the cells that see any
	trail []decision
	alive int

	// At stopAt live cells it calls reached, and goes on only if that returns true.
	stopAt  int
	reached func() bool
	ctx     context.Context
	nodes   uint16
}

type decision struct {
	cell  int32
	state view
}

func newGrower(n *needs, cells int) *grower {
	const top = 3 // rows above the first cell
	reach := 2*cells + top
	g := &grower{needs: n, cells: cells, width: 2*reach + 1, ctx: context.Background()}
	g.views, g.crowd = make([]view, g.width*(reach+top)), make([]uint8, g.width*(reach+top))
	for place := range g.offsets {
		g.offsets[place] = int32((place/3-1)*g.width + place%3 - 1)
	}
	first := int32(top*g.width + reach)
	for cell := int32(g.width + 1); cell < first; cell++ {
		g.set(decision{cell, dead})
	}
	g.trail = nil
	g.set(decision{first, live})
	return g
}

func (g *grower) set(d decision) {
	g.trail = append(g.trail, d)
	for place, offset := range g.offsets {
		g.views[d.cell-offset] += d.state * digits[place]
	}
	if d.state == live {
		g.alive++
		for _, offset := range g.offsets {
			if g.crowd[d.cell+offset]++; g.crowd[d.cell+offset] == 1 {
				g.near = append(g.near, d.cell+offset)
			}
		}
	}
}

// undo keeps only the first decisions.
func (g *grower) undo(kept int) {
	for _, d := range g.trail[kept:] {
		for place, offset := range g.offsets {
			g.views[d.cell-offset] -= d.state * digits[place]
		}
		if d.state == live {
			g.alive--
			for _, offset := range g.offsets {
				if g.crowd[d.cell+offset]--; g.crowd[d.cell+offset] == 0 {
					g.near = g.near[:len(g.near)-1]
				}
			}
		}
	}
	g.trail = g.trail[:kept]
}

// grow returns false if the whole search is to stop.
func (g *grower) grow() bool {
	if g.nodes++; g.nodes == 0 && g.ctx.Err() != nil {
		return false
	}
	neediest, possible := g.neediest()
	if !possible {
		return true
	} else if g.alive == g.stopAt {
		return g.reached()
	}
	defer g.undo(len(g.trail))
	if neediest != 0 {
		return g.branch([]int32{neediest}, steady)
	}
	return g.branch(g.near, touched) && g.branch(g.near, crowded)
}

// branch tries alive, and then leaves dead, each unknown cell of some blocks, while they can still meet an aim.
func (g *grower) branch(around []int32, aim aim) bool {
	for _, centre := range around {
		for n := &g.needs[g.views[centre]]; n.unknown != 0 && int(n.cells[aim]) <= g.cells-g.alive; n = &g.needs[g.views[centre]] {
			cell, before := centre+g.offsets[bits.TrailingZeros16(n.unknown)], len(g.trail)
			if g.set(decision{cell, live}); !g.grow() {
				return false
			}
			g.undo(before)
			g.set(decision{cell, dead})
		}
	}
	return true
}

// neediest returns the changing cell that has the fewest ways to be helped, or 0 if none changes.
func (g *grower) neediest() (cell int32, possible bool) {
	// Blocks that do not overlap cannot share their help.
	var apart [MaxStillCells]int32
	spare, counted, fewest := g.cells-g.alive, apart[:0], 9
	for _, centre := range slices.Backward(g.near) {
		n := &g.needs[g.views[centre]]
		need := int(n.cells[steady])
		if need == 0 {
			continue
		} else if need > g.cells-g.alive {
			return 0, false
		}
		if ways := bits.OnesCount16(n.unknown) - need; ways < fewest {
			cell, fewest = centre, ways
		}
		if !g.overlapsAny(centre, counted) {
			if spare -= need; spare < 0 {
				return 0, false
			}
			counted = append(counted, centre)
		}
	}
	return cell, true
}

func (g *grower) overlapsAny(centre int32, others []int32) bool {
	width := uint32(g.width)
	for _, other := range others {
		if apart := uint32(centre-other) + 2*width + 2; apart < 5*width && apart%width < 5 {
			return true
		}
	}
	return false
}

// stems cuts the search into enough parts to share out. They are shuffled, so that the
// first are a fair sample of the time that all will take.
func (g *grower) stems() (stems [][]decision) {
	const enough = 2000
	g.reached = func() bool {
		stems = append(stems, slices.Clone(g.trail[1:]))
		return true
	}
	for g.stopAt = 1; g.stopAt <= g.cells && len(stems) < enough; g.stopAt++ {
		stems = nil
		g.grow()
	}
	rand.New(rand.NewPCG(0, 0)).Shuffle(len(stems), func(i, j int) { stems[i], stems[j] = stems[j], stems[i] })
	return stems
}

// finish gives each still life that grows from a stem to keep.
func (g *grower) finish(ctx context.Context, stem []decision, keep func(geometry.Cells) error) (err error) {
	defer g.undo(1)
	for _, d := range stem {
		g.set(d)
	}
	g.ctx, g.stopAt, g.reached = ctx, g.cells, func() bool {
		cells := make(geometry.Cells, 0, g.cells)
		for _, d := range g.trail {
			if d.state == live {
				cells = append(cells, point(int(d.cell)%g.width, int(d.cell)/g.width))
			}
		}
		err = keep(geometry.Sorted(cells))
		return err == nil && ctx.Err() == nil
	}
	if !g.grow() && err == nil {
		return ctx.Err()
	}
	return err
}
