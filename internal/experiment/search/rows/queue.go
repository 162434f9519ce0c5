package rows

import (
	"encoding/binary"
	"slices"

	"lifelab.example/life/internal/base/budget"
)

// A queue holds the nodes of the breadth-first search, shortest first. It drops a node only if one that is no
// longer has had exactly the same state. Whatever ship the first leads to, the other then leads to one as short.
type queue struct {
	*Prober
	nodes []Node
	seen  map[string]struct{} // the states of the nodes and their ancestors
	met   Result
	bytes float64 // about what all that takes, with its garbage and its copies in batches
	key   []byte
}

// see records the state of the path at hand, and reports whether it is new.
func (q *queue) see() bool {
	s := q.stateAt(q.depth())
	q.key = binary.AppendUvarint(append(q.key[:0], byte(s.held)), uint64(s.phase))
	for _, row := range s.rows {
		q.key = binary.AppendUvarint(q.key, uint64(row))
	}
	if _, ok := q.seen[string(q.key)]; ok {
		return false
	}
	q.seen[string(q.key)] = struct{}{}
	q.bytes += float64(80 + 2*len(q.key))
	return true
}

func sizeOf(n Node) float64 { return float64(128 + 16*len(n.Rows)) }

func (q *queue) add(n Node) {
	q.nodes = append(q.nodes, n)
	q.bytes += sizeOf(n)
	if len(n.Rows) > len(q.met.Longest.Rows) {
		q.met.Longest = n.Path
	}
}

// restore adds a node of the round before.
func (q *queue) restore(n Node) {
	if len(q.nodes) == 0 {
		q.rewind(Path{Start: n.Start})
	}
	q.rewind(Path{n.Start, n.Rows[:n.Fixed]})
	for _, row := range n.Rows[q.depth():n.Fixed] {
		q.push(row)
		q.see()
	}
	q.stopped(len(n.Rows))
	n.Rows = slices.Clone(n.Rows)
	q.add(n)
}

// splitFirst replaces the first node with its children.
func (q *queue) splitFirst(memory budget.Bytes) {
	n := q.nodes[0]
	q.nodes[0], q.nodes = Node{}, q.nodes[1:]
	q.bytes -= sizeOf(n)
	q.load(Path{n.Start, n.Rows[:n.Fixed]})
	least := Row(0)
	if len(n.Rows) > n.Fixed { // the child that a probe is in
		q.push(n.Rows[n.Fixed])
		if ended, _ := q.ending(); !ended && q.see() {
			q.add(Node{n.Path, n.Fixed + 1})
		}
		least = q.pop() + 1
	}
	q.untried = q.ahead.appendCandidates(q.untried, least)
	for _, row := range q.untried {
		wanted := q.push(row)
		switch ended, isShip := q.ending(); {
		case q.err != nil || q.bytes > float64(memory): // either ends the search
			return
		case wanted && isShip:
			q.met.Ships = append(q.met.Ships, q.path())
		case wanted && !ended && q.see():
			q.add(Node{q.path(), n.Fixed + 1})
		}
		q.pop()
	}
}
