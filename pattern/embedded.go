package pattern

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/rulefile"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
)

// A ruleSection is a rule file within a pattern's file, above or below the cells.
type ruleSection struct {
	lines     []string // the first is the @RULE heading
	firstLine int      // the number of that line
}

// name returns the name in the section's heading.
func (s ruleSection) name() string {
	words := strings.Fields(s.lines[0])
	return words[min(1, len(words)-1)]
}

// readRuleSection reads a section from its heading, which is the current line, to the end of the code block,
// the next section or the start of a pattern. A pattern in the description below the heading is only an example.
func (d *draft) readRuleSection() {
	heading := d.in.Line().Trimmed()
	d.in.PutBack(heading)
	inDescription := true
	var remarks []text.Line // those since the last line of the rule, which may head the pattern
	var endsAtPattern bool
	lines, err := rulefile.ReadLines(d.in, d.limit()/ruleBytesPerByte, func(line text.Line) bool {
		line = line.Trimmed()
		endsAtPattern = !inDescription && startsPattern(line)
		switch {
		case endsAtPattern || ruleHeading.Match(line.Text):
			return line.Number > heading.Number
		case len(remarks) < maxSurveyed && (text.IsComment(line) || !hasText(line) && !line.Fence):
			remarks = append(remarks, line.Clone())
		default:
			remarks = nil
			inDescription = inDescription && line.First() != '@'
		}
		return false
	})
	d.check(err)
	if endsAtPattern && err == nil {
		lines = lines[:max(1, len(lines)-len(remarks))]
		d.in.PutBack(remarks...)
	}
	d.ruleSections = append(d.ruleSections, ruleSection{lines, heading.Number})
	for _, line := range lines {
		d.hold(text.Line{Text: []byte(line), Number: heading.Number})
	}
}

// ruleBytesPerByte is about what a rule takes in memory while it is parsed, for each byte of its text.
const ruleBytesPerByte = 4

// useRuleSections takes the rule from the section that the pattern names or, if it names no rule, from the first.
func (d *draft) useRuleSections() {
	if d.err != nil || d.Rule != nil || len(d.ruleSections) == 0 {
		return
	}
	name, _, _ := strings.Cut(d.ruleText.text, ":")
	name = cmp.Or(strings.TrimSpace(name), d.ruleSections[0].name())
	i := slices.IndexFunc(d.ruleSections, func(s ruleSection) bool { return strings.EqualFold(s.name(), name) })
	if i < 0 {
		first := d.ruleSections[0]
		d.warn(place{first.firstLine, 1}, "this section defines %s, which is not the pattern's rule", excerpt([]byte(first.name())))
		return
	}
	section := d.ruleSections[i]
	file, err := rulefile.Parse(section.lines, section.firstLine)
	if fault, ok := errors.AsType[*rulefile.Error](err); ok {
		d.fail(place{fault.Line, 1}, "%w", fault.Err)
		return
	}
	if file.Law == nil { // it gives only colours
		known, err := d.chosenRule()
		d.check(err)
		file.Law = new(*law.Of(known))
	}
	file.Paint(file.Law)
	file.Law.Source = section.lines
	board, err := d.ownBoard()
	if err != nil {
		d.fail(d.ruleText.at, "%w", err)
	}
	d.embeddedRule = (*rule.Rule)(law.NewRule(file.Law, board))
}
