package main

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// collectionColumns are those that a table of the collection must have, in any order and among any others.
var collectionColumns = []string{"file", "generations", "golly_algorithm"}

// readCollection returns the workloads of a table of tab-separated values. Its paths start at Golly's folder.
func readCollection(table, gollyData string) ([]workload, error) {
	text, err := os.ReadFile(table)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(strings.NewReader(string(text)))
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", table, err)
	}
	var places []int
	for _, name := range collectionColumns {
		if len(rows) == 0 || !slices.Contains(rows[0], name) {
			return nil, fmt.Errorf("%s has no column %q; -sample writes a table of the right shape", table, name)
		}
		places = append(places, slices.Index(rows[0], name))
	}
	var list []workload
	for _, row := range rows[1:] {
		name := row[places[0]]
		list = append(list, workload{name: name, file: filepath.Join(gollyData, name), generations: row[places[1]], algorithm: row[places[2]]})
	}
	return list, nil
}

// A comparison is two times for one pattern of the collection.
type comparison struct {
	workload
	ours, theirs measurement
}

// speed returns how many times as fast as the other program life is.
func (c comparison) speed() float64 { return c.theirs.whole / c.ours.whole }

// compareCollection measures each pattern of the collection that -only lets through, and returns them with life's worst first.
// A pattern that is missing, or that a program refuses, is named and left out.
func (b *bench) compareCollection(measure func(workload) (comparison, error)) (compared []comparison) {
	b.row = "the collection"
	if b.collection == "" {
		b.check(errors.New("name its table with -collection, or set LIFE_CORPUS"))
	}
	list, err := readCollection(b.collection, b.gollyData)
	b.check(err)
	b.forEach(list, func(w workload) {
		if _, err := os.Stat(w.file); err != nil {
			fmt.Printf("Left out: %s is not in %s.\n", w.name, b.gollyData)
			return
		}
		c, err := measure(w)
		if err != nil {
			fmt.Printf("Left out: %s: %s\n", w.name, strings.Join(strings.Fields(err.Error()), " "))
			return
		}
		log.Printf("%s: %s s and %s s", w.name, seconds(c.ours.whole), seconds(c.theirs.whole))
		compared = append(compared, c)
	})
	if len(compared) == 0 {
		b.check(errors.New("no pattern of it ran; -golly-data names the folder that holds its Patterns"))
	}
	slices.SortStableFunc(compared, func(a, b comparison) int { return cmp.Compare(a.speed(), b.speed()) })
	return compared
}

// worstShown is how many patterns a summary of the collection lists.
const worstShown = 10

// versusGollyOnCollection compares whole processes on one thread, and prints a summary.
func (b *bench) versusGollyOnCollection() {
	golly, name := b.yardstick()
	compared := b.compareCollection(func(w workload) (comparison, error) {
		loading := w
		loading.generations = "0"
		_, lifeErr := b.timeLife(context.Background(), loading)
		_, gollyErr := b.runGolly(context.Background(), golly, loading)
		if err := cmp.Or(lifeErr, gollyErr); err != nil {
			return comparison{}, err
		}
		best := b.compare(b.withThreads(w, 1), func() measurement { return b.timeGolly(golly, w) })
		return comparison{w, best[0], best[1]}, nil
	})
	fmt.Printf("Over %d patterns, life has %s the speed of %s as a geometric mean, and is slower on %d. The worst:\n\n",
		len(compared), ratio(meanSpeed(compared)), name, countBelow(compared, 1))
	printHeading("Pattern", "Generations", "life s", "Engine", name+" s", "Algorithm", "Ratio")
	for _, c := range compared[:min(worstShown, len(compared))] {
		printRow(filepath.Base(c.name), c.generations, seconds(c.ours.whole), c.ours.engine, seconds(c.theirs.whole), c.algorithm, ratio(c.speed()))
	}
}

// versusEnginesOnCollection compares life's own choice of engine with the fastest one forced, and prints a summary.
func (b *bench) versusEnginesOnCollection() {
	const allowed = 1.25
	compared := b.compareCollection(b.compareWithForced)
	var automatic, forced float64
	for _, c := range compared {
		automatic += c.ours.whole
		forced += c.theirs.whole
	}
	fmt.Printf("Over %d patterns, the automatic choice takes %s the time of the best engine as a geometric mean, and %s in total. On %d it takes over %s. The worst:\n\n",
		len(compared), ratio(1/meanSpeed(compared)), ratio(automatic/forced), countBelow(compared, 1/allowed), ratio(allowed))
	printForced(compared[:min(worstShown, len(compared))])
}

// threadsOnCollection compares two threads with one, and prints a summary. To show the noise, it also compares one with one.
func (b *bench) threadsOnCollection() {
	var control []comparison
	compared := b.compareCollection(func(w workload) (comparison, error) {
		loading := w
		loading.generations = "0"
		if _, err := b.timeLife(context.Background(), loading); err != nil {
			return comparison{}, err
		}
		best := b.compare(b.withThreads(w, 2), b.withThreads(w, 1), b.withThreads(w, 1))
		control = append(control, comparison{w, best[2], best[1]})
		return comparison{w, best[0], best[1]}, nil
	})
	const slower = 0.9
	fmt.Printf("Over %d patterns, two threads have %s the speed of one as a geometric mean, and less than %s on %d. ",
		len(compared), ratio(meanSpeed(compared)), ratio(slower), countBelow(compared, slower))
	fmt.Printf("One thread, timed again, has less than that on %d. The worst:\n\n", countBelow(control, slower))
	printHeading("Pattern", "Generations", "One thread s", "Two threads s", "Engine", "Ratio")
	for _, c := range compared[:min(worstShown, len(compared))] {
		printRow(filepath.Base(c.name), c.generations, seconds(c.theirs.whole), seconds(c.ours.whole), c.ours.engine, ratio(c.speed()))
	}
}

// meanSpeed returns the geometric mean of the speeds.
func meanSpeed(compared []comparison) float64 {
	sum := 0.0
	for _, c := range compared {
		sum += math.Log(c.speed())
	}
	return math.Exp(sum / float64(len(compared)))
}

// countBelow returns how many of the speeds are less than a bound.
func countBelow(compared []comparison, bound float64) (count int) {
	for _, c := range compared {
		if c.speed() < bound {
			count++
		}
	}
	return count
}
