package logic

import (
	"slices"

	"lifelab.example/life/internal/model/law"
)

// features are the signals from which a rule is built. Together they tell apart any two blocks that the rule does.
type features struct {
	network
	rule    truth
	signals []Signal
	samples truth // one block for each combination of the signals' values
}

// featuresOf returns the features of the narrowest family that a rule belongs to.
func featuresOf(table *law.Table) features {
	inputs, rule := placeInputs(table)
	families := []func(*network) []Signal{vonNeumann, hexagonal, isotropic, arbitrary}
	if counts, ok := table.Counts(); ok && counts.Neighbours == law.Moore {
		inputs, rule = summedInputs(counts)
		families = []func(*network) []Signal{total}
	}
	for _, family := range families {
		n := inputs.clone()
		signals := family(n)
		if samples, ok := n.sample(signals, &rule); ok {
			return features{*n, rule, signals, samples}
		}
	}
	panic("unreachable: the last family decides any rule")
}

// placeInputs returns a network whose inputs are the places of the block, and the rule's truth.
func placeInputs(table *law.Table) (n network, rule truth) {
	n.gates = make([]Gate, Inputs)
	for place := range Inputs {
		n.truths = append(n.truths, tabulate(func(block int) bool { return law.Set(block).Has(place) }))
	}
	return n, tabulate(func(block int) bool { return table[block] })
}

// summedInputs is placeInputs for a summed circuit. A block is then a bit for each input.
func summedInputs(counts law.Counts) (n network, rule truth) {
	sum := func(block int, line Signal) int { return block >> line & 3 }
	// The cell is in one of the two shared lines. A block that denies that stands for one that does not.
	isAlive := func(block int) bool {
		shared := sum(block, FirstOnes) + sum(block, SecondOnes)
		return shared == 6 || shared > 0 && block>>Cell&1 == 1
	}
	n = network{summed: true, gates: make([]Gate, Inputs), truths: make([]truth, Inputs)}
	for input := range Cell {
		n.truths[input] = tabulate(func(block int) bool { return block>>input&1 == 1 })
	}
	n.truths[Cell] = tabulate(isAlive)
	return n, tabulate(func(block int) bool {
		count := sum(block, OuterOnes) + sum(block, FirstOnes) + sum(block, SecondOnes)
		if isAlive(block) {
			return counts.Survival>>(count-1)&1 == 1
		}
		return counts.Birth>>count&1 == 1
	})
}

// sample returns a block for each combination of some signals' values, and whether those decide a rule.
func (n *network) sample(signals []Signal, rule *truth) (samples truth, decide bool) {
	left := truth{ones, ones, ones, ones, ones, ones, ones, ones}
	for word := range left {
		for left[word] != 0 {
			block := left[word] & -left[word]
			alike := left
			for _, s := range signals {
				if t := &n.truths[s]; t[word]&block != 0 {
					alike.set(And, &alike, t)
				} else {
					alike.set(AndNot, &alike, t)
				}
			}
			if !rule.covers(&alike) && !rule.avoids(&alike) {
				return samples, false
			}
			samples[word] |= block
			left.set(AndNot, &left, &alike)
		}
	}
	return samples, true
}

// The places of the block, as inputs.
const (
	nw Signal = iota
	north
	ne
	west
	centre
	east
	sw
	south
	se
)

// addThree returns whether an odd number of three signals are true, whether they differ, and whether most are true.
func (n *network) addThree(a, b, c Signal) (odd, differ, most Signal) {
	ab := n.add(Xor, a, b)
	odd, differ = n.add(Xor, ab, c), n.add(Or, ab, n.add(Xor, b, c))
	return odd, differ, n.add(Xor, odd, differ)
}

// total counts the whole block, from the inputs of a summed circuit.
func total(n *network) []Signal {
	odd, onesDiffer, carry := n.addThree(FirstOnes, SecondOnes, OuterOnes)
	oddTwos, twosDiffer, mostTwos := n.addThree(FirstTwos, SecondTwos, OuterTwos)
	twos, fours := n.add(Xor, oddTwos, carry), n.add(Xor, mostTwos, n.add(And, oddTwos, carry))
	return append(likeLife(n), Cell, odd, twos, fours, onesDiffer, carry, oddTwos, twosDiffer, mostTwos)
}

// likeLife returns the signals of Life's smallest known circuit, from which many rules are only a few gates away.
func likeLife(n *network) []Signal {
	ones, twos, bothTwos := n.add(Xor, FirstOnes, SecondOnes), n.add(Xor, FirstTwos, SecondTwos), n.add(And, FirstTwos, SecondTwos)
	odd, onesDiffer := n.add(Xor, ones, OuterOnes), n.add(Or, ones, n.add(Xor, SecondOnes, OuterOnes))
	low := n.add(Xor, n.add(Or, n.add(Xor, twos, FirstOnes), onesDiffer), bothTwos)
	high := n.add(Xor, n.add(Xor, twos, OuterTwos), onesDiffer)
	threeOrFour := n.add(AndNot, low, high)
	return []Signal{low, high, threeOrFour, n.add(And, threeOrFour, n.add(Or, Cell, odd))}
}

// A ring is the four edges of the block, or its four corners, in order round it.
type ring [4]Signal

// shape returns how many of a ring's cells are alive, as three bits, and other signals that a turn or a reflection leaves alone.
func (n *network) shape(r ring) []Signal {
	odd1, odd2 := n.add(Xor, r[0], r[2]), n.add(Xor, r[1], r[3])
	both1, both2 := n.add(And, r[0], r[2]), n.add(And, r[1], r[3])
	adjacent, oneOpposite := n.add(And, odd1, odd2), n.add(Xor, both1, both2)
	return []Signal{n.add(Xor, odd1, odd2), n.add(Or, adjacent, oneOpposite), n.add(And, both1, both2), adjacent, oneOpposite}
}

func vonNeumann(n *network) []Signal { return append(n.shape(ring{north, east, south, west}), centre) }

// hexagonal counts six neighbours.
func hexagonal(n *network) []Signal {
	ones1, _, twos1 := n.addThree(nw, north, west)
	ones2, _, twos2 := n.addThree(east, south, se)
	twos, differ, fours := n.addThree(twos1, twos2, n.add(And, ones1, ones2))
	return []Signal{n.add(Xor, ones1, ones2), twos, differ, fours, centre}
}

// isotropic gives the shapes of the edges and of the corners, and how they lie to each other.
func isotropic(n *network) []Signal {
	edges, corners := n.shape(ring{north, east, south, west}), n.shape(ring{nw, ne, se, sw})
	and := func(a, b Signal) Signal { return n.add(And, a, b) }
	xor := func(a, b Signal) Signal { return n.add(Xor, a, b) }
	// The parities of: the live pairs of an edge and a corner beside it; the live corners between live edges; the full sides.
	pairs := xor(and(xor(north, west), corners[0]), xor(and(xor(east, west), xor(ne, se)), and(xor(north, south), xor(sw, se))))
	bends := xor(and(north, xor(and(nw, west), and(ne, east))), and(south, xor(and(sw, west), and(se, east))))
	sides := xor(and(nw, xor(and(north, ne), and(west, sw))), and(se, xor(and(east, ne), and(south, sw))))
	return slices.Concat([]Signal{centre, pairs, bends, sides, xor(bends, sides)}, edges, corners)
}

func arbitrary(*network) []Signal { return []Signal{nw, north, ne, west, centre, east, sw, south, se} }
