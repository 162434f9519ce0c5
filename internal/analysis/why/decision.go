package why

import (
	"fmt"

	"lifelab.example/life/internal/model/law"
)

// explainDecision returns the next state of a block's centre under a law that gives its reasons, and puts them in words.
func explainDecision(l *law.Law, block law.Block) (next uint8, reason string) {
	named := func(state uint8) string { return fmt.Sprintf("state %d (%s)", state, l.Legend[state].Name) }
	state, d := block[law.C], l.Decide(&block)
	switch {
	case d.Reason != "" && d.Next == state:
		return d.Next, named(state) + ", " + d.Reason + ": stays as it is"
	case d.Reason != "":
		return d.Next, named(state) + ", " + d.Reason + ": becomes " + named(d.Next)
	}
	var alive law.Block
	for place := range alive {
		if d.Alive.Has(place) {
			alive[place] = 1
		}
	}
	table, _ := l.Plain.TwoStateTable()
	c := tableClause(table.Phases()[0], alive)
	fate := c.fate("is born", "stays dead", "birth")
	if l.IsLive(state) {
		fate = c.fate("survives", "dies", "survival")
	}
	reason = named(state) + ", with " + c.neighbours + ": " + fate
	if d.Next != state {
		reason += ", and becomes " + named(d.Next)
	}
	return d.Next, reason
}
