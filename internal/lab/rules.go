package lab

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// SetRule changes the rule, and the board too if the rule has a grid's suffix.
type SetRule struct{ Rule string }

func (c SetRule) apply(m *model) error {
	r, err := m.Rules.Parse(c.Rule)
	if err != nil {
		return err
	}
	if r.Grid().Edges() == grid.Open {
		r = r.WithGrid(m.now().Rule.Grid())
	}
	return m.changeRule(r)
}

// changeRule keeps the cells that the new rule and its board have room for, and says what it drops.
func (m *model) changeRule(r *rule.Rule) error {
	last := m.history.last()
	if r.String() == last.board.Rule.String() && law.Of(r).Source == nil {
		return nil
	}
	// An empty universe shows whether the rule runs on that board, and in this memory.
	if _, err := life.NewContext(m.ctx, &pattern.Pattern{Rule: r}, life.WithMaxMemory(m.MaxMemory/2)); err != nil {
		return err
	}
	board, isNewBoard := *last.board, r.Grid() != last.board.Rule.Grid()
	// A pattern that has wandered off on the plane is brought back to the new board.
	if board.Rule.Grid().Edges() == grid.Open && !fitsOn(board.Cells, r.Grid()) {
		board.Cells = shiftedBack(board.Cells, middle(board.Cells.Bounds()))
	}
	cells, notes := clipped(board.Cells, r.Grid())
	if !hasStatesFor(r, cells) {
		kept, err := withoutStatesFrom(cells, r.States())
		if err != nil {
			return err
		}
		dropped := new(big.Int).Sub(cells.Population(), kept.Population())
		cells, notes = kept, append(notes, fmt.Sprintf("dropped %s in states that the rule does not have", notation.Cells(dropped)))
	}
	board.Rule, board.Cells = r, cells
	if m.begin(&board, last.revision); isNewBoard {
		m.fit()
	}
	if notes != nil {
		m.tell("Warning: %s; Undo brings them back", strings.Join(notes, ", and "))
	}
	return nil
}

func fitsOn(cells pattern.Cells, g grid.Grid) bool {
	return cells.Clip(g).Population().Cmp(cells.Population()) == 0
}

func hasStatesFor(r *rule.Rule, cells pattern.Cells) bool {
	return int(quad.Tree(cells).MaxState()) < r.States()
}

func withoutStatesFrom(cells pattern.Cells, states int) (pattern.Cells, error) {
	const mostListed = 1 << 21
	if cells.Population().Cmp(big.NewInt(mostListed)) > 0 || !isNear(cells.Bounds()) {
		return cells, errors.New("the board has cells in states that this rule does not have, and is too large to sift; clear it first")
	}
	var kept pattern.Builder
	for at, state := range cells.All() {
		if int(state) < states {
			kept.Set(at.X, at.Y, state)
		}
	}
	return kept.Cells(), nil
}

// Counts is a rule that goes by the number of live neighbours, out of 4, 6 or 8. As
// a command it changes the rule, and keeps its number of states.
type Counts struct {
	Neighbours int `json:"neighbours"`
	// Bit n is set if a cell is born, or survives, with n live neighbours.
	Birth    uint16 `json:"birth"`
	Survival uint16 `json:"survival"`
}

// countsOf returns nil for a rule of another sort.
func countsOf(r *rule.Rule) *Counts {
	if table, ok := law.Of(r).Kind.(*law.Table); ok {
		if counts, ok := table.Counts(); ok {
			// A rule such as B/SV reads no neighbour, so only its spelling says how many it has.
			if spelling := r.WithGrid(grid.Grid{}).String(); strings.HasSuffix(spelling, "V") {
				counts.Neighbours = law.VonNeumann
			}
			all := uint16(2<<counts.Neighbours.Count() - 1)
			return &Counts{counts.Neighbours.Count(), counts.Birth & all, counts.Survival & all}
		}
	}
	return nil
}

func (c Counts) apply(m *model) error {
	suffix, ok := map[int]string{4: "V", 6: "H", 8: ""}[c.Neighbours]
	if !ok {
		return errors.New("a cell has 4, 6 or 8 neighbours")
	}
	digits := func(set uint16) (text string) {
		for count := range c.Neighbours + 1 {
			if set>>count&1 == 1 {
				text += fmt.Sprint(count)
			}
		}
		return text
	}
	spelling := "B" + digits(c.Birth) + "/S" + digits(c.Survival)
	if r := m.now().Rule; r.States() > 2 && countsOf(r) != nil {
		spelling += fmt.Sprint("/C", r.States())
	}
	return SetRule{spelling + suffix}.apply(m)
}

// SetNeighbours keeps the rule's counts, and has it look at 4, 6 or 8 neighbours.
type SetNeighbours struct{ Neighbours int }

func (c SetNeighbours) apply(m *model) error {
	r := m.now().Rule
	counts := countsOf(r)
	if counts == nil {
		return fmt.Errorf("%v does not go by the number of neighbours alone, so it has no such switch", r.WithGrid(grid.Grid{}))
	}
	if counts.Neighbours == 8 {
		m.board.eightNeighbours = r
	} else if m.board.eightNeighbours != nil {
		if full, low := countsOf(m.board.eightNeighbours), uint16(2<<counts.Neighbours-1); full.Birth&low == counts.Birth && full.Survival&low == counts.Survival {
			counts = full
		}
	}
	counts.Neighbours = c.Neighbours
	return counts.apply(m)
}
