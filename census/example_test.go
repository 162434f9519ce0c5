package census_test

import (
	"context"
	"fmt"
	"log"

	"lifelab.example/life/census"
)

func Example() {
	c, err := census.New(census.Settings{Seed: "k_tour"})
	if err != nil {
		log.Fatal(err)
	}
	result, err := c.Run(context.Background(), 2000, census.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	for _, object := range result.Objects[:3] {
		fmt.Println(object.Name, object.Count, object.Sample)
	}
	// Output:
	// block 13255 soup:k_tour0
	// blinker 12503 soup:k_tour0
	// beehive 7248 soup:k_tour0
}

func ExampleSoup() {
	p, err := census.Soup("catagolue:D8_1:k_test0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Cells.Bounds())
	// Output: 31x31 at (0, -15)
}
