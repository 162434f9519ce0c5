// Package edit changes a pattern step by step, as "life edit" does. It keeps the cells on their
// board, and adds a warning to the pattern whenever a step may change what the pattern does.
package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"regexp"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// An Editor holds the pattern as it stands after the steps so far.
type Editor struct {
	*pattern.Pattern
	Options []life.Option // for the steps that run it
}

func (e *Editor) warn(format string, args ...any) {
	e.Warnings = append(e.Warnings, fmt.Sprintf(format, args...))
}

func (e *Editor) checkFlat() error {
	if law.Of(e.Rule).Is3D() {
		return errors.New("a pattern of three dimensions can only be turned, flipped or advanced")
	}
	return nil
}

// put takes those of some cells that are on the board.
func (e *Editor) put(cells pattern.Cells) {
	l, g := law.Of(e.Rule), e.Rule.Grid()
	e.Cells, e.Canvas = cells.Clip(l.Room(g)), grid.Box{}
	if lost := new(big.Int).Sub(cells.Population(), e.Cells.Population()); lost.Sign() > 0 {
		e.warn("dropped %s, outside %s", notation.Cells(lost), l.Describe(g))
	}
}

// Shift moves the cells. They go round a plain torus.
func (e *Editor) Shift(dx, dy *big.Int) error {
	if err := e.checkFlat(); err != nil {
		return err
	}
	e.checkLattice(dx, dy)
	g := e.Rule.Grid()
	if width, height := g.Size(); geometry.IsPlainTorus(g) {
		dx, dy = reduced(dx, width), reduced(dy, height)
	}
	moved := e.Cells.Translate(dx, dy)
	if !geometry.IsPlainTorus(g) {
		e.put(moved)
		return nil
	}
	var wrapped pattern.Cells
	for _, by := range geometry.TorusShifts(g) {
		wrapped = wrapped.Overlay(moved.Translate(big.NewInt(by.X), big.NewInt(by.Y)).Clip(g))
	}
	e.put(wrapped)
	return nil
}

// reduced returns a distance modulo a side, unless that is endless.
func reduced(distance *big.Int, side int64) *big.Int {
	if side == 0 {
		return distance
	}
	return new(big.Int).Mod(distance, big.NewInt(side))
}

func (e *Editor) checkLattice(dx, dy *big.Int) {
	if !law.Of(e.Rule).AllowsMove(int64(dx.Bit(0)), int64(dy.Bit(0))) {
		e.warn("a move by (%v, %v) changes how the cells lie on the blocks or triangles of %v, and so what they do", dx, dy, e.Rule)
	}
}

// Crop keeps the cells that are in a box.
func (e *Editor) Crop(box grid.Box) error {
	if err := e.checkFlat(); err != nil {
		return err
	}
	kept := e.Cells.Crop(box)
	if kept.Empty() && !e.Cells.Empty() {
		e.warn("no cell is in the box %v; the pattern was %v", box, e.Cells.Bounds())
	}
	e.put(kept)
	return nil
}

// Add puts another pattern on top, with the corner of its bounding box at (x, y), or where it is if x is nil.
func (e *Editor) Add(other *pattern.Pattern, x, y *big.Int) error {
	if err := cmp.Or(e.checkFlat(), (&Editor{Pattern: other}).checkFlat()); err != nil {
		return err
	}
	if state := quad.Tree(other.Cells).MaxState(); int(state) >= e.Rule.States() {
		return fmt.Errorf("it has a cell in state %d, which %v lacks", state, e.Rule)
	}
	if ours, theirs := law.Of(e.Rule), law.Of(other.Rule); ours.Spelling != theirs.Spelling && (ours.Plain == nil || ours.Plain.Spelling != theirs.Spelling) {
		e.warn("what was added is for the rule %s, and is now under %s", theirs.Spelling, ours.Spelling)
	}
	if law.Of(e.Rule).Spelling == law.Of(other.Rule).Spelling && phase(e.Pattern) != phase(other) {
		e.warn("the rule steps differently from generation to generation, and what was added is out of phase, so it may now behave differently; advance either pattern first")
	}
	added := other.Cells
	if box := added.Bounds(); x != nil && !box.Empty() {
		dx, dy := new(big.Int).Sub(x, box.X), new(big.Int).Sub(y, box.Y)
		e.checkLattice(dx, dy)
		added = added.Translate(dx, dy)
	}
	both := e.Cells.Overlay(added)
	covered := new(big.Int).Add(e.Cells.Population(), added.Population())
	if covered.Sub(covered, both.Population()).Sign() > 0 {
		e.warn("what was added covers %s of the pattern", notation.Cells(covered))
	}
	e.put(both)
	return nil
}

// phase tells apart the generations from which a rule steps the same stored cells differently.
func phase(p *pattern.Pattern) uint8 {
	l, generation := law.Of(p.Rule), cmp.Or(p.Generation, new(big.Int))
	switch {
	case l.IsLine():
		return l.LineBackground(p.Rule.Grid(), generation)
	case l.IsAtSecondStep(generation):
		return 1
	}
	return l.Background(generation.Bit(0))
}

// Advance runs the pattern.
func (e *Editor) Advance(ctx context.Context, generations *big.Int) error {
	later, err := e.advanced(ctx, e.Pattern, generations)
	if err == nil {
		later.Warnings = e.Warnings
		e.Pattern = later
	}
	return err
}

func (e *Editor) advanced(ctx context.Context, p *pattern.Pattern, generations *big.Int) (*pattern.Pattern, error) {
	u, err := life.NewContext(ctx, p, e.Options...)
	if err == nil {
		err = u.StepBig(ctx, generations)
	}
	if err != nil {
		return nil, err
	}
	return u.Pattern()
}

// These match the number of states in the spelling of a Generations rule, and of a ranged one.
var (
	lastStates   = regexp.MustCompile(`/\d+([A-Z]*)$`)
	rangedStates = regexp.MustCompile(`,C\d+,`)
)

// TwoState keeps the live cells, under the rule that they follow. For History and Super that is exact.
func (e *Editor) TwoState() {
	l, g := law.Of(e.Rule), e.Rule.Grid()
	if l.States == 2 {
		return
	}
	isLive, plain := l.IsLive, l.Plain
	_, isFunction := l.Kind.(law.Function)
	if fewer, err := rule.Parse(rangedStates.ReplaceAllString(lastStates.ReplaceAllString(l.Spelling, "$1"), ",C2,")); !isFunction && err == nil && fewer.States() == 2 {
		isLive, plain = func(state uint8) bool { return state == 1 }, law.Of(fewer)
		e.warn("the dying cells were dropped; without them the rule is %v, which behaves differently", fewer)
	} else if plain == nil {
		plain = law.Of(rule.Life())
		e.warn("%s has no form with two states, so every cell that was not in state 0 is now alive, under Life", l.Spelling)
	} else if obstacles := e.Cells.MapStates(oneIf(func(state uint8) bool { return l.Legend[state].Obstructs })); !obstacles.Empty() {
		e.warn("dropped %s that can affect live ones, such as a boundary", notation.Cells(obstacles.Population()))
	}
	e.Cells = e.Cells.MapStates(oneIf(isLive))
	e.Rule = (*rule.Rule)(law.NewRule(plain, g))
}

// oneIf returns the map that takes the states which pass a test to 1, and the others to 0.
func oneIf(test func(state uint8) bool) func(uint8) uint8 {
	return func(state uint8) uint8 {
		if test(state) {
			return 1
		}
		return 0
	}
}
