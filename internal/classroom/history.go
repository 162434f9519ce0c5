package classroom

import (
	"fmt"
	"slices"

	"lifelab.example/life/grid"
)

// A history is the live cells of each generation that was shown, the first first.
type history [][]cell

// verdict takes the setup and the generation after the last, and returns a sentence
// on what was seen. That one more generation only keeps a pattern that has just
// come to rest from being called changing.
func (h history) verdict(s Setup, next []cell) string {
	last := h[len(h)-1]
	firstLike := 1 + slices.IndexFunc(h, func(cells []cell) bool { return slices.Equal(cells, last) })
	switch {
	case len(last) == 0:
		return fmt.Sprintf("The pattern died out: the %d-generation is empty.", firstLike)
	case slices.Equal(last, next):
		return fmt.Sprintf("The pattern is still, from the %d-generation on.", firstLike)
	}
	for period := 1; period < len(h); period++ {
		dx, dy, found := s.displacement(h[len(h)-1-period], last)
		if found && dx == 0 && dy == 0 {
			return fmt.Sprintf("The pattern repeats with period %d.", period)
		} else if found {
			return fmt.Sprintf("The pattern moves by (%d, %d) every %d generations; x is to the right and y is down.", dx, dy, period)
		}
	}
	return "The pattern is still changing."
}

// displacement takes two generations, and returns the shortest move that turns the
// first into the second, if any does.
func (s Setup) displacement(before, after []cell) (dx, dy int, found bool) {
	if len(before) != len(after) {
		return 0, 0, false
	}
	// On a torus the first cell may have crossed an edge, and so be any of the later ones.
	wraps := s.Rule.Grid().Edges() == grid.Torus
	candidates := after[:1]
	if wraps {
		candidates = after
	}
	reduce := func(c cell) cell {
		if !wraps {
			return c
		}
		return cell{nearZero(c.row, s.Rows), nearZero(c.column, s.Columns)}
	}
	isLive := map[cell]bool{}
	for _, c := range after {
		isLive[reduce(c)] = true
	}
	for _, target := range candidates {
		move := reduce(cell{target.row - before[0].row, target.column - before[0].column})
		misses := func(c cell) bool { return !isLive[reduce(cell{c.row + move.row, c.column + move.column})] }
		if (!found || move.row*move.row+move.column*move.column < dx*dx+dy*dy) && !slices.ContainsFunc(before, misses) {
			dx, dy, found = move.column, move.row, true
		}
	}
	return dx, dy, found
}

// nearZero takes a distance round a ring and the ring's length, and returns the shorter way.
func nearZero(distance, length int) int {
	return ((distance+length/2)%length+length)%length - length/2
}
