package life

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/dense"
	"lifelab.example/life/internal/engine/general"
	"lifelab.example/life/internal/engine/hash"
	"lifelab.example/life/internal/engine/tile"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/rule"
)

// directKinds step every generation. The first that takes a rule is the fastest for it.
var directKinds = []engine.Kind{dense.Kind, tile.Kind, general.Kind}

var allKinds = append(slices.Clip(directKinds), hash.Kind)

// Engines returns the names that [WithEngine] takes:
//
//	dense    two states, or a Generations rule, on a bounded board
//	tile     two states on the unbounded plane
//	general  any rule on any grid
//	hash     HashLife: any rule of range 1 on the unbounded plane
func Engines() (names []string) {
	for _, kind := range allKinds {
		names = append(names, kind.Name)
	}
	return names
}

// An engineError says why a rule cannot be run.
type engineError string

func (e engineError) Error() string { return string(e) }
func (engineError) Unwrap() error   { return errors.ErrUnsupported }

// kindsFor returns the engines to choose from: the one that is named, or else the
// best direct one and, if it takes the rule, HashLife.
func kindsFor(r *rule.Rule, name string) ([]engine.Kind, error) {
	l, g := law.Of(r), r.Grid()
	if name != "" && name != "auto" {
		i := slices.Index(Engines(), name)
		if i < 0 {
			return nil, fmt.Errorf("there is no engine %q; choose from auto, %s", name, strings.Join(Engines(), ", "))
		}
		if why := allKinds[i].Refuses(l, g); why != "" {
			return nil, engineError(fmt.Sprintf("the %s engine cannot run %v: %s", name, r, why))
		}
		return allKinds[i : i+1], nil
	}
	i := slices.IndexFunc(directKinds, func(kind engine.Kind) bool { return kind.Refuses(l, g) == "" })
	if i < 0 {
		return nil, engineError(fmt.Sprintf("cannot run %v: %s", r, general.Kind.Refuses(l, g)))
	}
	if hash.Kind.Refuses(l, g) == "" {
		return []engine.Kind{directKinds[i], hash.Kind}, nil
	}
	return directKinds[i : i+1], nil
}

// start loads the tree into the engine that looks best before anything is measured.
func (u *Universe) start(ctx context.Context) (err error) {
	kinds := slices.Clone(u.kinds)
	if len(kinds) > 1 && isRepetitive(*u.tree) {
		slices.Reverse(kinds)
	}
	for _, kind := range kinds {
		if err = u.switchTo(ctx, kind); !errors.Is(err, ErrMemory) {
			break
		}
	}
	return err
}

// isRepetitive reports whether a large tree is mostly copies of its own parts.
func isRepetitive(cells quad.Tree) bool {
	const leastLeaves, leastCopies = 4096, 2
	return cells.LeafCount() > leastLeaves && cells.LeafCount()/leastCopies > uint64(cells.Bytes()/quad.PlaneBytes)
}

// switchTo moves the cells to another engine. If that fails they wait in the tree.
func (u *Universe) switchTo(ctx context.Context, kind engine.Kind) error {
	cells, err := u.cells()
	if err != nil {
		return err
	}
	u.engine = nil // so that its memory can be reused
	loaded, err := kind.New(ctx, cells, engine.Config{
		Law: law.Of(u.Rule()), Grid: u.Rule().Grid(), Parity: int(u.generation.Bit(0)), Threads: u.threads, Memory: u.memory,
	})
	if err == nil {
		u.engine, u.kind = loaded, kind
	}
	return err
}
