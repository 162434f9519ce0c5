package kernel

import "math/bits"

// FewTiles is the most that a [TileSet] holds, counting [Void] and [Dummy].
const FewTiles = 64

// A TileSet has a bit for each tile of a small plane.
type TileSet uint64

// SetOf returns the set of the listed tiles.
func SetOf(tiles []uint32) (set TileSet) {
	for _, tile := range tiles {
		set |= 1 << tile
	}
	return set
}

// TilesBelow returns the set of the tiles whose numbers are below a count, as far as a set holds them.
func TilesBelow(count int) TileSet { return 1<<count - 1 }

// Len returns the number of tiles in the set.
func (s TileSet) Len() int { return bits.OnesCount64(uint64(s)) }

// AppendTo adds the set's tiles to a list.
func (s TileSet) AppendTo(tiles []uint32) []uint32 {
	for ; s != 0; s &= s - 1 {
		tiles = append(tiles, uint32(bits.TrailingZeros64(uint64(s))))
	}
	return tiles
}

// A SmallJob is a run of half steps, each of two generations, on a plane of at most [FewTiles]. It keeps the
// awake tiles in a set: a soup has some six, and to list them for each half would add a fifth to their time.
type SmallJob struct {
	TileJob         // the caller sets only Tiles, Links and Missing, which needs 3*FewTiles entries
	Awake   TileSet // the tiles that the next half must compute
	Halves  int     // how many are left; the last is [Back]
	Written TileSet // gets the tiles that a half going back has computed

	list [FewTiles]uint32 // the memory for the portable twin
	wake [FewTiles]byte   // likewise
}

// Halves steps a job from an even generation. It stops early if no tile is awake, or after a half that has missing neighbours.
func (k *Kernel) Halves(job *SmallJob) (missing []uint32) {
	if job.Awake == 0 || job.Halves == 0 {
		return nil
	}
	if !k.vector {
		return k.halves(job)
	}
	_ = job.Missing[3*FewTiles-1]                                // the assembly checks nothing
	k.count(&job.work, job.Awake.Len()*job.Halves*2*len(Tile{})) // an estimate, from the tiles awake at the start
	circuits := k.inUse()
	return job.Missing[:circuits[0].vectorHalves(&circuits[1], job)]
}

// halves is Halves without assembly.
func (k *Kernel) halves(job *SmallJob) (missing []uint32) {
	half := &job.TileJob
	half.Generations, half.Wake = 2, job.wake[:]
	for ; job.Halves > 0 && job.Awake != 0 && len(missing) == 0; job.Halves-- {
		half.Half, half.Awake = Half(job.Halves%2), job.Awake.AppendTo(job.list[:0])
		if half.Half == Back {
			job.Written |= job.Awake
		}
		missing = k.Tiles(half, 0)
		job.Awake = SetOf(takeWoken(job.list[:0], job.wake[:]))
	}
	return missing
}

// Recount brings up to date the populations of the tiles in a set, and returns by how much their sum grew.
func Recount(populations []int32, tiles []Tile, set TileSet) (gain int) {
	if set == 0 {
		return 0
	}
	last := bits.Len64(uint64(set)) - 1
	_, _ = populations[last], &tiles[last] // the assembly checks nothing
	if hasVectors {
		return vectorRecount(&populations[0], &tiles[0], uint64(set))
	}
	for ; set != 0; set &= set - 1 {
		tile, count := bits.TrailingZeros64(uint64(set)), 0
		for y := range TileSide {
			count += bits.OnesCount32(tiles[tile].Row(y))
		}
		gain += count - int(populations[tile])
		populations[tile] = int32(count)
	}
	return gain
}

// Population returns the number of live cells in the given tiles.
func Population(tiles []Tile) (count int) {
	for ; len(tiles) > 0; tiles = tiles[min(FewTiles, len(tiles)):] {
		var populations [FewTiles]int32
		count += Recount(populations[:], tiles, TilesBelow(len(tiles)))
	}
	return count
}
