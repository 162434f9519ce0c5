package rule_test

import (
	"fmt"

	"lifelab.example/life/rule"
)

func ExampleParse() {
	r, _ := rule.Parse("23/36:T64")
	fmt.Println(r, "is", r.Name(), "on", r.Grid().Describe())
	// Output: B36/S23:T64,64 is HighLife on a torus of 64x64
}

func ExampleRule_Explain() {
	for _, sentence := range rule.MustParse("Seeds").Explain() {
		fmt.Println(sentence)
	}
	// Output:
	// Each cell looks at its eight nearest cells.
	// A dead cell is born when 2 of them are alive.
	// No live cell survives a generation.
}
