package census

import (
	"cmp"
	"context"
	"slices"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/analysis/settle"
	"lifelab.example/life/internal/base/fault"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// Refine finds the exact lifespans of the longest-lived soups, for as long as ctx allows. Call it only once.
func (r *Report) Refine(ctx context.Context, local job.Local) {
	// refine looks at the soups first, first+n, and so on. Those that it fails on stay approximate.
	refine := func(first, n int, memory int64) {
		w, err := r.newWorker(memory)
		for i := first; i < len(r.Longest) && err == nil; i += n {
			if soup := &r.Longest[i]; soup.Approximate {
				soup.Lifespan, soup.Approximate = w.lifespan(ctx, r.longest[i])
			}
		}
	}
	if threads, memory := local.Workers(); threads > 1 {
		var refining fault.Group
		for first := range min(threads, len(r.Longest)) {
			refining.Go(func() { refine(first, threads, memory) })
		}
		refining.Wait()
	}
	// What is left gets all the memory, so that the threads do not change the answer.
	refine(0, 1, local.MaxMemory)
	slices.SortStableFunc(r.Longest, func(a, b NamedSoup) int { return cmp.Compare(b.Lifespan, a.Lifespan) })
}

// lifespan returns a soup's exact lifespan if it can be proved, and else the tally's. It runs the soup fast
// to the last sample at which its population was still changing, and watches it closely from there.
func (w *worker) lifespan(ctx context.Context, soup Soup) (lifespan int64, approximate bool) {
	w.makeSoup(soup.Number)
	if w.batch == nil {
		if v, err := w.identify(ctx, objects.Frame{Cells: w.soup}, 0); err == nil && v.Proved {
			return v.Lifespan, false
		}
		return soup.Generations, true
	}
	skipped := max(soup.Generations/settle.Interval-1, 0)
	err := cmp.Or(ctx.Err(), w.batch.Load(w.soup))
	if err == nil {
		err = w.batch.Until(skipped, func() (bool, error) { return false, ctx.Err() })
	}
	if err == nil {
		if rest, proved := w.lifespanOf(ctx, slices.Clone(w.batch.Cells())); proved && (rest > 0 || skipped == 0) {
			return skipped*settle.Interval + rest, false
		}
	}
	return soup.Generations, true
}

// lifespanOf returns the lifespan of cells that are about to settle, if it can be proved.
func (w *worker) lifespanOf(ctx context.Context, cells geometry.Cells) (lifespan int64, proved bool) {
	if law.Of(w.rule).MinPeriod() == 1 {
		if lifespan, proved = w.batch.Lifespan(cells); proved {
			return lifespan, true
		}
	}
	v, err := w.identify(ctx, objects.Frame{Cells: cells}, 0)
	return v.Lifespan, err == nil && v.Proved
}
