package rule

import (
	"fmt"
	"strings"
)

// explainCounts words a rule that goes by the number of live neighbours.
func explainCounts(neighbours string, birth, survival []string) []string {
	born, survives := "No cell is ever born.", "No live cell survives a generation."
	if len(birth) > 0 {
		born = "A dead cell is born when " + countsAlive(birth) + "."
	}
	if len(survival) > 0 {
		survives = "A live cell survives when " + countsAlive(survival) + "."
	}
	return []string{"Each cell looks at " + neighbours + ".", born, survives}
}

// countsAlive words some counts: "1 of them is alive", "2, 3 or 5 of them are alive".
func countsAlive(terms []string) string {
	last := len(terms) - 1
	switch {
	case last > 0:
		return strings.Join(terms[:last], ", ") + " or " + terms[last] + " of them are alive"
	case terms[0] == "1":
		return "1 of them is alive"
	}
	return terms[0] + " of them are alive"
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
