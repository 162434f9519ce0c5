package chance

import (
	"math"
	"math/bits"
	"slices"
	"testing"
)

const rows = 256

// draw returns the cells of a column of 64x256 to which an event happens.
func draw(e *Event, column, top int64) []uint64 {
	words := make([]uint64, rows)
	for i := range words {
		words[i] = math.MaxUint64
	}
	e.Keep(words, column, top)
	return words
}

// These bits are a released format. The first value is SplitMix64's published one for the seed 0.
func TestTheBitsStayAsTheyAre(t *testing.T) {
	if got := output(0, 0); got != 0xe220a8397b1dcdaf {
		t.Errorf("SplitMix64 starts with %#x", got)
	}
	follows, flips := Settings{Sync: 0.9, Noise: 0.1, Seed: 7}.Events(5)
	if got := [2]uint64{draw(follows, -1, -3)[0], draw(flips, 2, 40)[0]}; got != [2]uint64{0xff9fff7e7e7f7ff7, 0x2000010280084800} {
		t.Errorf("the words are %#x", got)
	}
}

func TestEventsHaveTheirProbabilityAndAreIndependent(t *testing.T) {
	const rounds = 40
	for _, p := range []float64{0.9, 0.5, 1.0 / 3, 0.03} {
		s := Settings{Sync: p, Noise: p, Seed: 1}
		together := map[string]int{}
		for round := range int64(rounds) {
			e, flips := s.Events(uint64(2 * round))
			later, _ := s.Events(uint64(2*round + 1))
			reseeded, _ := Settings{Sync: p, Seed: 2}.Events(uint64(2 * round))
			words := draw(e, 0, 0)
			beside := make([]uint64, len(words))
			for i, word := range words {
				beside[i] = bits.RotateLeft64(word, 1)
			}
			for name, others := range map[string][]uint64{
				"itself": words, "the next cell": beside, "the next row": draw(e, 0, 1), "the next column": draw(e, 1, 0),
				"the next generation": draw(later, 0, 0), "the next seed": draw(reseeded, 0, 0), "its flip": draw(flips, 0, 0),
			} {
				for i, word := range words {
					together[name] += bits.OnesCount64(word & others[i])
				}
			}
		}
		for name, count := range together {
			const cells = rounds * 64 * rows
			want := p * p
			if name == "itself" {
				want = p
			}
			// Pairs that share a cell vary up to three times as much as separate ones.
			if got := float64(count) / cells; math.Abs(got-want) > 4*math.Sqrt(3*want*(1-want)/cells) {
				t.Errorf("with probability %.2f, an event comes with %s in %.5f of the cells, not %.5f", p, name, got, want)
			}
		}
	}
}

// One cell alone never takes the vectors' way.
func TestWordsAgreeWithSingleCells(t *testing.T) {
	for _, p := range []float64{0, 0.5, 0.75, 0.9, 1e-3, 1 - 1e-15} {
		e, _ := Settings{Sync: p, Seed: 3}.Events(4)
		words := make([]uint64, 23)
		for row := 4; row < len(words); row++ {
			words[row] = mix(uint64(row)) >> (row % 3 * 30)
		}
		kept := slices.Clone(words)
		e.Keep(kept, -2, -9)
		for row, word := range words {
			for i := range int64(64) {
				if want := word>>i&1 == 1 && e.Happens(i-128, int64(row)-9); want != (kept[row]>>i&1 == 1) {
					t.Fatalf("with probability %v, cell %d of row %d is wrong", p, i, row)
				}
			}
		}
	}
}

// A word's coins all come from one output, so this looks for any tie between two of its cells, and at each cell's own share.
func TestTheCellsOfAWordAreIndependent(t *testing.T) {
	const rounds, p = 200, 0.3
	var together [64][64]float64
	for round := range uint64(rounds) {
		e, _ := Settings{Sync: p, Seed: 1}.Events(round / 50) // a flaw of one generation's multipliers must show too
		for _, word := range draw(e, int64(round), 0) {
			for rest := word; rest != 0; rest &= rest - 1 {
				for others := rest; others != 0; others &= others - 1 {
					together[bits.TrailingZeros64(rest)][bits.TrailingZeros64(others)]++
				}
			}
		}
	}
	for i := range 64 {
		for j, want := i, p; j < 64; j, want = j+1, p*p {
			if got := together[i][j] / (rounds * rows); math.Abs(got-want) > 4.5*math.Sqrt(want*(1-want)/(rounds*rows)) {
				t.Errorf("cells %d and %d come together in %.4f of the words, not %.4f", i, j, got, want)
			}
		}
	}
}
