package pattern

import (
	"bytes"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/internal/model/textgrid"
)

// startsPattern reports whether a trimmed line is an RLE header with a size, or a format's marker.
func startsPattern(line text.Line) bool {
	if findHeader(line.Text) != 0 {
		return markedFormat(line) != nil
	}
	var h header
	_, err := h.parse(line)
	return err == nil && h.size.at.isSet()
}

// endsBody reports whether a line cannot belong to the cells above it. It goes
// by the first character, so that a row of cells costs no search.
func endsBody(line text.Line) bool {
	switch line.First() {
	case '#', '[', 'x', 'X', 'y', 'Y', 'r', 'R':
		return startsPattern(line.Trimmed())
	case '-':
		return isSignature(line.Trimmed())
	case '@':
		return ruleHeading.Match(line.Trimmed().Text)
	}
	return line.Fence
}

// isSignature reports whether a trimmed line is the one with which a mail's signature starts.
func isSignature(line text.Line) bool { return string(line.Text) == "--" }

// readTrailer reads what follows the cells. If the format marked their end, that
// is comment. If it did not, any more cells make the file ambiguous.
func (d *draft) readTrailer() {
	var remarks []text.Line
	var pastFence, inOtherPattern, inSignature bool
	for d.scan() {
		line := d.in.Line().Trimmed()
		switch {
		case !hasText(line):
			pastFence = pastFence || line.Fence
		case ruleHeading.Match(line.Text):
			d.readRuleSection()
		case inOtherPattern:
		case startsPattern(line) || d.endMarked && isRowsOfRLE(line) || d.endsInRows && len(line.Text) > 2 && !isRemark(line) && textgrid.IsRow(string(line.Text)):
			inOtherPattern = true
			d.warn(startOf(line), anotherPattern)
			for len(remarks) > 0 && text.IsComment(remarks[len(remarks)-1]) { // they head the other pattern
				remarks = remarks[:len(remarks)-1]
			}
		case isSignature(line):
			inSignature = true
		case inSignature && !isPictureRow(line.Text) && !bytes.ContainsAny(line.Text, "$0123456789"):
		case !d.endMarked && !isRemark(line) && !isProse(line.Text):
			d.fail(startOf(line), "%s looks like more cells, but the pattern ended above it; 'life check' reads a file of several boards", excerpt(line.Text))
		case !pastFence:
			remarks = append(remarks, line.Clone())
			d.hold(line)
		}
	}
	for _, line := range remarks {
		d.noteRuleMention(line)
		d.addComment(line, remarkText(line))
	}
}

const anotherPattern = "another pattern starts here; only the first was read"

var lastRow = lazy.Compile(`^[\dbo]*(?:\d[bo]|^o|bo)!$`) // RLE of one row, such as "3o!"

func isRowsOfRLE(line text.Line) bool {
	return !isRemark(line) && (bytes.ContainsRune(line.Text, '$') && !isProse(line.Text) || lastRow.Match(line.Text))
}
