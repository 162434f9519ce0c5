package rule

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lifelab.example/life/internal/model/law"
)

// A nearRule decides from which of the nearest cells are alive: every
// birth-and-survival spelling, and MAP.
type nearRule struct {
	table      *law.Table
	neighbours law.Set
	states     int
	spelling   string
	clauses    []string
}

func parseNear(text string) (*law.Law, error) {
	near, err := parseNearRule(text)
	if err != nil {
		return nil, err
	}
	if near.table[0] && near.states > 2 {
		return nil, unsupportedError("Generations rules with birth on no neighbours")
	}
	l := law.FromTable(near.table, near.states)
	l.Spelling = near.spelling
	l.Clauses = slices.Concat(near.clauses, explainFading(near.states), explainBackground(near.table[0], near.table[law.Everywhere]))
	return l, nil
}

func parseNearRule(text string) (nearRule, error) {
	if len(text) > 3 && strings.EqualFold(text[:3], "MAP") {
		return parseMap(text[3:])
	}
	return parseBirthSurvival(strings.ToLower(text))
}

var (
	// A part starts at a separator or at its own label. A "c" is a label only after
	// a separator, since it is also one of Hensel's letters.
	labelledPart = regexp.MustCompile(`[/_\\,;]?([bsg])`)
	separator    = regexp.MustCompile(`[/_\\]`)
)

// parts is a birth-and-survival spelling taken apart.
type parts struct {
	birth, survival, states string
	hasStates               bool
	neighbourhood           *neighbourhood
}

func splitParts(text string) (parts, error) {
	p := parts{neighbourhood: moore}
	fields := separator.Split(text[:1]+labelledPart.ReplaceAllString(text[1:], "/$1"), -1)
	labelled := map[byte]string{}
	var bare []string
	for _, field := range fields {
		for _, n := range []*neighbourhood{vonNeumann, hexagonal} {
			if rest, ok := cutSuffixFold(field, n.suffix); ok && p.neighbourhood == moore {
				field, p.neighbourhood = rest, n
			}
		}
		if field == "" || !strings.ContainsAny(field[:1], "bsgc") {
			bare = append(bare, field)
			continue
		}
		label := strings.Replace(field[:1], "g", "c", 1)[0]
		if _, twice := labelled[label]; twice {
			return p, fmt.Errorf("it has two %s parts", strings.ToUpper(field[:1]))
		}
		labelled[label] = field[1:]
	}
	if len(labelled) == 0 && len(bare) == 1 {
		return p, errors.New("it needs a B or an S, or two lists with a slash between, as in B3/S23")
	}
	// Without labels the order is survival, birth, states.
	for _, label := range []byte("sbc") {
		if _, given := labelled[label]; !given && len(bare) > 0 {
			labelled[label], bare = bare[0], bare[1:]
		}
	}
	if len(bare) > 0 {
		return p, errors.New("it has more parts than birth, survival and the number of states")
	}
	p.birth, p.survival = labelled['b'], labelled['s']
	p.states, p.hasStates = labelled['c']
	return p, nil
}

func parseBirthSurvival(text string) (nearRule, error) {
	p, err := splitParts(text)
	if err != nil {
		return nearRule{}, err
	}
	n := p.neighbourhood
	birth, birthErr := n.parseCondition(p.birth)
	survival, survivalErr := n.parseCondition(p.survival)
	near := nearRule{neighbours: n.places, states: 2}
	if err = cmp.Or(birthErr, survivalErr); err != nil {
		return near, err
	}
	b, s := n.spell(birth), n.spell(survival)
	near.spelling = "B" + b + "/S" + s + n.suffix
	if p.hasStates {
		if near.states, err = parseStates(p.states); err != nil {
			return near, err
		}
		near.spelling = fmt.Sprintf("%s/%s/%d%s", s, b, near.states, n.suffix)
	}
	near.table = law.NewTable(func(alive law.Set) bool {
		if alive.Has(law.C) {
			return n.meets(survival, alive)
		}
		return n.meets(birth, alive)
	})
	near.clauses = n.explain(birth, survival)
	return near, nil
}

func parseStates(text string) (int, error) {
	states, err := strconv.Atoi(text)
	if err != nil || states < 2 || states > 256 {
		return 0, fmt.Errorf("the number of states must be 2 to 256, not %s", quote(text))
	}
	return states, nil
}
