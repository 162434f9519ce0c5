package pattern

import (
	"fmt"
	"strconv"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/law"
)

func (r *reader) readRLE() error {
	hasHeader, err := r.readHeader()
	if err != nil {
		return err
	}
	d := runDecoder{reader: r, alphabet: manyStates}
	// A rule that is not known yet may be defined after the cells.
	if chosen, err := r.chosenRule(); err == nil && chosen.States() == 2 {
		d.alphabet = twoStates
	}
	lines := int64(0)
	for r.in.Scan() {
		line := r.in.Line().Trimmed()
		if r.endsBody(line) {
			break
		}
		if len(line.Text) == 0 {
			continue
		}
		if line.Text[0] != '!' && isRemark(line) {
			if err := r.readRemark(line); err != nil {
				return err
			}
			continue
		}
		end, err := d.decode(line)
		if err != nil {
			return err
		}
		if end >= 0 {
			r.in.PutBack(line.From(end))
			return r.readTrailer(true)
		}
		lines++
		d.line.Indent, d.line.Text = line.Column(len(line.Text))-1, nil // the scanner will reuse the text
	}
	if err := d.finishUnmarked(lines, hasHeader); err != nil {
		return err
	}
	return r.readTrailer(false)
}

// finishUnmarked ends cells that have no "!", and looks for signs that they were
// cut short or were never RLE.
func (d *runDecoder) finishUnmarked(lines int64, hasHeader bool) error {
	end := placeOf(d.line, 0)
	if lines == 0 {
		end = place{d.in.Line().Number, 1}
	}
	declaredRows := int64(0)
	if d.size != nil && d.size[0] > 0 {
		declaredRows = d.size[1]
	}
	rows, begun := d.y+1, d.y
	if d.x > 0 || d.filled > 0 || d.counting || d.prefix != 0 {
		begun = rows
	}
	switch {
	case lines == 0 && (declaredRows > 0 || d.size == nil):
		return end.errorf("%w: the header has no cells after it", errNoCells)
	case lines > 1 && rows == 1, !hasHeader && lines > rows:
		return end.errorf("these lines could be rows of a picture or one stream of RLE; draw with . and O, or end rows with $ and the pattern with !")
	case !hasHeader && rows == 1:
		return end.errorf("%w: RLE without a header must end with \"!\"", errNoCells)
	case begun < declaredRows:
		d.warn(end, "the cells stop in row %d of %d, with no \"!\": the file may be cut short", begun, declaredRows)
	case declaredRows == 0 && lines > 0:
		d.warn(end, "the cells end without \"!\": the file may be cut short")
	}
	return d.finish(0)
}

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
	e := runEncoder{writer: w, many: w.Rule.States() > 2}
	var at grid.Point
	for run := range w.runs() {
		if run.Y > at.Y {
			e.item(run.Y-at.Y, '$', 0)
			at = grid.Point{Y: run.Y}
		}
		if run.X > at.X {
			e.cells(run.X-at.X, 0)
		}
		e.cells(run.Length, run.State)
		at.X = run.X + run.Length
	}
	e.item(1, '!', 0)
	w.bytes(append(e.pending, '\n'))
	if l, _ := (*law.Rule)(w.Rule).Parts(); l != nil && l.Source != nil {
		w.line("")
		for _, line := range l.Source {
			w.line(line)
		}
	}
	return nil
}

type runEncoder struct {
	*writer
	many    bool
	pending []byte // the line so far
}

func (e *runEncoder) cells(count int64, state uint8) {
	letter := 'A' + (state-1)%statesPerPrefix
	switch {
	case !e.many:
		e.item(count, "bo"[state], 0)
	case state == 0:
		e.item(count, '.', 0)
	case state <= statesPerPrefix:
		e.item(count, letter, 0)
	default:
		e.item(count, 'p'+(state-1)/statesPerPrefix-1, letter)
	}
}

// item adds a count and a symbol of one or two letters, which a line break never parts.
func (e *runEncoder) item(count int64, first, second byte) {
	start := len(e.pending)
	if count > 9 {
		e.pending = strconv.AppendInt(e.pending, count, 10)
	} else if count > 1 {
		e.pending = append(e.pending, '0'+byte(count))
	}
	if e.pending = append(e.pending, first); second != 0 {
		e.pending = append(e.pending, second)
	}
	if len(e.pending) > rleLineLength {
		e.bytes(e.pending[:start])
		e.line("")
		e.pending = append(e.pending[:0], e.pending[start:]...)
	}
}
