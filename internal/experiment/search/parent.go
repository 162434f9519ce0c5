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
	target      pattern.Cells
	targetBox   box // its bounding box, or the whole of a bounded board
	generations int
	box         box
	group       []geometry.Transform
	confined    bool // the generations between keep to the box too
}

// Parent looks for patterns that become just the target in a number of generations. They lie in
// the options' box, centred on the target; or, if that has no size, within a margin
// around the target; or anywhere on a bounded board. The generations between may spread further.
func Parent(ctx context.Context, o SATOptions, target pattern.Cells, margin, generations int) (r ParentResult, err error) {
	s, p, err := poseParent(o, target, margin, generations)
	if err != nil {
		return r, err
	}
	r.Box = s.box.asGridBox()
	if err := p.export(ctx); err != nil {
		return r, ignoreCancellation(ctx, err)
	}
	// One proof that nothing leads to the target's own box saves a proof for each margin.
	r.GardenOfEden, err = s.isOrphan(ctx, s.targetBox)
	if r.GardenOfEden || err != nil {
		r.Complete, r.Minimal = r.GardenOfEden, r.GardenOfEden && o.Minimise
		return r, ignoreCancellation(ctx, err)
	}
	if generations > 1 && s.Solver.IsEmbedded() {
		if err := giveAncestor(ctx, &p); err != nil {
			return r, ignoreCancellation(ctx, err)
		}
	}
	r.Result, err = p.solve(ctx)
	if err == nil && r.Outcome() == None && !s.bounded {
		r.GardenOfEden, err = s.isOrphan(ctx, s.constrainedArea(s.box))
	}
	return r, ignoreCancellation(ctx, err)
}

// poseParent also returns the search with its largest box.
func poseParent(o SATOptions, target pattern.Cells, margin, generations int) (s *parentSearch, p problem, err error) {
	base, err := newSATSearch(o)
	if err != nil {
		return nil, p, err
	} else if generations < 1 || margin < 0 {
		return nil, p, refuse("a parent is at least one generation earlier, and its margin at least 0")
	}
	s = &parentSearch{satSearch: base, target: target, generations: generations}
	boxes, err := s.chooseBoxes(margin)
	if err != nil {
		return nil, p, err
	}
	s.box = boxes[len(boxes)-1]
	groups, err := o.Symmetry.within(s.box)
	if err != nil {
		return nil, p, err
	}
	if err := s.checkSize(s.constrainedArea(s.boxOf(generations-1)), generations, len(groups)); err != nil {
		return nil, p, err
	}
	p.satSearch = &s.satSearch
	p.settings = func() SATJob {
		return SATJob{Search: "parent", Pattern: geometry.List(target), Margin: margin, Generations: generations}
	}
	for _, b := range boxes {
		for _, group := range groups {
			c := *s
			c.box, c.group = b, group
			if b == s.box {
				p.cases = append(p.cases, new(c))
			}
			c.confined = true
			if b.isSymmetricUnder(group...) && (b != s.box || generations > 1 && !s.bounded) {
				p.shortcuts = append(p.shortcuts, &c)
			}
		}
	}
	return s, p, nil
}

// boxOf returns the box that holds a generation before the target.
func (s *parentSearch) boxOf(generation int) box {
	if s.bounded || s.confined {
		return s.box
	}
	return s.box.grown(generation)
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
	return boxAround(geometry.Sorted(append(b.grown(1).corners(), s.targetBox.corners()...)))
}

func (s *parentSearch) targetAt(cell grid.Point) sat.Lit {
	return sat.Constant(s.target.At(cell.X, cell.Y) != 0)
}

func (s *parentSearch) encode(ctx context.Context) *encoding {
	e := &encoding{search: &s.satSearch}
	e.setFirst(e.newLayer(s.box, s.group), "A parent")
	layers := []layer{e.first}
	for generation := 1; generation < s.generations && ctx.Err() == nil; generation++ {
		before, after := layers[generation-1], e.newLayer(s.boxOf(generation), geometry.C1)
		e.requireStep(ctx, generation-1, before, after.at, before.grown(1))
		layers = append(layers, after)
	}
	last := layers[len(layers)-1]
	e.requireStep(ctx, s.generations-1, last, s.targetAt, s.constrainedArea(last.box))
	e.breakSymmetry = func() { e.preferGreatest(append(layers, constantLayer(s.targetBox, geometry.List(s.target)))...) }
	return e
}

func (s *parentSearch) confirm(decoded []geometry.Cells) (Find, error) {
	phases, err := simulate(s.Rule, decoded[0], s.generations)
	if err == nil && !slices.Equal(phases[s.generations], geometry.List(s.target)) {
		err = errUnconfirmed
	}
	return Find{phases: decoded}, err
}

func (*parentSearch) equivalents(f Find) iter.Seq[geometry.Cells] { return slices.Values(f.phases) }

// isOrphan reports whether no cells at all lead to what the target has in an area, whatever they do outside it.
func (s *parentSearch) isOrphan(ctx context.Context, area box) (bool, error) {
	e := &encoding{search: &s.satSearch}
	e.requireStep(ctx, s.generations-1, e.newLayer(area.grown(1), geometry.C1), s.targetAt, area)
	model, err := s.Solver.Solve(ctx, &e.Formula, s.limits())
	return model == nil && err == nil, err
}
