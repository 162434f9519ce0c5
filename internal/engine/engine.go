// Package engine says what an engine must do. The engines are the packages below it.
package engine

import (
	"context"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// An Engine holds cells in the form that it steps best. It is for one goroutine at a time.
type Engine interface {
	// Step advances by n generations, or by fewer if ctx is done or memory runs out.
	// Either way every cell is in its state of exactly done generations later.
	Step(ctx context.Context, n *big.Int) (done *big.Int, err error)
	Population() *big.Int
	Bounds() grid.Box
	// Cells fails only if the tree would not fit in memory.
	Cells() (quad.Tree, error)
}

// A Config is all that an engine needs besides its cells, which lie on the grid.
type Config struct {
	Law    *law.Law
	Grid   grid.Grid
	Parity int // of the first generation, for laws that depend on it
	// Generation is the first, for laws that need more than its parity. Nil means 0.
	Generation *big.Int
	Threads    int
	Memory     budget.Bytes
	// StopWhenFull makes HashLife fail, and not collect its garbage, so that Memory limits its work too.
	StopWhenFull bool

	// For tests: a kernel other than the fastest, and threads for work of any size.
	Kernel         *kernel.Kernel
	ShareSmallWork bool
}

// A Kind is one of the engines.
type Kind struct {
	Name string
	// Refuses returns why the engine cannot run a law on a grid, or "" if it can.
	Refuses func(*law.Law, grid.Grid) string
	New     func(context.Context, quad.Tree, Config) (Engine, error)
}

// TableKernel returns the kernel for a law that has a table, or two in turn.
func (c Config) TableKernel() *kernel.Kernel {
	if c.Kernel != nil {
		return c.Kernel
	}
	phases, _ := c.Law.TablePhases()
	return kernel.ForPhases(phases)
}

// ThreadsFor returns among how many threads to divide the given work, so that each has at least minPerThread.
func (c Config) ThreadsFor(work, minPerThread int) int {
	if c.ShareSmallWork {
		minPerThread = 1
	}
	return max(1, min(c.Threads, work/minPerThread))
}

// StepLoop implements Step for an engine that goes a few generations at a time. It calls
// step, which may do up to limit generations, and returns how many it did and whether the
// pattern has settled to a period of 1, 2 or 4. Of a settled pattern's run, all but the last few are skipped.
func StepLoop(ctx context.Context, n *big.Int, step func(limit uint64) (done uint64, settled bool, err error)) (*big.Int, error) {
	left := new(big.Int).Set(n)
	var err error
	for left.Sign() > 0 && err == nil {
		batch := uint64(1<<32 - 4) // generations are counted in batches, to keep big numbers out of the inner loop
		if left.IsUint64() {
			batch = min(batch, left.Uint64())
		}
		var total uint64
		settled := false
		for total < batch && !settled && err == nil {
			if err = parallel.Poll(ctx); err == nil {
				var done uint64
				done, settled, err = step(batch - total)
				total += done
			}
		}
		left.Sub(left, new(big.Int).SetUint64(total))
		if settled {
			left.SetUint64(uint64(2*left.Bit(1) + left.Bit(0)))
		}
	}
	return left.Sub(n, left), err
}

// A Hasher is an engine that can hash its cells much faster than it can return them as a tree.
type Hasher interface {
	// Hash is equal for equal cells in one engine, and rarely otherwise.
	Hash() uint64
}

// A Cacher is an engine that keeps what it has computed, and can use that again for other cells.
type Cacher interface {
	Engine
	// Reload replaces the cells with those of a generation of the given parity. After an error the engine is of no use.
	Reload(ctx context.Context, cells quad.Tree, parity int) error
	// Bytes returns the memory that the engine holds.
	Bytes() int64
}
