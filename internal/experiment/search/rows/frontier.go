package rows

import (
	"context"
	"math"
	"slices"

	"lifelab.example/life/internal/base/budget"
)

// A Frontier is what is left of a search. It goes in rounds. In each, every node is probed a little
// deeper than before, and those that are left are split into their children, breadth first.
//
// Its sizes follow from the work that has been done, and never from the time or the number of threads.
type Frontier struct {
	Parts []Nodes `json:"parts"` // one for each batch of the round; none if the search is over
	Count int     `json:"count"` // of the nodes
	Depth int     `json:"depth"` // at which a probe stops
	Step  int     `json:"step"`  // by which that grows
	Work  int64   `json:"work"`  // of all rounds so far
}

// NewFrontier returns the frontier of a search that has not begun.
func (l *Lattice) NewFrontier() Frontier {
	var roots nodeWriter
	for _, start := range l.starts() {
		roots.write(Node{Path: Path{Start: start}})
	}
	return Frontier{Parts: []Nodes{roots.nodes}, Count: roots.count}
}

// CheckFrontier refuses a frontier from a file, unless the search can go on from it.
func (l *Lattice) CheckFrontier(f Frontier) error {
	if min(f.Count, f.Depth, f.Step) < 0 || f.Work < 0 || slices.ContainsFunc(f.Parts, func(part Nodes) bool { return l.CheckNodes(part) != nil }) {
		return errDamaged
	}
	return nil
}

// wantedNodes returns how many nodes a round should have. More nodes make shorter ships
// come first and keep more threads busy, but each costs a little in every round.
func (f Frontier) wantedNodes() int { return min(max(int(math.Sqrt(float64(f.Work))/24), 64), 1<<17) }

// Batch returns one of the round's batches.
func (f Frontier) Batch(part int) Batch {
	const minWork, maxWork = 1 << 12, 1 << 24 // for a node; the most takes about a second, so a stop loses little
	return Batch{f.Parts[part], f.Depth, min(max(3*f.Work/int64(f.wantedNodes()), minWork), maxWork)}
}

// Advance returns the frontier of the next round, given the results of the first batches of this one, and the
// ships and the longest path that it meets. Short of memory it splits fewer nodes, which changes only the order of the search.
func (p *Prober) Advance(ctx context.Context, f Frontier, results []Result, memory budget.Bytes) (next Frontier, met Result, err error) {
	p.begin(ctx, memory)
	q := queue{Prober: p, seen: map[string]struct{}{}}
	var work int64
	for i, part := range f.Parts {
		if i < len(results) {
			part = results[i].Left
			work += results[i].Work
		}
		for n := range part.all() {
			if q.restore(n); p.err != nil {
				return f, met, p.err
			}
		}
	}
	next = Frontier{Step: f.Step, Work: f.Work + work}
	wanted := next.wantedNodes()
	for splits := 0; splits < 8*wanted && 0 < len(q.nodes) && len(q.nodes) < wanted && q.bytes < float64(memory)/2; splits++ {
		if q.splitFirst(memory); p.err != nil {
			return f, met, p.err
		}
	}
	if err := memory.Check("the partial results of the search", q.bytes); err != nil || len(q.nodes) == 0 {
		return next, q.met, err
	}
	// A round should add about half to the work.
	if work < f.Work/4 {
		next.Step += 1 + f.Step/2
	} else if work > f.Work/4*3 {
		next.Step /= 2
	}
	next.Step = min(max(next.Step, 1), 4*p.period)
	next.Depth = max(f.Depth, q.nodes[0].Fixed) + next.Step
	next.Work += p.work
	next.Count = len(q.nodes)
	next.Parts = cut(q.nodes)
	return next, q.met, nil
}

// cut parts nodes into enough batches to keep many threads busy, each of which fits in a message.
func cut(nodes []Node) (parts []Nodes) {
	const maxBytes = 1 << 16
	size := min(max(len(nodes)/512, 2), 32)
	var w nodeWriter
	for i, n := range nodes {
		w.write(n)
		if w.count == size || len(w.nodes) > maxBytes || i == len(nodes)-1 {
			parts = append(parts, w.nodes)
			w = nodeWriter{last: w.last[:0]}
		}
	}
	return parts
}
