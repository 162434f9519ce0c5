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
	result := must(search.Spaceship(context.Background(), search.Ship{Velocity: "2c/4", Width: 5}, search.Options{}))
	fmt.Println(result.Finds[0].Name)

	result = must(search.Spaceship(context.Background(), search.Ship{Velocity: "c/3", Width: 4}, search.Options{}))
	fmt.Println(len(result.Finds), result.Complete)
	// Output:
	// lightweight spaceship
	// 0 true
}

func ExampleOscillator() {
	result := must(search.Oscillator(context.Background(), 2, search.Box{Width: 3, Height: 3}, search.Options{Count: 5}))
	fmt.Println(len(result.Finds), result.Finds[0].Name, result.Complete)
	// Output: 1 blinker true
}

func ExampleParent() {
	block := must(pattern.Parse("2o$2o!"))
	result := must(search.Parent(context.Background(), block.Cells, 1, search.Box{MaxPopulation: 3}, search.Options{}))
	fmt.Println(result.Finds[0].Pattern.Cells.Population())
	// Output: 3
}

func ExampleTemplate() {
	const becomesAColumn = `
		* * *
		* * *
		* * *

		0 1 0
		0 1 0
		0 1 0`
	result := must(search.Template(context.Background(), becomesAColumn, search.Box{MaxPopulation: 3}, search.Options{}))
	fmt.Println(result.Finds[0].Pattern.Cells.Bounds())
	// Output: 3x1 at (0, 1)
}

func ExampleSynthesis() {
	tub := must(pattern.Parse("bo$obo$bo!"))
	for gliders := 2; gliders <= 3; gliders++ {
		result := must(search.Synthesis(context.Background(), tub.Cells, gliders, search.Options{}))
		fmt.Println(gliders, "gliders:", len(result.Finds), "found")
	}
	// Output:
	// 2 gliders: 0 found
	// 3 gliders: 1 found
}
