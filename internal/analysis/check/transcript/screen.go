package transcript

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// newPage is the line that stands where the screen was cleared or drawn over.
const newPage = "\f"

const (
	maxCursor = 1000    // the furthest row or column to which a code can move the cursor
	maxDrawn  = 1 << 24 // characters, past which the rest of a transcript is not read
	rowCost   = 100     // the characters that a row counts for, besides its own
)

// escapeCode matches a control sequence, with its numbers and its letter; a window's title; or a short code.
var escapeCode = regexp.MustCompile(`^\x1b(?:\[([0-?]*)[ -/]*([@-~])|\][^\a\x1b\n]*\a?|[ -/]*[0-~])?`)

// A screen is as much of a terminal as it takes to see each page that a program draws.
type screen struct {
	lines                []string // of the pages that are finished
	page                 [][]rune // 0 where nothing is drawn
	under                [][]rune // the page before, unless that was cleared
	row, column          int
	addressed            bool // the cursor was placed within this page, which may therefore hold only what has changed
	fullScreen           bool // the program has taken the screen over, as curses does, and draws only what has changed
	written              bool // the page has been written on, and not only scrolled or erased
	regionTop, regionEnd int  // the rows that scroll
	drawn                int

	pen   pen
	last  rune          // the character that was printed last
	inked map[inked]int // how often each was printed
	dead  *inked        // unless it is nil, its glyph is redrawn: light in this colour, and dark in any other
}

// show returns a screen that has the lines which a terminal would show for a text, page after page.
func show(text string, dead *inked) *screen {
	if strings.Count(text, "\r") > 4*strings.Count(text, "\n") && !strings.Contains(text, "\x1b") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	s := &screen{inked: map[inked]int{}, dead: dead, regionEnd: maxCursor}
	for len(text) > 0 && s.drawn < maxDrawn {
		c, size := utf8.DecodeRuneInString(text)
		if c == '\x1b' {
			code := escapeCode.FindStringSubmatch(text[:min(len(text), 512)])
			size = len(code[0])
			s.obey(code[0], code[1], code[2])
		} else {
			s.print(c)
		}
		text = text[size:]
	}
	s.endPage()
	return s
}

func (s *screen) print(c rune) {
	switch {
	case c == '\n' && s.fullScreen && s.row == s.regionEnd-1:
		s.scroll(s.regionTop, 1)
	case c == '\n' || c == '\v' || c == '\u0085' || c == '\u2028' || c == '\u2029':
		s.reach(0)
		s.row++
		s.column = 0
	case c == '\r':
		s.column = 0
	case c == '\b':
		s.column = max(s.column-1, 0)
	case c == '\t':
		s.column += 8 - s.column%8
		s.reach(s.column)
	case c == '\f':
		s.clear()
	case ' ' <= c && c <= '~':
		s.put(c)
	case c == '\u3000': // a space as wide as an emoji
		s.put(' ')
		s.put(' ')
	case unicode.IsSpace(c):
		s.put(' ')
	case !unicode.In(c, unicode.Cc, unicode.Cf, unicode.Variation_Selector):
		s.put(c)
	}
}

// reach makes the cursor's row exist, with at least so many columns.
func (s *screen) reach(columns int) {
	for len(s.page) <= s.row {
		s.page = append(s.page, nil)
		s.drawn += rowCost
	}
	for len(s.page[s.row]) < columns {
		s.page[s.row] = append(s.page[s.row], 0)
		s.drawn++
	}
}

func (s *screen) put(c rune) {
	s.reach(s.column + 1)
	s.page[s.row][s.column] = s.markFor(c)
	s.last, s.written = c, true
	s.column++
}

// obey acts on an escape code, given its numbers and its letter if it is a control sequence.
func (s *screen) obey(code, numbers, letter string) {
	fields := append(strings.Split(numbers, ";"), "")
	count := func(i int) int {
		n, _ := strconv.Atoi(fields[i]) // a number that is left out means 1
		return min(max(n, 1), maxCursor)
	}
	switch letter {
	case "H", "f":
		s.moveTo(count(0)-1, count(1)-1)
	case "d":
		s.moveTo(count(0)-1, s.column)
	case "A", "F":
		if !s.fullScreen || letter == "F" {
			s.column = 0
		}
		s.moveTo(max(s.row-count(0), 0), s.column)
	case "r":
		s.regionTop, s.regionEnd = count(0)-1, maxCursor
		if fields[1] != "" {
			s.regionEnd = count(1)
		}
	case "S":
		s.scroll(s.regionTop, count(0))
	case "T":
		s.scroll(s.regionTop, -count(0))
	case "M":
		s.scroll(s.row, count(0))
	case "L":
		s.scroll(s.row, -count(0))
	case "b":
		for range count(0) {
			s.put(s.last)
		}
	case "X", "P", "@":
		s.editRow(letter, count(0))
	case "h", "l":
		if numbers == "?1049" || numbers == "?47" {
			s.clear()
			s.fullScreen = letter == "h"
		}
	case "B":
		s.row += count(0)
	case "C":
		s.column += count(0)
	case "D":
		s.column = max(s.column-count(0), 0)
	case "G":
		s.column = count(0) - 1
	case "J", "K":
		s.erase(letter == "J", numbers)
	case "m":
		s.pen.set(fields[:len(fields)-1])
	}
	switch {
	case code == "\x1bc":
		s.clear()
	case code == "\x1bM" && s.row == s.regionTop:
		s.scroll(s.regionTop, -1)
	case code == "\x1bM":
		s.moveTo(max(s.row-1, 0), s.column)
	}
}

// moveTo places the cursor. Going back up begins a new page: to the start of a row, to what is drawn, or anywhere on a full screen.
func (s *screen) moveTo(row, column int) {
	isDrawn := row < len(s.page) && column < len(s.page[row]) && s.page[row][column] > ' '
	startsPage := column == 0 || isDrawn
	if s.fullScreen {
		startsPage = s.written
	}
	if row < s.row && startsPage {
		s.endPage()
		s.addressed = column > 0
	} else if row > 0 || column > 0 {
		s.addressed = true
	}
	s.row, s.column = row, column
}

// erase blanks the screen or the row: from the cursor on, or all of it.
func (s *screen) erase(wholeScreen bool, extent string) {
	fromCursor := extent == "" || extent == "0"
	switch {
	case wholeScreen && !fromCursor:
		s.clear()
		return
	case wholeScreen && s.fullScreen:
		s.eraseBelow()
	case wholeScreen:
		s.under = nil
	case extent == "1":
		column := s.column
		s.column = 0
		s.editRow("X", column+1)
		s.column = column
		return
	}
	if s.fullScreen && !wholeScreen {
		s.uncoverPage()
		s.written = true
	}
	kept := 0
	if fromCursor {
		kept = s.column
	}
	for _, page := range [][][]rune{s.page, s.under} {
		if s.row < len(page) {
			page[s.row] = page[s.row][:min(kept, len(page[s.row]))]
		}
	}
}

func (s *screen) clear() {
	s.endPage()
	s.under = nil
	s.row, s.column = 0, 0
}

// endPage adds the page to the lines, if anything was drawn on it.
func (s *screen) endPage() {
	if len(s.page) == 0 {
		return
	}
	if s.addressed || s.fullScreen {
		s.uncoverPage()
	}
	if len(s.lines) > 0 {
		s.lines = append(s.lines, newPage)
	}
	for _, row := range s.page {
		s.lines = append(s.lines, strings.ReplaceAll(string(row), "\x00", " "))
	}
	s.under = s.page
	s.page = nil
	s.addressed, s.written = false, false
}

var (
	betweenRows = regexp.MustCompile(`\],? ?\[([^\[\]]{5})`)
	outerList   = strings.NewReplacer("array([[", "       [", "[[", " [", "]])", "]", "]]", "]")
)

// unnest gives each row of a list of lists a line of its own, without the outer brackets.
func unnest(lines []string) (rows []string) {
	for _, line := range lines {
		if strings.Contains(line, "[[") {
			line = betweenRows.ReplaceAllString(line, "]\n [$1")
		}
		if strings.Contains(line, "]") {
			line = strings.ReplaceAll(outerList.Replace(line), "[]", "██")
		}
		rows = append(rows, strings.Split(line, "\n")...)
	}
	return rows
}
