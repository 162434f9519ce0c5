package grid_test

import (
	"fmt"

	"lifelab.example/life/grid"
)

func ExampleGrid_Wrap() {
	torus, _ := grid.New(grid.Torus, 10, 8)
	fmt.Println(torus, "holds", torus.Box())
	fmt.Println(torus.Wrap(grid.Point{X: 5, Y: 0}))
	// Output:
	// :T10,8 holds 10x8 at (-5, -4)
	// {-5 0} true
}
