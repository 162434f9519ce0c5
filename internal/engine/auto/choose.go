package auto

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lifelab.example/life/internal/model/text"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/dense"
	"lifelab.example/life/internal/engine/general"
	"lifelab.example/life/internal/engine/hash"
	"lifelab.example/life/internal/engine/tile"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/rule"
)

// directKinds are in order of speed. The last runs all that the others do.
var directKinds = []engine.Kind{dense.Kind, tile.Kind, general.Kind}

var allKinds = append(slices.Clip(directKinds), hash.Kind)

// Names returns the names of all the engines.
func Names() (names []string) {
	for _, kind := range allKinds {
		names = append(names, kind.Name)
	}
	return names
}

// FastestDirect returns the fastest direct engine for a law on a grid. If there is none, whyNot is not "".
func FastestDirect(l *law.Law, g grid.Grid) (kind engine.Kind, whyNot string) {
	for _, kind := range directKinds {
		if kind.Refuses(l, g) == "" {
			return kind, ""
		}
	}
	return engine.Kind{}, general.Kind.Refuses(l, g)
}

// candidates returns the engines to choose from: the one that is named, or else the
// fastest direct one and, if it can run the rule, HashLife.
func candidates(r *rule.Rule, name string) ([]engine.Kind, error) {
	l, g := law.Of(r), r.Grid()
	if name != "" && name != "auto" {
		i := slices.Index(Names(), name)
		if i < 0 {
			return nil, fmt.Errorf("there is no engine %q; choose from auto, %s", name, strings.Join(Names(), ", "))
		}
		if whyNot := allKinds[i].Refuses(l, g); whyNot != "" {
			return nil, text.Unsupported(fmt.Sprintf("the %s engine cannot run %v: %s", name, r, whyNot))
		}
		return allKinds[i : i+1], nil
	}
	direct, whyNot := FastestDirect(l, g)
	if whyNot != "" {
		return nil, text.Unsupported(fmt.Sprintf("cannot run %v: %s", r, whyNot))
	}
	if hash.Kind.Refuses(l, g) == "" {
		return []engine.Kind{direct, hash.Kind}, nil
	}
	return []engine.Kind{direct}, nil
}

// loadFirstEngine loads the tree into the candidate that looks best before anything is
// measured, or into the other if it does not fit in that one.
func (r *Runner) loadFirstEngine(ctx context.Context) (err error) {
	kinds := slices.Clone(r.kinds)
	if len(kinds) > 1 && isRepetitive(*r.tree) {
		slices.Reverse(kinds)
	}
	for _, kind := range kinds {
		err = r.switchTo(ctx, kind)
		if !errors.Is(err, budget.ErrExceeded) {
			break
		}
	}
	return err
}

// isRepetitive reports whether a tree is large, and mostly copies of its own parts.
func isRepetitive(cells quad.Tree) bool {
	const minLeaves, minCopies = 4096, 2
	return cells.LeafCount() > minLeaves && cells.LeafCount()/minCopies > uint64(cells.Bytes()/quad.PlaneBytes)
}

// switchTo moves the cells to another engine. If that engine cannot load them, they are only in the tree.
func (r *Runner) switchTo(ctx context.Context, kind engine.Kind) error {
	cells, err := r.Cells()
	if err != nil {
		return err
	}
	r.engine = nil // so that its memory can be reused
	loaded, err := kind.New(ctx, cells, engine.Config{
		Law: law.Of(r.rule), Grid: r.rule.Grid(), Parity: int(r.generation.Bit(0)), Threads: r.options.Threads, Memory: r.options.Memory,
	})
	if err == nil {
		r.engine, r.kind = loaded, kind
	}
	return err
}
