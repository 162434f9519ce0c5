package main

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// A workload is a row of a table: a pattern to advance, or else a command.
type workload struct {
	name           string
	command        string // life's arguments; "" for a pattern
	flag, from, to string // in the table of growth, a further flag and its two values

	make        string // the arguments with which "life run" makes the pattern; "" for Golly's file of that name
	generations string
	algorithm   string // Golly's best for it
	peer        *peer  // the fastest at it
	torus       string // the board's side, if it is a torus
	stepsOnly   bool   // loading is left out of its times
	file        string // the pattern's path, which forEach fills in if it is ""
}

// torus returns the workload of a soup that fills a torus.
func torus(name, rule, side, generations, algorithm string, fastest *peer) workload {
	return workload{
		name: name + ", torus " + side, make: "--seed 1 --edges wrap --size " + side + " --rule " + rule,
		generations: generations, algorithm: algorithm, peer: fastest, torus: side, stepsOnly: generations != "0",
	}
}

// hashed returns the workload of one of Golly's patterns that needs HashLife.
func hashed(name, generations string) workload {
	return workload{name: name, generations: generations, algorithm: "HashLife", peer: golEngines}
}

// longRule is an isotropic rule whose circuit is among the largest.
var longRule = torus("A rule of 34 letters", "B2ci3ajnqr4ceitz5aiky6en/S1e2aik3-acy4knqw5cejr6k", "1024", "1000", "QuickLife", newGolly)

// otherRules are compared with Life.
var otherRules = []workload{
	torus("HighLife", "HighLife", "1024", "1000", "QuickLife", newGolly),
	torus("Day & Night", "B3678/S34678", "1024", "1000", "QuickLife", newGolly),
	torus("B1357/S02468", "B1357/S02468", "1024", "1000", "QuickLife", newGolly),
	torus("B3/S2-i34q", "B3/S2-i34q", "1024", "1000", "QuickLife", newGolly),
	longRule,
}

var patterns = []workload{
	{name: "Glider (start-up)", make: "glider", generations: "1", algorithm: "QuickLife"},
	torus("Life", "Life", "1024", "1000", "QuickLife", lifealg),
	torus("Life", "Life", "4096", "1000", "QuickLife", lifealg),
	torus("Life", "Life", "16384", "100", "QuickLife", lifealg),
	torus("Loading RLE", "Life", "16384", "0", "QuickLife", newGolly),
	{name: "Life, soup 2048 on the plane", make: "--seed 1 --edges open --size 2048", generations: "2000", algorithm: "QuickLife", peer: lifealg, stepsOnly: true},
	{name: "Lidka", make: "lidka", generations: "30000", algorithm: "QuickLife", peer: lifealg, stepsOnly: true},
	torus("HighLife", "HighLife", "1024", "1000", "QuickLife", newGolly),
	torus("B3/S2-i34q", "B3/S2-i34q", "1024", "1000", "QuickLife", newGolly),
	longRule,
	torus("Brian's Brain", "/2/3", "1024", "1000", "Generations", newGolly),
	torus("Bosco", "Bosco", "1024", "1000", "Larger than Life", newGolly),
	{name: "primes.mc", generations: "2^25", algorithm: "RuleLoader", peer: newGolly},
	hashed("Turing-Machine-3-state.rle", "2^30"),
	hashed("metapixel-galaxy.mc.gz", "2^24"),
	hashed("metacatacryst.mc", "2^34"),
	hashed("unlimited-novelty.mc", "2^17"),
	hashed("linear-propagator-p237228340.mc.gz", "2^23"),
	hashed("switch-engine-ping-pong.rle", "2^30"),
}

const (
	censusSeed, censusSoups = "k_lifelab", "20000"
	census                  = "census --seed " + censusSeed
)

var (
	workloads = append(patterns, workload{name: "Census, 20,000 soups", command: census + " --soups " + censusSoups, peer: apgluxe})
	// threaded leaves out the patterns that time only starting or loading.
	threaded = slices.DeleteFunc(slices.Clone(patterns), func(w workload) bool { return w.generations == "0" || w.generations == "1" })
	// experiments outlast the fifth of a second in which a server and its workers start.
	experiments = []workload{{name: "Census, 50,000 soups", command: census + " --soups 50000"}, {name: "Sweep, with its defaults", command: "sweep --seed 1"}}
	growing     = []workload{
		{name: "cells of a torus, as its side", command: "run --seed 1 --edges wrap -g 500", flag: "--size", from: "4096", to: "12953"},
		{name: "cells on the plane, as a side", command: "run --seed 1 --edges open -g 2000", flag: "--size", from: "1024", to: "3238"},
		{name: "generations of a torus", command: "run --seed 1 --edges wrap --size 4096", flag: "-g", from: "500", to: "5000"},
		{name: "generations on the plane", command: "run --seed 1 --edges open --size 1024", flag: "-g", from: "2000", to: "20000"},
		{name: "soups of a census", command: census, flag: "--soups", from: "5000", to: "50000"},
		{name: "runs of a sweep", command: "sweep --seed 1", flag: "--runs", from: "3", to: "30"},
	}
)

// timeOf returns the seconds that count for the workload.
func (w workload) timeOf(m measurement) float64 {
	if w.stepsOnly {
		return m.stepping
	}
	return m.whole
}

// forEach calls row with each workload of a list that -only lets through, once its pattern is in a file.
func (b *bench) forEach(list []workload, row func(workload)) {
	for _, w := range list {
		if !b.only.MatchString(w.name) {
			continue
		}
		b.row = w.name
		if w.make != "" {
			w.file = filepath.Join(b.scratch, "start.rle")
			b.mustTime(b.life, strings.Fields("run -o start.rle "+w.make)...)
		} else if w.command == "" && w.file == "" {
			w.file = b.gollyPattern(w.name)
		}
		row(w)
	}
}

// gollyPattern returns the path of the one of Golly's patterns that has a name.
func (b *bench) gollyPattern(name string) (path string) {
	b.check(filepath.WalkDir(filepath.Join(b.gollyData, "Patterns"), func(found string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == name {
			path = found
		}
		return err
	}))
	if path == "" {
		b.check(errors.New("it is not among Golly's patterns"))
	}
	return path
}
