package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"lifelab.example/life"
)

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func printHeading(columns ...string) {
	printRow(columns...)
	printRow(slices.Repeat([]string{"---"}, len(columns))...)
}

func seconds(s float64) string { return fmt.Sprintf("%.3g", s) }

func megabytes(m measurement) string { return fmt.Sprintf("%.0f", m.memory) }

func ratio(r float64) string {
	if r >= 20 {
		return fmt.Sprintf("%.0fx", r)
	}
	return fmt.Sprintf("%.2fx", r)
}

// eachWorkload prepares each workload that is chosen and wanted, and prints its row.
func (b *bench) eachWorkload(wanted func(workload) bool, row func(workload) ([]string, error)) (err error) {
	for _, w := range workloads {
		if !b.only.MatchString(w.name) || !wanted(w) {
			continue
		}
		var cells []string
		if w.file, err = b.prepare(w); err == nil {
			cells, err = row(w)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		printRow(append([]string{w.name, w.generations}, cells...)...)
	}
	return nil
}

func (b *bench) versusPeers() error {
	printHeading("Workload", "Generations", "Result", "Timed", "life s", "bgolly s", "Ratio", "life MB", "bgolly MB", "Peer", "Peer s", "Ratio")
	var speed, memory, hashed float64 // sums of logarithms, and their number
	err := b.eachWorkload(func(workload) bool { return true }, func(w workload) ([]string, error) {
		trials := []trial{b.lifeWith("", w.args("--threads", "1")...), nil, nil}
		if w.algorithm != "" {
			trials[1] = func() (measurement, error) { return b.timeGolly(b.bgolly, w) }
		}
		if w.peer != nil && w.peer.program != "" {
			trials[2] = func() (measurement, error) { return w.peer.time(b, w.peer.program, w) }
		}
		best, err := b.compare(trials...)
		if err != nil {
			return nil, err
		}
		ours, golly, other := w.timeOf(best[0]), w.timeOf(best[1]), w.timeOf(best[2])
		cells := []string{best[0].result, "whole", seconds(ours), "", "", megabytes(best[0]), "", "", "", ""}
		if w.stepsOnly {
			cells[1] = "steps"
		}
		if trials[1] != nil {
			cells[3], cells[4], cells[6] = seconds(golly), ratio(golly/ours), megabytes(best[1])
		}
		if trials[2] != nil {
			cells[7], cells[8], cells[9] = w.peer.name, seconds(other), ratio(other/ours)
		}
		if w.algorithm == "HashLife" {
			speed, memory, hashed = speed+math.Log(golly/ours), memory+math.Log(best[0].memory/best[1].memory), hashed+1
		}
		return cells, nil
	})
	if err == nil && hashed > 1 {
		fmt.Printf("\nOver the %.0f HashLife rows, as geometric means: %s bgolly's speed, in %.2f of its memory.\n",
			hashed, ratio(math.Exp(speed/hashed)), math.Exp(memory/hashed))
	}
	return err
}

func (b *bench) versusThreads() error {
	printHeading("Workload", "Generations", "One thread s", "Two threads s", "Ratio", "Two runs at once")
	return b.eachWorkload(func(w workload) bool { return w.stepsOnly || strings.HasPrefix(w.generations, "2^") }, func(w workload) ([]string, error) {
		alone := b.lifeWith("", w.args("--threads", "1")...)
		best, err := b.compare(alone, b.lifeWith("", w.args("--threads", "2")...), twice(alone))
		if err != nil {
			return nil, err
		}
		one, two := best[0].stepping, best[1].stepping
		return []string{seconds(one), seconds(two), ratio(one / two), ratio(2 * one / best[2].stepping)}, nil
	})
}

func (b *bench) versusEngines() error {
	printHeading("Workload", "Generations", "Automatic s", "Best engine", "Forced s", "Automatic / forced")
	return b.eachWorkload(func(w workload) bool { return w.generations != "" }, func(w workload) ([]string, error) {
		automatic := b.lifeWith("", w.args("--threads", "1")...)
		pace, err := automatic()
		if err != nil {
			return nil, err
		}
		var fastest measurement
		for _, engine := range life.Engines() {
			// An engine that refuses the rule, or is far behind, is not the best.
			ctx, cancel := context.WithTimeout(context.Background(), time.Duration((0.1+2*pace.whole)*float64(time.Second)))
			m, err := b.timeLife(ctx, w.args("--threads", "1", "--engine", engine)...)
			if cancel(); err == nil && (fastest.engine == "" || m.whole < fastest.whole) {
				fastest = m
			}
		}
		if fastest.engine == "" {
			return []string{seconds(pace.whole), "none in twice the time", "", ""}, nil
		}
		best, err := b.compare(automatic, b.lifeWith("", w.args("--threads", "1", "--engine", fastest.engine)...))
		if err != nil {
			return nil, err
		}
		return []string{seconds(best[0].whole), fastest.engine, seconds(best[1].whole), ratio(best[0].whole / best[1].whole)}, nil
	})
}
