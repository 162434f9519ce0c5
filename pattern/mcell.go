package pattern

import (
	"regexp"
	"strings"

	"lifelab.example/life/internal/model/text"
)

var (
	mcellLine  = regexp.MustCompile(`^#([A-Za-z]*)[ \t]?`)
	mcellBoard = regexp.MustCompile(`(?i)^(\d+)\s*x\s*(\d+)$`)
)

// mcellSettings are the keys of an MCell file that bear on its rule.
type mcellSettings struct {
	game, board string
	wraps       bool
}

func (r *reader) readMCell() error {
	d := runDecoder{reader: r, alphabet: mcell}
	var settings mcellSettings
	for r.in.Scan() {
		line := r.in.Line().Trimmed()
		if r.endsBody(line) {
			break
		}
		if hasText(line) {
			if err := d.readMCellLine(line, &settings); err != nil {
				return err
			}
		}
	}
	if err := d.finish(0); err != nil {
		return err
	}
	if r.ruleAt == (place{}) {
		r.ruleText, r.ruleAt = "B3/S23", place{1, 1}
	}
	if settings.board != "" && !strings.Contains(r.ruleText, ":") {
		r.ruleText += map[bool]string{false: ":P", true: ":T"}[settings.wraps] + settings.board
	}
	r.centreBox = true
	return r.readTrailer(false)
}

func (d *runDecoder) readMCellLine(line text.Line, settings *mcellSettings) error {
	m := mcellLine.FindSubmatch(line.Text)
	if m == nil {
		return errorAt(line, "every line of an MCell file starts with a key such as #L, but this is %s", excerpt(line.Text))
	}
	value := line.From(len(m[0])).Trimmed()
	switch key := strings.ToUpper(string(m[1])); key {
	case "L":
		_, err := d.decode(value)
		d.line = value.From(len(value.Text))
		return err
	case "D", "C", "N", "O":
		return d.readRemark(line)
	case "GAME":
		settings.game = strings.ToLower(string(value.Text))
	case "WRAP":
		settings.wraps = string(value.Text) == "1"
	case "BOARD":
		if !mcellBoard.Match(value.Text) {
			return errorAt(value, "%s is not the size of a board, such as 800x600", excerpt(value.Text))
		}
		settings.board = string(mcellBoard.ReplaceAll(value.Text, []byte("$1,$2")))
	case "GOLLY", "RULE":
		return d.readMCellRule(value, key == "GOLLY" || countingGames[settings.game])
	}
	return nil
}

// countingGames are MCell's families whose rule strings mean the same elsewhere.
var countingGames = map[string]bool{"": true, "life": true, "generations": true, "larger than life": true}

// readMCellRule keeps the first rule that the file gives.
func (r *reader) readMCellRule(value text.Line, understood bool) error {
	switch {
	case r.ruleAt != place{}:
	case understood || r.Rule != nil:
		r.ruleText, r.ruleAt = string(value.Text), placeOf(value, 0)
	default:
		return errorAt(value, "%w", unsupported("of MCell's games only Life, Generations and Larger than Life are supported"))
	}
	return nil
}
