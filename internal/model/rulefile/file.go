// Package rulefile reads Golly's .rule files: a transition table or a decision
// tree, and colours.
package rulefile

import (
	"errors"
	"fmt"
	"image/color"
	"regexp"
	"strconv"
	"strings"

	"lifelab.example/life/internal/model/law"
)

// maxBytes limits a rule file. The largest published ones are a few megabytes.
const maxBytes = 32 << 20

// A File is what a rule file defines.
type File struct {
	Name string
	// Law is nil for a file that only gives colours to a rule defined elsewhere.
	Law    *law.Law
	Lines  []string // from the @RULE line on
	colors []line   // the body of @COLORS
}

// An Error is a fault on one line of a rule file.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// A line is trimmed, without its comment, and not empty.
type line struct {
	number int
	text   string
}

// A parser keeps the first fault that it finds. Its methods return harmless values after one.
type parser struct{ err error }

func (p *parser) fail(l line, format string, args ...any) {
	if p.err == nil {
		p.err = &Error{max(l.number, 1), fmt.Errorf(format, args...)}
	}
}

// A section is a heading such as "@TABLE", and the lines up to the next.
type section struct {
	heading line
	body    []line
}

func splitSections(lines []string, firstNumber int) (sections []section) {
	for i, text := range lines {
		text, _, _ = strings.Cut(text, "#")
		l := line{firstNumber + i, strings.TrimSpace(text)}
		if strings.HasPrefix(l.text, "@") {
			sections = append(sections, section{heading: l})
		} else if last := len(sections) - 1; last >= 0 && l.text != "" {
			sections[last].body = append(sections[last].body, l)
		}
	}
	return sections
}

// Parse reads the lines of a rule file, of which the first has the given number. A fault is an [*Error].
func Parse(lines []string, firstNumber int) (*File, error) {
	const noName = "a rule file must start with @RULE and the rule's name"
	var f File
	var p parser
	for _, s := range splitSections(lines, firstNumber) {
		words := strings.Fields(s.heading.text)
		switch kind := strings.ToUpper(words[0]); {
		case p.err != nil:
		case kind == "@RULE" && f.Name == "" && len(words) > 1:
			f.Name, f.Lines = words[1], lines[s.heading.number-firstNumber:]
		case f.Name == "":
			p.fail(s.heading, noName)
		case kind == "@TABLE" && f.Law == nil:
			f.Law = p.parseTable(s)
		case kind == "@TREE" && f.Law == nil:
			f.Law = p.parseTree(s)
		case kind == "@COLORS":
			f.colors = s.body
		}
		if f.Law != nil && f.Law.Function()(&law.Block{}) != 0 {
			p.fail(s.heading, "empty space comes alive under this rule, which a rule file cannot do here: %w", errors.ErrUnsupported)
		}
	}
	if f.Name == "" {
		p.fail(line{number: firstNumber}, noName)
	}
	if f.Law != nil {
		f.Law.Spelling = f.Name
		f.Law.FromFile = true
	}
	return &f, p.err
}

// Paint gives a law the file's colours, and reports whether the file has any. Lines
// that make no sense are passed over, since no result depends on them.
func (f *File) Paint(l *law.Law) bool {
	colors := map[uint8]color.RGBA{}
	for _, line := range f.colors {
		switch n := leadingBytes(line.text); {
		case len(n) >= 6: // a gradient over the live states
			for state := 1; state < l.States; state++ {
				mix := func(i int) uint8 { return uint8(int(n[i]) + (int(n[i+3])-int(n[i]))*(state-1)/max(l.States-2, 1)) }
				colors[uint8(state)] = color.RGBA{mix(0), mix(1), mix(2), 0xff}
			}
		case len(n) >= 4:
			colors[n[0]] = color.RGBA{n[1], n[2], n[3], 0xff}
		}
	}
	if len(colors) > 0 {
		l.Colors = colors
	}
	return len(colors) > 0
}

// leadingBytes returns the numbers from 0 to 255 with which a text starts.
func leadingBytes(text string) (numbers []uint8) {
	for _, word := range words(text) {
		n, err := strconv.ParseUint(word, 10, 8)
		if err != nil {
			break
		}
		numbers = append(numbers, uint8(n))
	}
	return numbers
}

// words splits a text at spaces and commas.
func words(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

// firstWord takes in a second one that would go on with a value, as in "rotate4 reflect", so that it is refused.
var firstWord = regexp.MustCompile(`(?i)[^\s,;]+(?:[\s,]+(?:reflect|horizontal|permute|rotate\d|\d)\w*\s*$)?`)

// takeSettings takes the leading "key=value" or "key:value" lines with the given keys off a section.
// A value is one word, and any more are a remark.
func (p *parser) takeSettings(s *section, keys ...string) map[string]line {
	values := map[string]line{}
	for len(s.body) > 0 && len(values) < len(keys) {
		l := s.body[0]
		at := strings.IndexAny(l.text, ":=")
		if at < 0 {
			break
		}
		key := strings.Replace(strings.ToLower(strings.TrimSpace(l.text[:at])), "bour", "bor", 1)
		values[key] = line{l.number, firstWord.FindString(l.text[at+1:])}
		s.body = s.body[1:]
	}
	for _, key := range keys {
		if _, given := values[key]; !given {
			p.fail(s.heading, "%.20s must open with %s; %s is missing", s.heading.text, strings.Join(keys, ", "), key)
		}
	}
	return values
}

// integer reads a word of a line that must be a number from low to high. Otherwise it fails, and returns low.
func (p *parser) integer(l line, word, what string, low, high int) int {
	n, err := strconv.Atoi(word)
	if err != nil || n < low || n > high {
		p.fail(l, "%s must be %d to %d, not %.40q", what, low, high, word)
		return low
	}
	return n
}

func (p *parser) stateCount(l line) int { return p.integer(l, l.text, "the number of states", 2, 256) }
