package pattern

import (
	"fmt"
	"iter"
	"math/big"
	"strconv"

	"lifelab.example/life/grid"
)

// This file writes a whole board as rows of states, for a spreadsheet or a student's own array.

// wholeBoard returns the board or, along an axis on which that has no end, the cells' bounding box. It is never empty.
func (w *writer) wholeBoard() grid.Box {
	board := w.Rule.Grid()
	width, height := board.Size()
	box := w.box
	if w.Cells.Empty() {
		box = grid.NewBox(0, 0, 1, 1)
	}
	if width > 0 {
		box.X, box.Width = big.NewInt(board.Corner().X), big.NewInt(width)
	}
	if height > 0 {
		box.Y, box.Height = big.NewInt(board.Corner().Y), big.NewInt(height)
	}
	return box
}

// checkWholeBoard refuses a board that is too large to spell out, or cells that are not all on it.
func checkWholeBoard(w *writer) error {
	box := w.wholeBoard()
	if area := new(big.Int).Mul(box.Width, box.Height); area.Cmp(big.NewInt(maxPictureArea)) > 0 {
		return fmt.Errorf("a board of %vx%v is too large to write cell by cell; write it as RLE or macrocell", box.Width, box.Height)
	}
	if board := w.Rule.Grid(); w.Cells.Clip(board).Population().Cmp(w.Cells.Population()) != 0 {
		return fmt.Errorf("some cells are outside %s, which is all that this format holds", board.Describe())
	}
	return nil
}

// boardRows yields the rows of the whole board, until a write fails.
func (w *writer) boardRows() iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		const bandCells = 1 << 20
		box := w.wholeBoard()
		width, height := int(box.Width.Int64()), int(box.Height.Int64())
		for top, band := 0, max(bandCells/width, 1); top < height && w.err == nil; top += band {
			y := new(big.Int).Add(box.Y, big.NewInt(int64(top)))
			states := w.Cells.Draw(grid.Viewport{X: box.X, Y: y, Width: width, Height: min(band, height-top)})
			for ; len(states) > 0; states = states[width:] {
				if !yield(states[:width]) {
					return
				}
			}
		}
	}
}

func appendStates(line []byte, states []uint8, separator string) []byte {
	for x, state := range states {
		if x > 0 {
			line = append(line, separator...)
		}
		line = strconv.AppendUint(line, uint64(state), 10)
	}
	return line
}

// writeSeparated returns the writer of a line for each row, with a separator between its states.
func writeSeparated(separator string) func(*writer) {
	return func(w *writer) {
		var line []byte
		for row := range w.boardRows() {
			line = append(appendStates(line[:0], row, separator), '\n')
			w.write(line)
		}
	}
}

func writeJSON(w *writer) {
	var line []byte
	before := "[["
	for row := range w.boardRows() {
		line = append(appendStates(append(line[:0], before...), row, ", "), ']')
		w.write(line)
		before = ",\n ["
	}
	w.linef("]")
}
