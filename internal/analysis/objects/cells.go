// Package objects finds the objects among the cells of a two-state rule of range 1: it
// parts them, proves that each repeats and that none will meet, and names them.
//
// Objects are small and what matters is which cell causes which, so this package,
// unlike the engines, works on sorted lists of cells.
package objects

import (
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A view is what one place sees of a list of cells.
type view struct {
	at    grid.Point
	alive law.Set
	next  [3]int // for each row, the index after its last cell in view
}

// index returns where in the list the cell is that a bit of alive stands for.
func (v *view) index(bit int) int {
	row := 2 - bit/3
	toTheRight := v.alive >> (bit / 3 * 3) & (2<<(bit%3) - 1)
	return v.next[row] - bits.OnesCount16(uint16(toTheRight))
}

// sweep visits, in reading order, each place that has a live cell in its block.
func sweep(c geometry.Cells, visit func(*view)) {
	var v view
	var ends [3]int
	for top := 0; top < len(c); v.at.Y++ {
		if top == 0 && ends[2] == 0 || c[top].Y > v.at.Y+1 {
			v.at.Y = c[top].Y - 1
		}
		end := top
		for row := range ends {
			for v.next[row] = end; end < len(c) && c[end].Y == v.at.Y+int64(row)-1; {
				end++
			}
			ends[row] = end
		}
		sweepRow(c, &v, ends, visit)
		top = ends[0]
	}
}

func sweepRow(c geometry.Cells, v *view, ends [3]int, visit func(*view)) {
	const keep = 0b110_110_110
	for v.alive = 0; ; v.at.X++ {
		if v.alive = v.alive << 1 & keep; v.alive == 0 { // jump to the next cell
			found := false
			for row, i := range v.next {
				if i < ends[row] && (!found || c[i].X-1 < v.at.X) {
					v.at.X, found = c[i].X-1, true
				}
			}
			if !found {
				return
			}
		}
		for row, i := range v.next {
			if i < ends[row] && c[i].X == v.at.X+1 {
				v.alive |= 1 << (6 - 3*row)
				v.next[row]++
			}
		}
		visit(v)
	}
}
