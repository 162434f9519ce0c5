package main

import "fmt"

// space compares soups of three dimensions with Life's on a torus of as many cells, on one thread.
func (b *bench) space() {
	const cells, generations = 256 * 256 * 256, 500
	run := fmt.Sprint("run --seed 1 --edges wrap -g ", generations)
	flat := workload{command: run + " --size 4096"}
	printHeading("Soup of 256x256x256 under", "Generations", "Seconds", "Billion cells a second", "Times as long as Life, torus 4096")
	var rows []workload
	// Each of these leaves live cells all over the box, so that no part of it is passed over.
	for _, rule := range []string{"3D5..7/6", "3D4..7/5", "3D4..7,9/4,5,7", "3D0..6/1,3F", "3D3/3H"} {
		rows = append(rows, workload{name: rule, command: run + " --size 256 --density 20% --rule " + rule})
	}
	b.forEach(rows, func(w workload) {
		best := b.measure(b.withThreads(w, 1), b.withThreads(flat, 1))
		ours := best[0].stepping
		printRow("`"+w.name+"`", fmt.Sprint(generations), seconds(ours), fmt.Sprintf("%.1f", cells*generations/ours/1e9), ratio(ours/best[1].stepping))
	})
}
