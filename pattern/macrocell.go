package pattern

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/internal/model/text"
)

// A macrocell file lists the distinct squares of a quadtree, children first.

var macrocellMarker = lazy.Compile(`(?i)^\[M2\]`)

// ruleLineMark starts each line of an embedded rule. Golly takes those for comments, and refuses a plain @RULE section.
const ruleLineMark = "#|"

// pictureLevel is the level of the 8x8 pictures with which two-state files start.
const pictureLevel = 3

// A macroNode is one line of the file.
type macroNode struct {
	level    int
	children [4]uint32  // numbers of nodes, or at level 1 states
	picture  uint64     // a byte for each row, if children is all zero
	square   *quad.Node // the cells; nil for a node smaller than a quad leaf
	used     bool       // a later node has it as a child
}

type macrocellReader struct {
	*draft
	nodes       []macroNode // indexed by their numbers; node 0 is empty at any level
	lastLine    int         // the number of the last node's line
	ownRule     ruleSection // from the lines that have ruleLineMark
	levelWidths []int64     // how many branches each level has
	widest      int64       // the most in a level whose cells are counted with big numbers
	isTimeline  bool        // the file has a root for each frame, so unused nodes are no sign of damage
}

func readMacrocell(d *draft) {
	r := macrocellReader{draft: d, nodes: []macroNode{{}}}
	for d.scanBody() {
		line := d.in.Line().Trimmed()
		if len(r.nodes) > 1 && hasText(line) && unicode.IsLetter(rune(line.Text[0])) && isProse(line.Text) {
			d.in.PutBack(line)
			break
		}
		if isRemark(line) {
			r.readTag(line)
		} else if hasText(line) {
			d.check(r.readNode(line))
		}
	}
	if r.ownRule.lines != nil {
		d.ruleSections = append(d.ruleSections, r.ownRule)
	}
	d.originX, d.originY = new(big.Int), new(big.Int)
	if root := r.nodes[len(r.nodes)-1]; len(r.nodes) > 1 {
		if !r.isTimeline && slices.ContainsFunc(r.nodes[1:len(r.nodes)-1], func(n macroNode) bool { return !n.used }) {
			d.warn(place{r.lastLine, 1}, "this last node is the pattern, but some of those above are not part of it: the file may be cut short")
		}
		if root.level < quad.LeafLevel {
			root.square = quad.NewLeaf(r.draw(nil, root, 0, 0))
		}
		x, y := macrocellOrigin(root.level)
		d.tree = quad.NewTree(root.square, max(root.level, quad.LeafLevel), x, y)
	}
}

// macrocellOrigin returns the top-left cell of a root. It is centred, with y off by one.
func macrocellOrigin(level int) (x, y *big.Int) {
	x = new(big.Int).Lsh(big.NewInt(-1), uint(level-1))
	return x, new(big.Int).Add(x, big.NewInt(1))
}

// readTag reads a comment line, with the tags that only macrocell files have.
func (r *macrocellReader) readTag(line text.Line) {
	ruleLine, isMarked := bytes.CutPrefix(line.Text, []byte(ruleLineMark))
	ruleLine = bytes.TrimPrefix(ruleLine, []byte(" "))
	switch tag, rest := splitTag(line); {
	case isMarked && (r.ownRule.lines != nil || ruleHeading.Match(ruleLine)):
		r.ownRule = ruleSection{append(r.ownRule.lines, string(ruleLine)), cmp.Or(r.ownRule.firstLine, line.Number)}
		r.hold(line)
	case tag == "G":
		r.check(r.setField("generation", rest))
	case bytes.HasPrefix(line.Text, []byte("#FRAMES")):
		r.isTimeline = true
		r.warn(startOf(line), "the file holds a timeline; only its last tree was read")
	case !bytes.HasPrefix(line.Text, []byte("#FRAME")):
		r.readRemark(line)
	}
}

// readNode adds the node on a line, and builds its square if it is as large as a leaf.
func (r *macrocellReader) readNode(line text.Line) error {
	parse := r.parseBranch
	if c := line.Text[0]; c == '.' || c == '*' || c == '$' {
		parse = parsePicture
	}
	node, err := parse(line)
	if err != nil {
		return err
	}
	const nodeBytes = 2 * 48 // while the list is copied to grow
	r.held += nodeBytes
	if node.level == quad.LeafLevel {
		planes := r.draw(nil, node, 0, 0)
		node.square = quad.NewLeaf(planes)
		r.held += quad.NodeBytes + quad.PlaneBytes*int64(len(planes))
	} else if node.level > quad.LeafLevel {
		var children [4]*quad.Node
		for quarter, child := range node.children {
			children[quarter] = r.nodes[child].square
		}
		node.square = quad.NewBranch(children)
		r.held += quad.BranchBytes
		r.countInLevel(node.level)
	}
	r.nodes = append(r.nodes, node)
	r.lastLine = line.Number
	r.checkMemoryAt(&text.Line{Number: line.Number}, 0, float64(r.widest)*float64(len(r.levelWidths))/2)
	return nil
}

// countInLevel notes one more branch in a level. The tree's depth costs stack and, when its
// cells are counted, two bits in a number for each branch of two levels.
func (r *macrocellReader) countInLevel(level int) {
	for len(r.levelWidths) <= level {
		r.levelWidths = append(r.levelWidths, 0)
		r.held += quad.LevelBytes
	}
	r.levelWidths[level]++
	const minLevel = 32 // a node below it has fewer than 2^64 cells
	if level >= minLevel {
		r.widest = max(r.widest, r.levelWidths[level])
	}
}

// parsePicture reads a line such as ".*$..*$***$".
func parsePicture(line text.Line) (macroNode, error) {
	node := macroNode{level: pictureLevel}
	var x, y int
	for i, c := range line.Text {
		switch {
		case c == '$':
			x, y = 0, y+1
		case c != '.' && c != '*':
			return node, placeOf(line, i).errorf("%.1q is not a cell: a leaf is drawn with . and * and $", line.Text[i:])
		case x >= 8 || y >= 8:
			return node, placeOf(line, i).errorf("this cell is outside its leaf, which is 8x8")
		case c == '*':
			node.picture |= 1 << (8*y + x)
			x++
		default:
			x++
		}
	}
	return node, nil
}

// parseBranch reads a line such as "4 1 0 0 2": a level and four children, which it marks as used.
func (r *macrocellReader) parseBranch(line text.Line) (node macroNode, err error) {
	var numbers [5]uint64
	var starts [5]int
	rest := line.Text
	for i := range numbers {
		rest = bytes.TrimLeft(rest, " \t")
		end := len(rest) - len(bytes.TrimLeft(rest, "0123456789"))
		starts[i] = len(line.Text) - len(rest)
		if numbers[i], err = strconv.ParseUint(string(rest[:end]), 10, 32); err != nil || i == 4 && end < len(rest) {
			return node, placeOf(line, starts[i]).errorf("expected a level and four nodes, as in \"4 1 0 0 2\", but found %s", excerpt(line.Text))
		}
		rest = rest[end:]
	}
	node.level = int(numbers[0])
	if node.level < 1 || node.level > quad.MaxLevel {
		return node, startOf(line).errorf("a node's level must be 1 to %d; the file may be damaged, so save or fetch it again", quad.MaxLevel)
	}
	for quarter, child := range numbers[1:] {
		node.children[quarter] = uint32(child)
		switch start := starts[1+quarter]; {
		case node.level == 1 && child > 255:
			return node, placeOf(line, start).errorf(stateTooHigh, child)
		case node.level == 1:
			r.noteState(cellState{uint8(child), placeOf(line, start)})
		case child >= uint64(len(r.nodes)):
			return node, placeOf(line, start).errorf("node %d refers to node %d, which does not come before it", len(r.nodes), child)
		case child != 0 && r.nodes[child].level != node.level-1:
			return node, placeOf(line, start).errorf("node %d has level %d, so it cannot be part of a node of level %d", child, r.nodes[child].level, node.level)
		default:
			r.nodes[child].used = true
		}
	}
	return node, nil
}

// draw sets the cells of a node no larger than a quad leaf in that leaf's bit planes, at (x, y), and returns the planes.
func (r *macrocellReader) draw(planes []quad.Plane, node macroNode, x, y int) []quad.Plane {
	if node.picture != 0 {
		if planes == nil {
			planes = make([]quad.Plane, 1)
		}
		for row := range 8 {
			planes[0][y+row] |= node.picture >> (8 * row) & 0xff << x
		}
	}
	for quarter, child := range node.children {
		childX, childY := x+quarter&1<<(node.level-1), y+quarter>>1<<(node.level-1)
		if child != 0 && node.level == 1 {
			planes = quad.SetState(planes, childX, childY, uint8(child))
		} else if child != 0 {
			planes = r.draw(planes, r.nodes[child], childX, childY)
		}
	}
	return planes
}

// rootLevel returns the level of a root that reaches a box's furthest side, given that it is centred.
func rootLevel(box grid.Box) int {
	top := new(big.Int).Sub(box.Y, big.NewInt(1))
	right, bottom := new(big.Int).Add(box.X, box.Width), new(big.Int).Add(top, box.Height)
	return max(quad.LeafLevel, 1+max(box.X.BitLen(), top.BitLen(), right.BitLen(), bottom.BitLen()))
}

func checkRootLevel(w *writer) error {
	if rootLevel(w.box) > quad.MaxLevel {
		return fmt.Errorf("the pattern reaches past 2^%d, the limit of a macrocell file; save an earlier generation, or move it nearer to (0, 0)", quad.MaxLevel-1)
	}
	return nil
}

func writeMacrocell(w *writer) {
	w.linef("[M2] (life)\n#R %v", w.Rule)
	if w.Generation.Sign() != 0 {
		w.linef("#G %v", w.Generation)
	}
	w.writeTags()
	l := law.Of(w.Rule)
	if l.Source != nil {
		w.writeRemark(ruleLineMark+" ", strings.Join(l.Source, "\n"))
	}
	// Golly runs a rule file with its algorithm for many states, which reads no pictures.
	m := macroWriter{writer: w, manyStates: l.States > 2 || l.FromFile, squares: map[*quad.Node]uint32{nil: 0}, written: map[macroNode]uint32{}}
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

// writeSquare writes a node of the tree, after all that it is made of.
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
