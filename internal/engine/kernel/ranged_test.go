package kernel

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"lifelab.example/life/internal/model/law"
)

// randomRanged has weights of both signs, and may be triangular, weigh its states or need 32 bits.
func randomRanged(random *rand.Rand) (*law.Ranged, int) {
	states, reach := []int{2, 2, 3, 20, 256}[random.IntN(5)], 1+random.IntN(9)
	rule := &law.Ranged{Range: reach, Triangular: random.IntN(3) == 0, StateWeights: make([]uint8, states)}
	rule.StateWeights[1] = 1
	for state := 1; state < states && random.IntN(20) > 0 && reach%2 == 0; state++ {
		rule.StateWeights[state] = uint8(random.IntN(16))
	}
	heaviest := []int{1, 7, 127}[random.IntN(3)]
	shape := random.IntN(4)
	for dy := -reach; dy <= reach; dy++ {
		from := random.IntN(2*reach+1) - reach
		span := law.Span{DY: dy, From: from, To: from + random.IntN(reach-from+1), Weight: heaviest - random.IntN(heaviest*3/2+1)}
		switch half := reach - max(dy, -dy); shape {
		case 0: // a diamond
			span = law.Span{DY: dy, From: -half, To: half, Weight: heaviest}
		case 1: // a hexagon
			span = law.Span{DY: dy, From: max(dy, 0) - reach, To: min(dy, 0) + reach, Weight: heaviest}
		}
		rule.Spans = append(rule.Spans, span)
	}
	_, highest := rule.Extremes()
	for _, counts := range []*law.Intervals{&rule.Birth, &rule.Survival} {
		for low := random.IntN(2) + min(1, states-2); low <= highest && random.IntN(30) > 0; {
			high := low + random.IntN(1+highest/20)
			*counts = append(*counts, law.Interval{Low: low, High: high})
			low = high + 2 + random.IntN(1+highest/20)
		}
	}
	return rule, states
}

func TestRangedKernelsAgreeWithPlainCounting(t *testing.T) {
	const side, untouched = 70, 0xab
	random, kinds := rand.New(rand.NewPCG(1, 2)), map[[3]bool]bool{}
	for trial := range 300 {
		l, states := randomRanged(random)
		reach, cellParity, parity := l.Range, random.IntN(2), random.IntN(2)
		stride, width, height := side+2*reach, 1+random.IntN(side), 1+random.IntN(5)
		window, density := make([]uint8, stride*stride+RangedBatch), []float64{0.05, 0.5, 0.5, 1}[random.IntN(4)]
		for i := range window[:(height+2*reach)*stride] {
			if random.Float64() < density {
				window[i] = uint8(1 + random.IntN(2)*random.IntN(states-1))
			}
		}
		want, thrives := bytes.Repeat([]byte{untouched}, height*side+RangedBatch), l.Phase(parity)
		for i := range width * height {
			x, y, count := i%width, i/width, 0
			centre := (y+reach)*stride + x + reach
			for _, span := range l.Spans {
				if l.Triangular && (cellParity+x+y)%2 == 1 {
					span.DY = -span.DY
				}
				for dx := span.From; dx <= span.To; dx++ {
					count += span.Weight * int(l.StateWeights[window[centre+span.DY*stride+dx]])
				}
			}
			want[y*side+x] = law.Fade(window[centre], thrives(window[centre] == 1, count), states)
		}
		for _, vector := range []bool{true, false} {
			k, got := NewRanged(l, states, stride, side), bytes.Repeat([]byte{untouched}, len(want))
			k.vector = k.vector && vector
			kinds[[3]bool{k.vector, k.uses16Bits, k.diagonals != nil}] = true
			for i := range k.sums[k.diagonalStart(0)-2*stride:] { // as an earlier step may have left them
				k.sums[len(k.sums)-1-i] = int32(i * 7919)
			}
			k.Step(got, window, width, height, cellParity, parity)
			if !bytes.Equal(got, want) {
				t.Fatalf("trial %d, vector %v, 16 bits %v: %+v", trial, k.vector, k.uses16Bits, l)
			}
		}
	}
	if hasVectors && len(kinds) < 8 {
		t.Errorf("only %v were tried", kinds)
	}
}

func TestSteppingNearTheLiveCellsIsTheSame(t *testing.T) {
	const side = 90
	random, trimmed := rand.New(rand.NewPCG(1, 2)), 0
	for trial := range 150 {
		reach, weight := minNearReach+random.IntN(4), []int{1, 1, 90}[random.IntN(3)]
		l := &law.Ranged{Range: reach, Triangular: random.IntN(3) == 0, StateWeights: []uint8{0, []uint8{1, 15}[random.IntN(2)], 0}}
		for dy := -reach; dy <= reach-random.IntN(2); dy++ {
			l.Spans = append(l.Spans, law.Span{DY: dy, From: -reach, To: reach - trial%2*random.IntN(3), Weight: weight})
		}
		_, highest := l.Extremes()
		low := 1 + random.IntN(highest/4)
		l.Birth, l.Survival = law.Intervals{{Low: low, High: 2 * low}}, law.Intervals{{Low: low / 2, High: 3 * low}}
		stride, width, height := side+2*reach, 1+random.IntN(side), 1+random.IntN(side)
		corner := func() image.Point { return image.Pt(random.IntN(width+2*reach), random.IntN(height+2*reach)) }
		live := image.Rectangle{corner(), corner()}.Canon()
		live.Max = live.Max.Add(image.Pt(1, 1))
		window := make([]uint8, stride*stride+RangedBatch)
		for i := range live.Dx() * live.Dy() {
			window[(live.Min.Y+i/live.Dx())*stride+live.Min.X+i%live.Dx()] = []uint8{1, 1, 1, 1, 1, 0, 2}[random.IntN(7)]
		}
		for _, vector := range []bool{true, false} {
			k, cellParity := NewRanged(l, 3, stride, side), random.IntN(2)
			k.vector = k.vector && vector
			got, want := make([]uint8, side*side+RangedBatch), make([]uint8, side*side+RangedBatch)
			k.StepNear(got, window, width, height, live, cellParity, 0)
			if k.partToStep(width, height, live) != image.Rect(0, 0, width, height) {
				trimmed++
			}
			k.Step(want, window, width, height, cellParity, 0)
			if !bytes.Equal(got, want) {
				t.Fatalf("trial %d, vector %v: %dx%d cells, live in %v", trial, k.vector, width, height, live)
			}
		}
	}
	if trimmed < 50 {
		t.Errorf("only %d steps left anything out", trimmed)
	}
}
