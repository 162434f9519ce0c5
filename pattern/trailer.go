package pattern

import (
	"bytes"
	"errors"
	"regexp"
	"strings"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/rulefile"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/internal/model/textgrid"
	"lifelab.example/life/rule"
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
			d.in.PutBack(line)
			d.readEmbeddedRule(line.Number)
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

var lastRow = regexp.MustCompile(`^[\dbo]*(?:\d[bo]|^o|bo)!$`) // RLE of one row, such as "3o!"

func isRowsOfRLE(line text.Line) bool {
	return !isRemark(line) && (bytes.ContainsRune(line.Text, '$') && !isProse(line.Text) || lastRow.Match(line.Text))
}

// readEmbeddedRule reads a @RULE section, and uses it if the pattern names it or names no rule.
func (d *draft) readEmbeddedRule(firstLine int) {
	lines, err := d.in.Rest(min(rulefile.MaxBytes, d.limit()))
	d.check(err)
	if err != nil || d.Rule != nil {
		return
	}
	name, _, _ := strings.Cut(d.ruleText.text, ":")
	if defined := strings.Fields(lines[0])[1]; d.ruleText.text != "" && !strings.EqualFold(strings.TrimSpace(name), defined) {
		d.warn(place{firstLine, 1}, "this section defines %s, which is not the pattern's rule", excerpt([]byte(defined)))
		return
	}
	file, err := rulefile.Parse(lines, firstLine)
	if fault, ok := errors.AsType[*rulefile.Error](err); ok {
		d.fail(place{fault.Line, 1}, "%w", fault.Err)
		return
	}
	if file.Law == nil { // it gives only colours
		known, err := d.chosenRule()
		d.check(err)
		file.Law = new(*law.Of(known))
	}
	file.Paint(file.Law)
	file.Law.Source = lines
	board, err := d.ownBoard()
	if err != nil {
		d.fail(d.ruleText.at, "%w", err)
	}
	d.embeddedRule = (*rule.Rule)(law.NewRule(file.Law, board))
}
