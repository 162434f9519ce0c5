package search

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/model/geometry"
)

// A backtracker builds still lifes outwards from their first cell in reading order. While
// some cell would change, one of its unknown neighbours must be alive, and it tries each.
// Once none would, it tries each cell that could be tied into the same object.
type backtracker struct {
	bounds  *blockBounds
	cells   int                        // the population wanted
	keep    func(geometry.Cells) error // is given each still life
	width   int                        // of the field, whose cells are numbered row by row
	offsets [9]int32                   // from a cell to each cell of its block

	blocks     []partialBlock // around each cell of the field
	liveCounts []uint8        // how many live cells each block has
	active     []int32        // the centres of the blocks that have any, oldest first
	trail      []decision
	population int

	// When the population reaches depth, search calls leaf, and stops if that returns false.
	depth int
	leaf  func() bool
	ctx   context.Context
	nodes uint16 // ctx is checked whenever this count wraps round
}

type decision struct {
	cell  int32
	state partialBlock // dead or live
}

func newBacktracker(bounds *blockBounds, cells int, keep func(geometry.Cells) error) *backtracker {
	const top = 3 // rows above the first cell
	reach := 2*cells + top
	b := &backtracker{bounds: bounds, cells: cells, keep: keep, width: 2*reach + 1, ctx: context.Background()}
	b.blocks = make([]partialBlock, b.width*(reach+top))
	b.liveCounts = make([]uint8, len(b.blocks))
	for place, offset := range geometry.BlockOffsets {
		b.offsets[place] = int32(offset.Y*int64(b.width) + offset.X)
	}
	first := int32(top*b.width + reach)
	for cell := int32(b.width + 1); cell < first; cell++ {
		b.decide(decision{cell, dead})
	}
	b.trail = nil // those decisions are never undone
	b.decide(decision{first, live})
	return b
}

func (b *backtracker) decide(d decision) {
	b.trail = append(b.trail, d)
	for place, offset := range b.offsets {
		b.blocks[d.cell-offset] += d.state * placeValues[place]
	}
	if d.state == live {
		b.population++
		for _, offset := range b.offsets {
			b.liveCounts[d.cell+offset]++
			if b.liveCounts[d.cell+offset] == 1 {
				b.active = append(b.active, d.cell+offset)
			}
		}
	}
}

// backtrack undoes decisions until the trail has the given length.
func (b *backtracker) backtrack(length int) {
	for _, d := range b.trail[length:] {
		for place, offset := range b.offsets {
			b.blocks[d.cell-offset] -= d.state * placeValues[place]
		}
		if d.state == live {
			b.population--
			for _, offset := range b.offsets {
				b.liveCounts[d.cell+offset]--
				if b.liveCounts[d.cell+offset] == 0 {
					b.active = b.active[:len(b.active)-1]
				}
			}
		}
	}
	b.trail = b.trail[:length]
}

// search visits every leaf below the decisions so far. It returns false if the whole search is to stop.
func (b *backtracker) search() bool {
	b.nodes++
	if b.nodes == 0 && parallel.Poll(b.ctx) != nil {
		return false
	}
	unstable, feasible := b.chooseCell()
	if !feasible {
		return true
	} else if b.population == b.depth {
		return b.leaf()
	}
	defer b.backtrack(len(b.trail))
	if unstable != 0 {
		return b.branch([]int32{unstable}, stable)
	}
	return b.branch(b.active, liveCentre) && b.branch(b.active, crowdedCentre)
}

// branch searches with each unknown cell of the given blocks alive, and then leaves that cell dead.
// It leaves a block when the constraint can no longer be satisfied there. It returns as search does.
func (b *backtracker) branch(centres []int32, c constraint) bool {
	for _, centre := range centres {
		bound := &b.bounds[b.blocks[centre]]
		for bound.unknown != 0 && int(bound.minLive[c]) <= b.cells-b.population {
			cell := centre + b.offsets[bits.TrailingZeros16(bound.unknown)]
			before := len(b.trail)
			b.decide(decision{cell, live})
			if !b.search() {
				return false
			}
			b.backtrack(before)
			b.decide(decision{cell, dead})
			bound = &b.bounds[b.blocks[centre]]
		}
	}
	return true
}

// chooseCell returns the most constrained cell: the unstable one with the fewest ways to become
// stable, or 0 if all are stable. It also reports whether the live cells that are left might stabilise all.
func (b *backtracker) chooseCell() (cell int32, feasible bool) {
	// Blocks that do not overlap cannot share a live cell, so their needs add up.
	disjoint := make([]int32, 0, MaxStillCells)
	spare := b.cells - b.population
	fewestWays := 9
	for _, centre := range slices.Backward(b.active) {
		bound := &b.bounds[b.blocks[centre]]
		need := int(bound.minLive[stable])
		if need == 0 {
			continue
		} else if need > b.cells-b.population {
			return 0, false
		}
		if ways := bits.OnesCount16(bound.unknown) - need; ways < fewestWays {
			cell, fewestWays = centre, ways
		}
		if !b.overlapsAny(centre, disjoint) {
			if need > spare {
				return 0, false
			}
			spare -= need
			disjoint = append(disjoint, centre)
		}
	}
	return cell, true
}

// overlapsAny reports whether a block's centre is within two rows and two columns of any of the others.
func (b *backtracker) overlapsAny(centre int32, others []int32) bool {
	width := uint32(b.width)
	for _, other := range others {
		if apart := uint32(centre-other) + 2*width + 2; apart < 5*width && apart%width < 5 {
			return true
		}
	}
	return false
}

// prefixes cuts the search tree into enough subtrees to share out, and returns the decisions that
// lead to each. They are shuffled, so that the first are a fair sample of the time that all will take.
func (b *backtracker) prefixes() (prefixes [][]decision) {
	const enough = 2000
	b.leaf = func() bool {
		prefixes = append(prefixes, slices.Clone(b.trail[1:]))
		return true
	}
	for b.depth = 1; b.depth <= b.cells && len(prefixes) < enough; b.depth++ {
		prefixes = nil
		b.search()
	}
	rand.New(rand.NewPCG(0, 0)).Shuffle(len(prefixes), func(i, j int) { prefixes[i], prefixes[j] = prefixes[j], prefixes[i] })
	return prefixes
}

// complete searches the subtree below a prefix, and gives each still life in it to keep.
func (b *backtracker) complete(ctx context.Context, prefix []decision) (err error) {
	defer b.backtrack(1)
	for _, d := range prefix {
		b.decide(d)
	}
	b.ctx = ctx
	b.depth = b.cells
	b.leaf = func() bool {
		cells := make(geometry.Cells, 0, b.cells)
		for _, d := range b.trail {
			if d.state == live {
				cells = append(cells, point(int(d.cell)%b.width, int(d.cell)/b.width))
			}
		}
		err = b.keep(geometry.Sorted(cells))
		return err == nil && ctx.Err() == nil
	}
	if !b.search() && err == nil {
		return ctx.Err()
	}
	return err
}
