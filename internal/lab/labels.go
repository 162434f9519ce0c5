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
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// A labeller is the task that finds the objects in view: for labels, and for the pointer on a paused board.
type labeller struct {
	task
	on        bool             // labels are shown
	searched  *pattern.Pattern // the board of the last search
	within    grid.Box         // the part of it that was searched; empty for all
	notBefore time.Time        // when a running board may be searched again
	found     *boardObjects
}

// boardObjects are the objects of a board, with their cells counted from an origin.
type boardObjects struct {
	board   *pattern.Pattern
	origin  position
	objects []identify.Object
	boxes   []image.Rectangle // of each
}

const (
	maxCellsForWhole = 20_000 // a board with more is searched only where it is in view
	searchMargin     = 64     // takes in whatever could soon touch an object in view
)

func (l *labeller) reset() {
	l.abandon()
	l.searched, l.found = nil, nil
}

// startLabelling searches the board for objects, if they are wanted and not known yet.
func (m *model) startLabelling() {
	l, board := &m.labeller, m.board()
	if board.Rule.Grid().Depth() > 0 {
		if l.on {
			l.on = false
			m.showMessage("Objects have names only in two dimensions")
		}
		return
	}
	isPointing := !m.stepper.running && m.tools.Pointer != nil && m.tools.stroke == nil && stateAt(board.Cells, m.camera.cellAt(*m.tools.Pointer)) != 0
	if l.busy() || !l.on && !isPointing || m.camera.Scale > 0 || m.stepper.running && time.Until(l.notBefore) > 0 {
		return
	}
	var within grid.Box
	if board.Cells.Population().Cmp(big.NewInt(maxCellsForWhole)) > 0 || !fitsInt64(board.Cells.Bounds()) {
		within = withMargin(m.camera.box(), searchMargin)
	}
	if l.searched == board && l.within.String() == within.String() {
		return
	}
	l.searched, l.within = board, within
	m.start(&l.task, func(ctx context.Context) func() {
		began := time.Now()
		found, err := findObjects(ctx, board, within)
		took := time.Since(began)
		return func() {
			l.found = found
			l.notBefore = time.Now().Add(2 * took)
			if err != nil && l.on {
				l.on = false
				m.showError(err)
			}
		}
	})
}

// findObjects searches a part of a board, or all of it if the box is empty.
func findObjects(ctx context.Context, board *pattern.Pattern, within grid.Box) (found *boardObjects, err error) {
	part := *board
	found = &boardObjects{board: board, origin: pos(0, 0)}
	if !within.Empty() {
		found.origin = topLeft(within).localOrigin(board.Rule.Grid())
		var near quad.Tree
		for _, shift := range geometry.TorusShifts(board.Rule.Grid()) {
			near = near.Overlaid(quad.Tree(board.Cells).Crop(boxAt(topLeft(within).plus(pos(shift.X, shift.Y)), sizeOf(within))))
		}
		part.Cells = relativeTo(pattern.Cells(near), found.origin)
	}
	found.objects, err = identify.Objects(ctx, &part)
	for _, o := range found.objects {
		// Across the edge of a torus, the part with the first cell is labelled.
		var box image.Rectangle
		for _, at := range o.Cells {
			if geometry.Distance(geometry.Minus(at, o.Cells[0])) < int64(8+len(o.Cells)) {
				box = box.Union(image.Rect(int(at.X), int(at.Y), int(at.X)+1, int(at.Y)+1))
			}
		}
		found.boxes = append(found.boxes, box)
	}
	return found, err
}

// nameOf returns an object's common name, or else the start of its apgcode.
func nameOf(o identify.Object) string {
	const maxLength = 20
	if o.Name == "" && len(o.Apgcode) > maxLength {
		return o.Apgcode[:maxLength-1] + "…"
	}
	return cmp.Or(o.Name, o.Apgcode)
}

// describeAt describes the object that has a cell, or returns "".
func (b *boardObjects) describeAt(at position) string {
	local, ok := at.minus(b.origin).point()
	i := slices.IndexFunc(b.objects, func(o identify.Object) bool { return ok && slices.Contains(o.Cells, local) })
	if i < 0 {
		return ""
	}
	switch o := b.objects[i]; {
	case o.DX != 0 || o.DY != 0:
		return fmt.Sprintf("%s (%s)", nameOf(o), identify.Verdict{Period: o.Period, DX: o.DX, DY: o.DY}.Speed())
	case o.Period > 1:
		return fmt.Sprintf("%s (period %d)", nameOf(o), o.Period)
	default:
		return nameOf(o) + " (still life)"
	}
}

// labels returns a label for each object in view.
func (b *boardObjects) labels(v View) (labels []protocol.Label) {
	origin, ok := v.pixelOf(b.origin).minus(v.corner).point()
	for i, box := range b.boxes {
		place := image.Rectangle{Min: box.Min.Mul(v.CellSize), Max: box.Max.Mul(v.CellSize)}.Add(image.Pt(int(origin.X), int(origin.Y)))
		if ok && place.Overlaps(v.covered()) {
			labels = append(labels, protocol.Label{Name: nameOf(b.objects[i]), Place: rectangleOf(v.shownRect(place))})
		}
	}
	return labels
}

// countLabels returns a line such as "3 blocks, 1 glider".
func countLabels(labels []protocol.Label) string {
	counts := map[string]int{}
	for _, l := range labels {
		counts[l.Name]++
	}
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for i, name := range names {
		names[i] = objects.Counted(int64(counts[name]), name)
	}
	return cmp.Or(strings.Join(names, ", "), "no still life, oscillator or spaceship in view")
}

// showNames turns the labels on or off.
func (m *model) showNames(on bool) {
	m.labeller.on = on
	if m.labeller.found == nil || m.labeller.found.objects == nil {
		m.labeller.reset() // so that a search that failed is made again, and its error shown
	}
	if on && m.camera.Scale > 0 {
		m.showMessage("Names show once you zoom in to single cells")
	}
}
