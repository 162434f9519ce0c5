package chance

import (
	"math"
	"math/bits"
)

// gamma is the step of SplitMix64's counter.
const gamma = 0x9e3779b97f4a7c15

// mix is the function with which SplitMix64 turns its counter into an output.
func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// output returns output n, from 0, of SplitMix64 started at a key.
func output(key, n uint64) uint64 { return mix(key + (n+1)*gamma) }

// An Event happens or not to each cell in one generation, independently, with one probability.
type Event struct {
	key     uint64
	certain bool // the probability is 1
	count   int  // of the probability's binary digits after the point, up to its last 1
	tosses  [64]toss
}

// A toss is what decides the cells at one binary digit. The assembly reads it too.
type toss struct {
	multipliers [2]uint32
	// change is all ones if the digit differs from the one before. Summed over the tosses
	// at which a cell is still undecided, these give the digit at which it is decided.
	change uint64
}

func (e *Event) set(probability float64, key uint64) {
	e.key, e.certain, e.count = key, probability == 1, 0
	if e.certain {
		return
	}
	digits := uint64(math.Ldexp(probability, 64))
	e.count = 64 - bits.TrailingZeros64(digits)
	changes := digits ^ digits>>1
	for d := range e.count {
		m := output(^key, uint64(d))
		e.tosses[d] = toss{[2]uint32{uint32(m) | 1, uint32(m>>32) | 1}, -(changes >> (63 - d) & 1)}
	}
}

// Happens reports whether the event happens to one cell.
func (e *Event) Happens(x, y int64) bool {
	cell := []uint64{1 << (x & 63)}
	e.Keep(cell, x>>6, y)
	return cell[0] != 0
}

// Keep clears the bits of the cells to which the event does not happen. Bit i of words[r]
// is the cell (64*column + i, top + r). It tosses no coins for a word once all its set bits
// are decided, so the fewer they are, the quicker it is.
func (e *Event) Keep(words []uint64, column, top int64) {
	if e.certain {
		return
	} else if e.count == 0 {
		clear(words)
		return
	}
	counter := output(e.key, uint64(column)) + (uint64(top)+1)*gamma
	if groups := len(words) / 4; hasVectors && groups > 0 {
		keepVectors(&words[0], groups, counter, &e.tosses[0], e.count)
		words, counter = words[4*groups:], counter+4*uint64(groups)*gamma
	}
	for row, cells := range words {
		if cells != 0 {
			words[row] = keep(cells, mix(counter+uint64(row)*gamma), e.tosses[:e.count])
		}
	}
}

// keep returns those of a word's cells to which an event happens, given the word's output.
func keep(undecided, h uint64, tosses []toss) (kept uint64) {
	const untested = 4 // most words need more, and to stop sooner would be a branch that cannot be predicted
	low, high := h&(1<<32-1), h>>32
	for d := range tosses {
		t := &tosses[d]
		kept ^= undecided & t.change
		undecided &^= low*uint64(t.multipliers[0]) ^ bits.RotateLeft64(high*uint64(t.multipliers[1]), 32)
		if d >= untested && undecided == 0 {
			break
		}
	}
	return kept &^ undecided // all further digits are 0
}
