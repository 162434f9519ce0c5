package pattern

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
)

// A draft is a pattern whose file is being read. A format's reader takes lines from it,
// and fills in the cells and whatever else its file gives. Readers return no errors:
// the draft keeps the first one, and from then on scan gives no more lines.
type draft struct {
	Loader
	ctx  context.Context
	name string // of the file, for warnings
	in   *text.Scanner
	err  error
	held int64 // bytes of text and nodes that are kept in memory, apart from cells

	idleLines int64 // how many empty lines and comments have been scanned

	pattern    Pattern
	cells      quad.Builder
	tree       quad.Tree // the cells, from a format that builds its own tree
	highest    cellState // the first cell that is in the highest state so far
	endMarked  bool      // the cells ended with a mark, such as RLE's "!"
	endsInRows bool      // the cells were a grid, so any later rows are another board
	inScript   bool      // a comment has opened a LifeViewer script, and none has closed it

	ruleText     token         // the rule that the file names, if any
	ruleMention  place         // of the last comment or prose that speaks of a rule other than Life
	ruleSections []ruleSection // the rule files that the file holds
	embeddedRule *rule.Rule    // from a @RULE section in the file

	// What the survey found above the cells, for the reader.
	firstCellsLine int       // the number of the first line of cells
	blankAbove     int64     // how many blank lines stand just above that
	sizes          []int64   // the numbers on lines of their own above a picture or a grid
	sizesAt        place     // of the last such line
	heading        text.Line // that names the columns of a list of positions

	box              grid.Grid // the board of a file of three dimensions, whose cells are read from its corner
	canvas           canvas
	fromCorner       bool         // positions are an array's indices, which on a board count from its corner
	mayBeFromCorner  bool         // they are called x and y, which could count from either
	originX, originY *big.Int     // where the cell read as (0, 0) belongs; nil if the file gives no position
	size             declaredSize // zero unless the file has a header that gives one
	isAtSecondStep   bool         // the file says that its rule's second step comes next
	generationAt     place        // of the generation, if the file gives one
	alwaysCentre     bool         // on a board, centre the live cells whatever their position
}

// readFile reads a pattern from anything but a zip archive.
func (l Loader) readFile(ctx context.Context, name string, in io.Reader) (*Pattern, error) {
	d := &draft{Loader: l, ctx: ctx, name: name, in: text.NewScanner(ctx, in, l.limit())}
	if f := recognise(d); d.err == nil {
		f.read(d)
		d.readTrailer()
		d.useRuleSections()
	}
	// Damaged packing comes first, since it explains whatever the reader made of the rest.
	if err := cmp.Or(d.in.Err(), d.err); err != nil {
		return nil, err
	}
	return d.finish()
}

// scan moves to the next line, and reports whether there is one and no error.
func (d *draft) scan() bool {
	if d.err != nil || !d.in.Scan() {
		return false
	}
	if d.in.IsIdle() {
		d.idleLines++
		if d.idleLines > max(idleAllowance, idleLinesPerByte*d.in.BytesRead()) {
			d.fail(place{d.in.Line().Number, 1}, "it unpacks to more than %d empty lines and comments, out of all proportion to its size; if it is real, unpack it first", idleAllowance)
		}
	}
	return d.err == nil
}

// A line costs far more to read than a byte, so packed lines without cells have a limit of their own.
const (
	idleAllowance    = 250_000
	idleLinesPerByte = 10
)

// scanBody is scan for the lines of the cells: it stops before one that cannot belong to them.
func (d *draft) scanBody() bool {
	more := d.scan()
	if more && endsBody(d.in.Line()) {
		d.in.PutBack(d.in.Line())
		return false
	}
	return more
}

// check keeps err, which may be nil, unless there is an earlier error.
func (d *draft) check(err error) {
	if d.err == nil {
		d.err = err
	}
}

func (d *draft) fail(at place, format string, args ...any) { d.check(at.errorf(format, args...)) }

func (d *draft) warn(at place, format string, args ...any) {
	warning := Error{File: d.name, Line: at.line, Column: at.column, Err: fmt.Errorf(format, args...)}
	d.pattern.Warnings = append(d.pattern.Warnings, warning.Error())
}

// A file may make this much memory of cells, plus so much for each of its bytes.
// Spelling out a leaf takes four bytes or more, so only counts or packing can
// pass the limit, and they are stopped in a second and not when memory is full.
const (
	cellsAllowance = 512 << 20
	cellsPerByte   = 256
)

// checkMemoryAt fails, at an index of a line, if the memory in use plus extra bytes
// is too much. It also fails once the context is done.
func (d *draft) checkMemoryAt(line *text.Line, index int, extra float64) {
	need := float64(d.cells.Bytes()+d.held+d.in.BufferBytes()) + extra
	if err := d.limit().Check("the pattern", need); err != nil {
		d.fail(placeOf(*line, index), "%w", err)
	} else if need > cellsAllowance+cellsPerByte*float64(d.in.BytesRead()) {
		d.fail(placeOf(*line, index), "the pattern would take more than %d MiB, out of all proportion to its file; a macrocell file can hold such a pattern", cellsAllowance>>20)
	}
	d.check(parallel.Poll(d.ctx))
}

// checkMemory is checkMemoryAt for the first column of a line, with nothing extra.
func (d *draft) checkMemory(line text.Line) { d.checkMemoryAt(&text.Line{Number: line.Number}, 0, 0) }

// hold counts a line that is kept in memory against the limit.
func (d *draft) hold(line text.Line) {
	const overhead = 96
	d.held += int64(len(line.Text)) + overhead
	d.checkMemory(line)
}

// A cellState is a state, and where in the file a cell has it.
type cellState struct {
	state uint8
	at    place
}

// noteState remembers the highest state, for finish to check once the rule is known.
func (d *draft) noteState(cell cellState) {
	if cell.state > d.highest.state {
		d.highest = cell
	}
}

// A place is a line and a column of the file being read. The zero place is nowhere.
type place struct{ line, column int }

func (at place) isSet() bool { return at != place{} }

// placeOf returns the place of the byte at an index of a line's text.
func placeOf(line text.Line, index int) place { return place{line.Number, line.Column(index)} }

// startOf returns the place of a line's text, after any indentation.
func startOf(line text.Line) place { return placeOf(line.Trimmed(), 0) }

// errorf makes an Error, to which the Loader adds the file's name.
func (at place) errorf(format string, args ...any) error {
	return &Error{Line: at.line, Column: at.column, Err: fmt.Errorf(format, args...)}
}

// A token is a piece of the file that is kept with its place, for a later message.
type token struct {
	text string
	at   place
}

// excerpt quotes the start of a text.
func excerpt(s []byte) string { return text.Excerpt(s, 30) }
