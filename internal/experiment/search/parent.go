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

// A ParentAnswer is what the search for parents found.
type ParentAnswer struct {
	Answer
	Box grid.Box // the largest that was searched
	// GardenOfEden says that the target has no parent of any size, symmetry or population.
	GardenOfEden bool
}

// Parent looks for patterns that become just the target in one generation. They lie in
// the question's box, centred on the target; or, if that has no size, within a margin
// around the target; or anywhere on a bounded board.
func Parent(ctx context.Context, q Question, target pattern.Cells, margin int) (ParentAnswer, error) {
	steps, err := q.steps()
	if err != nil {
		return ParentAnswer{}, err
	}
	s := parents{Question: q, steps: steps}
	boxes, err := s.frame(target, margin)
	if err != nil {
		return ParentAnswer{}, err
	}
	widest := boxes[len(boxes)-1]
	a := ParentAnswer{Box: grid.NewBox(widest.corner.X, widest.corner.Y, int64(widest.width), int64(widest.height))}
	groups, err := q.Symmetry.within(widest)
	if err != nil {
		return a, err
	}
	var p plan
	if p.bytes, err = q.need(steps, s.reach(widest), 1, len(groups)); err != nil {
		return a, err
	}
	s.target = geometry.List(target)
	for _, b := range boxes {
		for _, group := range groups {
			if b.has(group...) {
				p.cases = append(p.cases, &parentsIn{&s, b, group})
			}
		}
	}
	if err := q.pose(ctx, p.cases[len(p.cases)-len(groups):]); err != nil {
		return a, unlessEnded(ctx, err)
	}
	// One proof that nothing leads to the target's own box saves a proof for each margin.
	if a.GardenOfEden, err = s.isOrphan(ctx, s.around); a.GardenOfEden || err != nil {
		a.Complete = a.GardenOfEden
		return a, unlessEnded(ctx, err)
	}
	a.Answer, err = q.solve(ctx, p)
	if err == nil && a.Outcome() == None && !q.Rule.Grid().Bounded() {
		a.GardenOfEden, err = s.isOrphan(ctx, s.reach(widest))
	}
	return a, unlessEnded(ctx, err)
}

type parents struct {
	Question
	steps  [2]*sat.Function
	target geometry.Cells
	around box // the target's, or the board
}

// frame returns the boxes to search, smallest first, since a tight parent is the nicer one.
func (s *parents) frame(target pattern.Cells, margin int) (boxes []box, err error) {
	const farthest = 30 // in bits
	if b, bounded := s.board(); bounded {
		s.around = b
		return []box{b}, nil
	}
	s.around = box{width: 1, height: 1}
	if b := target.Bounds(); !b.Empty() {
		if max(b.Width.BitLen(), b.Height.BitLen(), b.X.BitLen()-farthest, b.Y.BitLen()-farthest) > farthest {
			return nil, refuse("the target is too large, or too far from (0, 0), to look for its parents: it is %v", b)
		}
		s.around = box{grid.Point{X: b.X.Int64(), Y: b.Y.Int64()}, int(b.Width.Int64()), int(b.Height.Int64())}
	}
	if s.Width > 0 && s.Height > 0 {
		return []box{{geometry.Plus(s.around.corner, point((s.around.width-s.Width)/2, (s.around.height-s.Height)/2)), s.Width, s.Height}}, nil
	}
	for nearer := 1; nearer < margin; nearer *= 2 {
		boxes = append(boxes, s.around.grown(nearer))
	}
	return append(boxes, s.around.grown(margin)), nil
}

// reach returns the cells that are the target's, or that a parent in a box could bring to life.
func (s *parents) reach(b box) box {
	last := func(b box) grid.Point { return geometry.Plus(b.corner, point(b.width-1, b.height-1)) }
	b = b.grown(1)
	return boxAround(geometry.Sorted([]grid.Point{b.corner, last(b), s.around.corner, last(s.around)}))
}

func (s *parents) wanted(cell grid.Point) sat.Lit { return sat.Constant(s.target.Has(cell)) }

// parentsIn is the approach that looks in one box, for one symmetry.
type parentsIn struct {
	*parents
	box   box
	group []geometry.Transform
}

func (s *parentsIn) puzzle(ctx context.Context) *puzzle {
	p := &puzzle{grid: s.Rule.Grid(), steps: s.steps}
	p.begin(p.newLayer(s.box, s.group), s.Question, "A parent")
	p.step(ctx, 0, p.first, s.wanted, s.reach(s.box))
	return p
}

func (s *parents) check(cells geometry.Cells) (find, error) {
	return find{phases: []geometry.Cells{cells}}, confirm(s.Rule, cells, s.target)
}

func (*parents) same(f find) iter.Seq[geometry.Cells] { return slices.Values(f.phases) }

// isOrphan reports whether no cells at all lead to what the target has in an area, whatever they do outside it.
func (s *parents) isOrphan(ctx context.Context, area box) (bool, error) {
	p := &puzzle{grid: s.Rule.Grid(), steps: s.steps}
	p.step(ctx, 0, p.newLayer(area.grown(1), noSymmetry), s.wanted, area)
	model, err := s.Solver.Solve(ctx, &p.Formula, sat.Limits{Memory: s.memory()})
	return model == nil && err == nil, err
}
