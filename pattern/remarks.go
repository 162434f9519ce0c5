package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"lifelab.example/life/internal/model/text"
)

// maxDigits limits a generation or a position: 2^65536 is far past any run, and
// reading a number takes time that grows with the square of its length.
const maxDigits = 20_000

var (
	// A tag is the letter after the "#". Comment tags are often run into their text.
	tagLine  = regexp.MustCompile(`^#(?:((?i:cxrle|rule|[norpg]))(?::[ \t]*|[ \t]+|$)|([rR])((?:[\dB].*|[bsS]\d\S*)?/)|[CDc]|d\b)?`)
	xrleItem = regexp.MustCompile(`(?i)\b(pos|gen)\s*=\s*([^\s,]*(?:\s*,\s*[-+]?\d+)*)`)
	// A field holds what a format has no other place for.
	fieldLine   = regexp.MustCompile(`(?i)^(name|author|rule|position|generation):[ \t]*(.*)`)
	coordinates = regexp.MustCompile(`^([-+]?\d+)(?:[ \t]*[,;][ \t]*|[ \t]+)([-+]?\d+)$`)
	pasteScript = regexp.MustCompile(`\bPASTE\b`)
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
	if tag, rest := splitTag(line); tag != "" || line.Text[0] == '!' {
		line = line.From(1)
	} else {
		line = rest
	}
	return strings.TrimPrefix(string(line.Text), " ")
}

func (r *reader) addComment(line text.Line, comment string) {
	r.inScript = r.inScript || strings.Contains(comment, "[[")
	if r.inScript && pasteScript.MatchString(comment) {
		r.warn(placeOf(line, 0), "this LifeViewer script pastes cells; it is kept as a comment and not run")
	}
	r.inScript = r.inScript && !strings.HasSuffix(comment, "]]")
	r.pattern.Comments = append(r.pattern.Comments, comment)
}

// readRemark takes in a trimmed comment line, with the tags that all formats share.
func (r *reader) readRemark(line text.Line) error {
	if err := r.hold(line); err != nil {
		return err
	}
	switch tag, rest := splitTag(line); {
	case tag == "CXRLE":
		return r.readXRLE(rest)
	case (tag == "N" || tag == "O") && len(rest.Text) == 0:
	case tag == "N" && r.pattern.Name == "":
		r.pattern.Name = string(rest.Text)
	case tag == "N":
		r.addComment(line, string(rest.Text))
	case tag == "O":
		r.pattern.Authors = append(r.pattern.Authors, string(rest.Text))
	case tag == "RULE" || tag == "R" && len(rest.Text) > 0 && !coordinates.Match(rest.Text):
		r.ruleText, r.ruleAt = string(rest.Text), placeOf(rest, 0)
	default:
		r.addComment(line, remarkText(line))
	}
	return nil
}

// readXRLE reads the rest of a line such as "#CXRLE Pos=-5,7 Gen=120".
func (r *reader) readXRLE(line text.Line) error {
	for _, m := range xrleItem.FindAllSubmatchIndex(line.Text, -1) {
		value := line.From(m[4])
		value.Text = value.Text[:m[5]-m[4]]
		read := r.readGeneration
		if bytes.EqualFold(line.Text[m[2]:m[3]], []byte("pos")) {
			read = r.readPosition
		}
		if err := read(value); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readPosition(value text.Line) error {
	m := coordinates.FindSubmatch(value.Text)
	if m == nil || len(value.Text) > 2*maxDigits {
		return errorAt(value, "%s is not a position, such as -5,7", excerpt(value.Text))
	}
	x, _ := new(big.Int).SetString(string(m[1]), 10) // the pattern let only numbers through
	y, _ := new(big.Int).SetString(string(m[2]), 10)
	r.position = &[2]*big.Int{x, y}
	return nil
}

func (r *reader) readGeneration(value text.Line) error {
	if len(value.Text) <= maxDigits {
		if generation, ok := new(big.Int).SetString(strings.ReplaceAll(string(value.Text), ",", ""), 10); ok && generation.Sign() >= 0 {
			r.pattern.Generation = generation
			return nil
		}
	}
	return errorAt(value, "%s is not a generation, such as 120", excerpt(value.Text))
}

// readField takes in a trimmed comment line of a format that keeps its facts in
// comments, as in "!Name: Glider". The mark is what must stand before a field.
func (r *reader) readField(line text.Line, mark string) error {
	if len(line.Text) < len(mark) || !strings.EqualFold(string(line.Text[:len(mark)]), mark) {
		return r.readRemark(line)
	}
	m := fieldLine.FindSubmatchIndex(line.Text[len(mark):])
	if m == nil || m[4] == m[5] {
		return r.readRemark(line)
	}
	value := line.From(len(mark) + m[4])
	var err error
	switch strings.ToLower(string(line.Text[len(mark):][:m[3]])) {
	case "name":
		if r.pattern.Name != "" {
			return r.readRemark(line)
		}
		r.pattern.Name = string(value.Text)
	case "author":
		r.pattern.Authors = append(r.pattern.Authors, string(value.Text))
	case "rule":
		r.ruleText, r.ruleAt = string(value.Text), placeOf(value, 0)
	case "position":
		err = r.readPosition(value)
	case "generation":
		err = r.readGeneration(value)
	}
	if fault, ok := errors.AsType[*Error](err); ok { // somebody's own words after all
		r.warn(place{fault.Line, fault.Column}, "%v, so the line is kept as a comment", fault.Err)
		return r.readRemark(line)
	}
	return r.hold(line)
}

// textLines splits a text wherever a reader would, so that no part of it can pass for cells.
func textLines(s string) []string {
	return strings.Split(strings.Map(func(c rune) rune {
		if c == '\r' || strings.ContainsRune(text.RareLineEnds, c) {
			return '\n'
		}
		return c
	}, strings.ReplaceAll(s, "\r\n", "\n")), "\n")
}

// remark writes each line of a text after a mark.
func (w *writer) remark(mark, s string) {
	for _, line := range textLines(s) {
		w.line(strings.TrimRight(mark+line, " "))
	}
}

// tags writes the name, authors and comments as RLE and macrocell files have them.
func (w *writer) tags() {
	w.credits("#N ", "#O ")
	for _, comment := range w.Comments {
		w.remark("#C ", comment)
	}
}

func (w *writer) credits(nameMark, authorMark string) {
	if w.Name != "" {
		w.remark(nameMark, strings.Join(textLines(w.Name), " "))
	}
	for _, author := range w.Authors {
		w.remark(authorMark, author)
	}
}

// fields writes the name, authors, generation and comments as readField reads them.
// A comment that would pass for a field, or lose a space, gets the other mark.
func (w *writer) fields(mark, otherMark string) {
	w.credits(mark+"Name: ", mark+"Author: ")
	for _, comment := range w.Comments {
		for _, line := range textLines(comment) {
			if fieldLine.MatchString(line) || strings.HasPrefix(line, " ") {
				w.remark(otherMark, line)
			} else {
				w.remark(mark, line)
			}
		}
	}
	if w.generation().Sign() != 0 {
		w.line(fmt.Sprint(mark, "Generation: ", w.generation()))
	}
}
