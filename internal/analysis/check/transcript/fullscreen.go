package transcript

import (
	"cmp"
	"slices"
)

// A program such as curses takes the whole screen over, and draws only what has changed. For
// each page it first scrolls, then erases the last rows, and then writes from the top down.

// startChange ends the page if it has been written on, and starts the next as a copy of it.
func (s *screen) startChange() {
	if s.written {
		s.endPage()
	}
	s.uncoverPage()
}

// scroll moves the rows from top to the bottom of the scrolling region up by n, or down if that is negative.
func (s *screen) scroll(top, n int) {
	if !s.fullScreen {
		return
	}
	s.startChange()
	bottom := min(s.regionEnd, len(s.page)+max(-n, 0))
	s.page = append(s.page, make([][]rune, max(bottom-len(s.page), 0))...)
	s.drawn += rowCost * len(s.page)
	before := slices.Clone(s.page)
	for y := top; y < bottom; y++ {
		s.page[y] = nil
		if top <= y+n && y+n < bottom {
			s.page[y] = before[y+n]
		}
	}
}

// eraseBelow blanks the rows below the cursor's.
func (s *screen) eraseBelow() {
	s.startChange()
	clear(s.page[min(s.row+1, len(s.page)):])
}

// uncoverPage fills the page with what the one before had, wherever nothing is drawn over that.
func (s *screen) uncoverPage() {
	row := s.row
	for s.row = 0; s.row < len(s.under); s.row++ {
		s.uncoverRow()
	}
	s.row = row
}

// uncoverRow fills the cursor's row with what the page before had, wherever nothing is drawn over that.
func (s *screen) uncoverRow() {
	if s.row >= len(s.under) {
		return
	}
	s.reach(len(s.under[s.row]))
	for x, c := range s.under[s.row] {
		s.page[s.row][x] = cmp.Or(s.page[s.row][x], c)
	}
	s.under[s.row] = nil
}

// editRow blanks (X), deletes (P) or inserts (@) so many characters at the cursor.
func (s *screen) editRow(letter string, n int) {
	s.written = true
	s.uncoverRow()
	s.reach(s.column)
	row := s.page[s.row]
	end := min(s.column+n, len(row))
	switch letter {
	case "X":
		n = end - s.column
	case "P":
		n = 0
	case "@":
		end = s.column
	}
	s.page[s.row] = slices.Replace(row, s.column, end, slices.Repeat([]rune{' '}, n)...)
	s.drawn += len(s.page[s.row])
}
