package pattern

import (
	"math"
	"testing"
)

// A seed must give these cells in every release. They come from a separate program
// that follows the steps in the comment of Soup.Cells.
func TestSoupsNeverChange(t *testing.T) {
	for soup, want := range map[Soup]string{
		{Width: 10, Height: 4, Density: 0.5, Seed: 1}: "B3/S23 -5,-2 100000110/111001100/011110101/110100001",
		{Width: 70, Height: 2, Density: 0.35, Seed: math.MaxUint64 - 2}: "B3/S23 -34,-1 " +
			"100100000010100110101100110000000000110100000010011101110001011000001/" +
			"000001011000011110000010010100001110011001000010010001101000100010000",
		{Width: 3, Height: 2, Density: 1}: "B3/S23 -1,-1 111/111",
		{Width: 3, Height: 2, Density: 0}: "B3/S23 empty",
	} {
		cells, err := soup.Cells(t.Context())
		if got := summary(&Pattern{Cells: cells}); err != nil || got != want {
			t.Errorf("%+v: got %s, %v; want %s", soup, got, err, want)
		}
	}
}

func TestSoupsHaveTheirDensity(t *testing.T) {
	const side = 1000
	for _, density := range []float64{0.001, 0.35, 0.5, 0.99} {
		cells, err := Soup{Width: side, Height: side, Density: density, Seed: 5}.Cells(t.Context())
		got, deviation := float64(cells.Population().Int64())/(side*side), math.Sqrt(density*(1-density))/side
		if err != nil || math.Abs(got-density) > 4*deviation {
			t.Errorf("asked for %v and got %v, %v", density, got, err)
		}
	}
}

func TestImpossibleSoups(t *testing.T) {
	for _, soup := range []Soup{{}, {Width: 1, Height: 1, Density: 1.5}, {Width: 1, Height: 1, Density: math.NaN()}, {Width: 1e9, Height: 1e9}} {
		if _, err := soup.Cells(t.Context()); err == nil {
			t.Errorf("%+v was made", soup)
		}
	}
}
