// Package text turns a file, as people save and paste it, into clean lines. It is
// the one place that knows about compression, encodings, line ends, and the
// wrappers that forums, mail and Markdown add. No reader sees any of them.
package text

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"unicode/utf8"

	"lifelab.example/life/internal/base/budget"
)

// A Line is valid UTF-8 without its line end or trailing space. It keeps its indentation.
type Line struct {
	Text   []byte
	Number int
	// Indent is how many characters of the file's line come before Text.
	Indent int
	// Padding is how many spaces came after Text, and Tabs how many tabs. In a picture or a table they may be dead cells.
	Padding, Tabs int32
	// Fence marks the place where a code block opened or closed. It has no Text.
	Fence bool
}

// Column returns the column in the file, from 1, of the byte at an index of Text.
func (l Line) Column(index int) int { return l.Indent + utf8.RuneCount(l.Text[:index]) + 1 }

// From returns the rest of the line from an index of Text.
func (l Line) From(index int) Line {
	return Line{Text: l.Text[index:], Number: l.Number, Indent: l.Column(index) - 1, Padding: l.Padding, Tabs: l.Tabs}
}

// Trimmed returns the line without its indentation.
func (l Line) Trimmed() Line {
	if len(l.Text) == 0 || l.Text[0] > ' ' {
		return l
	}
	return l.From(len(l.Text) - len(bytes.TrimLeft(l.Text, " \t")))
}

// First returns the first byte after the indentation, or 0 if there is none.
func (l Line) First() byte {
	for _, c := range l.Text {
		if c != ' ' && c != '\t' {
			return c
		}
	}
	return 0
}

// countPadding sets Padding and Tabs, given the text before its end was trimmed.
func (l *Line) countPadding(padded []byte) {
	if end := padded[len(l.Text):]; len(end) > 0 && len(end) <= math.MaxInt32 {
		l.Padding, l.Tabs = int32(bytes.Count(end, []byte(" "))), int32(bytes.Count(end, []byte("\t")))
	}
}

// Clone returns a copy that outlives the next call of Scan.
func (l Line) Clone() Line {
	l.Text = bytes.Clone(l.Text)
	return l
}

// A Scanner reads lines of any length, within a memory limit.
type Scanner struct {
	// Content is the file without any gzip, for a binary format to read in place of lines.
	Content *bufio.Reader

	ctx     context.Context
	stored  *countingReader // the file as it is
	in      io.Reader       // Content, in UTF-8 or some 8-bit encoding
	limit   budget.Bytes
	buffer  []byte
	unread  []byte // the part of buffer that no line has taken
	readErr error
	number  int    // of the last line that was taken from the buffer
	queue   []Line // lines put back or split off; the next is last
	line    Line
	inBlock bool // a fence has opened a code block
	lfcr    bool // lines end in LF and then CR
}

// NewScanner returns a scanner that stops with an error when ctx is done.
func NewScanner(ctx context.Context, r io.Reader, limit budget.Bytes) *Scanner {
	s := &Scanner{ctx: ctx, stored: &countingReader{r: r}, limit: limit, buffer: make([]byte, 32<<10)}
	s.Content, s.readErr = unpack(s.stored)
	s.in = decodeWide(s.Content)
	return s
}

// Start returns the first bytes of Content, of which nothing has been read yet.
func (s *Scanner) Start() []byte {
	start, _ := s.Content.Peek(512) // a short file gives fewer
	return start
}

// Scan moves to the next line, and reports whether there is one.
func (s *Scanner) Scan() bool {
	for len(s.queue) == 0 {
		text, plain, ok := s.nextRaw()
		if !ok {
			return false
		}
		s.number++
		if plain {
			trimmed := trimEnd(text)
			s.line = Line{Text: trimmed, Number: s.number}
			if len(trimmed) < len(text) {
				s.line.countPadding(text)
			}
			return true
		}
		s.PutBack(s.clean(text)...)
	}
	last := len(s.queue) - 1
	s.line = s.queue[last]
	s.queue = s.queue[:last]
	s.splitOffScript()
	return true
}

// splitOffScript ends the line after a LifeViewer script, since cells may follow one.
func (s *Scanner) splitOffScript() {
	if !bytes.HasPrefix(s.line.Trimmed().Text, []byte("[[")) {
		return
	}
	if script, rest, _ := bytes.Cut(s.line.Text, []byte("]]")); len(rest) > 0 {
		end := len(script) + len("]]")
		s.PutBack(s.line.From(end).Trimmed())
		s.line.Text = s.line.Text[:end]
	}
}

// Line returns the current line, which is valid until the next call of Scan.
func (s *Scanner) Line() Line { return s.line }

// IsIdle reports whether the current line is empty or a comment. Only one that could be is copied for the test.
func (s *Scanner) IsIdle() bool {
	return len(s.line.Text) == 0 || s.line.Text[0] <= '#' && IsComment(s.line)
}

// PutBack makes the given lines the next ones.
func (s *Scanner) PutBack(lines ...Line) {
	for _, line := range slices.Backward(lines) {
		s.queue = append(s.queue, line)
	}
}

// Err returns what stopped the scanner, or nil if it was the end of the text.
func (s *Scanner) Err() error {
	if errors.Is(s.readErr, io.EOF) {
		return nil
	}
	return s.readErr
}

// BufferBytes returns the memory that the longest line so far has made the scanner take.
func (s *Scanner) BufferBytes() int64 { return int64(len(s.buffer)) }

// BytesRead returns how much of the file, as stored, has been read.
func (s *Scanner) BytesRead() int64 { return s.stored.count }

// RuleLines returns the lines of a rule file, up to the end of the text or of the code block
// that they start in. If ends is not nil, they also stop before a line that it accepts.
func (s *Scanner) RuleLines(limit budget.Bytes, ends func(Line) bool) (lines []string, err error) {
	const perLine = 16
	size := 0
	var begun, startedInBlock bool
	var commented int // the number of the last line with a comment, in which what looks like a wrapper is none
	for s.Scan() {
		if !begun && s.line.First() == '@' {
			begun, startedInBlock = true, s.inBlock
		}
		if s.line.Fence && startedInBlock && !s.inBlock || ends != nil && ends(s.line) {
			s.PutBack(s.line)
			break
		}
		if s.line.Number == commented {
			continue
		}
		if bytes.ContainsRune(s.line.Text, '#') {
			commented = s.line.Number
		}
		size += perLine + len(s.line.Text)
		if err := limit.Check("the text", float64(size)); err != nil {
			return nil, err
		}
		lines = append(lines, string(s.line.Text))
	}
	return lines, s.Err()
}

// special is 1 for the bytes that end a line or may call for cleaning it.
var special = func() (table [256]uint8) {
	for b := range table {
		if b < ' ' && b != '\t' || b > '~' || bytes.IndexByte([]byte("[<>`~&\"':"), byte(b)) >= 0 {
			table[b] = 1
		}
	}
	return table
}()

// nextRaw returns the next line as it is in the file, and whether it is clean as
// it stands. A line ends at LF, at any run of CRs before an LF, or at a lone CR.
func (s *Scanner) nextRaw() (text []byte, plain, ok bool) {
	plain = true
	end := 0
	for end < len(s.unread) || s.fill() {
		end += ordinaryPrefix(s.unread[end:])
		if end == len(s.unread) {
			continue
		}
		if b := s.unread[end]; b == '\n' || b == '\r' {
			next := end + s.lineEndLength(end)
			text, s.unread = s.unread[:end], s.unread[next:]
			return text, plain, true
		}
		plain = false
		end++
	}
	text, s.unread = s.unread, nil
	return text, plain, len(text) > 0 && s.Err() == nil
}

// ordinaryPrefix returns how many bytes a text has before its first special one.
func ordinaryPrefix(text []byte) int {
	i := 0
	for ; i+8 <= len(text); i += 8 {
		if b := text[i : i+8]; special[b[0]]|special[b[1]]|special[b[2]]|special[b[3]]|special[b[4]]|special[b[5]]|special[b[6]]|special[b[7]] != 0 {
			break
		}
	}
	for i < len(text) && special[text[i]] == 0 {
		i++
	}
	return i
}

// lineEndLength returns how many bytes the line end at an index of unread has.
func (s *Scanner) lineEndLength(at int) int {
	has := func(n int, b byte) bool { return (at+n < len(s.unread) || s.fill()) && s.unread[at+n] == b }
	if s.number == 0 { // the first line end decides; but LF and then CRLF are two line ends
		s.lfcr = has(0, '\n') && has(1, '\r') && (!has(2, '\n') || has(3, '\r'))
	}
	if s.lfcr && has(0, '\n') && has(1, '\r') {
		return 2
	}
	const maxCRs = 3 // before an LF; each careless conversion adds one
	crs := 0
	for crs < maxCRs && has(crs, '\r') {
		crs++
	}
	if has(crs, '\n') {
		return crs + 1
	}
	return 1
}

// fill reads more of the file into unread, and reports whether there was any.
func (s *Scanner) fill() bool {
	kept := len(s.unread)
	s.readErr = cmp.Or(s.readErr, s.ctx.Err())
	if s.readErr == nil && kept > len(s.buffer)/2 {
		s.readErr = s.limit.Check("a line of the file", 3*float64(len(s.buffer))) // the old buffer lives on while it is copied
		if s.readErr == nil {
			s.buffer = make([]byte, 2*len(s.buffer))
		}
	}
	if s.readErr != nil {
		return false
	}
	copy(s.buffer, s.unread)
	filled := kept
	for filled < len(s.buffer) && s.readErr == nil {
		n, err := s.in.Read(s.buffer[filled:min(len(s.buffer), filled+1<<20)])
		filled += n
		s.readErr = cmp.Or(err, s.ctx.Err())
	}
	s.unread = s.buffer[:filled]
	return filled > kept
}

// trimEnd is bytes.TrimRight for spaces and tabs, in a form that is inlined.
func trimEnd(text []byte) []byte {
	for len(text) > 0 && (text[len(text)-1] == ' ' || text[len(text)-1] == '\t') {
		text = text[:len(text)-1]
	}
	return text
}
