package tile

import "lifelab.example/life/internal/engine/kernel"

// An index finds a tile's number from its position, by linear probing. Making a
// tile takes nine look-ups, which with Go's map would cost more than ten steps of it.
type index struct {
	slots []uint32 // a power of two, at most half of them full
	count int
}

// slot returns where a position's number is, or where it belongs.
func (s *store) slot(at position) *uint32 {
	hash := (uint64(at.x)*0x9e3779b97f4a7c15 + uint64(at.y)) * 0xbf58476d1ce4e5b9
	for i := hash >> 32; ; i++ {
		if slot := &s.slots[i&uint64(len(s.slots)-1)]; *slot == kernel.Void || s.positions[*slot] == at {
			return slot
		}
	}
}

// reindex starts the index afresh, with room for twice the tiles that are in use.
func (s *store) reindex() {
	size := 256
	for size < 4*s.count {
		size *= 2
	}
	if size == len(s.slots) {
		clear(s.slots)
	} else {
		s.slots = make([]uint32, size)
	}
	for tile := range s.all() {
		*s.slot(s.positions[tile]) = tile
	}
}
