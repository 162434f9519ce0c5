package quartet

import (
	"math/rand/v2"
	"strings"
	"testing"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

func stateAt(quartets []uint32, x, y int) uint8 {
	return uint8(quartets[y/2*Stride+x/2] >> (x%2*16 + y%2*8))
}

// plainStep computes every quartet, a cell at a time.
func plainStep(next law.Function, in *Input) (out Output) {
	for i := range 4 * Side * Side {
		x, y := i%(2*Side), i/(2*Side)
		var b law.Block
		for place := range b {
			b[place] = stateAt(in[:], x+place%3, y+place/3)
		}
		out[y/2*Stride+x/2] |= uint32(next(&b)) << (x%2*16 + y%2*8)
	}
	return out
}

func TestTheKernelAndTheTableAgreeWithTheLaw(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	hexagonalMap := "MAPFgFoF2gXgH5oF4B+gH4A6A"
	for _, text := range strings.Fields(`B3/S23 23/3/3 345/2/7 345/2/8 345/2/9 1e2-a3-cij/2ce3aejnr/25 12/34/256 2/23/4H 1/1/5V WireWorld JvN29
		LifeHistory B2/S34HSuper B0123478/S01234678Super B36/S23Investigator ` + hexagonalMap + "Super " + hexagonalMap + "History") {
		l := law.Of(rule.MustParse(text))
		fastest, table := NewStepper(l, 0), NewStepper(l, 0)
		table.ageing = nil
		for range 200 {
			var in Input
			states := 1 + random.IntN(min(l.States, []int{7, 256}[random.IntN(2)]))
			for i := range 4 * len(in) {
				in[i/4] |= uint32([]int{0, 1, random.IntN(states)}[random.IntN(3)]) << (i % 4 * 8)
			}
			want := plainStep(l.Function(), &in)
			due := Set(random.Uint64() >> random.IntN(64) << random.IntN(64))
			wrong, before := due&Set(random.Uint64()), want
			for i := range Side * Side {
				before[i+i/Side] ^= uint32(wrong >> i & 1)
			}
			for _, s := range []*Stepper{fastest, table} {
				got := before
				if changed := s.Step(&got, &in, due); got != want || changed != wrong {
					t.Fatalf("%s, kernel %v: %x becomes %x with changes %x, want %x with %x", text, s.ageing != nil, in, got, changed, want, wrong)
				}
			}
		}
	}
}
