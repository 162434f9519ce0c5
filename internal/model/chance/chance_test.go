package chance

import (
	"math"
	"math/bits"
	"testing"
)

// draw returns the cells of a column of 64x256 to which an event happens.
func draw(e Event, column, top int64) []uint64 {
	words := make([]uint64, MaxRows)
	for i := range words {
		words[i] = math.MaxUint64
	}
	e.Keep(words, column, top, new(Scratch))
	return words
}

// These bits are a released format. The first value is SplitMix64's published one for the seed 0.
func TestTheBitsStayAsTheyAre(t *testing.T) {
	if got := output(0, 0); got != 0xe220a8397b1dcdaf {
		t.Errorf("SplitMix64 starts with %#x", got)
	}
	follows, flips := Settings{Sync: 0.9, Noise: 0.1, Seed: 7}.Events(5)
	if got := [2]uint64{draw(follows, -1, -3)[0], draw(flips, 2, 40)[0]}; got != [2]uint64{0xfffffff3ffebffff, 0x2080000001000} {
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
			const cells = rounds * 64 * MaxRows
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
