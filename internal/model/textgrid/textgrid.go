// Package textgrid reads a board that is written as rows of marks, as programs print one:
// digits, words or any two characters, packed or separated, with or without a frame and
// numbers. It is given the lines of one board, and knows nothing of what surrounds them.
package textgrid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Options settle what the lines leave open. The zero Options judge by the lines alone.
type Options struct {
	Live    string // the mark of a live cell
	Spacing int    // the characters to a cell, where dead cells are spaces
	States  int    // how many the rule has; 0 means 2
}

// A Grid is a board as it was written.
type Grid struct {
	Rows  [][]uint8 // of states; a row may be shorter than Width
	Width int
	Marks []string // the distinct ones, in the order in which they come

	// Framed says that a frame or numbers stand beside the rows, and so show where the edges are.
	Framed bool
	// HasEmptyFields says that dead cells are empty fields, so a blank line above or below may be a row.
	HasEmptyFields bool
	// Spacing is the characters to a cell if dead cells are spaces, and otherwise 0.
	Spacing int
	// Indent is how many cells' worth of spaces stood before every row of such a grid, if it
	// has no frame. They may be indentation or dead cells, and are not in Rows.
	Indent int

	Lines  int     // how many of the lines it took; the others start another board
	Doubts []Fault // readings that were chosen among others
}

// A Fault is something wrong or doubtful at a line, counted from 0.
type Fault struct {
	Line    int
	Mark    string // the text on that line that is meant, or ""
	Message string
}

func (f *Fault) Error() string { return f.Message }

// A row is what is left of a line, and that line's index.
type row struct {
	text string
	line int
}

func (r row) isBlank() bool { return strings.TrimSpace(r.text) == "" }

func (r row) faultf(mark, format string, args ...any) *Fault {
	return &Fault{r.line, mark, fmt.Sprintf(format, args...)}
}

// invisible are the selectors that choose between an emoji's two looks.
var invisible = strings.NewReplacer("\ufe0e", "", "\ufe0f", "")

// Parse reads a board from its lines, which may keep their trailing spaces. Its error is a [*Fault].
func Parse(lines []string, o Options) (Grid, error) {
	o.States = cmp.Or(o.States, 2)
	rows := make([]row, len(lines))
	for i, line := range lines {
		rows[i] = row{invisible.Replace(line), i}
	}
	g := Grid{Lines: len(lines)}
	rows = g.unframe(rows, o.States)
	if !slices.ContainsFunc(rows, func(r row) bool { return !r.isBlank() }) && !g.Framed {
		return g, &Fault{Message: "there are no rows of cells"}
	}
	marks, fault := g.split(rows, o)
	if fault == nil {
		fault = g.assignStates(marks, o)
	}
	if fault != nil {
		return g, fault
	}
	return g, nil
}

// Cells returns the state of every cell in reading order, with the short rows filled out.
func (g Grid) Cells() []uint8 {
	cells := make([]uint8, g.Width*len(g.Rows))
	for y, states := range g.Rows {
		copy(cells[y*g.Width:], states)
	}
	return cells
}

// IsRow reports whether a line could belong to a board: as a row, a frame's edge or the columns' numbers.
func IsRow(line string) bool {
	const maxJudged = 400
	cut := len(line) > maxJudged
	line = invisible.Replace(strings.ToValidUTF8(line[:min(len(line), maxJudged)], ""))
	if isBorder(line) || isColumnHeading(line, 3) {
		return true
	}
	fields := Fields(rowLabel.ReplaceAllString(line, ""))
	if cut && len(fields) > 1 {
		fields = fields[:len(fields)-1]
	}
	if !slices.ContainsFunc(fields, func(field string) bool { return !IsMark(field) }) {
		return len(strings.TrimSpace(line)) > 1 || strings.Trim(line, punctuation) != ""
	}
	cells := strings.Join(fields, "")
	if side, _ := utf8.DecodeRuneInString(cells); strings.ContainsRune("#*@█", side) && strings.Count(cells, string(side)) == 2 && strings.HasSuffix(cells, string(side)) {
		cells = strings.Trim(cells, string(side)) // they may be a frame's sides
	}
	glyphs := glyphsOf(cells)
	isDigits := strings.Trim(glyphs, digits) == ""
	return isDigits || len([]rune(glyphs)) <= 2 && !strings.ContainsAny(glyphs, "23456789$!")
}
