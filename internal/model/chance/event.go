package chance

import "math"

// gamma is the step of SplitMix64's counter.
const gamma = 0x9e3779b97f4a7c15

// mix is the function with which SplitMix64 turns its counter into an output.
func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// output returns output n, from 0, of SplitMix64 started at a key.
func output(key, n uint64) uint64 { return mix(key + (n+1)*gamma) }

// An Event happens or not to each cell in one generation, independently, with one probability.
type Event struct {
	key     uint64
	digits  uint64 // of the probability, after the point, from the highest bit down
	certain bool   // the probability is 1
}

func newEvent(probability float64, key uint64) Event {
	if probability == 1 {
		return Event{certain: true}
	}
	return Event{key: key, digits: uint64(math.Ldexp(probability, 64))}
}

// Happens reports whether the event happens to one cell.
func (e Event) Happens(x, y int64) bool {
	cell := []uint64{1 << (x & 63)}
	e.Keep(cell, x>>6, y, new(Scratch))
	return cell[0] != 0
}

// MaxRows is the most words that [Event.Keep] takes at a time.
const MaxRows = 256

// A Scratch is the room in which one goroutine's calls of [Event.Keep] work.
type Scratch struct {
	// These list the words that have cells whose coins have all been 0 so far.
	rows      [MaxRows]uint8
	undecided [MaxRows]uint64
}

// Keep clears the bits of the cells to which the event does not happen. Bit i of words[r]
// is the cell (64*column + i, top + r). It tosses no coins for a word once all its set bits
// are decided, so the fewer they are, the quicker it is.
func (e Event) Keep(words []uint64, column, top int64, s *Scratch) {
	if e.certain {
		return
	}
	count := 0
	for row, word := range words {
		s.rows[uint8(count)], s.undecided[uint8(count)] = uint8(row), word
		count += isNonzero(word)
	}
	counter := output(e.key, uint64(column)) + (64*uint64(top)+1)*gamma
	for digits := e.digits; digits != 0 && count > 0; digits <<= tossesAtOnce {
		count = s.toss(words, count, counter, digits)
		counter += tossesAtOnce * gamma % (1 << 64)
	}
	for i, row := range s.rows[:count] { // all further digits are 0
		words[row] &^= s.undecided[i]
	}
}

// tossesAtOnce is the number of coins that toss takes for each cell. They decide all but a sixteenth of the cells.
const tossesAtOnce = 4

// toss takes the next coins for the first count listed words, and returns how many stay on the list.
// counter is that of the first coin in row 0. No branch depends on a coin, since none could be predicted.
func (s *Scratch) toss(words []uint64, count int, counter, digits uint64) (left int) {
	var isZero [tossesAtOnce]uint64 // all ones for each digit that is 0
	for d := range isZero {
		isZero[d] = digits>>(63-d)&1 - 1
	}
	for i, row := range s.rows[:count] {
		undecided := s.undecided[uint8(i)]
		z := counter + uint64(row)*(64*gamma%(1<<64))
		decided := undecided & mix(z)
		missed := decided & isZero[0]
		undecided ^= decided
		decided = undecided & mix(z+gamma)
		missed |= decided & isZero[1]
		undecided ^= decided
		decided = undecided & mix(z+2*gamma%(1<<64))
		missed |= decided & isZero[2]
		undecided ^= decided
		decided = undecided & mix(z+3*gamma%(1<<64))
		missed |= decided & isZero[3]
		undecided ^= decided
		words[row] ^= missed
		s.rows[uint8(left)], s.undecided[uint8(left)] = row, undecided
		left += isNonzero(undecided)
	}
	return left
}

func isNonzero(word uint64) int { return int((word | -word) >> 63) }
