// Package transcript finds the boards in what a program has printed, among its prompts, titles
// and terminal codes. Where the text can be read in several ways, it gives them all. It knows no rule.
package transcript

import (
	"image"
	"slices"
	"strings"
)

// A Picture is one board as it was printed.
type Picture struct {
	Rows  [][]uint8 // 1 is alive; a row may be shorter than Width
	Width int
	Live  image.Rectangle // the box round the live cells
	Steps int             // from the picture before, in its game
	Cut   bool            // the text ends before its last rows

	above []string // the lines of text since the picture before
	title title
}

func newPicture(rows [][]uint8, width int, above []string) Picture {
	p := Picture{Rows: rows, Width: width, Steps: 1, above: above}
	for y, cells := range rows {
		for x, cell := range cells {
			if cell == 1 {
				p.Live = p.Live.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return p
}

// Population returns the number of live cells.
func (p Picture) Population() (n int) {
	for _, cells := range p.Rows {
		for _, cell := range cells {
			n += int(cell)
		}
	}
	return n
}

// At returns the state of a cell, which is 0 outside the picture.
func (p Picture) At(x, y int) uint8 {
	if y < 0 || y >= len(p.Rows) || x < 0 || x >= len(p.Rows[y]) {
		return 0
	}
	return p.Rows[y][x]
}

// A Style is what a way of printing leaves in doubt.
type Style struct {
	Spaces  bool // dead cells are spaces, so those at the sides may be indentation or padding
	Trimmed bool // rows end at their last live cell
	Loose   bool // a blank line may be an empty row, or only stand between boards
	Packed  bool // each character is a cell, though the marks could be further apart; so nothing may be indentation
	AllRows bool // the reading is of use only if no empty rows are left out
}

// A Reading is one way to take a transcript.
type Reading struct {
	Style
	Games  [][]Picture // each starts from a board of its own
	Boards int         // how many were printed, with any that were printed twice
	Notes  []string    // sentences on what was assumed

	Guessed bool // nothing shows where one board ends and the next starts
	Titled  bool // the Steps are those that the titles give, and some are more than 1
}

// A series is the pictures of a reading, before they are sorted into games.
type series struct {
	Style
	pictures []Picture
	below    []string // the lines of text after the last picture
	notes    []string
	guessed  bool
}

// with returns the series with other pictures, and a note on them unless that is "".
func (s series) with(pictures []Picture, note string) series {
	s.pictures = pictures
	if note != "" {
		s.notes = append(slices.Clip(s.notes), note)
	}
	return s
}

// Read returns the readings of a transcript, the likeliest first, or none if it has no boards.
// The height is that of a board, or 0 if it is not known.
func Read(text string, height int) (readings []Reading) {
	var unchanging []Reading
	for _, d := range drawings(text) {
		found := readLines(d.lines, height)
		if slices.ContainsFunc(found, Reading.isAllAlive) {
			continue
		}
		for i, r := range found {
			found[i].Notes = d.inOwnWords(r.Notes)
		}
		if len(found) > 0 && found[0].neverChanges() {
			unchanging = append(unchanging, found...)
		} else {
			readings = append(readings, found...)
		}
	}
	if len(readings) == 0 { // if another drawing shows a change, those that show none have missed what tells the cells apart
		return unchanging
	}
	return readings
}

// neverChanges reports whether all the boards are the same.
func (r Reading) neverChanges() bool {
	all := slices.Concat(r.Games...)
	return !slices.ContainsFunc(all, func(p Picture) bool { return !sameCells(p, all[0]) })
}

// isAllAlive reports whether there are several boards, and no dead cell in any. What tells the cells apart has then been lost.
func (r Reading) isAllAlive() bool {
	const minSide = 4 // a smaller rectangle may be a pattern among spaces
	first := r.Games[0][0]
	size := first.Live.Size()
	return r.Boards > 1 && min(size.X, size.Y) >= minSide && first.Population() == size.X*size.Y && r.neverChanges()
}

func readLines(lines []string, height int) (readings []Reading) {
	found, rows := findMarked(lines)
	mark, spaced := spacedMark(lines)
	if spaced > len(rows) || spaced > 0 && neverMix(rows) {
		found = findSpaced(lines, mark)
	}
	for _, s := range slices.Clone(found) {
		if closed, ok := withoutDoubleSpacing(s.pictures); ok && s.Loose {
			found = append(found, s.with(closed, "The rows were read as double spaced."))
		}
	}
	for _, whole := range found {
		for _, s := range whole.split(height) {
			for _, variant := range s.variants() {
				readings = append(readings, variant.readings()...)
			}
		}
	}
	return readings
}

// neverMix reports whether rows have different marks, but each only one: they are then rows with spaces, and prompts or rules.
func neverMix(rows []string) bool {
	return !slices.ContainsFunc(rows, func(row string) bool { return soleGlyph(row) == "" }) &&
		slices.ContainsFunc(rows, func(row string) bool { return soleGlyph(row) != soleGlyph(rows[0]) })
}

func isBlank(line string) bool { return strings.Trim(line, " ") == "" }

// commonest returns the key with the greatest count. Of equals, it is the greatest key.
func commonest[K int | string](counts map[K]int) (best K) {
	for key, n := range counts {
		if n > counts[best] || n == counts[best] && key > best {
			best = key
		}
	}
	return best
}

// Alike reports whether a measure is the same for all the pictures.
func Alike(pictures []Picture, measure func(Picture) int) bool {
	return !slices.ContainsFunc(pictures, func(p Picture) bool { return measure(p) != measure(pictures[0]) })
}

// Height returns the number of rows that were printed.
func (p Picture) Height() int { return len(p.Rows) }
