package main

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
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

func inSeconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

func megabytes(m measurement) string { return fmt.Sprintf("%.0f", m.memory) }

func ratio(r float64) string {
	if r >= 20 {
		return fmt.Sprintf("%.0fx", r)
	}
	return fmt.Sprintf("%.2fx", r)
}

// versusPeers compares life on one thread with bgolly, and with the fastest peer at each workload.
func (b *bench) versusPeers() {
	printHeading("Workload", "Generations", "Result", "Timed", "life s", "bgolly s", "Ratio", "life MB", "bgolly MB", "Peer", "Peer s", "Ratio")
	speed, memory := 1.0, 1.0 // the products of the HashLife rows' ratios
	hashRows := 0.0
	b.forEach(workloads, func(w workload) {
		var golly, peer trial
		if w.algorithm != "" {
			golly = func() measurement { return b.timeGolly(b.bgolly, w) }
		}
		if w.peer != nil && w.peer.program != "" {
			peer = func() measurement { return w.peer.time(b, w.peer.program, w) }
		}
		best := b.compare(b.withThreads(w, 1), golly, peer)
		ours := w.timeOf(best[0])
		cells := []string{w.name, w.generations, best[0].result, "whole", seconds(ours), "", "", megabytes(best[0]), "", "", "", ""}
		if w.stepsOnly {
			cells[3] = "steps"
		}
		if theirs := w.timeOf(best[1]); golly != nil {
			copy(cells[5:], []string{seconds(theirs), ratio(theirs / ours), megabytes(best[0]), megabytes(best[1])})
		}
		if theirs := w.timeOf(best[2]); peer != nil {
			copy(cells[9:], []string{w.peer.name, seconds(theirs), ratio(theirs / ours)})
		}
		printRow(cells...)
		if w.algorithm == "HashLife" {
			speed *= w.timeOf(best[1]) / ours
			memory *= best[0].memory / best[1].memory
			hashRows++
		}
	})
	if hashRows > 1 {
		fmt.Printf("\nOver the %.0f HashLife rows, as geometric means: %s bgolly's speed, in %.2f of its memory.\n",
			hashRows, ratio(math.Pow(speed, 1/hashRows)), math.Pow(memory, 1/hashRows))
	}
}

// versusThreads compares the stepping on one thread and on two.
func (b *bench) versusThreads() {
	printHeading("Workload", "Generations", "One thread s", "Two threads s", "Ratio", "Two runs at once")
	b.forEach(threaded, func(w workload) {
		best := b.compare(b.withThreads(w, 1), b.withThreads(w, 2), twice(b.withThreads(w, 1)))
		one, two := best[0].stepping, best[1].stepping
		printRow(w.name, w.generations, seconds(one), seconds(two), ratio(one/two), ratio(2*one/best[2].stepping))
	})
}

// experiments shows what a census and a sweep gain from threads and workers, and lose to --db.
func (b *bench) experiments() {
	printHeading("Experiment", "One thread s", "Two threads", "Two runs at once", "Time with `--db`", "One worker s", "Two workers")
	b.forEach(experiments, func(w workload) {
		best := b.compare(b.withThreads(w, 1), b.withThreads(w, 2), b.withDatabase(w, 1), b.withWorkers(w, 1), b.withWorkers(w, 2), twice(b.withThreads(w, 1)))
		one := best[0].whole
		printRow(w.name, seconds(one), ratio(one/best[1].whole), ratio(2*one/best[5].whole), fmt.Sprintf("%+.1f%%", 100*(best[2].whole/one-1)),
			seconds(best[3].whole), ratio(best[3].whole/best[4].whole))
	})
}

// growth shows how time and memory grow with ten times the work.
func (b *bench) growth() {
	printHeading("Ten times the", "From", "To", "Seconds", "Time grows", "MB", "Memory grows")
	b.forEach(growing, func(w workload) {
		best := b.measure(b.withThreads(w, 1, w.flag, w.from), b.withThreads(w, 1, w.flag, w.to))
		small, large := best[0], best[1]
		printRow(w.name, w.from, w.to, seconds(small.whole)+" to "+seconds(large.whole), ratio(large.whole/small.whole),
			megabytes(small)+" to "+megabytes(large), ratio(large.memory/small.memory))
	})
}

// versusLife compares other rules of two states with Life, on one torus, and with Golly.
func (b *bench) versusLife() {
	golly, name := b.yardstick()
	printHeading("Workload", "life s", "Time over Life's", name+" s", "Ratio")
	b.forEach(otherRules, func(w workload) {
		underLife := func() measurement { return b.withThreads(w, 1, "--rule", "Life")() }
		best := b.compare(b.withThreads(w, 1), func() measurement { return b.timeGolly(golly, w) })
		ours, theirs := best[0].stepping, best[1].stepping
		printRow(w.name, seconds(ours), ratio(ours/b.measure(underLife)[0].stepping), seconds(theirs), ratio(theirs/ours))
	})
}

// versusEngines compares life's own choice of engine with the fastest one that can be forced.
func (b *bench) versusEngines() {
	var compared []comparison
	b.forEach(patterns, func(w workload) {
		c, err := b.compareWithForced(w)
		b.check(err)
		compared = append(compared, c)
	})
	printForced(compared)
}

// compareWithForced times life with no hint, and with the engine that is fastest when forced.
// If none finishes in twice the time, the automatic choice stands for the best.
func (b *bench) compareWithForced(w workload) (comparison, error) {
	automatic, err := b.timeLife(context.Background(), w, "--threads", "1")
	if err != nil {
		return comparison{}, err
	}
	var fastest measurement
	for _, engine := range life.Engines() {
		// An engine that refuses the rule, or is far behind, is not the best.
		ctx, cancel := context.WithTimeout(context.Background(), inSeconds(0.1+2*automatic.whole))
		m, err := b.timeLife(ctx, w, "--threads", "1", "--engine", engine)
		cancel()
		if err == nil && (fastest.engine == "" || m.whole < fastest.whole) {
			fastest = m
		}
	}
	if fastest.engine == "" {
		return comparison{w, automatic, measurement{whole: automatic.whole, engine: "none in twice the time"}}, nil
	}
	best := b.compare(b.withThreads(w, 1), b.withThreads(w, 1, "--engine", fastest.engine))
	return comparison{w, best[0], best[1]}, nil
}

func printForced(compared []comparison) {
	printHeading("Workload", "Generations", "Automatic s", "Best engine", "Forced s", "Automatic / forced")
	for _, c := range compared {
		printRow(filepath.Base(c.name), c.generations, seconds(c.ours.whole), c.theirs.engine, seconds(c.theirs.whole), ratio(1/c.speed()))
	}
}

// versusRelease compares this build of life with another, on each row of the tables of
// peers, threads and experiments. A ratio above 1 means that this build is the faster.
func (b *bench) versusRelease(program string) {
	printHeading("Workload", "With", "life s", "Release s", "Ratio", "life MB", "Release MB")
	var hashRows []comparison // on one thread
	rows := func(list []workload, setting string, count int, with func(*bench, workload, int) trial) {
		b.forEach(list, func(w workload) {
			release := *b
			release.life = program
			best := b.compare(with(b, w, count), with(&release, w, count))
			ours, theirs := w.timeOf(best[0]), w.timeOf(best[1])
			printRow(w.name, fmt.Sprintf(setting, count), seconds(ours), seconds(theirs), ratio(theirs/ours), megabytes(best[0]), megabytes(best[1]))
			if w.algorithm == "HashLife" && count == 1 {
				hashRows = append(hashRows, comparison{w, best[0], best[1]})
			}
		})
	}
	threads := func(b *bench, w workload, count int) trial { return b.withThreads(w, count) }
	rows(slices.Concat(workloads, experiments), "--threads %d", 1, threads)
	rows(slices.Concat(threaded, experiments), "--threads %d", 2, threads)
	rows(experiments, "--threads %d --db", 1, (*bench).withDatabase)
	rows(experiments, "%d worker", 1, (*bench).withWorkers)
	rows(experiments, "%d workers", 2, (*bench).withWorkers)
	if len(hashRows) > 1 {
		fmt.Printf("\nOver the %d HashLife rows on one thread, as a geometric mean: %s the release's speed.\n", len(hashRows), ratio(meanSpeed(hashRows)))
	}
}
