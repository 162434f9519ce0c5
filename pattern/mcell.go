package pattern

import (
	"cmp"
	"strings"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/text"
)

var (
	mcellMarker    = lazy.Compile(`(?i)^#MCell\b`)
	mcellKey       = lazy.Compile(`^(?:#([A-Za-z]*)[ \t]?)?`) // a line without a key gives an empty match
	mcellBoard     = lazy.Compile(`(?i)^(\d+)\s*x\s*(\d+)$`)
	mcellDiversity = lazy.Compile(`(?i)^#?(\w{1,20}),.*\bact=(\d)`)
	// supportedGames are MCell's families whose rule strings mean the same elsewhere.
	supportedGames = map[string]bool{"": true, "life": true, "generations": true, "larger than life": true}
)

// Two of MCell's "Rules tables". Each lists three settings, and then the next states, by state and count of neighbours.
const (
	lifeTable           = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"
	historicalLifeTable = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
)

// knownRulesTable returns the rule that a "Rules table" stands for, or "", and the states that it numbers differently.
func knownRulesTable(table string) (name string, renumbered map[uint8]uint8) {
	switch table = strings.ReplaceAll(table, " ", ""); {
	case strings.TrimRight(table, ",0") == lifeTable:
		return "B3/S23", nil
	case strings.TrimRight(table, ",") == historicalLifeTable:
		return "LifeHistory", nil
	case strings.HasPrefix(table, historicalLifeTable+","): // it has marked states too
		return "LifeHistory", map[uint8]uint8{8: 4, 3: 5, 5: 3}
	}
	return "", nil
}

// readMCell reads lines of a key and a value. Keys that bear on neither the cells nor the rule are passed over.
func readMCell(d *draft) {
	runs := runDecoder{draft: d, alphabet: mcellStates}
	var game, boardSize string // as in "larger than life" and "800,600"; empty if the file gives none
	var wraps bool
	isDiverse := true // until the file turns all its diversities off
	for d.scanBody() {
		line := d.in.Line().Trimmed()
		m := mcellKey.FindSubmatch(line.Text)
		if len(m[0]) == 0 && hasText(line) {
			d.fail(startOf(line), "every line of an MCell file starts with a key such as #L, but this is %s", excerpt(line.Text))
		}
		value := line.From(len(m[0])).Trimmed()
		switch key := strings.ToUpper(string(m[1])); key {
		case "L":
			runs.decode(value)
			runs.line = value.From(len(value.Text))
		case "D", "C", "N", "O":
			d.readRemark(line)
		case "DIV":
			if m := mcellDiversity.FindSubmatch(value.Text); m != nil && strings.EqualFold(string(m[1]), "system") {
				isDiverse = string(m[2]) == "1"
			} else if m != nil && string(m[2]) == "1" && isDiverse {
				d.warn(startOf(line), "#DIV %s changes cells while the pattern runs, which is not supported, so the run will differ from MCell's", m[1])
			}
		case "GAME":
			game = strings.ToLower(string(value.Text))
		case "WRAP":
			wraps = string(value.Text) == "1"
		case "BOARD":
			if !mcellBoard.Match(value.Text) {
				d.fail(startOf(value), "%s is not the size of a board, such as 800x600", excerpt(value.Text))
			}
			boardSize = string(mcellBoard.ReplaceAll(value.Text, []byte("$1,$2")))
		case "GOLLY", "RULE":
			if d.ruleText.at.isSet() { // the first rule counts
				continue
			}
			d.ruleText = token{string(value.Text), startOf(value)}
			if name, renumbered := knownRulesTable(d.ruleText.text); name != "" {
				d.ruleText.text, runs.renumbered = name, renumbered
			} else if key == "RULE" && !supportedGames[game] && d.Rule == nil {
				d.fail(startOf(value), "%w", text.Unsupported("of MCell's games only Life, Generations, Larger than Life and HistoricalLife are supported"))
			}
		}
	}
	runs.endRuns(0)
	d.ruleText = cmp.Or(d.ruleText, token{"B3/S23", place{1, 1}})
	if boardSize != "" && !strings.Contains(d.ruleText.text, ":") {
		d.ruleText.text += map[bool]string{false: ":P", true: ":T"}[wraps] + boardSize
	}
	d.alwaysCentre = true
}
