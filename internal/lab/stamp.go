package lab

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/catalog"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// Pick takes a built-in pattern in hand, by its name.
type Pick struct{ Name string }

func (c Pick) apply(m *model) error {
	entry, ok := catalog.Find(c.Name)
	if !ok {
		return fmt.Errorf("there is no built-in pattern %q", c.Name)
	}
	p, err := entry.Pattern()
	if err != nil {
		return err
	}
	return m.hold(p)
}

func (m *model) hold(p *pattern.Pattern) error {
	if p.Cells.Empty() {
		return errors.New("that pattern has no live cell")
	}
	m.hand.take(Stamp)
	m.hand.held = &pattern.Pattern{Cells: shiftedBack(p.Cells, middle(p.Cells.Bounds())), Rule: p.Rule, Name: p.Name}
	return nil
}

// Place puts a pattern down at the pointer, or else in the middle of the view, and keeps
// it in hand. On an empty board it brings its own rule.
type Place struct{ Pattern *pattern.Pattern }

func (c Place) apply(m *model) error {
	if r := c.Pattern.Rule; m.now().Cells.Empty() && spelling(r) != spelling(rule.Life()) { // a file without a rule says Life
		if err := m.changeRule(r.WithGrid(m.now().Rule.Grid())); err != nil {
			return err
		}
	}
	if err := m.hold(c.Pattern); err != nil {
		return err
	}
	at := m.camera.cellAt(*cmp.Or(m.hand.pointer, new(m.camera.centre())))
	if !at.isOn(m.now().Rule.Grid()) {
		at = cell(0, 0)
	}
	err := m.stamp(at)
	if err == nil && len(c.Pattern.Warnings) > 0 {
		m.tell("Warning: %s", c.Pattern.Warnings[0])
	}
	return err
}

// spelling leaves out the grid.
func spelling(r *rule.Rule) string { return r.WithGrid(grid.Grid{}).String() }

// Turn rotates or flips the pattern in hand.
type Turn struct{ Clockwise, LeftRight, TopBottom bool }

func (c Turn) apply(m *model) error {
	if m.hand.held == nil {
		return errors.New("there is no pattern in hand to turn: pick one, or copy and paste a selection")
	}
	held := *m.hand.held
	cells := quad.Tree(held.Cells).Mirrored(c.LeftRight, c.TopBottom != c.Clockwise, c.Clockwise)
	held.Cells = pattern.Cells(cells)
	m.hand.held = &held
	return nil
}

// laidOn moves cells to a place on a board. On a torus, what crosses an edge comes back at the other.
func laidOn(cells pattern.Cells, at Cell, g grid.Grid) pattern.Cells {
	cells = cells.Translate(at.X, at.Y)
	var laid quad.Tree
	for _, turn := range turnsRound(g) {
		laid = laid.Overlaid(quad.Tree(cells.Translate(turn.X, turn.Y).Clip(g)))
	}
	return pattern.Cells(laid)
}

func (m *model) stamp(at Cell) error {
	held, r := m.hand.held, m.now().Rule
	if held == nil || !at.isOn(r.Grid()) {
		return nil
	}
	name := cmp.Or(held.Name, "The pattern")
	if !hasStatesFor(r, held.Cells) {
		return fmt.Errorf("%s is for the rule %s, and has states that %s does not", name, spelling(held.Rule), spelling(r))
	}
	outgrows := !fitsOn(shiftedBack(held.Cells, middle(held.Cells.Bounds())), r.Grid())
	if outgrows {
		if err := m.changeRule(r.WithGrid(grid.Grid{})); err != nil {
			return err
		}
	}
	laid := laidOn(held.Cells, at, m.now().Rule.Grid())
	m.edit(quad.Tree(m.now().Cells).Overlaid(quad.Tree(laid)), bytesOf(laid))
	switch lost := new(big.Int).Sub(held.Cells.Population(), laid.Population()); {
	case outgrows:
		m.fit()
		m.tell("%s does not fit %s, so the edges are now open", name, r.Grid().Describe())
	case lost.Sign() > 0:
		m.tell("Warning: %s fell outside the board", notation.Cells(lost))
	case spelling(held.Rule) != spelling(r):
		m.tell("%s was made for the rule %s", name, spelling(held.Rule))
	}
	return nil
}
