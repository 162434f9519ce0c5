package kernel

import (
	"sync"
	"sync/atomic"

	"lifelab.example/life/internal/engine/logic"
	"lifelab.example/life/internal/model/law"
)

// Work is counted in vectors stepped by one generation.
const (
	// firstCompilation is the work that takes a fixed kernel about as long as compiling does.
	// A rule that is only glanced at, as in a search of thousands, is so never compiled.
	firstCompilation = 1 << 15
	// lastCompilation keeps the longest pause to a tenth of a second or so.
	lastCompilation = 1 << 29
	// workPerEffort gives the search for smaller circuits about a twentieth of the time.
	workPerEffort = 1 << 19
)

// A compiler makes code for one rule, and better code each time that the rule's work has grown fourfold.
type compiler struct {
	circuits atomic.Pointer[[2]circuit] // the latest, or nil
	_        [64]byte                   // keeps that, which every thread reads, apart from what they write
	work     atomic.Int64

	busy     sync.Mutex // guards the rest
	due      int64      // the work at which to compile next
	phases   []*law.Table
	searches []*logic.Search // one for each phase
}

func newCompiler(phases [2]*law.Table) *compiler {
	c := &compiler{due: firstCompilation, phases: phases[:]}
	if *phases[0] == *phases[1] {
		c.phases = phases[:1]
	}
	return c
}

// Expect says that so many vectors are about to be stepped by Rows, and may take a moment to make that faster.
func (k *Kernel) Expect(vectors int) {
	if !canCompile || k.compiler == nil {
		return
	}
	c := k.compiler
	work := c.work.Add(int64(vectors))
	// Other threads go on with the code that there is.
	if !c.busy.TryLock() {
		return
	}
	defer c.busy.Unlock()
	if work >= c.due && c.due <= lastCompilation {
		work = min(work, lastCompilation)
		c.due = 4 * work
		if err := c.compile(int(work / workPerEffort)); err != nil {
			c.due = 2 * lastCompilation // the fixed kernel gives the same cells
		}
	}
}

// count is Expect for small amounts, which it saves up in a thread's own total.
func (k *Kernel) count(total *int, vectors int) {
	*total += vectors
	if *total >= firstCompilation/4 {
		k.Expect(*total)
		*total = 0
	}
}

// compile searches with an effort, and publishes the code for the best circuits.
func (c *compiler) compile(effort int) error {
	if c.searches != nil && effort == 0 {
		return nil
	}
	var circuits [2]circuit
	for i, table := range c.phases {
		if i == len(c.searches) {
			c.searches = append(c.searches, logic.NewSearch(table))
		}
		code, err := newRoutines(c.searches[i].Improve(effort))
		if err != nil {
			return err
		}
		circuits[i] = circuit{kind: compiledKind, routines: code}
	}
	circuits[1] = circuits[len(c.phases)-1]
	c.circuits.Store(&circuits)
	return nil
}
