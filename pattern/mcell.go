package pattern

import (
	"regexp"
	"strings"

	"lifelab.example/life/internal/model/text"
)

var (
	mcellMarker = regexp.MustCompile(`(?i)^#MCell\b`)
	mcellKey    = regexp.MustCompile(`^#([A-Za-z]*)[ \t]?`)
	mcellBoard  = regexp.MustCompile(`(?i)^(\d+)\s*x\s*(\d+)$`)
	// supportedGames are MCell's families whose rule strings mean the same elsewhere.
	supportedGames = map[string]bool{"": true, "life": true, "generations": true, "larger than life": true}
)

type mcellReader struct {
	runDecoder
	game  string // in lower case
	board string // as in a grid's suffix, "800,600", or "" if the file gives none
	wraps bool
}

func readMCell(d *draft) {
	r := mcellReader{runDecoder: runDecoder{draft: d, alphabet: mcellStates}}
	for d.scanBody() {
		if line := d.in.Line().Trimmed(); hasText(line) {
			r.readLine(line)
		}
	}
	r.endRuns(0)
	if !d.ruleText.at.isSet() {
		d.ruleText = token{"B3/S23", place{1, 1}}
	}
	if r.board != "" && !strings.Contains(d.ruleText.text, ":") {
		d.ruleText.text += map[bool]string{false: ":P", true: ":T"}[r.wraps] + r.board
	}
	d.alwaysCentre = true
}

// readLine reads a key and its value. Keys that bear on neither the cells nor the rule are passed over.
func (r *mcellReader) readLine(line text.Line) {
	m := mcellKey.FindSubmatch(line.Text)
	if m == nil {
		r.fail(startOf(line), "every line of an MCell file starts with a key such as #L, but this is %s", excerpt(line.Text))
		return
	}
	value := line.From(len(m[0])).Trimmed()
	switch key := strings.ToUpper(string(m[1])); key {
	case "L":
		r.decode(value)
		r.line = value.From(len(value.Text))
	case "D", "C", "N", "O":
		r.readRemark(line)
	case "GAME":
		r.game = strings.ToLower(string(value.Text))
	case "WRAP":
		r.wraps = string(value.Text) == "1"
	case "BOARD":
		if !mcellBoard.Match(value.Text) {
			r.fail(startOf(value), "%s is not the size of a board, such as 800x600", excerpt(value.Text))
		}
		r.board = string(mcellBoard.ReplaceAll(value.Text, []byte("$1,$2")))
	case "GOLLY", "RULE":
		if r.ruleText.at.isSet() { // the first rule counts
			return
		}
		if key == "RULE" && !supportedGames[r.game] && r.Rule == nil {
			r.fail(startOf(value), "%w", text.Unsupported("of MCell's games only Life, Generations and Larger than Life are supported"))
		}
		r.ruleText = tokenOf(value)
	}
}
