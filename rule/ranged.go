package rule

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/law"
)

// maxRange is Golly's limit. A neighbourhood then has a million cells.
const maxRange = 500

// rangedParts is a rule of any range, taken apart. Larger than Life spellings have
// a middle and one interval a side; higher-range outer-totalistic ones have lists.
type rangedParts struct {
	radius, states  string
	middle          string // "1" if the cell counts itself, "0" if not, and "" for a spelling with lists
	survival, birth string // as in "2,4-6"
	shape           string
}

var (
	largerThanLife = lazy.Compile(`^R(\d+),C(\d+),M([01]),S(\d+)\.\.(\d+),B(\d+)\.\.(\d+)(?:,N(.+))?$`)
	evans          = lazy.Compile(`^(\d+),(\d+),(\d+),(\d+),(\d+)$`)
	higherRange    = lazy.Compile(`^R(\d+),C(\d+),S([\d,.-]*),B([\d,.-]*?)(?:,N(.+))?$`)
	catagolueLtL   = lazy.Compile(`^(?:G(\d+))?R(\d+)B(\d+)T(\d+)S(\d+)T(\d+)$`)
	catagolueHROT  = lazy.Compile(`^(?:G(\d+))?R(\d{1,3})B([\dA-F]+)S([\dA-F]+)(Z?)$`)
)

// splitRanged takes apart any of the spellings, in upper case.
func splitRanged(text string) (rangedParts, error) {
	if m := largerThanLife.FindStringSubmatch(text); m != nil {
		return rangedParts{m[1], m[2], m[3], m[4] + "-" + m[5], m[6] + "-" + m[7], m[8]}, nil
	}
	if m := evans.FindStringSubmatch(text); m != nil {
		return rangedParts{m[1], "0", "1", m[4] + "-" + m[5], m[2] + "-" + m[3], ""}, nil
	}
	if m := higherRange.FindStringSubmatch(text); m != nil {
		return rangedParts{m[1], m[2], "", m[3], m[4], m[5]}, nil
	}
	if m := catagolueLtL.FindStringSubmatch(text); m != nil {
		return rangedParts{m[2], cmp.Or(m[1], "0"), "1", m[5] + "-" + m[6], m[3] + "-" + m[4], ""}, nil
	}
	if m := catagolueHROT.FindStringSubmatch(text); m != nil {
		radius, _ := strconv.Atoi(m[2]) // at most three digits
		if digits := radius * (radius + 1); len(m[3]) != digits || len(m[4]) != digits {
			return rangedParts{}, fmt.Errorf("range %d needs %d hexadecimal digits after b and after s", radius, digits)
		}
		return rangedParts{m[2], cmp.Or(m[1], "0"), "", strings.Replace(m[5], "Z", "0", 1) + hexCounts(m[4]), hexCounts(m[3]), ""}, nil
	}
	return rangedParts{}, errors.New("write it as in R5,C0,M1,S34..58,B34..45,NM or as in R2,C0,S2,4-6,B3,NN")
}

// hexCounts lists the counts in a hexadecimal mask whose lowest bit means 1.
func hexCounts(digits string) string {
	var list strings.Builder
	mask, _ := new(big.Int).SetString(digits, 16) // the expression let only hexadecimal through
	for bit := range mask.BitLen() {
		if mask.Bit(bit) == 1 {
			list.WriteString("," + strconv.Itoa(bit+1))
		}
	}
	return list.String()
}

// parseRanged reads a Larger than Life or a higher-range outer-totalistic rule.
func parseRanged(text string) (*law.Law, error) {
	p, err := splitRanged(strings.ToUpper(text))
	if err != nil {
		return nil, err
	}
	radius, err := strconv.Atoi(p.radius)
	if err != nil || radius < 1 || radius > maxRange {
		return nil, fmt.Errorf("the range must be 1 to %d, not %s", maxRange, p.radius)
	}
	states := 2
	if digits := strings.TrimLeft(p.states, "0"); digits != "" && digits != "1" { // C0 and C1 mean two states
		if states, err = parseStates(p.states); err != nil {
			return nil, err
		}
	}
	s, err := parseShape(cmp.Or(p.shape, "M"), radius, states)
	if err != nil {
		return nil, err
	}
	ranged := s.layOut(p.middle == "1")
	_, highest := ranged.Extremes()
	maxCount := highest + 1 // like Golly, allow for the centre even where that is not counted
	if ranged.Survival, err = parseIntervals(p.survival, maxCount); err != nil {
		return nil, err
	}
	if ranged.Birth, err = parseIntervals(p.birth, maxCount); err != nil {
		return nil, err
	}
	return rangedLaw(ranged, p.middle, s)
}

// rangedLaw gives a rule its canonical spelling and its explanation. middle is as in rangedParts.
func rangedLaw(ranged *law.Ranged, middle string, s shape) (*law.Law, error) {
	hasB0 := ranged.Birth.Has(0)
	if hasB0 && (s.states > 2 || s.stateWeights != nil) {
		return nil, unsupportedError("rules with birth on no neighbours and with fading or weighted states")
	}
	l := &law.Law{Kind: ranged, States: s.states, Tiling: s.tiling()}
	states := s.states
	if states == 2 {
		states = 0 // as Golly writes it
	}
	if middle != "" {
		l.Spelling = fmt.Sprintf("R%d,C%d,M%s,S%d..%d,B%d..%d,N%s", s.radius, states, middle,
			ranged.Survival[0].Low, ranged.Survival[0].High, ranged.Birth[0].Low, ranged.Birth[0].High, s.spelling)
	} else {
		l.Spelling = strings.TrimSuffix(fmt.Sprintf("R%d,C%d,S%s,B%s,N%s", s.radius, states,
			strings.Join(spellIntervals(ranged.Survival, "-"), ","), strings.Join(spellIntervals(ranged.Birth, "-"), ","), s.spelling), ",NM")
	}
	neighbours := fmt.Sprintf("%s of range %d", s.description, s.radius)
	if middle == "1" {
		neighbours += ", itself included"
	}
	l.Clauses = slices.Concat(
		explainCounts(neighbours, spellIntervals(ranged.Birth, " to "), spellIntervals(ranged.Survival, " to ")),
		explainFading(l.States), explainBackground(hasB0, ranged.Survival.Has(ranged.Total())))
	return l, nil
}

// parseIntervals reads a list such as "2,4-6", and merges what touches.
func parseIntervals(list string, maxCount int) (law.Intervals, error) {
	var intervals law.Intervals
	for item := range strings.FieldsSeq(strings.NewReplacer("..", "-", ",", " ").Replace(list)) {
		from, to, isRange := strings.Cut(item, "-")
		if !isRange {
			to = from
		}
		low, lowErr := strconv.Atoi(from)
		high, highErr := strconv.Atoi(to)
		switch {
		case lowErr != nil || highErr != nil || low > high:
			return nil, fmt.Errorf("%s is not a count or a rising range of counts", quote(item))
		case high > maxCount:
			return nil, fmt.Errorf("the count can be at most %d in this neighbourhood, not %d", maxCount, high)
		}
		intervals = append(intervals, law.Interval{Low: low, High: high})
	}
	slices.SortFunc(intervals, func(a, b law.Interval) int { return a.Low - b.Low })
	merged := intervals[:0]
	for _, next := range intervals {
		if last := len(merged) - 1; last >= 0 && next.Low <= merged[last].High+1 {
			merged[last].High = max(merged[last].High, next.High)
		} else {
			merged = append(merged, next)
		}
	}
	return merged, nil
}

// spellIntervals writes each interval as one count, or as two with the given text between.
func spellIntervals(intervals law.Intervals, to string) (terms []string) {
	for _, in := range intervals {
		term := strconv.Itoa(in.Low)
		if in.High > in.Low {
			term += to + strconv.Itoa(in.High)
		}
		terms = append(terms, term)
	}
	return terms
}
