// Package stochastic steps a bounded board on which each cell follows the rule only by
// chance, and may then be flipped. Package chance says which cells those are.
//
// The board is held as bit planes, cut into columns of 64 cells that start at multiples of
// 64, since the random bits come in such words. A column's words lie together, from the top
// down. Each generation first finds what the rule alone would do: with the vector kernel for
// two states and range 1, and otherwise with one step of another engine. Coins are then
// tossed only for the cells that the rule would change, which are few.
package stochastic

import (
	"context"
	"fmt"
	"math/big"

	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/dense"
	"lifelab.example/life/internal/model/chance"
	"lifelab.example/life/internal/model/quad"
)

// Over returns an engine that adds chance to a direct one, under that one's name. Its cells start at a generation.
func Over(direct engine.Kind, settings chance.Settings, generation *big.Int) engine.Kind {
	first := chance.Counter(generation)
	return engine.Kind{Name: direct.Name, Refuses: direct.Refuses, New: func(ctx context.Context, cells quad.Tree, c engine.Config) (engine.Engine, error) {
		return New(ctx, cells, c, direct, settings, first)
	}}
}

// A Board is the engine.
type Board struct {
	layout
	config     engine.Config
	direct     engine.Kind // steps the rule, if the workers have no kernel
	settings   chance.Settings
	generation uint64 // modulo 2^64
	quietSince uint64 // the first generation from which no cell has been due to change

	follows, flips chance.Event // of this generation
	cells, next    planes
	rim            []rimCell
	workers        []*worker
	pool           parallel.Pool
}

// minWordsPerThread is the number of words that makes another thread worth using.
const minWordsPerThread = 2048

// New loads cells, for settings that have been checked against the law and the grid.
func New(ctx context.Context, cells quad.Tree, c engine.Config, direct engine.Kind, settings chance.Settings, generation uint64) (*Board, error) {
	b := &Board{layout: newLayout(c.Grid, c.Law.States), config: c, direct: direct, settings: settings, generation: generation, quietSince: generation}
	table, hasKernel := c.Law.TwoStateTable()
	hasKernel = hasKernel && direct.Name == dense.Kind.Name
	if err := c.Memory.Check(fmt.Sprintf("a board of %dx%d", b.width, b.height), b.bytes()); err != nil {
		return nil, err
	}
	b.cells, b.next = b.newPlanes(), b.newPlanes()
	for range c.ThreadsFor(b.columns*b.slices*b.height, minWordsPerThread) {
		b.workers = append(b.workers, new(worker))
	}
	if hasKernel {
		b.rim = b.findRim(c.Grid)
		k := transposedKernel(table)
		for _, w := range b.workers {
			w.stepper = newStepper(k, min(b.height, maxRows))
		}
	}
	return b, b.fill(ctx, b.cells, cells)
}

// Step implements [engine.Engine]. Only a board that is frozen skips generations.
func (b *Board) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	defer b.pool.Stop()
	return engine.StepLoop(ctx, n, func(uint64) (uint64, bool, error) {
		if err := b.step(ctx); err != nil {
			return 0, false, err
		}
		_, isFrozen := b.Frozen()
		return 1, isFrozen, nil
	})
}

// FrozenAfter is the number of generations that it takes to see that a board is frozen: one of each parity.
const FrozenAfter = 2

// Frozen reports whether no cell can ever change again, whatever the coins, and since which generation.
// That a generation has changed nothing does not show it: the cells that were due to change may have been left out.
func (b *Board) Frozen() (since uint64, isFrozen bool) {
	return b.quietSince, b.generation-b.quietSince >= FrozenAfter
}

// step goes one generation on, or after an error not at all.
func (b *Board) step(ctx context.Context) error {
	if b.workers[0].stepper != nil {
		fillRim(b.cells[0], b.rim)
	} else if err := b.stepDirect(ctx); err != nil {
		return err
	}
	b.settings.SetEvents(&b.follows, &b.flips, b.generation)
	b.pool.Tune(len(b.workers), 1)
	b.pool.Run(len(b.workers), func(thread int) { b.stepShare(ctx, thread) })
	if err := ctx.Err(); err != nil {
		return err
	}
	b.generation++
	for _, w := range b.workers {
		if b.settings.Noise > 0 || b.settings.Sync > 0 && w.isActive {
			b.quietSince = b.generation
		}
	}
	b.cells, b.next = b.next, b.cells
	return nil
}

// stepDirect has the direct engine put in b.next what the rule alone would make of the cells.
func (b *Board) stepDirect(ctx context.Context) error {
	c := b.config
	c.Parity = int(b.generation % 2)
	e, err := b.direct.New(ctx, b.tree(), c)
	if err != nil {
		return err
	}
	if _, err := e.Step(ctx, big.NewInt(1)); err != nil {
		return err
	}
	cells, err := e.Cells()
	if err != nil {
		return err
	}
	return b.fill(ctx, b.next, cells)
}
