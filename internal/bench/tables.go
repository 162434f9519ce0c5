package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"lifelab.example/life"
)

// A table is a comparison, with a row for each workload.
type table struct {
	columns []string
	row     func(*bench, workload) ([]string, error)
}

func printRow(cells []string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func (t table) printHeading() {
	printRow(append([]string{"Workload", "Generations"}, t.columns...))
	printRow(slices.Repeat([]string{"---"}, 2+len(t.columns)))
}

func seconds(s float64) string { return fmt.Sprintf("%.3g", s) }

func ratio(r float64) string {
	if r >= 10 {
		return fmt.Sprintf("%.0fx", r)
	}
	return fmt.Sprintf("%.2fx", r)
}

// compare runs two programs by turns, so that both meet the same load, and checks that they agree.
func (b *bench) compare(first, second func() (measurement, error)) (best [2]measurement, err error) {
	for range b.runs {
		for i, run := range []func() (measurement, error){first, second} {
			m, err := run()
			if err != nil {
				return best, err
			}
			if best[i].keepBest(m); m.population != best[0].population {
				return best, fmt.Errorf("the populations differ: %s and %s", best[0].population, m.population)
			}
		}
	}
	return best, nil
}

func (b *bench) lifeWith(w workload, flags ...string) func() (measurement, error) {
	return func() (measurement, error) { return b.timeLife(context.Background(), w, flags...) }
}

var versusGolly = table{
	[]string{"Population", "Engine", "life s", "bgolly s", "Ratio", "life step s", "bgolly step s", "Step ratio", "life MB", "bgolly MB"},
	func(b *bench, w workload) ([]string, error) {
		best, err := b.compare(b.lifeWith(w, "--threads", "1"), func() (measurement, error) { return b.timeGolly(w) })
		ours, theirs := best[0], best[1]
		steps := []string{seconds(ours.stepping), seconds(theirs.stepping), ratio(theirs.stepping / ours.stepping)}
		if w.generations == "1" { // too short to tell from loading
			steps = []string{"", "", ""}
		}
		return slices.Concat(
			[]string{ours.population, ours.engine, seconds(ours.whole), seconds(theirs.whole), ratio(theirs.whole / ours.whole)},
			steps, []string{fmt.Sprintf("%.0f", ours.memory), fmt.Sprintf("%.0f", theirs.memory)}), err
	},
}

var versusThreads = table{
	[]string{"One thread, step s", "Every core, step s", "Ratio"},
	func(b *bench, w workload) ([]string, error) {
		best, err := b.compare(b.lifeWith(w, "--threads", "1"), b.lifeWith(w))
		return []string{seconds(best[0].stepping), seconds(best[1].stepping), ratio(best[0].stepping / best[1].stepping)}, err
	},
}

var versusEngines = table{
	[]string{"Automatic s", "Best engine", "Forced s", "Automatic / forced"},
	func(b *bench, w workload) ([]string, error) {
		automatic := b.lifeWith(w, "--threads", "1")
		pace, err := automatic()
		if err != nil {
			return nil, err
		}
		var fastest measurement
		for _, engine := range life.Engines() {
			// An engine that refuses the rule, or is far behind, is not the best.
			ctx, cancel := context.WithTimeout(context.Background(), time.Duration((0.1+2*pace.whole)*float64(time.Second)))
			m, err := b.timeLife(ctx, w, "--threads", "1", "--engine", engine)
			if cancel(); err == nil && (fastest.engine == "" || m.whole < fastest.whole) {
				fastest = m
			}
		}
		if fastest.engine == "" {
			return []string{seconds(pace.whole), "none in twice the time", "", ""}, nil
		}
		best, err := b.compare(automatic, b.lifeWith(w, "--threads", "1", "--engine", fastest.engine))
		return []string{seconds(best[0].whole), fastest.engine, seconds(best[1].whole), ratio(best[0].whole / best[1].whole)}, err
	},
}
