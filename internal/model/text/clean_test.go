package text

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestShortCutsFindWhatTheSearchForWrappersDoes(t *testing.T) {
	pieces := []string{`"`, `'`, `"`, ",", " ", "\t", "A.B", "1", "`", "~~~", "<br>", "[code]", "code:"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var line []byte
		for range random.IntN(7) {
			line = append(line, pieces[random.IntN(1+random.IntN(len(pieces)))]...)
		}
		got, isFence := new(Scanner).findWrapper(line, false)
		want := wrapper.FindSubmatchIndex(line)
		if !slices.Equal(got[:min(2, len(got))], want[:min(2, len(want))]) || isFence != (want != nil && want[2] >= 0) {
			t.Fatalf("%q has a wrapper at %v, want %v", line, got, want)
		}
	}
}
