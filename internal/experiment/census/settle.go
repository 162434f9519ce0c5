package census

import (
	"cmp"
	"context"
	"fmt"

	"lifelab.example/life/identify"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/analysis/settle"
	"lifelab.example/life/pattern"
)

// An outcome is what became of a soup.
type outcome struct {
	objects     []objects.Object
	generations int64  // when its population settled, to the sample, or when it was given up
	fate        string // "" if it settled
}

// The fates of soups that are not known to be guns, puffers or the like.
const (
	outlasts = "outlasts the limit"
	explodes = "explodes"
)

// When to make the slow checks, in samples. Result files hold generations that depend on these.
const (
	slowInterval    = 32  // between looks for long periods
	firstGrowthLook = 256 // steady growth is looked for here, and at each doubling of it
)

// settle runs the worker's soup to its outcome.
func (w *worker) settle(ctx context.Context) (outcome, error) {
	var end *outcome
	ash, settled, err := w.batch.Settle(w.soup, func() (stop bool, err error) {
		end, err = w.lookSlowly(ctx)
		return end != nil, err
	})
	switch {
	case settled:
		return outcome{objects: ash, generations: w.batch.PeriodicSince(1) * settle.Interval}, nil
	case end != nil:
		return *end, nil
	}
	return outcome{generations: w.Generations, fate: outlasts}, cmp.Or(err, ctx.Err())
}

// lookSlowly checks, when it is due, for what the fast classifier misses: an explosion,
// long periods, tangled objects and steady growth. It returns nil if the soup is to run on.
func (w *worker) lookSlowly(ctx context.Context) (*outcome, error) {
	b := w.batch
	if b.AwakeTiles() > settle.MaxAwake {
		return &outcome{generations: b.Generation(), fate: explodes}, nil
	}
	if b.IsStill() {
		return w.separate(ctx, 1)
	}
	now := b.Now()
	if now%slowInterval != 0 {
		return nil, nil
	}
	// An old soup is looked at ever less often, since each look costs more.
	if now <= 8*slowInterval || now%(slowInterval*(1+now/slowInterval/8)) == 0 {
		if trend, repeats := b.FindTrend(0, slowInterval/2); repeats {
			return w.separate(ctx, trend.Period)
		}
	}
	if b.AtDoubling(firstGrowthLook) {
		if _, grows := b.FindTrend(1, now/4); grows {
			return w.identifyGrowth(ctx)
		}
	}
	return nil, ctx.Err()
}

// separate returns the objects of a soup whose population has a period, in samples, or nil if they have not settled.
func (w *worker) separate(ctx context.Context, period int64) (*outcome, error) {
	b := w.batch
	found, err := b.Classifier.Separate(ctx, b.Cells(), b.WidenWindow(period*settle.Interval, 2*b.Now()))
	if err != nil || !found.Settled() {
		return nil, err
	}
	return &outcome{objects: found.Objects, generations: b.PeriodicSince(period) * settle.Interval}, nil
}

// identifyGrowth returns the fate of a soup that seems to grow steadily, or nil if identify does not bear that out.
func (w *worker) identifyGrowth(ctx context.Context) (*outcome, error) {
	const maxWork = 100_000_000
	v, err := w.identify(ctx, maxWork)
	if v.Order <= 0 {
		return nil, err
	}
	end := &outcome{generations: w.batch.Generation(), fate: string(v.Kind)}
	if v.Period > 0 {
		end.fate = fmt.Sprintf("%s, period %d", v.Kind, v.Period)
	}
	return end, nil
}

// identify returns the verdict on the soup as it is now, which spares waiting through its chaos again.
func (w *worker) identify(ctx context.Context, maxWork int64) (identify.Verdict, error) {
	limits := identify.Limits{Work: maxWork, Threads: 1, MaxMemory: w.maxMemory}
	return limits.Pattern(ctx, &pattern.Pattern{Cells: pattern.Cells(w.batch.Cells().Tree()), Rule: w.rule})
}
