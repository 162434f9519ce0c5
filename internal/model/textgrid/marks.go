package textgrid

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const digits = "0123456789"

// A weight ranks marks by how much they look like a live cell. Of two marks, the lighter is the dead one.
type weight int

const (
	blank   weight = iota // a space, or an empty field
	faint                 // dots and dashes
	hollow                // zero, outlines, and words and letters for dead
	neutral               // black and white emoji, either of which is the background on some screen
	solid                 // everything else
)

// words are the marks of more than one letter, in lower case.
var words = map[string]weight{"false": hollow, "dead": hollow, "none": hollow, "null": hollow, "nil": hollow, "true": solid, "alive": solid, "live": solid}

const (
	faintGlyphs   = ".·∙⋅˙`-_~—="
	hollowGlyphs  = "bBdDfF□▫◻☐▢○◦◯░"
	blackEmoji    = "⬛⚫◾🔲"
	neutralGlyphs = blackEmoji + "⬜⚪◽🔳"
)

func weightOf(mark string) weight {
	if w, ok := words[strings.ToLower(mark)]; ok {
		return w
	} else if value, ok := number(mark); ok && value == 0 {
		return hollow
	}
	switch glyphs := glyphsOf(mark); { // a glyph may be doubled, to make a cell square
	case glyphs == "":
		return blank
	case strings.Contains(faintGlyphs, glyphs):
		return faint
	case strings.Contains(hollowGlyphs, glyphs):
		return hollow
	case strings.Contains(neutralGlyphs, glyphs):
		return neutral
	}
	return solid
}

// glyphsOf returns the distinct characters of a text, but for spaces and tabs.
func glyphsOf(text string) (glyphs string) {
	const enough = 64 // bytes, far more than any board's marks take
	var seen [utf8.RuneSelf]bool
	seen[' '], seen['\t'] = true, true
	for _, c := range text {
		if c < utf8.RuneSelf && seen[c] || len(glyphs) > enough || strings.ContainsRune(glyphs, c) {
			continue
		} else if c < utf8.RuneSelf {
			seen[c] = true
		}
		glyphs += string(c)
	}
	return glyphs
}

// number returns the value of a mark such as 1, 1. or 1.0e+00. Digits after a leading 0 are packed cells instead.
func number(mark string) (float64, bool) {
	unsigned := strings.TrimPrefix(mark, "-")
	if unsigned == "" || unsigned[0] < '0' || unsigned[0] > '9' || len(unsigned) > 1 && unsigned[0] == '0' && !strings.ContainsRune(".,eE", rune(unsigned[1])) {
		return 0, false
	}
	value, err := strconv.ParseFloat(strings.Replace(mark, ",", ".", 1), 64)
	return value, err == nil && !strings.Contains(mark, "_")
}

// IsMark reports whether a field could stand for one cell.
func IsMark(field string) bool {
	_, isWord := words[strings.ToLower(field)]
	_, isNumber := number(field)
	glyphs := glyphsOf(field)
	return isWord || isNumber || utf8.RuneCountInString(glyphs) <= 1 && len(strings.TrimSpace(field)) <= 2*len(glyphs)
}

// A tally is a mark, how many cells have it, and the first row that does.
type tally struct {
	mark  string
	count int
	first row
}

// String names the mark, for a message.
func (t tally) String() string {
	if t.mark == "" {
		return "blanks"
	}
	return strconv.Quote(t.mark)
}

// assignStates turns the rows, which hold indices into marks, into states.
func (g *Grid) assignStates(marks []tally, o Options) *Fault {
	for _, t := range marks {
		g.Marks = append(g.Marks, t.mark)
	}
	states, fault := numberedStates(marks, o)
	if states == nil && fault == nil {
		states, fault = g.twoStates(marks, o.Live)
	}
	if fault != nil {
		return fault
	}
	for _, cells := range g.Rows {
		for x, index := range cells {
			cells[x] = states[index]
		}
	}
	return nil
}

// numberedStates returns the states of marks that are all numbers or blank, or else nil.
func numberedStates(marks []tally, o Options) ([]uint8, *Fault) {
	isZeroOnBlank := len(marks) == 2 && max(weightOf(marks[0].mark), weightOf(marks[1].mark)) == hollow && (marks[0].mark == "" || marks[1].mark == "")
	if o.Live != "" || isZeroOnBlank || slices.ContainsFunc(marks, func(t tally) bool {
		_, ok := number(t.mark)
		return !ok && t.mark != ""
	}) {
		return nil, nil
	}
	states := make([]uint8, len(marks))
	for i, t := range marks {
		switch value, _ := number(t.mark); {
		case value == math.MaxUint8 && o.States == 2 && len(marks) <= 2: // white, in an image's array
			states[i] = 1
		case value != math.Trunc(value) || value < 0 || value >= float64(o.States):
			return nil, t.first.faultf(t.mark, "%.20s is not a cell: the rule has only states 0 to %d; --rule gives another, and --live names the mark of a live cell", t.mark, o.States-1)
		default:
			states[i] = uint8(value)
		}
	}
	return states, nil
}

// twoStates says which of one or two marks is alive. Marks that differ only in case count as one.
func (g *Grid) twoStates(marks []tally, live string) ([]uint8, *Fault) {
	var kinds []tally
	for _, t := range marks {
		if i := slices.IndexFunc(kinds, func(k tally) bool { return live == "" && strings.EqualFold(k.mark, t.mark) }); i >= 0 {
			kinds[i].count += t.count
		} else {
			kinds = append(kinds, t)
		}
	}
	if len(kinds) > 2 {
		slices.SortStableFunc(kinds, func(a, b tally) int { return b.count - a.count })
		return nil, kinds[2].first.faultf(kinds[2].mark, "%.20q is not a cell: this board is drawn with %v and %v", kinds[2].mark, kinds[0], kinds[1])
	}
	if i := slices.IndexFunc(kinds, func(k tally) bool { return strings.EqualFold(k.mark, live) }); live != "" && i >= 0 && kinds[len(kinds)-1].mark != live {
		live = kinds[i].mark
	}
	isLive := func(mark string) bool { return mark == live || mark != "" && glyphsOf(mark) == live }
	switch {
	case live != "" && len(kinds) == 2 && !isLive(kinds[0].mark) && !isLive(kinds[1].mark):
		return nil, kinds[0].first.faultf("", "--live names %q, but this board is drawn with %v and %v", live, kinds[0], kinds[1])
	case live != "":
	case len(kinds) == 1:
		isLive = func(mark string) bool { return weightOf(mark) == solid }
		if only := kinds[0]; weightOf(only.mark) == neutral {
			g.Doubts = append(g.Doubts, *only.first.faultf("", "every cell is %s, which was read as dead; --live %[1]s reads it as alive", only.mark))
		}
	default:
		chosen, fault := g.chooseLive(kinds[0], kinds[1])
		if fault != nil {
			return nil, fault
		}
		isLive = func(mark string) bool { return strings.EqualFold(mark, chosen) }
	}
	states := make([]uint8, len(marks))
	for i, t := range marks {
		if isLive(t.mark) {
			states[i] = 1
		}
	}
	return states, nil
}

// chooseLive returns the one of two marks that stands for a live cell.
func (g *Grid) chooseLive(a, b tally) (string, *Fault) {
	if weightOf(a.mark) > weightOf(b.mark) || strings.Contains(blackEmoji, a.mark) && weightOf(b.mark) == neutral && a.mark != "" {
		a, b = b, a
	}
	switch {
	case weightOf(a.mark) < weightOf(b.mark):
		return b.mark, nil
	case weightOf(a.mark) != neutral:
		return "", b.first.faultf(b.mark, "this picture has both %s and %s, and either could be a dead cell; --live %[1]s or --live %[2]s says which is alive", a.mark, b.mark)
	case LightIsLive(b.count, a.count):
		a, b = b, a
	}
	g.Doubts = append(g.Doubts, Fault{b.first.line, b.mark, fmt.Sprintf("%s was read as alive and %s as dead; --live %[2]s reads them the other way", b.mark, a.mark)})
	return b.mark, nil
}

// LightIsLive guesses, from how many cells are dark and light, that a board is drawn light
// on dark. Settled boards are sparse; where neither shade is rare, live cells are taken for ink.
func LightIsLive(dark, light int) bool { return dark > 2*light }
