package catalog_test

import (
	"fmt"
	"log"

	"lifelab.example/life/catalog"
)

func ExampleFind() {
	entry, _ := catalog.Find("LWSS")
	p, err := entry.Pattern()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(entry.Name, entry.Apgcode(), p.Cells.Population())
	// Output: lightweight spaceship xq4_6frc 9
}
