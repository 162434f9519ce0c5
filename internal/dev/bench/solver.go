package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// logicLifeSearch is the peer of the searches for templates. It is run with the CaDiCaL on the path.
var logicLifeSearch = &peer{flag: "lls", name: "Logic Life Search", about: "Logic Life Search of 2023, for the table templates"}

// boxes are searches that end in a proof, so that their times do not depend on luck.
var boxes = []string{
	"spaceship --velocity c/3 --size 7x7",
	"spaceship --velocity c/4 --size 7x7",
	"oscillator --period 3 --size 6",
	"oscillator --period 4 --size 6x5",
	"spaceship --velocity 2c/5 --size 8x7",
	"spaceship --velocity c/5d --size 6",
	"spaceship --velocity c/4 --size 7x6 --rule B36/S23",
	"spaceship --velocity c/5 --size 9x6 --symmetry left-right",
	"oscillator --period 5 --size 5 --rule B3/S2-i34q",
	"oscillator --period 3 --size 7 --max-population 9",
	"parent lwss --generations 2 --margin 2 --max-population 6",
}

// versusCaDiCaL compares searches in boxes with CaDiCaL on what --dimacs writes.
func (b *bench) versusCaDiCaL() {
	var list []workload
	for _, box := range boxes {
		list = append(list, workload{name: box, command: "search " + box})
	}
	b.compareSearches(list, "CaDiCaL", func(w workload) trial {
		b.mustTime(b.life, strings.Fields(w.command+" --dimacs box.cnf")...)
		return func() measurement {
			output, m := b.mustTime("sh", "-c", "cadical -q -n box.cnf || true") // its status is its answer
			m.result = map[string]string{"SAT": "found", "UNSAT": "none"}[b.find(`s (\w+)ISFIABLE`, output)[0]]
			return m
		}
	})
}

// versusLogicLifeSearch compares searches for the templates in LIFE_CORPUS.
func (b *bench) versusLogicLifeSearch() {
	files, err := filepath.Glob(filepath.Join(os.Getenv("LIFE_CORPUS"), "search", "templates", "*.txt"))
	b.check(err)
	if len(files) == 0 || logicLifeSearch.program == "" {
		b.check(fmt.Errorf("the table templates needs LIFE_CORPUS and -%s", logicLifeSearch.flag))
	}
	var list []workload
	for _, file := range files {
		text, err := os.ReadFile(file)
		b.check(err)
		name := filepath.Base(file)
		b.check(os.WriteFile(filepath.Join(b.scratch, name), text, 0o600))
		list = append(list, workload{name: name, command: "search template " + name})
	}
	cadical, err := exec.LookPath("cadical")
	b.check(err)
	folder, err := filepath.Abs(filepath.Dir(logicLifeSearch.program))
	b.check(err)
	solver, err := filepath.Rel(filepath.Join(folder, "solvers"), cadical) // it looks only there
	b.check(err)
	b.compareSearches(list, logicLifeSearch.name, func(w workload) trial {
		return func() measurement {
			output, m := b.mustTime("python3", filepath.Join(folder, filepath.Base(logicLifeSearch.program)), w.name, "-S", solver, "-v", "1")
			m.result = "found"
			if strings.Contains(output, "Unsatisfiable") {
				m.result = "none"
			}
			return m
		}
	})
}

// compareSearches prints a table of searches on one thread, beside a peer that must have the same outcomes.
func (b *bench) compareSearches(list []workload, peer string, peerTrial func(workload) trial) {
	printHeading("Search", "Outcome", "life s", peer+" s", "Ratio")
	var speeds []float64
	b.forEach(list, func(w workload) {
		best := b.compare(func() measurement {
			output, m := b.mustTime(b.life, strings.Fields(w.command+" --threads 1 --json")...)
			var report struct{ Outcome string }
			b.check(json.Unmarshal([]byte(output), &report))
			m.result = report.Outcome
			return m
		}, peerTrial(w))
		speed := best[1].whole / best[0].whole
		speeds = append(speeds, speed)
		printRow("`"+w.name+"`", best[0].result, seconds(best[0].whole), seconds(best[1].whole), ratio(speed))
	})
	if len(speeds) == 0 {
		return
	}
	mean := 1.0
	for _, speed := range speeds {
		mean *= math.Pow(speed, 1/float64(len(speeds)))
	}
	fmt.Printf("\nThat is %s the speed of %s as a geometric mean, and at least %s.\n", ratio(mean), peer, ratio(slices.Min(speeds)))
}
