package render

import (
	"image"
	"image/gif"
	"io"
	"math/big"
	"slices"
	"time"

	"lifelab.example/life/grid"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// A Diagram is a space-time diagram: generations of a rule of one dimension, each under the last.
// However wide they are, it keeps no more than about MaxColumns bytes for each.
type Diagram struct {
	Rule       *rule.Rule
	MaxColumns int // at least 2; neighbouring cells share a column if they would take more

	rows  []diagramRow
	reach grid.Box // of the board, or of all the rows' cells
}

// A diagramRow is the states of some columns, each of which covers 2^scale cells.
type diagramRow struct {
	first  *big.Int // the number of its first column; column 0 starts at x = 0
	scale  uint
	states []uint8
}

// Add draws the cells as the next row.
func (d *Diagram) Add(cells pattern.Cells) {
	box := cells.Bounds()
	d.reach = d.reach.Union(box).Union(d.Rule.Grid().Box())
	if box.Empty() {
		d.rows = append(d.rows, diagramRow{})
		return
	}
	first, columns, scale := d.layOut(box)
	states := cells.Draw(grid.Viewport{X: new(big.Int).Lsh(first, scale), Y: box.Y, Scale: scale, Width: columns, Height: 1})
	d.rows = append(d.rows, diagramRow{first, scale, states})
}

// layOut returns the narrowest columns of which MaxColumns cover a box.
func (d *Diagram) layOut(box grid.Box) (first *big.Int, columns int, scale uint) {
	right := new(big.Int).Add(box.X, box.Width)
	right.Sub(right, big.NewInt(1))
	for ; ; scale++ {
		first = new(big.Int).Rsh(box.X, scale)
		last := new(big.Int).Rsh(right, scale)
		if last.Sub(last, first).Cmp(big.NewInt(int64(d.MaxColumns))) < 0 {
			return first, int(last.Int64()) + 1, scale
		}
	}
}

// Pattern returns a pattern to make the picture of, with a cell for each column of each row, and the box
// that it fills. It also returns how many cells of the line share a column, as a power of two.
func (d *Diagram) Pattern() (p *pattern.Pattern, box grid.Box, scale uint) {
	first, columns := new(big.Int), 1
	if !d.reach.Empty() {
		first, columns, scale = d.layOut(d.reach)
	}
	g, _ := grid.New(d.Rule.Grid().Edges(), int64(columns), 1) // it is no larger than the rule's own
	left := g.Corner().X
	var cells pattern.Builder
	for y, row := range d.rows {
		if row.states == nil {
			continue
		}
		// This is the row's first column, counted in its own columns from the left of the diagram.
		start := new(big.Int).Lsh(first, scale-row.scale)
		offset := start.Sub(row.first, start)
		shift := min(scale-row.scale, 62)
		within := new(big.Int).And(offset, big.NewInt(1<<shift-1)).Int64()
		x := left + offset.Rsh(offset, scale-row.scale).Int64()
		for i, state := range row.states {
			if state != 0 {
				cells.Set(x+(within+int64(i))>>shift, int64(y), state)
			}
		}
	}
	return &pattern.Pattern{Cells: cells.Cells(), Rule: d.Rule.WithGrid(g)}, grid.NewBox(left, 0, int64(columns), int64(len(d.rows))), scale
}

// UnrollingGIF writes a film of a diagram as it grows. Each frame adds a strip under the last.
func (f Frame) UnrollingGIF(w io.Writer, p *pattern.Pattern, frameTime time.Duration) error {
	const maxStrips, lastTime = 100, 2 * time.Second
	whole := f.Image(p.Cells)
	height := (f.view.Height + maxStrips - 1) / maxStrips * f.cellSize
	// The first has the picture's size, so that it wipes the rest when the film starts again.
	first := image.NewPaletted(whole.Rect, whole.Palette)
	copy(first.Pix, whole.Pix[:height*whole.Stride])
	strips := []*image.Paletted{first}
	for top := height; top < whole.Rect.Dy(); top += height {
		strips = append(strips, whole.SubImage(image.Rect(0, top, whole.Rect.Dx(), top+height)).(*image.Paletted))
	}
	delays := slices.Repeat([]int{int(NearestFrameTime(frameTime) / gifTick)}, len(strips))
	delays[len(delays)-1] += int(lastTime / gifTick)
	return gif.EncodeAll(w, &gif.GIF{Image: strips, Delay: delays})
}
