package lab

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// spelling returns a rule's text without its grid.
func spelling(r *rule.Rule) string { return law.Of(r).Spelling }

// selfContained makes a rule from a library's file go with the board, into any RLE that is made of it.
func selfContained(r *rule.Rule) *rule.Rule {
	l := *law.Of(r)
	if l.Source != nil || l.File == nil {
		return r
	}
	l.Source = l.File
	return (*rule.Rule)(law.NewRule(&l, r.Grid()))
}

func (m *model) setRule(text string) error {
	r, err := m.parseRule(text)
	if err != nil {
		return err
	}
	err = m.changeRule(r)
	if clash := rule.Clash(text, r); clash != "" && err == nil {
		m.showMessage("Warning: %s", clash)
	}
	return err
}

// parseRule keeps the board's grid, unless the text names one.
func (m *model) parseRule(text string) (*rule.Rule, error) {
	present := m.board().Rule
	r, err := m.Rules.Parse(text)
	// A rule that came within the pattern's file is in no library, and comes before any of its name that is.
	name, suffix, _ := strings.Cut(text, ":")
	if g, gridErr := grid.Parse(suffix); gridErr == nil && law.Of(present).Source != nil && strings.EqualFold(strings.TrimSpace(name), spelling(present)) {
		r = present.WithGrid(g)
	} else if err != nil {
		return nil, err
	}
	if r.Grid().Edges() == grid.Open {
		r = m.onThisBoard(r)
	}
	if misfit := law.Of(r).Misfit3D(r.Grid()); misfit != "" {
		return nil, fmt.Errorf("cannot run %s: %s", spelling(r), misfit)
	}
	return r, nil
}

// changeRule keeps the cells that the new rule and its board have room for, and says what it drops.
func (m *model) changeRule(r *rule.Rule) error {
	board := *m.board()
	asked := r.Grid()
	r = m.suited(r, m.firstStepParity())
	if law.Of(r).HasEvenLattice() && r.Grid() != asked {
		m.showMessage("The board is %s, since %s needs even sides and plain edges", r.Grid().Describe(), law.Of(r).Family())
	}
	// Two files may embed different rules under one name.
	if r.String() == board.Rule.String() && (law.Of(r).Source == nil || law.Of(r) == law.Of(board.Rule)) {
		return nil
	}
	// An empty universe shows whether the rule runs on that board, and in this memory.
	if _, err := life.NewContext(m.ctx, &pattern.Pattern{Rule: r}, life.WithMaxMemory(m.MaxMemory/2)); err != nil {
		return err
	}
	isNewGrid := r.Grid() != board.Rule.Grid()
	var notes []string
	board.Cells, notes = m.cellsFor(r.Grid())
	// A pattern that has wandered off on the plane is brought back to the new board.
	if room := roomOf(r); board.Rule.Grid().Edges() == grid.Open && !fitsOn(board.Cells, room) {
		if moved := centredAlike(&board); cellsLost(moved.Clip(room), board.Cells.Clip(room)).Sign() >= 0 {
			board.Cells = moved
		}
	}
	cells, outside := clipped(board.Cells, r)
	notes = append(notes, outside...)
	if !hasStatesFor(r, cells) {
		kept, err := withoutStatesFrom(cells, r.States())
		if err != nil {
			return err
		}
		notes = append(notes, fmt.Sprintf("dropped %s in states that the rule does not have", notation.Cells(cellsLost(cells, kept))))
		cells = kept
	}
	if law.Of(r).IsLine() && !law.Of(board.Rule).IsLine() && cells.Empty() {
		cells = oneCell()
	}
	if board.Generation.Sign() < 0 && !r.Reversible() { // no file could hold it
		board.Generation = big.NewInt(int64(board.Generation.Bit(0)))
	}
	if change := law.Of(r).BackgroundChange(board.Rule.Grid(), r.Grid(), board.Generation); change != "" && law.Of(board.Rule).IsLine() {
		notes = append(notes, change)
	}
	board.Rule, board.Cells = r, cells
	notes = append(notes, dropUnfitChance(&board)...)
	cutsHistory := board.Generation.Cmp(m.history.earliest()) > 0
	m.chosenSlice = m.slice() // so that flat cells are in view in their new box
	m.startFrom(board, m.history.last())
	if isNewGrid {
		m.fit()
	}
	switch generation := notation.Short(board.Generation); {
	case notes != nil && cutsHistory:
		m.showMessage("Warning: %s, and the history now starts at generation %s; Undo brings them back", strings.Join(notes, ", and "), generation)
	case notes != nil:
		m.showMessage("Warning: %s; Undo brings them back", strings.Join(notes, ", and "))
	case cutsHistory:
		m.showMessage("The history now starts at generation %s; Undo brings back the earlier one", generation)
	}
	return nil
}

func fitsOn(cells pattern.Cells, g grid.Grid) bool {
	return cellsLost(cells, cells.Clip(g)).Sign() == 0
}

func hasStatesFor(r *rule.Rule, cells pattern.Cells) bool {
	return int(quad.Tree(cells).MaxState()) < r.States()
}

// withoutStatesFrom drops the cells whose state is first or higher. It visits each cell, so it refuses too many.
func withoutStatesFrom(cells pattern.Cells, first int) (pattern.Cells, error) {
	const maxCells = 1 << 21
	if cells.Population().Cmp(big.NewInt(maxCells)) > 0 || !fitsInt64(cells.Bounds()) {
		return cells, errors.New("the board has cells in states that this rule does not have, and is too large to sift; clear it first")
	}
	var kept pattern.Builder
	for at, state := range cells.All() {
		if int(state) < first {
			kept.Set(at.X, at.Y, state)
		}
	}
	return kept.Cells(), nil
}

// countsOf returns a rule's counts for birth and survival, or nil if it is not outer-totalistic with range 1.
func countsOf(r *rule.Rule) *protocol.Counts {
	if table, ok := law.Of(r).Kind.(*law.Table); ok {
		if counts, ok := table.Counts(); ok {
			// A rule such as B/SV reads no neighbour, so only its spelling says how many it has.
			if strings.HasSuffix(spelling(r), "V") {
				counts.Neighbours = law.VonNeumann
			}
			all := uint16(2<<counts.Neighbours.Count() - 1)
			return &protocol.Counts{Neighbours: counts.Neighbours.Count(), Birth: counts.Birth & all, Survival: counts.Survival & all}
		}
	}
	return nil
}

func (m *model) setCounts(c protocol.Counts) error {
	digits := func(set uint16) (text string) {
		for count := range c.Neighbours + 1 {
			if set>>count&1 == 1 {
				text += fmt.Sprint(count)
			}
		}
		return text
	}
	text := "B" + digits(c.Birth) + "/S" + digits(c.Survival)
	if r := m.board().Rule; r.States() > 2 && countsOf(r) != nil {
		text += fmt.Sprint("/C", r.States())
	}
	return m.setRule(text + map[int]string{4: "V", 6: "H"}[c.Neighbours])
}

func (m *model) setNeighbours(neighbours int) error {
	r := m.board().Rule
	counts := countsOf(r)
	if counts == nil {
		return fmt.Errorf("%s has no such switch, which is for rules that only count the four, six or eight nearest cells", spelling(r))
	}
	if counts.Neighbours == 8 {
		m.settings.mooreRule = r
	} else if m.settings.mooreRule != nil {
		full := countsOf(m.settings.mooreRule)
		if low := uint16(2<<counts.Neighbours - 1); full.Birth&low == counts.Birth && full.Survival&low == counts.Survival {
			counts = full
		}
	}
	counts.Neighbours = neighbours
	return m.setCounts(*counts)
}
