package parallel

import (
	"testing"
	"time"
)

// tuneOnPaper runs rounds for a second of a made-up clock, and returns the share of the time that the best number of threads would have saved.
func tuneOnPaper(tuned *tuner, now *time.Duration, roundTimes map[int]time.Duration) (loss float64) {
	most, best := 0, time.Hour
	for threads, took := range roundTimes {
		most, best = max(most, threads), min(best, took)
	}
	var lost time.Duration
	for end := *now + time.Second; *now < end; {
		took := roundTimes[tuned.threadsAt(*now, most, 100)]
		*now += took
		lost += took - best
	}
	return lost.Seconds()
}

func TestATunerLosesLittleToTheBestNumberOfThreads(t *testing.T) {
	const us = time.Microsecond
	for _, roundTimes := range []map[int]time.Duration{
		{1: 20 * us, 2: 70 * us},
		{1: 20 * us, 2: 11 * us},
		{1: 80 * us, 2: 45 * us, 4: 30 * us, 8: 40 * us, 16: 90 * us},
		{1: 80 * us, 3: 30 * us, 6: 20 * us},
		{1: 9000 * us, 2: 5000 * us},
	} {
		now := us
		if loss := tuneOnPaper(new(tuner), &now, roundTimes); loss > 0.03 {
			t.Errorf("with %v it lost %.1f%%", roundTimes, 100*loss)
		}
	}
}

func TestATunerFollowsAChange(t *testing.T) {
	const us = time.Microsecond
	var tuned tuner
	now := us
	for i, two := range []time.Duration{11 * us, 60 * us, 11 * us} {
		if loss := tuneOnPaper(&tuned, &now, map[int]time.Duration{1: 20 * us, 2: two}); loss > 0.1 {
			t.Errorf("in second %d it lost %.1f%%", i, 100*loss)
		}
	}
}
