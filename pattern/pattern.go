// Package pattern holds cells at rest, and reads and writes the files that they
// are kept in.
//
// [Read] recognises RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell and apgcodes, and boards
// as programs print them, by their content: plain, gzipped or in a zip archive. It takes text as
// people save and paste it, and refuses, with the line and column, whatever it
// cannot read for certain. [Formats] lists the formats.
package pattern

import (
	"iter"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/rule"
)

// A Pattern is cells, the rule that they follow, and what their file says of them.
// The zero Pattern is an empty one under Life.
type Pattern struct {
	Cells      Cells
	Rule       *rule.Rule // nil means Life
	Generation *big.Int   // nil means 0
	Chance     *Chance    // nil means none

	Name     string
	Authors  []string
	Comments []string // one for each line

	// Canvas is the rectangle, dead cells included, that a picture or a grid was
	// drawn in. It is empty for the other formats, and is not written back.
	Canvas grid.Box

	// Warnings tell of anything in the file that was passed over, or that may not
	// have been read as its writer meant. They are not written back.
	Warnings []string
}

// Cells is the state, 0 to 255, of every cell of the plane. It is immutable, so a
// copy costs nothing, and the zero Cells is empty. A dense pattern takes about a
// bit a cell, and a repetitive one, read from a macrocell file, far less.
type Cells quad.Tree

func (c Cells) tree() quad.Tree { return quad.Tree(c) }

// Empty reports whether every cell is in state 0.
func (c Cells) Empty() bool { return c.tree().Empty() }

// Population returns the number of cells that are not in state 0.
func (c Cells) Population() *big.Int { return c.tree().Population() }

// Bounds returns the smallest box that holds all the cells that are not in state 0.
func (c Cells) Bounds() grid.Box { return c.tree().Bounds() }

// At returns the state of one cell.
func (c Cells) At(x, y int64) uint8 { return c.tree().At(x, y) }

// With returns the cells with one of them changed. For many, a [Builder] is faster.
func (c Cells) With(x, y int64, state uint8) Cells { return Cells(c.tree().With(x, y, state)) }

// Translate returns the cells moved right by dx and down by dy.
func (c Cells) Translate(dx, dy *big.Int) Cells { return Cells(c.tree().Translate(dx, dy)) }

// Clip returns the cells that lie on a grid.
func (c Cells) Clip(g grid.Grid) Cells { return Cells(c.tree().Clip(g)) }

// All yields, in reading order, each cell that is not in state 0 and is less than
// 2^60 from the origin along both axes. Check [Cells.Population] first: a macrocell
// file can hold more cells than could ever be listed.
func (c Cells) All() iter.Seq2[grid.Point, uint8] {
	return func(yield func(grid.Point, uint8) bool) {
		near := c.tree().Near()
		x, y := near.Origin()
		for run := range near.Runs() {
			for i := range run.Length {
				if !yield(grid.Point{X: x.Int64() + run.X + i, Y: y.Int64() + run.Y}, run.State) {
					return
				}
			}
		}
	}
}

// Draw returns a viewport's pixels in reading order, in time that follows their
// number. At scale 0 a pixel is the state of a cell. At larger scales it is the state
// of one of the live cells that it covers, or 0; past scale 6 a cell may show in
// the pixel next to its own.
func (c Cells) Draw(view grid.Viewport) []uint8 {
	pixels := make([]uint8, max(view.Width, 0)*max(view.Height, 0))
	if len(pixels) > 0 {
		c.tree().Draw(view, pixels)
	}
	return pixels
}

// A Builder makes [Cells] one cell at a time. The zero Builder is empty.
type Builder struct{ cells quad.Builder }

// Set gives a cell a state.
func (b *Builder) Set(x, y int64, state uint8) { b.cells.Set(x, y, state) }

// Cells returns what has been set, and leaves the builder empty.
func (b *Builder) Cells() Cells { return Cells(b.cells.Tree()) }
