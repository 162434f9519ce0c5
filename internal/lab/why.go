package lab

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
)

// why returns a cell's next state, and the clause of the rule that decides it.
func why(board *pattern.Pattern, at Cell) (next uint8, reason string) {
	g, l := board.Rule.Grid(), law.Of(board.Rule)
	origin := alongOpenSides(at, g)
	cells := shiftedBack(board.Cells, origin)
	centre, _ := at.minus(origin).point()
	background := l.Background(board.Generation.Bit(0))
	look := func(dx, dy int) uint8 {
		if p, ok := g.Wrap(grid.Point{X: centre.X + int64(dx), Y: centre.Y + int64(dy)}); ok {
			return cells.At(p.X, p.Y) ^ background
		}
		return background
	}
	var block law.Block
	for place := range block {
		block[place] = look(place%3-1, place/3-1)
	}
	state := block[law.C]
	var c clause
	switch kind := l.Kind.(type) {
	case *law.Ranged:
		c = wideClause(kind, look, kind.Triangular && (centre.X+centre.Y)%2 != 0)
	case *law.Table:
		c = nearClause(kind, block)
	case law.Function:
		if next = kind(&block); next == state {
			return next, fmt.Sprintf("state %d, %s: stays as it is", state, statesAround(block))
		}
		return next, fmt.Sprintf("state %d, %s: becomes state %d", state, statesAround(block), next)
	}
	next = law.Fade(state, c.thrives, l.States) ^ l.Background(1-board.Generation.Bit(0))
	switch {
	case state > 1 && next == 0:
		reason = fmt.Sprintf("state %d, the last of fading: is dead next", state)
	case state > 1:
		reason = fmt.Sprintf("state %d: fades to state %d, whatever its neighbours", state, next)
	case state == 1:
		reason = "alive with " + c.neighbours + ": " + c.fateOfLive()
	default:
		reason = "dead with " + c.neighbours + ": " + c.fateOfDead()
	}
	if background == 1 {
		reason += " (shown inverted)"
	}
	return next, reason
}

// A clause is what a cell in state 0 or 1 sees, and what the rule makes of that.
type clause struct {
	neighbours string
	thrives    bool
	count      int
	// good are the counts with which it could thrive, and arranged says that where the neighbours are matters too.
	good     law.Intervals
	arranged bool
}

func (c clause) fateOfLive() string {
	switch {
	case c.thrives && c.arranged:
		return "survives, in this arrangement"
	case c.thrives:
		return "survives"
	case len(c.good) == 0:
		return "dies, as every cell does under this rule"
	case c.count < c.good[0].Low:
		return "dies of isolation"
	case c.count > c.good[len(c.good)-1].High:
		return "dies of overcrowding"
	case c.arranged:
		return "dies, in this arrangement"
	}
	return "dies, since survival needs " + listed(c.good)
}

func (c clause) fateOfDead() string {
	switch {
	case c.thrives && c.arranged:
		return "is born, in this arrangement"
	case c.thrives:
		return "is born"
	case len(c.good) == 0:
		return "stays dead, as every cell does under this rule"
	case c.arranged:
		return "stays dead, in this arrangement"
	}
	return "stays dead, since birth needs " + listed(c.good)
}

func nearClause(table *law.Table, block law.Block) (c clause) {
	var alive, read law.Set
	for place, state := range block {
		own := law.SetOf(place)
		if state == 1 {
			alive |= own
		}
		for set := range law.Everywhere {
			if table[set] != table[set|own] {
				read |= own
			}
		}
	}
	centre := law.SetOf(law.C)
	if read &^= centre; read == 0 {
		return clause{neighbours: "any neighbours", thrives: table[alive]}
	}
	var thrives, fails [9]bool
	for set := range law.Everywhere + 1 {
		if count := (set & read).Count(); set&centre == alive&centre {
			thrives[count], fails[count] = thrives[count] || table[set], fails[count] || !table[set]
		}
	}
	c.count, c.thrives, c.good = (alive & read).Count(), table[alive], intervals(thrives[:])
	c.neighbours, c.arranged = notation.Counted(int64(c.count), "live neighbour"), thrives[c.count] && fails[c.count]
	return c
}

func wideClause(w *law.Ranged, look func(dx, dy int) uint8, upsideDown bool) (c clause) {
	isPlain, countsItself := w.StateWeights == nil, false
	for _, span := range w.Spans {
		dy := span.DY
		if upsideDown {
			dy = -dy
		}
		isPlain, countsItself = isPlain && span.Weight == 1, countsItself || dy == 0 && span.From <= 0 && span.To >= 0
		for dx := span.From; dx <= span.To; dx++ {
			if state := look(dx, dy); w.StateWeights != nil {
				c.count += span.Weight * int(w.StateWeights[state])
			} else if state == 1 {
				c.count += span.Weight
			}
		}
	}
	isAlive := look(0, 0) == 1
	if c.good = w.Birth; isAlive {
		c.good = w.Survival
	}
	c.thrives = c.good.Has(c.count)
	if c.neighbours = notation.Counted(int64(c.count), "live neighbour"); !isPlain {
		c.neighbours = fmt.Sprint("a weighted count of ", c.count)
	}
	if countsItself && isAlive {
		c.neighbours += ", itself included"
	}
	return c
}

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
	for place, state := range block {
		if place != law.C {
			counts[state]++
		}
	}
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
