package pattern

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"lifelab.example/life/internal/model/text"
)

// A header is what the line "x = 3, y = 3, rule = B3/S23" gives, in any order and
// over any number of lines.
type header struct {
	size    [2]int64
	hasSize bool
	sizeAt  place
	noRule  place // of a "rule =" with nothing after it
	rule    string
	ruleAt  place
	unknown []text.Line // keys that mean nothing here
	waiting string      // a key whose value is on the next line
}

var (
	knownKey   = regexp.MustCompile(`(?i)\b(?:x|y|rule)[ \t]*=`)
	anyKey     = regexp.MustCompile(`^[ \t,;]*([A-Za-z]+)[ \t]*=[ \t]*`)
	afterRule  = regexp.MustCompile(`[ \t,;]+[A-Za-z]+[ \t]*=|[ \t]+(?:#|\[\[|\(|[^ \t]*[$!])`)
	ruleAside  = regexp.MustCompile(`^[ \t]+\([^)=]*\)`) // as in "B36/S23 (HighLife)"
	onlyCells  = regexp.MustCompile(`^[^ \t]*[$!]`)
	plainValue = regexp.MustCompile(`^[^ \t,;]*`)
	lastCells  = regexp.MustCompile(`[^/ \t]((?:[ \t]+[\db]*o[\dbo]*)+)$`)
)

// findHeader returns the index at which a header seems to start, or -1.
func findHeader(line []byte) int {
	const longestProse = 1000
	line = line[:min(len(line), longestProse)]
	if bytes.IndexByte(line, '=') >= 0 {
		if at := knownKey.FindIndex(line); at != nil {
			return at[0]
		}
	}
	return -1
}

// parse adds a line's keys to the header, and returns whatever follows them.
func (h *header) parse(line text.Line) (rest text.Line, err error) {
	for {
		key := h.waiting
		if m := anyKey.FindSubmatchIndex(line.Text); key == "" && m != nil {
			key = strings.ToLower(string(line.Text[m[2]:m[3]]))
			if key != "x" && key != "y" && key != "rule" {
				h.unknown = append(h.unknown, text.Line{Text: []byte(key), Number: line.Number, Indent: line.Column(m[2]) - 1})
			}
			line = line.From(m[1])
		}
		if h.waiting = key; key == "" || len(line.Text) == 0 {
			break
		}
		h.waiting = ""
		if line, err = h.parseValue(key, line); err != nil {
			return line, err
		}
	}
	rest = line.From(len(line.Text) - len(bytes.TrimLeft(line.Text, " \t,;")))
	if len(rest.Text) > 0 && !isRemark(rest) && isProse(rest.Text) {
		return rest, errorAt(rest, "expected x, y, rule or cells in the header, but found %s", excerpt(rest.Text))
	}
	return rest, nil
}

func (h *header) parseValue(key string, line text.Line) (rest text.Line, err error) {
	value := plainValue.Find(line.Text)
	switch key {
	case "rule":
		if onlyCells.Match(line.Text) {
			h.noRule = placeOf(line, 0)
			return line, nil
		}
		value = ruleValue(line.Text)
		given := strings.Trim(string(value), `"'`)
		if h.ruleAt != (place{}) && !strings.EqualFold(given, h.rule) {
			return line, errorAt(line, "the header gives a second rule, after %s", excerpt([]byte(h.rule)))
		}
		h.rule, h.ruleAt = given, placeOf(line, 0)
		return line.From(len(value) + len(ruleAside.Find(line.Text[len(value):]))), nil
	case "x", "y":
		if len(value) == 0 || len(bytes.Trim(value, "0123456789")) > 0 {
			return line, errorAt(line, "%s must be a whole number, not %s", key, excerpt(value))
		}
		h.size[key[0]-'x'], _ = strconv.ParseInt(string(value), 10, 64) // only a hint, so one too large may stop at the maximum
		h.hasSize, h.sizeAt = true, place{line.Number, 1}
	}
	return line.From(len(value)), nil
}

// ruleValue returns the rule with which a text starts. A rule may hold commas and
// spaces, so it runs up to the next key, a comment, or cells on the same line.
func ruleValue(s []byte) []byte {
	if at := afterRule.FindIndex(s); at != nil {
		s = s[:at[0]]
	}
	if m := lastCells.FindSubmatchIndex(s); m != nil {
		s = s[:m[2]]
	}
	return bytes.TrimRight(s, " \t,;")
}

// readHeader reads the comments and the header, if there is one, and stops before the cells.
func (r *reader) readHeader() (present bool, err error) {
	var h header
	for r.in.Scan() {
		line := r.in.Line().Trimmed()
		switch {
		case len(line.Text) == 0:
			continue
		case isRemark(line) && (!present || line.Text[0] != '!' || len(line.Text) > 1 && min(h.size[0], h.size[1]) > 0):
			err = r.readRemark(line)
		case h.waiting != "" || anyKey.Match(line.Text):
			present = true
			if line, err = h.parse(line); len(line.Text) > 0 {
				r.in.PutBack(line)
			}
		default:
			r.in.PutBack(line)
			r.useHeader(h)
			return present, nil
		}
		if err != nil {
			return present, err
		}
	}
	r.useHeader(h)
	return present, nil
}

func (r *reader) useHeader(h header) {
	if h.ruleAt != (place{}) {
		r.ruleText, r.ruleAt = h.rule, h.ruleAt
	}
	if h.hasSize {
		r.size, r.sizeAt = &h.size, h.sizeAt
	}
	if h.noRule != (place{}) {
		r.warn(h.noRule, "\"rule =\" has no rule after it")
	}
	for _, key := range h.unknown {
		r.warn(placeOf(key, 0), "passed over %s, which is not one of the keys x, y and rule", excerpt(key.Text))
	}
}

// checkDeclaredSize warns of cells past the header's size. Some files only have a
// wrong header, but a lost "$" or a pasted line number shows in no other way.
func (r *reader) checkDeclaredSize() {
	if r.size == nil || min(r.size[0], r.size[1]) == 0 || r.tree.Empty() {
		return
	}
	box := r.tree.Bounds()
	width, height := box.X.Int64()+box.Width.Int64(), box.Y.Int64()+box.Height.Int64()
	if width > r.size[0] || height > r.size[1] {
		r.warn(r.sizeAt, "the header says %dx%d, but the cells span %dx%d; all of them were read", r.size[0], r.size[1], width, height)
	}
}
