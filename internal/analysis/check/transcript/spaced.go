package transcript

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"lifelab.example/life/internal/model/textgrid"
)

// notMarks are characters that may stand alone on a line, and are never a live cell.
const notMarks = `.·-_~|<>{}()[],;:/\"'^23456789` + "`" + newPage

// spacedMark returns the likeliest live mark of boards whose dead cells are spaces, and how many lines have only it.
func spacedMark(lines []string) (mark string, rows int) {
	marks, marked := map[string]int{}, map[string]int{}
	for _, line := range lines {
		if glyph := soleGlyph(line); glyph != "" && !isBar(line) && !strings.Contains(notMarks, glyph) {
			marks[glyph] += strings.Count(line, glyph)
			marked[glyph]++
		}
	}
	mark = commonest(marks)
	return mark, marked[mark]
}

// isBar reports whether a line is one character over and over, from its start: a full row, or a decoration.
func isBar(line string) bool {
	return widthOf(line) >= 5 && soleGlyph(line) != "" && !strings.Contains(strings.TrimRight(line, " "), " ")
}

// A spacedText is the lines of a transcript whose dead cells are spaces, with no frame.
type spacedText struct {
	lines []string
	mark  string
	width int             // of every row, if they keep their trailing spaces, and otherwise 0
	bars  map[string]bool // lines of the mark that are taken for decoration
}

func (t spacedText) hasCells(line string) bool { return soleGlyph(line) == t.mark && !t.bars[line] }

// findSpaced returns the ways to read boards whose dead cells are spaces.
func findSpaced(lines []string, mark string) (found []series) {
	t := spacedText{lines: lines, mark: mark}
	if decorated := t.withBars(); len(decorated.bars) > 0 {
		found = decorated.find()
	}
	return append(found, t.find()...)
}

// withBars takes for decoration the bars that come again and again, or stand by a line of text.
func (t spacedText) withBars() spacedText {
	counts := map[string]int{}
	t.bars = map[string]bool{}
	for i, line := range t.lines {
		if !isBar(line) || soleGlyph(line) != t.mark {
			continue
		}
		counts[line]++
		if counts[line] > 1 || i == 0 || i+1 < len(t.lines) && soleGlyph(t.lines[i+1]) == "" && !isBlank(t.lines[i+1]) {
			t.bars[line] = true
		}
	}
	return t
}

func (t spacedText) find() (found []series) {
	t.width = t.paddedWidth()
	isEmptyRow := func(line string) bool { return t.width > 0 && len(line) == t.width && isBlank(line) }
	t.lines = t.withSideTitlesLifted()
	t.lines = t.withLastRowsParted()
	if t.width > 0 {
		t.lines = closeUp(t.lines, func(line string) bool { return t.hasCells(line) || isEmptyRow(line) })
	}
	for _, lines := range t.partings() {
		t.lines = lines
		if t.width > 0 {
			found = append(found, t.read(Style{Spaces: true}, isEmptyRow)...)
		}
		if !slices.ContainsFunc(lines, isEmptyRow) {
			found = append(found, t.read(Style{Spaces: true, Trimmed: t.width == 0, Loose: true}, isBlank)...)
		}
	}
	return found
}

// paddedWidth returns the width of the rows if they all have one, filled out with spaces; and otherwise 0.
func (t spacedText) paddedWidth() (width int) {
	const minPadded = 5 // spaces, for an empty row to show the width
	isPadded := false
	for _, line := range t.lines[:len(t.lines)-1] { // the last may be cut short
		if !t.hasCells(line) {
			continue
		}
		if n := t.columns(line); width == 0 {
			width = n
		} else if n != width {
			return 0
		}
		isPadded = isPadded || strings.HasSuffix(line, "  ")
	}
	if !isPadded && (width < minPadded || !slices.Contains(t.lines, strings.Repeat(" ", width))) {
		return 0
	}
	return width
}

// columns returns the width of a row, in which an emoji takes two.
func (t spacedText) columns(row string) int {
	if c, _ := utf8.DecodeRuneInString(t.mark); textgrid.IsWide(c) {
		return utf8.RuneCountInString(row) + strings.Count(row, t.mark)
	}
	return utf8.RuneCountInString(row)
}

// withSideTitlesLifted returns the lines with each title that stands to the right of a first row put above it.
func (t spacedText) withSideTitlesLifted() (lifted []string) {
	hasAny := false // beside a live cell, since a title after spaces alone may only be indented
	for _, line := range t.lines {
		text := strings.TrimLeft(line, " "+t.mark)
		row := strings.TrimSuffix(line, text)
		if !strings.HasSuffix(row, "  ") || strings.HasSuffix(strings.TrimSpace(text), t.mark) || !titleOf([]string{text}).isNumbered() {
			lifted = append(lifted, line)
			continue
		}
		hasAny = hasAny || !isBlank(row)
		row = strings.TrimRight(row, " ")
		lifted = append(lifted, text, row+strings.Repeat(" ", max(t.width-t.columns(row), 0)))
	}
	if !hasAny {
		return t.lines
	}
	return lifted
}

// withLastRowsParted returns the lines with each last row parted from a prompt that follows it on its line.
func (t spacedText) withLastRowsParted() (parted []string) {
	for i, line := range t.lines {
		prompt := strings.TrimLeft(line, " "+t.mark)
		row := strings.TrimSuffix(line, prompt)
		first, _ := utf8.DecodeRuneInString(prompt)
		mark, _ := utf8.DecodeRuneInString(t.mark)
		isRow := t.width > 0 && t.columns(row) == t.width || t.width == 0 && strings.HasSuffix(row, t.mark) && !unicode.IsLetter(mark)
		if isRow && unicode.IsLetter(first) && i > 0 && (t.hasCells(t.lines[i-1]) || isBlank(t.lines[i-1])) && !strings.HasSuffix(prompt, t.mark) {
			parted = append(parted, row, prompt)
		} else {
			parted = append(parted, line)
		}
	}
	return parted
}

// cutPrompt splits a line of text before the spaces and marks at its end.
func (t spacedText) cutPrompt(line string) (prompt, rest string) {
	prompt = strings.TrimRight(line, " "+t.mark)
	rest = line[len(prompt):]
	last, _ := utf8.DecodeLastRuneInString(prompt)
	mark, _ := utf8.DecodeRuneInString(t.mark)
	endsWord := unicode.IsLetter(mark) && unicode.IsLetter(last) && strings.HasPrefix(rest, t.mark)
	if prompt == "" || endsWord || unicode.IsDigit(mark) || strings.HasPrefix(strings.TrimSpace(line), t.mark) {
		return line, ""
	}
	return prompt, rest
}

// partings returns the lines with each prompt parted from a first row that follows it on its line. If rows
// are trimmed, nothing shows how many spaces are the prompt's own, and there is a parting for each number.
func (t spacedText) partings() (partings [][]string) {
	var prompts []string // the wordings of those that run into a row
	for _, line := range t.lines {
		prompt, rest := t.cutPrompt(line)
		isRow := t.width == 0 && !isBlank(rest) || t.width > 0 && t.columns(rest) >= t.width
		if isRow && !slices.Contains(prompts, wording(prompt)) {
			prompts = append(prompts, wording(prompt))
		}
	}
	if len(prompts) == 0 {
		return [][]string{t.lines}
	}
	choices := [][2]int{{1, 1}, {0, 0}, {2, 2}, {1, 0}, {2, 0}, {2, 1}, {0, 1}, {0, 2}, {1, 2}} // for the first prompt, and the others
	if t.width > 0 {
		choices = choices[:1]
	} else if len(prompts) == 1 {
		choices = choices[:3]
	}
	for _, spaces := range choices {
		if parted, ok := t.part(prompts, spaces); ok {
			partings = append(partings, parted)
		}
	}
	return partings
}

// part splits the lines that start with the prompts, if those can end in so many spaces.
func (t spacedText) part(prompts []string, spaces [2]int) (parted []string, ok bool) {
	for _, line := range t.lines {
		prompt, rest := t.cutPrompt(line)
		which := slices.Index(prompts, wording(prompt))
		if which < 0 || t.columns(rest) < t.width {
			parted = append(parted, line)
			continue
		}
		own := spaces[min(which, 1)]
		if t.width > 0 {
			own = t.columns(rest) - t.width
		}
		row, ok := strings.CutPrefix(rest, strings.Repeat(" ", own))
		if !ok && !isBlank(rest) {
			return nil, false
		}
		parted = append(parted, prompt, row)
	}
	return parted, true
}

// read takes each run of rows that has a live cell for a board, and an empty run if it stands as those do.
func (t spacedText) read(style Style, isEmptyRow func(string) bool) []series {
	var runs []block
	var next block
	for _, line := range t.lines {
		if t.hasCells(line) || isEmptyRow(line) {
			next.lines = append(next.lines, strings.ReplaceAll(line, t.mark, t.plainMark()))
			continue
		}
		runs = append(runs, next)
		next = block{above: []string{line}}
	}
	runs = append(runs, next)

	isBoard := t.boardsAmong(runs, style)
	s := series{Style: style}
	var blocks []block
	for i, run := range runs {
		s.below = append(s.below, run.above...)
		if isBoard(i) {
			blocks = append(blocks, block{lines: run.lines, above: s.below})
			s.below = nil
		}
	}
	// A few marks down the side of a text are a comment or a list.
	if !slices.ContainsFunc(blocks, func(b block) bool {
		return len(b.lines) >= 5 || hasMark(b.lines, "@@") || hasMark(b.lines, "@ @") || t.plainMark() != "@"
	}) {
		return nil
	}
	return s.inEachSpacing(blocks, t.plainMark())
}

// plainMark returns a mark as wide as the real one, which cannot be taken for a frame, a number or a dead cell.
func (t spacedText) plainMark() string {
	if t.columns(t.mark) == 2 {
		return "🟩"
	}
	if strings.Contains(shades, t.mark) {
		return t.mark
	}
	return "@"
}

// boardsAmong returns a test of whether a run, each of which comes after one line of text, is a board.
func (t spacedText) boardsAmong(runs []block, style Style) func(int) bool {
	isDrawn := func(run block) bool { return hasMark(run.lines, t.plainMark()) }
	headings := map[string]bool{}
	shortest := len(t.lines)
	first := slices.IndexFunc(runs, isDrawn)
	for _, run := range runs {
		if isDrawn(run) {
			headings[wording(strings.Join(run.above, ""))] = true
			shortest = min(shortest, len(run.lines))
		}
	}
	return func(i int) bool {
		run := runs[i]
		heading := strings.Join(run.above, "")
		switch {
		case isDrawn(run) || !style.Loose && len(run.lines) > 1:
			return true
		case i < first:
			return false
		case titleOf(run.above).isNumbered() && headings[wording(heading)] && (i+1 < len(runs) || len(run.lines) > 0):
			return true
		}
		return len(run.lines) >= max(shortest-1, 4) && (headings[wording(heading)] || len(run.lines) <= shortest+1)
	}
}

// inEachSpacing reads blocks whose dead cells are spaces, with each number of characters to a cell that fits them all.
func (s series) inEachSpacing(blocks []block, live string) (found []series) {
	packed, ok := readSpaced(blocks, live, 1)
	if !ok {
		return nil
	}
	marks := population(packed)
	first, _ := utf8.DecodeRuneInString(live)
	note := ""
	for _, spacing := range []int{8, 4, 3, 2} {
		pictures, ok := readSpaced(blocks, live, spacing)
		if !ok {
			continue
		}
		cells := population(pictures)
		// Marks in one column fit any spacing.
		isApart := cells == marks && (spacing == 2 || slices.ContainsFunc(pictures, func(p Picture) bool { return p.Live.Dx() > 1 }))
		if isApart || 2*cells == marks && mayBeDoubled(live, marks) {
			found = append(found, s.with(pictures, ""))
		}
		if isApart && marks >= manyMarks {
			return found
		} else if isApart {
			note = "Every character was read as a cell, though the marks could be further apart."
		}
	}
	if note != "" && textgrid.IsWide(first) {
		return found
	}
	s.Packed = note != ""
	return append(found, s.with(packed, note))
}

func population(pictures []Picture) (n int) {
	for _, p := range pictures {
		n += p.Population()
	}
	return n
}

func readSpaced(blocks []block, live string, spacing int) (pictures []Picture, ok bool) {
	for _, b := range blocks {
		if !hasMark(b.lines, live) {
			height := len(b.lines)
			if b.grid.Rows != nil {
				height = len(b.grid.Rows)
			}
			pictures = append(pictures, newPicture(make([][]uint8, height), 0, b.above))
			continue
		}
		g, err := textgrid.Parse(b.lines, textgrid.Options{Spacing: spacing})
		if err != nil {
			return nil, false
		}
		for y, cells := range g.Rows {
			g.Rows[y] = append(make([]uint8, g.Indent), cells...)
		}
		pictures = append(pictures, newPicture(g.Rows, g.Indent+g.Width, b.above))
	}
	return pictures, len(pictures) > 0
}
