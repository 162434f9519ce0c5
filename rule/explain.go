package rule

import (
	"fmt"
	"strings"
)

// explainCounts words a rule that goes by the number of live neighbours.
func explainCounts(neighbours string, birth, survival []string) []string {
	return []string{"Each cell looks at " + neighbours + ".",
		explainEvent("A dead cell is born", birth, "No cell is ever born."),
		explainEvent("A live cell survives", survival, "No live cell survives a generation.")}
}

// explainEvent says at which counts an event happens, or returns never if there are none.
func explainEvent(event string, counts []string, never string) string {
	switch last := len(counts) - 1; {
	case last < 0:
		return never
	case last > 0:
		return event + " when " + alternatives(counts) + " of them are alive."
	case counts[0] == "1":
		return event + " when 1 of them is alive."
	}
	return event + " when " + counts[0] + " of them are alive."
}

// alternatives writes "2", "2 or 3" or "2, 3 or 5".
func alternatives(terms []string) string {
	last := len(terms) - 1
	if last == 0 {
		return terms[0]
	}
	return strings.Join(terms[:last], ", ") + " or " + terms[last]
}

// explainFading words the extra states of a Generations rule, if there are any.
func explainFading(states int) []string {
	const meanwhile = "; meanwhile it neither counts as alive nor can be born."
	switch states {
	case 2:
		return nil
	case 3:
		return []string{"A cell that does not survive spends one generation in state 2 before it is dead" + meanwhile}
	}
	return []string{fmt.Sprintf("A cell that does not survive fades through states 2 to %d before it is dead", states-1) + meanwhile}
}

// explainBackground words what becomes of empty space under B0.
func explainBackground(hasB0, survivesSurrounded bool) []string {
	switch {
	case !hasB0:
		return nil
	case survivesSurrounded:
		return []string{"Empty space would come alive and stay so. The cells shown are the holes in that live background."}
	}
	return []string{"Empty space flashes on and off. The cells shown are those that differ from it, so odd generations are inverted."}
}
