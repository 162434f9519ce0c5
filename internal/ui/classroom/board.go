package classroom

import (
	"context"
	"fmt"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// A Setup is the array of cells that a game is played on.
type Setup struct {
	Columns, Rows int
	// Rule's grid is a board of that size, or the endless plane, on which the array
	// is a window. It has two states, and no birth without neighbours.
	Rule *rule.Rule
}

// maxSide is far more than a screen shows, and little enough to keep every generation.
const maxSide = 1000

// Check returns nil if the games can be played with the setup, or else why not.
func (s Setup) Check() error {
	switch g := s.Rule.Grid(); {
	case max(s.Columns, s.Rows) > maxSide:
		return fmt.Errorf("this game's board can be at most %d cells a side; 'life run' takes larger ones", maxSide)
	case law.Of(s.Rule).Family() != "":
		return fmt.Errorf("this game cannot take %v, which is %s; 'life run' and 'life play' can", s.Rule, law.Of(s.Rule).Family())
	case s.Rule.States() > 2 || law.Of(s.Rule).HasB0():
		return fmt.Errorf("this game needs a rule with two states and without B0; 'life run' takes %v", s.Rule)
	case g.Edges() > grid.Torus || g.Shifted() || g.Edges() != grid.Open && !g.Bounded():
		return fmt.Errorf("this game's edges are dead, wrap or open; 'life run' takes %s", g.Describe())
	}
	return nil
}

// A cell is a place in the array, counted from 0 at the top left.
type cell struct{ row, column int }

// corner returns where the array's top-left cell is, since the library centres its boards.
func (s Setup) corner() grid.Point {
	return grid.Point{X: -int64(s.Columns / 2), Y: -int64(s.Rows / 2)}
}

// contains takes a cell and reports whether it is in the array.
func (s Setup) contains(c cell) bool {
	return 0 <= c.row && c.row < s.Rows && 0 <= c.column && c.column < s.Columns
}

// place takes live cells and returns them as the library holds them.
func (s Setup) place(live []cell) pattern.Cells {
	var b pattern.Builder
	for _, c := range live {
		b.Set(s.corner().X+int64(c.column), s.corner().Y+int64(c.row), 1)
	}
	return b.Cells()
}

// A board is a universe seen as an array.
type board struct {
	Setup
	universe *life.Universe
	cells    pattern.Cells // of the current generation
	live     []cell        // in reading order; on the plane some may be outside the array
}

// newBoard takes a setup and the first generation, and returns a board that shows it.
func newBoard(s Setup, cells pattern.Cells) (*board, error) {
	universe, err := life.New(&pattern.Pattern{Cells: cells, Rule: s.Rule})
	if err != nil {
		return nil, err
	}
	b := &board{Setup: s, universe: universe}
	return b, b.readCells()
}

// step takes a context and advances the board by one generation.
func (b *board) step(ctx context.Context) error {
	if err := b.universe.Step(ctx, 1); err != nil {
		return err
	}
	return b.readCells()
}

// readCells brings the board's cells and its list of live ones up to date with the universe.
func (b *board) readCells() error {
	now, err := b.universe.Pattern()
	if err != nil {
		return err
	}
	b.cells = now.Cells
	b.live = nil
	for p := range now.Cells.All() {
		b.live = append(b.live, cell{row: int(p.Y - b.corner().Y), column: int(p.X - b.corner().X)})
	}
	return nil
}
