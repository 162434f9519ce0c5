package identify

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/pattern"
)

// An Object is a still life, oscillator or spaceship on a board.
type Object struct {
	Apgcode, Name  string
	Period, DX, DY int64
	Cells          []grid.Point
}

// maxCellsForObjects keeps [Objects] to a second or two.
const maxCellsForObjects = 200_000

// Objects returns the objects that a pattern has as it stands: the groups of cells
// that repeat, and that nothing disturbs for the next few generations. Other cells
// are left out. It takes rules with two states and range 1, Generations and Larger than Life,
// and up to 200,000 cells; for others the error wraps [errors.ErrUnsupported].
func Objects(ctx context.Context, p *pattern.Pattern) ([]Object, error) {
	if !objects.Classifies(p.Rule) {
		return nil, text.Unsupported("objects are told apart only under rules with two states and range 1, and under Generations and Larger than Life")
	}
	if population := p.Cells.Population(); !population.IsInt64() || population.Int64() > maxCellsForObjects {
		return nil, text.Unsupported(fmt.Sprintf("objects are told apart among at most %d cells; look at a smaller part of the board", maxCellsForObjects))
	}
	generation := cmp.Or(p.Generation, new(big.Int))
	classifier := objects.NewClassifier(p.Rule, int(generation.Bit(0)))
	g := p.Rule.Grid()
	found, err := objectsOnBoard(ctx, classifier, objects.FrameOf(p.Cells), g)
	list := make([]Object, len(found))
	for i, o := range found {
		list[i] = Object{o.Code(), classifier.Name(o.Code()), o.Period, o.Shift.X, o.Shift.Y, o.At(0)}
		for j, at := range list[i].Cells {
			list[i].Cells[j], _ = g.Wrap(at)
		}
	}
	return list, err
}

// objectsOnBoard returns the objects among the given cells. It separates them with a long window first, so that
// a shuttle is not taken for its blocks, and then with short ones, for objects that will soon be hit.
func objectsOnBoard(ctx context.Context, classifier *objects.Classifier, cells objects.Frame, g grid.Grid) (list []objects.Object, err error) {
	const maxTraced = 1 << 21 // cells times generations, for any but the shortest window
	unrolled := unroll(cells, g, classifier.Reach())
	taken := map[grid.Point]bool{} // the cells of the objects listed so far
	for _, window := range []int64{128, 32, 4} {
		if len(taken) == len(cells.Cells) || window > 4 && 2*window*int64(len(unrolled.Cells)) > maxTraced {
			continue
		}
		found, err := classifier.SeparateFrame(ctx, unrolled, window)
		if err != nil {
			return nil, err
		}
		for _, o := range found.Objects {
			// What is an object at the end of the window need not have been one at its start.
			start := o.FrameAt(-window)
			own := start.Cells
			isTaken := func(at grid.Point) bool {
				onBoard, _ := g.Wrap(at)
				return taken[onBoard]
			}
			if !g.Contains(own[0]) || slices.ContainsFunc(own, isTaken) || !unrolled.Holds(start) || !standsAlone(own, unrolled.Cells) {
				continue
			}
			motion := classifier.FollowFrame(start, o.Period)
			if !isClearOfEdges(motion, g, classifier.Reach()) {
				continue
			}
			for _, at := range own {
				onBoard, _ := g.Wrap(at)
				taken[onBoard] = true
			}
			list = append(list, objects.Object{Motion: motion})
		}
	}
	return list, nil
}

// isClearOfEdges reports whether an object does on a board what it does on the plane.
// Only a plain torus is unrolled, so at other joined edges its neighbours are not known.
func isClearOfEdges(m *objects.Motion, g grid.Grid, reach int64) bool {
	margin := grid.Point{X: 2 * reach, Y: 2 * reach}
	if g.Edges() == grid.Dead {
		margin = grid.Point{}
	} else if g.Edges() == grid.Open || geometry.IsPlainTorus(g) {
		return true
	}
	return !slices.ContainsFunc(m.Phases, func(phase geometry.Cells) bool {
		first, last := phase.Corners()
		return !g.Contains(geometry.Minus(first, margin)) || !g.Contains(geometry.Plus(last, margin))
	})
}

// standsAlone reports whether no cell of all, outside own, touches a cell of own.
func standsAlone(own, all geometry.Cells) bool {
	for _, at := range own {
		for _, offset := range geometry.BlockOffsets {
			if next := geometry.Plus(at, offset); all.Has(next) && !own.Has(next) {
				return false
			}
		}
	}
	return true
}

// unroll returns the cells and, on a plain torus, their copies within a margin past its edges.
func unroll(cells objects.Frame, g grid.Grid, reach int64) objects.Frame {
	if !geometry.IsPlainTorus(g) {
		return cells
	}
	margin := 48 * reach
	var copies []objects.Frame
	for _, shift := range geometry.TorusShifts(g) {
		outwards := grid.Point{X: max(-margin, min(shift.X, margin)), Y: max(-margin, min(shift.Y, margin))}
		copies = append(copies, cells.Moved(shift).Where(func(at grid.Point) bool { return g.Contains(geometry.Minus(at, outwards)) }))
	}
	return objects.Joined(copies...)
}

// countObjects counts objects by their apgcodes, commonest first.
func countObjects(classifier *objects.Classifier, list []objects.Object) []Count {
	counts := map[string]int64{}
	for _, o := range list {
		counts[o.Code()]++
	}
	return ranked(classifier, counts)
}

// ranked turns counts by apgcode into a named list, commonest first.
func ranked(classifier *objects.Classifier, counts map[string]int64) (list []Count) {
	for code, count := range counts {
		list = append(list, Count{code, classifier.Name(code), count})
	}
	slices.SortFunc(list, func(a, b Count) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Apgcode, b.Apgcode)) })
	return list
}
