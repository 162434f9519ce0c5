package lab

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"maps"
	"math/big"
	"slices"
	"strings"
	"time"

	"lifelab.example/life/grid"
	"lifelab.example/life/identify"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// A namer finds the objects in view: for labels, and for the pointer on a paused board.
type namer struct {
	chore
	labelling bool
	asked     *pattern.Pattern // the board of the last look
	within    grid.Box         // the part of it, if not all
	rested    time.Time
	found     *naming
}

// A naming is the objects of a board, with their cells counted from an origin.
type naming struct {
	board   *pattern.Pattern
	origin  Cell
	objects []identify.Object
	boxes   []image.Rectangle // of each
}

const (
	// A board with more cells is looked at only where it is in view.
	mostCellsForWhole = 20_000
	// namingMargin takes in whatever could soon touch an object in view.
	namingMargin = 64
)

func (n *namer) forget() {
	n.abandon()
	n.asked, n.found = nil, nil
}

func (m *model) name() {
	n, board := &m.namer, m.now()
	isPointing := !m.runner.going && m.hand.pointer != nil && m.hand.stroke == nil && stateAt(board.Cells, m.camera.cellAt(*m.hand.pointer)) != 0
	if n.busy() || !n.labelling && !isPointing || m.camera.Scale > 0 || m.runner.going && time.Until(n.rested) > 0 {
		return
	}
	var within grid.Box
	if bounds := board.Cells.Bounds(); board.Cells.Population().Cmp(big.NewInt(mostCellsForWhole)) > 0 || !isNear(bounds) {
		within = grown(m.camera.box(), namingMargin)
	}
	if n.asked == board && n.within.String() == within.String() {
		return
	}
	n.asked, n.within = board, within
	m.start(&n.chore, func(ctx context.Context) func() {
		began := time.Now()
		found, err := findObjects(ctx, board, within)
		rested := time.Now().Add(2 * time.Since(began))
		return func() {
			if n.found, n.rested = found, rested; err != nil && n.labelling {
				n.labelling = false
				m.complain(err)
			}
		}
	})
}

// isNear reports whether sums of the positions in a box fit in an int64.
func isNear(box grid.Box) bool {
	return box.Empty() || max(box.X.BitLen(), box.Y.BitLen(), box.Width.BitLen(), box.Height.BitLen()) < 48
}

func findObjects(ctx context.Context, board *pattern.Pattern, within grid.Box) (*naming, error) {
	part, found, g := *board, &naming{board: board, origin: cell(0, 0)}, board.Rule.Grid()
	if !within.Empty() {
		found.origin = alongOpenSides(Cell{within.X, within.Y}, g)
		var near quad.Tree
		for _, turn := range turnsRound(g) {
			corner := Cell{within.X, within.Y}.plus(turn)
			near = near.Overlaid(quad.Tree(board.Cells).Crop(grid.Box{X: corner.X, Y: corner.Y, Width: within.Width, Height: within.Height}))
		}
		part.Cells = shiftedBack(pattern.Cells(near), found.origin)
	}
	var err error
	found.objects, err = identify.Objects(ctx, &part)
	for _, o := range found.objects {
		// Across the edge of a torus, the part with the first cell is labelled.
		var box image.Rectangle
		for _, at := range o.Cells {
			if reach := int64(8 + len(o.Cells)); max(at.X-o.Cells[0].X, o.Cells[0].X-at.X, at.Y-o.Cells[0].Y, o.Cells[0].Y-at.Y) < reach {
				box = box.Union(image.Rect(int(at.X), int(at.Y), int(at.X)+1, int(at.Y)+1))
			}
		}
		found.boxes = append(found.boxes, box)
	}
	return found, err
}

func nameOf(o identify.Object) string {
	const longest = 20
	if o.Name == "" && len(o.Apgcode) > longest {
		return o.Apgcode[:longest-1] + "…"
	}
	return cmp.Or(o.Name, o.Apgcode)
}

// objectAt describes the object that has a cell, or returns "".
func (n *naming) objectAt(at Cell) string {
	local, ok := at.minus(n.origin).point()
	i := slices.IndexFunc(n.objects, func(o identify.Object) bool { return ok && slices.Contains(o.Cells, local) })
	if i < 0 {
		return ""
	}
	switch o := n.objects[i]; {
	case o.DX != 0 || o.DY != 0:
		return fmt.Sprintf("%s (%s)", nameOf(o), identify.Verdict{Period: o.Period, DX: o.DX, DY: o.DY}.Speed())
	case o.Period > 1:
		return fmt.Sprintf("%s (period %d)", nameOf(o), o.Period)
	default:
		return nameOf(o) + " (still life)"
	}
}

// labels returns a label for each object in view.
func (n *naming) labels(v View) (labels []Label) {
	origin, ok := v.pixelOf(n.origin).minus(v.corner).point()
	for i, box := range n.boxes {
		place := image.Rectangle{Min: box.Min.Mul(v.CellSize), Max: box.Max.Mul(v.CellSize)}.Add(image.Pt(int(origin.X), int(origin.Y)))
		if ok && place.Overlaps(v.rectangle()) {
			labels = append(labels, Label{nameOf(n.objects[i]), place})
		}
	}
	return labels
}

// summary counts labels, as in "3 block, 1 glider".
func summary(labels []Label) string {
	counts := map[string]int{}
	for _, l := range labels {
		counts[l.Name]++
	}
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for i, name := range names {
		names[i] = fmt.Sprint(counts[name], " ", name)
	}
	return cmp.Or(strings.Join(names, ", "), "no still life, oscillator or spaceship in view")
}

// ShowNames turns the labels on objects on or off.
type ShowNames struct{ On bool }

func (c ShowNames) apply(m *model) error {
	if m.namer.labelling = c.On; m.namer.found == nil || m.namer.found.objects == nil {
		m.namer.forget() // so that a fault is told again
	}
	if c.On && m.camera.Scale > 0 {
		m.tell("Names show once you zoom in to single cells")
	}
	return nil
}
