package pattern

import (
	"bytes"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/internal/model/textgrid"
)

// A heading names the columns of a list of positions.
type heading struct {
	x, y, state int      // the columns' indices; state is -1 if there is none
	isArray     bool     // x and y are called column and row
	others      []string // the names of the columns that are not read
	names       int      // how many there are
	separator   string   // "" for spaces
}

// cut returns the fields of a line under the heading. Between spaces, an unnamed first column is dropped.
func (h heading) cut(line text.Line) []string {
	if h.separator != "" {
		return strings.Split(string(line.Text), h.separator)
	}
	fields := textgrid.Fields(string(line.Text))
	if h.names > 0 && len(fields) == h.names+1 {
		return fields[1:]
	}
	return fields
}

// parseHeading reads a line such as "x,y" or "# row col state". Between spaces all the names must be known, or it is prose.
func parseHeading(line text.Line) (h heading, ok bool) {
	const maxLength = 200
	if len(line.Text) > maxLength {
		return h, false
	}
	line.Text = []byte(strings.ToLower(strings.TrimLeft(string(line.Text), " #")))
	h = heading{x: -1, y: -1, state: -1}
	if at := strings.IndexAny(string(line.Text), ",;\t|"); at >= 0 {
		h.separator = string(line.Text[at])
	}
	names := h.cut(line)
	for i, name := range names {
		switch name = strings.Trim(name, " \"'()"); name {
		case "x", "col", "column", "c", "j":
			h.x = i
		case "y":
			h.y = i
		case "row", "r", "i":
			h.y, h.isArray = i, true
		case "state", "alive", "live", "value":
			h.state = i
		case "", "id", "index", "cell":
		default:
			h.others = append(h.others, name)
		}
	}
	h.names = len(names)
	return h, h.x >= 0 && h.y >= 0 && (h.others == nil || h.separator != "" && !strings.Contains(strings.Join(h.others, ""), " "))
}

// cellOn returns the position and the state on a line under the heading.
func (h heading) cellOn(line text.Line) (at grid.Point, state int64, ok bool) {
	fields := h.cut(line)
	if len(fields) <= max(h.x, h.y, h.state) {
		return at, 0, false
	}
	wanted := fields[h.x] + " " + fields[h.y] + " 1"
	if h.state >= 0 {
		wanted = fields[h.x] + " " + fields[h.y] + " " + truthToDigit.Replace(strings.ToLower(fields[h.state]))
	}
	if numbers, _ := numbersIn([]byte(wanted)); len(numbers) == 3 {
		return grid.Point{X: numbers[0], Y: numbers[1]}, numbers[2], true
	}
	return at, 0, false
}

var truthToDigit = strings.NewReplacer("true", "1", "false", "0")

// findHeading reports whether a heading stands above a list of positions, and below any prose. It points the survey at the list.
func (s *survey) findHeading() bool {
	for i, line := range s.lines {
		h, isHeading := parseHeading(line)
		if !isHeading && hasText(line) && !isRemark(line) && !isProse(line.Trimmed().Text) {
			return false
		}
		const linesJudged = 4
		for next := i + 1; isHeading && next < min(i+1+linesJudged, len(s.lines)); next++ {
			if _, _, isCell := h.cellOn(s.line(next)); isCell {
				s.heading = line
				s.passOver(i)
				s.firstCells = i + 1
				return true
			}
		}
	}
	return false
}

// readNamedColumns reads the list under a heading.
func readNamedColumns(d *draft, h heading) {
	l := positionList{draft: d, at: startOf(d.heading), order: XY}
	if h.others != nil {
		d.warn(l.at, "passed over the column %s", excerpt([]byte(h.others[0])))
	}
	readLif(d, func(line text.Line) {
		if at, state, ok := h.cellOn(line); ok {
			l.add(line, at, state)
		} else if len(bytes.Trim(line.Text, ",;\t |-:")) > 0 { // and is not an empty row, or a table's line
			d.fail(startOf(line), "expected whole numbers under %s, but found %s", excerpt(d.heading.Trimmed().Text), excerpt(line.Text))
		}
	})
	l.finish(true, h.isArray)
}
