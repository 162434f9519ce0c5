package beam

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// An entry is a partial answer.
type entry struct {
	state uint64
	cost  int32
	trail uint32 // its place when trails were last taken, and then the values set since
}

const trailSteps = 8

// A front is the partial answers, sorted by state.
type front struct {
	entries  []entry
	children [2][]entry
	lowest   int32 // no entry costs less
	below    int32
	floor    int32
	random   *rand.PCG
}

func (f *front) takeTrails() []uint32 {
	trails := make([]uint32, len(f.entries))
	for i := range f.entries {
		trails[i], f.entries[i].trail = f.entries[i].trail, uint32(i)
	}
	return trails
}

// advance replaces each entry with its children.
func (f *front) advance(s *step) {
	count := len(f.entries)
	zeros, ones := slices.Grow(f.children[0][:0], count)[:count], slices.Grow(f.children[1][:0], count)[:count]
	before, one := uint64(1)<<s.place-1, uint64(1)<<s.place>>s.dropped
	below, dropped := int64(f.below), s.dropped
	var zeroCount, oneCount int64
	for _, e := range f.entries {
		ifZero, ifOne := int64(e.cost), int64(e.cost)
		for i := range s.tables {
			t, index := &s.tables[i], uint64(0)
			for _, r := range t.runs {
				index |= bits.RotateLeft64(e.state, r.rotation) & r.mask
			}
			ifZero, ifOne = ifZero+int64(t.costs[index]), ifOne+int64(t.costs[index+1])
		}
		// Whether a child is kept cannot be predicted, so it is written either way and counted by a sign.
		state := (e.state&before | e.state&^before<<1) >> dropped
		zeros[zeroCount], ones[oneCount] = entry{state, int32(ifZero), e.trail << 1}, entry{state | one, int32(ifOne), e.trail<<1 | 1}
		zeroCount, oneCount = zeroCount-(ifZero-below)>>63, oneCount-(ifOne-below)>>63
	}
	f.children = [2][]entry{zeros, ones}
	f.merge(zeros[:zeroCount], ones[:oneCount])
}

// merge makes the entries from two sorted lists, and keeps the cheapest of each state.
func (f *front) merge(a, b []entry) {
	merged, count := slices.Grow(f.entries[:0], len(a)+len(b))[:len(a)+len(b)], 0
	coins := f.random.Uint64()
	for len(a)+len(b) > 0 {
		if len(a) == 0 || len(b) > 0 && b[0].state < a[0].state {
			a, b = b, a
		}
		until := uint64(math.MaxUint64)
		if len(b) > 0 {
			until = b[0].state
		}
		for ; len(a) > 0 && a[0].state <= until; a = a[1:] {
			if e := a[0]; count == 0 || merged[count-1].state != e.state {
				merged[count] = e
				count++
			} else if coins = bits.RotateLeft64(coins, 1); e.cost < merged[count-1].cost+int32(coins&1) {
				merged[count-1] = e
			}
		}
	}
	f.entries = merged[:count]
}

// Costs are sorted into grades, which is fine enough to say which entries are the dearest.
const (
	gradeBits = 4
	grades    = 2048
)

// narrow keeps about as many of the cheapest entries as the beam is wide.
func (f *front) narrow(width int) {
	if len(f.entries) <= width {
		return
	}
	var counts [grades]int32
	base, lowest := f.lowest, f.below
	for _, e := range f.entries {
		counts[min((e.cost-base)>>gradeBits, grades-1)]++
		lowest = min(lowest, e.cost)
	}
	last, room := int64(0), int64(width)
	for ; int64(counts[last]) <= room; last++ {
		room -= int64(counts[last])
	}
	// The last grade that has room is thinned by lot.
	cut, salt, count := last<<32+room<<32/int64(counts[last]), f.random.Uint64(), int64(0)
	for _, e := range f.entries {
		rank := int64(min((e.cost-base)>>gradeBits, grades-1))<<32 + int64((e.state^salt)*0x9e3779b97f4a7c15>>32)
		f.entries[count] = e
		count -= (rank - cut) >> 63
	}
	f.entries, f.lowest, f.floor = f.entries[:count], lowest, min(f.floor, max(lowest, base+int32(last)<<gradeBits))
}
