package hash

import (
	"context"
	"math/big"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/model/quad"
)

func load(ctx context.Context, cells quad.Tree, c engine.Config) (engine.Engine, error) {
	if c.Grid.Edges() != grid.Open {
		return loadBoard(ctx, cells, c)
	}
	u := newUniverse(c)
	if err := u.read(ctx, cells); err != nil {
		return nil, err
	}
	return u, nil
}

// read makes a node of each distinct node of a quad tree, and makes that the pattern.
func (u *universe) read(ctx context.Context, cells quad.Tree) error {
	root, level := cells.Root()
	x, y := cells.Origin()
	return u.readRoot(ctx, root, level, x, y)
}

// Reload replaces the cells, and keeps the cached results. They serve again since the new nodes are cut where the old ones were.
func (u *universe) Reload(ctx context.Context, cells quad.Tree, parity int) error {
	u.parity = parity
	_, level := cells.Root()
	x, y := cells.Origin()
	align := func(first, anchor *big.Int) {
		first.Sub(first, anchor).Rsh(first, uint(level)).Lsh(first, uint(level)).Add(first, anchor)
	}
	align(x, u.x)
	align(y, u.y)
	return u.readRoot(ctx, cells.Square(x, y, level+1), level+1, x, y)
}

// A readLeaf is a quad tree's leaf, with its hash and the node that was made of it.
type readLeaf struct {
	leaf *quad.Node
	hash uint64
	node id
}

// readRoot is read for a root of any level, whose top-left cell is (x, y).
func (u *universe) readRoot(ctx context.Context, root *quad.Node, level int, x, y *big.Int) error {
	var source int64 // the bytes of the quad nodes read so far, which are in memory too
	isFull := func() bool { return u.bytes()+source > u.maxBytes() }
	copies := new([1 << 10]readLeaf)
	var read func(n *quad.Node, level int) id
	read = quad.Memoize(func(n *quad.Node, level int) id {
		source += quad.NodeBytes*3/2 + quad.PlaneBytes*int64(len(n.Planes)) // with its entry in the map
		switch {
		case isFull() || parallel.Poll(ctx) != nil:
			return empty
		case level == quad.LeafLevel:
			// A file that lists its cells gives a leaf for each copy.
			hash := n.LeafHash()
			known := &copies[hash%uint64(len(copies))]
			if known.leaf == nil || known.hash != hash || !slices.Equal(known.leaf.Planes, n.Planes) {
				*known = readLeaf{n, hash, u.readSquare(n, level, 0, 0)}
			}
			return known.node
		}
		c := &n.Children
		return u.join(keyOf(read(c[0], level-1), read(c[1], level-1), read(c[2], level-1), read(c[3], level-1)))
	})
	made := read(root, level)
	if isFull() {
		return u.config.Memory.Check("the pattern's tree", float64(u.config.Memory)+1)
	}
	u.root, u.level, u.x, u.y = made, level, x, y
	return ctx.Err()
}

// readSquare returns the node for the square at (x, y) within a quad tree's leaf.
func (u *universe) readSquare(from *quad.Node, level, x, y int) id {
	if level == u.leafLevel {
		cells := u.format.read(from, x, y)
		if isEmpty(&cells) {
			return empty
		}
		return u.retryWithRoom(func(w *worker) id { return w.findLeaf(&cells, w.leaves.probe(hashLeaf(&cells))) })
	}
	if level > u.leafLevel+1 && isBlank(from, x, y, 1<<level) {
		return empty
	}
	half := 1 << (level - 1)
	return u.join(keyOf(u.readSquare(from, level-1, x, y), u.readSquare(from, level-1, x+half, y),
		u.readSquare(from, level-1, x, y+half), u.readSquare(from, level-1, x+half, y+half)))
}

// isBlank reports whether the square at (x, y) within a quad tree's leaf is empty.
func isBlank(from *quad.Node, x, y, side int) bool {
	var occupied uint64
	for p := range from.Planes {
		for _, row := range from.Planes[p][y:][:side] {
			occupied |= row
		}
	}
	return occupied>>x<<(quad.LeafSide-side) == 0
}

func (u *universe) Cells() (quad.Tree, error) {
	cells, err := u.tree()
	if err != nil { // try again, with the memory that a garbage collection frees
		u.resetWorkers()
		if err = u.collectGarbage(); err == nil {
			u.nodes.shrink()
			u.leaves.shrink()
			cells, err = u.tree()
		}
	}
	return cells, err
}

func (u *universe) Bytes() int64 {
	return int64(u.nodes.capacity())*nodeBytes + int64(u.leaves.capacity())*leafBytes
}

// tree copies the pattern into a quad tree, if that fits in memory beside the store.
func (u *universe) tree() (quad.Tree, error) {
	const perNode = 2 * quad.NodeBytes // with its entry in the map
	need := u.Bytes()
	var write func(n id, level int) *quad.Node
	write = quad.Memoize(func(n id, level int) (square *quad.Node) {
		if need > int64(u.config.Memory) {
			return nil
		}
		if c := u.node(n).children(); level > quad.LeafLevel {
			square = quad.NewBranch([4]*quad.Node{write(c[0], level-1), write(c[1], level-1), write(c[2], level-1), write(c[3], level-1)})
		} else {
			square = quad.NewLeaf(u.writeSquare(nil, n, level, 0, 0))
			need += int64(len(square.Planes)) * quad.PlaneBytes
		}
		need += perNode
		return square
	})
	root := write(u.root, u.level)
	if err := u.config.Memory.Check("a copy of the pattern", float64(need)); err != nil {
		return quad.Tree{}, err
	}
	return quad.NewTree(root, u.level, u.x, u.y), nil
}

// writeSquare puts a node's cells at (x, y) within the planes of a quad tree's leaf.
func (u *universe) writeSquare(to []quad.Plane, n id, level, x, y int) []quad.Plane {
	switch {
	case n == empty:
		return to
	case level == u.leafLevel:
		return u.format.write(u.leaf(n), to, x, y)
	}
	for quarter, child := range u.node(n).children() {
		to = u.writeSquare(to, child, level-1, x+quarter&1<<(level-1), y+quarter>>1<<(level-1))
	}
	return to
}

func (u *universe) Bounds() grid.Box {
	return quad.Shape[id]{
		LeafLevel: u.leafLevel,
		Children:  func(n id) [4]id { return u.node(n).children() },
		Live:      func(n id, y int) uint64 { return u.format.live(u.leaf(n), y) },
	}.Bounds(u.root, u.level, u.x, u.y)
}

func (u *universe) Population() *big.Int {
	const maxSmallLevel = 31 // a square of this level has fewer than 2^64 cells
	small := map[id]uint64{empty: 0}
	var countSmall func(n id) uint64
	countSmall = func(n id) (total uint64) {
		if n&leafBit != 0 {
			for y := range 1 << u.leafLevel {
				total += uint64(bits.OnesCount64(u.format.live(u.leaf(n), y)))
			}
			return total
		}
		total, ok := small[n]
		if !ok {
			for _, child := range u.node(n).children() {
				total += countSmall(child)
			}
			small[n] = total
		}
		return total
	}
	return quad.Count(u.root, u.level, func(n id) [4]id { return u.node(n).children() }, func(n id, level int) (uint64, bool) {
		if level > maxSmallLevel {
			return 0, false
		}
		return countSmall(n), true
	})
}
