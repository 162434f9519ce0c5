package rule

import (
	"errors"
	"image/color"

	"lifelab.example/life/internal/model/law"
)

// The states of a History rule. The odd ones are alive.
const (
	historyAlive     = 1
	historyOnceAlive = 2
	historyMarked    = 3
	historyMarkedOff = 4
	historyStart     = 5
	historyBoundary  = 6
)

var historyColors = map[uint8]color.RGBA{
	0:                {0x10, 0x10, 0x14, 0xff},
	historyAlive:     {0x40, 0xe0, 0x60, 0xff},
	historyOnceAlive: {0x20, 0x30, 0x90, 0xff},
	historyMarked:    {0xf4, 0xf4, 0xf4, 0xff},
	historyMarkedOff: {0xe0, 0x40, 0x40, 0xff},
	historyStart:     {0xf0, 0xd8, 0x40, 0xff},
	historyBoundary:  {0x70, 0x70, 0x70, 0xff},
}

// parseHistory reads what stands before "History".
func parseHistory(base string) (*law.Law, error) {
	if known, ok := findKnown(base); ok {
		base = known.Spelling
	}
	if !nearShape.MatchString(base) {
		return nil, ErrUnknown
	}
	near, err := parseNearRule(base)
	switch {
	case err != nil:
		return nil, err
	case near.states > 2:
		return nil, errors.New("only a rule of two states can have History")
	case near.table[0]:
		return nil, unsupportedError("History rules with birth on no neighbours")
	case near.spelling == "B3/S23":
		near.spelling = "Life"
	}
	l := law.FromFunction(near.nextWithHistory, historyBoundary+1)
	l.Spelling, l.Colors, l.Clauses = near.spelling+"History", historyColors, near.clauses
	l.Clauses = append(l.Clauses,
		"States 1, 3 and 5 are alive. State 2 was once alive, and 4 is a marked cell that is dead.",
		"State 6 is a boundary: it never changes, and it kills the live cells beside it.")
	return l, nil
}

func (near nearRule) nextWithHistory(b *law.Block) uint8 {
	var alive, boundary law.Set
	for place, state := range b {
		if state%2 == 1 {
			alive |= law.SetOf(place)
		} else if state == historyBoundary {
			boundary |= law.SetOf(place)
		}
	}
	state, thrives := b[law.C], near.table[alive]
	switch wasAlive := state%2 == 1; {
	case state == historyBoundary, !wasAlive && !thrives:
		return state
	case state == historyMarkedOff:
		return historyMarked
	case !wasAlive:
		return historyAlive
	case thrives && boundary&near.neighbours == 0:
		return state
	case state == historyAlive:
		return historyOnceAlive
	}
	return historyMarkedOff
}
