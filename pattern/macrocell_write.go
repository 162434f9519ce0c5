package pattern

import (
	"fmt"
	"math/big"
	"math/bits"
	"strconv"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/quad"
)

// rootLevel returns the level of a root that reaches a box's furthest side, given that it is centred.
func rootLevel(box grid.Box) int {
	top := new(big.Int).Sub(box.Y, big.NewInt(1))
	right, bottom := new(big.Int).Add(box.X, box.Width), new(big.Int).Add(top, box.Height)
	return max(quad.LeafLevel, 1+max(box.X.BitLen(), top.BitLen(), right.BitLen(), bottom.BitLen()))
}

func checkRootLevel(w *writer) error {
	if rootLevel(w.box) > quad.MaxLevel {
		return fmt.Errorf("the pattern reaches past 2^%d, the limit of a macrocell file", quad.MaxLevel-1)
	}
	return nil
}

func writeMacrocell(w *writer) {
	w.linef("[M2] (life)\n#R %v", w.Rule)
	if w.Generation.Sign() != 0 {
		w.linef("#G %v", w.Generation)
	}
	w.writeTags()
	m := macroWriter{w, w.Rule.States() > 2, map[*quad.Node]uint32{nil: 0}, map[macroNode]uint32{}, 0}
	level := rootLevel(w.box)
	x, y := macrocellOrigin(level)
	m.writeSquare(w.Cells.tree().Square(x, y, level), level)
}

// A macroWriter writes each distinct node once, children first. Its methods return the node's number.
type macroWriter struct {
	*writer
	manyStates bool                  // so the smallest nodes are 2x2 states, and not 8x8 pictures
	squares    map[*quad.Node]uint32 // the numbers of the tree's nodes that have been visited
	written    map[macroNode]uint32  // the numbers of the lines that have been written
	count      uint32                // of those lines
}

// maxRemembered keeps a soup's millions of small nodes from filling the memory.
// One that is forgotten is written again, which every reader allows.
const maxRemembered = 200_000

func (m *macroWriter) writeSquare(n *quad.Node, level int) uint32 {
	number, ok := m.squares[n]
	if ok || m.err != nil {
		return number
	}
	if level == quad.LeafLevel {
		number = m.writeLeafPart(n, level, 0, 0)
	} else {
		node := macroNode{level: level}
		for quarter, child := range n.Children {
			node.children[quarter] = m.writeSquare(child, level-1)
		}
		number = m.writeNode(node)
	}
	m.squares[n] = number
	return number
}

// writeLeafPart writes the square at (x, y) within a leaf. For a single cell it returns the state.
func (m *macroWriter) writeLeafPart(leaf *quad.Node, level, x, y int) uint32 {
	if level == 0 {
		return uint32(leaf.State(x, y))
	}
	node := macroNode{level: level}
	if level == pictureLevel {
		for row := range 8 {
			node.picture |= leaf.Live(y+row) >> x & 0xff << (8 * row)
		}
		if !m.manyStates || node.picture == 0 {
			return m.writeNode(node)
		}
		node.picture = 0
	}
	for quarter := range node.children {
		node.children[quarter] = m.writeLeafPart(leaf, level-1, x+quarter&1<<(level-1), y+quarter>>1<<(level-1))
	}
	return m.writeNode(node)
}

// writeNode writes a node's line, unless the node is empty or has been written.
func (m *macroWriter) writeNode(node macroNode) uint32 {
	number, ok := m.written[node]
	if ok || node == (macroNode{level: node.level}) {
		return number
	}
	var line []byte
	if node.picture == 0 {
		line = strconv.AppendInt(line, int64(node.level), 10)
		for _, child := range node.children {
			line = strconv.AppendUint(append(line, ' '), uint64(child), 10)
		}
	}
	for rows := node.picture; rows != 0; rows >>= 8 {
		line = append(appendStars(line, rows, bits.Len8(uint8(rows))), '$')
	}
	m.write(append(line, '\n'))
	if len(m.written) == maxRemembered {
		clear(m.written)
	}
	m.count++
	m.written[node] = m.count
	return m.count
}
