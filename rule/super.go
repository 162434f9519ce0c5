package rule

import (
	"math/bits"

	"lifelab.example/life/internal/model/law"
)

// superLegend is the states of a Super rule. The odd ones are alive. A History rule has the first seven.
var superLegend = []law.State{
	{Name: "dead"},
	{Name: "alive", Live: true},
	{Name: "once alive"},
	{Name: "marked and alive", Live: true},
	{Name: "marked and dead"},
	{Name: "alive from the start", Live: true},
	{Name: "a boundary", Obstructs: true},
	{Name: "alive, with the second mark", Live: true},
	{Name: "dead, with the second mark"},
	{Name: "alive, in the second colour", Live: true},
	{Name: "the second colour's trail"},
	{Name: "alive, in the third colour", Live: true},
	{Name: "the third colour's trail"},
	withoutTrail, {Name: "a label that lasts one generation"},
	withoutTrail, {Name: "a label that burns away"},
	withoutTrail, cyclingLabel,
	withoutTrail, cyclingLabel,
	withoutTrail, cyclingLabel,
	withoutTrail, {Name: "a hidden label"},
	withoutTrail,
}

var (
	withoutTrail = law.State{Name: "alive, leaving no trail", Live: true}
	cyclingLabel = law.State{Name: "a label that cycles through three colours"}
)

const (
	boundary                   = 6
	firstWithoutTrail          = 13
	oddStates         stateSet = 0xaaaaaaaa
)

// superTrails covers the states below the boundary.
var superTrails = [][2]uint8{{0, 1}, {2, 1}, {2, 1}, {4, 3}, {4, 3}, {4, 5}}

var history = suffix{
	name: "History", legend: superLegend[:boundary+1], trails: superTrails, decide: plainRule.decideSuper,
	colors: "101014 40e060 203090 f4f4f4 e04040 f0d840 707070",
	clauses: []string{
		"States 1, 3 and 5 are alive. State 2 was once alive, and 4 is a marked cell that is dead.",
		"State 6 is a boundary: it never changes, and it kills the live cells beside it.",
	},
}

var super = suffix{
	name: "Super", legend: superLegend, trails: superTrails, decide: plainRule.decideSuper,
	colors: `303030 00ff00 0000a0 ffd8ff ff0000 ffff00 606060 ff69b4 800080 00bfff 004080 40e0d0 008040
		ffffff ff6347 fa8072 db7093 ffa500 f5deb3 00ffff c0c0c0 c0ff80 ffb6c1 00ff7f 010101 ff007f`,
	clauses: []string{
		"The odd states, 1 to 25, are alive, and the even ones dead.",
		"States 1, 9 and 11 leave the trails 2, 10 and 12 when they die; 13 and above leave none. States 3 and 4, and 7 and 8, mark a place, alive and dead. State 5 dies to 4.",
		"A newborn cell takes a state of 9 or more from its live neighbours if they agree on it. Otherwise it is 1, or 13 if none of them is 1, 3, 5, 9 or 11.",
		"State 6 is a boundary: it never changes, it kills the live cells beside it, and it clears 7, 8, and 13 and above.",
		"The even states from 14 are labels. 14 lasts one generation, and 16 turns to 14 beside it or a live cell. 18, 20 and 22 chase each other, and the hidden 24 turns to 18 beside 14, 18 or a live cell.",
	},
}

// decideSuper steps a block's centre under the rule's Super form, which for states up to 6 is its History form.
func (r plainRule) decideSuper(b *law.Block) law.Decision {
	state, around, alive := b[law.C], r.around(b), placesIn(oddStates, b)
	wasAlive, willLive := state%2 == 1, r.table[alive]
	byCount := func(next uint8) law.Decision { return law.Decision{Next: next, Alive: alive} }
	switch {
	case state == boundary:
		return because("whatever its neighbours", state)
	case around.has(boundary) && (state == 7 || state == 8 || state >= firstWithoutTrail):
		return because("beside a boundary", 0)
	case around.has(boundary) && wasAlive:
		return because("beside a boundary", afterDeath(state))
	case wasAlive && !willLive:
		return byCount(afterDeath(state))
	case wasAlive:
		return byCount(state)
	case willLive && (state == 4 || state == 8): // a mark stays
		return byCount(state - 1)
	case willLive:
		return byCount(inherited(around & oddStates))
	case state == 14:
		return because("not born", 0)
	case state == 16 && around&(oddStates|setOf(14)) != 0:
		return because("beside a live cell or state 14", 14)
	case state == 18 && around.has(22):
		return because("beside state 22", 22)
	case state == 20 && around.has(18):
		return because("beside state 18", 18)
	case state == 22 && around.has(20):
		return because("beside state 20", 20)
	case state == 24 && around&(oddStates|setOf(14, 18)) != 0:
		return because("beside a live cell, or state 14 or 18", 18)
	}
	return byCount(state)
}

// afterDeath returns what a live state leaves behind.
func afterDeath(state uint8) uint8 {
	switch {
	case state == 5:
		return 4
	case state >= firstWithoutTrail:
		return 0
	}
	return state + 1
}

// inherited returns a newborn's state, from those of its live neighbours.
func inherited(parents stateSet) uint8 {
	highest := uint8(bits.Len32(uint32(parents)) - 1)
	switch others := parents &^ (1 << highest); {
	case others == 0 && highest >= 9,
		others == setOf(3) && highest >= firstWithoutTrail,
		others == setOf(7) && (highest == 9 || highest == 11):
		return highest
	case parents&setOf(1, 3, 5, 9, 11) == 0:
		return firstWithoutTrail
	}
	return 1
}
