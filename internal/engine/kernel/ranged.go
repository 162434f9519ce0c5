package kernel

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"lifelab.example/life/internal/model/law"
)

// A Ranged steps a [law.Ranged], with a byte for each cell. It is for one goroutine.
//
// It makes a summed-area table, in which each sum is of all the cells above and to the left of a point.
// A neighbourhood's count is then a few of them added and subtracted, one for each
// corner of its outline: four for a square of any size. The sums may wrap, since the
// counts do not, so most rules need only 16 bits for each.
//
// A diamond or a hexagon has corners all along its slanting sides. For those, the table is
// summed again along diagonals, and then a side of any length takes two look-ups.
type Ranged struct {
	// The assembly knows these fields by name.
	weights           [256]uint8 // of each state
	lastState         uint8
	aliveBias         int32       // added to a live cell's count, which puts it above every dead cell's
	bias              int32       // added to every count, which puts the least at the bottom of its type
	corners           [2][]corner // for rows that start with even and with odd x+y
	thresholds        []int32     // a cell is born or survives if its biased count is above an odd number of these
	stride, outStride int         // the bytes in a row of the window, and of the output
	centre            int         // the offset in a window of its first cell to step
	reach             int

	thresholdsByParity [2][]int32 // for the steps from even and from odd generations
	sums               []int32    // one longer than the window each way; then the same for each diagonal
	diagonals          []int      // the slopes along which it is summed again, as a step in x for each row down
	counts             []int32    // of one row
	vector             bool       // whether it runs the assembly
	near               near
	uses16Bits         bool // the assembly keeps its sums in 16 bits
}

// A corner is a multiple of the sum at an offset, for even and for odd columns.
type corner struct {
	offset  int32
	factors [2]int32
}

// RangedBatch is how many columns are stepped at once. Each slice that is given to a
// Ranged needs that many bytes after its last cell, which are left as they are.
const RangedBatch = 32

// NewRanged returns the fastest kernel for square windows of a side, whose results
// go in rows that are outStride apart.
func NewRanged(rule *law.Ranged, states, side, outStride int) *Ranged {
	k := &Ranged{lastState: uint8(states - 1), stride: side, outStride: outStride, reach: rule.Range, centre: rule.Range * (side + 1)}
	copy(k.weights[:], rule.StateWeights)
	// A shuffle looks up 16 weights, and the last must serve for all the higher states.
	k.vector = hasVectors && len(slices.Compact(slices.Clone(k.weights[15:max(16, states)]))) == 1
	lowest, highest := rule.Extremes()
	k.aliveBias, k.bias = int32(highest-lowest+1), int32(math.MinInt32+1-lowest)
	k.uses16Bits = 2*(highest-lowest+1) < 1<<16
	if k.uses16Bits {
		k.bias = int32(math.MinInt16 + 1 - lowest)
	}
	filling := centreFilling(rule)
	for parity := range k.thresholdsByParity {
		k.corners[parity] = k.findCorners(rule, filling, parity)
		k.thresholdsByParity[parity] = k.findThresholds(rule, parity)
	}
	k.aliveBias -= int32(filling.Weight) * int32(k.weights[1])
	k.near = k.newNear(rule)
	k.sums, k.counts = make([]int32, k.diagonalStart(len(k.diagonals))), make([]int32, side)
	return k
}

// centreFilling returns what would give the centre the weight of the place beside it. A hole there costs
// four corners, so the sums are taken with it filled, and a live cell then takes itself off again.
func centreFilling(rule *law.Ranged) (filling law.Span) {
	for _, span := range rule.Spans {
		if span.DY == 0 && span.From <= 1 && 1 <= span.To {
			filling.Weight += span.Weight
		}
		if span.DY == 0 && span.From <= 0 && 0 <= span.To {
			filling.Weight -= span.Weight
		}
	}
	return filling
}

// findCorners returns the corners of the neighbourhood, for a row whose first cell
// has the given parity. Those of spans that lie one under another cancel.
func (k *Ranged) findCorners(rule *law.Ranged, filling law.Span, parity int) []corner {
	found := map[int]corner{}
	for column := range 2 {
		for _, span := range append(slices.Clip(rule.Spans), filling) {
			if rule.Triangular && column != parity {
				span.DY = -span.DY
			}
			add := func(dx, dy, factor int) {
				offset := (k.reach+span.DY+dy)*(k.stride+RangedBatch) + k.reach + dx
				c := found[offset]
				c.offset = int32(offset)
				c.factors[column] += int32(factor)
				found[offset] = c
			}
			add(span.From, 0, span.Weight)
			add(span.To+1, 0, -span.Weight)
			add(span.From, 1, -span.Weight)
			add(span.To+1, 1, span.Weight)
		}
	}
	maps.DeleteFunc(found, func(_ int, c corner) bool { return c.factors == [2]int32{} })
	for _, slope := range []int{1, -1} {
		k.joinDiagonals(found, slope)
	}
	if len(found) == 0 {
		return []corner{{}} // the assembly's loops run at least once
	}
	return slices.SortedFunc(maps.Values(found), func(a, b corner) int { return cmp.Compare(a.offset, b.offset) })
}

// diagonalStart returns where the sums along one of the diagonals start. Spare rows lie before and after them.
func (k *Ranged) diagonalStart(diagonal int) int {
	return (diagonal + 1) * (k.stride + 4) * (k.stride + RangedBatch)
}

// joinDiagonals replaces each long run of like corners along a slope with the difference of two
// diagonal sums, if that saves more than making those sums costs.
func (k *Ranged) joinDiagonals(found map[int]corner, slope int) {
	const minRun, minSaving = 3, 12
	step, diagonal := k.stride+RangedBatch+slope, slices.Index(k.diagonals, slope)
	isNew := diagonal < 0
	if isNew {
		diagonal = len(k.diagonals)
	}
	joined, start := maps.Clone(found), k.diagonalStart(diagonal)
	for first, c := range found {
		if found[first-step].factors == c.factors || first >= k.diagonalStart(0)-2*step {
			continue // it is within a run, or is a diagonal sum
		}
		last := first
		for found[last+step].factors == c.factors {
			last += step
		}
		if (last-first)/step+1 < minRun {
			continue
		}
		for offset := first; offset <= last; offset += step {
			delete(joined, offset)
		}
		for offset, sign := range map[int]int32{start + last: 1, start + first - step: -1} {
			was := joined[offset].factors
			joined[offset] = corner{int32(offset), [2]int32{was[0] + sign*c.factors[0], was[1] + sign*c.factors[1]}}
		}
	}
	if len(found)-len(joined) < minSaving {
		return
	}
	if isNew {
		k.diagonals = append(k.diagonals, slope)
	}
	clear(found)
	maps.Copy(found, joined)
}

// findThresholds returns each biased count just above which the outcome changes, for a generation's parity.
func (k *Ranged) findThresholds(rule *law.Ranged, parity int) (thresholds []int32) {
	thrives, thrived := rule.Phase(parity), false
	for alive := range int32(2) {
		for _, count := range rule.Thresholds() {
			if thrives(alive == 1, count) != thrived {
				thresholds = append(thresholds, int32(count)+k.bias+alive*k.aliveBias-1)
				thrived = !thrived
			}
		}
	}
	if thresholds == nil {
		return []int32{0, 0} // two that cancel, since the assembly's loops run at least once
	}
	return thresholds
}

// Step computes width x height cells from a window that holds them and their
// surroundings. It is given the parities of the first cell's x+y and of the generation.
func (k *Ranged) Step(out, window []uint8, width, height, cellParity, parity int) {
	k.thresholds = k.thresholdsByParity[parity]
	k.sum(window, width+2*k.reach, height+2*k.reach)
	k.decide(out, window, width, height, cellParity)
}

// sum fills the tables of sums from so many cells of a window.
func (k *Ranged) sum(window []uint8, width, height int) {
	if !k.vector {
		k.portableSum(window, width, height)
		k.sumDiagonals((*Ranged).portableSumDiagonals, width, height)
		return
	}
	_, _ = window[(height-1)*k.stride+width+RangedBatch-1], k.counts[max(width, height)-1] // the assembly checks nothing
	k.vectorSum(window, width, height)
}

func (k *Ranged) decide(out, window []uint8, width, height, cellParity int) {
	if !k.vector {
		k.portableDecide(out, window, width, height, cellParity)
		return
	}
	_, _ = out[(height-1)*k.outStride+width+RangedBatch-1], window[k.centre+(height-1)*k.stride+width+RangedBatch-1]
	k.vectorDecide(out, window, width, height, cellParity)
}

// portableSum fills the summed-area table from a window.
func (k *Ranged) portableSum(window []uint8, width, height int) {
	for y := range height {
		above, sums := k.sums[y*(k.stride+RangedBatch)+1:][:width], k.sums[(y+1)*(k.stride+RangedBatch)+1:][:width]
		var inRow int32
		for x, state := range window[y*k.stride:][:width] {
			inRow += int32(k.weights[state])
			sums[x] = above[x] + inRow
		}
	}
}

// sumDiagonals makes the sums along each diagonal for so many cells, with the given loop.
func (k *Ranged) sumDiagonals(loop func(k *Ranged, first, before, width, height int), width, height int) {
	for i, slope := range k.diagonals {
		first := k.diagonalStart(i)
		loop(k, first, first-(k.stride+RangedBatch+slope), width+1, height+1)
	}
}

// portableSumDiagonals fills the table that starts at first. Each entry is the summed-area table's, plus the
// entry that is as far back as before is from first. A diagonal may begin with anything, since only differences are used.
func (k *Ranged) portableSumDiagonals(first, before, width, height int) {
	for y := range height {
		row := y * (k.stride + RangedBatch)
		to, above := k.sums[first+row:][:width], k.sums[before+row:][:width]
		for x, sum := range k.sums[row:][:width] {
			to[x] = above[x] + sum
		}
	}
}

// portableDecide counts each cell's neighbours from the table, and writes its next state.
func (k *Ranged) portableDecide(out, window []uint8, width, height, cellParity int) {
	counts := k.counts[:width]
	for y := range height {
		clear(counts)
		for _, c := range k.corners[(cellParity+y)&1] {
			for x, sum := range k.sums[y*(k.stride+RangedBatch)+int(c.offset):][:width] {
				counts[x] += c.factors[x&1] * sum
			}
		}
		next := out[y*k.outStride:][:width]
		for x, state := range window[y*k.stride+k.centre:][:width] {
			biased, thrives := counts[x]+k.bias+int32(state&1)*k.aliveBias, false
			for _, threshold := range k.thresholds {
				thrives = thrives != (biased > threshold)
			}
			next[x] = law.Fade(state, thrives, int(k.lastState)+1)
		}
	}
}
