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

// lifespans names some soups, the longest-lived first. A lifespan is approximate
// where the exact one could not be found.
func (c Census) lifespans(ctx context.Context, local job.Local, soups []Soup) []NamedSoup {
	named := make([]NamedSoup, len(soups))
	for i, soup := range soups {
		named[i] = NamedSoup{Soup: c.SoupName(soup.Number), Lifespan: soup.Generations, Approximate: true}
	}
	refine := func(first, every int, memory int64) {
		w, err := c.newWorker(memory)
		for i := first; i < len(soups) && err == nil; i += every {
			if !named[i].Approximate {
				continue
			}
			if lifespan, exact := w.lifespan(ctx, soups[i]); exact {
				named[i].Lifespan, named[i].Approximate = lifespan, false
			}
		}
	}
	if threads, memory := local.Workers(); threads > 1 && ctx.Err() == nil {
		var refining sync.WaitGroup
		for first := range min(threads, len(soups)) {
			refining.Go(func() { refine(first, threads, memory) })
		}
		refining.Wait()
	}
	// What is left gets all the memory, so that the threads do not change the answer.
	if ctx.Err() == nil {
		refine(0, 1, local.MaxMemory)
	}
	slices.SortStableFunc(named, func(a, b NamedSoup) int { return cmp.Compare(b.Lifespan, a.Lifespan) })
	return named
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
