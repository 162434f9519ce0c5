package lab

import (
	"errors"
	"math/big"
	"slices"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// A history is one line of snapshots, the last of which is the board. An earlier
// generation is run again from the nearest snapshot before it, so snapshots that came
// by stepping can be thinned out and nothing is lost but time.
type history struct {
	snapshots []snapshot
	// undone holds what each Undo cut off, latest last. Each starts with the snapshot that it followed.
	undone [][]snapshot
	// beforeReset is the history as the last Reset found it, until the next change.
	beforeReset *history
	version     int   // counts the changes of the board
	budget      int64 // in bytes
	// revisions counts the edits, and saved is the last that was written to a file.
	revisions, saved int
	hasWarned        bool // that the present board's start has been dropped for lack of memory
}

// A snapshot is the board at one point of its history.
type snapshot struct {
	board      *pattern.Pattern
	cause      cause
	bytes      int64    // that it does not share with the snapshot before
	revision   int      // of the last edit in it; 0 if there is none
	population float64  // for the graph
	passed     []Sample // on a jump to it, with generations counted from its own
	origin     Origin
	past       past     // in one dimension
	home       *big.Int // in a start that was reached by running backwards, the generation of the first start
}

// A cause is how a snapshot came from the one before. A greater one is a greater break.
type cause int

const (
	stepped cause = iota
	edited
	started // a new pattern, rule or board: stepping back stops here
)

const maxHistoryBytes, maxSnapshots = 512 << 20, 8192

func bytesOf(cells pattern.Cells) int64 { return quad.Tree(cells).Bytes() }

func (s snapshot) isAfter(generation *big.Int) bool { return s.board.Generation.Cmp(generation) > 0 }

func (h *history) last() snapshot { return h.snapshots[len(h.snapshots)-1] }

// lastEdit returns the latest snapshot that did not come by stepping.
func (h *history) lastEdit() snapshot { return h.snapshots[h.lastIndex(edited)] }

func (h *history) dropLast() {
	h.snapshots = slices.Delete(h.snapshots, len(h.snapshots)-1, len(h.snapshots))
}

// record adds a snapshot, and warns once if that leaves no room for the board's start.
func (m *model) record(next snapshot) {
	h := &m.history
	h.hasWarned = h.hasWarned && next.cause != started
	if next.cause != stepped {
		h.undone = nil
	}
	if next.cause != started {
		next.origin = h.last().origin
	}
	h.noteChange()
	next.population = notation.Float(next.board.Cells.Population())
	h.snapshots = append(h.snapshots, next)
	earliest := h.earliest()
	h.trim()
	if h.earliest().Cmp(earliest) > 0 && !h.hasWarned {
		h.hasWarned = true
		m.showMessage("Warning: memory is short, so the history no longer reaches back to generation %s", notation.Short(earliest))
	}
}

func (h *history) noteChange() {
	h.version++
	h.beforeReset = nil
}

// trim brings the history within its budget: by thinning, then by dropping what Redo
// would bring back, and last by dropping the oldest snapshots.
func (h *history) trim() {
	for h.isOverBudget() {
		count := len(h.snapshots)
		h.thin(count * 3 / 4) // the latest quarter is spared while it can be
		if len(h.snapshots) == count {
			h.thin(count - 1)
		}
		switch {
		case len(h.snapshots) < count:
		case len(h.undone) > 0:
			h.undone = slices.Delete(h.undone, 0, 1)
		default: // one snapshot alone is never over the budget
			h.snapshots[1].cause = started
			h.snapshots[1].bytes = max(h.snapshots[0].bytes, h.snapshots[1].bytes)
			h.snapshots = slices.Delete(h.snapshots, 0, 1)
		}
	}
}

func (h *history) isOverBudget() bool {
	total := -h.last().bytes // the board itself is needed anyway
	for _, line := range append(slices.Clip(h.undone), h.snapshots) {
		for _, s := range line {
			total += s.bytes
		}
	}
	return total > max(h.budget, 0) || len(h.snapshots) > maxSnapshots
}

// thin drops, of the snapshots before an index, every other one that stepping can make again.
func (h *history) thin(end int) {
	kept := make([]snapshot, 0, len(h.snapshots))
	candidates := 0
	for i, s := range h.snapshots {
		if i < end && s.cause == stepped && h.snapshots[i+1].cause == stepped {
			candidates++
			if candidates%2 == 1 {
				continue
			}
		}
		kept = append(kept, s)
	}
	h.snapshots = kept
}

// lastIndex returns the index of the latest snapshot with this cause or a greater one.
func (h *history) lastIndex(c cause) int {
	i := len(h.snapshots) - 1
	for h.snapshots[i].cause < c {
		i--
	}
	return i
}

// earliest returns the generation to which one can step back.
func (h *history) earliest() *big.Int { return h.snapshots[h.lastIndex(started)].board.Generation }

// lastUpTo returns the latest snapshot that is not after a generation, or else the board's start.
func (h *history) lastUpTo(generation *big.Int) snapshot {
	i := len(h.snapshots) - 1
	for h.snapshots[i].cause != started && h.snapshots[i].isAfter(generation) {
		i--
	}
	return h.snapshots[i]
}

// rewind cuts off the snapshots after a generation, as far as the board's start. It keeps edits for Redo.
func (h *history) rewind(generation *big.Int) {
	for h.last().cause != started && h.last().isAfter(generation) {
		if edit := h.lastEdit(); edit.cause == edited && edit.isAfter(generation) {
			h.undo()
		} else {
			h.dropLast()
		}
	}
}

func (h *history) canUndo() bool { return h.lastIndex(edited) > 0 }

// undo cuts off the last edit and all that follows it, and keeps that for redo.
func (h *history) undo() {
	i := h.lastIndex(edited)
	h.undone = append(h.undone, slices.Clone(h.snapshots[i-1:]))
	h.snapshots = slices.Delete(h.snapshots, i, len(h.snapshots))
}

// redo puts back what undo cut off last, in place of any steps that have since gone past it.
func (h *history) redo() {
	line := h.undone[len(h.undone)-1]
	h.undone = slices.Delete(h.undone, len(h.undone)-1, len(h.undone))
	for h.last().cause == stepped && h.last().board.Generation.Cmp(line[0].board.Generation) >= 0 {
		h.dropLast()
	}
	if line[0].cause != stepped { // then the loop has left it in the history
		line = line[1:]
	}
	h.snapshots = append(h.snapshots, line...)
}

// reset goes back to the last edit or start that is before the present generation.
func (m *model) reset() {
	h := &m.history
	now := m.board().Generation
	i := len(h.snapshots) - 1
	for h.snapshots[i].cause != started && (h.snapshots[i].cause == stepped || h.snapshots[i].board.Generation.Cmp(now) == 0) {
		i--
	}
	target := h.snapshots[i].board.Generation
	m.stepper.stop()
	m.stepper.abandon()
	if home := h.snapshots[i].home; home != nil {
		m.stepper.target = home
	} else if target.Cmp(now) < 0 {
		before := &history{snapshots: slices.Clone(h.snapshots), undone: slices.Clone(h.undone)}
		m.rewind(target)
		h.beforeReset = before
	}
}

func (m *model) undo() error {
	if h, before := &m.history, m.history.beforeReset; before != nil {
		m.moveInHistory(func() { h.snapshots, h.undone = before.snapshots, before.undone })
		return nil
	}
	if !m.history.canUndo() {
		return errors.New("there is nothing to undo")
	}
	m.moveInHistory(m.history.undo)
	return nil
}

func (m *model) redo() error {
	if len(m.history.undone) == 0 {
		return errors.New("there is nothing to redo")
	}
	m.moveInHistory(m.history.redo)
	return nil
}

// moveInHistory stops the board, calls move, and suits the tools and the view to the board that it leaves.
func (m *model) moveInHistory(move func()) {
	before := m.board().Rule.Grid()
	m.stepper.running = false
	m.resetTasks()
	move()
	m.history.noteChange()
	m.tools.limitState(m.board().Rule)
	if m.board().Rule.Grid() != before {
		m.fit()
	}
}

// resetTasks drops all that was worked out from a board that is about to be replaced.
func (m *model) resetTasks() {
	m.stepper.abandon()
	m.stepper.target, m.stepper.universe = nil, nil
	m.fate.abandon()
	m.fate.next, m.fate.from = nil, nil
	m.labeller.reset()
}
