package pattern

import (
	"math/bits"
	"strconv"
	"strings"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// rleLineLength is the customary limit, which mail and forums leave alone.
const rleLineLength = 70

func writeRLE(w *writer) {
	// Golly heeds this line only if it is the first.
	if w.Generation.Sign() != 0 {
		w.linef("#CXRLE Pos=%v,%v Gen=%v", w.box.X, w.box.Y, w.Generation)
	} else if w.isDisplaced() {
		w.linef("#CXRLE Pos=%v,%v", w.box.X, w.box.Y)
	}
	w.writeTags()
	w.linef("x = %v, y = %v, rule = %v", w.box.Width, w.box.Height, w.Rule)
	e := runEncoder{writer: w}
	if w.Rule.States() > 2 {
		e.encodeManyStates()
	} else {
		e.encodeTwoStates()
	}
	e.addItem(1, '!', 0)
	w.write(append(e.text[:e.end], '\n'))
	if source := law.Of(w.Rule).Source; source != nil {
		w.linef("\n%s", strings.Join(source, "\n"))
	}
}

// A runEncoder writes the "count, symbol" items of RLE, in lines of rleLineLength at most.
type runEncoder struct {
	*writer
	text           [4 << 10]byte // not yet written
	end, lineStart int           // indices into text: of its end, and of the line being filled
	y              int64         // the row being encoded
}

// moveTo ends rows until the given one.
func (e *runEncoder) moveTo(y int64) {
	if y > e.y {
		e.addItem(y-e.y, '$', 0)
		e.y = y
	}
}

func (e *runEncoder) encodeManyStates() {
	x := int64(0)
	for run := range e.runs() {
		if run.Y > e.y {
			x = 0
		}
		e.moveTo(run.Y)
		if run.X > x {
			e.addItem(run.X-x, '.', 0)
		}
		if letter := 'A' + (run.State-1)%statesPerPrefix; run.State <= statesPerPrefix {
			e.addItem(run.Length, letter, 0)
		} else {
			e.addItem(run.Length, 'p'+(run.State-1)/statesPerPrefix-1, letter)
		}
		x = run.X + run.Length
	}
}

// encodeTwoStates takes the runs straight from the words of the leaves.
func (e *runEncoder) encodeTwoStates() {
	left, top := e.treeOffset()
	for bandTop, band := range e.Cells.tree().Bands() {
		for y := 0; y < quad.LeafSide && e.err == nil; y++ {
			var from int64   // where the run that is open began
			var alive uint64 // 1 if it is of live cells
			for i, leaf := range band {
				row := leaf.Node.Planes[0][y]
				if edges := row ^ (row<<1 | alive); edges != 0 {
					e.moveTo(top + bandTop + int64(y))
					from = e.addRuns(edges, left+leaf.X, from, alive)
					alive = row >> 63
				}
				if end := leaf.X + quad.LeafSide; alive == 1 && (i+1 == len(band) || band[i+1].X != end) {
					from = e.addRuns(1, left+end, from, alive)
					alive = 0
				}
			}
		}
		if e.err != nil {
			return
		}
	}
}

// addRuns ends a run at x+i for each bit i of edges, and returns where the last ended.
// In a soup no branch on a short run's length could be predicted, so it has none.
func (e *runEncoder) addRuns(edges uint64, x, from int64, alive uint64) int64 {
	letter := "bo"[alive]
	end := e.end
	for ; edges != 0; edges &= edges - 1 {
		to := x + int64(bits.TrailingZeros64(edges))
		if count := to - from; uint64(count-1) < 9 && end+2 <= e.lineStart+rleLineLength {
			e.text[end] = '0' + byte(count)
			end += int(uint64(1-count) >> 63) // keeps the digit unless it is 1
			e.text[end] = letter
			end++
		} else if count > 0 {
			e.end = end
			e.addItem(count, letter, 0)
			end = e.end
		}
		from = to
		letter ^= 'b' ^ 'o'
	}
	e.end = end
	return from
}

// addItem adds a count and a symbol of one or two letters, which a line break never parts.
func (e *runEncoder) addItem(count int64, first, second byte) {
	item := e.text[e.end:e.end]
	if count > 1 {
		item = strconv.AppendInt(item, count, 10)
	}
	item = append(item, first)
	if second != 0 {
		item = append(item, second)
	}
	if e.end+len(item) > e.lineStart+rleLineLength {
		copy(e.text[e.end+1:], item)
		e.text[e.end] = '\n'
		e.end++
		e.lineStart = e.end
	}
	e.end += len(item)
	if e.lineStart >= len(e.text)-2*rleLineLength {
		e.write(e.text[:e.lineStart])
		e.end = copy(e.text[:], e.text[e.lineStart:e.end])
		e.lineStart = 0
	}
}
