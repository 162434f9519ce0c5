package rule

import (
	"fmt"
	"strings"
)

// explainCounts words a rule that goes by the number of live neighbours.
func explainCounts(neighbours string, birth, survival []string) []string {
	born, survives := "No cell is ever born.", "No live cell survives a generation."
	if len(birth) > 0 {
		born = fmt.Sprintf("A dead cell is born when %s of them %s alive.", oneOf(birth), verb(birth))
	}
	if len(survival) > 0 {
		survives = fmt.Sprintf("A live cell survives when %s of them %s alive.", oneOf(survival), verb(survival))
	}
	return []string{"Each cell looks at " + neighbours + ".", born, survives}
}

func oneOf(terms []string) string {
	last := len(terms) - 1
	if last == 0 {
		return terms[0]
	}
	return strings.Join(terms[:last], ", ") + " or " + terms[last]
}

func verb(terms []string) string {
	if len(terms) == 1 && terms[0] == "1" {
		return "is"
	}
	return "are"
}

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

func explainBackground(bornAlone, survivesSurrounded bool) []string {
	switch {
	case !bornAlone:
		return nil
	case survivesSurrounded:
		return []string{"Empty space would come alive and stay so. The cells shown are the holes in that live background."}
	}
	return []string{"Empty space flashes on and off. The cells shown are those that differ from it, so odd generations are inverted."}
}
