package auto

import (
	"context"
	"time"
)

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

// withLimit returns a context that is cancelled once the stopwatch shows about so many seconds.
func (s stopwatch) withLimit(ctx context.Context, seconds float64) (context.Context, context.CancelFunc) {
	limited, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		for left := seconds - s.seconds(); left > minTurn/4 && limited.Err() == nil; left = seconds - s.seconds() {
			select {
			case <-time.After(inSeconds(left)):
			case <-limited.Done():
			}
		}
	}()
	return limited, cancel
}

// inSeconds returns a duration, of at most some decades.
func inSeconds(seconds float64) time.Duration {
	return time.Duration(min(seconds, 1e9) * float64(time.Second))
}
