package kernel

import (
	"image"
	"math"
	"slices"
	"sort"

	"lifelab.example/life/internal/model/law"
)

// minNearReach is the shortest range at which StepNear saves more than it spends.
const minNearReach = 16

// near is what StepNear needs beyond Step.
type near struct {
	fewest   int      // the least that the cells in range must add up to, for a birth
	heaviest int      // the most that one cell adds
	rows     [2][]int // of each of the kernel's corners
	corners  []corner // of one row
}

func (k *Ranged) newNear(rule *law.Ranged) near {
	n := near{fewest: math.MaxInt32, heaviest: int(slices.Max(rule.StateWeights))}
	for parity, corners := range k.corners {
		for _, c := range corners {
			n.rows[parity] = append(n.rows[parity], int(c.offset)/(k.stride+RangedBatch))
		}
	}
	if len(rule.Birth) > 0 {
		weight := 1
		for _, span := range rule.Spans {
			weight = max(weight, span.Weight)
		}
		n.fewest = rule.Birth[0].Low / weight
	}
	return n
}

// StepNear is Step for a window whose cells outside the rectangle live are all 0. At a long range
// those are most of it, so this sums only the live rows. It may leave out cells that are 0 and stay so.
func (k *Ranged) StepNear(out, window []uint8, width, height int, live image.Rectangle, cellParity, parity int) {
	if k.reach < minNearReach || k.diagonals != nil {
		k.Step(out, window, width, height, cellParity, parity)
		return
	}
	k.thresholds = k.thresholdsByParity[parity]
	k.sum(window[live.Min.Y*k.stride:], width+2*k.reach, live.Dy())
	part, all, rowLength := k.partToStep(width, height, live), k.corners, k.stride+RangedBatch
	for y := part.Min.Y; y < part.Max.Y; y++ {
		// Above the live rows the sums are 0, and below them they are those of the last.
		row, rowParity := k.near.corners[:0], (cellParity+part.Min.X+y)&1
		for i, dy := range k.near.rows[rowParity] {
			if down := min(y+dy-live.Min.Y, live.Dy()); down > 0 {
				row = append(row, all[rowParity][i])
				row[len(row)-1].offset += int32((down-dy)*rowLength + part.Min.X)
			}
		}
		if len(row) == 0 {
			row = append(row, corner{}) // the assembly's loops run at least once
		}
		k.corners[0], k.near.corners = row, row
		k.decide(out[y*k.outStride+part.Min.X:], window[y*k.stride+part.Min.X:], part.Dx(), 1, 0)
	}
	k.corners = all
}

// partToStep returns the part of the output that is live, or has enough on both sides of it for a birth.
func (k *Ranged) partToStep(width, height int, live image.Rectangle) image.Rectangle {
	whole := image.Rect(0, 0, width, height)
	is16Bits := k.vector && k.uses16Bits
	if most := int64(live.Dx()) * int64(live.Dy()) * int64(k.near.heaviest); most > math.MaxInt32 || is16Bits && most > math.MaxUint16 {
		return whole // the sums may have wrapped
	}
	// before returns the sum of the window's cells that are left of x and above y.
	before := func(x, y int) int {
		i := min(max(y-live.Min.Y, 0), live.Dy())*(k.stride+RangedBatch) + x
		if is16Bits {
			return int(uint16(k.sums[i/2] >> (i % 2 * 16)))
		}
		return int(k.sums[i])
	}
	// stretch returns the cells along a side that have enough both up to the end of their range, and from its start.
	stretch := func(length int, before func(int) int) (first, end int) {
		total := before(length + 2*k.reach)
		first = sort.Search(length, func(i int) bool { return before(i+2*k.reach+1) >= k.near.fewest })
		end = sort.Search(length, func(i int) bool { return total-before(i) < k.near.fewest })
		return first, end
	}
	var births image.Rectangle
	births.Min.X, births.Max.X = stretch(width, func(x int) int { return before(x, live.Max.Y) })
	births.Min.Y, births.Max.Y = stretch(height, func(y int) int { return before(live.Max.X, y) })
	return births.Union(live.Sub(image.Pt(k.reach, k.reach))).Intersect(whole)
}
