package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestWokenTilesAreListedAndCleared(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for tiles := FirstTile; tiles < 300; tiles++ {
		wake, oneIn := make([]byte, WakeRoom(tiles)), 1<<random.IntN(7)
		wake[Void], wake[Dummy] = 1, 1
		var want []uint32
		for tile := FirstTile; tile < tiles; tile++ {
			if random.IntN(oneIn) == 0 {
				wake[tile] = 1
				want = append(want, uint32(tile))
			}
		}
		twin := slices.Clone(wake)
		got, portable := TakeWoken(make([]uint32, len(wake)), wake, tiles), takeWoken(nil, twin)
		if !slices.Equal(got, want) || !slices.Equal(portable, want) || slices.Contains(append(wake, twin...), 1) {
			t.Fatalf("of %d tiles, got %v and %v, want %v and clear flags", tiles, got, portable, want)
		}
	}
}
