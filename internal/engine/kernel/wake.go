package kernel

import (
	"encoding/binary"
	"math/bits"
)

// vectorFlags is how many of the flags in [TileJob.Wake] are read together.
const vectorFlags = 32

// WakeRoom returns the length that [TakeWoken] needs of its two slices, for a number of tiles.
func WakeRoom(tiles int) int { return (tiles + vectorFlags - 1) &^ (vectorFlags - 1) }

// TakeWoken clears the flags of a number of tiles, and lists the real tiles that had theirs set. The list is in the
// memory of awake, and in the order of the tiles, which the processor's prefetching rewards.
func TakeWoken(awake []uint32, wake []byte, tiles int) []uint32 {
	room := WakeRoom(tiles)
	awake, wake = awake[:room], wake[:room]
	if hasVectors {
		return awake[:vectorTakeWoken(&awake[0], &wake[0], room/vectorFlags)/4]
	}
	return takeWoken(awake[:0], wake)
}

// takeWoken is TakeWoken without assembly.
func takeWoken(awake []uint32, wake []byte) []uint32 {
	clear(wake[:FirstTile])
	for first := 0; first < len(wake); first += 8 {
		for flags := binary.LittleEndian.Uint64(wake[first:]); flags != 0; flags &= flags - 1 {
			awake = append(awake, uint32(first+bits.TrailingZeros64(flags)/8))
		}
	}
	clear(wake)
	return awake
}

// Halves does up to count halves of two generations, from an even one, on a plane so small that all its tiles
// would fit in a job. It stops early if none is left, or after a half that has missing neighbours.
// The job is then the next half, apart from those. Its Awake needs the room of [TakeWoken].
func (k *Kernel) Halves(job *TileJob, count int) (done int, missing []uint32) {
	room := WakeRoom(len(job.Links))
	_, _, _ = job.Awake[:room], job.Wake[:room], job.Missing[:3*room] // the assembly checks nothing
	circuits, stepped, missed := k.inUse(), 0, 0
	job.Generations, job.prefetching = 2, 0
	for ; done < count && missed == 0 && len(job.Awake) > 0; done++ {
		stepped += len(job.Awake)
		if k.vector {
			missed = circuits[0].vectorTiles(&circuits[1], job)
			job.Awake = job.Awake[:vectorTakeWoken(&job.Awake[0], &job.Wake[0], room/vectorFlags)/4]
		} else {
			missed = len(k.Tiles(job, 0))
			job.Awake = TakeWoken(job.Awake, job.Wake, room)
		}
		job.Half = 1 - job.Half
	}
	k.count(&job.work, stepped*job.Generations*len(Tile{}))
	return done, job.Missing[:missed]
}
