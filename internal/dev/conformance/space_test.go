package conformance

import (
	"testing"

	"lifelab.example/life/pattern"
)

// checkCase3D runs a case of three dimensions, after it has been written as RLE3 and read again.
func checkCase3D(t *testing.T, c ruleCase) {
	p, err := pattern.Parse(c.RLE)
	if err == nil {
		p, err = pattern.Parse(textOf(t, p, pattern.RLE3))
	}
	if err != nil {
		t.Error(err)
		return
	}
	cells := stepHere(t, p, c.Generations).Cells
	box := cells.Bounds3D()
	got, want := [4]int64{cells.Population().Int64(), box.Width, box.Height, box.Depth}, [4]int64{c.Population, c.Width, c.Height, c.Depth}
	if got != want {
		t.Errorf("%v: the population, width, height and depth are %v, want %v", p.Rule, got, want)
	}
}
