package auto

import "testing"

// raceOnPaper follows a ledger through a run of a million generations, and returns its seconds. The direct
// engine takes a second for them all. HashLife gains nothing until it has had some seconds, and then all at once.
func raceOnPaper(hashWarmUp, switching float64) float64 {
	const generations, pace = 1e6, 1e-6
	var l ledger
	for done := 0.0; done < generations; {
		turn := l.hashTurn(generations-done, switching)
		if l.hash+turn >= hashWarmUp {
			return l.direct + hashWarmUp
		}
		if turn > 0 {
			l.addHash(turn, 0)
		}
		took := min(l.directTurn(), (generations-done)*pace+1e-9)
		done += took / pace
		l.addDirect(took, took/pace, done)
	}
	return l.direct + l.hash
}

func TestALedgerCostsLittleMoreThanTheBetterEngine(t *testing.T) {
	for _, c := range []struct{ hashWarmUp, switching, most float64 }{
		{100, 0, 1.25}, {100, 0.01, 1.25}, {0.01, 0, 0.02}, {0.1, 0, 0.14}, {0.13, 0.001, 0.9},
		{100, 0.2, 1.001}, // a change of engine would cost too much to try
	} {
		if got := raceOnPaper(c.hashWarmUp, c.switching); got > c.most {
			t.Errorf("%+v: the run took %.3f s", c, got)
		}
	}
}

func TestAHopelessHashLifeGetsNoMoreOfItsFirstShare(t *testing.T) {
	var l ledger
	for turn := range 20 {
		l.addDirect(0.01, 1e4, 1e4*float64(turn+1))
	}
	l.addHash(0.05, 0)
	for atBest, isDue := range map[float64]bool{0.5: true, 5: false} { // the direct engine has a second left
		l.hashAtBest = atBest
		if turn := l.hashTurn(1e6, 0); turn > 0 != isDue {
			t.Errorf("if HashLife needs %v s at best, its turn is %v s", atBest, turn)
		}
	}
}

func TestARunThatIsPlainlyLongNeedsOnlyOneTiming(t *testing.T) {
	var l ledger
	l.addDirect(0.003, 100, 100)
	l.addDirect(0.001, 10, 110)
	if short, long := l.hashTurn(1e3, 0), l.hashTurn(1e9, 0); short != 0 || long == 0 {
		t.Errorf("the turns are %v s in a short run, and %v s in a long one", short, long)
	}
}

func TestTheFirstTurnAfterLoadingIsNotTimed(t *testing.T) {
	var l ledger
	l.addDirect(5, 2, 2)
	l.addDirect(1, 100, 102)
	if got := l.worth(1000); got != 10 {
		t.Errorf("1000 generations are worth %v s, want 10", got)
	}
}

func TestOneSlowTurnHardlyMovesThePace(t *testing.T) {
	var l ledger
	for turn := range 10 {
		l.addDirect(1, 100, float64(100*turn+100))
	}
	l.addDirect(50, 100, 1100)
	if got := l.worth(100); got < 1 || got > 1.5 {
		t.Errorf("100 generations are worth %v s, want a little over 1", got)
	}
}
