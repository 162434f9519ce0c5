package search

import (
	"math/bits"

	"lifelab.example/life/internal/model/law"
)

// A partialBlock is what is known of a 3x3 block: a digit in base 3 for each of its cells.
type partialBlock uint16

// The digits of a partialBlock.
const (
	unknown partialBlock = iota
	dead
	live
)

var placeValues = [9]partialBlock{1, 3, 9, 27, 81, 243, 729, 2187, 6561}

// A constraint is a condition on a block. Under each of them its centre does not change.
type constraint int

const (
	stable        constraint = iota
	liveCentre               // the centre is alive, which ties its neighbours into one object
	crowdedCentre            // so does a dead centre that only some of its live neighbours would bring to life
	constraints
)

// blockBounds holds lower bounds for the backtracker, for each partialBlock.
type blockBounds [3 * 6561]struct {
	minLive [constraints]uint8 // how many unknown cells must be alive to satisfy each constraint
	unknown uint16             // a bit for each unknown cell
}

func newBlockBounds(table *law.Table) *blockBounds {
	const impossible = 200 // more cells than any search has
	bounds := new(blockBounds)
	for block := len(bounds) - 1; block >= 0; block-- { // a block of which more is known has a greater number
		b := &bounds[block]
		var alive law.Set
		for place, value := range placeValues {
			if state := partialBlock(block) / value % 3; state == unknown {
				b.unknown |= 1 << place
			} else if state == live {
				alive |= law.SetOf(place)
			}
		}
		for c := range constraints {
			if b.unknown != 0 {
				value := placeValues[bits.TrailingZeros16(b.unknown)]
				b.minLive[c] = min(bounds[block+int(dead*value)].minLive[c], bounds[block+int(live*value)].minLive[c]+1)
			} else if !c.isSatisfied(table, alive) {
				b.minLive[c] = impossible
			}
		}
		if !alive.Has(law.C) { // an unknown centre is tried alive from a neighbouring block instead
			b.minLive[liveCentre] = impossible
		}
	}
	return bounds
}

func (c constraint) isSatisfied(table *law.Table, alive law.Set) bool {
	if table[alive] != alive.Has(law.C) || c != stable && alive.Has(law.C) != (c == liveCentre) {
		return false
	}
	for subset := alive; c == crowdedCentre && !table[subset]; subset = (subset - 1) & alive {
		if subset == 0 {
			return false
		}
	}
	return true
}
