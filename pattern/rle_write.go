package pattern

import (
	"fmt"
	"math/bits"
	"strconv"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// rleLineLength is the customary limit, which mail and forums leave alone.
const rleLineLength = 70

func (w *writer) writeRLE() error {
	if err := w.checkListable(); err != nil {
		return err
	}
	// Golly heeds this line only if it is the first.
	if w.isDisplaced() || w.generation().Sign() != 0 {
		line := fmt.Sprintf("#CXRLE Pos=%v,%v", w.box.X, w.box.Y)
		if w.generation().Sign() != 0 {
			line += fmt.Sprint(" Gen=", w.generation())
		}
		w.line(line)
	}
	w.tags()
	w.line(fmt.Sprintf("x = %v, y = %v, rule = %v", w.box.Width, w.box.Height, w.Rule))
	e := runEncoder{writer: w}
	if w.Rule.States() > 2 {
		e.manyStates()
	} else {
		e.twoStates()
	}
	e.item(1, '!', 0)
	w.bytes(append(e.text[:e.end], '\n'))
	if l := law.Of(w.Rule); l.Source != nil {
		w.line("")
		for _, line := range l.Source {
			w.line(line)
		}
	}
	return nil
}

type runEncoder struct {
	*writer
	text      [4 << 10]byte // not yet written
	end, wrap int           // of the text, and of its last whole line
	y         int64
}

// moveTo ends rows until the given one.
func (e *runEncoder) moveTo(y int64) {
	if y > e.y {
		e.item(y-e.y, '$', 0)
		e.y = y
	}
}

func (e *runEncoder) manyStates() {
	x := int64(0)
	for run := range e.runs() {
		if run.Y > e.y {
			x = 0
		}
		if e.moveTo(run.Y); run.X > x {
			e.item(run.X-x, '.', 0)
		}
		if letter := 'A' + (run.State-1)%statesPerPrefix; run.State <= statesPerPrefix {
			e.item(run.Length, letter, 0)
		} else {
			e.item(run.Length, 'p'+(run.State-1)/statesPerPrefix-1, letter)
		}
		x = run.X + run.Length
	}
}

// twoStates takes the runs straight from the words of the leaves.
func (e *runEncoder) twoStates() {
	x, y := e.Cells.tree().Origin()
	left, top := x.Sub(x, e.box.X).Int64(), y.Sub(y, e.box.Y).Int64()
	for bandTop, band := range e.Cells.tree().Bands() {
		for y := 0; y < quad.LeafSide && e.err == nil; y++ {
			var from int64   // where the run that is open began
			var alive uint64 // 1 if it is of live cells
			for i, leaf := range band {
				row := leaf.Node.Planes[0][y]
				if edges := row ^ (row<<1 | alive); edges != 0 {
					e.moveTo(top + bandTop + int64(y))
					from, alive = e.endRuns(edges, left+leaf.X, from, alive), row>>63
				}
				if end := leaf.X + quad.LeafSide; alive == 1 && (i+1 == len(band) || band[i+1].X != end) {
					from, alive = e.endRuns(1, left+end, from, alive), 0
				}
			}
		}
		if e.err != nil {
			return
		}
	}
}

// endRuns ends a run at x+i for each bit i of edges, and returns where the last ended.
// In a soup no branch on a short run's length could be predicted, so it has none.
func (e *runEncoder) endRuns(edges uint64, x, from int64, alive uint64) int64 {
	letter, end := "bo"[alive], e.end
	for ; edges != 0; edges, letter = edges&(edges-1), letter^'b'^'o' {
		to := x + int64(bits.TrailingZeros64(edges))
		if count := to - from; uint64(count-1) < 9 && end+2 <= e.wrap+rleLineLength {
			e.text[end] = '0' + byte(count)
			end += int(uint64(1-count) >> 63)
			e.text[end] = letter
			end++
		} else if e.end = end; count > 0 {
			e.item(count, letter, 0)
			end = e.end
		}
		from = to
	}
	e.end = end
	return from
}

// item adds a count and a symbol of one or two letters, which a line break never parts.
func (e *runEncoder) item(count int64, first, second byte) {
	item := e.text[e.end:e.end]
	if count > 1 {
		item = strconv.AppendInt(item, count, 10)
	}
	if item = append(item, first); second != 0 {
		item = append(item, second)
	}
	if e.end+len(item) > e.wrap+rleLineLength {
		copy(e.text[e.end+1:], item)
		e.text[e.end] = '\n'
		e.end++
		e.wrap = e.end
	}
	if e.end += len(item); e.wrap >= len(e.text)-2*rleLineLength {
		e.bytes(e.text[:e.wrap])
		e.end, e.wrap = copy(e.text[:], e.text[e.wrap:e.end]), 0
	}
}
