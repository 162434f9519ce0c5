package rule

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/alias"
	"lifelab.example/life/internal/model/law"
)

// A suffix gives a two-state rule further states.
type suffix struct {
	name    string
	legend  []law.State
	trails  [][2]uint8
	colors  string // as parseColors takes them
	decide  func(plainRule, *law.Block) law.Decision
	clauses []string
}

// A plainRule is the two-state rule before a suffix. Its table has no B0.
type plainRule struct {
	table      *law.Table
	neighbours law.Set
}

var (
	suffixes     = map[string]*suffix{"history": &history, "super": &super, "investigator": &investigator}
	suffixSyntax = lazy.Compile(`(?i)(history|super|investigator)$`)
	lifeSyntax   = lazy.Compile(`(?i)^life([hv]?)$`)
)

// parseSuffixed reads a two-state rule of range 1 with History, Super or Investigator after it.
func parseSuffixed(text string) (*law.Law, error) {
	s := suffixes[strings.ToLower(suffixSyntax.FindString(text))]
	if s == nil { // only Unicode's folding made it match
		return nil, ErrUnknown
	}
	r, err := s.parsePlain(suffixSyntax.ReplaceAllString(text, ""))
	if err != nil {
		return nil, err
	}
	spelling := r.spelling
	if spelling == "B3/S23" {
		spelling = "Life"
	}
	var dualClause []string
	if r.table[0] {
		dualClause = []string{"Empty space would come alive and stay so, and therefore live and dead change places in the above."}
	}
	isMap := strings.HasPrefix(r.spelling, "MAP")
	if isMap && r.neighbours == law.Hexagonal { // a suffix changes the order of its bits, as a number of states does
		if r, err = parseRange1Rule(r.spelling + "/2"); err != nil {
			return nil, err
		}
	}
	plain := plainRule{r.table.Phases()[0], r.neighbours}
	l := law.FromDecisions(func(b *law.Block) law.Decision { return s.decide(plain, b) }, r.neighbours, s.legend)
	l.Spelling = spelling + s.name
	l.Colors = parseColors(s.colors)
	l.Trails = s.trails
	l.Tiling = r.tiling()
	l.Clauses = slices.Concat(r.clauses, dualClause, s.clauses)
	l.Plain, err = parseRange1(r.spelling)
	return l, err
}

// parsePlain reads what comes before the suffix.
func (s *suffix) parsePlain(text string) (r range1Rule, err error) {
	text = lifeSyntax.ReplaceAllString(text, "B3/S23$1")
	named := cmp.Or(knownSpelling(text), alias.Find(text))
	text = cmp.Or(named, text)
	switch isRange1 := range1Syntax.MatchString(text); {
	case suffixSyntax.MatchString(text) && (isRange1 || named != ""):
		return r, errors.New("a rule can have only one suffix")
	case !isRange1 && otherNotation.MatchString(text):
		return r, fmt.Errorf("only a MAP, or a rule that is written with B and S, can have %s", s.name)
	case !isRange1:
		return r, ErrUnknown
	}
	r, err = parseRange1Rule(text)
	isGollys := s != &history // History also takes what Golly does not
	switch {
	case err != nil:
		return r, err
	case r.states > 2 || isGollys && !strings.ContainsAny(r.spelling[:1], "BM"):
		return r, fmt.Errorf("only a rule of two states can have %s", s.name)
	case isGollys && named != "" && named != "B3/S23":
		return r, fmt.Errorf("only Life goes by its name before %s; write %s%[1]s", s.name, named)
	case isGollys && r.spelling[0] == 'B' && r.neighbours == law.Hexagonal && strings.ContainsAny(r.spelling, "omp"):
		return r, fmt.Errorf("an isotropic hexagonal rule cannot have %s", s.name)
	case r.table[0] && !r.table[law.Everywhere]:
		return r, unsupportedError(s.name + " rules in which empty space flashes")
	}
	return r, nil
}

// otherNotation matches Wolfram and Larger than Life rules.
var otherNotation = lazy.Compile(`(?i)^(w\d+$|r\d+,)`)

// A stateSet has a bit for each of up to 32 states.
type stateSet uint32

func setOf(states ...uint8) (set stateSet) {
	for _, state := range states {
		set |= 1 << state
	}
	return set
}

func (s stateSet) has(state uint8) bool { return s>>state&1 == 1 }

// around returns the states of a cell's neighbours.
func (r plainRule) around(b *law.Block) (states stateSet) {
	for place, state := range b {
		if r.neighbours.Has(place) {
			states |= 1 << state
		}
	}
	return states
}

// placesIn returns the places of a block that have one of the states.
func placesIn(states stateSet, b *law.Block) (places law.Set) {
	for _, state := range b {
		places = places<<1 | law.Set(states>>state&1)
	}
	return places
}

// parseColors reads the colours of the states from 0 up, each as six hexadecimal digits.
func parseColors(list string) map[uint8]color.RGBA {
	colors := map[uint8]color.RGBA{}
	for state, digits := range strings.Fields(list) {
		rgb, _ := strconv.ParseUint(digits, 16, 24) // the lists are constants
		colors[uint8(state)] = color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
	}
	return colors
}

// because returns a decision that the plain rule had no part in.
func because(reason string, next uint8) law.Decision { return law.Decision{Next: next, Reason: reason} }
