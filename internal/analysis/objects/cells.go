// Package objects finds the objects among cells: it separates them, proves that each repeats and that none
// will meet, and names them. It takes rules with two states and range 1, Generations and Larger than Life.
//
// Objects are small and what matters is which cell causes which, so this package,
// unlike the engines, works on sorted lists of cells.
package objects

import (
	"math"
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A neighbourhood is the 3x3 block around one place, in a list of cells.
type neighbourhood struct {
	at    grid.Point
	alive law.Set

	// These are for its three rows, in a stretch of 64 columns.
	rows  [3]uint64 // their cells, with the leftmost column as the highest bit
	ends  [3]int    // the list's index after the last of those
	right int       // the bit of the neighbourhood's right column
}

// index returns where in the list the cell is that a bit of alive stands for.
func (n *neighbourhood) index(bit int) int {
	row := 2 - bit/3
	return n.ends[row] - bits.OnesCount64(n.rows[row]<<(63-n.right-bit%3))
}

// eachNeighbourhood visits, in reading order, each neighbourhood that has a live cell, and that a table is true of.
func eachNeighbourhood(c geometry.Cells, wanted *law.Table, visit func(*neighbourhood)) {
	var n neighbourhood
	var starts [4]int // of the rows above, at and below the place, and of what follows them
	for ; starts[1] < len(c); n.at.Y++ {
		if starts[1] == starts[3] { // at the start, or after empty rows
			n.at.Y = c[starts[3]].Y - 1
		}
		end := starts[3]
		for end < len(c) && c[end].Y == n.at.Y+1 {
			end++
		}
		starts = [4]int{starts[1], starts[2], starts[3], end}
		n.slide(c, starts, wanted, visit)
	}
}

// slide moves the neighbourhood along its row, in stretches of 64 columns. They overlap by two, so that
// each neighbourhood lies whole in one of them, and they skip the columns that are empty.
func (n *neighbourhood) slide(c geometry.Cells, starts [4]int, wanted *law.Table, visit func(*neighbourhood)) {
	next := [3]int(starts[:]) // in each row, the first cell that a later stretch holds
	for left := int64(math.MinInt64); ; left += 62 {
		first := int64(math.MaxInt64)
		for row, i := range next {
			if i < starts[row+1] {
				first = min(first, c[i].X)
			}
		}
		if first == math.MaxInt64 {
			return
		}
		left = max(left, first-2)
		for row, i := range next {
			var cells uint64
			for ; i < starts[row+1] && c[i].X-left < 64; i++ {
				cells |= 1 << 63 >> uint(c[i].X-left)
			}
			n.rows[row], n.ends[row], next[row] = cells, i, i-bits.OnesCount64(cells&3)
		}
		all := n.rows[0] | n.rows[1] | n.rows[2]
		for rest := (all | all>>1 | all>>2) << 2 >> 2; rest != 0; {
			right := (bits.Len64(rest) - 1) & 63
			rest ^= 1 << right
			if alive := law.Set(n.rows[0]>>right&7<<6 | n.rows[1]>>right&7<<3 | n.rows[2]>>right&7); wanted[alive] {
				n.at.X, n.alive, n.right = left+62-int64(right), alive, right
				visit(n)
			}
		}
	}
}
