package rule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/law"
)

// A range1Rule goes by which of the nearest cells are alive. It is spelled with B and S, or as a MAP.
type range1Rule struct {
	table      *law.Table
	neighbours law.Set // the places that the table depends on
	states     int
	spelling   string   // canonical
	clauses    []string // the table in plain words
}

func (r range1Rule) tiling() law.Tiling {
	if r.neighbours == law.Hexagonal {
		return law.Hexagons
	}
	return law.Squares
}

func parseRange1(text string) (*law.Law, error) {
	r, err := parseRange1Rule(text)
	if err != nil {
		return nil, err
	}
	if r.table[0] && r.states > 2 {
		return nil, unsupportedError("Generations rules with birth on no neighbours")
	}
	l := law.FromTable(r.table, r.states)
	l.Spelling, l.Tiling = r.spelling, r.tiling()
	l.Clauses = slices.Concat(r.clauses, explainFading(r.states), explainBackground(r.table[0], r.table[law.Everywhere]))
	return l, nil
}

var (
	// A part starts at a separator or at its own label. A "c" is a label only after
	// a separator, since it is also one of Hensel's letters.
	labelledPart = lazy.Compile(`[/_\\,;]?([bsg])`)
	separator    = lazy.Compile(`[/_\\]`)
)

// splitParts takes apart a spelling in lower case, such as "b3/s23", "23/3" or "g4b2s345".
// The parts are found by 'b' for birth, 's' for survival and 'c' for the number of states.
func splitParts(text string) (parts map[byte]string, n *neighbourhood, err error) {
	parts = map[byte]string{}
	n = moore
	fields := separator.Split(text[:1]+labelledPart.ReplaceAllString(text[1:], "/$1"), -1)
	var bare []string
	for _, field := range fields {
		for _, other := range []*neighbourhood{vonNeumann, hexagonal} {
			if rest, ok := strings.CutSuffix(field, strings.ToLower(other.suffix)); ok && n == moore {
				field = rest
				n = other
			}
		}
		if field == "" || !strings.ContainsAny(field[:1], "bsgc") {
			bare = append(bare, field)
			continue
		}
		label := strings.Replace(field[:1], "g", "c", 1)[0]
		if _, twice := parts[label]; twice {
			return nil, nil, fmt.Errorf("it has two %s parts", strings.ToUpper(field[:1]))
		}
		parts[label] = field[1:]
	}
	if len(parts) == 0 && len(bare) == 1 {
		return nil, nil, errors.New("it needs a B or an S, or two lists with a slash between, as in B3/S23; a rule of one dimension is written as in 1D30")
	}
	// Without labels the order is survival, birth, states.
	for _, label := range []byte("sbc") {
		if _, given := parts[label]; !given && len(bare) > 0 {
			parts[label] = bare[0]
			bare = bare[1:]
		}
	}
	if len(bare) > 0 {
		return nil, nil, errors.New("it has more parts than birth, survival and the number of states")
	}
	return parts, n, nil
}

// parseRange1Rule reads a MAP, or else lists of counts for birth and survival.
func parseRange1Rule(text string) (range1Rule, error) {
	if len(text) > 3 && strings.EqualFold(text[:3], "MAP") {
		return parseMap(text[3:])
	}
	parts, n, err := splitParts(strings.ToLower(text))
	if err != nil {
		return range1Rule{}, err
	}
	birth, birthErr := n.parseCondition(parts['b'])
	survival, survivalErr := n.parseCondition(parts['s'])
	r := range1Rule{neighbours: n.places, states: 2}
	if err = cmp.Or(birthErr, survivalErr); err != nil {
		return r, err
	}
	births, survivals := n.terms(birth), n.terms(survival)
	b, s := strings.Join(births, ""), strings.Join(survivals, "")
	r.spelling = "B" + b + "/S" + s + n.suffix
	if states, given := parts['c']; given {
		if r.states, err = parseStates(states); err != nil {
			return r, err
		}
		r.spelling = fmt.Sprintf("%s/%s/%d%s", s, b, r.states, n.suffix)
	}
	r.table = law.NewTable(func(alive law.Set) bool {
		if alive.Has(law.C) {
			return n.meets(survival, alive)
		}
		return n.meets(birth, alive)
	})
	r.clauses = explainCounts(n.description, births, survivals)
	if strings.ContainsFunc(b+s, unicode.IsLetter) {
		r.clauses = append(r.clauses, "Letters after a count choose arrangements of that many neighbours; a minus means all arrangements but those.")
	}
	return r, nil
}

func parseStates(text string) (int, error) {
	states, err := strconv.Atoi(text)
	if err != nil || states < 2 || states > 256 {
		return 0, fmt.Errorf("the number of states must be 2 to 256, not %s", quote(text))
	}
	return states, nil
}
