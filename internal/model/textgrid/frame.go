package textgrid

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

var (
	// rowLabel matches a row's number and what closes it, as in " 7 ", "7:", "7," and R's "[7,]".
	rowLabel     = regexp.MustCompile(`^[ \t]*(?:[Rr]ow ?)?["\[]?(\d{1,6})(?:,\]|["\]]?[:),;]|["\]]?(?:[ \t|│┃║]|$))`)
	numbers      = regexp.MustCompile(`\d+`)
	bars         = strings.NewReplacer("│", "|", "┃", "|", "║", "|", "][", "|", "] [", "|", "[]", "██")
	markdownLine = regexp.MustCompile(`^[ \t]*\|(?: ?(?::?-{2,}:?|:-:?) ?\|)+[ \t]*$`) // under a table's heading
	bracketed    = regexp.MustCompile(`^[ \t]*[\[({](.*)[\])}],?[ \t]*$`)
)

// isBorder reports whether a line could be the top or bottom of a frame, or a line between rows.
func isBorder(line string) bool {
	isDrawing := func(c rune) bool { return strings.ContainsRune("-=_~+#*|: \t", c) || 0x2500 <= c && c <= 0x257f }
	return strings.TrimFunc(line, isDrawing) == "" && utf8.RuneCountInString(strings.Trim(line, "|│┃║: \t")) >= 2
}

// isColumnHeading reports whether a line counts at least so many columns: "0 1 2", "A B C", or packed, "0123456789012".
func isColumnHeading(line string, minColumns int) bool {
	const maxJudged = 400
	line = line[:min(len(line), maxJudged)]
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if letters := strings.Join(Fields(strings.ToUpper(line)), ""); len(letters) > 3 && strings.HasPrefix(alphabet, letters) {
		return true
	}
	if strings.Trim(line, digits+punctuation+`V\/`) != "" {
		return false
	}
	found := numbers.FindAllString(line, -1)
	if len(found) == 1 {
		found = strings.Split(found[0], "")
	} else if len(line) == maxJudged && len(found) > 0 {
		found = found[:len(found)-1]
	}
	return len(found) >= minColumns && countsUp(found)
}

// countsUp reports whether numbers go up by one from 0 or 1, or their last digits do.
func countsUp(labels []string) bool {
	first, _ := strconv.Atoi(labels[0]) // they are all digits
	whole, lastDigits := true, true
	for i, label := range labels {
		n, _ := strconv.Atoi(label)
		whole = whole && n == first+i
		lastDigits = lastDigits && label == strconv.Itoa((first+i)%10)
	}
	return first <= 1 && (whole || lastDigits)
}

// unframe returns the rows without the numbers and the lines that are drawn round and between their cells.
func (g *Grid) unframe(rows []row, states int) []row {
	rows = fromMarkdown(rows)
	for i := range rows {
		if m := bracketed.FindStringSubmatch(rows[i].text); m != nil && !strings.Contains(rows[i].text, "[]") {
			rows[i].text = "|" + m[1] + "|"
		}
		rows[i].text = bars.Replace(rows[i].text)
	}
	rows = g.dropNumbers(rows, states)
	ringToBars(rows)
	rows = g.dropBorders(rows)
	drawn := slices.DeleteFunc(slices.Clone(rows), row.isBlank)
	if len(drawn) == 0 || slices.ContainsFunc(drawn, func(r row) bool { return !isBarred(r) }) {
		if len(drawn) > 0 && !slices.ContainsFunc(drawn, func(r row) bool { return !strings.HasSuffix(strings.TrimSpace(r.text), "|") }) {
			for i, r := range rows { // a bar after each cell
				rows[i].text = strings.TrimSuffix(strings.TrimRight(r.text, " \t"), "|")
			}
		}
		return rows
	}
	closed := !slices.ContainsFunc(drawn, func(r row) bool {
		count, after := strings.Count(r.text, "|"), strings.TrimSpace(r.text[strings.LastIndexByte(r.text, '|')+1:])
		return count < 2 || after != "" && (count > 2 || strings.Trim(after, digits) != "") // the row's number may stand there again
	})
	g.Framed = true
	for i, r := range drawn {
		_, drawn[i].text, _ = strings.Cut(r.text, "|")
		if closed {
			drawn[i].text = drawn[i].text[:strings.LastIndexByte(drawn[i].text, '|')]
		}
	}
	return drawn
}

// fromMarkdown turns a Markdown table into separated fields, and drops its heading if that is empty. It leaves other rows as they are.
func fromMarkdown(rows []row) []row {
	if len(rows) < 3 || !markdownLine.MatchString(rows[1].text) || strings.Count(rows[1].text, "|") < 3 || markdownLine.MatchString(rows[len(rows)-1].text) {
		return rows
	}
	rows = slices.Delete(rows, 1, 2)
	for i, r := range rows {
		fields := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(r.text), "|"), "|")
		rows[i].text = strings.NewReplacer("|", ";", " ", "").Replace(fields)
	}
	if len(Fields(rows[0].text)) == 0 {
		return rows[1:]
	}
	return rows
}

func isBarred(r row) bool { return strings.HasPrefix(strings.TrimSpace(r.text), "|") }

// dropNumbers takes away the columns' numbers and the rows', where they cannot be states.
func (g *Grid) dropNumbers(rows []row, states int) []row {
	isCells := func(r row) bool { return !r.isBlank() && !isBorder(r.text) }
	top := slices.IndexFunc(rows, isCells)
	if top < 0 {
		return rows
	}
	heading := rows[top].text
	body := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !isCells(r) || r.text == heading })
	// Under a heading, the rows' numbers show that it is one. Alone, either must count past the states.
	labelled := isColumnHeading(heading, 2) && areLabelled(body, 1) && len(Fields(body[0].text)) != len(Fields(heading))
	if labelled || len(body) > 0 && isColumnHeading(heading, states+1) {
		rows = slices.DeleteFunc(rows, func(r row) bool { return r.text == heading })
		labelled = labelled || areLabelled(body, 3)
	} else {
		labelled = areLabelled(slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !isCells(r) }), states+1)
	}
	if !labelled {
		return rows
	}
	g.Framed = true
	rows = slices.DeleteFunc(rows, func(r row) bool { return !isCells(r) })
	widest := 0
	for _, r := range rows {
		widest = max(widest, labelLength(r.text))
	}
	for i, r := range rows { // a shorter number is padded on one side or the other, or not at all
		rest := r.text[labelLength(r.text):]
		rows[i].text = rest[min(widest-labelLength(r.text), indentOf(rest)):]
	}
	return rows
}

// labelLength returns how much of a row is its number, with any one character that closes it but a bar.
func labelLength(text string) int { return len(strings.TrimSuffix(rowLabel.FindString(text), "|")) }

// areLabelled reports whether at least minRows rows each start with their number, and some go on.
func areLabelled(rows []row, minRows int) bool {
	var labels []string
	hasCells := false
	for _, r := range rows {
		m := rowLabel.FindStringSubmatch(r.text)
		if m == nil {
			return false
		}
		labels = append(labels, m[1])
		hasCells = hasCells || len(m[0]) < len(r.text)
	}
	return len(rows) >= minRows && hasCells && countsUp(labels)
}

// ringToBars redraws a frame of one solid mark, such as "#", round cells that are alive with another.
func ringToBars(rows []row) {
	for len(rows) > 0 && rows[len(rows)-1].isBlank() {
		rows = rows[:len(rows)-1]
	}
	if len(rows) < 3 {
		return
	}
	mark := glyphsOf(rows[0].text)
	if utf8.RuneCountInString(mark) != 1 || weightOf(mark) != solid || strings.ContainsAny(mark, digits+"|") || glyphsOf(rows[len(rows)-1].text) != mark {
		return
	}
	hasLive := false
	for _, r := range rows[1 : len(rows)-1] {
		inside, opens := strings.CutPrefix(strings.TrimSpace(r.text), mark)
		inside, closes := strings.CutSuffix(inside, mark)
		if !opens || !closes || strings.Contains(inside, mark) {
			return
		}
		hasLive = hasLive || strings.ContainsFunc(inside, func(c rune) bool { return weightOf(string(c)) == solid })
	}
	for i := range rows {
		if hasLive && (i == 0 || i == len(rows)-1) {
			rows[i].text = "=="
		} else if hasLive {
			rows[i].text = strings.ReplaceAll(rows[i].text, mark, "|")
		}
	}
}

// dropBorders takes away the lines that are drawn across a board. A line of "-" or "#" may be a
// row instead, which the other rows tell. Without bars at the sides, a line among the rows ends the board.
func (g *Grid) dropBorders(rows []row) (kept []row) {
	// A line with spaces between solid marks, or with two marks of a board, is likelier a row than a border.
	mayBeBorder := func(r row) bool {
		glyphs := strings.Trim(glyphsOf(strings.ReplaceAll(r.text, "|", "")), ":")
		return isBorder(r.text) && (!strings.ContainsAny(glyphs, "#*") || len(glyphs) == 1 && !strings.Contains(strings.Trim(r.text, "| \t"), " "))
	}
	body := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.isBlank() || mayBeBorder(r) })
	if len(body) == 0 {
		body = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !isBarred(r) })
	}
	if len(body) == 0 {
		return rows
	}
	var all strings.Builder
	longest := 0
	for _, r := range body {
		all.WriteString(strings.ReplaceAll(strings.TrimSpace(r.text), "|", ""))
		longest = max(longest, utf8.RuneCountInString(strings.TrimSpace(r.text)))
	}
	marks := glyphsOf(all.String())
	isCells := func(r row) bool {
		own := glyphsOf(strings.ReplaceAll(r.text, "|", ""))
		length := utf8.RuneCountInString(strings.TrimSpace(r.text))
		isSpaced := strings.Contains(strings.Trim(r.text, "| "), " ") == strings.Contains(strings.Trim(body[0].text, "| "), " ")
		switch {
		// Borders lack the rows' bars, as "+---+" does, or have bars among their dashes.
		case isBarred(r) != isBarred(body[0]) || strings.Contains(r.text, "--") && strings.Count(r.text, "|") > 2:
			return false
		case strings.Trim(own, marks) == "": // "---" beside "-X-"
			return length <= longest || weightOf(own) == solid
		}
		// It is "---" beside "XXX", whose second mark it brings.
		return utf8.RuneCountInString(glyphsOf(marks+own)) <= 2 && length == longest && isSpaced
	}
	for _, r := range rows {
		switch {
		case !mayBeBorder(r) || isCells(r):
			kept = append(kept, r)
		case !isBarred(body[0]) && !strings.Contains(body[0].text, "|") && body[0].line < r.line:
			g.Lines = r.line + 1
			return kept
		}
	}
	return kept
}
