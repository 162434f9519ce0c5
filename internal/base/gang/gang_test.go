package gang

import (
	"testing"
	"time"
)

func TestEachShareRunsOnceARound(t *testing.T) {
	var g Gang
	defer g.Dismiss()
	for _, shares := range []int{1, 2, 5, 2} {
		runs := make([]int, shares) // the race detector sees any share that outlives its round
		for round := 1; round <= 300; round++ {
			if round%100 == 0 {
				time.Sleep(20 * time.Millisecond) // for the workers to fall asleep
			}
			g.Run(shares, func(share int) { runs[share]++ })
			for share, count := range runs {
				if count != round {
					t.Fatalf("share %d of %d ran %d times in %d rounds", share, shares, count, round)
				}
			}
		}
	}
}
