package rule

import (
	"fmt"
	"math/bits"
	"strconv"

	"lifelab.example/life/internal/model/law"
)

// parseWolfram reads an elementary rule that draws its history down the plane, as in Golly and LifeViewer.
func parseWolfram(text string) (*law.Law, error) {
	parsed, err := strconv.ParseUint(text[1:], 10, 8)
	if err != nil {
		return nil, fmt.Errorf("a Wolfram rule's number must be 0 to 255, not %s", text[1:])
	}
	number := uint8(parsed)
	var l *law.Law
	const staysLit = 0x80 // the bit for three live cells
	switch {
	case number%2 == 0:
		l = wolframTable(number)
	case number&staysLit != 0:
		l = wolframTable(^bits.Reverse8(number))
		l.Clauses = append(l.Clauses, "Empty rows would come alive and stay so. The cells shown are the holes in that live background.")
	default:
		l = law.FromFunction(flashingWolfram(number), 3)
		l.Clauses = []string{"Rows are dark and lit by turns. State 1 is a live cell in a dark row, and state 2 a dead cell in a lit one.",
			"An empty cell with nothing beside or below it follows from the three cells above it. The others never change."}
	}
	l.Spelling = fmt.Sprint("W", number)
	l.Clauses = append([]string{fmt.Sprintf("Wolfram's one-dimensional rule %d, with each generation drawn under the last.", number)}, l.Clauses...)
	return l, nil
}

// wolframTable returns the law of an even number.
func wolframTable(number uint8) *law.Law {
	const rowAbove = 6 // the shift that leaves NW, N and NE
	l := law.FromTable(law.NewTable(func(alive law.Set) bool {
		return alive.Has(law.C) || number>>(alive>>rowAbove)&1 == 1
	}), 2)
	l.Clauses = []string{"A dead cell is born according to the three cells above it. Live cells never die."}
	return l
}

// flashingWolfram returns the function of an odd number under which a live row dies.
func flashingWolfram(number uint8) law.Function {
	const liveInDark, deadInLit = 1, 2
	return func(b *law.Block) uint8 {
		if b[law.W]|b[law.C]|b[law.E]|b[law.SW]|b[law.S]|b[law.SE] != 0 {
			return b[law.C]
		}
		var above [3]uint8 // for each state, a bit for each cell above that has it
		for place := law.NW; place <= law.NE; place++ {
			above[b[place]] |= 1 << (law.NE - place)
		}
		switch {
		case above[deadInLit] == 0 && number>>above[liveInDark]&1 == 0:
			return deadInLit
		case above[liveInDark] == 0 && number>>(7-above[deadInLit])&1 == 1:
			return liveInDark
		}
		return 0
	}
}
