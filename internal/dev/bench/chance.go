package main

import "fmt"

// chance compares runs that have chance with Life's, on one thread.
func (b *bench) chance() {
	const side, generations = 4096, 1000
	plain := workload{command: fmt.Sprintf("run --seed 1 --edges wrap --size %d -g %d", side, generations)}
	printHeading("Torus 4096 with", "Generations", "Seconds", "Billion cells a second", "Times as long as Life")
	var rows []workload
	for _, flag := range []string{"--sync 0.9", "--sync 0.5", "--noise 0.01"} {
		rows = append(rows, workload{name: flag, command: plain.command + " " + flag})
	}
	b.forEach(rows, func(w workload) {
		best := b.measure(b.withThreads(w, 1), b.withThreads(plain, 1))
		ours := best[0].stepping
		printRow("`"+w.name+"`", fmt.Sprint(generations), seconds(ours), fmt.Sprintf("%.1f", side*side*generations/ours/1e9), ratio(ours/best[1].stepping))
	})
}
