// Package check judges what a Life program has printed: whether each board follows from the one
// before and, if not, which usual mistake explains that. It touches no file, process or screen.
//
// A right program must never be called wrong, and printing hides much: where a board starts, how
// large it is, which blank lines are rows. So package transcript gives every reading of the text, and
// each game in a reading has several layouts. An output is right if the right program reproduces it in
// any of them, and a mistake is named only if the program with that mistake does.
package check

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/check/transcript"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
)

// Options say what the program is meant to compute.
type Options struct {
	Rule          *rule.Rule  // nil for Life; its own grid is not used
	Edges         *grid.Edges // nil for Dead; or Torus; or Open, for a window on the plane
	Columns, Rows int         // 0 takes the size from the output
}

// MaxSide is the longest side that a board may be given.
const MaxSide = 1000

// So much of a saved output is read, which is some hundreds of boards.
const (
	maxBytes = 8 << 20
	maxLines = 20_000
)

// Validate returns nil if programs can be judged with the options, or else why not.
func (o Options) Validate() error {
	l := law.Of(o.Rule)
	_, isTable := l.TwoStateTable()
	switch {
	case l.Family() != "":
		return fmt.Errorf("checking cannot take %v, which is %s; it needs one rule with two states, on the eight nearest squares", o.Rule, l.Family())
	case !isTable || l.HasB0():
		return fmt.Errorf("checking needs a rule with two states, on the eight nearest cells and without B0, and %v is not one", o.Rule)
	case o.Edges != nil && *o.Edges > grid.Torus:
		return errors.New("checking needs edges that are dead, wrap or open")
	case max(o.Columns, o.Rows) > MaxSide || min(o.Columns, o.Rows) < 0 || (o.Columns == 0) != (o.Rows == 0):
		return fmt.Errorf("checking needs a board of 1 to %d cells a side", MaxSide)
	}
	return nil
}

// An Outcome is the verdict in a word.
type Outcome string

// The outcomes.
const (
	Right      Outcome = "right"
	Wrong      Outcome = "wrong"
	Unreadable Outcome = "unreadable"
)

// A Result is the verdict on one output.
type Result struct {
	Outcome  Outcome
	Boards   int    // how many were found
	Sentence string // all that there is to say, in a few sentences; it may quote the output's marks
	Settled  bool   // a Run's Boards are right, and the next would be empty or one that has been seen
	*Fault          // nil unless the outcome is Wrong
}

// A Fault is the first wrong cell of the first wrong board, and what explains it.
type Fault struct {
	Generation  int // steps from the first board of its game
	Row, Column int // from 0
	// Before is the generation before, or nil in generation 0. Expected follows from it, and Printed does not.
	Before, Expected, Printed Board

	Cause   Cause
	Rule    string  // if the cause is OtherRule
	Also    []Cause // the later causes that reproduce every board too
	Mistake string  // what the program does, as in "counts each cell among its own neighbours"; or ""
}

// Judge reads a program's saved output, in any usual encoding, and judges it. Its error is
// that of the options or of the context: an output that cannot be read has a Result.
func Judge(ctx context.Context, saved io.Reader, o Options) (Result, error) {
	printed, err := text.Decode(saved, maxBytes)
	if err != nil {
		return Result{Outcome: Unreadable, Sentence: fmt.Sprintf("It cannot be read: %v.", err)}, o.Validate()
	}
	if isBinary(printed) {
		return Result{Outcome: Unreadable, Sentence: "This is not text; save the program's output as a plain text file."}, o.Validate()
	}
	lines := strings.SplitAfterN(printed, "\n", maxLines+1)
	isCut := len(printed) >= maxBytes || len(lines) > maxLines
	if isCut {
		printed = strings.Join(lines[:max(len(lines)-1, 1)], "")
	}
	results, err := JudgeRuns(ctx, []Run{{Output: printed}}, o)
	if err != nil {
		return Result{}, err
	}
	if isCut {
		results[0].Sentence += " The output is very long, and only its start was read."
	}
	return results[0], nil
}

// isBinary reports whether a text has many control characters that no terminal has a use for.
func isBinary(printed string) bool {
	unused := 0
	for _, c := range []byte(printed) {
		if 0 < c && c < '\a' || '\x10' <= c && c < '\x1a' {
			unused++
		}
	}
	return unused > 2 && 200*unused > len(printed)
}

// A Run is what a program printed in one run.
type Run struct {
	Output string
	// Boards, unless it is 0, is how many boards of one game were asked for. Any that follow are not judged.
	Boards int
	// Given, unless it is nil, is the board that the program was told to start from.
	Given Board
}

// JudgeRuns judges several runs of one program. A cause must reproduce every board of them all.
func JudgeRuns(ctx context.Context, runs []Run, o Options) ([]Result, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	right := o.program()
	results := make([]Result, len(runs))
	var outputs []output // those that have a step to judge
	var indices []int    // of their runs
	anyWrong := false
	for i, run := range runs {
		out := o.read(ctx, run)
		if len(out.readings) == 0 {
			results[i] = Result{Outcome: Unreadable, Boards: out.boards, Sentence: out.fault}
			continue
		}
		outputs = append(outputs, out)
		indices = append(indices, i)
		if m := right.reproduces(ctx, out); m != nil {
			results[i] = rightResult(m)
			results[i].Settled = run.Boards > 0 && right.settles(m.layouts[0])
		} else {
			anyWrong = true
		}
	}
	if !anyWrong {
		return results, ctx.Err()
	}
	found := right.diagnose(ctx, outputs)
	for n, i := range indices {
		if results[i].Outcome == Right {
			continue
		}
		if len(found) == 0 {
			results[i] = o.unexplained(ctx, runs[i], outputs[n])
		} else {
			results[i] = o.wrongResult(right.firstFailure(ctx, *found[0].matches[n]), outputs[n], found)
		}
	}
	return results, ctx.Err()
}

// CountBoards returns how many boards of one game a run has printed so far.
func CountBoards(output string, o Options) int {
	readings := transcript.Read(output, o.Rows)
	if len(readings) == 0 {
		return 0
	}
	return len(firstGame(readings[0].Games))
}

func (o Options) program() program {
	table, _ := law.Of(o.Rule).TwoStateTable()
	p := program{table: table}
	if o.Edges != nil {
		p.edges = map[grid.Edges]edges{grid.Dead: deadEdges, grid.Torus: torus, grid.Open: openEdges}[*o.Edges]
	}
	return p
}

// firstGame returns the first game that has a step, or else the last.
func firstGame(games [][]transcript.Picture) []transcript.Picture {
	for _, game := range games {
		if len(game) > 1 {
			return game
		}
	}
	return games[len(games)-1]
}

// read finds the ways to read a run's output, and to lay out its games.
func (o Options) read(ctx context.Context, run Run) (out output) {
	all := transcript.Read(run.Output, o.Rows)
	if len(all) == 0 {
		return output{fault: noBoards(run.Output)}
	}
	out.boards = all[0].Boards
	out.fault = oneBoard(all[0])
	right := o.program()
	excusesFrozenEdges := func(l *layout) bool { return l.isUnlikelyBorder() && right.follow(ctx, l) == nil }
	for i, r := range all {
		if run.Boards > 0 {
			if r.Titled { // an exercise shows every generation
				continue
			}
			game := firstGame(r.Games)
			r.Games = [][]transcript.Picture{game[:min(len(game), run.Boards)]}
			r.Boards = len(r.Games[0])
		}
		laidOut := reading{Reading: r}
		for _, game := range r.Games {
			if len(game) > 1 {
				all := layouts(game, r.Style, image.Pt(o.Columns, o.Rows), run.Given)
				laidOut.games = append(laidOut.games, slices.DeleteFunc(all, excusesFrozenEdges))
			}
		}
		if slices.ContainsFunc(laidOut.games, func(game []*layout) bool { return len(game) == 0 }) {
			if i == 0 {
				out.fault = o.otherSize(r)
			}
		} else if len(laidOut.games) > 0 {
			out.readings = append(out.readings, laidOut)
		}
	}
	return out
}

// unexplained judges an output that neither the right program nor any mistake reproduces.
func (o Options) unexplained(ctx context.Context, run Run, out output) Result {
	right := o.program()
	unsized := Options{Rule: o.Rule, Edges: o.Edges}
	if o.Rows > 0 && run.Given == nil {
		if m := right.reproduces(ctx, unsized.read(ctx, run)); m != nil {
			if size := m.layouts[0].first.size(); !size.In(image.Rect(o.Columns-2, o.Rows-2, o.Columns+3, o.Rows+3)) {
				return Result{Outcome: Unreadable, Boards: m.Boards, Sentence: o.rightAtOtherSize(size)}
			}
		}
	}
	f := right.nearestFailure(ctx, out)
	hidesTorus := right.edges == torus && o.Rows == 0 && omitsRows(out) // whose height decides what is right
	if f != nil && run.Given == nil && (hidesTorus || !f.isBelievable(o.Rows > 0)) {
		f = nil
	}
	return o.wrongResult(f, out, nil)
}
