package pattern

import (
	"bytes"
	"errors"
	"math/big"
	"strings"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/text"
)

// maxDigits limits a generation or a position: 2^65536 is far past any run, and
// reading a number takes time that grows with the square of its length.
const maxDigits = 20_000

const tooManyDigits = "a %s can have at most %d digits; remove it, and the pattern is read without"

var (
	// A tag is the letter after the "#". Comment tags are often run into their text.
	tagLine  = lazy.Compile(`^#(?:((?i:cxrle|rule|[norpg]))(?::[ \t]*|[ \t]+|$)|([rR])((?:[\dB].*|[bsS]\d\S*)?/)|[CDc]|d\b)?`)
	xrleItem = lazy.Compile(`(?i)\b(pos|gen)\s*=\s*([^\s,]*(?:\s*,\s*[-+]?\d+)*)`)
	// A field holds what a format has no other place for.
	fieldLine    = lazy.Compile(`(?i)^(name|author|rule|position|generation):[ \t]*(.*)`)
	coordinates  = lazy.Compile(`^([-+]?\d+)(?:[ \t]*[,;][ \t]*|[ \t]+)([-+]?\d+)$`)
	ruleRemark   = lazy.Compile(`(?i)\bb\d[\w-]*/?s\d*|\brule\s*[:=]`)
	lifeRemark   = lazy.Compile(`(?i)\bb3/?s23\b`)
	xlifeInclude = lazy.Compile(`^#I[ \t]+(?:\S*[:./]\w\S*(?:[ \t]+-?\d+)*|\S+(?:[ \t]+-?\d+){2,})$`)
	pasteScript  = lazy.Compile(`\bPASTE\b`)
)

// splitTag returns the upper-case tag of a trimmed "#" line, "" for a comment, and what follows it.
func splitTag(line text.Line) (tag string, rest text.Line) {
	m := tagLine.FindSubmatchIndex(line.Text)
	switch {
	case m == nil:
		return "", line
	case m[2] >= 0:
		return strings.ToUpper(string(line.Text[m[2]:m[3]])), line.From(m[1])
	case m[4] >= 0:
		return "R", line.From(m[5])
	}
	return "", line.From(m[1])
}

// remarkText returns a trimmed line without its comment mark and the one space after that.
func remarkText(line text.Line) string {
	tag, rest := splitTag(line)
	if tag != "" || line.Text[0] == '!' {
		rest = line.From(1)
	}
	return strings.TrimPrefix(string(rest.Text), " ")
}

// addComment keeps the comment that a line holds, and warns if it is a script that would add cells.
func (d *draft) addComment(line text.Line, comment string) {
	if d.readSecondStep(comment) || d.readChance(line, comment) {
		return
	}
	d.inScript = d.inScript || strings.Contains(comment, "[[")
	if d.inScript && pasteScript.MatchString(comment) {
		d.warn(startOf(line), "this LifeViewer script pastes cells; it is kept as a comment and not run")
	}
	d.inScript = d.inScript && !strings.HasSuffix(comment, "]]")
	d.pattern.Comments = append(d.pattern.Comments, comment)
}

// noteRuleMention remembers where a comment or prose speaks of a rule other than Life.
func (d *draft) noteRuleMention(line text.Line) {
	if !bytes.ContainsAny(line.Text, "bBrR") { // spares long rows of cells the search
		return
	}
	if at := ruleRemark.FindIndex(line.Text); at != nil && !lifeRemark.Match(line.Text) {
		d.ruleMention = placeOf(line, at[0])
	}
}

// readRemark reads a trimmed comment line, with the tags that all formats share.
func (d *draft) readRemark(line text.Line) {
	d.hold(line)
	if bytes.HasPrefix(line.Text, []byte("#I")) && xlifeInclude.Match(line.Text) {
		d.warn(startOf(line), "%s is an Xlife include, which is not supported, so its cells are missing", excerpt(line.Text))
	}
	switch tag, rest := splitTag(line); {
	case tag == "CXRLE": // as in "#CXRLE Pos=-5,7 Gen=120"
		for _, m := range xrleItem.FindAllSubmatchIndex(rest.Text, -1) {
			value := rest.From(m[4])
			value.Text = value.Text[:m[5]-m[4]]
			d.check(d.setField(string(rest.Text[m[2]:m[3]]), value))
		}
	case (tag == "N" || tag == "O") && !hasText(rest):
	case tag == "N" && d.pattern.Name != "":
		d.addComment(line, string(rest.Text))
	case tag == "N" || tag == "O" || tag == "RULE" || tag == "R" && hasText(rest) && !coordinates.Match(rest.Text):
		d.check(d.setField(tag, rest))
	default:
		d.addComment(line, remarkText(line))
	}
}

// readField reads a trimmed comment line of a format that keeps its fields in
// comments, as in "!Name: Glider". The mark is what must stand before a field.
func (d *draft) readField(line text.Line, mark string) {
	var m [][]byte
	if len(line.Text) >= len(mark) && strings.EqualFold(string(line.Text[:len(mark)]), mark) {
		m = fieldLine.FindSubmatch(line.Text[len(mark):])
	}
	if m == nil || len(m[2]) == 0 || strings.EqualFold(string(m[1]), "name") && d.pattern.Name != "" {
		d.readRemark(line)
		return
	}
	value := line.From(len(line.Text) - len(m[2]))
	if err := d.setField(string(m[1]), value); err != nil { // somebody's own words after all
		d.warn(startOf(value), "%v, so the line is kept as a comment", errors.Unwrap(err))
		d.readRemark(line)
		return
	}
	d.hold(line)
}

// setField sets what a field's name, a tag or a #CXRLE key stands for. It returns an error for a faulty number.
func (d *draft) setField(key string, value text.Line) error {
	switch strings.ToLower(key) {
	case "name", "n":
		d.pattern.Name = string(value.Text)
	case "author", "o":
		d.pattern.Authors = append(d.pattern.Authors, string(value.Text))
	case "rule", "r":
		d.ruleText = token{string(value.Text), placeOf(value, 0)}
	case "position", "pos":
		m := coordinates.FindSubmatch(value.Text)
		if len(value.Text) > 2*maxDigits {
			return startOf(value).errorf(tooManyDigits, "position", maxDigits)
		}
		if m == nil {
			return startOf(value).errorf("%s is not a position, such as -5,7", excerpt(value.Text))
		}
		d.originX, _ = new(big.Int).SetString(string(m[1]), 10) // the expression let only numbers through
		d.originY, _ = new(big.Int).SetString(string(m[2]), 10)
	case "generation", "gen":
		if len(value.Text) > maxDigits {
			return startOf(value).errorf(tooManyDigits, "generation", maxDigits)
		}
		n, ok := new(big.Int).SetString(strings.ReplaceAll(string(value.Text), ",", ""), 10)
		if !ok {
			return startOf(value).errorf("%s is not a generation, such as 120", excerpt(value.Text))
		}
		d.pattern.Generation, d.generationAt = n, startOf(value)
	}
	return nil
}

// lineEnds finds every line end that a reader would, so that no part of a written comment can pass for cells.
var lineEnds = lazy.Compile("\r\n|[\r\n" + text.RareLineEnds + "]")

// writeRemark writes each line of a text after a mark.
func (w *writer) writeRemark(mark, s string) {
	for _, line := range lineEnds.Split(string([]rune(s)), -1) { // the conversion mends invalid UTF-8
		w.linef("%s", strings.TrimRight(mark+line, " "))
	}
}

// writeComments writes the name, the authors, the chance and the comments, each after its mark. A comment
// that would pass for a field, or lose a leading space, gets the plain mark instead.
func (w *writer) writeComments(nameMark, authorMark, commentMark, plainMark string) {
	if w.Name != "" {
		w.writeRemark(nameMark, lineEnds.ReplaceAllString(w.Name, " "))
	}
	for _, author := range w.Authors {
		w.writeRemark(authorMark, author)
	}
	if w.Chance != nil {
		w.writeRemark(commentMark, chanceLabel+w.Chance.String())
	}
	for _, comment := range w.Comments {
		for _, line := range lineEnds.Split(comment, -1) {
			mark := commentMark
			if mark != plainMark && (fieldLine.MatchString(line) || strings.HasPrefix(line, " ")) {
				mark = plainMark
			}
			w.writeRemark(mark, line)
		}
	}
}

// writeTags writes those as RLE and macrocell files have them.
func (w *writer) writeTags() { w.writeComments("#N ", "#O ", "#C ", "#C ") }

// writeFields writes those and the generation as readField reads them.
func (w *writer) writeFields(mark, plainMark string) {
	w.writeComments(mark+"Name: ", mark+"Author: ", mark, plainMark)
	if w.Generation.Sign() != 0 {
		w.linef("%sGeneration: %v", mark, w.Generation)
	}
}
