package transcript

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lifelab.example/life/internal/model/textgrid"
)

// liveMarks returns the marks that may stand for a live cell, the likelier first, and whether that one is plain to see.
func liveMarks(marks []string) (live []string, plain bool) {
	if len(marks) < 2 {
		return []string{""}, true
	}
	a, b := marks[0], marks[1]
	g, err := textgrid.Parse([]string{a + "," + b + "," + a, b + "," + a + "," + b}, textgrid.Options{})
	switch {
	case err != nil || len(g.Doubts) > 0:
		return []string{b, a}, false
	case g.Rows[0][0] == 0:
		a, b = b, a
	}
	// A hollow mark is the bright one on some screens. A dot, a word for dead or 0 beside 1 is never alive.
	if strings.ContainsAny(b, ".·-_") || b == "" || utf8.RuneCountInString(b) > 2 || a+b == "10" {
		return []string{a}, true
	}
	return []string{a, b}, true
}

// readBlocks reads all the blocks alike, with each mark that may be the live one.
func readBlocks(blocks []block, below []string) (found []series) {
	marks, plain := liveMarks(commonMarks(blocks))
	s := series{below: below}
	s.Spaces = slices.ContainsFunc(blocks, func(b block) bool { return b.grid.Spacing > 0 })
	if s.Spaces {
		s.Trimmed = slices.ContainsFunc(blocks, func(b block) bool { // a frame on the right would end the row
			row := strings.TrimRight(b.lines[len(b.lines)/2], " ")
			return !strings.ContainsAny(row[max(len(row)-3, 0):], "|│┃║]")
		})
		return s.inEachSpacing(blocks, marks[0])
	}
	for i, live := range marks {
		plain := plain && i == 0
		var pictures []Picture
		for _, b := range blocks {
			g := b.grid
			if !plain {
				o := textgrid.Options{Live: live, Spacing: 1}
				if b.isFull() {
					o.Spacing = 0
				}
				g, _ = textgrid.Parse(b.lines, o) // it has been read once
			}
			if live != "" && !hasMark(b.lines, live) {
				g.Rows = make([][]uint8, len(g.Rows))
			}
			pictures = append(pictures, newPicture(g.Rows, g.Width, b.above))
		}
		note := ""
		if !plain {
			note = "The mark " + live + " was read as a live cell."
		}
		if narrow, ok := undoubled(pictures); ok && mayBeDoubled(live, population(pictures)) {
			found = append(found, s.with(narrow, note))
		}
		found = append(found, s.with(pictures, note))
	}
	return found
}

// manyMarks is so many that they do not all stand in pairs, or in every second column, by chance.
const manyMarks = 7

// shades are the marks that are often printed twice, to make a cell square.
const shades = "█▓▒░"

// mayBeDoubled reports whether so many marks, all in pairs, may be half as many cells.
func mayBeDoubled(mark string, marks int) bool {
	return strings.ContainsAny(mark, shades) || marks >= 2*manyMarks
}

// undoubled returns the pictures with every second column, and whether each of the others is the same as the one before it.
func undoubled(pictures []Picture) (narrow []Picture, ok bool) {
	for _, p := range pictures {
		rows := make([][]uint8, p.Height())
		for y, cells := range p.Rows {
			for pair := range slices.Chunk(cells, 2) {
				if len(pair) < 2 || pair[0] != pair[1] {
					return nil, false
				}
				rows[y] = append(rows[y], pair[0])
			}
		}
		narrow = append(narrow, newPicture(rows, p.Width/2, p.above))
	}
	return narrow, true
}

func hasMark(lines []string, mark string) bool {
	mark = strings.ToLower(mark)
	return slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(strings.ToLower(line), mark) })
}

// Cells that differ only in colour or case are redrawn with these marks, either of which may be the live one.
const (
	lightMark = '░'
	darkMark  = '█'
)

// A drawing is the lines of a transcript, perhaps with other marks for its cells.
type drawing struct {
	lines       []string
	light, dark string // what those marks stand for, if they were put in
}

// drawings returns the lines that a text shows, and the same with a mark for each colour or case, if cells may differ only in that.
func drawings(text string) []drawing {
	plain := show(text, nil)
	all := []drawing{{lines: unnest(plain.lines)}}
	if dead, ok := plain.commonestOfTwoColours(); ok {
		all = append(all, drawing{unnest(show(text, &dead).lines), "The commoner colour", "The rarer colour"})
	}
	if cased, ok := byCase(all[0].lines); ok {
		all = slices.Insert(all, 0, cased)
	}
	return all
}

// byCase redraws the rows that have one letter in both its cases.
func byCase(lines []string) (d drawing, ok bool) {
	soleLetter := func(line string) string {
		return soleGlyph(strings.Map(func(c rune) rune {
			if unicode.IsLetter(c) {
				return unicode.ToLower(c)
			}
			return ' '
		}, line))
	}
	mixed := map[string]int{}
	for _, line := range lines {
		if small := soleLetter(line); small != "" && strings.Contains(line, small) && strings.ToLower(line) != line {
			mixed[small]++
		}
	}
	small := commonest(mixed)
	if small == "" {
		return d, false
	}
	capital := strings.ToUpper(small)
	redraw := strings.NewReplacer(small, string(lightMark), capital, string(darkMark))
	d = drawing{slices.Clone(lines), "The mark " + small, "The mark " + capital}
	for i, line := range lines {
		if soleLetter(line) == small {
			d.lines[i] = redraw.Replace(line)
		}
	}
	return d, true
}

// inOwnWords returns notes with the marks that were put in named for what they stand for.
func (d drawing) inOwnWords(notes []string) (own []string) {
	if d.light == "" {
		return notes
	}
	names := strings.NewReplacer("The mark "+string(lightMark), d.light, "The mark "+string(darkMark), d.dark)
	for _, note := range notes {
		own = append(own, names.Replace(note))
	}
	return own
}
