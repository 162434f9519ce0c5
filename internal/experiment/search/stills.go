package search

import (
	"context"
	"maps"
	"slices"
	"sync"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/rule"
)

// StillOptions say which still lifes to list.
type StillOptions struct {
	Limits
	Cells int
	Rule  *rule.Rule // nil means Life
	// Pseudo asks for those whose parts border on each other and yet are still alone,
	// in place of the strict ones, which cannot be parted.
	Pseudo bool
	// Progress, if not nil, is told what share of the search is done.
	Progress func(share float64, finds int)
}

// MaxStillCells is far more than any machine can list.
const MaxStillCells = 60

// StillLifes returns the apgcodes of the still lifes with a given number of cells, in
// order, and whether those are all.
func StillLifes(ctx context.Context, o StillOptions) (codes []string, complete bool, err error) {
	table, err := stillLifeTable(o.Rule)
	switch {
	case err != nil:
		return nil, false, err
	case o.Rule.Grid().Edges() != grid.Open:
		return nil, false, refuse("still lifes are listed on the open plane, and not on %s", o.Rule.Grid().Describe())
	case o.Cells < 1 || o.Cells > MaxStillCells:
		return nil, false, refuse("the number of cells must be from 1 to %d", MaxStillCells)
	}
	var mutex sync.Mutex
	found := map[string]bool{}
	bounds := newBlockBounds(table)
	backtrackers := make([]*backtracker, o.workers())
	for i := range backtrackers {
		classifier := objects.NewClassifier(o.Rule, 0)
		backtrackers[i] = newBacktracker(bounds, o.Cells, func(cells geometry.Cells) error {
			const codeBytes = 128
			m := classifier.Follow(cells, 1)
			if m == nil || m.Moves() {
				return errUnconfirmed
			} else if !classifier.Interlocks(m) || len(classifier.Split(m)) > 1 != o.Pseudo {
				return nil
			}
			code := m.Code()
			mutex.Lock()
			defer mutex.Unlock()
			found[code] = true
			return o.memory().Check("the list of still lifes", codeBytes*float64(len(found)))
		})
	}
	prefixes := backtrackers[0].prefixes()
	err = inOrder(ctx, len(backtrackers), len(prefixes), func(ctx context.Context, worker, task int) (commit, error) {
		err := backtrackers[worker].complete(ctx, prefixes[task])
		return func() error {
			mutex.Lock()
			defer mutex.Unlock()
			if o.Progress != nil {
				o.Progress(float64(task+1)/float64(len(prefixes)), len(found))
			}
			return nil
		}, err
	})
	return slices.Sorted(maps.Keys(found)), err == nil, ignoreCancellation(ctx, err)
}
