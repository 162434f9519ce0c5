package kernel

// A gates function advances 64 cells, given them and their neighbours in reading order.
type gates func(nw, n, ne, w, c, e, sw, s, se uint64) uint64

// gates returns the portable form of the circuit, for use by one goroutine.
func (c *circuit) gates() gates {
	switch c.kind {
	case lifeKind:
		return life
	case mooreKind:
		return c.terms.moore
	case hexagonalKind:
		return func(nw, n, _, w, cell, e, _, s, se uint64) uint64 {
			return c.terms.moore(nw, n, 0, w, cell, e, 0, s, se)
		}
	case vonNeumannKind:
		return func(_, n, _, w, cell, e, _, s, _ uint64) uint64 { return c.terms.moore(0, n, 0, w, cell, e, 0, s, 0) }
	}
	return c.diagram.gates()
}

// add returns the two bits of a + b + c.
func add(a, b, c uint64) (ones, twos uint64) {
	return a ^ b ^ c, a&b | (a^b)&c
}

// life is the gates for Life. A cell lives if its count is 3, or 2 and it is alive: that is, if
// exactly one carry goes into the count's twos, and either the count is odd or the cell is alive.
func life(nw, n, ne, w, c, e, sw, s, se uint64) uint64 {
	above1, above2 := add(nw, n, ne)
	below1, below2 := add(sw, s, se)
	ones, carry := add(above1, below1, w^e)
	twos, fours := add(above2, below2, w&e)
	return (twos ^ carry) &^ fours & (ones | c)
}

// moore is the gates that count the eight neighbours and evaluate the polynomial on the count.
func (t *terms) moore(nw, n, ne, w, c, e, sw, s, se uint64) uint64 {
	above1, above2 := add(nw, n, ne)
	below1, below2 := add(sw, s, se)
	ones, carry := add(above1, below1, w^e)
	twos, fours := add(above2, below2, w&e)
	twos, fours, eights := twos^carry, fours^twos&carry, fours&twos&carry

	term := func(i int) uint64 { return t[i][0][0] ^ c&t[i][1][0] }
	low := term(0) ^ ones&term(1) ^ twos&(term(2)^ones&term(3))
	high := term(4) ^ ones&term(5) ^ twos&(term(6)^ones&term(7))
	return low ^ fours&high ^ eights&term(8)
}

// gates returns a function that evaluates the diagram, for use by one goroutine.
func (d *diagram) gates() gates {
	values := [256]uint64{1: ^uint64(0)} // indexed by a byte, so never out of range
	return func(nw, n, ne, w, c, e, sw, s, se uint64) uint64 {
		last, nodes := uint8(1), d.nodes[:]
		for level, alive := range [...]uint64{se, s, sw, e, c, w, ne, n, nw} {
			for _, node := range nodes[:d.sizes[level]] {
				ifDead, ifAlive := values[uint8(node[0]/valueBytes)], values[uint8(node[1]/valueBytes)]
				last++
				values[last] = ifDead ^ alive&(ifDead^ifAlive)
			}
			nodes = nodes[d.sizes[level]:]
		}
		return values[last]
	}
}

// stepRows steps rows of cells in place, by steps[0] and steps[1] in turn. Each generation
// leaves one more cell wrong at every side, so a word may hold two rows of 32 cells.
func stepRows(rows []uint64, generations int, steps [2]gates) {
	for done := range generations {
		next, above := steps[done%2], rows[done]
		for y := done + 1; y < len(rows)-1-done; y++ {
			row, below := rows[y], rows[y+1]
			rows[y] = next(above<<1, above, above>>1, row<<1, row, row>>1, below<<1, below, below>>1)
			above = row
		}
	}
}
