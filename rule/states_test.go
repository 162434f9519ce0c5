package rule

import (
	"slices"
	"testing"

	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

func TestPlainRulesAndLiveStates(t *testing.T) {
	for text, want := range map[string]struct {
		plain string
		live  []uint8
	}{
		"LifeHistory":                      {"B3/S23", []uint8{1, 3, 5}},
		"B36/S23Super":                     {"B36/S23", []uint8{1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25}},
		"B2/S34HInvestigator":              {"B2/S34H", []uint8{1}},
		"ExtendedLife":                     {"B3/S23", []uint8{1}},
		"MAPFgFoF2gXgH5oF4B+gH4A6AHistory": {"MAPFgFoF2gXgH5oF4B+gH4A6A/2", []uint8{1, 3, 5}},
	} {
		l := MustParse(text).law()
		var live []uint8
		for state := range uint8(l.States) {
			if l.IsLive(state) {
				live = append(live, state)
			}
		}
		if l.Plain.Spelling != want.plain || !slices.Equal(live, want.live) {
			t.Errorf("%s follows %s in the states %v, want %v", text, l.Plain.Spelling, live, want)
		}
	}
}

func TestOlderInvestigators(t *testing.T) {
	for name := range olderInvestigators {
		if _, err := Parse(name); err != nil {
			t.Error(err)
		}
	}
	next := MustParse("ExtendedLife").law().Function()
	for block, want := range map[law.Block]uint8{
		{law.N: 2}: 1, {law.N: 4}: 1, {law.N: 5}: 0, {6, 6, 6}: 1, {1, 1, 3, law.C: 1}: 0, {1, 1, 5, law.C: 1}: 1, {law.C: 6}: 6,
	} {
		if got := next(&block); got != want {
			t.Errorf("in ExtendedLife %v gives %d, want %d", block, got, want)
		}
	}
}

func TestArrowsTurnWithTheCells(t *testing.T) {
	l := MustParse("Nobili32").law()
	for transform, want := range map[geometry.Transform][]uint8{
		geometry.Identity:  {8, 9, 14, 19, 24, 25, 29, 30, 31},
		geometry.Clockwise: {8, 12, 13, 18, 23, 25, 30, 29, 31},
		geometry.LeftRight: {8, 11, 14, 17, 24, 25, 29, 30, 31},
		geometry.TopBottom: {8, 9, 16, 19, 22, 25, 29, 30, 31},
		geometry.Diagonal:  {8, 12, 15, 18, 21, 25, 30, 29, 31},
	} {
		after := l.StatesAfter(transform.Apply)
		for i, state := range []uint8{8, 9, 14, 19, 24, 25, 29, 30, 31} {
			if after[state] != want[i] {
				t.Errorf("%v takes state %d to %d, want %d", transform, state, after[state], want[i])
			}
		}
	}
	if after := MustParse("LifeSuper").law().StatesAfter(geometry.Clockwise.Apply); after != nil {
		t.Errorf("LifeSuper's states turn to %v", after)
	}
}
