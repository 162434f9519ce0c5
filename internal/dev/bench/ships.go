package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// qfind is the peer of the searches for ships of any length.
var qfind = &peer{flag: "qfind", name: "qfind", about: "qfind 2.4, for the table ships"}

// moreShips are searches besides those of the corpus, in its columns: rule, velocity, and qfind's symmetry and width.
const moreShips = `B3/S23 c/7 odd 6
B3/S23 c/8 even 5
B3/S23 3c/8 even 7
B3/S23 c/3 asymmetric 10
B3/S23 2c/6 even 7
B36/S23 2c/5 odd 8
B38/S238 2c/6 odd 7
B36/S125 c/5 even 6
B3/S12 c/4 odd 8`

// shipSearches returns the rows of search/ships.tsv in LIFE_CORPUS, if that is set, and then moreShips.
func (b *bench) shipSearches() (list []workload) {
	text := moreShips
	if corpus := os.Getenv("LIFE_CORPUS"); corpus != "" {
		table, err := os.ReadFile(filepath.Join(corpus, "search", "ships.tsv"))
		b.check(err)
		_, rows, _ := strings.Cut(string(table), "\n")
		text = rows + "\n" + text
	}
	for line := range strings.Lines(text) {
		if f := strings.Fields(line); len(f) >= 4 {
			cells, err := strconv.Atoi(f[3])
			b.check(err)
			width := map[string]int{"asymmetric": cells, "odd": 2*cells - 1, "even": 2 * cells, "gutter": 2*cells + 1}[f[2]]
			symmetry := cmp.Or(map[string]string{"asymmetric": "C1", "gutter": "gutter"}[f[2]], "left-right")
			command := fmt.Sprintf("search spaceship --rule %s --velocity %s --symmetry %s --width %d", f[0], f[1], symmetry, width)
			list = append(list, workload{name: strings.Join(f[:4], " "), command: command})
		}
	}
	return list
}

// versusQfind compares searches for ships of any length, on one thread.
func (b *bench) versusQfind() {
	printHeading("Rule, velocity, symmetry, logical width", "Outcome", "life s", "qfind s", "Ratio", "life MB", "qfind MB")
	product, lowest, proofs := 1.0, math.Inf(1), 0.0
	b.forEach(b.shipSearches(), func(w workload) {
		var peer trial
		if qfind.program != "" {
			peer = func() measurement { return b.timeQfind(strings.Fields(w.name)) }
		}
		best := b.compare(func() measurement {
			output, m := b.mustTime(b.life, strings.Fields(w.command+" --threads 1 --json")...)
			var report struct{ Outcome string }
			b.check(json.Unmarshal([]byte(output), &report))
			m.result = report.Outcome
			return m
		}, peer)
		ours, theirs := best[0], best[1]
		if peer == nil {
			printRow(w.name, ours.result, seconds(ours.whole), "", "", megabytes(ours), "")
			return
		}
		speed := theirs.whole / ours.whole
		printRow(w.name, ours.result, seconds(ours.whole), seconds(theirs.whole), ratio(speed), megabytes(ours), megabytes(theirs))
		if ours.result == "none" {
			product *= speed
			lowest = min(lowest, speed)
			proofs++
		}
	})
	if proofs > 0 {
		fmt.Printf("\nOver the %.0f rows with none: %s qfind's speed as a geometric mean, and at least %s.\n", proofs, ratio(math.Pow(product, 1/proofs)), ratio(lowest))
	}
}

// timeQfind runs qfind until its first ship of the full period.
func (b *bench) timeQfind(row []string) measurement {
	output, m := b.mustTime(qfind.program, "-t", "1", "--dump-mode", "disabled", "-f", "1", "--disable-subperiod", "-r", row[0], "-v", row[1], "-s", row[2], "-w", row[3])
	m.result = "found"
	if b.find(`(\d+) spaceships? found`, output)[0] == "0" {
		m.result = "none"
	}
	return m
}
