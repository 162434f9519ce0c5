package census

import (
	"cmp"
	"context"
	"fmt"

	"lifelab.example/life/grid"
	"lifelab.example/life/identify"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/analysis/settle"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

// An outcome is what became of a soup.
type outcome struct {
	objects     []objects.Object
	growthCodes []string // of the parts that grow, in a census of Catagolue's
	generations int64    // when its population settled, to the sample, or when it was given up
	fate        string   // "" if it settled
}

// The fates of soups that are not known to be guns, puffers or the like.
const (
	outlasts   = "outlasts the limit"
	explodes   = "explodes"
	replicates = "replicator"
)

// When to make the slow checks, in samples. Result files hold generations that depend on these.
const (
	slowInterval       = 32  // between looks for long periods
	firstGrowthLook    = 256 // steady growth is looked for here, and at each doubling of it
	replicatorInterval = 33  // between looks for replicators, from then on; it is odd, since their copies merge and part in step with the powers of two
)

// settle runs the worker's soup to its outcome.
func (w *worker) settle(ctx context.Context) (outcome, error) {
	if w.batch == nil {
		return w.settleGeneral(ctx)
	}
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
// long periods, tangled objects, replicators and steady growth. It returns nil if the soup is to run on.
func (w *worker) lookSlowly(ctx context.Context) (*outcome, error) {
	b := w.batch
	if int64(b.AwakeTiles()) > settle.MaxAwake+w.soupTiles {
		return &outcome{generations: b.Generation(), fate: explodes}, nil
	}
	if b.IsStill() {
		return w.separateBatch(ctx, 1)
	}
	now := b.Now()
	const maxListed = 20_000 // cells; a soup that fills space would take long to list
	isDue := now > firstGrowthLook && now%replicatorInterval == 0 && b.Population() < maxListed+w.area()
	if isDue && b.AwakeReach() > w.far(b.Generation()) && w.hasReplicators(w.batchCells(), b.Generation()) {
		return &outcome{generations: b.Generation(), fate: replicates}, nil
	}
	if now%slowInterval != 0 {
		return nil, nil
	}
	// An old soup is looked at ever less often, since each look costs more.
	if now <= 8*slowInterval || now%(slowInterval*(1+now/slowInterval/8)) == 0 {
		if trend, repeats := b.FindTrend(0, slowInterval/2); repeats {
			return w.separateBatch(ctx, trend.Period)
		}
	}
	if b.AtDoubling(firstGrowthLook) {
		if trend, grows := b.FindTrend(1, now/4); grows {
			return w.identifyGrowth(ctx, w.batchCells(), trend, b.Generation())
		}
	}
	return nil, ctx.Err()
}

func (w *worker) batchCells() objects.Frame { return objects.Frame{Cells: w.batch.Cells()} }

// separateBatch returns the objects of a soup whose population has a period, in samples, or nil if they have not settled.
func (w *worker) separateBatch(ctx context.Context, period int64) (*outcome, error) {
	b := w.batch
	return w.separate(ctx, w.batchCells(), b.WidenWindow(period*settle.Interval, 2*b.Now()), b.PeriodicSince(period)*settle.Interval)
}

// separate returns the outcome of a soup that seems to have settled in a generation, or nil if it has not.
func (w *worker) separate(ctx context.Context, cells objects.Frame, window, generation int64) (*outcome, error) {
	found, err := w.classifier.SeparateFrame(ctx, cells, window)
	if err != nil || !found.Settled() {
		return nil, err
	}
	return &outcome{objects: found.Objects, generations: generation}, nil
}

// far returns the distance that replicators have passed by a generation.
func (w *worker) far(generation int64) int64 {
	const slowest = 16 // generations for each cell that they travel
	width, height, _ := w.Box()
	return 2*max(width, height) + generation/slowest
}

// hasReplicators looks for them where they have outrun the rest of the soup, so that nothing is likely to stop them.
func (w *worker) hasReplicators(cells objects.Frame, generation int64) bool {
	far := w.far(generation)
	return w.classifier.HasReplicators(cells.Where(func(at grid.Point) bool { return geometry.Distance(at) > far }))
}

// identifyGrowth returns the fate of a soup that seems to grow steadily, or nil if identify does not bear that out.
func (w *worker) identifyGrowth(ctx context.Context, cells objects.Frame, trend settle.Trend, generation int64) (*outcome, error) {
	const maxWork = 100_000_000
	v, err := w.identify(ctx, cells, maxWork)
	if v.Order <= 0 {
		return nil, err
	}
	end := &outcome{generations: generation, fate: string(v.Kind)}
	if v.Period > 0 {
		end.fate = fmt.Sprintf("%s, period %d", v.Kind, v.Period)
	}
	if w.Catagolue {
		return w.withGrowthCodes(ctx, end, cells, trend.Gain()/float64(trend.Period*settle.Interval))
	}
	return end, nil
}

// identify returns the verdict on the soup as it is now, which spares waiting through its chaos again.
func (w *worker) identify(ctx context.Context, cells objects.Frame, maxWork int64) (identify.Verdict, error) {
	limits := identify.Limits{Work: maxWork, Threads: 1, MaxMemory: w.maxMemory}
	return limits.Pattern(ctx, &pattern.Pattern{Cells: cells.Tree(), Rule: w.rule})
}
