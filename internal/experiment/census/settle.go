package census

import (
	"context"
	"errors"
	"fmt"

	"lifelab.example/life/identify"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/pattern"
)

// An ending is what became of a soup.
type ending struct {
	objects     []objects.Object
	generations int64  // about when it settled, or when it was given up
	fate        string // "" if it settled
}

// The fates of soups that are not known to be guns, puffers or the like.
const (
	outlasts = "outlasts the limit"
	explodes = "explodes"
)

const (
	// beat is how often the population is taken: a multiple of the common periods.
	beat = 12
	// slowLook is how many beats pass between looks for longer periods.
	slowLook = 32
	// firstGrowthLook is the beat at which to start looking for steady growth.
	firstGrowthLook = 256
	// mostAwake tiles, a square of 900 cells a side, is far past any soup that settles.
	mostAwake = 1024
)

// settle runs the soup. A steady population prompts a look at the cells, which alone decides.
func (w *worker) settle(ctx context.Context) (end ending, err error) {
	if err := w.dish.fill(w.soup); err != nil {
		return end, err
	}
	w.populations = append(w.populations[:0], int64(len(w.soup)))
	steady, window := 0, int64(0)
	for beats := 1; int64(beats-1)*beat < w.Generations; beats++ {
		population, err := w.dish.advance(beats%liftEvery == 0)
		if err != nil {
			return end, err
		}
		w.populations = append(w.populations, population)
		still := w.dish.isStill()
		if steady++; w.populations[beats] != w.populations[beats-1] {
			steady = 0
		}
		if still || steady >= 2 && steady&(steady-1) == 0 {
			cells, err := w.dish.cells()
			if err != nil {
				return end, err
			}
			if objects, settled := w.classifier.ClassifyFast(cells); settled {
				return ending{objects, w.steadySince(1), ""}, nil
			}
		}
		if w.dish.Awake() > mostAwake {
			return ending{nil, int64(beats) * beat, explodes}, nil
		}
		if beats%slowLook == 0 || still {
			if end, done, err := w.lookLonger(ctx, &window, still); done || err != nil {
				return end, err
			}
		}
	}
	return ending{nil, w.Generations, outlasts}, ctx.Err()
}

// steadySince returns the generation since which the population has had a period, in beats.
func (w *worker) steadySince(period int) int64 {
	first := len(w.populations) - 1 - period
	for first >= 0 && w.populations[first] == w.populations[first+period] {
		first--
	}
	return int64(first+1) * beat
}

// lookLonger looks for what a glance misses: long periods, tangled objects and steady growth.
func (w *worker) lookLonger(ctx context.Context, window *int64, still bool) (end ending, done bool, err error) {
	beats := len(w.populations) - 1
	trend, repeats := objects.FindTrend(w.populations, 0, slowLook/2)
	if still {
		trend.Period, repeats = 1, true
	}
	// An old soup is looked at ever less often, since each look costs more.
	if repeats && (beats <= 8*slowLook || still || beats%(slowLook*(1+beats/slowLook/8)) == 0) {
		// The cells' period may be a multiple of the population's.
		*window = max(beat*int64(trend.Period), min(2**window, 2*int64(beats)))
		cells, err := w.dish.cells()
		if err != nil {
			return end, false, err
		}
		scene, err := w.classifier.Separate(ctx, cells, *window)
		if err != nil && !errors.Is(err, objects.ErrExplodes) {
			return end, false, err
		}
		return ending{scene.Objects, w.steadySince(trend.Period), ""}, err == nil && scene.Settled(), nil
	}
	if beats < firstGrowthLook || beats&(beats-1) != 0 {
		return end, false, ctx.Err()
	}
	if _, grows := objects.FindTrend(w.populations, 1, beats/4); !grows {
		return end, false, ctx.Err()
	}
	// It takes up the soup as it is now, so it need not wait for the chaos again.
	cells, err := w.dish.cells()
	if err != nil {
		return end, false, err
	}
	limits := identify.Limits{Work: 100_000_000, Threads: 1, MaxMemory: w.maxMemory}
	v, err := limits.Pattern(ctx, &pattern.Pattern{Cells: pattern.Cells(cells.Tree()), Rule: w.rule})
	end = ending{nil, int64(beats) * beat, string(v.Kind)}
	if v.Period > 0 {
		end.fate = fmt.Sprintf("%s, period %d", v.Kind, v.Period)
	}
	return end, v.Order > 0, err
}
