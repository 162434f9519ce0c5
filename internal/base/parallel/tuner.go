package parallel

import (
	"math"
	"time"
)

// A tuner finds by trial how many threads do some work fastest. That cannot be known beforehand: to pass
// a cache line between two cores takes ten times as long on some machines as on others, or while they are busy.
//
// Now and then it tries half as many threads, or twice as many, and keeps what is faster. The zero tuner is ready.
type tuner struct {
	halvings int         // of the most threads, outside trials
	trial    int         // what a trial adds to halvings: 1 or -1, or 0 between trials
	lastTry  int         // the same, for the trial before
	gains    [16]float64 // for each count of halvings, the recent logarithms of its speed over the next's

	stamp          time.Duration // when the round in progress began, or 0
	window, before tally         // the rounds since the last decision, and the window before those
	pace           float64       // in the last window before a trial
	wait           time.Duration // since the last trial
	nextWait       time.Duration // from that to the next, above minWait
}

// A tally is the time that some rounds took, and their work.
type tally struct {
	time         time.Duration
	work, rounds int
}

func (t tally) pace() float64 { return float64(t.time) / float64(max(t.work, 1)) }

const (
	// minWindow is the least time that is measured. A trial takes two windows, of which the first fills the caches.
	minWindow = 250 * time.Microsecond
	// longRound is so long that the threads' meetings cannot matter.
	longRound = 2 * time.Millisecond
	// The wait for the next trial is waitPerLoss times what the last one lost, within these bounds.
	waitPerLoss, minWait, maxWait = 60, 8 * minWindow, 250 * time.Millisecond
	// minGain is what twice the threads must gain to be used.
	minGain = 0.05
)

var started = time.Now()

// threads is [Pool.Tune].
func (t *tuner) threads(most, work int) int {
	if most == 1 {
		t.pause()
		return 1
	}
	return t.threadsAt(time.Since(started), most, work)
}

// pause ends the round in progress, if the next may not follow at once.
func (t *tuner) pause() {
	if t.stamp != 0 {
		t.window.time += time.Since(started) - t.stamp
		t.stamp = 0
	}
}

func (t *tuner) threadsAt(now time.Duration, most, work int) int {
	if t.stamp != 0 {
		t.window.time += now - t.stamp
	}
	t.stamp = now
	if t.window.time >= minWindow {
		t.endWindow(most)
		t.window = tally{}
	}
	t.window.work += work
	t.window.rounds++
	return max(most>>(t.halvings+t.trial), 1)
}

func (t *tuner) endWindow(most int) {
	switch {
	case t.trial == 0:
		t.wait += t.window.time
		if t.wait >= minWait+t.nextWait {
			t.startTrial(most)
		}
	case t.before.rounds == 0:
		t.before = t.window
	default:
		t.endTrial()
	}
}

// startTrial tries more threads and fewer by turns, where both are possible.
func (t *tuner) startTrial(most int) {
	for t.halvings > 0 && most>>t.halvings == 0 {
		t.halvings--
	}
	canHalve := most>>t.halvings > 1 && t.halvings < len(t.gains) && t.window.time < longRound*time.Duration(t.window.rounds)
	if t.halvings > 0 && (t.lastTry > 0 || !canHalve) {
		t.trial = -1
	} else if canHalve {
		t.trial = 1
	}
	t.pace, t.before = t.window.pace(), tally{}
}

func (t *tuner) endTrial() {
	const maxSample = 0.7 // so that one disturbed window does not outweigh the others
	sample := float64(t.trial) * math.Log(t.window.pace()/t.pace)
	gain := &t.gains[min(t.halvings, t.halvings+t.trial)]
	*gain = (*gain + min(max(sample, -maxSample), maxSample)) / 2
	loss := t.before.time + t.window.time - time.Duration(t.pace*float64(t.before.work+t.window.work))
	t.nextWait = min(max(loss, 0)*waitPerLoss, maxWait)
	if (*gain > minGain) == (t.trial < 0) {
		t.halvings += t.trial
		t.nextWait = 0
	}
	t.trial, t.lastTry, t.wait = 0, t.trial, 0
}
