package pattern

import (
	"bytes"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/text"
)

// This file reads an entry of the Life Lexicon: its name between colons, and indented words round a picture.

var lexiconEntry = lazy.Compile(`^:([^:]+):[ \t]*`)

func isLexiconRow(line text.Line) bool {
	return hasText(line) && len(bytes.Trim(line.Trimmed().Text, ".*O")) == 0
}

func fitsLexicon(s *survey) bool {
	start := slices.IndexFunc(s.lines, func(line text.Line) bool { return lexiconEntry.Match(line.Trimmed().Text) })
	if start < 0 || start > slices.IndexFunc(s.lines, isLexiconRow) {
		return false
	}
	s.firstCells = start
	return true
}

func readLexicon(d *draft) {
	hasEnded := false // words have followed the picture
	var blanks int64  // lines since the last row
	for d.scan() {
		line := d.in.Line().Trimmed()
		m := lexiconEntry.FindSubmatch(line.Text)
		switch {
		case hasEnded && isLexiconRow(line), m != nil && d.canvas.height > 0:
			d.warn(startOf(line), anotherPattern)
			for d.scan() { // the rest is not read
			}
		case isLexiconRow(line):
			d.canvas.height += blanks
			blanks = 0
			d.readPictureRow(line, grid.Point{Y: d.canvas.height})
			d.canvas = canvas{width: max(d.canvas.width, int64(len(line.Text))), height: d.canvas.height + 1}
		case m != nil:
			d.pattern.Name, d.pattern.Comments = string(m[1]), []string{string(line.Text[len(m[0]):])}
		case hasText(line):
			d.hold(line)
			d.addComment(line, string(line.Text))
			hasEnded = d.canvas.height > 0
		case d.canvas.height > 0:
			blanks++
		}
	}
}
