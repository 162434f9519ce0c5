package pattern_test

import (
	"fmt"
	"os"

	"lifelab.example/life/pattern"
)

func ExampleParse() {
	p, _ := pattern.Parse("Here is what I found:\n[code]x = 3, y = 1, rule = b3/s23\n3o![/code]")
	for cell := range p.Cells.All() {
		fmt.Println(cell)
	}
	_, err := pattern.Parse("x = 3, y = 1\no?o!")
	fmt.Println(err)
	// Output:
	// {0 0}
	// {1 0}
	// {2 0}
	// line 2, column 2: "?" is not a cell or a count
}

func ExampleBuilder() {
	var diagonal pattern.Builder
	for i := range int64(3) {
		diagonal.Set(i, i, 1)
	}
	_ = pattern.Write(os.Stdout, &pattern.Pattern{Cells: diagonal.Cells(), Name: "Diagonal"}, pattern.RLE)
	// Output:
	// #N Diagonal
	// x = 3, y = 3, rule = B3/S23
	// o$bo$2bo!
}
