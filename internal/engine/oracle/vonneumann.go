package oracle

// In von Neumann's rules, states 9 to 24 are arrows: four kinds, each pointing in the four directions of compass.
const (
	quietOrdinary = 9 + 4*iota
	excitedOrdinary
	quietSpecial
	excitedSpecial
	confluent
)

// compass is east, north, west and south.
var compass = [4][2]int{{1, 0}, {0, -1}, {-1, 0}, {0, 1}}

// arrow returns a state's kind and direction. The kind is 0 if it is no arrow.
func arrow(state uint8) (kind, direction uint8) {
	if state < quietOrdinary || state >= confluent {
		return 0, 0
	}
	return state - (state-quietOrdinary)%4, (state - quietOrdinary) % 4
}

// A cross is a cell and its four neighbours, in the order of compass.
type cross struct {
	cell uint8
	near [4]uint8
}

func crossOf(look func(dx, dy int) uint8) cross {
	c := cross{cell: look(0, 0)}
	for side, offset := range compass {
		c.near[side] = look(offset[0], offset[1])
	}
	return c
}

// inputs returns the sides on which an arrow of one of the kinds points at the cell.
func (c cross) inputs(kinds ...uint8) (sides []uint8) {
	for side := range uint8(4) {
		if kind, direction := arrow(c.near[side]); among(kind, kinds...) && direction == (side+2)%4 {
			sides = append(sides, side)
		}
	}
	return sides
}

func (c cross) hasInput(kinds ...uint8) bool { return len(c.inputs(kinds...)) > 0 }

// outlets returns the sides on which an arrow points elsewhere.
func (c cross) outlets() (sides []uint8) {
	for side := range uint8(4) {
		if kind, direction := arrow(c.near[side]); kind != 0 && direction != (side+2)%4 {
			sides = append(sides, side)
		}
	}
	return sides
}

// signals says whether an arrow is hit by the other kind, driven by its own, and fed by either that or a confluent.
func (c cross) signals() (hit, driven, fed bool) {
	kind, target := arrow(c.cell)
	var own, other uint8 = excitedOrdinary, excitedSpecial
	if kind >= quietSpecial {
		own, other = other, own
	}
	for side := range uint8(4) {
		if side != target {
			driven = driven || among(side, c.inputs(own)...)
			fed = fed || driven || among(c.near[side], 27, 28, 31, 29+side%2)
		}
	}
	return c.hasInput(other), driven, fed
}

// carry returns the next state of an arrow that passes signals on.
func (c cross) carry() uint8 {
	quiet := c.cell
	if kind, _ := arrow(c.cell); among(kind, excitedOrdinary, excitedSpecial) {
		quiet -= 4
	}
	switch hit, _, fed := c.signals(); {
	case hit:
		return 0
	case fed:
		return quiet + 4
	}
	return quiet
}

func (c cross) isGateOpen() bool { return c.hasInput(excitedOrdinary) && !c.hasInput(quietOrdinary) }

// shift returns the next state of a confluent that delays a signal.
func (c cross) shift() uint8 {
	if c.isGateOpen() {
		return map[uint8]uint8{25: 26, 26: 28, 27: 26, 28: 28}[c.cell]
	}
	return map[uint8]uint8{25: 25, 26: 27, 27: 25, 28: 27}[c.cell]
}

func onBothAxes(sides []uint8) bool { return hasAny(sides, 0, 2) && hasAny(sides, 1, 3) }

// crossing returns the next state of a confluent in which two wires cross.
func (c cross) crossing() uint8 {
	switch excited := c.inputs(excitedOrdinary); {
	case onBothAxes(excited):
		return 31
	case hasAny(excited, 1, 3):
		return 30
	case hasAny(excited, 0, 2):
		return 29
	}
	return confluent
}

// JvN29 is von Neumann's rule.
func JvN29(look func(dx, dy int) uint8) uint8 { return crossOf(look).vonNeumann() }

func (c cross) vonNeumann() uint8 {
	switch {
	case c.cell >= confluent && c.hasInput(excitedSpecial):
		return 0
	case c.cell >= confluent:
		return c.shift()
	case c.cell >= quietOrdinary:
		return c.carry()
	case c.hasInput(excitedOrdinary, excitedSpecial):
		return []uint8{1, 3, 5, 7, 11, 17, 19, 25, 10}[c.cell]
	}
	return []uint8{0, 2, 4, 6, 8, 12, 18, 20, 9}[c.cell]
}

// Nobili32 is von Neumann's rule with confluents that cross wires, or remember.
func Nobili32(look func(dx, dy int) uint8) uint8 {
	c := crossOf(look)
	if c.cell < confluent || c.hasInput(excitedSpecial) {
		return c.vonNeumann()
	}
	if onBothAxes(c.inputs(quietOrdinary, excitedOrdinary)) && onBothAxes(c.outlets()) {
		return c.crossing()
	}
	if c.cell >= 29 {
		c.cell = confluent
	}
	if c.isGateOpen() || len(c.outlets()) > 0 {
		return c.shift()
	}
	return c.cell
}

// Hutton32 is the rule in which the tip of an arm builds.
func Hutton32(look func(dx, dy int) uint8) uint8 {
	c := crossOf(look)
	inputs := c.inputs(quietOrdinary, excitedOrdinary, quietSpecial, excitedSpecial)
	switch {
	case c.cell < quietOrdinary:
		return c.huttonBuilding()
	case c.cell < quietSpecial:
		return c.huttonOrdinary()
	case c.cell < confluent:
		return c.huttonSpecial()
	case c.hasInput(excitedSpecial):
		return 0
	case c.cell >= 29, c.cell == confluent && len(inputs) == 2 && len(c.outlets()) == 2:
		return c.crossing()
	}
	return c.shift()
}

func (c cross) huttonOrdinary() uint8 {
	kind, direction := arrow(c.cell)
	excited, target := kind == excitedOrdinary, c.near[direction]
	switch hit, _, fed := c.signals(); {
	case !hit && excited && target == 7 && fed:
		return 1
	case hit, excited && target == 7, fed && (among(target, 8, 17, 18, 19, 20) || excited && target == 4 || !excited && target == 5):
		return 0
	case !fed && excited && target <= 3:
		return excitedSpecial + direction
	}
	return c.carry()
}

func (c cross) huttonSpecial() uint8 {
	kind, direction := arrow(c.cell)
	target := c.near[direction]
	if kind != excitedSpecial || target > 8 || target > 0 && !c.hasInput(quietOrdinary, excitedOrdinary) {
		return c.carry()
	}
	switch hit, driven, _ := c.signals(); {
	case target == 0 && !driven:
		return quietSpecial + direction
	case target == 0, target <= 4 && !hit:
		return c.cell
	case target <= 4:
		return excitedOrdinary + direction
	case hit:
		return 0
	}
	return quietOrdinary + direction
}

func (c cross) huttonBuilding() uint8 {
	writers := c.inputs(excitedOrdinary, excitedSpecial)
	if len(writers) == 0 {
		return []uint8{0, 2, 4, 6, 8, 7, 17, 15, 8}[c.cell]
	}
	var writer uint8
	for _, side := range []uint8{1, 0, 3, 2} { // the west counts most
		if among(side, writers...) {
			writer = c.near[side]
		}
	}
	kind, ahead := arrow(writer)
	ordinary := func(leftTurns uint8) uint8 { return quietOrdinary + (ahead+leftTurns)%4 }
	special := func(leftTurns uint8) uint8 { return quietSpecial + (ahead+leftTurns)%4 }
	switch {
	case !c.hasInput(excitedOrdinary):
		return []uint8{ordinary(0), 2, 4, 6, 8, ordinary(3), special(1), special(3), ordinary(0)}[c.cell]
	case c.cell == 5 && kind == excitedSpecial:
		return confluent + ahead
	}
	return []uint8{1, 3, 5, 7, ordinary(2), special(0), special(2), confluent, ordinary(1)}[c.cell]
}
