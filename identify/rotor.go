package identify

import (
	"math"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
)

// addChanges adds the figures on which cells change, and when, and returns the heat. The phases go round to the first again.
func (f *Figures) addChanges(phases []geometry.Cells, moves bool) (heat float64) {
	period := int64(len(phases) - 1)
	changes := map[grid.Point][]int32{} // the generations in which each cell of an oscillator does
	total := int64(0)
	f.MinHeat = math.MaxInt64
	for generation := range period {
		changed := symmetricDifference(phases[generation], phases[generation+1])
		count := int64(len(changed))
		f.MinHeat, f.MaxHeat = min(f.MinHeat, count), max(f.MaxHeat, count)
		total += count
		if !moves {
			for _, at := range changed {
				changes[at] = append(changes[at], int32(generation))
			}
		}
	}
	heat = float64(total) / float64(period)
	if moves {
		return heat
	}
	f.CellPeriods = map[grid.Point]int64{}
	for _, at := range phases[0] {
		f.CellPeriods[at] = 1
	}
	strict := 0
	for at, generations := range changes {
		f.CellPeriods[at] = cellPeriod(generations, period)
		if f.CellPeriods[at] == period {
			strict++
		}
	}
	active := float64(len(f.CellPeriods))
	f.Rotor, f.Stator = int64(len(changes)), int64(len(f.CellPeriods)-len(changes))
	f.Volatility, f.StrictVolatility = float64(f.Rotor)/active, float64(strict)/active
	f.Temperature = heat / active
	if f.Rotor > 0 { // under B0, what stands still has period 2
		f.RotorTemperature = heat / float64(f.Rotor)
	}
	return heat
}

// symmetricDifference returns the cells that are in just one of two lists.
func symmetricDifference(a, b geometry.Cells) (only geometry.Cells) {
	for len(a) > 0 && len(b) > 0 {
		switch order := geometry.Compare(a[0], b[0]); {
		case order < 0:
			only, a = append(only, a[0]), a[1:]
		case order > 0:
			only, b = append(only, b[0]), b[1:]
		default:
			a, b = a[1:], b[1:]
		}
	}
	return slices.Concat(only, a, b)
}

// cellPeriod returns the least period of a cell that changes in the given generations of a cycle.
// In each of its own periods it changes an even number of times.
func cellPeriod(changes []int32, cycle int64) int64 {
search:
	for count := 2; count < len(changes); count += 2 {
		period := changes[count] - changes[0]
		if len(changes)%count != 0 || int64(period)*int64(len(changes)/count) != cycle {
			continue
		}
		for i := count; i < len(changes); i++ {
			if changes[i]-changes[i-count] != period {
				continue search
			}
		}
		return int64(period)
	}
	return cycle
}
