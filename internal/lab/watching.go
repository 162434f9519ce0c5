package lab

import (
	"context"
	"fmt"
	"math/big"
	"runtime"
	"time"

	"lifelab.example/life/identify"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/pattern"
)

// A watcher looks a little way ahead of the board, so that its fate can be told in
// the very generation in which it comes.
type watcher struct {
	chore
	next    *big.Int  // the generation at which to look again; nil before the first look
	rested  time.Time // until when a running board has the cores to itself
	verdict identify.Verdict
	from    *big.Int // the generation that the verdict counts from
}

// lookWork keeps one look to some tenths of a second.
const lookWork = 40_000_000

// looking holds a value for each look in progress, in any lab. A class's boards all
// looking at once would keep its commands waiting for a core.
var looking = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2))

func (w *watcher) forget() {
	w.abandon()
	w.next, w.from = nil, nil
}

func (m *model) watch() {
	w, last := &m.watcher, m.history.last()
	if w.busy() || w.from != nil || last.cause != stepped || w.next != nil && last.board.Generation.Cmp(w.next) < 0 || m.runner.going && time.Until(w.rested) > 0 {
		return
	}
	edit, board := m.history.moments[m.history.lastIndex(edited)].board, last.board
	if w.next == nil {
		board = edit
	}
	// The longer it has run, the longer the period that is looked for.
	elapsed, _ := new(big.Int).Sub(last.board.Generation, edit.Generation).Float64()
	limits := identify.Limits{Generations: 512 + int64(min(4*elapsed, 1<<18)), Work: lookWork, Threads: 1, MaxMemory: m.MaxMemory / 4}
	m.start(&w.chore, func(ctx context.Context) func() {
		select {
		case looking <- struct{}{}:
			defer func() { <-looking }()
		case <-ctx.Done():
		}
		began := time.Now()
		v, err := limits.Pattern(ctx, board)
		rested := time.Now().Add(4 * time.Since(began))
		return func() {
			// A cycle is found by about twice the generation in which it starts.
			w.rested, w.next = rested, new(big.Int).Add(board.Generation, big.NewInt(max(v.Watched/3, 16)))
			if err == nil && v.Kind != identify.Undecided && v.Kind != identify.Grows {
				w.verdict, w.from = v, board.Generation
			}
		}
	})
}

// fate says what the board has come to, or "" if that is not known or has not come yet.
func (w *watcher) fate(board *pattern.Pattern) string {
	if w.from == nil {
		return ""
	}
	v, since := w.verdict, ""
	start := new(big.Int).Add(w.from, big.NewInt(v.Lifespan))
	if v.Lifespan > 0 {
		since = " since generation " + notation.Short(start)
	}
	switch {
	case board.Generation.Cmp(start) < 0:
		return ""
	case v.Kind == identify.Dies && v.Lifespan > 0:
		return "Died out in generation " + notation.Short(start)
	case v.Kind == identify.Dies:
		return "Died out"
	case v.Kind == identify.Breeder:
		return "A breeder"
	case !v.Proved:
		return fmt.Sprintf("A %s with period %d", v.Kind, v.Period)
	case v.Speed() != "":
		return fmt.Sprintf("Moves by (%d, %d) with period %d%s", v.DX, v.DY, v.Period, since)
	case v.Period == 1:
		return "Still" + since
	case v.Period > 1:
		return fmt.Sprintf("Repeats with period %d%s", v.Period, since)
	}
	return "Settled" + since + ", with spaceships leaving"
}
