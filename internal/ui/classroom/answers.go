package classroom

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// mistakef takes a format and its arguments. It returns a mistake: an error whose
// text is a sentence that tells the player what is wrong with an answer.
func mistakef(format string, args ...any) error { return fmt.Errorf(format, args...) }

// readNumber takes an answer, a name for what it gives, and the lowest and highest
// value. It returns the number, or a mistake.
func readNumber(answer, what string, lowest, highest int64) (int64, error) {
	wanted := fmt.Sprintf("%s must be a whole number from %d to %d.", what, lowest, highest)
	n, err := strconv.ParseInt(answer, 10, 64)
	switch {
	case answer == "":
		return 0, mistakef("Nothing was typed. %s", wanted)
	case errors.Is(err, strconv.ErrSyntax):
		return 0, mistakef("%.40q is not a whole number. %s", answer, wanted)
	case n < 0:
		return 0, mistakef("%.40s is negative. %s", answer, wanted)
	case n < lowest:
		return 0, mistakef("%.40s is too small. %s", answer, wanted)
	case n > highest:
		return 0, mistakef("%.40s is too large. %s", answer, wanted)
	}
	return n, nil
}

// readCell takes an answer such as "10 12" or "10,12", and returns that cell of the array, or a mistake.
func (s Setup) readCell(answer string) (cell, error) {
	words := strings.Fields(strings.NewReplacer(",", " ", "(", " ", ")", " ").Replace(answer))
	if len(words) != 2 {
		return cell{}, mistakef("A position is two numbers, the row and then the column, as in %d %d.", s.Rows/3, s.Columns/2)
	}
	var numbers [2]int
	for i, word := range words {
		var err error
		if numbers[i], err = strconv.Atoi(word); errors.Is(err, strconv.ErrSyntax) {
			return cell{}, mistakef("%.40q is not a whole number. A position is a row and then a column.", word)
		}
	}
	c := cell{row: numbers[0], column: numbers[1]}
	if !s.contains(c) {
		return c, mistakef("%.20s %.20s is off the board. Rows go from 0 to %d, and columns from 0 to %d.", words[0], words[1], s.Rows-1, s.Columns-1)
	}
	return c, nil
}

// readYesOrNo takes an answer and returns whether it is yes, or a mistake if it is neither.
func readYesOrNo(answer string) (bool, error) {
	switch strings.ToLower(answer) {
	case "y", "yes":
		return true, nil
	case "n", "no":
		return false, nil
	}
	return false, mistakef("Please answer Yes or No.")
}
