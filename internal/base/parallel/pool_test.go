package parallel

import (
	"testing"
	"time"
)

func TestEachTaskRunsOnceARound(t *testing.T) {
	var p Pool
	defer p.Stop()
	for _, tasks := range []int{1, 2, 5, 2} {
		runs := make([]int, tasks) // the race detector sees any task that outlives its round
		for round := 1; round <= 300; round++ {
			if round%100 == 0 {
				time.Sleep(20 * time.Millisecond) // for the workers to fall asleep
			}
			p.threads = round / 50 // as if tuned: all at first, and then from 1 up
			p.Run(tasks, func(i int) { runs[i]++ })
			for i, count := range runs {
				if count != round {
					t.Fatalf("task %d of %d ran %d times in %d rounds", i, tasks, count, round)
				}
			}
		}
	}
}
