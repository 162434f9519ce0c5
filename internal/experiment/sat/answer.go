package sat

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// The exit statuses of the SAT competitions, and those that Serve adds.
const (
	exitSatisfiable   = 10
	exitUnsatisfiable = 20
	exitFailed        = 1
	exitMemory        = 3
)

// An answer reads a solver's output as it comes, in the form of the SAT competitions.
type answer struct {
	model     Model
	verdicts  map[string]bool
	hasValues bool
	stray     string // the first line that is not of that form
	fault     error
	line      []byte
}

func (a *answer) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		if longest := 1<<16 + 16*len(a.model); len(a.line) > longest {
			a.line, a.fault = a.line[:0], errors.New("printed a line too long to be an answer")
		}
		if a.line = append(a.line, piece...); piece[len(piece)-1] == '\n' {
			a.endLine()
		}
	}
	return len(p), nil
}

func (a *answer) endLine() {
	words := strings.Fields(string(a.line))
	switch a.line = a.line[:0]; {
	case len(words) == 0 || words[0] == "c":
	case words[0] == "s":
		if a.verdicts == nil {
			a.verdicts = map[string]bool{}
		}
		if len(a.verdicts) < 2 {
			a.verdicts[strings.Join(words[1:], " ")] = true
		}
	case words[0] == "v":
		a.hasValues = true
		for _, word := range words[1:] {
			if lit, err := strconv.Atoi(word); err != nil || lit <= -len(a.model) || lit >= len(a.model) {
				a.fault = fmt.Errorf("printed %.40q where the number of a variable belongs", word)
			} else if lit > 0 {
				a.model[lit] = true
			}
		}
	case a.stray == "":
		a.stray = strings.Join(words, " ")
	}
}

// finish returns the model, or nil for none. An error is the rest of a sentence about the solver.
func (a *answer) finish(status int, mayGiveUp bool) (Model, error) {
	a.endLine()
	yes, no := a.verdicts["SATISFIABLE"], a.verdicts["UNSATISFIABLE"]
	switch {
	case a.fault != nil:
		return nil, a.fault
	case len(a.verdicts) > 1 || yes && status == exitUnsatisfiable || no && (status == exitSatisfiable || a.hasValues):
		return nil, errors.New("contradicted itself")
	case yes && !a.hasValues:
		return nil, errors.New(`found a solution and did not print it; it needs the option that makes it print "v" lines`)
	case yes:
		return a.model, nil
	case no:
		return nil, nil
	case mayGiveUp && a.stray == "":
		return nil, ErrGaveUp
	case len(a.verdicts) > 0:
		return nil, errors.New("gave up without an answer")
	case a.stray != "":
		return nil, fmt.Errorf(`printed %.60q, and not "s SATISFIABLE" or "s UNSATISFIABLE"`, a.stray)
	}
	return nil, errors.New("ended without an answer")
}
