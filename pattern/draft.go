package pattern

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
)

// A reader is what the formats share while one file is read. A format takes lines
// from it, and fills in the cells and whatever else its file gives.
type reader struct {
	Loader
	ctx     context.Context
	name    string
	in      *text.Scanner
	pattern Pattern
	cells   quad.Builder
	tree    quad.Tree // from a format that has no use for the builder
	held    int64     // bytes of text and nodes that are being kept

	timeline bool // a macrocell file has several roots
	inScript bool // a comment has opened a LifeViewer script

	ruleText     string
	ruleAt       place
	ruleMention  place      // of a remark that speaks of a rule
	embeddedRule *rule.Rule // defined in the file itself
	highestState uint8
	highestAt    place

	position  *[2]*big.Int // of the cell read as (0, 0), if the file gives one
	size      *[2]int64    // that the file declares, if it has a way to
	sizeAt    place
	centreBox bool // on a board, centre the live cells whatever their position
}

func (l Loader) readText(ctx context.Context, name string, in io.Reader) (*Pattern, error) {
	r := &reader{Loader: l, ctx: ctx, name: name, in: text.NewScanner(ctx, in, l.limit())}
	read, err := r.recognise()
	if err == nil {
		err = read(r)
	}
	// A fault in the file's packing explains whatever a format made of the stump.
	if err = cmp.Or(r.in.Err(), err); err != nil {
		return nil, err
	}
	if err := r.settle(); err != nil {
		return nil, err
	}
	p := r.pattern // a copy, so that the reader and its buffers can go
	return &p, nil
}

func (r *reader) warn(at place, format string, args ...any) {
	warning := Error{File: r.name, Line: at.line, Column: at.column, Err: fmt.Errorf(format, args...)}
	r.pattern.Warnings = append(r.pattern.Warnings, warning.Error())
}

// A file may make this much memory of cells, plus so much for each of its bytes.
// Spelling out a leaf takes four bytes or more, so only counts or packing can
// pass the limit, and they are stopped in a second and not when memory is full.
const (
	cellsAllowance = 512 << 20
	cellsPerByte   = 256
)

// checkMemory returns an error if what is held so far, and extra bytes, is too much.
func (r *reader) checkMemory(at place, extra float64) error {
	need := float64(r.cells.Bytes()+r.held) + extra
	if err := r.limit().Check("the pattern", need); err != nil {
		return at.errorf("%w", err)
	}
	if need > cellsAllowance+cellsPerByte*float64(r.in.BytesRead()) {
		return at.errorf("the pattern would take more than %d MiB, out of all proportion to its file; a macrocell file can hold such a pattern", cellsAllowance>>20)
	}
	return r.ctx.Err()
}

// hold accounts for a line that is kept in memory.
func (r *reader) hold(line text.Line) error {
	const overhead = 96
	r.held += int64(len(line.Text)) + overhead
	return r.checkMemory(place{line.Number, 1}, 0)
}

func (r *reader) sawState(state uint8, at place) {
	if state > r.highestState {
		r.highestState, r.highestAt = state, at
	}
}

// chosenRule returns the rule to use, as far as the file has been read.
func (r *reader) chosenRule() (*rule.Rule, error) {
	switch {
	case r.Rule != nil:
		return r.Rule, nil
	case r.embeddedRule != nil:
		return r.embeddedRule, nil
	case r.ruleAt == place{}:
		return rule.Life(), nil
	}
	chosen, err := r.Rules.Parse(r.ruleText)
	if err != nil {
		return nil, r.ruleAt.errorf("%w", err)
	}
	return chosen, nil
}

// settle gives the pattern its rule, its board and its place on it.
func (r *reader) settle() error {
	chosen, err := r.chosenRule()
	if err != nil {
		return err
	}
	if int(r.highestState) >= chosen.States() {
		return r.highestAt.errorf("this cell is in state %d, but the rule %v has only states 0 to %d", r.highestState, chosen, chosen.States()-1)
	}
	if r.Rule == nil && r.embeddedRule == nil && r.ruleAt == (place{}) && r.ruleMention != (place{}) {
		r.warn(r.ruleMention, "this remark mentions a rule, but the pattern itself gives none, so it is read as Life")
	}
	board := chosen.Grid()
	if r.Board != nil {
		if board, err = r.Board(board); err != nil {
			return err
		}
	}
	r.pattern.Rule, r.pattern.Generation = chosen.WithGrid(board), r.pattern.generation()
	if r.tree.Empty() {
		r.tree = r.cells.Tree()
	}
	r.checkDeclaredSize()
	own, _ := r.ownBoard() // a fault in it matters only if the file's rule is used
	if r.Board == nil && board == (grid.Grid{}) && own != board {
		r.warn(r.ruleAt, "the file asks for %s, which goes with its rule; add %v to the new rule to keep it", own.Describe(), own)
	}
	r.pattern.Cells = r.placed(Cells(r.tree), board, board == own)
	return nil
}

var errNoCells = errors.New("there is no pattern here")
