package rule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lifelab.example/life/internal/model/alias"
	"lifelab.example/life/internal/model/law"
)

// parseAlternating reads two rules, or their names, with a "|" between them.
func parseAlternating(text string) (*law.Law, error) {
	texts := strings.Split(text, "|")
	if len(texts) != 2 || slices.Contains(texts, "") {
		return nil, errors.New("an alternating rule is two rules with one | between them, as in B3/S23|B36/S23")
	}
	a, aErr := parseSide(texts[0])
	b, bErr := parseSide(texts[1])
	switch err := cmp.Or(aErr, bErr); {
	case err != nil:
		return nil, err
	case a.Spelling == b.Spelling:
		return a.Law, nil
	case a.States != b.States:
		return nil, fmt.Errorf("rules that alternate need the same number of states, not %d and %d", a.States, b.States)
	case a.neighbourhood != b.neighbourhood:
		return nil, errors.New("rules that alternate need the same neighbourhood")
	case a.flashes() || b.flashes():
		return nil, errors.New("a rule under which empty space comes alive cannot alternate")
	}
	l := &law.Law{States: a.States, Tiling: a.Tiling, Spelling: a.Spelling + "|" + b.Spelling}
	if ranged, ok := a.Kind.(*law.Ranged); ok && !ranged.Anchored { // as in LifeViewer
		a, b = b, a
	}
	l.Kind = &law.Alternating{Steps: [2]law.Kind{a.Kind, b.Kind}}
	clauses := [2][]string{a.Clauses, b.Clauses}
	if first, ok := a.Kind.(*law.Margolus); ok {
		even, odd := first.Steps[0].Next, b.Kind.(*law.Margolus).Steps[1].Next
		l.Kind = law.NewMargolus(even, odd)
		clauses = [2][]string{append(a.Clauses[:2:2], explainBlocks(even)), {explainBlocks(odd)}}
	}
	l.Clauses = slices.Concat(
		[]string{"Two rules take turns. The first step, and every other one after it, is by " + a.Spelling + "."}, clauses[0],
		[]string{"The steps between are by " + b.Spelling + "."},
		slices.DeleteFunc(clauses[1], func(clause string) bool { return slices.Contains(clauses[0], clause) }),
		explainReversal(l))
	return l, nil
}

// A side is one of two rules that alternate.
type side struct {
	*law.Law
	neighbourhood string // is equal for rules that may alternate
}

func parseSide(text string) (side, error) {
	if _, err := parseNotation(text); err != nil { // as elsewhere, a notation wins over a name
		text = cmp.Or(knownSpelling(text), alias.Find(text), text)
	}
	if strings.Contains(text, "|") {
		return side{}, errors.New("only two rules can alternate, and one of these is already two")
	}
	l, err := parseNotation(text)
	if errors.Is(err, ErrUnknown) {
		return side{}, fmt.Errorf("%s is no notation or built-in name that can alternate; a rule file cannot", quote(text))
	} else if err != nil {
		return side{}, err
	}
	switch kind := l.Kind.(type) {
	case *law.Margolus:
		return side{l, "blocks"}, nil
	case *law.Ranged:
		if kind.Anchored {
			return side{l, l.Spelling[strings.IndexByte(l.Spelling, 'L'):]}, nil
		}
		_, shape, _ := strings.Cut(l.Spelling, ",N")
		return side{l, fmt.Sprint(kind.Range, cmp.Or(shape, "M"))}, nil
	case *law.Table:
		if r, err := parseRange1Rule(l.Spelling); err == nil && r.states == l.States {
			return side{l, fmt.Sprint(r.neighbours)}, nil
		}
	case law.Function, *law.Alternating, *law.Line, *law.Cubic, law.BusyBoxes:
	}
	return side{}, fmt.Errorf("%s cannot alternate; rules that count neighbours can, and so can MAP and Margolus rules", quote(l.Spelling))
}

func (s side) flashes() bool {
	m, isMargolus := s.Kind.(*law.Margolus)
	return s.HasB0() || isMargolus && m.Flashes()
}
