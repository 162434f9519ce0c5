package pattern

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/rule"
)

// A Format is a way to write a pattern. Each keeps the name, authors, comments,
// rule, position and generation, in comment lines where it has no other place.
type Format int

// The formats. Only RLE and Macrocell hold more than two states.
const (
	RLE       Format = iota // .rle
	Plaintext               // .cells
	Life105                 // .lif, as pictures
	Life106                 // .lif, as a list of cells
	Macrocell               // .mc, for patterns of any size
)

// Write writes a pattern. If the format cannot hold it, nothing is written.
func Write(out io.Writer, p *Pattern, f Format) error {
	w := &writer{Pattern: *p, out: bufio.NewWriterSize(out, 64<<10), box: p.Cells.Bounds()}
	if w.Rule == nil {
		w.Rule = rule.Life()
	}
	if w.box.Empty() {
		w.box = grid.NewBox(0, 0, 0, 0)
	}
	switch highest := p.Cells.tree().MaxState(); {
	case f < RLE || f > Macrocell:
		return fmt.Errorf("%d is not a format", f)
	case w.generation().Sign() < 0:
		return errors.New("the generation is negative")
	case int(highest) >= w.Rule.States():
		return fmt.Errorf("a cell is in state %d, which the rule %v does not have", highest, w.Rule)
	case highest > 1 && f != RLE && f != Macrocell:
		return errors.New("this format holds only two states; write the pattern as RLE or macrocell")
	}
	write := [...]func() error{
		RLE: w.writeRLE, Plaintext: w.writePlaintext, Life105: w.writeLife105, Life106: w.writeLife106, Macrocell: w.writeMacrocell,
	}[f]
	if err := write(); err != nil {
		return err
	}
	return w.out.Flush() // it returns the first error of any write
}

// A writer is what the formats share while one file is written.
type writer struct {
	Pattern
	box grid.Box
	out *bufio.Writer
	err error // lets a long loop stop early
}

func (w *writer) bytes(b []byte) { _, w.err = w.out.Write(b) }

func (w *writer) line(s string) { _, w.err = w.out.WriteString(s + "\n") }

// isDisplaced reports whether the pattern would come back elsewhere if its position were not written.
func (w *writer) isDisplaced() bool {
	return !w.Cells.Empty() && (w.box.X.Sign() != 0 || w.box.Y.Sign() != 0 || w.Rule.Grid().Edges() != grid.Open)
}

// maxListed limits the formats that spell out every cell, to files of a few gigabytes.
const maxListed = 1 << 31

func (w *writer) checkListable() error {
	if population := w.Cells.Population(); population.Cmp(big.NewInt(maxListed)) > 0 {
		return fmt.Errorf("the pattern has %v cells, too many for this format; write it as macrocell", population)
	}
	if limit := big.NewInt(quad.MaxCoordinate); w.box.Width.Cmp(limit) > 0 || w.box.Height.Cmp(limit) > 0 {
		return errors.New("the pattern spans more than 2^60 cells, too many for this format; write it as macrocell")
	}
	return nil
}

// runs yields the live runs, placed from the corner of the bounding box, until a write fails.
func (w *writer) runs() iter.Seq[quad.Run] {
	return func(yield func(quad.Run) bool) {
		x, y := w.Cells.tree().Origin()
		dx, dy := x.Sub(x, w.box.X).Int64(), y.Sub(y, w.box.Y).Int64()
		for run := range w.Cells.tree().Runs() {
			run.X, run.Y = run.X+dx, run.Y+dy
			if w.err != nil || !yield(run) {
				return
			}
		}
	}
}
