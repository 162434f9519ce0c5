package job

import (
	"testing"

	"pgregory.net/rapid"
)

func TestRemainingCoversEachTrialOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.Int64Range(1, 9), 1, 4).Draw(t, "sizes")
		covered := map[[2]int64]int{}
		var done []Batch
		// Earlier commands, each for another number of trials, were stopped with gaps left.
		for round := range 3 {
			trials := rapid.Int64Range(1, 40).Draw(t, "trials")
			for b := range Remaining(sizes, trials, done) {
				if round < 2 && rapid.Bool().Draw(t, "lost") {
					continue
				} else if b.Count < 1 || b.Count > sizes[b.Series] || b.First+b.Count > trials {
					t.Fatalf("got %v", b)
				}
				done = append(done, b)
				for i := range b.Count {
					covered[[2]int64{int64(b.Series), b.First + i}]++
				}
			}
			for trial := range trials * int64(len(sizes)) {
				if times := covered[[2]int64{trial / trials, trial % trials}]; times > 1 || times == 0 && round == 2 {
					t.Fatalf("trial %d of series %d was done %d times", trial%trials, trial/trials, times)
				}
			}
		}
	})
}
