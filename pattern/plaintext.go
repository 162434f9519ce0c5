package pattern

import (
	"bytes"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/text"
)

// liveMarks are what people draw a live cell with. A dead one is a dot, or in a
// picture without dots a space.
const liveMarks = "Oo*Xx@#"

var (
	spacedRow = lazy.Compile(`^[^ \t]([ \t][^ \t])*$`)
	plainWord = lazy.Compile(`(?i)[a-np-wyz]{2}\pL|^\W*\pL{3,}\W+\w|^\s*={3,}$`) // or a line that is drawn under the picture
	nameField = lazy.Compile(`(?i)^(?:! ?name:|#N )`)
)

func isPictureRow(row []byte) bool {
	return len(row) > 0 && len(bytes.Trim(row, liveMarks+". \t")) == 0
}

// isHashRow reports whether a line is a comment that could also be a row drawn with "#".
func isHashRow(line text.Line) bool {
	row := line.Trimmed().Text
	return len(row) > 1 && row[0] == '#' && len(bytes.Trim(row, "#. \t")) == 0
}

func fitsPlaintext(s *survey) bool { return isPictureRow(s.firstRow()) }

// A plaintextReader holds a whole picture, since what a space or a "#" means depends on all the rows.
type plaintextReader struct {
	*draft
	rows    []text.Line // without the comments, but with empty rows
	hasDots bool        // dead cells are dots, not spaces
}

func readPlaintext(d *draft) {
	var lines []text.Line
	for d.scanBody() {
		line := d.in.Line()
		// Straight after a row, what may be a faulty one is not taken for words.
		if len(lines) > 0 && hasText(line) && !isRemark(line) && isProse(line.Trimmed().Text) && (!hasText(lines[len(lines)-1]) || plainWord.Match(line.Text)) {
			d.in.PutBack(line)
			break
		}
		d.hold(line)
		lines = append(lines, line.Clone())
	}
	r := plaintextReader{draft: d}
	r.separateRows(lines)
	r.hasDots = slices.ContainsFunc(r.rows, func(row text.Line) bool { return bytes.ContainsRune(row.Text, '.') })
	r.checkMarks()
	r.alignRows()
	if len(r.rows) > 0 && !hasText(r.rows[0]) {
		d.blankAbove = 0 // they are rows already
	}
	if r.hasDots {
		r.readDottedRows()
	} else if d.err == nil {
		d.readRows(r.rows)
	}
}

// readDottedRows reads the aligned rows of a picture with dots. If they are ragged, blank lines round them may be rows too.
func (r *plaintextReader) readDottedRows() {
	c := &r.canvas
	isRagged := false
	for y, row := range r.rows {
		r.readPictureRow(row, grid.Point{Y: int64(y)})
		if length := int64(len(row.Text)); length > 0 {
			isRagged = isRagged || c.height < int64(y) || c.width > 0 && length != c.width
			c.width, c.height = max(c.width, length), int64(y+1)
		}
	}
	if isRagged {
		c.above, c.below = r.blankAbove, int64(len(r.rows))-c.height
	}
	r.useSizes(isRagged)
}

// separateRows reads the comments among a picture's lines, and keeps the rest as its rows.
func (r *plaintextReader) separateRows(lines []text.Line) {
	// A picture that has no other live mark is drawn with "#".
	hashes := !slices.ContainsFunc(lines, func(line text.Line) bool {
		return !isRemark(line) && bytes.ContainsAny(line.Text, strings.TrimSuffix(liveMarks, "#"))
	})
	isRow := func(line text.Line) bool {
		return !isRemark(line) || hashes && (isHashRow(line) || string(line.Trimmed().Text) == "#")
	}
	isDrawn := func(line text.Line) bool { return hasText(line) && isRow(line) }
	first := slices.IndexFunc(lines, isDrawn)
	last := len(lines) - 1
	for last >= 0 && !isDrawn(lines[last]) {
		last--
	}
	for i := 0; i < len(lines) && r.err == nil; i++ {
		line := lines[i].Trimmed()
		switch amongRows := first < i && i < last; {
		case isRow(line):
			r.rows = append(r.rows, lines[i])
			continue
		case isHashRow(line) && bytes.ContainsRune(line.Text, '.') && !bytes.ContainsRune(line.Text, ' '),
			hashes && line.Text[0] == '#' && (isAllHashes(lines, i-1) || isAllHashes(lines, i+1)):
			r.fail(startOf(line), "\"#\" marks both comments and live cells here; draw the cells with O")
		case amongRows && nameField.Match(line.Text):
			r.warn(startOf(line), anotherPattern)
			return
		case amongRows && !isRemark(lines[i-1]):
			r.warn(startOf(line), "the rows above and below this comment were read as one picture")
		case i < first:
			r.rows = nil // empty lines between comments are not rows
		}
		r.readField(line, "!")
	}
}

// isAllHashes reports whether there is a line at an index, with nothing but "#" on it.
func isAllHashes(lines []text.Line, i int) bool {
	return i >= 0 && i < len(lines) && hasText(lines[i]) && len(bytes.Trim(lines[i].Trimmed().Text, "#")) == 0
}

// checkMarks refuses a picture in which a mark may not be a live cell.
func (r *plaintextReader) checkMarks() {
	paddedWidth := 0 // of the longest row that ends in a dot
	for _, row := range r.rows {
		if bytes.HasSuffix(row.Text, []byte(".")) {
			paddedWidth = max(paddedWidth, len(row.Trimmed().Text))
		}
	}
	var mark byte // the first live mark of a picture without dots
	for i, row := range r.rows {
		if paddedWidth > 1 && isAllHashes(r.rows, i) && len(row.Trimmed().Text) > paddedWidth {
			r.fail(startOf(row), "this row is longer than the others, so it could be a border or live cells")
		}
		for at := 0; !r.hasDots && at < len(row.Text) && r.err == nil; at++ {
			if c := row.Text[at]; c != mark && strings.IndexByte(liveMarks, c) >= 0 {
				if mark != 0 {
					r.fail(placeOf(row, at), "this picture has both %c and %c, and either could be a dead cell; --live %[1]c or --live %[2]c says which is alive", mark, c)
				}
				mark = c
			}
		}
	}
}

// alignRows takes away the indentation of a picture with dots, and the spaces of one such as ". O .".
func (r *plaintextReader) alignRows() {
	drawn := slices.DeleteFunc(slices.Clone(r.rows), func(row text.Line) bool { return !hasText(row) })
	if len(drawn) == 0 {
		return
	}
	indentOf := func(row text.Line) int { return len(row.Text) - len(row.Trimmed().Text) }
	minIndent := indentOf(slices.MinFunc(drawn, func(a, b text.Line) int { return indentOf(a) - indentOf(b) }))
	spaced := r.hasDots && !slices.ContainsFunc(drawn, func(row text.Line) bool { return !spacedRow.Match(row.Trimmed().Text) })
	for i, row := range r.rows {
		// Copying from a page often loses the first row's indentation, and no other's.
		lostIndent := row.Number == drawn[0].Number && bytes.HasPrefix(row.Text, []byte(".")) && len(drawn) > 2
		switch {
		case !hasText(row) || r.err != nil:
		case !r.hasDots:
			if at := bytes.IndexByte(row.Text[minIndent:], '\t'); at >= 0 {
				r.fail(placeOf(row, minIndent+at), "a tab could stand for any number of dead cells; draw them with dots")
			}
		case indentOf(row) != indentOf(drawn[len(drawn)-1]) && !lostIndent:
			r.fail(startOf(row), "this row and the last are indented differently, so the spaces could be dead cells or not; use dots alone")
		default:
			r.rows[i] = row.Trimmed()
			if spaced {
				r.rows[i].Text = bytes.Join(bytes.Fields(row.Text), nil)
			} else if at := bytes.IndexAny(r.rows[i].Text, " \t"); at >= 0 {
				r.fail(placeOf(r.rows[i], at), "this picture has both dots and spaces, so the space could be a dead cell or not; use dots alone")
			}
		}
	}
}

// readPictureRow reads a row of dots or spaces and live marks, whose first cell is at start.
func (d *draft) readPictureRow(row text.Line, start grid.Point) {
	for offset := 0; offset < len(row.Text) && d.err == nil; offset += 64 {
		var word uint64
		for i, c := range row.Text[offset:min(offset+64, len(row.Text))] {
			if strings.IndexByte(liveMarks, c) >= 0 {
				word |= 1 << i
			} else if c != '.' && c != ' ' {
				d.fail(placeOf(row, offset+i), "%.1q is not a cell: a dead one is \".\" and a live one \"O\" or \"*\"", row.Text[offset+i:])
				return
			}
		}
		d.cells.Add(start.X+int64(offset), start.Y, word, 1)
		d.checkMemory(row)
	}
}

// maxPictureArea limits plaintext, which spends a byte on every dead cell too.
const maxPictureArea = 1 << 31

func checkArea(w *writer) error {
	if area := new(big.Int).Mul(w.box.Width, w.box.Height); area.Cmp(big.NewInt(maxPictureArea)) > 0 {
		return fmt.Errorf("a pattern of %vx%v is too large for plaintext; write it as RLE or macrocell", w.box.Width, w.box.Height)
	}
	return nil
}

func writePlaintext(w *writer) {
	w.writeFields("!", "! ")
	if !w.ruleIsLife() {
		w.linef("!Rule: %v", w.Rule)
	}
	if w.isDisplaced() {
		w.linef("!Position: %v %v", w.box.X, w.box.Y)
	}
	blank := append(bytes.Repeat([]byte("."), max(int(w.box.Width.Int64()), 1)), '\n')
	row := bytes.Clone(blank)
	var y int64
	for run := range w.runs() {
		for ; y < run.Y; y++ {
			w.write(row)
			copy(row, blank)
		}
		for x := range run.Length {
			row[run.X+x] = 'O'
		}
	}
	w.write(row)
}
