package auto

import "math"

// A ledger decides when HashLife gets a turn, and for how long. Its times are in seconds.
//
// Nothing in a pattern says whether HashLife will be a million times faster than a direct engine
// or fifty times slower, and it is slow at first either way. So it may lose a small share of what the
// direct engine would take for the whole run. Its loss is its time, less what the generations that it
// gained would have taken. Turns grow with the time spent, so that switching costs little.
type ledger struct {
	direct, hash float64 // the time spent on each
	sinceHash    float64 // on the direct engine, since HashLife's last turn
	loss         float64 // HashLife's; below 0 if it has saved time
	gained       float64 // the generations of its last turn, until the direct engine is timed again
	hashAtBest   float64 // the least that HashLife could take to finish

	// The direct engine's recent turns since it was loaded, each counting for less than the next.
	recentSeconds, recentGenerations float64
	isWarm                           bool // it has had a turn. The first wakes every cell and fills its caches, so it is not timed.

	latest, earlier, earliest timing // each of the two older ones is from half as far into the run, or less
}

// A timing is the direct engine's time for one generation, so many generations into a run.
type timing struct{ pace, generations float64 }

const (
	// HashLife may lose firstShare of the whole run's time early on, or hopefulShare while it is catching up.
	// A pattern may become regular later, so it may always lose laterShare of the time since its last turn.
	firstShare, hopefulShare, laterShare = 0.14, 0.25, 0.05
	// maxTurn bounds what HashLife may lose, as a multiple of the time spent. A pattern may settle sooner on the direct engine.
	maxTurn = 4
	// shortRun is the time left that is not worth a change of engine.
	shortRun = 0.07
	// minTurn is the shortest turn of either engine.
	minTurn = 0.0005
	// warmUp is about how long a direct engine is slow for, once it is loaded.
	warmUp = 0.003
	// maxSlowdown bounds what a slowing pace does to the estimate of the time left.
	maxSlowdown = 12
)

// directTurn returns how long the direct engine should run before the next decision.
func (l *ledger) directTurn() float64 {
	switch spent := l.direct + l.hash; {
	case !l.isWarm:
		return max(spent/64, warmUp)
	case l.gained > 0: // it is only to be timed again
		return max(spent/64, minTurn)
	default:
		return max(spent/24, minTurn)
	}
}

// addDirect records a turn of the direct engine, which did some generations and so came to a total.
func (l *ledger) addDirect(took, generations, total float64) {
	l.direct += took
	l.sinceHash += took
	if !l.isWarm {
		l.isWarm, l.recentSeconds, l.recentGenerations = true, 0, 0
		return
	}
	const fading, maxRise = 0.7, 2
	if l.recentGenerations > 0 { // one slow turn may be no fault of the pattern's
		took = min(took, maxRise*l.worth(generations))
	}
	l.recentSeconds = fading*l.recentSeconds + took
	l.recentGenerations = fading*l.recentGenerations + generations
	pace := l.recentSeconds / l.recentGenerations
	// HashLife's gain was valued at the old pace. Since then a pattern may have grown, or its rule been compiled.
	l.loss -= l.gained * min(pace-l.latest.pace, (pace-l.latest.pace)/2)
	l.gained = 0
	l.latest = timing{pace, total}
	if total >= 2*l.earlier.generations {
		l.earliest, l.earlier = l.earlier, l.latest
	}
}

// addHash records a turn of HashLife, which gained some generations.
func (l *ledger) addHash(took, gained float64) {
	l.hash += took
	l.loss += took - l.worth(gained)
	l.gained += gained
	l.sinceHash = 0
}

// worth returns how long the direct engine would take for some generations, at its latest pace.
func (l *ledger) worth(generations float64) float64 { return l.latest.pace * generations }

// timeLeft estimates the direct engine's time for the generations that are left.
// A pace that has slowed, as a growing pattern's does, is taken to go on as the same power of the generation.
func (l *ledger) timeLeft(generations float64) float64 {
	now, then := l.latest, l.earliest
	if then.pace == 0 {
		return l.worth(generations)
	}
	const noise = 1.2 // a pace varies by this much in a pattern that does not grow
	power := math.Log(now.pace/then.pace/noise) / math.Log(now.generations/then.generations)
	slowdown := math.Pow(1+generations/2/now.generations, min(max(power, 0), 2))
	return l.worth(generations) * min(slowdown, maxSlowdown)
}

// hashTurn returns how much time HashLife may lose in a turn now, or 0 if it is not due one.
// It is told the generations that are left, and about what a change of engine takes.
func (l *ledger) hashTurn(generations, switching float64) float64 {
	spent, left := l.direct+l.hash, l.timeLeft(generations)
	// The direct engine must be timed first, and for long enough to see whether it is slowing, if that could matter.
	if l.latest.pace == 0 || l.gained > 0 || l.earliest.pace == 0 && firstShare*left < maxTurn*l.direct {
		return 0
	}
	turn := min(min(firstShare*(spent+left), maxTurn*l.direct)-l.loss, maxTurn*spent)
	if turn < l.hash/4 || l.isHopeless(generations, 0) {
		turn = 0
	}
	if l.sinceHash > spent/2 {
		turn = max(turn, laterShare*l.sinceHash)
	}
	if left < max(shortRun, 4*switching) || turn < max(minTurn, 2*switching) {
		return 0
	}
	return turn
}

// isHopeless reports whether HashLife, so far into a turn, has had a fair trial and would be far slower even at its best.
func (l *ledger) isHopeless(generations, used float64) bool {
	const fairShare, margin = 0.04, 2
	left := l.timeLeft(generations)
	return l.hashAtBest > margin*left && l.hash+used > fairShare*left
}

// hopefulTurn returns how much time HashLife may lose in a turn, if it expects to take so long for the generations that are left.
func (l *ledger) hopefulTurn(generations, expected float64) float64 {
	left := l.timeLeft(generations)
	if expected > left {
		return 0
	}
	return min(hopefulShare*(l.direct+l.hash+left), maxTurn*l.direct) - l.loss
}
