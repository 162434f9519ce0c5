package sat

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// The exit statuses of the SAT competitions, and the one that Serve adds.
const (
	exitSatisfiable   = 10
	exitUnsatisfiable = 20
	exitFailed        = 1
)

// isNormalExit reports whether a solver that ended with this status may have answered.
func isNormalExit(status int) bool {
	return status == 0 || status == exitSatisfiable || status == exitUnsatisfiable
}

// An outputParser is a writer that parses a solver's output, in the format of the SAT competitions.
type outputParser struct {
	model       Model  // filled from the "v" lines; it has room for every variable
	hasValues   bool   // there was a "v" line
	verdict     string // the first "s" line
	conflicting bool   // a later "s" line differed from it
	stray       string // the first line that is not in the format
	err         error
	line        []byte // the unfinished line
}

func (o *outputParser) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		if maxLine := 1<<16 + 16*len(o.model); len(o.line) > maxLine {
			o.line = o.line[:0]
			o.err = errors.New("printed a line too long to be an answer")
		}
		o.line = append(o.line, piece...)
		if piece[len(piece)-1] == '\n' {
			o.parseLine()
		}
	}
	return len(p), nil
}

// parseLine takes in the unfinished line, and empties it.
func (o *outputParser) parseLine() {
	words := strings.Fields(string(o.line))
	o.line = o.line[:0]
	switch {
	case len(words) == 0 || words[0] == "c":
	case words[0] == "s":
		verdict := strings.Join(words, " ")
		o.verdict = cmp.Or(o.verdict, verdict)
		o.conflicting = o.conflicting || verdict != o.verdict
	case words[0] == "v":
		o.hasValues = true
		for _, word := range words[1:] {
			if lit, err := strconv.Atoi(word); err != nil || lit <= -len(o.model) || lit >= len(o.model) {
				o.err = fmt.Errorf("printed %.40q where the number of a variable belongs", word)
			} else if lit > 0 {
				o.model[lit] = true
			}
		}
	case o.stray == "":
		o.stray = strings.Join(words, " ")
	}
}

// result returns the model of f that the solver printed, or nil if it said that f is
// unsatisfiable. The text of an error is meant to follow the solver's name.
func (o *outputParser) result(f *Formula, status int, hasConflictLimit bool) (Model, error) {
	o.parseLine()
	sat, unsat := o.verdict == "s SATISFIABLE", o.verdict == "s UNSATISFIABLE"
	switch {
	case o.err != nil:
		return nil, o.err
	case o.conflicting || sat && status == exitUnsatisfiable || unsat && (status == exitSatisfiable || o.hasValues):
		return nil, errors.New("contradicted itself")
	case sat && !o.hasValues:
		return nil, errors.New(`found a solution and did not print it; it needs the option that makes it print "v" lines`)
	case sat && !o.model.satisfies(f):
		return nil, errors.New("gave values that do not satisfy the problem")
	case sat:
		return o.model, nil
	case unsat:
		return nil, nil
	case hasConflictLimit && o.stray == "":
		return nil, ErrGaveUp
	case o.verdict != "":
		return nil, errors.New("gave up without an answer" + limitHint)
	case o.stray != "":
		return nil, fmt.Errorf(`printed %.60q, and not "s SATISFIABLE" or "s UNSATISFIABLE"`, o.stray)
	}
	return nil, errors.New("ended without an answer" + limitHint)
}

const limitHint = "; if its arguments set a limit, raise that"

// A tailWriter keeps the last few hundred bytes that are written to it.
type tailWriter struct{ tail []byte }

func (w *tailWriter) Write(p []byte) (int, error) {
	const kept = 300
	w.tail = append(w.tail, p...)
	w.tail = w.tail[max(0, len(w.tail)-kept):]
	return len(p), nil
}

// lastLine returns the last line that is not blank, or "".
func (w *tailWriter) lastLine() string {
	text := bytes.TrimSpace(w.tail)
	return string(text[bytes.LastIndexByte(text, '\n')+1:])
}
