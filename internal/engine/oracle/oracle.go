// Package oracle is the Game of Life written as plainly as it can be. It is slow,
// and shares no code with the engines, which the tests hold against it.
package oracle

import "slices"

// A Board holds the state of each cell, as Cells[row][column]. 0 is dead.
type Board struct {
	Cells [][]uint8
	Wraps bool // opposite edges are joined; otherwise the cells outside are dead
}

// At returns the state of the cell in a row and column, which may be past an edge.
func (b Board) At(row, column int) uint8 {
	height, width := len(b.Cells), len(b.Cells[0])
	if b.Wraps {
		row, column = (row%height+height)%height, (column%width+width)%width
	}
	if row < 0 || row >= height || column < 0 || column >= width {
		return 0
	}
	return b.Cells[row][column]
}

// A Rule returns a cell's next state. It is given a way to look at the cell that is
// dx to the right and dy down, which for (0, 0) is the cell itself.
type Rule func(look func(dx, dy int) uint8) uint8

// Step returns the next generation. It fills a new board, since every cell must
// see its neighbours as they were.
func (b Board) Step(rule Rule) Board {
	next := Board{Wraps: b.Wraps}
	for row := range b.Cells {
		next.Cells = append(next.Cells, make([]uint8, len(b.Cells[row])))
		for column := range b.Cells[row] {
			next.Cells[row][column] = rule(func(dx, dy int) uint8 { return b.At(row+dy, column+dx) })
		}
	}
	return next
}

// Moore is the eight nearest cells, as (dx, dy).
var Moore = [][2]int{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// Life is Conway's rule: born with three live neighbours, survives with two or three.
var Life = Counting(Moore, []int{3}, []int{2, 3})

// Counting returns the rule in which a cell is born, or survives, if the number of
// its neighbours that are alive is in the list for that.
func Counting(neighbours [][2]int, birth, survival []int) Rule {
	return func(look func(dx, dy int) uint8) uint8 {
		count := 0
		for _, offset := range neighbours {
			if look(offset[0], offset[1]) == 1 {
				count++
			}
		}
		if look(0, 0) == 0 && slices.Contains(birth, count) || look(0, 0) == 1 && slices.Contains(survival, count) {
			return 1
		}
		return 0
	}
}
