package pattern

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
)

// liveMarks are what people draw a live cell with. A dead one is a dot, or in a
// picture without dots a space.
const liveMarks = "Oo*Xx@#"

var (
	spacedRow = regexp.MustCompile(`^[^ \t]([ \t][^ \t])*$`)
	nameField = regexp.MustCompile(`(?i)^(?:! ?name:|#N )`)
)

func isPictureRow(row []byte) bool { return len(bytes.Trim(row, liveMarks+". \t")) == 0 }

// isHashRow reports whether a line is a comment that could also be a row drawn with "#".
func isHashRow(line text.Line) bool {
	row := line.Trimmed().Text
	return len(row) > 1 && row[0] == '#' && len(bytes.Trim(row, "#. \t")) == 0
}

func (r *reader) readPlaintext() error {
	lines, err := r.gatherPicture()
	if err != nil {
		return err
	}
	rows, err := r.sortOutRows(lines)
	if err != nil {
		return err
	}
	if err := checkMarks(rows); err != nil {
		return err
	}
	if rows, err = alignRows(rows); err != nil {
		return err
	}
	for y, row := range rows {
		if err := r.readRow(row, grid.Point{Y: int64(y)}); err != nil {
			return err
		}
	}
	return r.readTrailer(false)
}

// sortOutRows reads a picture's comments, and returns its rows.
func (r *reader) sortOutRows(lines []text.Line) (rows []text.Line, err error) {
	// A picture that has no other live mark is drawn with "#".
	hashes := !slices.ContainsFunc(lines, func(line text.Line) bool {
		return !isRemark(line.Trimmed()) && bytes.ContainsAny(line.Text, strings.TrimSuffix(liveMarks, "#"))
	})
	isRow := func(line text.Line) bool {
		return !isRemark(line.Trimmed()) || hashes && (isHashRow(line) || string(line.Trimmed().Text) == "#")
	}
	isDrawn := func(line text.Line) bool { return hasText(line) && isRow(line) }
	first, last := slices.IndexFunc(lines, isDrawn), len(lines)-1
	for last >= 0 && !isDrawn(lines[last]) {
		last--
	}
	for i, line := range lines {
		trimmed, amongRows := line.Trimmed(), first < i && i < last
		switch {
		case isRow(line):
			rows = append(rows, line)
			continue
		case isHashRow(line) && bytes.ContainsRune(line.Text, '.') && !bytes.ContainsRune(trimmed.Text, ' '),
			hashes && trimmed.Text[0] == '#' && (isSolid(lines, i-1) || isSolid(lines, i+1)):
			return nil, errorAt(line, "\"#\" marks both comments and live cells here; draw the cells with O")
		case amongRows && nameField.Match(trimmed.Text):
			r.warn(placeOf(trimmed, 0), "another pattern starts here; only the first was read")
			return rows, nil
		case amongRows && !isRemark(lines[i-1].Trimmed()):
			r.warn(placeOf(trimmed, 0), "the rows above and below this comment were read as one picture")
		case i < first:
			rows = nil // empty lines between comments are not rows
		}
		if err := r.readField(trimmed, "!"); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// isSolid reports whether there is a line at an index, with nothing but "#" on it.
func isSolid(lines []text.Line, i int) bool {
	return i >= 0 && i < len(lines) && hasText(lines[i]) && len(bytes.Trim(lines[i].Trimmed().Text, "#")) == 0
}

// checkMarks refuses a picture in which a mark may not be a live cell.
func checkMarks(rows []text.Line) error {
	dotted, paddedWidth := false, 0
	for _, row := range rows {
		if dotted = dotted || bytes.ContainsRune(row.Text, '.'); bytes.HasSuffix(row.Text, []byte(".")) {
			paddedWidth = max(paddedWidth, len(row.Trimmed().Text))
		}
	}
	var mark byte
	for i, row := range rows {
		if paddedWidth > 1 && isSolid(rows, i) && len(row.Trimmed().Text) > paddedWidth {
			return errorAt(row, "this row is longer than the others, so it could be a border or live cells")
		}
		for at := 0; !dotted && at < len(row.Text); at++ {
			if c := row.Text[at]; strings.IndexByte(liveMarks, c) >= 0 {
				if mark = cmp.Or(mark, c); c != mark {
					return placeOf(row, at).errorf("this picture has both %c and %c, and either could be a dead cell; draw with . and O", mark, c)
				}
			}
		}
	}
	return nil
}

func hasText(line text.Line) bool { return len(line.Text) > 0 }

// gatherPicture returns the rows and comments of a picture. What a space means
// depends on all the rows, so none can be read before the last.
func (r *reader) gatherPicture() (lines []text.Line, err error) {
	for r.in.Scan() {
		line := r.in.Line()
		trimmed := line.Trimmed()
		if r.endsBody(trimmed) {
			break
		}
		if len(lines) > 0 && !hasText(lines[len(lines)-1]) && hasText(line) && !isRemark(trimmed) && isProse(trimmed.Text) {
			r.in.PutBack(line) // words after an empty line
			break
		}
		if err := r.hold(line); err != nil {
			return nil, err
		}
		lines = append(lines, line.Kept())
	}
	return lines, nil
}

// alignRows takes away the indentation, and the spaces of a picture such as ". O .".
func alignRows(rows []text.Line) ([]text.Line, error) {
	drawn := slices.DeleteFunc(slices.Clone(rows), func(row text.Line) bool { return !hasText(row) })
	if len(drawn) == 0 {
		return rows, nil
	}
	dotted := slices.ContainsFunc(drawn, func(row text.Line) bool { return bytes.IndexByte(row.Text, '.') >= 0 })
	indentOf := func(row text.Line) int { return len(row.Text) - len(row.Trimmed().Text) }
	common := indentOf(slices.MinFunc(drawn, func(a, b text.Line) int { return indentOf(a) - indentOf(b) }))
	spaced := dotted && !slices.ContainsFunc(drawn, func(row text.Line) bool { return !spacedRow.Match(row.Trimmed().Text) })
	last := drawn[len(drawn)-1]
	for i, row := range rows {
		if !hasText(row) {
			continue
		}
		if !dotted {
			rows[i] = row.From(common)
			if at := bytes.IndexByte(rows[i].Text, '\t'); at >= 0 {
				return nil, placeOf(rows[i], at).errorf("a tab could stand for any number of dead cells; draw them with dots")
			}
			continue
		}
		// Copying from a page often loses the first row's indentation, and no other's.
		lostIndent := row.Number == drawn[0].Number && indentOf(row) == 0 && row.Text[0] == '.' && len(drawn) > 2
		if indentOf(row) != indentOf(last) && !lostIndent {
			return nil, errorAt(row, "this row and the last are indented differently, so the spaces could be dead cells or not; use dots alone")
		}
		if rows[i] = row.Trimmed(); spaced {
			rows[i].Text = bytes.Join(bytes.Fields(row.Text), nil)
		} else if at := bytes.IndexAny(rows[i].Text, " \t"); at >= 0 {
			return nil, placeOf(rows[i], at).errorf("this picture has both dots and spaces, so the space could be a dead cell or not; use dots alone")
		}
	}
	return rows, nil
}

// readRow reads a row of a picture whose first cell is at start.
func (r *reader) readRow(row text.Line, start grid.Point) error {
	for offset := 0; offset < len(row.Text); offset += 64 {
		var word uint64
		for i, c := range row.Text[offset:min(offset+64, len(row.Text))] {
			if strings.IndexByte(liveMarks, c) >= 0 {
				word |= 1 << i
			} else if c != '.' && c != ' ' {
				return placeOf(row, offset+i).errorf("%s is not a cell: a dead one is \".\" and a live one \"O\" or \"*\"", firstCharacter(row.Text[offset+i:]))
			}
		}
		r.cells.Add(start.X+int64(offset), start.Y, word, 1)
		if err := r.checkMemory(place{row.Number, 1}, 0); err != nil {
			return err
		}
	}
	return nil
}

// maxPictureArea limits plaintext, which spends a byte on every dead cell too.
const maxPictureArea = 1 << 31

func (w *writer) writePlaintext() error {
	if area := new(big.Int).Mul(w.box.Width, w.box.Height); area.Cmp(big.NewInt(maxPictureArea)) > 0 {
		return fmt.Errorf("a pattern of %vx%v is too large for plaintext; write it as RLE or macrocell", w.box.Width, w.box.Height)
	}
	w.fields("!", "! ")
	if w.Rule.String() != rule.Life().String() {
		w.line(fmt.Sprint("!Rule: ", w.Rule))
	}
	if w.isDisplaced() {
		w.line(fmt.Sprintf("!Position: %v %v", w.box.X, w.box.Y))
	}
	blank := append(bytes.Repeat([]byte("."), max(int(w.box.Width.Int64()), 1)), '\n')
	row, y := bytes.Clone(blank), int64(0)
	for run := range w.runs() {
		for ; y < run.Y; y++ {
			w.bytes(row)
			copy(row, blank)
		}
		for x := range run.Length {
			row[run.X+x] = 'O'
		}
	}
	w.bytes(row)
	return nil
}
