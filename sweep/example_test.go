package sweep_test

import (
	"context"
	"fmt"
	"log"

	"lifelab.example/life/rule"
	"lifelab.example/life/sweep"
)

func Example() {
	board := sweep.Board{Rule: rule.MustParse("B3/S23:T64,64")}
	s, err := sweep.New(sweep.Settings{Boards: []sweep.Board{board}, Densities: []float64{0.02, 0.4, 0.9}, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	points, err := s.Run(context.Background(), 20, sweep.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range points {
		fmt.Printf("from %.2f to %.3f ± %.3f; %d of %d died\n", p.Density, p.FinalDensity, p.StandardError, p.Died, p.Runs)
	}
	// Output:
	// from 0.02 to 0.000 ± 0.000; 12 of 20 died
	// from 0.40 to 0.031 ± 0.002; 0 of 20 died
	// from 0.90 to 0.000 ± 0.000; 20 of 20 died
}
