package main

import (
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Two generations of a tile are too long a chain for the processor to overlap with the next tile's. So they are
// cut into stages, and a batch of windows waits in memory between them. Most circuits have two stages, each with a
// generation. Life has three, cut after each generation's sums of rows: those can then be read from memory a word
// further on, which spares the shuffles that would rotate them.

// waitingBytes returns the size of a window that waits. Its cells come first.
func (c windowCircuit) waitingBytes() int {
	if c.hasThreeStages {
		return 4 * windowBytes
	}
	return windowBytes
}

// lastStep returns the next generation of a window that waits for the last stage.
func (c windowCircuit) lastStep(rule reg.Register, scratch, at Mem) window {
	if c.hasThreeStages {
		return lifeFromSums(at)
	}
	return c.step(rule, scratch, at, windowAt(at))
}

// sumPlaces has, for each vector of a window, where the two bits of its sums wait, counted in vectors.
// The sums of the first and last vectors are also needed rotated, and are read for that a word later or earlier.
// Going back, a copy is stored beside them, on the side that copy gives, to supply the word that wraps round.
// Going forth that word is past the window's edge, and may be anything. No such read crosses a cache line.
var sumPlaces = [len(window{})]struct{ ones, twos, copy int }{{4, 6, +1}, {8, 9, 0}, {10, 11, 0}, {13, 15, -1}}

// storeWithSums leaves a window to wait, with the sum of each cell and the two beside it.
func storeWithSums(h half, w window, at Mem) {
	for _, i := range neededFirst {
		move(w[i], at.Offset(i*vectorBytes))
		s, place := addRow(w[i]), sumPlaces[i]
		store := func(further int) {
			move(s.ones, at.Offset((place.ones+further)*vectorBytes))
			move(s.twos, at.Offset((place.twos+further)*vectorBytes))
		}
		store(0)
		if h == back && place.copy != 0 {
			store(place.copy)
		}
	}
}

// addRow takes one instruction fewer than add would, in a longer chain. Where a cell differs
// from its neighbour to the east, that neighbour differs from its own to the west.
func addRow(cells value) sum {
	east := beside(cells, 1)
	unlikeEast := xor(cells, east)
	unlikeWest := beside(unlikeEast, -1)
	return sum{xor(unlikeWest, east), xor(cells, and(unlikeEast, unlikeWest))}
}

// lifeFromSums returns the next generation of what storeWithSums left.
func lifeFromSums(at Mem) (next window) {
	line := func(i, words int) sum {
		from := at.Offset(4 * words)
		return sum{copyOf(from.Offset(sumPlaces[i].ones * vectorBytes)), copyOf(from.Offset(sumPlaces[i].twos * vectorBytes))}
	}
	const previous, following = -1, 1 // the words to rotate by
	cells, line1, line2 := windowAt(at), line(1, 0), line(2, 0)
	next[0], next[1] = lifePair(line(3, previous), line(0, 0), line1, line2, cells[0], cells[1])
	next[2], next[3] = lifePair(line1, line2, line(3, 0), line(0, following), cells[2], cells[3])
	return next
}
