package oracle

// Chance is what is random in a run: each cell follows the rule with the probability
// Sync, and otherwise stays as it is. It is then flipped with the probability Noise.
type Chance struct {
	Sync, Noise float64
	Seed        uint64
}

// StepByChance returns the generation after the given one. The middle of the board is at x = 0, y = 0.
func (b Board) StepByChance(rule Rule, c Chance, generation uint64) Board {
	next := b.Step(rule)
	for row := range b.Cells {
		for column := range b.Cells[row] {
			x, y := column-len(b.Cells[0])/2, row-len(b.Cells)/2
			if !c.happens(0, c.Sync, generation, x, y) {
				next.Cells[row][column] = b.Cells[row][column]
			}
			if c.happens(1, c.Noise, generation, x, y) {
				next.Cells[row][column] ^= 1
			}
		}
	}
	return next
}

// happens tosses a cell's coins for an event until one shows 1, and takes that toss's binary digit of the probability.
func (c Chance) happens(event uint64, probability float64, generation uint64, x, y int) bool {
	if probability == 1 {
		return true
	}
	const half = 1 << 32
	key := splitMix(splitMix(c.Seed, event), generation)
	h := splitMix(splitMix(key, uint64(x>>6)), uint64(y))
	for toss := range 64 {
		probability *= 2
		digit := probability >= 1
		if digit {
			probability--
		}
		m := splitMix(^key, uint64(toss)) | (half + 1)
		low, high := (h%half)*(m%half), (h/half)*(m/half)
		if low>>(x&63)&1 != high>>((x+32)&63)&1 {
			return digit
		}
	}
	return false
}

// splitMix returns output n, from 0, of the generator SplitMix64 when it is started at a key.
func splitMix(key, n uint64) uint64 {
	z := key + (n+1)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
