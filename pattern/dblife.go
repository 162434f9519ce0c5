package pattern

import (
	"bytes"
	"slices"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/text"
)

// This file reads David Bell's dblife: a line for each row, in which a count may stand before "." or "O".

var (
	dblifeMove = lazy.Compile(`^(?:\d*[hjkl])+@!?$|^@!$`) // such as "5k10h@!", which only moves the origin
	dblifeRow  = lazy.Compile(`^(?:(?:[1-9]\d*)?[.O*o])+$`)
	countedRun = lazy.Compile(`[2-9][\d]*[.O*o]|1\d+[.O*o]`)
)

func fitsDblife(s *survey) bool {
	isCells := func(line text.Line) bool { return hasText(line) && !isRemark(line) }
	start := slices.IndexFunc(s.lines, isCells)
	if start < 0 || !slices.ContainsFunc(s.lines, func(line text.Line) bool { return isCells(line) && bytes.ContainsAny(line.Text, "123456789@") }) {
		return false
	}
	var hasCounts, hasLive bool
	for _, line := range s.lines[start:] {
		switch row := line.Trimmed().Text; {
		case !isCells(line):
		case dblifeMove.Match(row):
			hasCounts = true
		case dblifeRow.Match(row):
			hasCounts = hasCounts || countedRun.Match(row)
			hasLive = hasLive || bytes.ContainsAny(row, "O*") || bytes.ContainsRune(row, 'o') && bytes.ContainsRune(row, '.')
		default:
			return false
		}
	}
	if hasCounts && hasLive {
		s.firstCells, s.firstProse = start, -1
	}
	return hasCounts && hasLive
}

func readDblife(d *draft) {
	r := runDecoder{draft: d, alphabet: twoStates}
	for d.scanBody() {
		switch line := d.in.Line().Trimmed(); {
		case isRemark(line):
			d.readField(line, "!")
		case dblifeMove.Match(line.Text) && r.y > 0:
			d.fail(startOf(line), "%w", text.Unsupported("dblife's moves are supported only above the first row"))
		case dblifeMove.Match(line.Text), !hasText(line) && r.y == 0:
		case hasText(line) && !dblifeRow.Match(line.Text):
			d.fail(startOf(line), "expected a row such as \"3.2O\", but found %s", excerpt(line.Text))
		default:
			line.Text = append(bytes.ToLower(bytes.ReplaceAll(line.Text, []byte("*"), []byte("o"))), '$')
			r.decode(line)
		}
	}
}
