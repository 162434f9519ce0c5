package pattern

import (
	"bytes"
	"errors"
	"regexp"
	"strings"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/rulefile"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
)

// startsPattern reports whether a trimmed line is a header or a format's first line.
func startsPattern(line text.Line) bool {
	if len(line.Text) == 0 || strings.IndexByte("#[xXyYrR", line.Text[0]) < 0 {
		return false
	}
	var h header
	if findHeader(line.Text) == 0 {
		_, err := h.parse(line)
		return err == nil && h.hasSize
	}
	return marked(line) != nil
}

// endsBody reports whether a trimmed line cannot belong to the cells above it. If
// so it puts the line back, for readTrailer.
func (r *reader) endsBody(line text.Line) bool {
	ends := line.Fence || isSignature(line) || startsPattern(line) || len(line.Text) > 0 && line.Text[0] == '@' && ruleHeading.Match(line.Text)
	if ends {
		r.in.PutBack(line)
	}
	return ends
}

// isSignature reports whether a trimmed line is the one with which a mail's signature starts.
func isSignature(line text.Line) bool { return string(line.Text) == "--" }

// readTrailer reads what follows the cells. If the format marked their end, that
// is comment. If it did not, any more cells make the file ambiguous.
func (r *reader) readTrailer(endMarked bool) error {
	var remarks []text.Line
	outside := false // of the code block
	another, signed := false, false
	for r.in.Scan() {
		line := r.in.Line().Trimmed()
		var err error
		switch {
		case len(line.Text) == 0:
			outside = outside || line.Fence
		case ruleHeading.Match(line.Text):
			r.in.PutBack(line)
			err = r.readEmbeddedRule(line.Number)
		case another:
		case startsPattern(line) || endMarked && isRowsOfRLE(line):
			another = true
			r.warn(placeOf(line, 0), "another pattern starts here; only the first was read")
			for len(remarks) > 0 && text.IsComment(remarks[len(remarks)-1]) { // they head the other pattern
				remarks = remarks[:len(remarks)-1]
			}
		case isSignature(line):
			signed = true
		case signed && !isPictureRow(line.Text) && !bytes.ContainsAny(line.Text, "$0123456789"):
		case !endMarked && !isRemark(line) && !isProse(line.Text):
			err = errorAt(line, "%s looks like more cells, but the pattern ended above it", excerpt(line.Text))
		case !outside:
			remarks = append(remarks, line.Kept())
			err = r.hold(line)
		}
		if err != nil {
			return err
		}
	}
	for _, line := range remarks {
		r.noteRuleMention(line)
		r.addComment(line, remarkText(line))
	}
	return nil
}

var lastRow = regexp.MustCompile(`^[\dbo]*(?:\d[bo]|^o|bo)!$`)

func isRowsOfRLE(line text.Line) bool {
	return !isRemark(line) && (bytes.ContainsRune(line.Text, '$') && !isProse(line.Text) || lastRow.Match(line.Text))
}

// readEmbeddedRule reads a @RULE section, and uses it if the pattern names it or names no rule.
func (r *reader) readEmbeddedRule(firstLine int) error {
	lines, err := r.in.Rest(min(rulefile.MaxBytes, r.limit()))
	if err != nil || r.Rule != nil {
		return err
	}
	name, _, _ := strings.Cut(r.ruleText, ":")
	if defined := strings.Fields(lines[0])[1]; r.ruleText != "" && !strings.EqualFold(strings.TrimSpace(name), defined) {
		r.warn(place{firstLine, 1}, "this section defines %s, which is not the pattern's rule", excerpt([]byte(defined)))
		return nil
	}
	file, err := rulefile.Parse(lines, firstLine)
	if fault, ok := errors.AsType[*rulefile.Error](err); ok {
		return place{fault.Line, 1}.errorf("%w", fault.Err)
	}
	if file.Law == nil { // it gives only colours
		known, err := r.chosenRule()
		if err != nil {
			return err
		}
		file.Law = new(*law.Of(known))
	}
	if colors := file.Colors(file.Law.States); colors != nil {
		file.Law.Colors = colors
	}
	file.Law.Source = lines
	board, err := r.ownBoard()
	if err != nil {
		return r.ruleAt.errorf("%w", err)
	}
	r.embeddedRule = (*rule.Rule)(law.NewRule(file.Law, board))
	return nil
}
