package pattern

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/model/quad"
)

// A Soup is a rectangle of random cells. The same Soup gives the same cells on
// every machine and in every release.
type Soup struct {
	Width, Height int64
	Density       float64 // the chance that a cell is alive, 0 to 1
	Seed          uint64
	MaxMemory     int64 // in bytes; 0 means 4 GiB
	Depth         int64 // if not 0, the soup has three dimensions, and so many slices
}

// Cells makes the soup, centred on (0, 0) as a bounded grid of its size is.
//
// It is filled row by row, 64 cells at a time with the lowest bit leftmost, from
// splitmix64 started at Seed. Each row starts a new word, and each slice follows the one before.
// At density 1/2 a word is
// one output. Other densities are rounded to 32 binary digits, and a word takes one
// output for each digit from the last 1 back to the first digit: it starts as
// zero, and is ORed with the output for a 1 and ANDed with it for a 0.
func (s Soup) Cells(ctx context.Context) (Cells, error) {
	if s.Width < 1 || s.Height < 1 || s.Width > grid.MaxSide || s.Height > grid.MaxSide {
		return Cells{}, fmt.Errorf("a soup's sides must be 1 to %d cells", grid.MaxSide)
	}
	if !(s.Density >= 0 && s.Density <= 1) {
		return Cells{}, errors.New("a soup's density must be 0 to 1")
	}
	size, depth := fmt.Sprintf("%dx%d", s.Width, s.Height), max(s.Depth, 1)
	if s.Depth != 0 {
		if _, err := grid.New3D(grid.Torus, s.Width, s.Height, s.Depth); err != nil {
			return Cells{}, err
		}
		size += fmt.Sprint("x", s.Depth)
	}
	leaves := float64(depth) * math.Ceil(float64(s.Width)/quad.LeafSide) * math.Ceil(float64(s.Height)/quad.LeafSide)
	if err := budget.OrDefault(s.MaxMemory).Check("a soup of "+size, leaves*quad.DraftBytes); err != nil {
		return Cells{}, err
	}
	var cells quad.Builder
	random := splitmix64(s.Seed)
	digits := uint64(math.Round(s.Density * (1 << 32)))
	for row := range depth * s.Height {
		y := grid.Point3D{Y: row % s.Height, Z: row / s.Height}.Flat().Y
		if err := parallel.Poll(ctx); err != nil {
			return Cells{}, err
		}
		for x := int64(0); x < s.Width; x += 64 {
			cells.Add(x, y, random.word(digits)&lowBits(s.Width-x), 1)
		}
	}
	return Cells(cells.Tree().Moved3D(grid.Point3D{Z: -(depth / 2)})).centred(s.Width, s.Height), nil
}

// lowBits returns a word whose n lowest bits are set, or all of them.
func lowBits(n int64) uint64 { return 1<<uint64(n) - 1 }

type splitmix64 uint64 // the state of the random generator of that name

func (s *splitmix64) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// word returns 64 bits, each of which is set with a chance of digits / 2^32.
func (s *splitmix64) word(digits uint64) (word uint64) {
	if digits == 1<<32 {
		return math.MaxUint64
	}
	for place := bits.TrailingZeros64(digits); place < 32; place++ {
		if digits>>place&1 == 1 {
			word |= s.next()
		} else {
			word &= s.next()
		}
	}
	return word
}
