package rule

import (
	"math/bits"

	"lifelab.example/life/internal/model/law"
)

// decideHutton steps a cell of Hutton32. There the arrow at an arm's tip watches
// the cell that it is building, and what is built depends on the arm's direction.
func (s *surroundings) decideHutton() law.Decision {
	hasTwo := func(set sides) bool { return bits.OnesCount8(uint8(set)) == 2 }
	switch {
	case s.state >= crossingEW, s.state == idleConfluent && hasTwo(s.inputs) && hasTwo(s.outlets):
		return s.cross()
	case s.state >= idleConfluent:
		return s.shift(s.state)
	case s.state >= quietSpecial:
		return s.huttonSpecial()
	case s.state >= quietOrdinary:
		return s.huttonOrdinary()
	}
	return s.huttonSensitised()
}

func (s *surroundings) huttonOrdinary() law.Decision {
	hit, _, fed := s.signals()
	way, excited := pointing(s.state), isExcited(s.state)
	target := s.neighbours[way]
	withdraws := target == 8 || target >= quietSpecial && target < excitedSpecial || excited && target == 4 || !excited && target == 5
	switch {
	case hit:
	case excited && target == 7 && fed:
		return because("pointing at state 7, and fed", 1)
	case excited && target == 7:
		return because("pointing at state 7, and not fed", ground)
	case fed && withdraws:
		return because("fed, and withdrawing from the cell that it points at", ground)
	case !fed && excited && target <= 3:
		return because("not fed, and pointing at ground or a cell that is being built", way.arrow(excitedSpecial))
	}
	return s.transmit()
}

func (s *surroundings) huttonSpecial() law.Decision {
	hit, driven, _ := s.signals()
	way := pointing(s.state)
	target := s.neighbours[way]
	switch {
	case !isExcited(s.state), target >= quietOrdinary, target != ground && s.ordinary == 0:
		return s.transmit()
	case target == ground && driven:
		return because("pointing at the ground, and driven by a special arrow", s.state)
	case target == ground:
		return because("pointing at the ground, and driven by no special arrow", way.arrow(quietSpecial))
	case target <= 4 && hit:
		return because("building a cell, with a signal from its arm", way.arrow(excitedOrdinary))
	case target <= 4:
		return because("building a cell, with no signal from its arm", s.state)
	case hit:
		return because("finishing a cell, with a signal from its arm", ground)
	}
	return because("finishing a cell, with no signal from its arm", way.arrow(quietOrdinary))
}

// huttonSensitised steps states 0 to 8. The writer is the first excited input, in the order of the ways that they point.
func (s *surroundings) huttonSensitised() law.Decision {
	excited := s.excitedOrdinary | s.excitedSpecial
	if excited == 0 {
		return because("with no excited input", [...]uint8{0, 2, 4, 6, 8, 7, 17, 15, 8}[s.state])
	}
	var way direction // that the writer points
	for excited>>way.turned(back)&1 == 0 {
		way++
	}
	ordinary := func(turn direction) uint8 { return way.turned(turn).arrow(quietOrdinary) }
	special := func(turn direction) uint8 { return way.turned(turn).arrow(quietSpecial) }
	switch {
	case s.excitedOrdinary == 0:
		return because("with only a special input excited",
			[...]uint8{ordinary(ahead), 2, 4, 6, 8, ordinary(right), special(left), special(right), ordinary(ahead)}[s.state])
	case s.state == 5 && isSpecial(s.neighbours[way.turned(back)]):
		return because("with inputs of both kinds excited", idleConfluent+uint8(way))
	}
	return because("with an ordinary input excited",
		[...]uint8{1, 3, 5, 7, ordinary(back), special(ahead), special(back), idleConfluent, ordinary(left)}[s.state])
}
