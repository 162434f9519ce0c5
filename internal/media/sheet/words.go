package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// A paragraph is a text with a label in the margin.
type paragraph struct{ label, text string }

// instructions returns all that a student must be told.
func (s *Sheet) instructions() []paragraph {
	return []paragraph{{"Rule", ruleInWords(s.Rule)}, {"Edges", edgesInWords(s.Rule.Grid())}, {"Task", s.task()}}
}

func ruleInWords(r *rule.Rule) string {
	l := law.Of(r)
	name := shorten(l.Spelling, 60)
	if r.Name() != "" && r.Name() != name {
		name = fmt.Sprintf("%s (%s)", r.Name(), name)
	}
	words := name + ". " + shorten(strings.Join(r.Explain(), " "), maxExplanation)
	if isWeighted(neighbourhood(l)) {
		words += " A live cell counts as many times as the picture says."
	}
	if l.States == 2 && isToldInFull(r) {
		words += " With any other count, a cell is dead in the next generation."
	}
	return words
}

// maxExplanation is the most characters of a rule's explanation that a page has room for.
const maxExplanation = 700

func shorten(text string, length int) string {
	if letters := []rune(text); len(letters) > length {
		return string(letters[:length]) + "…"
	}
	return text
}

func edgesInWords(g grid.Grid) string {
	switch g.Edges() {
	case grid.Dead:
		return "The cells outside the grid count as dead, and are never born."
	case grid.Torus:
		return "The grid wraps round: the top row is next to the bottom row, and the left column is next to the right column. So the four corners touch too."
	}
	return "There are none: the grid is part of an endless plane. No cell outside it is alive in these generations."
}

func (s *Sheet) task() string {
	grids := fmt.Sprintf("generations 1 to %d, each from the one before", len(s.Generations)-1)
	if len(s.Generations) == 2 {
		grids = "generation 1 from the start"
	}
	marks := "Shade the live cells."
	if s.Rule.States() > 2 {
		marks = "Shade the cells in state 1, leave those in state 0 empty, and write the state in the others."
	}
	return "Work out " + grids + ". All cells change at the same moment. " + marks
}

// explainedInFull matches the rules of range 1 that Explain leaves nothing out of: those that go by counts alone.
var explainedInFull = regexp.MustCompile(`^((B\d*/S\d*|\d*/\d*/\d+)[HV]?(History)?|LifeHistory|WireWorld)$`)

// isToldInFull reports whether a sheet tells all of a rule. It has no room for a table of
// transitions, for Hensel's letters, or for the weights of a large neighbourhood.
func isToldInFull(r *rule.Rule) bool {
	l := law.Of(r)
	if len(strings.Join(r.Explain(), " ")) > maxExplanation {
		return false
	}
	ranged, isRanged := l.Kind.(*law.Ranged)
	if !isRanged {
		return explainedInFull.MatchString(l.Spelling)
	}
	for state, weight := range ranged.StateWeights {
		if state == 1 && weight != 1 || state != 1 && weight != 0 {
			return false
		}
	}
	return ranged.Range <= maxPicturedRange
}

// maxPicturedRange is the range of the largest neighbourhood that is drawn beside the rule.
const maxPicturedRange = 7

// neighbourhood returns the places that a rule counts, a row at a time, or nil if there is no such picture of it.
func neighbourhood(l *law.Law) (spans []law.Span) {
	switch kind := l.Kind.(type) {
	case *law.Ranged:
		if kind.Range <= maxPicturedRange {
			return kind.Spans
		}
	case *law.Table:
		counts, _ := kind.Counts() // it has no neighbours if the rule does not go by counts
		for place, offset := range geometry.BlockOffsets {
			if counts.Neighbours.Has(place) {
				spans = append(spans, law.Span{DY: int(offset.Y), From: int(offset.X), To: int(offset.X), Weight: 1})
			}
		}
	case law.Function, *law.Margolus, *law.Alternating, *law.Line, *law.Cubic, law.BusyBoxes:
	}
	return spans
}

func isWeighted(spans []law.Span) bool {
	return slices.ContainsFunc(spans, func(span law.Span) bool { return span.Weight != 1 })
}

// A legendEntry is a cell as it is drawn, and what that means.
type legendEntry struct {
	state   uint8
	change  change
	meaning string
}

func legend(l *law.Law, isKey bool) []legendEntry {
	_, isFunction := l.Kind.(law.Function) // its states need not mean life and death
	switch {
	case l.States == 2 && isKey:
		return []legendEntry{{1, unchanged, "alive"}, {1, born, "just born (alive)"}, {0, died, "just died (dead)"}, {0, unchanged, "dead"}}
	case l.States == 2:
		return []legendEntry{{1, unchanged, "alive"}, {0, unchanged, "dead"}}
	case isFunction && isKey:
		return []legendEntry{{1, unchanged, "state 1"}, {1, born, "just entered state 1"}, {2, died, "just left state 1"}, {2, unchanged, "state 2"}, {0, unchanged, "state 0"}}
	case isFunction:
		return []legendEntry{{1, unchanged, "state 1"}, {2, unchanged, "state 2"}, {0, unchanged, "state 0"}}
	case isKey:
		return []legendEntry{{1, unchanged, "alive (state 1)"}, {1, born, "just born"}, {2, died, "just died"}, {2, unchanged, "fading"}, {0, unchanged, "dead (state 0)"}}
	}
	return []legendEntry{{1, unchanged, "alive (state 1)"}, {2, unchanged, "fading"}, {0, unchanged, "dead (state 0)"}}
}
