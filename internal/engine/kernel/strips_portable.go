package kernel

// portableStripLoops are the twins of the assembly, by their stripLoop.
var portableStripLoops = [...]func(*stripJob){
	shiftAcrossLoop: func(j *stripJob) {
		for y := range j.words {
			j.out[0][y], j.out[1][y], j.out[2][y] = j.across(y)
		}
	},
	sumAcrossLoop: func(j *stripJob) {
		for y := range j.words {
			j.out[0][y], j.out[1][y] = addThree(j.across(y))
		}
	},
	sumDownLoop: func(j *stripJob) {
		for y := range j.words {
			ones, carry := j.addInputs(0, y)
			twos, fours := j.addInputs(3, y)
			j.out[0][y], j.out[1][y] = ones, twos^carry
			j.out[2][y], j.out[3][y] = fours^twos&carry, fours&twos&carry
		}
	},
	advanceBySumsLoop: func(j *stripJob) {
		for y := range j.words {
			ones, two := j.addInputs(0, y)
			twos, four := j.addInputs(3, y)
			fours, eight := j.addInputs(6, y)
			eights, sixteen := j.addInputs(9, y)
			fours, otherEight := addThree(fours, four, twos&two)
			eights, otherSixteen := addThree(eights, eight, otherEight)
			j.decide(y, ones, twos^two, fours, eights, sixteen|otherSixteen)
		}
	},
	advanceByCellsLoop: func(j *stripJob) {
		for y := range j.words {
			var one, two [4]uint64
			for i := range one {
				one[i], two[i] = j.addInputs(3*i, y)
			}
			ones, carry := addThree(one[0], one[1], one[2])
			twos, four := addThree(two[0], two[1], two[2])
			moreTwos, otherFour := addThree(two[3], carry, ones&one[3])
			fours, eights := addThree(four, otherFour, twos&moreTwos)
			j.decide(y, ones^one[3], twos^moreTwos, fours, eights, 0)
		}
	},
}

func addThree(a, b, c uint64) (ones, twos uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// addInputs adds a row of three inputs, from the first on.
func (j *stripJob) addInputs(first, y int) (ones, twos uint64) {
	return addThree(j.in[first][y], j.in[first+1][y], j.in[first+2][y])
}

// across returns a row of a strip, between the cells to the west and to the east of its own.
func (j *stripJob) across(y int) (west, cells, east uint64) {
	cells = j.in[1][y]
	return cells<<1 | j.in[0][y]>>(j.westShift&63), cells, cells>>1 | j.in[2][y]<<(j.eastShift&63)
}

// decide writes the next states of a row, given the bits of its counts.
func (j *stripJob) decide(y int, ones, twos, fours, eights, sixteens uint64) {
	var next uint64
	cells := j.in[len(j.in)-1][y]
	for i := range j.groups {
		high, c := &j.groups[i].high, &j.groups[i].coefficients
		lives := c[0][0] ^ c[1][0]&cells ^ ones&(c[2][0]^c[3][0]&cells) ^ twos&(c[4][0]^c[5][0]&cells^ones&(c[6][0]^c[7][0]&cells))
		next |= lives &^ ((high[0][0] ^ fours) | (high[1][0] ^ eights) | (high[2][0] ^ sixteens))
	}
	j.out[0][y] = next & j.mask
}
