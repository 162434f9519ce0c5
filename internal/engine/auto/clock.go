package auto

import "time"

// A stopwatch times work, and leaves out the time in which the system ran other programs.
type stopwatch struct {
	began     time.Time
	processor time.Duration
}

func startStopwatch() stopwatch { return stopwatch{time.Now(), processorTime()} }

func (s stopwatch) seconds() float64 {
	elapsed := time.Since(s.began)
	if s.processor > 0 {
		elapsed = min(elapsed, processorTime()-s.processor)
	}
	return max(elapsed, time.Microsecond).Seconds()
}

// inSeconds returns a duration, of at most some decades.
func inSeconds(seconds float64) time.Duration {
	return time.Duration(min(seconds, 1e9) * float64(time.Second))
}
