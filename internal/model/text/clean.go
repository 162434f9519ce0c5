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

// longestWrapped bounds the part of a line, at each end, that is searched for
// wrappers: a whole pattern may be one line of many megabytes.
const longestWrapped = 4 << 10

var (
	quoting = regexp.MustCompile(`^(?:[ \t]*(?:>|&gt;))+`)
	// Fences open or close a code block.
	fence = regexp.MustCompile(`(?i)\[/?(?:code|quote|pre|spoiler|rle|viewer|tt)(?:[= ][^\]]*)?\]|` +
		`</?(?:pre|code|textarea|blockquote|tt)(?: [^>]*)?>|` + "^[ \t]*(?:```+|~~~+) ?[a-z]*$|`+|\"\"\"|'''")
	// Litter only separates what stands before it from what stands after.
	litter = regexp.MustCompile(`(?i)^[ \t]*code: *(?:select all|\[select\]|$)|</?(?:p|div|span|br)(?: [^>]*|/)?>|^[ \t]*["']|["'],?$`)
	// One search finds the first of either, so a line with many is not read again for each.
	wrapper = regexp.MustCompile("(" + fence.String() + ")|" + litter.String())
)

// clean turns one line of the file into any number of clean ones.
func (s *Scanner) clean(raw []byte) (lines []Line) {
	for text := toUTF8(raw); ; s.number++ {
		end := bytes.IndexAny(text, RareLineEnds)
		if end < 0 {
			return s.unwrap(lines, Line{Text: text, Number: s.number})
		}
		_, size := utf8.DecodeRune(text[end:])
		lines = s.unwrap(lines, Line{Text: text[:end], Number: s.number})
		if text = text[end+size:]; len(text) == 0 {
			return lines
		}
	}
}

// unwrap appends the pieces of a line that stand between its wrappers.
func (s *Scanner) unwrap(lines []Line, line Line) []Line {
	line.Text = bytes.TrimRightFunc(straightenStart(plainSpaces(line.Text)), isBlank)
	line = line.From(len(quoting.Find(line.Text)))
	for whole, straight := true, false; ; whole = false {
		comment := IsComment(line)
		if !comment && !straight {
			line.Text, straight = straighten(line.Text), true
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
			s.inBlock = opensBlock(line.Text[at[0]:at[1]], s.inBlock)
			lines = append(lines, Line{Number: line.Number, Fence: true})
		}
		line = line.From(at[1])
	}
}

func appendPiece(lines []Line, piece Line, evenIfEmpty bool) []Line {
	if piece.Text = trimEnd(piece.Text); len(piece.Text) > 0 || evenIfEmpty {
		return append(lines, piece)
	}
	return lines
}

// findWrapper returns where the first wrapper starts and ends. A comment is the
// writer's own text, and ends early only at a fence that closes the open block.
func (s *Scanner) findWrapper(text []byte, comment bool) (at []int, isFence bool) {
	if comment {
		if at = find(fence, text); at != nil && s.inBlock && (at[1] == len(text) || text[at[0]+1] == '/') {
			return at, true
		}
		return nil, false
	}
	at = find(wrapper, text)
	return at, at != nil && at[2] >= 0
}

// find returns the indices of the first match and its groups.
func find(wanted *regexp.Regexp, text []byte) []int {
	if len(text) <= 2*longestWrapped {
		return wanted.FindSubmatchIndex(text)
	}
	if at := wanted.FindSubmatchIndex(text[:longestWrapped]); at != nil && at[1] < longestWrapped {
		return at
	}
	tail := len(text) - longestWrapped
	at := wanted.FindSubmatchIndex(text[tail:])
	if at == nil || at[0] == 0 {
		return nil
	}
	at[0], at[1] = tail+at[0], tail+at[1]
	return at
}

func opensBlock(fence []byte, inBlock bool) bool {
	if fence[0] == '[' || fence[0] == '<' {
		return fence[1] != '/'
	}
	return !inBlock
}

// IsComment reports whether a line starts with the comment mark of any format.
func IsComment(line Line) bool {
	text := line.Trimmed().Text
	return len(text) > 0 && (text[0] == '#' || text[0] == '!')
}

// isBlank covers spaces, and what cannot be seen at all: byte-order marks,
// zero-width characters, and the Ctrl-Z with which DOS ended a file.
func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == 0x1a }

// plainSpaces replaces no-break spaces and their like. It goes for comments too,
// since some of those give the rule or the position.
func plainSpaces(text []byte) []byte {
	return bytes.Map(func(r rune) rune {
		if r != '\t' && unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, bytes.ReplaceAll(text, []byte("&nbsp;"), []byte(" ")))
}

// straightenStart straightens the blanks with which a line starts.
func straightenStart(text []byte) []byte {
	rest := bytes.TrimLeftFunc(text, isBlank)
	start := text[:len(text)-len(rest)]
	if straight := straighten(start); !bytes.Equal(straight, start) {
		return append(straight, rest...)
	}
	return text
}

var typography = strings.NewReplacer("…", "...", "−", "-", "–", "-", "“", `"`, "”", `"`, "‘", "'", "’", "'", "&amp;", "&")

// straighten undoes what word processors, web pages and input methods do to ASCII.
func straighten(text []byte) []byte {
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
