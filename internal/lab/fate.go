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

// A fateFinder is the task that runs identify a little way ahead of the board, so that
// the board's fate can be shown in the very generation in which it comes.
type fateFinder struct {
	task
	next      *big.Int  // the generation at which to try again; nil before the first attempt
	notBefore time.Time // when a running board may be tried again
	verdict   identify.Verdict
	from      *big.Int // the generation that the verdict counts from; nil while there is no verdict
}

// fateSlots holds a value for each attempt in progress, in any lab. A class's boards
// all trying at once would keep its commands waiting for a core.
var fateSlots = make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2))

// startFindingFate makes another attempt, if the board has been stepped far enough since the last.
func (m *model) startFindingFate() {
	const maxWork = 40_000_000 // keeps one attempt to some tenths of a second
	f, board := &m.fate, m.board()
	isTooSoon := f.next != nil && board.Generation.Cmp(f.next) < 0 || m.stepper.running && time.Until(f.notBefore) > 0
	if f.busy() || f.from != nil || m.history.last().cause != stepped || isTooSoon || chanceOf(board).Noise > 0 {
		return
	}
	// The longer it has run since it was last edited, the longer the period that is looked for.
	edit := m.history.lastEdit().board
	elapsed, _ := new(big.Int).Sub(board.Generation, edit.Generation).Float64()
	limits := identify.Limits{Generations: 512 + int64(min(4*elapsed, 1<<18)), Work: maxWork, Threads: 1, MaxMemory: m.MaxMemory / 4}
	// Where cells are left out by chance, only a board that the rule leaves as it is has a known fate.
	isByChance := board.Chance != nil
	if isByChance {
		board = &pattern.Pattern{Cells: board.Cells, Rule: board.Rule, Generation: board.Generation}
		limits.Generations = 16
	} else if f.next == nil {
		board = edit
	}
	m.start(&f.task, func(ctx context.Context) func() {
		select {
		case fateSlots <- struct{}{}:
			defer func() { <-fateSlots }()
		case <-ctx.Done():
		}
		began := time.Now()
		v, err := limits.Pattern(ctx, board)
		took := time.Since(began)
		return func() {
			f.notBefore = time.Now().Add(4 * took)
			// A cycle is found by about twice the generation in which it starts.
			f.next = new(big.Int).Add(board.Generation, big.NewInt(max(v.Watched/3, 16)))
			isStill := v.Proved && v.Lifespan == 0 && v.Period == 1 && v.Speed() == ""
			if err == nil && (isStill || !isByChance) && v.Kind != identify.Undecided && v.Kind != identify.Grows {
				f.verdict, f.from = v, board.Generation
			}
		}
	})
}

// describe says what the board has come to, or "" if that is not known or has not come yet.
func (f *fateFinder) describe(board *pattern.Pattern) string {
	if f.from == nil {
		return ""
	}
	v, since := f.verdict, ""
	start := new(big.Int).Add(f.from, big.NewInt(v.Lifespan))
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
	case v.Speed() != "" && board.Rule.Grid().Depth() > 0:
		return fmt.Sprintf("Moves by (%d, %d, %d) with period %d%s", v.DX, v.DY, v.DZ, v.Period, since)
	case v.Speed() != "":
		return fmt.Sprintf("Moves by (%d, %d) with period %d%s", v.DX, v.DY, v.Period, since)
	case v.Period == 1:
		return "Still" + since
	case v.Period > 1:
		return fmt.Sprintf("Repeats with period %d%s", v.Period, since)
	}
	return "Settled" + since + ", with spaceships leaving"
}
