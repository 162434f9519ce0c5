package rule

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"lifelab.example/life/internal/model/law"
)

// The limits of a rule of one dimension.
const (
	maxLineStates = 8
	maxLineSum    = 64   // of the states in a totalistic rule's neighbourhood
	maxLineCases  = 1024 // the arrangements of any other rule's neighbourhood
)

// The expressions are compiled when they are needed, which most runs never do.
const (
	lineSyntax = `^1D(T?)(\d+)((?:,?[RK]=?\d+)*)$`
	lineOption = `([RK])=?(\d+)`
	// lineInWords matches Wolfram's own way to name a rule, as in "rule 30" or "code 777, k=3".
	lineInWords = `(?i)^(?:wolfram(?:'s)?|elementary)?(?:rule|eca|(?:totalistic)?(code))[-_]?(\d+(?:,?[rk]=?\d+)*)$`
)

// lineSpelling returns the notation for a rule of one dimension that is named in words, or "".
func lineSpelling(name string) string {
	m := regexp.MustCompile(lineInWords).FindStringSubmatch(strings.Join(strings.Fields(name), ""))
	switch {
	case m == nil:
		return ""
	case m[1] != "":
		return "1DT" + m[2]
	}
	return "1D" + m[2]
}

// parseLine reads "1D", perhaps "T" for totalistic, Wolfram's number, and then perhaps a range and a number of states.
func parseLine(text string) (*law.Law, error) {
	m := regexp.MustCompile(lineSyntax).FindStringSubmatch(strings.ToUpper(text))
	if m == nil {
		return nil, errors.New("write it as in 1D30, 1D1436965290R2 for range 2, or 1DT777K3 for a totalistic code with three states")
	}
	options := map[string]string{}
	for _, option := range regexp.MustCompile(lineOption).FindAllStringSubmatch(m[3], -1) {
		if options[option[1]] != "" {
			return nil, fmt.Errorf("it has two %s parts", option[1])
		}
		options[option[1]] = option[2]
	}
	reach, _ := strconv.Atoi(cmp.Or(options["R"], "1")) // one that overflows is at the maximum
	states, _ := strconv.Atoi(cmp.Or(options["K"], "2"))
	line, err := emptyLine(m[1] == "T", reach, states)
	if err != nil {
		return nil, err
	}
	digits := cmp.Or(strings.TrimLeft(m[2], "0"), "0")
	if err := fillLine(line, digits, states); err != nil {
		return nil, err
	}
	l := &law.Law{Kind: line, States: states, Spelling: "1D" + m[1] + digits, Clauses: explainLine(line, states)}
	if reach > 1 {
		l.Spelling += fmt.Sprint("R", reach)
	}
	if states > 2 {
		l.Spelling += fmt.Sprint("K", states)
	}
	return l, nil
}

// emptyLine returns the rule of a family under which every cell dies.
func emptyLine(isTotalistic bool, reach, states int) (*law.Line, error) {
	cells := 2*float64(reach) + 1
	highestSum, cases := cells*float64(states-1), math.Pow(float64(states), cells)
	switch {
	case states < 2 || states > maxLineStates:
		return nil, fmt.Errorf("the number of states, after K, must be 2 to %d", maxLineStates)
	case reach < 1:
		return nil, errors.New("the range, after R, must be 1 or more")
	case isTotalistic && highestSum > maxLineSum:
		return nil, fmt.Errorf("with %d states a totalistic code's range can be at most %d", states, (maxLineSum/(states-1)-1)/2)
	case isTotalistic:
		return &law.Line{Range: reach, Base: 1, Next: make([]uint8, int(highestSum)+1)}, nil
	case cases > maxLineCases:
		return nil, fmt.Errorf("its table would have more than %d cases; take a shorter range, fewer states, or a totalistic code such as 1DT20R2", maxLineCases)
	}
	return &law.Line{Range: reach, Base: states, Next: make([]uint8, int(cases))}, nil
}

// fillLine gives a rule the digits of its number, in the base of its states, from the lowest up.
func fillLine(line *law.Line, decimal string, states int) error {
	base := big.NewInt(int64(states))
	rules := new(big.Int).Exp(base, big.NewInt(int64(len(line.Next))), nil)
	number := new(big.Int)
	if len(decimal) <= len(rules.String()) { // a longer one could be slow to read
		number.SetString(decimal, 10)
	}
	if number.String() != decimal || number.Cmp(rules) >= 0 {
		if rules.IsInt64() {
			return fmt.Errorf("at range %d with %d states the number must be 0 to %d; R and K after it give others, as in 1DT777K3", line.Range, states, rules.Int64()-1)
		}
		return fmt.Errorf("at range %d with %d states the number must be less than %[2]d^%d", line.Range, states, len(line.Next))
	}
	var digit big.Int
	for i := range line.Next {
		number.DivMod(number, base, &digit)
		line.Next[i] = uint8(digit.Int64())
	}
	return nil
}

func explainLine(line *law.Line, states int) []string {
	neighbours := "the cell"
	if line.Range > 1 {
		neighbours = fmt.Sprintf("the %d cells", line.Range)
	}
	clauses := []string{"The cells are one row. Each looks at itself and at " + neighbours + " on either side."}
	const maxListedCases = 32
	if line.Base > 1 && len(line.Next) > maxListedCases {
		clauses = append(clauses, fmt.Sprintf("Read from the left, they are a number n in base %d. The next state is digit n of the rule's number in that base, counted from 0 at its right.", states))
	} else {
		for state := 1; state < states; state++ {
			clauses = append(clauses, explainLineState(line, uint8(state), states))
		}
	}
	if line.Next[0] != 0 {
		clauses = append(clauses, "Empty space comes alive, so the endless line shows how its cells differ from that background. A ring or a segment shows them as they are.")
	}
	return clauses
}

// explainLineState lists the cases in which a cell is next in a state.
func explainLineState(line *law.Line, state uint8, states int) string {
	var cases []string
	for index := len(line.Next) - 1; index >= 0; index-- {
		switch {
		case line.Next[index] != state:
		case line.Base == 1:
			cases = append([]string{strconv.Itoa(index)}, cases...)
		default:
			cases = append(cases, fmt.Sprintf("%0*s", 2*line.Range+1, strconv.FormatInt(int64(index), line.Base)))
		}
	}
	outcome, condition := "alive", "they read"
	if states > 2 {
		outcome = fmt.Sprint("in state ", state)
	}
	if line.Base == 1 {
		condition = "their states add up to"
	}
	if cases == nil {
		return "No cell is ever " + outcome + " next."
	}
	return fmt.Sprintf("It is %s next when %s %s.", outcome, condition, alternatives(cases))
}
