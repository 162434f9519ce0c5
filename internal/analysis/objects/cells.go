// Package objects finds the objects among cells: it separates them, proves that each repeats and that none
// will meet, and names them. It takes rules with two states and range 1, Generations and Larger than Life.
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

// A neighbourhood is the 3x3 block around one place, in a list of cells.
type neighbourhood struct {
	at    grid.Point
	alive law.Set
	next  [3]int // for each of its rows, the list's index after the last cell up to its right side
}

// index returns where in the list the cell is that a bit of alive stands for.
func (n *neighbourhood) index(bit int) int {
	row := 2 - bit/3
	toTheRight := n.alive >> (bit / 3 * 3) & (2<<(bit%3) - 1)
	return n.next[row] - bits.OnesCount16(uint16(toTheRight))
}

// eachNeighbourhood visits, in reading order, each neighbourhood that has a live cell.
func eachNeighbourhood(c geometry.Cells, visit func(*neighbourhood)) {
	var n neighbourhood
	var ends [3]int // for each row, the index after its last cell
	for top := 0; top < len(c); n.at.Y++ {
		if top == 0 && ends[2] == 0 || c[top].Y > n.at.Y+1 { // at the start, or after empty rows
			n.at.Y = c[top].Y - 1
		}
		end := top
		for row := range ends {
			n.next[row] = end
			for end < len(c) && c[end].Y == n.at.Y+int64(row)-1 {
				end++
			}
			ends[row] = end
		}
		n.slide(c, ends, visit)
		top = ends[0]
	}
}

// slide moves the neighbourhood along its row, and visits it wherever it has a live cell.
func (n *neighbourhood) slide(c geometry.Cells, ends [3]int, visit func(*neighbourhood)) {
	const leftColumns = 0b110_110_110
	for n.alive = 0; ; n.at.X++ {
		n.alive = n.alive << 1 & leftColumns
		if n.alive == 0 { // jump to the next cell
			found := false
			for row, i := range n.next {
				if i < ends[row] && (!found || c[i].X-1 < n.at.X) {
					n.at.X, found = c[i].X-1, true
				}
			}
			if !found {
				return
			}
		}
		for row, i := range n.next {
			if i < ends[row] && c[i].X == n.at.X+1 {
				n.alive |= 1 << (6 - 3*row)
				n.next[row]++
			}
		}
		visit(n)
	}
}
