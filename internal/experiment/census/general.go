package census

import (
	"cmp"
	"context"
	"math/big"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/analysis/settle"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/auto"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
)

// A generalRun is a soup under a rule that tiles cannot run: Generations, or Larger than Life.
type generalRun struct {
	*worker
	settle.Run
	engine   engine.Engine
	nextLook int64 // the sample in which to look for a period again
}

// settleGeneral is [worker.settle] for such a rule.
func (w *worker) settleGeneral(ctx context.Context) (outcome, error) {
	l, g := law.Of(w.rule), w.rule.Grid()
	kind, _ := auto.FastestDirect(l, g) // the general engine runs them all on the plane
	e, err := kind.New(ctx, w.soup.Tree(), engine.Config{Law: l, Grid: g, Threads: 1, Memory: budget.OrDefault(w.maxMemory)})
	if err != nil {
		return outcome{}, err
	}
	r := &generalRun{worker: w, engine: e}
	r.Start(int64(len(w.soup)), func() (int64, error) {
		_, err := e.Step(ctx, big.NewInt(settle.Interval))
		return e.Population().Int64(), err
	})
	var end *outcome
	err = r.Until((w.Generations+settle.Interval-1)/settle.Interval, func() (stop bool, err error) {
		end, err = r.look(ctx)
		return end != nil, err
	})
	return *cmp.Or(end, &outcome{generations: w.Generations, fate: outlasts}), err
}

// look makes the checks that are due. It returns nil if the soup is to run on.
func (r *generalRun) look(ctx context.Context) (*outcome, error) {
	const (
		explosion     = 20_000 // cells for each step of the range, beyond what the soup's own area holds
		firstLongLook = 32     // long periods are looked for in this sample, and at each doubling of it
	)
	now, generation := r.Now(), r.Now()*settle.Interval
	switch population := r.Population(); {
	case population == 0:
		return &outcome{generations: generation}, nil
	case population > explosion*r.classifier.Reach()+r.area():
		return &outcome{generations: generation, fate: explodes}, nil
	case now < r.nextLook && !r.AtDoubling(firstLongLook):
		return nil, nil
	}
	r.nextLook = now + now/8
	trend, repeats := r.FindTrend(0, max(2, now/8))
	if !repeats && !r.AtDoubling(firstLongLook) {
		return nil, nil
	}
	tree, err := r.engine.Cells()
	if err != nil {
		return nil, err
	}
	cells := objects.FrameOf(pattern.Cells(tree))
	if repeats {
		window := r.WidenWindow(trend.Period*settle.Interval, 2*now)
		return r.separate(ctx, cells, window, r.PeriodicSince(trend.Period)*settle.Interval)
	}
	return r.lookSlowly(ctx, cells)
}

// lookSlowly checks a soup whose population has no period for growth, and for objects whose periods have no small common multiple.
func (r *generalRun) lookSlowly(ctx context.Context, cells objects.Frame) (*outcome, error) {
	const maxPeriod, maxTraced = 2048, 2000
	now, generation := r.Now(), r.Now()*settle.Interval
	if now >= firstGrowthLook {
		if trend, grows := r.FindTrend(1, now/4); grows {
			return r.identifyGrowth(ctx, cells, trend, generation)
		}
		if r.hasReplicators(cells, generation) {
			return &outcome{generations: generation, fate: replicates}, nil
		}
	}
	if r.Population() > maxTraced+r.area() {
		return nil, nil
	}
	if ash, settled := r.classifier.ClassifyApart(cells, min(generation/2, maxPeriod)); settled {
		return &outcome{objects: ash, generations: r.matchesSince(ash, generation)}, nil
	} else if now < firstGrowthLook {
		return nil, nil
	}
	window := min(now, maxPeriod)
	end, err := r.separate(ctx, cells, window, 0)
	if end != nil {
		end.generations = r.matchesSince(end.objects, generation+window)
	}
	return end, err
}

// matchesSince returns the generation from which each sample has the population of some objects, run back from where they stand.
func (r *generalRun) matchesSince(ash []objects.Object, standAt int64) int64 {
	for sample := r.Now(); sample >= 0; sample-- {
		population := 0
		for _, o := range ash {
			phase, _ := o.Phase(sample*settle.Interval - standAt)
			population += len(phase)
		}
		if int64(population) != r.Populations[sample] {
			return (sample + 1) * settle.Interval
		}
	}
	return 0
}
