package lab

import (
	"cmp"

	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/pattern"
)

// Restore is the command that puts back what was kept of a [Frame]. It has no name on the wire.
type Restore struct {
	// Start is nil if only the settings were kept. Board is nil if it is the same as Start, and otherwise follows from it.
	Start, Board *pattern.Pattern
	Origin       Origin
	Unsaved      bool // it counts as an edit that is in no file
	protocol.Settings
}

func (m *model) restore(c Restore) error {
	if err := cmp.Or(protocol.Check(protocol.SetDensity{Density: c.Density}), m.setColours(c.Live, c.Dead)); err != nil {
		return err
	}
	m.Density = c.Density
	m.stepper.setSpeed(Speed(c.Speed))
	m.showNames(c.Names)
	if c.Start == nil {
		return nil
	}
	m.stepper.running = false
	like := snapshot{origin: c.Origin}
	if c.Unsaved {
		m.history.revisions++
		like.revision = m.history.revisions
	}
	m.startFrom(*c.Start, like)
	if c.Board != nil && c.Board.Generation != nil && c.Board.Generation.Cmp(m.board().Generation) > 0 {
		board := *m.board()
		board.Cells, board.Generation = c.Board.Cells, c.Board.Generation
		if isQuickToRunAgain(m.board(), &board) { // which brings back its diagram
			m.stepper.target = board.Generation
		} else {
			m.record(snapshot{board: &board, bytes: bytesOf(board.Cells), revision: like.revision})
		}
	}
	m.settings.width, m.settings.height = max(c.Width, 1), max(c.Height, 1)
	m.tools.State = max(c.State, 1)
	m.tools.limitState(m.board().Rule)
	m.showFullestSlice()
	m.fit()
	return nil
}
