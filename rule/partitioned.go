package rule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/law"
)

var partitionedSyntax = lazy.Compile(`(?i)^2pca4,`)

// A partitioned cell has four parts, each of which may hold a particle. Its state is the sum of those that do.
const (
	southPart = 1 << iota
	westPart
	northPart
	eastPart
	partitionedStates
)

// parsePartitioned reads one of Morita's partitioned automata, in LifeViewer's notation: 2PCA4, and what each state becomes.
func parsePartitioned(text string) (*law.Law, error) {
	numbers := strings.Split(text, ",")[1:]
	if len(numbers) != partitionedStates {
		return nil, fmt.Errorf("2PCA4 is followed by %d numbers, not %d", partitionedStates, len(numbers))
	}
	var table [partitionedStates]uint8
	for i, number := range numbers {
		state, err := strconv.ParseUint(number, 10, 4)
		if err != nil {
			return nil, fmt.Errorf("%s is not a state from 0 to 15", quote(number))
		}
		table[i], numbers[i] = uint8(state), fmt.Sprint(state)
	}
	if table[0] != 0 {
		return nil, errors.New("its first number must be 0, so that empty space stays empty")
	}
	legend, arrivals := make([]law.State, partitionedStates), make([]string, partitionedStates)
	for state := range legend {
		legend[state].Name = partsOf(state)
		arrivals[state] = fmt.Sprintf("where what arrives makes %d (%s)", state, partsOf(state))
	}
	l := law.FromDecisions(func(b *law.Block) law.Decision {
		// Each particle crosses its own side of its cell, and so arrives in the opposite part of the neighbour.
		arrived := (b[law.N]&southPart|b[law.E]&westPart)<<2 | (b[law.S]&northPart|b[law.W]&eastPart)>>2
		return because(arrivals[arrived], table[arrived])
	}, law.VonNeumann, legend)
	l.Spelling = "2PCA4," + strings.Join(numbers, ",")
	l.Clauses = []string{
		"A cell has four parts, each of which may hold a particle. Its state adds 1 for the south part, 2 for the west, 4 for the north and 8 for the east.",
		"Each particle crosses to the neighbour on its side. Those that arrive in a cell make a state n, and the cell becomes the rule's number n, counted from 0.",
	}
	return l, nil
}

// partsOf names a state's particles.
func partsOf(state int) string {
	var sides []string
	for bit, side := range []string{"south", "west", "north", "east"} {
		if state>>bit&1 == 1 {
			sides = append(sides, side)
		}
	}
	if sides == nil {
		return "no particle"
	}
	return strings.Join(sides, ", ")
}
