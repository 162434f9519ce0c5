package rule

import (
	"cmp"
	"errors"
	"image/color"
	"regexp"
	"slices"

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

var historySuffix = regexp.MustCompile(`(?i)history$`)

// parseHistory reads a rule of range 1, or its name, with "History" after it.
func parseHistory(text string) (*law.Law, error) {
	base := historySuffix.ReplaceAllString(text, "")
	base = cmp.Or(knownSpelling(base), base)
	if !range1Syntax.MatchString(base) {
		return nil, ErrUnknown
	}
	r, err := parseRange1Rule(base)
	switch {
	case err != nil:
		return nil, err
	case r.states > 2:
		return nil, errors.New("only a rule of two states can have History")
	case r.table[0]:
		return nil, unsupportedError("History rules with birth on no neighbours")
	case r.spelling == "B3/S23":
		r.spelling = "Life"
	}
	l := law.FromFunction(r.nextWithHistory, historyBoundary+1)
	l.Spelling = r.spelling + "History"
	l.Colors = historyColors
	l.Clauses = slices.Concat(r.clauses, []string{
		"States 1, 3 and 5 are alive. State 2 was once alive, and 4 is a marked cell that is dead.",
		"State 6 is a boundary: it never changes, and it kills the live cells beside it."})
	return l, nil
}

// nextWithHistory returns the next state of a block's centre under the rule's History form.
func (r range1Rule) nextWithHistory(b *law.Block) uint8 {
	var alive, boundary law.Set
	for place, state := range b {
		if state%2 == 1 {
			alive |= law.SetOf(place)
		} else if state == historyBoundary {
			boundary |= law.SetOf(place)
		}
	}
	state := b[law.C]
	switch wasAlive, willLive := state%2 == 1, r.table[alive]; {
	case state == historyBoundary, !wasAlive && !willLive:
		return state
	case state == historyMarkedOff:
		return historyMarked
	case !wasAlive:
		return historyAlive
	case willLive && boundary&r.neighbours == 0:
		return state
	case state == historyAlive:
		return historyOnceAlive
	}
	return historyMarkedOff
}
