package kernel

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"lifelab.example/life/internal/model/law"
)

// randomWide has weights of both signs, and may be triangular, weigh its states or need 32 bits.
func randomWide(random *rand.Rand) (*law.Ranged, int) {
	states, reach := []int{2, 2, 3, 20, 256}[random.IntN(5)], 1+random.IntN(9)
	w := &law.Ranged{Range: reach, Triangular: random.IntN(3) == 0, StateWeights: make([]uint8, states)}
	w.StateWeights[1] = 1
	for state := 1; state < states && random.IntN(20) > 0 && reach%2 == 0; state++ {
		w.StateWeights[state] = uint8(random.IntN(16))
	}
	heaviest := []int{1, 7, 127}[random.IntN(3)]
	for dy := -reach; dy <= reach; dy++ {
		from := random.IntN(2*reach+1) - reach
		w.Spans = append(w.Spans, law.Span{DY: dy, From: from, To: from + random.IntN(reach-from+1), Weight: heaviest - random.IntN(heaviest*3/2+1)})
	}
	_, highest := w.Extremes()
	for _, counts := range []*law.Intervals{&w.Birth, &w.Survival} {
		for low := random.IntN(2) + min(1, states-2); low <= highest && random.IntN(30) > 0; {
			high := low + random.IntN(1+highest/20)
			*counts, low = append(*counts, law.Interval{Low: low, High: high}), high+2+random.IntN(1+highest/20)
		}
	}
	return w, states
}

func TestWideKernelsAgreeWithPlainCounting(t *testing.T) {
	const side, untouched = 70, 0xab
	random, kinds := rand.New(rand.NewPCG(1, 2)), map[[2]bool]bool{}
	for trial := range 300 {
		l, states := randomWide(random)
		reach, place, parity := l.Range, random.IntN(2), random.IntN(2)
		stride, width, height := side+2*reach, 1+random.IntN(side), 1+random.IntN(5)
		window, density := make([]uint8, stride*stride+WideBatch), []float64{0.05, 0.5, 0.5, 1}[random.IntN(4)]
		for i := range window[:(height+2*reach)*stride] {
			if random.Float64() < density {
				window[i] = uint8(1 + random.IntN(2)*random.IntN(states-1))
			}
		}
		want, thrives := bytes.Repeat([]byte{untouched}, height*side+WideBatch), l.Phase(parity)
		for i := range width * height {
			x, y, count := i%width, i/width, 0
			centre := (y+reach)*stride + x + reach
			for _, span := range l.Spans {
				if l.Triangular && (place+x+y)%2 == 1 {
					span.DY = -span.DY
				}
				for dx := span.From; dx <= span.To; dx++ {
					count += span.Weight * int(l.StateWeights[window[centre+span.DY*stride+dx]])
				}
			}
			want[y*side+x] = law.Fade(window[centre], thrives(window[centre] == 1, count), states)
		}
		for _, vector := range []bool{true, false} {
			w, got := NewWide(l, states, stride, side), bytes.Repeat([]byte{untouched}, len(want))
			w.vector = w.vector && vector
			kinds[[2]bool{w.vector, w.narrow}] = true
			if w.Step(got, window, width, height, place, parity); !bytes.Equal(got, want) {
				t.Fatalf("trial %d, vector %v, narrow %v: %+v", trial, w.vector, w.narrow, l)
			}
		}
	}
	if hasVectors && len(kinds) < 4 {
		t.Errorf("only %v were tried", kinds)
	}
}
