package transcript

import (
	"slices"
	"strings"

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
	lines, isNumbered := padNumbered(redrawRings(withoutRules(lines)))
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
	lines = liftSideText(lines, usual, isUsualRow)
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

func countRows(blocks []block) (n int) {
	for _, b := range blocks {
		n += len(b.grid.Rows)
	}
	return n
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
