package objects

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// Code returns the canonical apgcode: of all the phases, in all the orientations
// that the rule allows, the shortest text, and of those the first.
func (m *Motion) Code() string {
	if m.code != "" {
		return m.code
	}
	c := m.classifier
	// A long period has many phases to be met in, and many to try. So each of them is given the code at once.
	isShared := m.Period >= minSharedPeriod && c.minPeriod == 1
	if isShared {
		m.code = c.codes[string(layeredText(m.frame(0), c.rule.States()))]
	}
	if m.code == "" {
		texts := m.texts(func(geometry.Cells) bool { return true })
		m.code = m.codeFrom(slices.MinFunc(texts, compareTexts))
		if isShared {
			c.rememberCode(m.code, texts)
		}
	}
	return m.code
}

const (
	minSharedPeriod = 16
	maxSharedBytes  = 1 << 22 // of the texts whose codes are remembered
)

func (c *Classifier) rememberCode(code string, texts []string) {
	size := len(texts) * len(code)
	if c.codes == nil || c.codeBytes+size > maxSharedBytes {
		c.codes, c.codeBytes = map[string]string{}, 0
	}
	c.codeBytes += size
	for _, text := range texts {
		c.codes[text] = code
	}
}

func (m *Motion) codeFrom(text string) string { return "x" + m.prefix() + "_" + text }

func compareTexts(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// CellsOf returns the cells of an apgcode, under its rule. It is false for a code that holds none.
func CellsOf(code string, r *rule.Rule) (pattern.Cells, bool) {
	p, err := pattern.Loader{Rule: r}.Read(context.Background(), code, strings.NewReader(code))
	if err != nil {
		return pattern.Cells{}, false
	}
	return p.Cells, true
}

// prefix returns the kind of object and its population or period, as in "s4" or "q4".
func (m *Motion) prefix() string {
	switch {
	case m.Moves():
		return fmt.Sprint("q", m.Period)
	case m.Period > 1:
		return fmt.Sprint("p", m.Period)
	}
	return fmt.Sprint("s", len(m.Phases[0]))
}

// texts writes each phase in each orientation, if it qualifies.
func (m *Motion) texts(qualifies func(geometry.Cells) bool) (texts []string) {
	c := m.classifier
	for generation := range m.Period {
		if (generation+int64(c.parity))%c.minPeriod != 0 {
			continue // a code is read as an even generation
		}
		for _, t := range c.symmetries {
			if f := m.frame(generation).transformed(t); qualifies(f.Cells) {
				texts = append(texts, string(layeredText(f, c.rule.States())))
			}
		}
	}
	return texts
}

// layeredText writes a text for each layer of the states, up to the last that has a cell, with "_" between them.
func layeredText(f Frame, states int) (text []byte) {
	var layers []geometry.Cells
	for i, at := range f.Cells.AtOrigin() {
		for layer, rest := 0, law.Layers(f.State(i), states); rest != 0; layer, rest = layer+1, rest>>1 {
			if layer == len(layers) {
				layers = append(layers, nil)
			}
			if rest&1 == 1 {
				layers[layer] = append(layers[layer], at)
			}
		}
	}
	for i, layer := range layers {
		if i > 0 {
			text = append(text, '_')
		}
		if len(layer) == 0 {
			text = append(text, '0')
		}
		text = appendWechsler(text, layer)
	}
	return text
}

// appendWechsler writes cells, from (0, 0), in the extended Wechsler format: strips of five
// rows, with a digit for each column. It reorders them.
func appendWechsler(text []byte, cells geometry.Cells) []byte {
	const digits, height, maxGap = "0123456789abcdefghijklmnopqrstuvwxyz", 5, 39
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
