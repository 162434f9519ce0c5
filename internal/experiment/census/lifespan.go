package census

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"lifelab.example/life/identify"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/pattern"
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
	// refine looks at every nth soup from the first. Those that it fails on stay approximate.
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

// lifespan watches a soup from the last beat at which its population was still changing.
func (w *worker) lifespan(ctx context.Context, soup Soup) (lifespan int64, exact bool) {
	beats := max(soup.Generations/beat-1, 0)
	w.cook(soup.Number)
	err := cmp.Or(ctx.Err(), w.dish.fill(w.soup))
	for done := int64(0); done < beats && err == nil; done++ {
		_, err = w.dish.advance(done%liftEvery == 0)
		err = cmp.Or(err, ctx.Err())
	}
	if err != nil {
		return 0, false
	}
	cells, err := w.dish.cells()
	if err != nil {
		return 0, false
	}
	v, err := identify.Limits{Threads: 1, MaxMemory: w.maxMemory}.Pattern(ctx, &pattern.Pattern{Cells: pattern.Cells(cells.Tree()), Rule: w.rule})
	if err != nil || !v.Proved || v.Lifespan == 0 && beats > 0 {
		return 0, false
	}
	return beats*beat + v.Lifespan, true
}
