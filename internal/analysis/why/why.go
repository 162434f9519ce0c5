// Package why explains, in words, what a rule makes of one cell.
package why

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
)

// Cell returns the next state of the cell at (x, y), and the clause of the rule that decides it.
func Cell(board *pattern.Pattern, x, y *big.Int) (next uint8, reason string) {
	if board.Chance != nil {
		return byChance(board, x, y)
	}
	g, l := board.Rule.Grid(), law.Of(board.Rule)
	if l.Is3D() {
		return cube(board, grid.Point{X: x.Int64(), Y: y.Int64()}.In3D())
	}
	originX, originY := geometry.LocalOrigin(x, y, g)
	cells := board.Cells.Translate(new(big.Int).Neg(originX), new(big.Int).Neg(originY))
	centre := grid.Point{X: new(big.Int).Sub(x, originX).Int64(), Y: new(big.Int).Sub(y, originY).Int64()}
	background := l.Background(board.Generation.Bit(0)) // 1 where a B0 rule's board is stored inverted
	stateNear := func(dx, dy int) uint8 {
		if p, ok := g.Wrap(grid.Point{X: centre.X + int64(dx), Y: centre.Y + int64(dy)}); ok {
			return cells.At(p.X, p.Y) ^ background
		}
		return background
	}
	var block law.Block
	for place, offset := range geometry.BlockOffsets {
		block[place] = stateNear(int(offset.X), int(offset.Y))
	}
	state := block[law.C]
	var c clause
	parity := board.Generation.Bit(0)
	switch kind := l.StepKind(parity).(type) {
	case *law.Margolus:
		return blockCell(kind, parity, centre, stateNear)
	case *law.Line:
		return lineCell(l, g, board.Generation, stateNear)
	case *law.Alternating: // StepKind has chosen one of its two
	case *law.Ranged:
		c = rangedClause(kind, stateNear, kind.Triangular && l.PointsUp(g, centre.X, centre.Y))
	case *law.Cubic, law.BusyBoxes: // cube explains these
	case *law.Table:
		c = tableClause(kind, block)
	case law.Function:
		if l.Decide != nil {
			return explainDecision(l, block)
		}
		next = kind(&block)
		if next == state {
			return next, fmt.Sprintf("state %d, %s: stays as it is", state, statesAround(block))
		}
		return next, fmt.Sprintf("state %d, %s: becomes state %d", state, statesAround(block), next)
	}
	next = law.Fade(state, c.lives, l.States) ^ l.Background(1-board.Generation.Bit(0))
	switch {
	case state > 1 && next == 0:
		reason = fmt.Sprintf("state %d, the last of fading: is dead next", state)
	case state > 1:
		reason = fmt.Sprintf("state %d: fades to state %d, whatever its neighbours", state, next)
	case state == 1:
		reason = "alive with " + c.neighbours + ": " + c.fate("survives", "dies", "survival")
	default:
		reason = "dead with " + c.neighbours + ": " + c.fate("is born", "stays dead", "birth")
	}
	if l.HasTwoSteps() {
		reason += map[bool]string{false: ", by the first step's rule", true: ", by the second step's rule"}[l.IsAtSecondStep(board.Generation)]
	}
	if background == 1 {
		reason += " (shown inverted)"
	}
	return next, reason
}

// A clause is what a cell in state 0 or 1 sees, and what the rule makes of that.
type clause struct {
	neighbours string        // such as "3 live neighbours"
	count      int           // of them
	lives      bool          // it is born, or survives
	liveCounts law.Intervals // with which it could live
	arranged   bool          // at this count, where the neighbours are matters too
}

// fate says what becomes of the cell, and why. Its words are those for a live cell, or those for a dead one.
func (c clause) fate(lives, dies, condition string) string {
	switch {
	case c.lives && c.arranged:
		return lives + ", in this arrangement"
	case c.lives:
		return lives
	case len(c.liveCounts) == 0:
		return dies + ", as every cell does under this rule"
	case c.arranged:
		return dies + ", in this arrangement"
	case condition == "survival" && c.count < c.liveCounts[0].Low:
		return "dies of isolation"
	case condition == "survival" && c.count > c.liveCounts[len(c.liveCounts)-1].High:
		return "dies of overcrowding"
	}
	return dies + ", since " + condition + " needs " + listed(c.liveCounts)
}

// tableClause counts only the neighbours that make a difference anywhere in the table.
func tableClause(table *law.Table, block law.Block) clause {
	var alive, read law.Set
	for place, state := range block {
		own := law.SetOf(place)
		if state == 1 {
			alive |= own
		}
		for set := range law.Everywhere {
			if place != law.C && table[set] != table[set|own] {
				read |= own
			}
		}
	}
	if read == 0 {
		return clause{neighbours: "any neighbours", lives: table[alive]}
	}
	var canLive, canDie [9]bool // by count, for a centre in this state
	for set := range law.Everywhere + 1 {
		if count := (set & read).Count(); (set^alive)&law.SetOf(law.C) == 0 {
			canLive[count], canDie[count] = canLive[count] || table[set], canDie[count] || !table[set]
		}
	}
	count := (alive & read).Count()
	return clause{notation.Counted(int64(count), "live neighbour"), count, table[alive], intervals(canLive[:]), canLive[count] && canDie[count]}
}

// rangedClause calls the count weighted unless every place weighs 1, and of the states only state 1 counts, as 1.
func rangedClause(r *law.Ranged, stateNear func(dx, dy int) uint8, upsideDown bool) clause {
	c := clause{liveCounts: r.Birth}
	isWeighted := r.StateWeights[1] != 1 || slices.ContainsFunc(r.StateWeights[2:], func(weight uint8) bool { return weight != 0 })
	countsItself := false
	for _, span := range r.Spans {
		dy := span.DY
		if upsideDown {
			dy = -dy
		}
		isWeighted = isWeighted || span.Weight != 1
		countsItself = countsItself || dy == 0 && span.From <= 0 && span.To >= 0
		for dx := span.From; dx <= span.To; dx++ {
			c.count += span.Weight * int(r.StateWeights[stateNear(dx, dy)])
		}
	}
	c.neighbours = notation.Counted(int64(c.count), "live neighbour")
	if isWeighted {
		c.neighbours = fmt.Sprint("a weighted count of ", c.count)
	}
	if stateNear(0, 0) == 1 {
		c.liveCounts = r.Survival
		if countsItself {
			c.neighbours += ", itself included"
		}
	}
	c.lives = c.liveCounts.Has(c.count)
	return c
}

// intervals returns the indices that are true.
func intervals(counts []bool) (set law.Intervals) {
	for n, isIn := range counts {
		if !isIn {
			continue
		} else if last := len(set) - 1; last >= 0 && set[last].High == n-1 {
			set[last].High = n
		} else {
			set = append(set, law.Interval{Low: n, High: n})
		}
	}
	return set
}

// listed writes "3", "2, 3 or 5" or "34 to 45".
func listed(set law.Intervals) string {
	var terms []string
	for _, i := range set {
		switch i.High - i.Low {
		case 0:
			terms = append(terms, fmt.Sprint(i.Low))
		case 1:
			terms = append(terms, fmt.Sprint(i.Low), fmt.Sprint(i.High))
		default:
			terms = append(terms, fmt.Sprint(i.Low, " to ", i.High))
		}
	}
	return english.WordSeries(terms, "or")
}

// statesAround counts the eight nearest cells by their states. A rule table may read fewer.
func statesAround(block law.Block) string {
	var counts [256]int
	for _, state := range block {
		counts[state]++
	}
	counts[block[law.C]]--
	var terms []string
	for state, count := range counts {
		if state > 0 && count > 0 {
			terms = append(terms, fmt.Sprintf("%d in state %d", count, state))
		}
	}
	if terms == nil {
		return "with nothing round it"
	}
	return "with " + strings.Join(terms, ", ") + " round it"
}
