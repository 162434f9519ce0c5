package pattern

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/rule"
)

// Write writes a pattern. If the format cannot hold it, nothing is written.
// Three dimensions go only in RLE3, which is then also what RLE means, and in NPY.
func Write(out io.Writer, p *Pattern, f Format) error {
	w := &writer{Pattern: *p, out: bufio.NewWriterSize(out, 64<<10), box: p.Cells.Bounds()}
	w.Generation = cmp.Or(p.Generation, new(big.Int))
	if w.box.Empty() {
		w.box = grid.NewBox(0, 0, 0, 0)
	}
	w.keepLattice()
	switch highest := p.Cells.tree().MaxState(); {
	case f < 0 || int(f) >= len(formats) || formats[f].write == nil:
		return fmt.Errorf("%d is not a format", f)
	case w.Generation.Sign() < 0 && !w.Rule.Reversible():
		return errors.New("the generation is negative")
	case int(highest) >= w.Rule.States():
		return fmt.Errorf("a cell is in state %d, which the rule %v does not have", highest, w.Rule)
	case highest > 1 && !formats[f].manyStates:
		return errors.New("this format holds only two states; write the pattern as RLE or macrocell")
	}
	f, err := w.format3D(f)
	if err != nil {
		return err
	}
	if err := formats[f].checkSize(w); err != nil {
		return err
	}
	formats[f].write(w)
	return w.out.Flush() // it returns the first error of any write
}

// A writer is a pattern whose file is being written. Its Generation is never nil.
type writer struct {
	Pattern
	box grid.Box // round the cells; 0x0 at the origin if there are none
	out *bufio.Writer
	err error // of any write so far, which lets a long loop stop early
}

func (w *writer) write(b []byte) { _, w.err = w.out.Write(b) }

func (w *writer) linef(format string, args ...any) {
	_, w.err = fmt.Fprintf(w.out, format+"\n", args...)
}

func (w *writer) ruleIsLife() bool { return w.Rule.String() == rule.Life().String() }

// isDisplaced reports whether the pattern would come back elsewhere if its position were not written.
func (w *writer) isDisplaced() bool {
	return !w.Cells.Empty() && (w.box.X.Sign() != 0 || w.box.Y.Sign() != 0 || w.Rule.Grid().Edges() != grid.Open)
}

// maxListed limits the formats that spell out every cell, to files of a few gigabytes.
const maxListed = 1 << 31

// checkListable refuses a pattern whose cells are too many, or too far apart, to be listed.
func checkListable(w *writer) error {
	if population := w.Cells.Population(); population.Cmp(big.NewInt(maxListed)) > 0 {
		return fmt.Errorf("the pattern has %v cells, too many for this format; write it as macrocell", population)
	}
	if limit := big.NewInt(quad.MaxCoordinate); w.box.Width.Cmp(limit) > 0 || w.box.Height.Cmp(limit) > 0 {
		return errors.New("the pattern spans more than 2^60 cells, too many for this format; write it as macrocell")
	}
	return nil
}

// treeOffset returns where the origin of the cells' tree lies, from the corner of the bounding box.
func (w *writer) treeOffset() (dx, dy int64) {
	x, y := w.Cells.tree().Origin()
	return x.Sub(x, w.box.X).Int64(), y.Sub(y, w.box.Y).Int64()
}

// runs yields the live runs, placed from the corner of the bounding box, until a write fails.
func (w *writer) runs() iter.Seq[quad.Run] {
	return func(yield func(quad.Run) bool) {
		dx, dy := w.treeOffset()
		for run := range w.Cells.tree().Runs() {
			run.X, run.Y = run.X+dx, run.Y+dy
			if w.err != nil || !yield(run) {
				return
			}
		}
	}
}
