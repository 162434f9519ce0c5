// Package chance defines the random bits of a run in which cells follow the rule only
// by chance, or are flipped by noise. The bits are a released format: a saved board goes
// on, in any later release, as it would have in this one.
//
// They are counter-based: each is computed from the seed, the generation and the cell,
// with no state that passes from one to the next. Output n of SplitMix64 from a key,
//
//	S(key, n) = mix(key + (n+1) * 0x9e3779b97f4a7c15)    modulo 2^64,
//
// can be had without those before it. For the step from generation g, an event has the key
// K = S(S(seed, e), g), where e is 0 for following the rule and 1 for being flipped. The cell
// (x, y) then has a fair coin for each d from 0 to 63. With
//
//	h = S(S(K, floor(x/64)), y)    and    m = S(not K, d) or 0x100000001,
//
// it is bit x mod 64 of low(h) * low(m) xor swap(high(h) * high(m)). Here low and high are
// halves of 32 bits, the products have 64, and swap exchanges the halves. So a word of cells
// takes one output, and its coins a cheap multiplication each. An event of probability P
// happens if, for the first d whose coin is 1, binary digit d+1 of P after the point is 1.
// That coin is the first with probability 2^-(d+1), so these add up to P (Knuth and Yao).
// An event of probability 1 always happens. In three dimensions, y is that of [grid.Point3D.Flat].
package chance

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/text"
)

// Settings has the fields of pattern.Chance, which converts to it.
type Settings struct {
	Sync, Noise float64
	Seed        uint64
}

// IsCertain reports whether every cell follows the rule and none is flipped, so that nothing is left to chance.
func (s Settings) IsCertain() bool { return s.Sync == 1 && s.Noise == 0 }

// Check says why a law cannot run with these settings on a grid, if it cannot.
func (s Settings) Check(l *law.Law, g grid.Grid) error {
	switch _, onlyMoves := l.Kind.(law.BusyBoxes); {
	case !(s.Sync >= 0 && s.Sync <= 1 && s.Noise >= 0 && s.Noise <= 1):
		return errors.New("sync and noise are probabilities, from 0 to 1")
	case s.IsCertain():
		return nil
	case onlyMoves:
		return text.Unsupported("sync and noise cannot take Busy Boxes, whose cells move, and do not change each by itself")
	case !g.Bounded():
		return text.Unsupported("sync and noise need a bounded board, and this is " + g.Describe() + "; give it a size, with wrapped or dead edges")
	case s.Noise > 0 && l.States > 2:
		return text.Unsupported(fmt.Sprintf("noise flips cells between two states, and this rule has %d; it can take sync alone", l.States))
	}
	return nil
}

// String returns "sync 0.9, noise 0.01, seed 7", without a probability that changes nothing.
func (s Settings) String() string {
	var parts []string
	if s.Sync != 1 || s.Noise == 0 {
		parts = append(parts, "sync "+strconv.FormatFloat(s.Sync, 'g', -1, 64))
	}
	if s.Noise != 0 {
		parts = append(parts, "noise "+strconv.FormatFloat(s.Noise, 'g', -1, 64))
	}
	return fmt.Sprintf("%s, seed %d", strings.Join(parts, ", "), s.Seed)
}

// Events returns, for the step from a generation, the events that a cell follows the rule, and that it is then flipped.
func (s Settings) Events(generation uint64) (follows, flips *Event) {
	follows, flips = new(Event), new(Event)
	s.SetEvents(follows, flips, generation)
	return follows, flips
}

// SetEvents is Events in memory that is reused.
func (s Settings) SetEvents(follows, flips *Event, generation uint64) {
	follows.set(s.Sync, output(output(s.Seed, 0), generation))
	flips.set(s.Noise, output(output(s.Seed, 1), generation))
}

// Counter returns a generation modulo 2^64, as [Settings.Events] takes it.
func Counter(generation *big.Int) uint64 {
	return new(big.Int).And(generation, new(big.Int).SetUint64(1<<64-1)).Uint64()
}

// Refuse returns the error for a job, such as "identify", that goes by the rule alone, and is given a pattern with chance.
func (s Settings) Refuse(job string) error {
	return text.Unsupported(fmt.Sprintf("%s cannot take chance, and the pattern has %v; set its sync to 1 and its noise to 0 first", job, s))
}
