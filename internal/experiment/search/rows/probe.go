package rows

import (
	"context"
	"slices"

	"lifelab.example/life/internal/base/budget"
)

// A Batch is some nodes to probe. Each probe ends when its path has Depth rows, or it has done an amount of work.
type Batch struct {
	Nodes Nodes `json:"nodes"`
	Depth int   `json:"depth"`
	Work  int64 `json:"work"`
}

// A Result is what became of a batch. It does not depend on the machine.
type Result struct {
	Left    Nodes  `json:"left"` // those that may have more ships
	Ships   []Path `json:"ships,omitempty"`
	Longest Path   `json:"longest"`
	Work    int64  `json:"work"`
}

// Probe tries each node's paths in ascending order, from where it has got to, until one is a ship or reaches a limit.
func (p *Prober) Probe(ctx context.Context, b Batch, memory budget.Bytes) (r Result, err error) {
	p.begin(ctx, memory)
	var left nodeWriter
	for n := range b.Nodes.all() {
		p.load(n.Path)
		isLeft := p.probe(n.Fixed, b.Depth, p.work+b.Work, &r.Longest)
		if p.stopped(len(n.Rows)) {
			return Result{}, p.err
		}
		if isLeft {
			left.write(Node{Path{p.start, p.rows[p.padding:]}, n.Fixed})
		}
		if _, isShip := p.ending(); isLeft && isShip {
			r.Ships = append(r.Ships, p.path())
		}
	}
	r.Left, r.Work = left.nodes, p.work
	return r, nil
}

// probe searches depth first from the path at hand, of which some rows are fixed. It returns false if no path is left.
func (p *Prober) probe(fixed, maxDepth int, maxWork int64, longest *Path) bool {
	least := Row(0)                    // of the candidates that are left at this level
	if ended, _ := p.ending(); ended { // the last probe stopped at this ship
		least = p.pop() + 1
	}
	for p.err == nil {
		at := &p.levels[p.depth()]
		if at.untried == unlisted {
			if least == 0 && p.depth() > fixed && (p.depth() >= maxDepth || p.work >= maxWork) {
				repeat := p.firstRepeat()
				if repeat <= fixed {
					return true
				}
				for p.depth() >= repeat {
					least = p.pop() + 1
				}
				continue
			}
			if p.depth() > len(longest.Rows) {
				*longest = p.path()
			}
			at.untried = len(p.untried)
			p.untried = p.ahead.appendCandidates(p.untried, least)
			slices.Reverse(p.untried[at.untried:])
		}
		last := len(p.untried) - 1
		if last < at.untried {
			if p.depth() == fixed {
				break
			}
			least = p.pop() + 1
			continue
		}
		row := p.untried[last]
		p.untried = p.untried[:last]
		wanted := p.push(row)
		ended, isShip := p.ending()
		least = 0
		if wanted && isShip {
			return true
		} else if !wanted || ended {
			p.pop()
		}
	}
	return false
}

// firstRepeat returns the depth at which the path came back to an earlier state, if it is still going
// round that cycle, and otherwise 0. Any ship that goes round a cycle has a shorter form that does not.
func (p *Prober) firstRepeat() int {
	depth := p.depth()
	last, row := p.stateAt(depth), p.rows[len(p.rows)-1]
	for earlier := depth - 1; earlier > 0; earlier-- {
		if p.rows[p.padding+earlier-1] != row || !last.equals(p.stateAt(earlier)) {
			continue
		}
		for earlier > 1 && p.stateAt(depth-1).equals(p.stateAt(earlier-1)) {
			depth--
			earlier--
		}
		return depth
	}
	return 0
}
