package kernel

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"lifelab.example/life/internal/model/law"
)

// A Wide steps a rule of any range, with a byte for each cell. It is for one goroutine.
//
// It makes a table of sums, each of all the cells above and to the left of a point.
// A neighbourhood's count is then a few of them added and subtracted, one for each
// corner of its outline: four for a square of any size. The sums may wrap, since the
// counts do not, so most rules need only 16 bits for each.
type Wide struct {
	// The assembly knows these fields by name.
	weights           [256]uint8 // of each state
	lastState         uint8
	aliveBias         int32       // added to a live cell's count, which puts it above every dead cell's
	bias              int32       // added to every count, which puts the least at the bottom of its type
	corners           [2][]corner // for rows that start with even and with odd x+y
	flips             []int32     // a cell thrives if its biased count is above an odd number of these
	stride, outStride int
	centre            int // the offset in a window of its first cell to step
	reach             int

	phases [2][]int32 // flips, for each parity
	sums   []int32    // one longer than the window each way
	counts []int32
	vector bool
	narrow bool // the assembly keeps its sums in 16 bits
}

// A corner is a multiple of the sum at an offset, for even and for odd columns.
type corner struct {
	offset  int32
	factors [2]int32
}

// WideBatch is how many columns are stepped at once. Each slice that is given to a
// Wide needs that many bytes after its last cell, which are left as they are.
const WideBatch = 32

// NewWide returns the fastest kernel for square windows of a side, whose results
// go in rows that are outStride apart.
func NewWide(rule *law.Ranged, states, side, outStride int) *Wide {
	w := &Wide{lastState: uint8(states - 1), stride: side, outStride: outStride, reach: rule.Range}
	w.centre, w.sums, w.counts = w.reach*(side+1), make([]int32, (side+2)*(side+WideBatch)), make([]int32, side)
	copy(w.weights[:], rule.StateWeights)
	// A shuffle looks up 16 weights, and the last must serve for all the higher states.
	w.vector = hasVectors && len(slices.Compact(slices.Clone(w.weights[15:max(16, states)]))) == 1
	lowest, highest := rule.Extremes()
	w.aliveBias, w.bias = int32(highest-lowest+1), int32(math.MinInt32+1-lowest)
	if w.narrow = 2*(highest-lowest+1) < 1<<16; w.narrow {
		w.bias = int32(math.MinInt16 + 1 - lowest)
	}
	for parity := range w.phases {
		w.corners[parity], w.phases[parity] = w.findCorners(rule, parity), w.findFlips(rule, parity)
	}
	return w
}

// findCorners returns the corners of the neighbourhood, for a row whose first cell
// has the given parity. Those of spans that lie one under another cancel.
func (w *Wide) findCorners(rule *law.Ranged, parity int) []corner {
	found := map[int]corner{}
	for column := range 2 {
		for _, span := range rule.Spans {
			if rule.Triangular && column != parity {
				span.DY = -span.DY
			}
			add := func(dx, dy, factor int) {
				offset := (w.reach+span.DY+dy)*(w.stride+WideBatch) + w.reach + dx
				c := found[offset]
				c.offset, c.factors[column] = int32(offset), c.factors[column]+int32(factor)
				found[offset] = c
			}
			add(span.From, 0, span.Weight)
			add(span.To+1, 0, -span.Weight)
			add(span.From, 1, -span.Weight)
			add(span.To+1, 1, span.Weight)
		}
	}
	maps.DeleteFunc(found, func(_ int, c corner) bool { return c.factors == [2]int32{} })
	if len(found) == 0 {
		return []corner{{}} // the assembly's loops run at least once
	}
	return slices.SortedFunc(maps.Values(found), func(a, b corner) int { return cmp.Compare(a.offset, b.offset) })
}

func (w *Wide) findFlips(rule *law.Ranged, parity int) (flips []int32) {
	thrives, thrived := rule.Phase(parity), false
	for alive := range int32(2) {
		for _, count := range rule.Thresholds() {
			if thrives(alive == 1, count) != thrived {
				flips, thrived = append(flips, int32(count)+w.bias+alive*w.aliveBias-1), !thrived
			}
		}
	}
	if flips == nil {
		return []int32{0, 0}
	}
	return flips
}

// Step works out width x height cells from a window that holds them and their
// surroundings. It is given the parities of the first cell's x+y and of the generation.
func (w *Wide) Step(out, window []uint8, width, height, place, parity int) {
	w.flips = w.phases[parity]
	if !w.vector {
		w.portableSum(window, width+2*w.reach, height+2*w.reach)
		w.portableDecide(out, window, width, height, place)
		return
	}
	// The assembly checks nothing.
	_, _ = out[(height-1)*w.outStride+width+WideBatch-1], window[(height+2*w.reach-1)*w.stride+width+2*w.reach+WideBatch-1]
	_ = w.counts[max(width, height)+2*w.reach-1]
	w.vectorStep(out, window, width, height, place)
}

func (w *Wide) portableSum(window []uint8, width, height int) {
	for y := range height {
		above, sums := w.sums[y*(w.stride+WideBatch)+1:][:width], w.sums[(y+1)*(w.stride+WideBatch)+1:][:width]
		var inRow int32
		for x, state := range window[y*w.stride:][:width] {
			inRow += int32(w.weights[state])
			sums[x] = above[x] + inRow
		}
	}
}

func (w *Wide) portableDecide(out, window []uint8, width, height, place int) {
	counts := w.counts[:width]
	for y := range height {
		clear(counts)
		for _, c := range w.corners[(place+y)&1] {
			for x, sum := range w.sums[y*(w.stride+WideBatch)+int(c.offset):][:width] {
				counts[x] += c.factors[x&1] * sum
			}
		}
		next := out[y*w.outStride:][:width]
		for x, state := range window[y*w.stride+w.centre:][:width] {
			biased, thrives := counts[x]+w.bias+int32(state&1)*w.aliveBias, false
			for _, flip := range w.flips {
				thrives = thrives != (biased > flip)
			}
			next[x] = law.Fade(state, thrives, int(w.lastState)+1)
		}
	}
}
