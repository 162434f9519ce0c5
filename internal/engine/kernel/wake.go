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
