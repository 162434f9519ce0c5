package transcript

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"lifelab.example/life/internal/model/textgrid"
)

// A block is the lines of one board, or of several that nothing parts.
type block struct {
	lines, above []string
	grid         textgrid.Grid // as the lines read by themselves
}

// isFull reports whether a block is a rectangle of one mark, of some size.
func (b block) isFull() bool {
	mark := soleGlyph(b.lines[0])
	return len(b.lines) > 3 && mark != "" && strings.Count(b.lines[0], mark) > 3 && !slices.ContainsFunc(b.lines, func(line string) bool { return line != b.lines[0] })
}

// findMarked finds boards whose rows all show, since dead cells have a mark or the rows have a
// frame or numbers. It also returns the lines of those rows.
func findMarked(lines []string) (found []series, rows []string) {
	lines, isNumbered := padNumbered(redrawRings(lines))
	known := map[string]bool{}
	isRow := func(line string) bool {
		if _, ok := known[line]; !ok {
			known[line] = !isBlank(line) && line != newPage && textgrid.IsRow(line)
		}
		return known[line]
	}
	widths := map[int]int{}
	for _, line := range lines {
		if isRow(line) {
			widths[widthOf(line)] += widthOf(line)
		}
	}
	usual := commonest(widths)
	// The usual width tells a row from an echoed answer, or from a line between boards.
	isUsualRow := func(line string) bool {
		off := max(widthOf(line)-usual, usual-widthOf(line))
		return isRow(line) && (off == 0 || isNumbered[line] || off <= usual/4 && soleGlyph(line) == "")
	}
	lines = closeUp(partFromPrompts(lines, isUsualRow), isUsualRow)
	blocks, below := findBlocks(lines, isUsualRow)
	ragged := 0
	for _, line := range lines {
		if isRow(line) {
			ragged++
		}
	}
	if 3*ragged > 4*countRows(blocks) {
		if all, rest := findBlocks(lines, isRow); 3*countRows(all) > 4*countRows(blocks) {
			blocks, below = all, rest
		}
	}
	if !slices.ContainsFunc(blocks, func(b block) bool { return len(b.grid.Rows) > 2 && (b.grid.Width > 2 || b.grid.Framed) }) {
		return nil, nil
	}
	for _, b := range blocks {
		rows = append(rows, b.lines...)
	}
	return readBlocks(blocks, below), rows
}

// redrawRings turns frames of one mark, such as "#", into frames of lines. An empty board
// cannot show by itself that its ring is a frame, but any other with a further mark inside does.
func redrawRings(lines []string) []string {
	redrawn := slices.Clone(lines)
	isFrame := false
	for top := 0; top < len(lines); top++ {
		mark := soleGlyph(lines[top])
		if mark == "" || widthOf(lines[top]) < 5 || strings.ContainsAny(mark, ".·-_0|") {
			continue
		}
		bottom := top + 1
		for bottom < len(lines) && isBetween(lines[bottom], mark) {
			bottom++
		}
		if bottom < top+3 || bottom == len(lines) || lines[bottom] != lines[top] {
			continue
		}
		redrawn[top] = strings.Repeat("=", widthOf(lines[top]))
		redrawn[bottom] = redrawn[top]
		for y := top + 1; y < bottom; y++ {
			redrawn[y] = strings.ReplaceAll(lines[y], mark, "|")
			isFrame = isFrame || soleGlyph(lines[y]) == "" && textgrid.IsRow(redrawn[y])
		}
		top = bottom - 1 // which may be the top of the next as well
	}
	if isFrame {
		return redrawn
	}
	return lines
}

// touchingLabel matches a row's number that has grown to touch the first cell, as in "10* . .".
var touchingLabel = regexp.MustCompile(`^( *\d\d+)[^\d :|),;\]│┃║]`)

// padNumbered finds the lines that are numbered as rows are, and gives each a space at its end, so that it has cells even if none is alive.
func padNumbered(lines []string) (padded []string, isNumbered map[string]bool) {
	const minRows = 5
	padded = slices.Clone(lines)
	isNumbered = map[string]bool{}
	label := func(line string) int {
		line = strings.TrimLeft(line, " ")
		n, err := strconv.Atoi(line[:len(line)-len(strings.TrimLeft(line, "0123456789"))])
		if err != nil {
			return -2
		}
		return n
	}
	for start, end := 0, 0; start < len(lines); start = end {
		end = start + 1
		for end < len(lines) && label(lines[end]) == label(lines[end-1])+1 {
			end++
		}
		touching := touchingLabel.FindStringSubmatch(lines[end-1])
		for y := start; y < end && end-start >= minRows; y++ {
			if touching != nil && len(lines[y]) >= len(touching[1]) {
				padded[y] = lines[y][:len(touching[1])] + " " + lines[y][len(touching[1]):]
			}
			if strings.Trim(lines[y], " 0123456789:") == "" && len(lines[y]) < 6 {
				padded[y] += "  "
			}
			isNumbered[padded[y]] = true
		}
	}
	return padded, isNumbered
}

// isBetween reports whether a line has a mark at both its ends, and nowhere else.
func isBetween(line, mark string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, mark) && strings.HasSuffix(line, mark) && strings.Count(line, mark) == 2
}

func widthOf(line string) int { return utf8.RuneCountInString(strings.TrimRight(line, " ")) }

// soleGlyph returns the one character that a line has besides spaces, or "" if it has none or several.
func soleGlyph(line string) string {
	line = strings.TrimLeft(line, " ")
	_, size := utf8.DecodeRuneInString(line)
	if strings.Trim(line, " "+line[:size]) != "" {
		return ""
	}
	return line[:size]
}

func countRows(blocks []block) (n int) {
	for _, b := range blocks {
		n += len(b.grid.Rows)
	}
	return n
}

// partFromPrompts splits each line in which a prompt runs into a board's first row, or its last row into a prompt.
func partFromPrompts(lines []string, isRow func(string) bool) (parted []string) {
	glyphs := map[rune]bool{' ': true}
	for _, line := range lines {
		if isRow(line) {
			for _, c := range line {
				glyphs[c] = true
			}
		}
	}
	isPart := func(part []rune) bool {
		return !slices.ContainsFunc(part, func(c rune) bool { return !glyphs[c] }) && isRow(string(part))
	}
	for i, line := range lines {
		if !strings.ContainsFunc(line, func(c rune) bool { return !glyphs[c] }) {
			parted = append(parted, line)
			continue
		}
		text := []rune(line)
		var first, last int // the lengths of the rows at the line's two ends
		if i > 0 && isRow(lines[i-1]) {
			if n := utf8.RuneCountInString(lines[i-1]); n < len(text) && isPart(text[:n]) {
				first = n
			}
		}
		if i+1 < len(lines) && isRow(lines[i+1]) {
			if n := utf8.RuneCountInString(lines[i+1]); first+n < len(text) && isPart(text[len(text)-n:]) {
				last = n
			}
		}
		for _, part := range [][]rune{text[:first], text[first : len(text)-last], text[len(text)-last:]} {
			if len(part) > 0 {
				parted = append(parted, string(part))
			}
		}
	}
	return parted
}

// closeUp drops the blank line under each row, if the rows are double spaced.
func closeUp(lines []string, isRow func(string) bool) (closed []string) {
	for i, line := range lines {
		if i > 0 && isRow(lines[i-1]) && isRow(line) {
			return lines
		}
		if i == 0 || !isRow(lines[i-1]) || !isBlank(line) {
			closed = append(closed, line)
		}
	}
	return closed
}

// findBlocks returns the blocks that the runs of rows hold, and the text after the last.
func findBlocks(lines []string, isRow func(string) bool) (blocks []block, text []string) {
	const maxStrays = 200 // lines of a run, before its first board
	before := 0           // the lines of the block before
	lastRead := 0         // the line after that block, or the last that is no row
	for at, end := 0, 0; at < len(lines); {
		end = max(end, at)
		for end < len(lines) && isRow(lines[end]) {
			end++
		}
		g, ok := firstGrid(lines[at:end], before)
		if !ok {
			skipped := 1
			if at-lastRead > maxStrays { // the run is something else, such as a list of numbers
				skipped = max(end-at, 1)
			}
			if at == end {
				lastRead = at
			}
			text = append(text, lines[at:at+skipped]...)
			at += skipped
			continue
		}
		b := block{lines[at : at+g.Lines], text, g}
		if g.Spacing > 0 && b.isFull() { // alone, it looks like live cells among spaces
			b.grid, _ = textgrid.Parse(b.lines, textgrid.Options{})
			b.grid.Spacing, b.grid.Marks = 0, []string{soleGlyph(b.lines[0])}
		}
		if g.Framed || b.grid.Spacing == 0 {
			blocks = append(blocks, b)
			text = nil
		}
		at += g.Lines
		before, lastRead = g.Lines, at
	}
	return withoutStrays(blocks, text)
}

// parse reads lines as a grid. It is enough that they have two marks, whichever is alive.
func parse(lines []string) (textgrid.Grid, bool) {
	g, err := textgrid.Parse(lines, textgrid.Options{Spacing: 1})
	return g, g.Lines > 0 && (err == nil || len(g.Marks) == 2)
}

// firstGrid reads the board at the start of a run of rows. The one before had so many lines.
func firstGrid(run []string, before int) (g textgrid.Grid, ok bool) {
	const maxHeading, maxNumbered = 6, 200
	if len(run) == 0 {
		return g, false
	}
	// A long run of boards is not read to its end for each of them.
	if 2*before <= len(run) && before > 2 && run[before] == run[0] {
		g, ok = parse(run[:before])
		if ok && g.Framed && len(g.Rows) < before {
			return g, true
		}
	}
	g, ok = parse(run[:min(len(run), maxNumbered)])
	if ok && g.Lines == maxNumbered {
		g, ok = parse(run)
	}
	if ok {
		return g, true
	}
	// Numbered boards with nothing between them read as far as the numbers count up.
	for n := 2; n <= min(len(run), maxNumbered) && (ok || n <= maxHeading); n++ {
		longer, reads := parse(run[:n])
		if reads {
			g, ok = longer, true
		} else if ok && n > maxHeading {
			break
		}
	}
	return g, ok
}

// commonMarks returns the two marks that the most rows could have, the commoner first. Either may be missing.
func commonMarks(blocks []block) (marks []string) {
	counts := map[string]int{}
	for _, b := range blocks {
		for _, mark := range b.grid.Marks {
			counts[mark] += len(b.grid.Rows) * b.grid.Width
		}
	}
	for len(marks) < 2 && len(counts) > 0 {
		mark := commonest(counts)
		if _, ok := counts[mark]; !ok {
			break
		}
		delete(counts, mark)
		if len(marks) == 0 || !strings.EqualFold(marks[0], mark) {
			marks = append(marks, mark)
		}
	}
	return marks
}

// withoutStrays turns back into text the blocks that are no boards: banners, lone lines and echoed input.
func withoutStrays(blocks []block, below []string) (boards []block, text []string) {
	marks := commonMarks(blocks)
	isForeign := func(mark string) bool {
		return !slices.ContainsFunc(marks, func(m string) bool { return strings.EqualFold(m, mark) })
	}
	widths, heights := map[int]int{}, map[int]int{}
	for _, b := range blocks {
		widths[b.grid.Width] += len(b.grid.Rows)
		heights[len(b.grid.Rows)] += len(b.grid.Rows)
	}
	width, height := commonest(widths), commonest(heights)
	for _, b := range blocks {
		text = append(text, b.above...)
		isLone := len(b.grid.Rows) == 1 && (len(b.grid.Marks) == 1 || b.grid.Width != width)
		isDrawnOtherwise := slices.ContainsFunc(b.grid.Marks, isForeign) && len(b.lines) < height
		isEcho := len(boards) == 0 && slices.ContainsFunc(b.grid.Marks, isForeign)
		if isLone || isDrawnOtherwise || isEcho {
			text = append(text, b.lines...)
			continue
		}
		b.above = text
		boards = append(boards, b)
		text = nil
	}
	return boards, append(text, below...)
}

// liveMarks returns the marks that may stand for a live cell, and whether that is plain to see.
func liveMarks(marks []string) (live []string, plain bool) {
	if len(marks) < 2 {
		return []string{""}, true
	}
	a, b := marks[0], marks[1]
	g, err := textgrid.Parse([]string{a + "," + b + "," + a, b + "," + a + "," + b}, textgrid.Options{})
	switch {
	case err != nil || len(g.Doubts) > 0:
		return []string{b, a}, false
	case g.Rows[0][0] == 1:
		return []string{a}, true
	}
	return []string{b}, true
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
	for _, live := range marks {
		var pictures []Picture
		for _, b := range blocks {
			g := b.grid
			if !plain {
				g, _ = textgrid.Parse(b.lines, textgrid.Options{Live: live, Spacing: 1}) // it has been read once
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
