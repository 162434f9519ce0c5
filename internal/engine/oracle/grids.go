package oracle

// StepEach is Step for a rule that depends on where a cell is. The board's top-left cell is (left, top).
func (b Board) StepEach(left, top int, ruleAt func(x, y int) Rule) Board {
	cell := 0
	return b.Step(func(look func(dx, dy int) uint8) uint8 {
		x, y := left+cell%len(b.Cells[0]), top+cell/len(b.Cells[0])
		cell++ // Step goes in reading order
		return ruleAt(x, y)(look)
	})
}

// Margolus returns the rule of the cell (x, y) in a generation. The cell is in a 2x2 block, whose top-left cell
// has x and y of the generation's parity. The table says what each block becomes, by its number:
// the sum over its live cells of top-left 1, top-right 2, bottom-left 4 and bottom-right 8.
func Margolus(table [16]uint8, generation, x, y int) Rule {
	column, row := (x-generation)&1, (y-generation)&1 // of the cell in its block
	return func(look func(dx, dy int) uint8) uint8 {
		block := look(-column, -row) + 2*look(1-column, -row) + 4*look(-column, 1-row) + 8*look(1-column, 1-row)
		return table[block] >> (2*row + column) & 1
	}
}

// Triangular returns the rule of the triangle (x, y), given that of one that points down.
// Where x + y is odd a triangle points up, and sees its neighbours upside down.
func Triangular(pointingDown Rule, x, y int) Rule {
	if (x+y)&1 == 0 {
		return pointingDown
	}
	return func(look func(dx, dy int) uint8) uint8 {
		return pointingDown(func(dx, dy int) uint8 { return look(dx, -dy) })
	}
}

// Alternating returns the rule that makes the step from a generation.
func Alternating(even, odd Rule, generation int) Rule {
	if generation&1 == 0 {
		return even
	}
	return odd
}

// Line returns a rule of one dimension, given the digits of Wolfram's number for it, from the lowest. The digit
// that applies is the sum of the cells within reach if the rule is totalistic, and otherwise those cells read as a number.
func Line(digits []uint8, states, reach int, totalistic bool) Rule {
	return func(look func(dx, dy int) uint8) uint8 {
		sum, number := 0, 0
		for dx := -reach; dx <= reach; dx++ {
			sum += int(look(dx, 0))
			number = number*states + int(look(dx, 0))
		}
		if totalistic {
			return digits[sum]
		}
		return digits[number]
	}
}
