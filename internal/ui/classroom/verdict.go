package classroom

import (
	"fmt"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/identify"
)

// verdict takes the generations that were shown and their number, the last one's
// cells and the next one's, and returns a sentence on what was seen. The next
// generation is needed only to see that a pattern has come to rest in the last one shown.
func verdict(seen *identify.History, shown int, last, next []cell) string {
	_, sameSince, _ := seen.Repeats()
	period, move, recurs := seen.Moves()
	switch {
	case len(last) == 0:
		return fmt.Sprintf("The pattern died out: the %d-generation is empty.", shown-sameSince)
	case slices.Equal(last, next):
		return fmt.Sprintf("The pattern is still, from the %d-generation on.", shown-sameSince)
	case recurs && move == grid.Point{}:
		return fmt.Sprintf("The pattern repeats with period %d.", period)
	case recurs:
		return fmt.Sprintf("The pattern moves by (%d, %d) every %d generations; x is to the right and y is down.", move.X, move.Y, period)
	}
	return "The pattern is still changing."
}
