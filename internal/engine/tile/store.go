package tile

import (
	"iter"
	"slices"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine/kernel"
)

const (
	// tileBytes is what a tile costs at the worst moment: its buffers, links and
	// entry in the index while the arrays grow, or beside a tree made of it.
	tileBytes = 900
	// maxTiles is what the kernel's entries for missing tiles can number.
	maxTiles = 1 << 29
	// firstSweep is the number of new tiles below which a sweep does not pay.
	firstSweep = 60
)

// A position counts in tiles.
type position struct{ x, y int64 }

func (p position) towards(direction int) position {
	return position{p.x + kernel.Directions[direction][0], p.y + kernel.Directions[direction][1]}
}

// A store keeps tiles in flat arrays, with no pointers for the collector to follow.
type store struct {
	limit         budget.Bytes
	current, next []kernel.Tile
	links         []kernel.Links
	positions     []position
	inUse         []bool
	index
	free        []uint32
	first, last position // the corners of a box that holds every tile
	sweepAt     int      // the number of tiles at which to look for empty ones
}

func newStore(limit budget.Bytes) (store, error) {
	s := store{limit: limit}
	s.reindex()
	for range kernel.FirstTile {
		if err := s.extend(); err != nil {
			return s, err
		}
	}
	return s, nil
}

// empty drops every tile, and keeps the memory.
func (s *store) empty() {
	const kept = kernel.FirstTile
	s.current, s.next, s.links, s.positions, s.inUse = s.current[:kept], s.next[:kept], s.links[:kept], s.positions[:kept], s.inUse[:kept]
	s.free, s.count, s.sweepAt, s.first, s.last = s.free[:0], 0, firstSweep, position{}, position{}
	s.reindex()
}

// need returns the tile at a position, which it makes if there is none.
func (s *store) need(at position) (uint32, error) {
	if tile := *s.slot(at); tile != kernel.Void {
		return tile, nil
	}
	return s.add(at)
}

// extend adds one unused tile at the end.
func (s *store) extend() error {
	if count := len(s.links); count == cap(s.links) {
		if err := s.reserve(count + 1 + count/2); err != nil {
			return err
		}
	}
	s.current, s.next = append(s.current, kernel.Tile{}), append(s.next, kernel.Tile{})
	s.links, s.positions, s.inUse = append(s.links, kernel.Links{}), append(s.positions, position{}), append(s.inUse, false)
	return nil
}

// reserve makes room for as many of the wanted tiles as the limit allows, or fails if that is no more.
func (s *store) reserve(wanted int) error {
	limit := min(s.limit, maxTiles*tileBytes)
	if err := limit.Check("the pattern", float64(len(s.links)+1)*tileBytes); err != nil {
		return err
	}
	room := min(max(wanted, 64), int(limit/tileBytes))
	s.current, s.next = withCapacity(s.current, room), withCapacity(s.next, room)
	s.links, s.positions, s.inUse = withCapacity(s.links, room), withCapacity(s.positions, room), withCapacity(s.inUse, room)
	return nil
}

func withCapacity[T any](items []T, capacity int) []T {
	return append(make([]T, 0, capacity), items...)
}

// add makes an empty tile where there is none, and links it to its neighbours.
func (s *store) add(at position) (tile uint32, err error) {
	if last := len(s.free) - 1; last >= 0 {
		tile, s.free = s.free[last], s.free[:last]
	} else if tile, err = uint32(len(s.links)), s.extend(); err != nil {
		return kernel.Void, err
	}
	if s.count++; 2*s.count > len(s.slots) {
		s.reindex()
	}
	*s.slot(at), s.positions[tile], s.inUse[tile] = tile, at, true
	s.first, s.last = position{min(s.first.x, at.x), min(s.first.y, at.y)}, position{max(s.last.x, at.x), max(s.last.y, at.y)}
	for direction := range kernel.Directions {
		neighbour := *s.slot(at.towards(direction))
		if s.links[tile][direction] = neighbour; neighbour != kernel.Void {
			s.links[neighbour][7-direction] = tile
		}
	}
	return tile, nil
}

func (s *store) all() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for tile, used := range s.inUse {
			if used && !yield(uint32(tile)) {
				return
			}
		}
	}
}

func (s *store) isDueForSweep() bool { return s.count >= s.sweepAt }

// sweep frees the tiles that are empty and asleep, such as a glider leaves behind.
// It runs when the tiles have grown by half, so that its cost is spread thin.
func (s *store) sweep(awake []uint32) {
	spared := make([]bool, len(s.links))
	for _, tile := range awake {
		spared[tile] = true
	}
	for tile := range s.all() {
		if spared[tile] || s.current[tile] != (kernel.Tile{}) {
			continue
		}
		for direction, neighbour := range s.links[tile] {
			s.links[neighbour][7-direction] = kernel.Void
		}
		s.count--
		s.inUse[tile] = false
		s.free = append(s.free, tile)
	}
	// Reusing low numbers first keeps the awake tiles close together.
	slices.Sort(s.free)
	slices.Reverse(s.free)
	s.reindex()
	s.sweepAt = s.count + s.count/2 + firstSweep
}
