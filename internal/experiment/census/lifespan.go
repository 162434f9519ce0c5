package census

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"lifelab.example/life/internal/analysis/settle"
	"lifelab.example/life/internal/experiment/job"
)

// approximateLifespans names some soups, with the generation at which each one's population settled.
func (c Census) approximateLifespans(soups []Soup) []NamedSoup {
	named := make([]NamedSoup, len(soups))
	for i, soup := range soups {
		named[i] = NamedSoup{Soup: c.SoupName(soup.Number), Lifespan: soup.Generations, Approximate: true}
	}
	return named
}

// Refine finds the exact lifespans of the longest-lived soups, for as long as ctx allows.
func (r *Report) Refine(ctx context.Context, local job.Local) {
	named := r.approximateLifespans(r.longest)
	// refine looks at the soups first, first+n, and so on. Those that it fails on stay approximate.
	refine := func(first, n int, memory int64) {
		w, err := r.newWorker(memory)
		for i := first; i < len(named) && err == nil; i += n {
			if !named[i].Approximate {
				continue
			}
			if lifespan, exact := w.lifespan(ctx, r.longest[i]); exact {
				named[i].Lifespan, named[i].Approximate = lifespan, false
			}
		}
	}
	if threads, memory := local.Workers(); threads > 1 {
		var refining sync.WaitGroup
		for first := range min(threads, len(named)) {
			refining.Go(func() { refine(first, threads, memory) })
		}
		refining.Wait()
	}
	// What is left gets all the memory, so that the threads do not change the answer.
	refine(0, 1, local.MaxMemory)
	slices.SortStableFunc(named, func(a, b NamedSoup) int { return cmp.Compare(b.Lifespan, a.Lifespan) })
	r.Longest = named
}

// lifespan returns a soup's exact lifespan, if it can be proved. It runs the soup fast to the last
// sample at which its population was still changing, and lets identify watch it from there.
func (w *worker) lifespan(ctx context.Context, soup Soup) (lifespan int64, exact bool) {
	skipped := max(soup.Generations/settle.Interval-1, 0)
	w.makeSoup(soup.Number)
	if ctx.Err() != nil || w.batch.Load(w.soup) != nil {
		return 0, false
	}
	if err := w.batch.Until(skipped, func() (bool, error) { return false, ctx.Err() }); err != nil {
		return 0, false
	}
	v, err := w.identify(ctx, 0)
	return w.batch.Generation() + v.Lifespan, err == nil && v.Proved && (v.Lifespan > 0 || skipped == 0)
}
