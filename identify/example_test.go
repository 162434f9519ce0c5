package identify_test

import (
	"context"
	"fmt"
	"log"

	"lifelab.example/life/identify"
	"lifelab.example/life/pattern"
)

func ExamplePattern() {
	p, err := pattern.Parse("ob2o$3o$bo!")
	if err != nil {
		log.Fatal(err)
	}
	v, err := identify.Pattern(context.Background(), p)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(v)
	for _, o := range v.Objects {
		fmt.Printf("%s: %d\n", o.Name, o.Count)
	}
	// Output:
	// It settles after 148 generations, into 28 cells in 6 objects.
	// block: 3
	// glider: 2
	// ship: 1
}
