package classroom

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// A picture is one generation, as it is to be shown.
type picture struct {
	Setup
	live      []cell
	mark, gap string // for a live cell, and between columns
}

// A span is some rows or columns that follow one another.
type span struct{ first, count int }

// contains takes a row or column, and reports whether it is in the span.
func (s span) contains(i int) bool { return s.first <= i && i < s.first+s.count }

// A view is the part of the array that is shown.
type view struct{ rows, columns span }

// contains takes a cell, and reports whether it is in the view.
func (v view) contains(c cell) bool { return v.rows.contains(c.row) && v.columns.contains(c.column) }

// showPicture takes a heading, a picture, and the lines that the caller will print below it. It shows the
// heading, and as much of the picture as leaves room on the screen for the rest, with a note on what is left out.
func (c *Console) showPicture(heading string, p picture, below ...string) {
	v := view{span{0, p.Rows}, span{0, p.Columns}}
	if width, height := c.size(); width > 0 && height > 0 {
		v = p.fit(c.view, width, height-screenLines(below, width)-screenLines([]string{heading}, width))
	}
	c.view = v
	c.say("%s", strings.Join(slices.Concat([]string{heading}, p.draw(v), p.notes(v)), "\n"))
}

// screenLines takes lines of text and a screen's width, and returns the most lines that they take there.
func screenLines(lines []string, width int) (count int) {
	for _, line := range lines {
		count += len(line)/width + 1
	}
	return count
}

// fit takes the last view and the room on the screen, and returns the largest view that fits there with its notes.
func (p picture) fit(last view, width, height int) view {
	var rows, columns []int // of the live cells in the array
	for _, c := range p.live {
		if p.contains(c) {
			rows = append(rows, c.row)
			columns = append(columns, c.column)
		}
	}
	across := (width + len(p.gap)) / (len(p.mark) + len(p.gap))
	v := view{columns: follow(last.columns.first, min(across, p.Columns), p.Columns, columns)}
	for down := max(1, min(height, p.Rows)); ; down-- {
		v.rows = follow(last.rows.first, down, p.Rows, rows)
		if down == 1 || down+screenLines(p.notes(v), width) <= height {
			return v
		}
	}
}

// follow takes where a span began, its count, the total to choose from, and the rows or columns of the
// live cells. It returns a span that holds as many of those as it can, and has moved only if it had to.
func follow(first, count, total int, live []int) span {
	if len(live) > 0 {
		low, high := slices.Min(live), slices.Max(live)
		switch was := (span{first, count}); {
		case high-low >= count: // they cannot all be shown
			first = min(max(first, low), high-count+1)
		case !was.contains(low) || !was.contains(high):
			first = (low + high + 1 - count) / 2
		}
	}
	return span{max(0, min(first, total-count)), count}
}

// draw takes a view, and returns its rows as text.
func (p picture) draw(v view) (rows []string) {
	marks := make([][]string, v.rows.count)
	for row := range marks {
		marks[row] = slices.Repeat([]string{" "}, v.columns.count)
	}
	for _, c := range p.live {
		if v.contains(c) {
			marks[c.row-v.rows.first][c.column-v.columns.first] = p.mark
		}
	}
	for _, row := range marks {
		rows = append(rows, strings.Join(row, p.gap))
	}
	return rows
}

// notes takes a view, and returns lines on what it does not show.
func (p picture) notes(v view) (lines []string) {
	var outside, hidden int
	for _, c := range p.live {
		if !p.contains(c) {
			outside++
		} else if !v.contains(c) {
			hidden++
		}
	}
	if outside > 0 {
		lines = append(lines, english.Plural(outside, "live cell is", "live cells are")+" outside the part shown.")
	}
	var shown []string
	if v.rows.count < p.Rows {
		shown = append(shown, fmt.Sprintf("rows %d-%d", v.rows.first, v.rows.first+v.rows.count-1))
	}
	if v.columns.count < p.Columns {
		shown = append(shown, fmt.Sprintf("columns %d-%d", v.columns.first, v.columns.first+v.columns.count-1))
	}
	switch part := strings.Join(shown, " and "); {
	case hidden > 0:
		lines = append(lines, fmt.Sprintf("Only %s fit, which hides %s; a larger window shows more.", part, english.Plural(hidden, "live cell", "")))
	case part != "":
		lines = append(lines, fmt.Sprintf("Only %s fit in this window; the rest is empty.", part))
	}
	return lines
}
