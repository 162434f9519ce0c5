package check

import (
	"fmt"
	"image"
	"math/big"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/check/transcript"
	"lifelab.example/life/internal/analysis/why"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/pattern"
)

func noBoards(output string) string {
	if strings.TrimSpace(output) == "" {
		return "There is no output."
	}
	return "No boards were found; a board is rows of two marks, or of one mark and spaces."
}

func oneBoard(r transcript.Reading) string {
	if len(r.Games) > 1 {
		return fmt.Sprintf("Each of the %d games shows only one board, and it takes two to judge a step.", len(r.Games))
	}
	return strings.Join(append([]string{"Only one board was found, and it takes two to judge a step."}, r.Notes...), " ")
}

func (o Options) otherSize(r transcript.Reading) string {
	across, down := axes(firstGame(r.Games), r.Style)
	if o.Rows == 0 {
		return "The boards are too small to show their size; --size gives it."
	}
	return fmt.Sprintf("The boards seem to be %dx%d, and not %dx%d; --size gives the columns and then the rows.", across.length, down.length, o.Columns, o.Rows)
}

func (o Options) rightAtOtherSize(size image.Point) string {
	return fmt.Sprintf("The boards would be right at %dx%d, but are not %dx%d; --size gives the columns and then the rows.", size.X, size.Y, o.Columns, o.Rows)
}

// notes returns the sentences on what was assumed in a match.
func (m match) notes() []string {
	notes := slices.Clone(m.Notes)
	for _, l := range m.layouts {
		if l.note != "" && !slices.Contains(notes, l.note) {
			notes = append(notes, l.note)
		}
	}
	return notes
}

func rightResult(m *match) Result {
	sentence := fmt.Sprintf("Each of the %d boards follows from the one before.", m.Boards)
	if len(m.Games) > 1 {
		sentence = fmt.Sprintf("Each of the %d boards follows from the one before, in %d games.", m.Boards, len(m.Games))
	}
	return Result{Outcome: Right, Boards: m.Boards, Sentence: strings.Join(append([]string{sentence}, m.notes()...), " ")}
}

// wrongResult describes a failure, and the mistakes that were found. Without a wrong cell to show, the output is unreadable.
func (o Options) wrongResult(f *failure, out output, found []diagnosis) Result {
	if f == nil || len(f.wrong) == 0 {
		sentence := "The boards do not follow from each other as they were read, but their size and place are in doubt; --size helps, and so does a mark for dead cells."
		if out.boards == 1 {
			sentence = "Only one board was found, and it takes two to judge a step; if there are several with nothing between them, --size parts them."
		}
		return Result{Outcome: Unreadable, Boards: out.boards, Sentence: sentence}
	}
	cell := f.wrong[0]
	fault := &Fault{Generation: f.generation, Row: cell.Y, Column: cell.X, Expected: f.expected, Printed: f.printed, Cause: Unknown}
	sentences := []string{o.describeCell(f)}
	if f.generation > 0 {
		fault.Before = f.before.shown()
	}
	if l := f.layouts[f.game]; f.generation == 1 && f.printed.equal(fault.Before) && transcript.Alike(l.pictures, transcript.Picture.Population) {
		sentences = append(sentences, "The board did not change at all.")
	}
	if shift, ok := shiftOf(f.expected, f.printed); ok && f.generation == 0 && len(found) == 0 {
		sentences = append(sentences, describeShift(shift))
	} else if len(found) == 0 {
		sentences = append(sentences, "None of the usual mistakes explains every board.")
	} else {
		fault.Cause, fault.Rule, fault.Mistake = found[0].cause, found[0].rule, found[0].words
		sentences = append(sentences, "Every board is explained if the program "+found[0].words+".")
		if l := f.layouts[f.game]; fault.Cause == FrozenEdges && o.Rows == 0 && hasDeadRing(l) {
			sentences = append(sentences, fmt.Sprintf("If that ring is only a border, round a board of %dx%d, the program may be right; --size settles that.",
				l.window.Dx()-border, l.window.Dy()-border))
		}
		var others []string
		for _, d := range found[1:] {
			fault.Also = append(fault.Also, d.cause)
			others = append(others, strings.TrimSpace(string(d.cause)+" "+d.rule))
		}
		if len(others) > 0 {
			sentences = append(sentences, "These boards cannot tell that from "+english.WordSeries(others, "or")+", which would explain them too.")
		}
	}
	return Result{Outcome: Wrong, Boards: f.Boards, Sentence: strings.Join(append(sentences, f.notes()...), " "), Fault: fault}
}

// hasDeadRing reports whether no picture has a live cell on the board's outer ring.
func hasDeadRing(l *layout) bool {
	return !slices.ContainsFunc(l.pictures, func(p transcript.Picture) bool { return !p.Live.In(l.window.Inset(1)) })
}

// shiftOf returns the move of at most one row and one column that turns a board into another, if there is one.
func shiftOf(from, to Board) (shift image.Point, ok bool) {
	for shift.Y = -1; shift.Y <= 1; shift.Y++ {
		for shift.X = -1; shift.X <= 1; shift.X++ {
			if from.cut(image.Rectangle{Max: from.size()}.Sub(shift)).equal(to) {
				return shift, true
			}
		}
	}
	return shift, false
}

func describeShift(shift image.Point) string {
	moves := []string{map[int]string{-1: "one row up", 1: "one row down"}[shift.Y], map[int]string{-1: "one column left", 1: "one column right"}[shift.X]}
	moves = slices.DeleteFunc(moves, func(move string) bool { return move == "" })
	return "The start is shifted " + english.WordSeries(moves, "and") + ", as when positions are counted from 1; the exercise counts them from 0."
}

// describeCell says where the first wrong cell is, and what the rule makes of it.
func (o Options) describeCell(f *failure) string {
	cell := f.wrong[0]
	where := fmt.Sprintf("Generation %d", f.generation)
	if len(f.layouts) > 1 {
		where += fmt.Sprintf(" of game %d", f.game+1)
	}
	where += fmt.Sprintf(" has %s wrong", notation.Counted(int64(len(f.wrong)), "cell"))
	states := [2]string{"dead", "alive"}
	printed := f.printed[cell.Y][cell.X]
	if f.generation == 0 {
		return fmt.Sprintf("%s: row %d, column %d is printed %s, but was given as %s.", where, cell.Y, cell.X, states[printed], states[1-printed])
	}
	return fmt.Sprintf("%s: row %d, column %d is printed %s, but it was %s.", where, cell.Y, cell.X, states[printed], o.explain(f.before, cell))
}

// explain returns the clause of the rule that decides a cell's next state.
func (o Options) explain(before run, cell image.Point) string {
	var around pattern.Builder
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			around.Set(int64(dx), int64(dy), before.edges.at(before.cells, before.margin+cell.X+dx, before.margin+cell.Y+dy))
		}
	}
	zero := new(big.Int)
	_, clause := why.Cell(&pattern.Pattern{Cells: around.Cells(), Rule: o.Rule.WithGrid(grid.Grid{}), Generation: zero}, zero, zero)
	return strings.Replace(clause, ": ", ", so it ", 1)
}
