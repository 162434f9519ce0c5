package why

import (
	"fmt"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
)

// blockCell is Cell for the step of a Margolus rule from a generation of the given parity.
func blockCell(rule *law.Margolus, parity uint, at grid.Point, stateNear func(dx, dy int) uint8) (next uint8, reason string) {
	step := rule.Steps[parity]
	column, row := (int(at.X)-step.Offset)&1, (int(at.Y)-step.Offset)&1
	var block uint8
	for place := range 4 {
		block |= stateNear(place&1-column, place>>1-row) << place
	}
	place := 2*row + column
	next = step.Next[block] >> place & 1
	state, corner := stateNear(0, 0), [...]string{"top left", "top right", "bottom left", "bottom right"}[place]
	change := "which becomes " + blockPicture(step.Next[block])
	if step.Next[block] == block {
		change = "which stays as it is"
	}
	reason = fmt.Sprintf("%s at the %s of the block %s, %s: %s", stateName(state, 2), corner, blockPicture(block), change, fateName(state, next, 2))
	if rule.Flashes() {
		reason += " (shown as it differs from the flashing background)"
	}
	return next, reason
}

// blockPicture writes a block's upper row and then its lower one, as in "O./.O".
func blockPicture(block uint8) string {
	const marks = ".O"
	return string([]byte{marks[block&1], marks[block>>1&1], '/', marks[block>>2&1], marks[block>>3]})
}

// lineCell is Cell for a rule of one dimension. Its reason gives the true states, and not their differences from the background.
func lineCell(l *law.Law, g grid.Grid, generation *big.Int, stateNear func(dx, dy int) uint8) (next uint8, reason string) {
	line, states := l.Kind.(*law.Line), uint8(l.States)
	background := line.Background(g, generation)
	var cells []uint8
	var digits []byte
	for dx := -line.Range; dx <= line.Range; dx++ {
		state := (stateNear(dx, 0) + background) % states
		cells = append(cells, state)
		digits = append(digits, '0'+state)
	}
	state, index := cells[line.Range], line.Index(cells)
	seen := "in the middle of " + string(digits)
	if line.Base == 1 {
		seen += fmt.Sprint(", whose sum is ", index)
	}
	reason = fmt.Sprintf("%s %s: %s", stateName(state, l.States), seen, fateName(state, line.Next[index], l.States))
	nextBackground := line.Background(g, new(big.Int).Add(generation, big.NewInt(1)))
	if background != 0 || nextBackground != 0 {
		reason += " (shown as it differs from the background)"
	}
	return (line.Next[index] + states - nextBackground) % states, reason
}

func stateName(state uint8, states int) string {
	if states > 2 {
		return fmt.Sprint("state ", state)
	}
	return [...]string{"dead", "alive"}[state]
}

func fateName(state, next uint8, states int) string {
	switch {
	case states == 2:
		return [2][2]string{{"stays dead", "is born"}, {"dies", "survives"}}[state][next]
	case next == state:
		return "stays as it is"
	}
	return fmt.Sprint("becomes state ", next)
}
