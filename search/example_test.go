package search_test

import (
	"context"
	"fmt"
	"log"

	"lifelab.example/life/pattern"
	"lifelab.example/life/search"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func ExampleSpaceship() {
	s := must(search.New(search.Spaceship{Velocity: "2c/4", Bounds: search.Bounds{Width: 5}}))
	result := must(s.Run(context.Background(), 1, search.Limits{}))
	fmt.Println(result.Finds[0].Name)

	s = must(search.New(search.Spaceship{Velocity: "c/3", Bounds: search.Bounds{Width: 4}}))
	result = must(s.Run(context.Background(), 1, search.Limits{}))
	fmt.Println(len(result.Finds), result.Complete)
	// Output:
	// lightweight spaceship
	// 0 true
}

func ExampleOscillator() {
	s := must(search.New(search.Oscillator{Period: 2, Bounds: search.Bounds{Width: 3, Height: 3}}))
	result := must(s.Run(context.Background(), 5, search.Limits{}))
	fmt.Println(len(result.Finds), result.Finds[0].Name, result.Complete)
	// Output: 1 blinker true
}

func ExampleParent() {
	block := must(pattern.Parse("2o$2o!"))
	s := must(search.New(search.Parent{Target: block.Cells, Bounds: search.Bounds{Minimise: true}}))
	result := must(s.Run(context.Background(), 1, search.Limits{}))
	fmt.Println(result.Finds[0].Pattern.Cells.Population(), result.Minimal)
	// Output: 3 true
}

func ExampleTemplate() {
	const becomesAColumn = `
		* * *
		* * *
		* * *

		0 1 0
		0 1 0
		0 1 0`
	s := must(search.New(search.Template{Text: becomesAColumn, Bounds: search.Bounds{MaxPopulation: 3}}))
	result := must(s.Run(context.Background(), 1, search.Limits{}))
	fmt.Println(result.Finds[0].Pattern.Cells.Bounds())
	// Output: 3x1 at (0, 1)
}

func ExampleSynthesis() {
	tub := must(pattern.Parse("bo$obo$bo!"))
	for gliders := 2; gliders <= 3; gliders++ {
		s := must(search.New(search.Synthesis{Target: tub.Cells, Gliders: gliders}))
		result := must(s.Run(context.Background(), 1, search.Limits{}))
		fmt.Println(gliders, "gliders:", len(result.Finds), "found")
	}
	// Output:
	// 2 gliders: 0 found
	// 3 gliders: 1 found
}
