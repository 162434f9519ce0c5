package oracle

import "slices"

// A Box holds the state of each cell in three dimensions, as Cells[z][y][x].
type Box struct {
	Cells [][][]uint8
	Wraps bool // opposite faces are joined; otherwise the cells outside are dead
}

// At returns the state of a cell, which may be past a face.
func (b Box) At(x, y, z int) uint8 {
	depth := len(b.Cells)
	if b.Wraps {
		z = (z%depth + depth) % depth
	}
	if z < 0 || z >= depth {
		return 0
	}
	return Board{Cells: b.Cells[z], Wraps: b.Wraps}.At(y, x)
}

// Step returns the box in which each cell is in the state that a function gives.
func (b Box) Step(next func(x, y, z int) uint8) Box {
	after := Box{Wraps: b.Wraps}
	for z, slice := range b.Cells {
		after.Cells = append(after.Cells, make([][]uint8, len(slice)))
		for y, row := range slice {
			for x := range row {
				after.Cells[z][y] = append(after.Cells[z][y], next(x, y, z))
			}
		}
	}
	return after
}

// Neighbours3D returns the (dx, dy, dz) of a neighbourhood: "" for all 26, or F, E, C or H.
func Neighbours3D(letter string) (offsets [][3]int) {
	if letter == "H" {
		return append(Neighbours3D("F"), [][3]int{{1, -1, 0}, {-1, 1, 0}, {1, 0, -1}, {-1, 0, 1}, {0, 1, -1}, {0, -1, 1}}...)
	}
	partsNotZero := map[string][]int{"": {1, 2, 3}, "F": {1}, "E": {2}, "C": {3}}[letter]
	for dz := -1; dz <= 1; dz++ {
		for dy := -1; dy <= 1; dy++ {
			for dx := -1; dx <= 1; dx++ {
				if slices.Contains(partsNotZero, dx*dx+dy*dy+dz*dz) {
					offsets = append(offsets, [3]int{dx, dy, dz})
				}
			}
		}
	}
	return offsets
}

// StepCounting returns the next generation, in which a cell is born, or survives, if the
// number of its neighbours that are alive is in the list for that.
func (b Box) StepCounting(neighbours [][3]int, birth, survival []int) Box {
	return b.Step(func(x, y, z int) uint8 {
		count := 0
		for _, d := range neighbours {
			count += int(b.At(x+d[0], y+d[1], z+d[2]))
		}
		if b.At(x, y, z) == 0 && slices.Contains(birth, count) || b.At(x, y, z) == 1 && slices.Contains(survival, count) {
			return 1
		}
		return 0
	})
}

// StepBusyBoxes returns the generation after the given one, as Fredkin and Miller define it. Two cells on
// a diagonal swap their states if a cell that is a knight's move from both is alive, and neither is
// called to another swap in that way. Unless crossesFaces, none swaps with a cell past a face.
func (b Box) StepBusyBoxes(generation int, crossesFaces bool) Box {
	return b.Step(func(x, y, z int) uint8 {
		place := func(u, v int) (int, int, int) {
			d := [][3]int{{u, v, 0}, {0, u, v}, {u, 0, v}}[generation%3]
			return x + d[0], y + d[1], z + d[2]
		}
		callsOn := func(u, v int) (diagonals [][2]int) {
			for _, d := range [][2]int{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
				if b.At(place(u+2*d[0], v-d[1])) == 1 || b.At(place(u-d[0], v+2*d[1])) == 1 {
					diagonals = append(diagonals, d)
				}
			}
			return diagonals
		}
		calls := callsOn(0, 0)
		if (x+y+z+generation)%2 == 1 || len(calls) != 1 || len(callsOn(calls[0][0], calls[0][1])) != 1 {
			return b.At(x, y, z)
		}
		toX, toY, toZ := place(calls[0][0], calls[0][1])
		isInside := min(toX, toY, toZ) >= 0 && toX < len(b.Cells[0][0]) && toY < len(b.Cells[0]) && toZ < len(b.Cells)
		if !isInside && !crossesFaces {
			return b.At(x, y, z)
		}
		return b.At(toX, toY, toZ)
	})
}
