package lab

import (
	"cmp"
	"errors"
	"fmt"

	"lifelab.example/life/catalog"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// pick makes a built-in pattern the stamp.
func (m *model) pick(name string) error {
	entry, ok := catalog.Find(name)
	if !ok {
		return fmt.Errorf("there is no built-in pattern %q", name)
	}
	p, err := entry.Pattern()
	if err != nil {
		return err
	}
	return m.setStamp(p)
}

func (m *model) setStamp(p *pattern.Pattern) error {
	if p.Cells.Empty() {
		return errors.New("that pattern has no live cell")
	}
	m.tools.choose(protocol.Stamp)
	m.tools.Stamp = stampOf(p)
	return nil
}

// stampOf returns a pattern whose middle is at (0, 0).
func stampOf(p *pattern.Pattern) *pattern.Pattern {
	stamp := &pattern.Pattern{Cells: aboutAnchor(p), Rule: p.Rule, Name: p.Name}
	if law.Of(p.Rule).Is3D() {
		stamp.Cells = pattern.Cells(quad.Tree(p.Cells).Centred3D())
	}
	return stamp
}

// adoptRule gives an empty board a pattern's rule.
func (m *model) adoptRule(p *pattern.Pattern) error {
	if !m.board().Cells.Empty() || spelling(p.Rule) == spelling(rule.Life()) { // a file without a rule says Life
		return nil
	}
	if p.Rule.Grid().Depth() > 0 && m.board().Rule.Grid().Depth() == 0 {
		return m.changeRule(p.Rule)
	}
	return m.changeRule(m.onThisBoard(p.Rule))
}

// hold carries out [Hold].
func (m *model) hold(p *pattern.Pattern) error {
	if err := m.adoptRule(p); err != nil {
		return err
	}
	m.tools.Clipboard = p
	return m.paste()
}

// place carries out [Place].
func (m *model) place(p *pattern.Pattern) error {
	if err := m.adoptRule(p); err != nil {
		return err
	}
	err := m.setStamp(p)
	if whole, fills := m.fillingBoard(*p); err == nil && fills && hasStatesFor(m.board().Rule, p.Cells) {
		m.edit(quad.Tree(m.board().Cells).Overlaid(quad.Tree(whole.Cells)), bytesOf(whole.Cells))
	} else if err == nil {
		at := m.camera.cellAt(*cmp.Or(m.tools.Pointer, new(m.camera.centre())))
		if !at.isOn(roomOf(m.board().Rule)) {
			at = pos(0, 0)
		}
		err = m.placeStamp(at)
	}
	if err == nil && len(p.Warnings) > 0 {
		m.showMessage("Warning: %s", p.Warnings[0])
	}
	return err
}

func (m *model) transformStamp(c protocol.Transform) (err error) {
	if m.tools.Stamp == nil {
		return errors.New("there is no pattern in hand to turn: pick one, or copy and paste a selection")
	}
	stamp := *m.tools.Stamp
	if tiling := m.camera.Tiling; tiling != nil && tiling.Shape == law.Hexagons {
		if stamp.Cells, err = turnedAsHexagons(stamp.Cells, c); err == nil {
			m.tools.Stamp = &stamp
		}
		return err
	}
	turned, err := turnedAsSquares(stamp, c)
	if err == nil {
		stamp.Cells = stampOf(turned).Cells
		m.tools.Stamp = &stamp
	}
	return err
}

// turnedAsSquares flips a stamp and then turns it. Its blocks stay whole, and its triangles point as they did.
func turnedAsSquares(stamp pattern.Pattern, c protocol.Transform) (*pattern.Pattern, error) {
	l := law.Of(stamp.Rule)
	if l.Tiling == law.Triangles && c.Clockwise {
		return nil, errors.New("triangles cannot make a quarter turn; they can be flipped either way")
	}
	if !l.Is3D() {
		to := anchor(&stamp)
		stamp.Cells, stamp.Rule = stamp.Cells.Translate(to.X, to.Y), stamp.Rule.WithGrid(grid.Grid{})
	}
	p := &stamp
	if c.LeftRight {
		p = p.FlipLeftRight()
	}
	if c.TopBottom {
		p = p.FlipTopBottom()
	}
	if c.Clockwise {
		return p.Rotate(1)
	}
	return p, nil
}

// placedAt moves cells to a place on a board. On a torus, what crosses an edge comes back at the other.
func placedAt(cells pattern.Cells, at position, g grid.Grid) pattern.Cells {
	var placed quad.Tree
	for _, shift := range geometry.TorusShifts(g) {
		to := at.plus(pos(shift.X, shift.Y))
		placed = placed.Overlaid(quad.Tree(cells.Translate(to.X, to.Y).Clip(g)))
	}
	return pattern.Cells(placed)
}

// placeStamp adds the stamp to the board, whose edges it opens if it is too large for them.
func (m *model) placeStamp(at position) error {
	stamp, r := m.tools.Stamp, m.board().Rule
	if stamp == nil || !at.isOn(roomOf(r)) {
		return nil
	}
	name := cmp.Or(stamp.Name, "The pattern")
	if rows := stamp.Cells.Bounds().Height; law.Of(r).IsLine() && rows.BitLen() > 1 {
		return fmt.Errorf("%s has %v rows, and a rule of one dimension has room for one", name, rows)
	}
	at = stampPlace(stamp, m.board(), at)
	if !hasStatesFor(r, stamp.Cells) {
		return fmt.Errorf("%s is for the rule %s, and has states that %s does not", name, spelling(stamp.Rule), spelling(r))
	}
	if err := checkDimensions(name, stamp, r.Grid()); err != nil {
		return err
	}
	isTooLarge := r.Grid().Depth() == 0 && !fitsOn(centred(stamp.Cells), r.Grid())
	if isTooLarge {
		if err := m.changeRule(r.WithGrid(grid.Grid{})); err != nil {
			return err
		}
	}
	placed := placedAt(stamp.Cells, at.inSlice(m.slice()), m.board().Rule.Grid())
	m.edit(quad.Tree(m.board().Cells).Overlaid(quad.Tree(placed)), bytesOf(placed))
	switch lost := cellsLost(stamp.Cells, placed); {
	case isTooLarge:
		m.fit()
		m.showMessage("%s does not fit %s, so the edges are now open", name, r.Grid().Describe())
	case lost.Sign() > 0:
		m.showMessage("Warning: %s fell outside the board", notation.Cells(lost))
	case spelling(stamp.Rule) != spelling(r):
		m.showMessage("%s was made for the rule %s", name, spelling(stamp.Rule))
	case r.Grid().Bounded() && needsRoom(name):
		m.showMessage("%s needs the open plane: on %s, what it sends out meets the edges and can wreck it", name, r.Grid().Describe())
	}
	return nil
}

// needsRoom reports whether a name is that of a built-in pattern that spreads far.
func needsRoom(name string) bool {
	entry, _ := catalog.Find(name)
	return entry.Kind == catalog.Gun || entry.Kind == catalog.Puffer
}
