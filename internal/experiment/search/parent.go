package search

import (
	"context"
	"iter"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

// DefaultMargin is the usual margin for [Parent].
const DefaultMargin = 4

// A ParentResult is what the search for parents found.
type ParentResult struct {
	Result[Find]
	Box grid.Box // the largest that was searched
	// GardenOfEden says that the target has no parent of any size, symmetry or population.
	GardenOfEden bool
}

// A parentSearch is the search for parents. A copy with box and group set is a subproblem.
type parentSearch struct {
	satSearch
	target    pattern.Cells
	targetBox box // its bounding box, or the whole of a bounded board
	box       box
	group     []geometry.Transform
}

// Parent looks for patterns that become just the target in one generation. They lie in
// the options' box, centred on the target; or, if that has no size, within a margin
// around the target; or anywhere on a bounded board.
func Parent(ctx context.Context, o SATOptions, target pattern.Cells, margin int) (r ParentResult, err error) {
	base, err := newSATSearch(o)
	if err != nil {
		return r, err
	}
	s := parentSearch{satSearch: base, target: target}
	boxes, err := s.chooseBoxes(margin)
	if err != nil {
		return r, err
	}
	largest := boxes[len(boxes)-1]
	r.Box = grid.NewBox(largest.corner.X, largest.corner.Y, int64(largest.width), int64(largest.height))
	groups, err := o.Symmetry.within(largest)
	if err != nil {
		return r, err
	}
	var cases []*parentSearch
	for _, b := range boxes {
		for _, group := range groups {
			if b.isSymmetricUnder(group...) {
				cases = append(cases, &parentSearch{s.satSearch, s.target, s.targetBox, b, group})
			}
		}
	}
	if err := prepare(ctx, &s.satSearch, cases[len(cases)-len(groups):], s.constrainedArea(largest), 1); err != nil {
		return r, ignoreCancellation(ctx, err)
	}
	// One proof that nothing leads to the target's own box saves a proof for each margin.
	r.GardenOfEden, err = s.isOrphan(ctx, s.targetBox)
	if r.GardenOfEden || err != nil {
		r.Complete = r.GardenOfEden
		return r, ignoreCancellation(ctx, err)
	}
	r.Result, err = solve(ctx, &s.satSearch, cases, nil)
	if err == nil && r.Outcome() == None && !s.bounded {
		r.GardenOfEden, err = s.isOrphan(ctx, s.constrainedArea(largest))
	}
	return r, ignoreCancellation(ctx, err)
}

// chooseBoxes sets targetBox, and returns the boxes to search: smallest first, since a compact parent is the nicer one.
func (s *parentSearch) chooseBoxes(margin int) (boxes []box, err error) {
	const maxBits = 30 // of a side; a coordinate may have twice as many
	if s.bounded {
		s.targetBox = s.board
		return []box{s.board}, nil
	}
	s.targetBox = box{width: 1, height: 1}
	if b := s.target.Bounds(); !b.Empty() {
		if max(b.Width.BitLen(), b.Height.BitLen()) > maxBits || max(b.X.BitLen(), b.Y.BitLen()) > 2*maxBits {
			return nil, refuse("the target is too large, or too far from (0, 0), to look for its parents: it is %v; search for one part of it, near (0, 0)", b)
		}
		s.targetBox = box{grid.Point{X: b.X.Int64(), Y: b.Y.Int64()}, int(b.Width.Int64()), int(b.Height.Int64())}
	}
	if s.Width > 0 && s.Height > 0 {
		inset := point((s.targetBox.width-s.Width)/2, (s.targetBox.height-s.Height)/2)
		return []box{{geometry.Plus(s.targetBox.corner, inset), s.Width, s.Height}}, nil
	}
	for smaller := 1; smaller < margin; smaller *= 2 {
		boxes = append(boxes, s.targetBox.grown(smaller))
	}
	return append(boxes, s.targetBox.grown(margin)), nil
}

// constrainedArea returns the box that holds the target, and every cell that a parent in b could bring to life.
func (s *parentSearch) constrainedArea(b box) box {
	last := func(b box) grid.Point { return geometry.Plus(b.corner, point(b.width-1, b.height-1)) }
	b = b.grown(1)
	return boxAround(geometry.Sorted([]grid.Point{b.corner, last(b), s.targetBox.corner, last(s.targetBox)}))
}

func (s *parentSearch) targetAt(cell grid.Point) sat.Lit {
	if s.target.At(cell.X, cell.Y) != 0 {
		return sat.True
	}
	return sat.False
}

func (s *parentSearch) encode(ctx context.Context) *encoding {
	e := &encoding{search: &s.satSearch}
	e.setFirst(e.newLayer(s.box, s.group), "A parent")
	e.requireStep(ctx, 0, e.first, s.targetAt, s.constrainedArea(s.box))
	return e
}

func (s *parentSearch) confirm(cells geometry.Cells) (Find, error) {
	return Find{phases: []geometry.Cells{cells}}, confirmStep(s.Rule, cells, geometry.List(s.target))
}

func (*parentSearch) equivalents(f Find) iter.Seq[geometry.Cells] { return slices.Values(f.phases) }

// isOrphan reports whether no cells at all lead to what the target has in an area, whatever they do outside it.
func (s *parentSearch) isOrphan(ctx context.Context, area box) (bool, error) {
	e := &encoding{search: &s.satSearch}
	e.requireStep(ctx, 0, e.newLayer(area.grown(1), geometry.C1), s.targetAt, area)
	model, err := s.Solver.Solve(ctx, &e.Formula, s.wholeMachine(0))
	return model == nil && err == nil, err
}
