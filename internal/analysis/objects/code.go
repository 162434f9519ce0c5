package objects

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
)

// Code returns the canonical apgcode: of all the phases, in all the orientations
// that the rule allows, the shortest text, and of those the first.
func (m *Motion) Code() string {
	if m.code != "" {
		return m.code
	}
	var best []byte
	for generation, phase := range m.Phases {
		if int64(generation+m.classifier.parity)%m.classifier.stride != 0 {
			continue // a code is read as an even generation
		}
		for _, t := range m.classifier.turns {
			if text := wechsler(phase.Transformed(t)); best == nil || cmp.Or(len(text)-len(best), bytes.Compare(text, best)) < 0 {
				best = text
			}
		}
	}
	switch {
	case m.Moves():
		m.code = fmt.Sprintf("xq%d_%s", m.Period, best)
	case m.Period > 1:
		m.code = fmt.Sprintf("xp%d_%s", m.Period, best)
	default:
		m.code = fmt.Sprintf("xs%d_%s", len(m.Phases[0]), best)
	}
	return m.code
}

// wechsler writes cells in strips of five rows, with a digit for each column.
func wechsler(cells geometry.Cells) (text []byte) {
	const digits, height, longestGap = "0123456789abcdefghijklmnopqrstuvwxyz", 5, 39
	cells = cells.AtOrigin()
	slices.SortFunc(cells, func(a, b grid.Point) int { return cmp.Or(cmp.Compare(a.Y/height, b.Y/height), cmp.Compare(a.X, b.X)) })
	var strip, x int64
	for len(cells) > 0 {
		for ; strip < cells[0].Y/height; strip++ {
			text, x = append(text, 'z'), 0
		}
		for x < cells[0].X {
			gap := min(cells[0].X-x, longestGap)
			if x += gap; gap < 4 {
				text = append(text, "0wx"[gap-1])
			} else {
				text = append(text, 'y', digits[gap-4])
			}
		}
		column := 0
		for ; len(cells) > 0 && cells[0].X == x && cells[0].Y/height == strip; cells = cells[1:] {
			column |= 1 << (cells[0].Y % height)
		}
		text, x = append(text, digits[column]), x+1
	}
	return text
}
