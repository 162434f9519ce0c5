package cli

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"lifelab.example/life/internal/analysis/check"
	"lifelab.example/life/internal/base/notation"
)

// A verdict is that on one file, or on one case of a program.
type verdict struct {
	name         string
	typed        []string // in a case
	typedInWords string
	check.Result
}

// A checkReport is all that "life check" has found.
type checkReport struct {
	verdicts []verdict
	noun     string // "file" or "case"
	isSingle bool   // one file was named
}

func (r checkReport) count(outcome check.Outcome) (n int) {
	for _, v := range r.verdicts {
		if v.Outcome == outcome {
			n++
		}
	}
	return n
}

func (a *app) printCheck(ctx context.Context, r checkReport, csvPath string) (err error) {
	if csvPath != "" {
		err = a.writeCSV(ctx, csvPath, r.table())
	}
	switch {
	case a.json:
		return errors.Join(err, a.printJSON(r.object()))
	case csvPath == "-": // the table has taken standard output
		return errors.Join(err, printTable(a.errOut, r.lines()))
	}
	return errors.Join(err, printTable(a.out, r.lines()))
}

// oneLine keeps a name to its own line and column, and from acting on a terminal.
func oneLine(name string) string {
	return strings.NewReplacer("\n", "\ufffd", "\t", "\ufffd").Replace(notation.Printable(name))
}

// lines returns one file's verdict in full, or else a line for each and their sum. A program's first wrong case is shown in full too.
func (r checkReport) lines() (lines []string) {
	if r.isSingle {
		return r.verdicts[0].inFull(oneLine(r.verdicts[0].name) + ": " + string(r.verdicts[0].Outcome))
	}
	for _, v := range r.verdicts {
		lines = append(lines, fmt.Sprintf("%s\t%s\t%s", oneLine(v.name), v.Outcome, oneLine(v.inBrief())))
	}
	var counts []string
	for _, outcome := range []check.Outcome{check.Right, check.Wrong, check.Unreadable} {
		if n := r.count(outcome); n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", outcome))
		}
	}
	lines = append(lines, "", notation.Counted(int64(len(r.verdicts)), r.noun)+": "+strings.Join(counts, ", ")+".")
	if i := slices.IndexFunc(r.verdicts, func(v verdict) bool { return v.typed != nil && v.Fault != nil }); i >= 0 {
		v := r.verdicts[i]
		lines = append(lines, "")
		lines = append(lines, v.inFull(wrapped(fmt.Sprintf("In %q, the program was given %s.", v.name, v.typedInWords)))...)
	}
	return lines
}

func (v verdict) inBrief() string {
	if v.Fault == nil {
		return v.Sentence
	}
	causes := strings.TrimSpace(string(v.Cause) + " " + v.Rule)
	for _, cause := range v.Also {
		causes += ", or " + string(cause)
	}
	return fmt.Sprintf("generation %d, row %d, column %d: %s", v.Generation, v.Row, v.Column, causes)
}

func (v verdict) inFull(heading string) []string {
	lines := []string{heading, wrapped(oneLine(v.Sentence))}
	if v.Fault != nil {
		lines = append(append(lines, ""), sideBySide(v.Fault)...)
	}
	return lines
}

// sideBySide draws the wrong board beside the right one and the one before, with the
// wrong cell in brackets. Of boards too large for that, it draws the part round the cell.
func sideBySide(f *check.Fault) []string {
	const side = 10
	type panel struct {
		title string
		board check.Board
	}
	panels := []panel{{"given", f.Expected}, {"was printed as", f.Printed}}
	if f.Before != nil {
		panels = []panel{{fmt.Sprint("generation ", f.Generation-1), f.Before}, {"should become", f.Expected}, panels[1]}
	}
	whole := image.Rect(0, 0, len(f.Printed[0]), len(f.Printed))
	left, top := max(min(f.Column-side/2, whole.Dx()-side), 0), max(min(f.Row-side/2, whole.Dy()-side), 0)
	shown := image.Rect(left, top, left+side, top+side).Intersect(whole)

	lines := []string{"   ", "   "}
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		lines = append(lines, fmt.Sprintf("%3d", y))
	}
	for _, p := range panels {
		column := []string{" " + p.title, ""}
		for x := shown.Min.X; x < shown.Max.X; x++ {
			column[1] += fmt.Sprintf("%2d", x%10)
		}
		for y := shown.Min.Y; y < shown.Max.Y; y++ {
			row := []byte(strings.Repeat(" ", 2*shown.Dx()+1))
			for i, state := range p.board[y][shown.Min.X:shown.Max.X] {
				row[2*i+1] = ".#"[state]
			}
			if at := 2 * (f.Column - shown.Min.X); y == f.Row {
				row[at], row[at+2] = '[', ']'
			}
			column = append(column, string(row))
		}
		for i, text := range column {
			lines[i] += fmt.Sprintf(" %-*s", max(2*shown.Dx()+3, 17), text)
		}
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	if shown != whole {
		lines = append(lines, "", fmt.Sprintf("These are columns %d to %d of a %dx%d board.", shown.Min.X, shown.Max.X-1, whole.Dx(), whole.Dy()))
	}
	return lines
}

func (r checkReport) table() [][]string {
	rows := [][]string{{"file", "outcome", "boards", "generation", "row", "column", "cause", "rule", "sentence"}}
	for _, v := range r.verdicts {
		cell := make([]string, 5)
		if v.Fault != nil {
			cell = []string{strconv.Itoa(v.Generation), strconv.Itoa(v.Row), strconv.Itoa(v.Column), string(v.Cause), v.Rule}
		}
		rows = append(rows, slices.Concat([]string{oneLine(v.name), string(v.Outcome), strconv.Itoa(v.Boards)}, cell, []string{oneLine(v.Sentence)}))
	}
	return rows
}

// object returns what --json prints. The keys of a wrong cell are null where there is none.
func (r checkReport) object() any {
	type result struct {
		File       string        `json:"file"`
		Outcome    check.Outcome `json:"outcome"`
		Boards     int           `json:"boards"`
		Generation *int          `json:"generation"`
		Row        *int          `json:"row"`
		Column     *int          `json:"column"`
		Cause      *check.Cause  `json:"cause"`
		Rule       string        `json:"rule,omitempty"`
		Also       []check.Cause `json:"also,omitempty"`
		Sentence   string        `json:"sentence"`
		Input      []string      `json:"input,omitempty"`
	}
	var results []result
	for _, v := range r.verdicts {
		one := result{File: v.name, Outcome: v.Outcome, Boards: v.Boards, Sentence: v.Sentence, Input: v.typed}
		if f := v.Fault; f != nil {
			one.Generation, one.Row, one.Column = &f.Generation, &f.Row, &f.Column
			one.Cause, one.Rule, one.Also = &f.Cause, f.Rule, f.Also
		}
		results = append(results, one)
	}
	return map[string]any{"results": results}
}
