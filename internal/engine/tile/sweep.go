package tile

import (
	"cmp"
	"slices"

	"lifelab.example/life/internal/engine/kernel"
)

const (
	// minSweepGrowth is the number of new tiles below which looking for empty ones does not pay.
	minSweepGrowth = 60
	// minSorted is the number of awake tiles that about fill a processor's own cache.
	minSorted = 1024
)

// sweep frees the tiles that are empty and asleep, such as a glider leaves behind, and may give
// the rest new numbers. It runs when the tiles have grown by half, so that its cost is spread thin.
func (s *store) sweep(awake []uint32) {
	keep := make([]bool, len(s.links))
	for _, tile := range awake {
		keep[tile] = true
	}
	for tile := range s.all() {
		if !keep[tile] && s.current[tile].IsEmpty() && s.staggered[tile].IsEmpty() {
			s.remove(tile)
		}
	}
	if len(awake) >= minSorted {
		s.renumber(awake)
	}
	// Reusing low numbers first keeps the awake tiles close together.
	s.free = s.free[:0]
	for tile := len(s.inUse) - 1; tile >= kernel.FirstTile; tile-- {
		if !s.inUse[tile] {
			s.free = append(s.free, uint32(tile))
		}
	}
	s.reindex()
	s.planSweep()
}

func (s *store) planSweep() { s.sweepAt = s.count + s.count/2 + minSweepGrowth }

// remove frees an empty tile. It leaves the hash table out of date.
func (s *store) remove(tile uint32) {
	for half, neighbours := range s.links[tile] {
		for direction, neighbour := range neighbours {
			s.links[neighbour][1-half][direction] = kernel.Void
		}
	}
	s.count--
	s.inUse[tile] = false
	s.free = append(s.free, tile)
}

// inReadingOrder sorts tiles by their positions.
func (s *store) inReadingOrder(tiles []uint32) {
	slices.SortFunc(tiles, func(i, j uint32) int {
		return cmp.Or(cmp.Compare(s.positions[i].y, s.positions[j].y), cmp.Compare(s.positions[i].x, s.positions[j].x))
	})
}

// renumber moves the tiles into reading order, so that a tile's neighbours are stepped
// soon after it, and find it in the cache. It leaves the hash table out of date.
func (s *store) renumber(awake []uint32) {
	order := slices.AppendSeq(make([]uint32, 0, len(s.links)), s.all())
	s.inReadingOrder(order)
	numbers := make([]uint32, len(s.links))
	numbers[kernel.Dummy] = kernel.Dummy
	for i, tile := range append(order, s.free...) {
		numbers[tile] = uint32(kernel.FirstTile + i)
	}
	for i, tile := range awake {
		awake[i] = numbers[tile]
	}
	slices.Sort(awake)
	for _, tile := range order {
		for half, neighbours := range s.links[tile] {
			for direction, neighbour := range neighbours {
				s.links[tile][half][direction] = numbers[neighbour]
			}
		}
	}
	for i := range numbers {
		for j := numbers[i]; int(j) != i; j = numbers[i] {
			s.current[i], s.current[j] = s.current[j], s.current[i]
			s.staggered[i], s.staggered[j] = s.staggered[j], s.staggered[i]
			s.links[i], s.links[j] = s.links[j], s.links[i]
			s.positions[i], s.positions[j] = s.positions[j], s.positions[i]
			s.inUse[i], s.inUse[j] = s.inUse[j], s.inUse[i]
			numbers[i], numbers[j] = numbers[j], j
		}
	}
	s.truncate(kernel.FirstTile + s.count)
}
