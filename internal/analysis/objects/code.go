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
		if int64(generation+m.classifier.parity)%m.classifier.minPeriod != 0 {
			continue // a code is read as an even generation
		}
		for _, t := range m.classifier.symmetries {
			if text := wechsler(phase.Transformed(t)); best == nil || cmp.Or(len(text)-len(best), bytes.Compare(text, best)) < 0 {
				best = text
			}
		}
	}
	prefix := fmt.Sprint("xs", len(m.Phases[0]))
	if m.Moves() {
		prefix = fmt.Sprint("xq", m.Period)
	} else if m.Period > 1 {
		prefix = fmt.Sprint("xp", m.Period)
	}
	m.code = prefix + "_" + string(best)
	return m.code
}

// wechsler writes cells in the extended Wechsler format: strips of five rows, with a digit for each column.
func wechsler(cells geometry.Cells) (text []byte) {
	const digits, height, maxGap = "0123456789abcdefghijklmnopqrstuvwxyz", 5, 39
	cells = cells.AtOrigin()
	slices.SortFunc(cells, func(a, b grid.Point) int { return cmp.Or(cmp.Compare(a.Y/height, b.Y/height), cmp.Compare(a.X, b.X)) })
	var strip, x int64
	for len(cells) > 0 {
		for ; strip < cells[0].Y/height; strip++ {
			text = append(text, 'z')
			x = 0
		}
		for x < cells[0].X {
			gap := min(cells[0].X-x, maxGap)
			x += gap
			if gap < 4 {
				text = append(text, "0wx"[gap-1])
			} else {
				text = append(text, 'y', digits[gap-4])
			}
		}
		column := 0
		for ; len(cells) > 0 && cells[0].X == x && cells[0].Y/height == strip; cells = cells[1:] {
			column |= 1 << (cells[0].Y % height)
		}
		text = append(text, digits[column])
		x++
	}
	return text
}
