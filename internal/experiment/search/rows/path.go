package rows

import (
	"encoding/binary"
	"errors"
	"iter"
	"math"
	"slices"
)

// A Path is the rows of a ship, or of its front, from the first live one.
type Path struct {
	Start int   `json:"start"` // the position of that row
	Rows  []Row `json:"rows"`
}

// sharedRows returns how many rows two paths begin with alike.
func sharedRows(a, b []Row) (count int) {
	for count < len(a) && count < len(b) && a[count] == b[count] {
		count++
	}
	return count
}

// A Node is a part of the search: the paths that begin with its Fixed rows.
// Any further rows are how far a probe has got: every lesser path has been tried.
type Node struct {
	Path
	Fixed int
}

// Nodes is a list of nodes, as varints. Each has its start, the counts of its fixed rows, of
// those that it shares with the node before, and of the rest, and then those rows.
type Nodes []byte

type nodeWriter struct {
	nodes Nodes
	count int
	last  []Row
}

func (w *nodeWriter) write(n Node) {
	shared := sharedRows(w.last, n.Rows)
	for _, number := range []int{n.Start, n.Fixed, shared, len(n.Rows) - shared} {
		w.nodes = binary.AppendUvarint(w.nodes, uint64(number))
	}
	for _, row := range n.Rows[shared:] {
		w.nodes = binary.AppendUvarint(w.nodes, uint64(row))
	}
	w.last = append(w.last[:shared], n.Rows[shared:]...)
	w.count++
}

// all yields the nodes, each of which lasts until the next. One that is damaged has a Fixed of -1, and is the last.
func (data Nodes) all() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		rest, damaged := data, false
		next := func() int {
			number, size := binary.Uvarint(rest)
			if size <= 0 || number > math.MaxInt32 {
				damaged = true
				return 0
			}
			rest = rest[size:]
			return int(number)
		}
		var n Node
		for len(rest) > 0 {
			n.Start, n.Fixed = next(), next()
			shared, more := next(), next()
			damaged = damaged || shared > len(n.Rows)
			n.Rows = n.Rows[:min(shared, len(n.Rows))]
			for ; more > 0 && !damaged; more-- {
				n.Rows = append(n.Rows, Row(next()))
			}
			if damaged {
				n.Fixed = -1
			}
			if !yield(n) || damaged {
				return
			}
		}
	}
}

var errDamaged = errors.New("it has rows that are not of this search")

// checkPath refuses a path from a file or another machine, unless it can be followed.
func (l *Lattice) checkPath(p Path) error {
	isTooWide := func(r Row) bool { return r>>l.cells != 0 }
	if p.Start < 0 || p.Start >= len(l.phases) || slices.ContainsFunc(p.Rows, isTooWide) {
		return errDamaged
	}
	return nil
}

// CheckNodes is checkPath for a list of nodes.
func (l *Lattice) CheckNodes(nodes Nodes) error {
	isLive := func(r Row) bool { return r != 0 }
	for n := range nodes.all() {
		hasEnded := n.Fixed >= l.history && n.Fixed <= len(n.Rows) && !slices.ContainsFunc(n.Rows[n.Fixed-l.history:n.Fixed], isLive)
		if n.Fixed < 0 || n.Fixed > len(n.Rows) || hasEnded || l.checkPath(n.Path) != nil {
			return errDamaged
		}
	}
	return nil
}

// CheckResult refuses a result that cannot be a batch's. Each node that is left must be one of the batch, no further back than it was.
func (l *Lattice) CheckResult(b Batch, r Result) error {
	isDamaged := func(p Path) bool { return l.checkPath(p) != nil }
	if r.Work < 0 || r.Work > 1<<50 || l.CheckNodes(r.Left) != nil || isDamaged(r.Longest) || slices.ContainsFunc(r.Ships, isDamaged) {
		return errDamaged
	}
	next, stop := iter.Pull(b.Nodes.all())
	defer stop()
	for left := range r.Left.all() {
		n, ok := next()
		for ok && (n.Start != left.Start || !slices.Equal(n.Rows[:n.Fixed], left.Rows[:left.Fixed])) {
			n, ok = next()
		}
		if !ok || slices.Compare(left.Rows, n.Rows) < 0 {
			return errDamaged
		}
	}
	return nil
}
