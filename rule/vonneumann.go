package rule

import (
	"fmt"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/law"
)

// The states of von Neumann's rule and its relatives. States 1 to 8 are sensitised: a cell
// that is being built. Each kind of arrow has four states, one for each direction.
const (
	ground          = 0
	quietOrdinary   = 9
	excitedOrdinary = 13
	quietSpecial    = 17
	excitedSpecial  = 21
	idleConfluent   = 25 // to which 1 is added if it fires next, and 2 if it fires now
	crossingEW      = 29
	crossingNS      = 30
	crossingBoth    = 31
)

var vonNeumannSyntax = lazy.Compile(`(?i)^(jvn-?29|nobili32|jvn-32|hutton32|modjvn-32)$`)

const vonNeumannColors = `303030 ff0000 ff7d00 ff9619 ffaf32 ffc84b ffe164 fffa7d fbff00 5959ff 6a6aff 7a7aff 8b8bff 1bb01b 24c824 49ff49 6aff6a
	eb2424 ff3838 ff4949 ff5959 b938ff bf49ff c559ff cb6aff 00ff80 ff8040 ffff80 21d7d7 1bb0b0 189c9c 158989`

var vonNeumannClauses = []string{
	"Each cell looks at its four nearest cells. State 0 is empty ground, and 1 to 8 are cells that are being built.",
	"States 9 to 24 are arrows, which point east, north, west and south: ordinary ones, quiet from 9 and excited from 13, and special ones, quiet from 17 and excited from 21.",
	"An excited arrow excites the arrow that it points at, if that is of its own kind and does not point back. It destroys one of the other kind.",
	"States 25 to 28 are confluents. When all the ordinary arrows that point at one are excited, it fires two generations later, into every arrow that does not point at it. An excited special arrow destroys it.",
}

const (
	buildingClause = "An excited arrow that points at the ground starts a cell there, and the next three or four signals choose what it becomes."
	crossingClause = "States 29 to 31 are crossings, which pass signals east and west, north and south, or both ways. "
)

// parseVonNeumann returns JvN29, Nobili32 or Hutton32.
func parseVonNeumann(text string) (*law.Law, error) {
	name, states, decide := "Nobili32", 32, (*surroundings).decideNobili
	clauses := []string{buildingClause, crossingClause +
		"A confluent with an ordinary input and an outlet on each axis is one. A confluent with no outlet remembers its signal."}
	switch lower := strings.ToLower(text); {
	case strings.HasSuffix(lower, "29"):
		name, states, decide = "JvN29", 29, (*surroundings).decideJvN
		clauses = clauses[:1]
	case lower == "hutton32" || lower == "modjvn-32":
		name, decide = "Hutton32", (*surroundings).decideHutton
		clauses = []string{
			"The arrow at the tip of an arm builds the cell ahead of it, changing its own kind as it does. The signals choose a direction relative to the arm's, or withdraw the arm.",
			crossingClause + "An idle confluent with two inputs and two outlets is one."}
	}
	l := law.FromDecisions(func(b *law.Block) law.Decision {
		s := survey(b)
		if s.state >= idleConfluent && s.excitedSpecial != 0 {
			return because("hit by an excited special arrow", ground)
		}
		return decide(&s)
	}, law.VonNeumann, vonNeumannLegend()[:states])
	l.Spelling = name
	l.Colors = parseColors(vonNeumannColors)
	l.Clauses = slices.Concat(vonNeumannClauses, clauses)
	return l, nil
}

func vonNeumannLegend() []law.State {
	legend := []law.State{{Name: "ground"}}
	for range quietOrdinary - 1 {
		legend = append(legend, law.State{Name: "being built"})
	}
	for _, kind := range []string{"a quiet ordinary", "an excited ordinary", "a quiet special", "an excited special"} {
		first := uint8(len(legend))
		for d, step := range []grid.Point{{X: 1}, {Y: -1}, {X: -1}, {Y: 1}} {
			name := fmt.Sprintf("%s arrow, pointing %s", kind, []string{"east", "north", "west", "south"}[d])
			legend = append(legend, law.State{Name: name, Points: step, Turned: direction(d).turned(left).arrow(first)})
		}
	}
	return append(legend,
		law.State{Name: "an idle confluent"}, law.State{Name: "a confluent that fires next"},
		law.State{Name: "a confluent that fires now"}, law.State{Name: "a confluent that fires now and next"},
		law.State{Name: "a crossing that fires east and west", Turned: crossingNS},
		law.State{Name: "a crossing that fires north and south", Turned: crossingEW},
		law.State{Name: "a crossing that fires both ways"})
}

// A direction is east, north, west or south: 0 to 3.
type direction uint8

// The turns, in quarters anticlockwise.
const (
	ahead = iota
	left
	back
	right
)

func (d direction) turned(quarters direction) direction { return (d + quarters) % 4 }

// arrow returns the state that points this way, among the four that begin at first.
func (d direction) arrow(first uint8) uint8 { return first + uint8(d) }

func isArrow(state uint8) bool       { return state >= quietOrdinary && state < idleConfluent }
func isSpecial(arrow uint8) bool     { return arrow >= quietSpecial }
func isExcited(arrow uint8) bool     { return (arrow-quietOrdinary)/4%2 == 1 }
func pointing(arrow uint8) direction { return direction(arrow-quietOrdinary) % 4 }

// sides has a bit for each direction.
type sides uint8

const eastWest, northSouth sides = 0b0101, 0b1010

func (s sides) spansBothAxes() bool { return s&eastWest != 0 && s&northSouth != 0 }

// surroundings sorts a cell's neighbours by what they do to it. An input is an
// arrow that points at the cell, and an outlet is any other arrow.
type surroundings struct {
	state      uint8
	neighbours [4]uint8 // by direction

	inputs, outlets                           sides
	ordinary, excitedOrdinary, excitedSpecial sides // among the inputs
	firing                                    sides // the confluents that fire towards the cell
}

func survey(b *law.Block) surroundings {
	s := surroundings{state: b[law.C], neighbours: [4]uint8{b[law.E], b[law.N], b[law.W], b[law.S]}}
	for d, state := range s.neighbours {
		side := sides(1) << d
		switch {
		case state == idleConfluent+2, state == idleConfluent+3, state == crossingBoth:
			s.firing |= side
		case state == crossingEW:
			s.firing |= side & eastWest
		case state == crossingNS:
			s.firing |= side & northSouth
		case !isArrow(state):
		case pointing(state) != direction(d).turned(back):
			s.outlets |= side
		default:
			s.addInput(side, state)
		}
	}
	return s
}

func (s *surroundings) addInput(side sides, arrow uint8) {
	s.inputs |= side
	if !isSpecial(arrow) {
		s.ordinary |= side
	}
	if isExcited(arrow) && isSpecial(arrow) {
		s.excitedSpecial |= side
	} else if isExcited(arrow) {
		s.excitedOrdinary |= side
	}
}

// signals says what reaches an arrow. It is hit by an excited input of the other kind, and driven by one of
// its own. It is fed if it is driven or a confluent fires into it. Only a hit can come from where it points.
func (s *surroundings) signals() (hit, driven, fed bool) {
	own, other := s.excitedOrdinary, s.excitedSpecial
	if isSpecial(s.state) {
		own, other = other, own
	}
	target := sides(1) << pointing(s.state)
	return other != 0, own&^target != 0, (own|s.firing)&^target != 0
}

// sensitised gives the next state of states 0 to 8, without an excited input and with one.
var sensitised = [2][quietOrdinary]uint8{{0, 2, 4, 6, 8, 12, 18, 20, 9}, {1, 3, 5, 7, 11, 17, 19, 25, 10}}

func (s *surroundings) decideJvN() law.Decision {
	switch {
	case s.state >= idleConfluent:
		return s.shift(s.state)
	case s.state >= quietOrdinary:
		return s.transmit()
	case s.excitedOrdinary|s.excitedSpecial != 0:
		return because("with an excited input", sensitised[1][s.state])
	}
	return because("with no excited input", sensitised[0][s.state])
}

func (s *surroundings) decideNobili() law.Decision {
	if s.state < idleConfluent {
		return s.decideJvN()
	}
	if s.ordinary.spansBothAxes() && s.outlets.spansBothAxes() {
		return s.cross()
	}
	state := s.state
	if state >= crossingEW {
		state = idleConfluent
	}
	if s.outlets == 0 && !s.isGateOpen() {
		return because("with no outlet", state)
	}
	return s.shift(state)
}

// transmit steps an arrow that only carries signals.
func (s *surroundings) transmit() law.Decision {
	quiet := s.state
	if isExcited(quiet) {
		quiet -= 4
	}
	switch hit, _, fed := s.signals(); {
	case hit:
		return because("hit by an excited arrow of the other kind", ground)
	case fed:
		return because("fed by a neighbour", quiet+4)
	}
	return because("fed by no neighbour", quiet)
}

func (s *surroundings) isGateOpen() bool { return s.ordinary != 0 && s.excitedOrdinary == s.ordinary }

// shift steps a confluent, which delays a signal by two generations.
func (s *surroundings) shift(state uint8) law.Decision {
	next := idleConfluent + (state-idleConfluent)%2*2
	if s.isGateOpen() {
		return because("with all its ordinary inputs excited", next+1)
	}
	return because("with a quiet ordinary input or none", next)
}

// cross steps a confluent that keeps the signals on its two axes apart.
func (s *surroundings) cross() law.Decision {
	switch {
	case s.excitedOrdinary.spansBothAxes():
		return because("at a crossing, with signals on both axes", crossingBoth)
	case s.excitedOrdinary&eastWest != 0:
		return because("at a crossing, with a signal from the east or west", crossingEW)
	case s.excitedOrdinary&northSouth != 0:
		return because("at a crossing, with a signal from the north or south", crossingNS)
	}
	return because("at a crossing, with no signal", idleConfluent)
}
