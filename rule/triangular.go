package rule

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/law"
)

var triangularSyntax = lazy.Compile(`(?i)^((?:[bs]?[\dxyz]*/|[bs]\d|b[xyz]*s|g\d+b).*?)(l[eviobr]?)$`)

// The twelve triangles that touch one that points down, as (dx, dy), in three groups.
var (
	sideTriangles     = [][2]int{{-1, 0}, {1, 0}, {0, -1}}
	oppositeTriangles = [][2]int{{-2, -1}, {2, -1}, {0, 1}}
	otherTriangles    = [][2]int{{-1, -1}, {1, -1}, {-2, 0}, {2, 0}, {-1, 1}, {1, 1}}
)

// triangularNeighbourhoods are found by their suffix.
var triangularNeighbourhoods = map[string]struct {
	description string
	offsets     [][2]int
}{
	"L":  {"the twelve triangles that touch it", slices.Concat(sideTriangles, oppositeTriangles, otherTriangles)},
	"LE": {"the three triangles at its sides", sideTriangles},
	"LV": {"the nine triangles that touch it only at a corner", slices.Concat(oppositeTriangles, otherTriangles)},
	"LI": {"six triangles: those at its sides, and those straight across its corners", slices.Concat(sideTriangles, oppositeTriangles)},
	"LO": {"the six triangles that touch it and point the same way", otherTriangles},
	"LB": {"nine triangles: all that touch it but those straight across its corners", slices.Concat(sideTriangles, otherTriangles)},
	"LR": {"the three triangles straight across its corners", oppositeTriangles},
}

// triangularDigits stand for the counts 0 to 12.
const triangularDigits = "0123456789xyz"

// parseTriangular reads an outer-totalistic or Generations rule with the suffix of a triangular neighbourhood.
func parseTriangular(text string) (*law.Law, error) {
	m := triangularSyntax.FindStringSubmatch(text)
	suffix := strings.ToUpper(m[2])
	n := triangularNeighbourhoods[suffix]
	parts, other, err := splitParts(strings.ToLower(m[1]))
	switch {
	case err != nil && !strings.Contains(m[1], "/"): // a name, such as "Bsample"
		return nil, ErrUnknown
	case err != nil:
		return nil, err
	case other != moore:
		return nil, errors.New("it names two neighbourhoods")
	}
	birth, birthErr := parseTriangularCounts(parts['b'], len(n.offsets))
	survival, survivalErr := parseTriangularCounts(parts['s'], len(n.offsets))
	if err := cmp.Or(birthErr, survivalErr); err != nil {
		return nil, err
	}
	l := &law.Law{States: 2, Tiling: law.Triangles, Spelling: "B" + birth.digits + "/S" + survival.digits + suffix}
	if states, given := parts['c']; given {
		if l.States, err = parseStates(states); err != nil {
			return nil, err
		}
		l.Spelling = fmt.Sprintf("%s/%s/%d%s", survival.digits, birth.digits, l.States, suffix)
	}
	hasB0 := birth.set.Has(0)
	if hasB0 && l.States > 2 {
		return nil, unsupportedError("Generations rules with birth on no neighbours")
	}
	ranged := shape{spelling: "L", radius: 1, triangular: true, states: l.States, weight: func(dx, dy int) int {
		if slices.Contains(n.offsets, [2]int{dx, dy}) {
			return 1
		}
		return 0
	}}.layOut(false)
	ranged.Anchored, ranged.Birth, ranged.Survival = true, birth.set, survival.set
	l.Kind = ranged
	l.Clauses = slices.Concat([]string{"The cells are triangles, which point down where x + y is even and up where it is odd."},
		explainCounts(n.description, birth.terms, survival.terms), explainFading(l.States), explainBackground(hasB0, survival.set.Has(len(n.offsets))))
	return l, nil
}

// triangularCounts are the counts for birth or for survival, in three forms.
type triangularCounts struct {
	set    law.Intervals
	digits string   // in order
	terms  []string // in decimal
}

func parseTriangularCounts(text string, neighbours int) (counts triangularCounts, err error) {
	for _, digit := range text {
		switch count := strings.IndexRune(triangularDigits, digit); {
		case count < 0:
			return counts, fmt.Errorf("a triangular rule's counts are 0 to 9, and x, y and z for 10 to 12; %s is none of them", quote(string(digit)))
		case count > neighbours:
			return counts, fmt.Errorf("the count can be at most %d in this neighbourhood, not %d", neighbours, count)
		}
	}
	for count, digit := range triangularDigits {
		if strings.ContainsRune(text, digit) {
			counts.digits += string(digit)
			counts.terms = append(counts.terms, strconv.Itoa(count))
		}
	}
	counts.set, err = parseIntervals(strings.Join(counts.terms, ","), neighbours)
	return counts, err
}
