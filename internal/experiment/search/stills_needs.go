package search

import (
	"math/bits"

	"lifelab.example/life/internal/model/law"
)

// A view is what is known of a block, with a digit in base 3 for each place.
type view uint16

const (
	unknown view = iota
	dead
	live
	views = 19683
)

var digits = [9]view{1, 3, 9, 27, 81, 243, 729, 2187, 6561}

// needs says, for each view, the fewest unknown places that must be alive for each aim.
type needs [views]struct {
	cells   [aims]uint8
	unknown uint16 // with a bit for each place
}

// An aim is something to be made of a block. Each keeps its centre from changing.
type aim int

const (
	steady  aim = iota
	touched     // the centre is alive, which ties its neighbours into one object
	crowded     // so does a dead one that only some of them would bring to life
	aims
)

const hopeless = 200

func newNeeds(table *law.Table) *needs {
	n := new(needs)
	for v := view(views - 1); ; v-- { // a view that knows more has a greater number
		var alive law.Set
		for place, digit := range digits {
			if state := v / digit % 3; state == unknown {
				n[v].unknown |= 1 << place
			} else if state == live {
				alive |= law.SetOf(place)
			}
		}
		for aim := range aims {
			if n[v].unknown != 0 {
				digit := digits[bits.TrailingZeros16(n[v].unknown)]
				n[v].cells[aim] = min(n[v+dead*digit].cells[aim], n[v+live*digit].cells[aim]+1)
			} else if !aim.isMet(table, alive) {
				n[v].cells[aim] = hopeless
			}
		}
		if !alive.Has(law.C) { // if it comes alive, that is tried from a block that is touched already
			n[v].cells[touched] = hopeless
		}
		if v == 0 {
			return n
		}
	}
}

func (a aim) isMet(table *law.Table, alive law.Set) bool {
	if table[alive] != alive.Has(law.C) || a != steady && alive.Has(law.C) != (a == touched) {
		return false
	}
	for some := alive; a == crowded && !table[some]; some = (some - 1) & alive {
		if some == 0 {
			return false
		}
	}
	return true
}
