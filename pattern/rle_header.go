package pattern

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/text"
)

// A header is what the line "x = 3, y = 3, rule = B3/S23" gives, in any order and
// over any number of lines.
type header struct {
	size       declaredSize
	rule       token
	emptyRule  place   // of a "rule =" that has cells where its value should be
	warnings   []token // each is a message, with its place
	pendingKey string  // a key whose value is on the next line
}

// A declaredSize is a header's x and y. Its place is set if the header gives either.
type declaredSize struct {
	width, height int64
	at            place
}

func (s declaredSize) hasArea() bool { return s.width > 0 && s.height > 0 }

var (
	knownKey    = lazy.Compile(`(?i)\b(?:[xy][ \t]*=[ \t]*(?:$|[^ \t\[({a-z]|[a-z]\w*(?:$|[^\w.(]))|rule[ \t]*=)`) // but not code, such as "x = [[" or "x = np.array("
	anyKey      = lazy.Compile(`^[ \t,;]*([A-Za-z][\w-]*)[ \t]*=[ \t]*`)
	afterRule   = lazy.Compile(`[ \t,;]+[A-Za-z][\w-]*[ \t]*=|[ \t]+(?:#|\[\[|\(|[^ \t]*[$!])`)
	ruleAside   = lazy.Compile(`^[ \t]+\([^)=]*\)`) // as in "B36/S23 (HighLife)"
	onlyCells   = lazy.Compile(`^[^ \t]*[$!]`)
	plainValue  = lazy.Compile(`^[^ \t,;]*`)
	wholeNumber = lazy.Compile(`^[-+]?\d+$`)
	lastCells   = lazy.Compile(`[^/ \t]((?:[ \t]+[\db]*o[\dbo]*)+)$`)
)

// findHeader returns the index at which a header seems to start, or -1.
func findHeader(line []byte) int {
	const maxSearched = 1000
	line = line[:min(len(line), maxSearched)]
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
		if m := anyKey.FindSubmatchIndex(line.Text); h.pendingKey == "" && m != nil {
			h.pendingKey = strings.ToLower(string(line.Text[m[2]:m[3]]))
			if h.pendingKey != "x" && h.pendingKey != "y" && h.pendingKey != "rule" {
				message := "passed over " + excerpt([]byte(h.pendingKey)) + ", which is not one of the keys x, y and rule"
				h.warnings = append(h.warnings, token{message, placeOf(line, m[2])})
			}
			line = line.From(m[1])
		}
		if h.pendingKey == "" || !hasText(line) {
			break
		}
		if line, err = h.parseValue(h.pendingKey, line); err != nil {
			return line, err
		}
		h.pendingKey = ""
	}
	rest = line.From(len(line.Text) - len(bytes.TrimLeft(line.Text, " \t,;")))
	if hasText(rest) && !isRemark(rest) && isProse(rest.Text) {
		return rest, startOf(rest).errorf("expected x, y, rule or cells in the header, but found %s", excerpt(rest.Text))
	}
	return rest, nil
}

// parseValue reads a key's value from the start of a line, and returns the rest of the line.
func (h *header) parseValue(key string, line text.Line) (rest text.Line, err error) {
	value := plainValue.Find(line.Text)
	switch key {
	case "rule":
		if onlyCells.Match(line.Text) {
			h.emptyRule = placeOf(line, 0)
			return line, nil
		}
		value = ruleValue(line.Text)
		given := strings.Trim(string(value), `"'`)
		if h.rule.at.isSet() && !strings.EqualFold(given, h.rule.text) {
			return line, startOf(line).errorf("the header gives a second rule, after %s", excerpt([]byte(h.rule.text)))
		}
		h.rule = token{given, placeOf(line, 0)}
		return line.From(len(value) + len(ruleAside.Find(line.Text[len(value):]))), nil
	case "x", "y":
		if !wholeNumber.Match(value) {
			return line, startOf(line).errorf("%s must be a whole number, not %s", key, excerpt(value))
		}
		side := &h.size.width
		if key == "y" {
			side = &h.size.height
		}
		*side, _ = strconv.ParseInt(string(value), 10, 64) // only a hint, so one too large may stop at the maximum
		*side = max(*side, 0)                              // some programs give the corner's position here
		h.size.at = place{line.Number, 1}
	default:
		value = ruleValue(line.Text)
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

// readHeader reads the comments and the header, stops before the cells, and reports whether there was a header.
func readHeader(d *draft) (found bool) {
	var h header
	for d.scan() {
		line := d.in.Line().Trimmed()
		// After a header, "!" ends an empty pattern, unless it has text after it and the size promises cells.
		endsCells := found && bytes.HasPrefix(line.Text, []byte("!")) && (len(line.Text) == 1 || !h.size.hasArea())
		if !hasText(line) {
			continue
		}
		if isRemark(line) && !endsCells {
			d.readRemark(line)
			continue
		} else if h.pendingKey == "" && !anyKey.Match(line.Text) {
			d.in.PutBack(line)
			break
		}
		found = true
		rest, err := h.parse(line)
		d.check(err)
		if hasText(rest) {
			d.in.PutBack(rest)
		}
	}
	d.size = h.size
	d.ruleText = cmp.Or(h.rule, d.ruleText) // the header's rule wins over one in the comments
	if h.emptyRule.isSet() {
		d.warn(h.emptyRule, `"rule =" has no rule after it`)
	}
	for _, warning := range h.warnings {
		d.warn(warning.at, "%s", warning.text)
	}
	return found
}
