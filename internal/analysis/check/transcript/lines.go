package transcript

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"lifelab.example/life/internal/model/textgrid"
)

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

// partFromPrompts splits each line in which a prompt runs into a board's first row, or its last row into a prompt.
func partFromPrompts(lines []string, isRow func(string) bool) (parted []string) {
	glyphs := glyphsOfRows(lines, isRow)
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

// withoutRules blanks the lines such as "=====" that part boards of dots or dashes. Beside an empty board, they would look like cells.
func withoutRules(lines []string) []string {
	const faint = ".-_~="
	dead := "" // the mark of two empty rows that stand together
	for i := 1; i < len(lines) && dead == ""; i++ {
		if mark := soleGlyph(lines[i]); lines[i] == lines[i-1] && mark != "=" && strings.Contains(faint, mark) {
			dead = mark
		}
	}
	if dead == "" {
		return lines
	}
	lines = slices.Clone(lines)
	for _, mark := range strings.Split(faint, "") {
		if mark == dead || mark == "." || isDrawnWith(lines, mark, dead) {
			continue
		}
		for i, line := range lines {
			if isBar(line) && soleGlyph(line) == mark {
				lines[i] = ""
			}
		}
	}
	return lines
}

// isDrawnWith reports whether some line has two marks, and no other.
func isDrawnWith(lines []string, a, b string) bool {
	return slices.ContainsFunc(lines, func(line string) bool {
		return strings.Trim(line, " "+a+b) == "" && strings.Contains(line, a) && strings.Contains(line, b)
	})
}

// liftSideText moves text that stands to the right of a board's first rows, which have a width, to above the board.
func liftSideText(lines []string, width int, isRow func(string) bool) (lifted []string) {
	glyphs := glyphsOfRows(lines, isRow)
	hasBothMarks := len(glyphs) > 2 // with the space; otherwise the live cells may all be beside text
	split := func(line string) (row, text string, ok bool) {
		all := []rune(line)
		if len(all) <= width || all[width] != ' ' || isRow(line) {
			return "", "", false
		}
		row, text = string(all[:width]), strings.TrimSpace(string(all[width:]))
		isBanner := soleGlyph(row) != "" && strings.HasSuffix(text, soleGlyph(row))
		isForeign := hasBothMarks && strings.ContainsFunc(row, func(c rune) bool { return !glyphs[c] })
		return row, text, !isBanner && !isForeign && isRow(row)
	}
	for at := 0; at < len(lines); {
		var rows, texts []string
		for _, line := range lines[at:] {
			row, text, ok := split(line)
			if !ok {
				break
			}
			rows, texts = append(rows, row), append(texts, text)
		}
		end := at + len(rows)
		isFirst := at == 0 || !isRow(lines[at-1]) || titleOf(texts).isNumbered()
		if len(rows) == 0 || len(rows) == 1 && (!isFirst || end == len(lines) || !isRow(lines[end])) {
			lifted = append(lifted, lines[at])
			at++
			continue
		}
		lifted = append(append(lifted, texts...), rows...)
		at = end
	}
	return lifted
}

// glyphsOfRows returns the characters that the rows among lines have, and the space.
func glyphsOfRows(lines []string, isRow func(string) bool) map[rune]bool {
	glyphs := map[rune]bool{' ': true}
	for _, line := range lines {
		if isRow(line) {
			for _, c := range line {
				glyphs[c] = true
			}
		}
	}
	return glyphs
}
