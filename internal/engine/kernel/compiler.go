package kernel

import (
	"sync"
	"sync/atomic"

	"lifelab.example/life/internal/engine/logic"
	"lifelab.example/life/internal/model/law"
)

// Work is counted in vectors stepped by one generation.
const (
	// firstCompilation, over a fixed kernel's cost, is the work that takes that kernel about twice as long
	// as compiling does. A rule that is only glanced at, as in a search of thousands, is so never compiled.
	firstCompilation = 1 << 19
	// secondCompilation is the least work for which better code repays its making.
	secondCompilation = 1 << 20
	// lastCompilation is some minutes of work, after which the search has little more to find.
	lastCompilation = 1 << 34
	// maxEffort keeps the longest pause to a twentieth of a second or so.
	maxEffort = 1 << 17
	// workPerEffort is for a circuit of one gate. It gives the search about a twentieth of the time.
	workPerEffort = 1 << 16
)

// A compiler makes code for one rule, and better code each time that the rule's work has grown fourfold.
type compiler struct {
	circuits atomic.Pointer[[2]circuit] // the latest, or nil
	_        [64]byte                   // keeps that, which every thread reads, apart from what they write
	work     atomic.Int64

	busy     sync.Mutex // guards the rest
	due      int64      // the work at which to compile next
	gates    int64      // in the latest circuit, or a guess
	phases   []*law.Table
	searches []*logic.Search // one for each phase
}

// newCompiler returns a compiler whose code will replace a fixed kernel of some kind.
func newCompiler(phases [2]*law.Table, fixed kind) *compiler {
	const gatesPerCost = 6
	cost := int64(costs[fixed])
	c := &compiler{due: firstCompilation / cost, gates: gatesPerCost * cost, phases: phases[:]}
	if *phases[0] == *phases[1] {
		c.phases = phases[:1]
	}
	return c
}

// Expect says that so many vectors are about to be stepped by Rows, and may take a moment to make that faster.
func (k *Kernel) Expect(vectors int64) {
	if !canCompile || k.compiler == nil {
		return
	}
	c := k.compiler
	work := c.work.Add(vectors)
	// Other threads go on with the code that there is.
	if !c.busy.TryLock() {
		return
	}
	defer c.busy.Unlock()
	if work >= c.due && c.due <= lastCompilation {
		work = min(work, lastCompilation)
		c.due = max(4*work, secondCompilation)
		if err := c.compile(int(min(work*c.gates/workPerEffort, maxEffort))); err != nil {
			c.due = 2 * lastCompilation // the fixed kernel gives the same cells
		}
	}
}

// count is Expect for small amounts, which it saves up in a thread's own total.
func (k *Kernel) count(total *int, vectors int) {
	const enough = 1 << 13
	*total += vectors
	if *total >= enough {
		k.Expect(int64(*total))
		*total = 0
	}
}

// compile searches with an effort, and publishes the code for the best circuits.
func (c *compiler) compile(effort int) error {
	var circuits [2]circuit
	for i, table := range c.phases {
		if i == len(c.searches) {
			c.searches = append(c.searches, logic.NewSearch(table))
		}
		found := c.searches[i].Improve(effort / len(c.phases))
		c.gates = int64(len(found.Gates)) + 8 // the rest is for the loop around it
		code, err := newRoutines(found)
		if err != nil {
			return err
		}
		circuits[i] = circuit{kind: compiledKind, routines: code}
	}
	circuits[1] = circuits[len(c.phases)-1]
	c.circuits.Store(&circuits)
	return nil
}
