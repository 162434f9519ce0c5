package tile

import (
	"iter"
	"math/bits"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine/kernel"
)

const (
	// tileBytes is what a tile costs at the worst moment: its buffers, links and
	// slot in the hash table while the arrays grow, or beside a tree made of it.
	tileBytes = 900
	// maxTiles keeps tile*4 + direction, the kernel's name for a missing neighbour, within 32 bits.
	maxTiles = 1 << 29
)

// A position is where a tile lies, counted in tiles.
type position struct{ x, y int64 }

func (p position) towards(offset [2]int64) position {
	return position{p.x + offset[0], p.y + offset[1]}
}

// widened returns the corners of the least box that holds a box and a position.
func widened(first, last, at position) (position, position) {
	return position{min(first.x, at.x), min(first.y, at.y)}, position{max(last.x, at.x), max(last.y, at.y)}
}

// A store keeps tiles in flat arrays, indexed by the tile's number, with no pointers for the garbage collector to follow.
type store struct {
	limit       budget.Bytes
	current     []kernel.Tile
	staggered   []kernel.Tile // the cells halfway through the last step
	links       []kernel.Links
	positions   []position
	inUse       []bool
	count       int      // of the tiles in use
	slots       []uint32 // a hash table of their numbers: a power of two long, and at most half full
	free        []uint32 // numbers to reuse, from the end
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

// reset drops every tile, and keeps the memory.
func (s *store) reset() {
	s.truncate(kernel.FirstTile)
	s.count, s.sweepAt = 0, minSweepGrowth
	s.first, s.last = position{}, position{}
	s.reindex()
}

// truncate shortens the arrays to a length, below which every tile must be in use.
func (s *store) truncate(length int) {
	s.current, s.staggered = s.current[:length], s.staggered[:length]
	s.links, s.positions, s.inUse = s.links[:length], s.positions[:length], s.inUse[:length]
	s.free = s.free[:0]
}

// findOrAdd returns the tile at a position, which it makes if there is none.
func (s *store) findOrAdd(at position) (uint32, error) {
	if tile := *s.slot(at); tile != kernel.Void {
		return tile, nil
	}
	return s.add(at)
}

// extend adds one unused tile at the end. Full arrays grow by half, or as far as the limit allows.
func (s *store) extend() error {
	if count := len(s.links); count == cap(s.links) {
		limit := min(s.limit, maxTiles*tileBytes)
		if err := limit.Check("the pattern", float64(count+1)*tileBytes); err != nil {
			return err
		}
		room := min(max(count+1+count/2, 64), int(limit/tileBytes))
		s.current, s.staggered = withCapacity(s.current, room), withCapacity(s.staggered, room)
		s.links, s.positions, s.inUse = withCapacity(s.links, room), withCapacity(s.positions, room), withCapacity(s.inUse, room)
	}
	s.current, s.staggered = append(s.current, kernel.Tile{}), append(s.staggered, kernel.Tile{})
	s.links, s.positions, s.inUse = append(s.links, kernel.Links{}), append(s.positions, position{}), append(s.inUse, false)
	return nil
}

func withCapacity[T any](items []T, capacity int) []T {
	return append(make([]T, 0, capacity), items...)
}

// add makes an empty tile where there is none, and links it to its neighbours.
func (s *store) add(at position) (uint32, error) {
	tile := uint32(len(s.links))
	if last := len(s.free) - 1; last >= 0 {
		tile, s.free = s.free[last], s.free[:last]
	} else if err := s.extend(); err != nil {
		return kernel.Void, err
	}
	s.count++
	if 2*s.count > len(s.slots) {
		s.reindex()
	}
	*s.slot(at) = tile
	s.positions[tile], s.inUse[tile] = at, true
	s.first, s.last = widened(s.first, s.last, at)
	for half := range kernel.Directions {
		for direction, offset := range &kernel.Directions[half] {
			neighbour := *s.slot(at.towards(offset))
			s.links[tile][half][direction] = neighbour
			s.links[neighbour][1-half][direction] = tile // nothing follows the links of Void
		}
	}
	return tile, nil
}

// all yields the number of each tile in use.
func (s *store) all() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for tile, used := range s.inUse {
			if used && !yield(uint32(tile)) {
				return
			}
		}
	}
}

// slot returns where in the hash table a position's tile is, or belongs. It probes linearly.
// Making a tile takes seven look-ups, which with Go's map would cost more than ten steps of it.
func (s *store) slot(at position) *uint32 {
	hash := (uint64(at.x)*0x9e3779b97f4a7c15 + uint64(at.y)) * 0xbf58476d1ce4e5b9
	for i := hash >> 32; ; i++ {
		slot := &s.slots[i&uint64(len(s.slots)-1)]
		found := s.positions[*slot]
		// One test serves for the tile and for Void, since there is no predicting which it will be.
		if min(uint64(found.x^at.x|(found.y^at.y)), uint64(*slot)) == 0 {
			return slot
		}
	}
}

// reindex rebuilds the hash table, with room for twice the tiles that are in use.
func (s *store) reindex() {
	// A small table is emptier still, since a collision costs more than memory that stays in the cache.
	const cached = 1 << 14
	size := 1 << bits.Len(uint(max(256, 4*s.count, min(16*s.count, cached))-1)) // rounded up to a power of two
	if size <= cap(s.slots) {
		s.slots = s.slots[:size]
		clear(s.slots)
	} else {
		s.slots = make([]uint32, size)
	}
	for tile := range s.all() {
		*s.slot(s.positions[tile]) = tile
	}
}
