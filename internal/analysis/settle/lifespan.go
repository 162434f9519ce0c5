package settle

import (
	"math"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
)

// lifespanSamples is how far ahead [Batch.Lifespan] looks for ash.
const lifespanSamples = 4

// Lifespan is a short cut to the lifespan that package identify finds, for cells that turn into everyday ash within a few
// samples, under a rule without B0. That is the first generation from which they are just what the ash's objects would be,
// if each were run backwards alone. False proves nothing. Either way, the batch must then be loaded anew.
func (b *Batch) Lifespan(cells geometry.Cells) (lifespan int64, proved bool) {
	const end = lifespanSamples * Interval
	if b.Load(cells) != nil {
		return 0, false
	}
	start := slices.Clone(b.Cells())
	if b.Until(lifespanSamples, nil) != nil {
		return 0, false
	}
	ash, settled := b.classify()
	if !settled || b.Load(nil) != nil || b.tiles.Add(start, grid.Point{}) != nil {
		return 0, false
	}
	// Once the objects are clear of each other, a match lasts. Before, a passing glider could spoil it for a while.
	lastEncounter := end + objects.LastEncounter(ash, math.Inf(1))
	for generation := range int64(end) {
		if !b.isUnion(ash, generation-end) {
			lifespan = generation + 1
		} else if float64(generation) > lastEncounter {
			break
		}
		if b.tiles.StepOne() != nil {
			return 0, false
		}
	}
	return lifespan, true
}

// isUnion reports whether the cells are those that some objects have in a generation.
func (b *Batch) isUnion(ash []objects.Object, generation int64) bool {
	population := 0
	for _, o := range ash {
		phase, _ := o.Phase(generation)
		population += len(phase)
	}
	return int64(population) == b.tiles.Population() && slices.Equal(b.Cells(), objects.Union(ash, generation))
}
