package rule

import (
	"image/color"
	"slices"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/text"
)

// What the fixtures of an Investigator rule, states 2 to 20, do to the cells beside them.
var (
	killers        = setOf(2, 3, 6, 7, 14, 16)
	parents        = setOf(8, 9, 12, 13, 14)
	quietParents   = setOf(15, 16) // they allow a birth only beside state 1
	aliveToAll     = setOf(1, 2, 4, 6, 8, 10, 12, 15, 16)
	aliveToTheLive = aliveToAll | setOf(18, 20)
	aliveToTheDead = aliveToAll | setOf(17, 19)
)

// swapsWith has the fixtures that change places every generation.
var swapsWith = map[uint8]uint8{6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19}

var investigator = suffix{
	name: "Investigator", legend: investigatorLegend(), trails: [][2]uint8{{0, 1}, {0, 1}}, decide: plainRule.decideInvestigator,
	colors: `000000 00ec5b 00c0fe fe0000 fefefe 4b4b4b ef29fe 400080 fee600 968000 82c800
		007828 fe8c00 8c4600 0000fe c0c0c0 808080 fe708c ae00a8 00987f 00493b`,
	clauses: []string{
		"State 1 is alive. States 2 to 20 are fixtures, which ignore their neighbours: 6 and 7, 10 and 11, 12 and 13, and 19 and 20 swap every generation, and the rest never change.",
		"Fixtures 2, 4, 6, 8, 10, 12, 15 and 16 count as alive. So do 17 and 19 to a dead cell, and 18 and 20 to a live one.",
		"A live cell beside 2, 3, 6, 7, 14 or 16 dies. A dead cell beside 8, 9, 12, 13 or 14 is born; otherwise one beside 15 or 16 can be born only if it is also beside state 1.",
	},
}

func investigatorLegend() []law.State {
	legend := []law.State{{Name: "dead"}, {Name: "alive", Live: true}}
	for range 19 {
		legend = append(legend, law.State{Name: "a fixture", Obstructs: true})
	}
	return legend
}

// decideInvestigator steps a block's centre under the rule's Investigator form.
func (r plainRule) decideInvestigator(b *law.Block) law.Decision {
	state, around, counted := b[law.C], r.around(b), aliveToTheDead
	switch {
	case swapsWith[state] != 0:
		return because("whatever its neighbours", swapsWith[state])
	case state > 1:
		return because("whatever its neighbours", state)
	case state == 1 && around&killers != 0:
		return because("beside a fixture that kills", 0)
	case state == 1:
		counted = aliveToTheLive
	case around&parents != 0:
		return because("beside a fixture that gives birth", 1)
	case around&quietParents != 0 && !around.has(1):
		return because("beside a fixture that allows a birth only beside state 1", 0)
	}
	d := law.Decision{Alive: placesIn(counted, b)}
	if r.table[d.Alive] {
		d.Next = 1
	}
	return d
}

// olderInvestigators are the rule files that the Investigator suffix replaced, by their folded names.
var olderInvestigators = map[string]struct {
	plain string
	// ownName is for a rule with seven states, which are not numbered as Investigator's are.
	ownName string
}{
	"stateinvestigator":      {plain: "Life"},
	"leapinvestigator":       {plain: "B2n3/S23-q"},
	"eightinvestigator":      {plain: "B3/S238"},
	"pedestrianinvestigator": {plain: "B38/S23"},
	"merryinvestigator":      {plain: "B3-eq4ciqt5ky/S2-c3-k4yz5i8"},
	"extendedlife":           {"Life", "ExtendedLife"},
	"extendedtlife":          {"B3/S23-i4q", "ExtendedTLife"}, // as Golly reads its own B3/S23-i34q
}

// olderInvestigator returns the law that has one of those names, or nil.
func olderInvestigator(name string) *law.Law {
	older, found := olderInvestigators[text.FoldName(name)]
	if !found {
		return nil
	}
	l, _ := parseSuffixed(older.plain + investigator.name) // a test parses them all
	if older.ownName == "" {
		return l
	}
	renumbered := []uint8{0, 1, 9, 3, 14, 5, 4}
	extended := law.FromDecisions(func(b *law.Block) law.Decision {
		var block law.Block
		for place, state := range b {
			block[place] = renumbered[state]
		}
		d := l.Decide(&block)
		d.Next = uint8(slices.Index(renumbered, d.Next))
		return d
	}, law.Moore, l.Legend[:len(renumbered)])
	extended.Spelling = older.ownName
	extended.Plain = l.Plain
	extended.Clauses = append(slices.Clip(l.Plain.Clauses),
		"State 1 is alive, and 2 to 6 never change. A dead cell beside 2 or 4 is born, and a live one beside 3 or 4 dies. State 6 counts as alive, and 5 as dead.")
	extended.Colors = map[uint8]color.RGBA{}
	for state, as := range renumbered {
		extended.Colors[uint8(state)] = l.Colors[as]
	}
	return extended
}
