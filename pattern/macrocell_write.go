package pattern

import (
	"fmt"
	"math/big"
	"math/bits"
	"strconv"

	"lifelab.example/life/internal/model/quad"
)

func (w *writer) writeMacrocell() error {
	// The root is centred, so it must reach the furthest side.
	level, one := quad.LeafLevel, big.NewInt(1)
	top := new(big.Int).Sub(w.box.Y, one)
	for _, side := range []*big.Int{w.box.X, top, new(big.Int).Add(w.box.X, w.box.Width), new(big.Int).Add(top, w.box.Height)} {
		level = max(level, side.BitLen()+1)
	}
	if level > quad.MaxLevel {
		return fmt.Errorf("the pattern reaches past 2^%d, the limit of a macrocell file", quad.MaxLevel-1)
	}
	w.line("[M2] (life)")
	w.line(fmt.Sprint("#R ", w.Rule))
	if w.generation().Sign() != 0 {
		w.line(fmt.Sprint("#G ", w.generation()))
	}
	w.tags()
	m := macroWriter{w, w.Rule.States() > 2, map[*quad.Node]uint32{nil: 0}, map[macroNode]uint32{}, 0}
	x, y := macrocellOrigin(level)
	m.square(w.Cells.tree().Square(x, y, level), level)
	return nil
}

// A macroWriter writes each distinct node once. Its methods return a node's number.
type macroWriter struct {
	*writer
	many    bool
	squares map[*quad.Node]uint32
	written map[macroNode]uint32
	count   uint32
}

// maxRemembered keeps a soup's millions of small nodes from filling the memory.
// One that is forgotten is written again, which every reader allows.
const maxRemembered = 200_000

func (m *macroWriter) square(n *quad.Node, level int) uint32 {
	number, ok := m.squares[n]
	if ok || m.err != nil {
		return number
	}
	if level == quad.LeafLevel {
		number = m.part(n, level, 0, 0)
	} else {
		node := macroNode{level: level}
		for quarter, child := range n.Children {
			node.children[quarter] = m.square(child, level-1)
		}
		number = m.number(node)
	}
	m.squares[n] = number
	return number
}

// part writes the square at (x, y) within a leaf.
func (m *macroWriter) part(leaf *quad.Node, level, x, y int) uint32 {
	if level == 0 {
		return uint32(leaf.State(x, y))
	}
	node := macroNode{level: level}
	if level == pictureLevel {
		for row := range 8 {
			node.picture |= leaf.Live(y+row) >> x & 0xff << (8 * row)
		}
		if !m.many || node.picture == 0 {
			return m.number(node)
		}
		node.picture = 0
	}
	for quarter := range node.children {
		node.children[quarter] = m.part(leaf, level-1, x+quarter&1<<(level-1), y+quarter>>1<<(level-1))
	}
	return m.number(node)
}

func (m *macroWriter) number(node macroNode) uint32 {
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
	m.bytes(append(line, '\n'))
	if len(m.written) == maxRemembered {
		clear(m.written)
	}
	m.count++
	m.written[node] = m.count
	return m.count
}
