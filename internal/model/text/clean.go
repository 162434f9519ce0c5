package text

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// RareLineEnds are the line ends of word processors and mainframes.
const RareLineEnds = "\v\u0085\u2028\u2029"

// maxSearched bounds the part of a line, at each end, that is searched for
// wrappers: a whole pattern may be one line of many megabytes.
const maxSearched = 4 << 10

var (
	quoting = regexp.MustCompile(`^(?:[ \t]*(?:>|&gt;))+`)
	// Fences open or close a code block.
	fence = regexp.MustCompile(`(?i)\[/?(?:code|quote|pre|spoiler|rle|viewer|tt)(?:[= ][^\]]*)?\]|` +
		`</?(?:pre|code|textarea|blockquote|tt)(?: [^>]*)?>|` + "^[ \t]*(?:```+|~~~+) ?[a-z]*$|`+|\"\"\"|'''")
	// Separators, such as <br> or a quotation mark at either end, only split a line.
	separator = regexp.MustCompile(`(?i)^[ \t]*code: *(?:select all|\[select\]|$)|</?(?:p|div|span|br)(?: [^>]*|/)?>|^[ \t]*["']|["'],?$`)
	// A wrapper is either. One search finds the first, so a line with many is not read again for each.
	wrapper = regexp.MustCompile("(" + fence.String() + ")|" + separator.String())
)

// clean decodes one line of the file, splits it at rare line ends, and takes off its wrappers.
func (s *Scanner) clean(raw []byte) (lines []Line) {
	for text := toUTF8(raw); ; s.number++ {
		end := bytes.IndexAny(text, RareLineEnds)
		if end < 0 {
			return s.unwrap(lines, Line{Text: text, Number: s.number})
		}
		_, size := utf8.DecodeRune(text[end:])
		lines = s.unwrap(lines, Line{Text: text[:end], Number: s.number})
		text = text[end+size:]
		if len(text) == 0 {
			return lines
		}
	}
}

// unwrap appends the pieces of a line that stand between its wrappers, and a Fence line for each fence.
func (s *Scanner) unwrap(lines []Line, line Line) []Line {
	padded := indentToASCII(plainSpaces(line.Text))
	line.Text = bytes.TrimRightFunc(padded, isBlank)
	line.countPadding(padded)
	line = line.From(len(quoting.Find(line.Text)))
	converted := false // to ASCII, which is never done to a comment
	for whole := true; ; whole = false {
		comment := IsComment(line)
		if !comment && !converted {
			line.Text = toASCII(line.Text)
			converted = true
		}
		at, isFence := s.findWrapper(line.Text, comment)
		if at == nil {
			return appendPiece(lines, line, whole)
		}
		before := line
		before.Text = line.Text[:at[0]]
		// A line break tag on its own is an empty row.
		lines = appendPiece(lines, before, whole && !isFence && at[1] == len(line.Text) && bytes.Contains(line.Text, []byte("br")))
		if isFence {
			isTag := line.Text[at[0]] == '[' || line.Text[at[0]] == '<' // tags say whether they open or close; other fences alternate
			s.inBlock = isTag && line.Text[at[0]+1] != '/' || !isTag && !s.inBlock
			lines = append(lines, Line{Number: line.Number, Fence: true})
		}
		line = line.From(at[1])
	}
}

func appendPiece(lines []Line, piece Line, evenIfEmpty bool) []Line {
	piece.Text = trimEnd(piece.Text)
	if len(piece.Text) > 0 || evenIfEmpty {
		return append(lines, piece)
	}
	return lines
}

// findWrapper returns where the first wrapper starts and ends. A comment is the
// writer's own text, and ends early only at a fence that closes the open block.
func (s *Scanner) findWrapper(text []byte, comment bool) (at []int, isFence bool) {
	if comment {
		if at := findNearEnds(fence, text); at != nil && s.inBlock && (at[1] == len(text) || text[at[0]+1] == '/') {
			return at, true
		}
		return nil, false
	}
	if len(bytes.Trim(text, "[], .0123456789")) == 0 { // spares the long rows of an array the search
		return nil, false
	}
	if !bytes.ContainsAny(text, "[<`~:") && !bytes.Contains(text, []byte(`"""`)) && !bytes.Contains(text, []byte("'''")) {
		return findQuotationMark(text), false // spares a rule file's icons the search
	}
	at = findNearEnds(wrapper, text)
	return at, at != nil && at[2] >= 0
}

// findQuotationMark finds what separator does, in a text that can have no other wrapper.
func findQuotationMark(text []byte) (at []int) {
	isMark := func(b byte) bool { return b == '"' || b == '\'' }
	if rest := bytes.TrimLeft(text, " \t"); len(rest) > 0 && isMark(rest[0]) {
		return []int{0, len(text) - len(rest) + 1}
	}
	if last := len(bytes.TrimSuffix(text, []byte(","))) - 1; last >= 0 && isMark(text[last]) {
		return []int{last, len(text)}
	}
	return nil
}

// findNearEnds returns the indices of the first match and its groups, within maxSearched bytes of either end.
func findNearEnds(wanted *regexp.Regexp, text []byte) []int {
	if len(text) <= 2*maxSearched {
		return wanted.FindSubmatchIndex(text)
	}
	if at := wanted.FindSubmatchIndex(text[:maxSearched]); at != nil && at[1] < maxSearched {
		return at
	}
	tail := len(text) - maxSearched
	at := wanted.FindSubmatchIndex(text[tail:])
	if at == nil || at[0] == 0 {
		return nil
	}
	at[0], at[1] = tail+at[0], tail+at[1]
	return at
}

// IsComment reports whether a line starts with the comment mark of any format.
func IsComment(line Line) bool { return line.First() == '#' || line.First() == '!' }

// isBlank reports whether r is a space, or cannot be seen at all: byte-order marks,
// zero-width characters, and the Ctrl-Z with which DOS ended a file.
func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == 0x1a }

// plainSpaces turns no-break spaces and their like into plain ones. That is done to comments too,
// since some of those give the rule or the position.
func plainSpaces(text []byte) []byte {
	return bytes.Map(func(r rune) rune {
		if r != '\t' && unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, bytes.ReplaceAll(text, []byte("&nbsp;"), []byte(" ")))
}

// indentToASCII drops the invisible characters from a line's indentation, so that a comment is seen to be one.
func indentToASCII(text []byte) []byte {
	rest := bytes.TrimLeftFunc(text, isBlank)
	return append(toASCII(text[:len(text)-len(rest)]), rest...)
}

var typography = strings.NewReplacer("…", "...", "−", "-", "–", "-", "“", `"`, "”", `"`, "‘", "'", "’", "'", "&amp;", "&")

// toASCII undoes what word processors, web pages and input methods do to ASCII.
func toASCII(text []byte) []byte {
	if bytes.IndexFunc(text, func(r rune) bool { return r > '~' || r == '&' || r < ' ' && r != '\t' }) < 0 {
		return text
	}
	return bytes.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '\t':
			return r
		case isBlank(r):
			return -1
		case '！' <= r && r <= '～': // the full-width forms
			return r - '！' + '!'
		}
		return r
	}, []byte(typography.Replace(string(text))))
}
