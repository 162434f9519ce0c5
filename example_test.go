package life_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"lifelab.example/life"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func Example() {
	acorn, err := pattern.Parse("bo$3bo$2o2b3o!")
	if err != nil {
		log.Fatal(err)
	}
	u, err := life.New(acorn)
	if err != nil {
		log.Fatal(err)
	}
	if err := u.Step(context.Background(), 5206); err != nil {
		log.Fatal(err)
	}
	fmt.Println(u.Population())
	// Output: 633
}

func ExampleUniverse_Pattern() {
	glider, _ := pattern.Parse("xq4_153")
	glider.Name, glider.Rule = "Glider", rule.MustParse("HighLife:T8,8")
	u, _ := life.New(glider)
	_ = u.Step(context.Background(), 4)
	later, _ := u.Pattern()
	_ = pattern.Write(os.Stdout, later, pattern.RLE)
	// Output:
	// #CXRLE Pos=1,-1 Gen=4
	// #N Glider
	// x = 3, y = 3, rule = B36/S23:T8,8
	// 3o$2bo$bo!
}
