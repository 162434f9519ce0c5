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
	lines       []string // of the pages that are finished
	page        [][]rune // 0 where nothing is drawn
	under       [][]rune // the page before, unless that was cleared
	row, column int
	addressed   bool // the cursor was placed within this page, which may therefore hold only what has changed
	painted     bool // a space shows as a block of colour
	drawn       int
}

// screenLines returns the lines that a terminal would show for a text, page after page.
func screenLines(text string) []string {
	if strings.Count(text, "\r") > 4*strings.Count(text, "\n") && !strings.Contains(text, "\x1b") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	var s screen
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
	return s.lines
}

func (s *screen) print(c rune) {
	switch {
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
	case c == ' ' && s.painted:
		s.put('█')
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
	s.page[s.row][s.column] = c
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
		s.moveTo(max(s.row-count(0), 0), 0)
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
		s.paint(fields[:len(fields)-1])
	}
	if code == "\x1bc" {
		s.clear()
	}
}

// moveTo places the cursor. Going back up to the start of a row begins a new page.
func (s *screen) moveTo(row, column int) {
	if row < s.row && column == 0 {
		s.endPage()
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
	case wholeScreen:
		s.under = nil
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

// paint notes whether the background is now other than black.
func (s *screen) paint(attributes []string) {
	for i, attribute := range attributes {
		switch n, _ := strconv.Atoi(attribute); { // an empty one means 0
		case n == 38:
			return
		case n == 48:
			s.painted = strings.Trim(strings.Join(attributes[min(i+2, len(attributes)):], ""), "0") != ""
			return
		case n == 0 || n == 27 || n == 40 || n == 49:
			s.painted = false
		case n == 7 || 41 <= n && n <= 47 || 100 <= n && n <= 107:
			s.painted = true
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
	if s.addressed {
		s.showWhatIsUnder()
	}
	if len(s.lines) > 0 {
		s.lines = append(s.lines, newPage)
	}
	for _, row := range s.page {
		s.lines = append(s.lines, strings.ReplaceAll(string(row), "\x00", " "))
	}
	s.under = s.page
	s.page = nil
	s.addressed = false
}

func (s *screen) showWhatIsUnder() {
	for y, row := range s.under {
		s.row = y
		s.reach(len(row))
		for x, c := range row {
			if s.page[y][x] == 0 {
				s.page[y][x] = c
			}
		}
	}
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
