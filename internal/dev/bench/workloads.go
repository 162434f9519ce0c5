package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
)

// A workload is a pattern to make with "life run", one of Golly's files, or the census.
type workload struct {
	name        string
	make        string // "" for a file of Golly's with the workload's name
	generations string // "" for the census
	algorithm   string // Golly's best for it
	peer        *peer  // the fastest at it
	torus       string // its side
	stepsOnly   bool   // loading is left out of its times
	file        string // once it is prepared
}

func torus(name, rule, side, generations, algorithm string, fastest *peer) workload {
	return workload{
		name: name + ", torus " + side, make: "--seed 1 --edges wrap --size " + side + " --rule " + rule,
		generations: generations, algorithm: algorithm, peer: fastest, torus: side, stepsOnly: generations != "0",
	}
}

func hashed(name, generations string) workload {
	return workload{name: name, generations: generations, algorithm: "HashLife", peer: golEngines}
}

var workloads = []workload{
	{name: "Glider (start-up)", make: "glider", generations: "1", algorithm: "QuickLife"},
	torus("Life", "Life", "1024", "1000", "QuickLife", lifealg),
	torus("Life", "Life", "4096", "1000", "QuickLife", lifealg),
	torus("Life", "Life", "16384", "100", "QuickLife", lifealg),
	torus("Loading RLE", "Life", "16384", "0", "QuickLife", newGolly),
	{name: "Life, soup 2048 on the plane", make: "--seed 1 --edges open --size 2048", generations: "2000", algorithm: "QuickLife", peer: lifealg, stepsOnly: true},
	{name: "Lidka", make: "lidka", generations: "30000", algorithm: "QuickLife", peer: lifealg, stepsOnly: true},
	torus("HighLife", "HighLife", "1024", "1000", "QuickLife", newGolly),
	torus("B3/S2-i34q", "B3/S2-i34q", "1024", "1000", "QuickLife", newGolly),
	torus("Brian's Brain", "/2/3", "1024", "1000", "Generations", newGolly),
	torus("Bosco", "Bosco", "1024", "1000", "Larger than Life", newGolly),
	{name: "primes.mc", generations: "2^25", algorithm: "RuleLoader", peer: newGolly},
	hashed("Turing-Machine-3-state.rle", "2^30"),
	hashed("metapixel-galaxy.mc.gz", "2^24"),
	hashed("metacatacryst.mc", "2^34"),
	hashed("unlimited-novelty.mc", "2^17"),
	hashed("linear-propagator-p237228340.mc.gz", "2^23"),
	hashed("switch-engine-ping-pong.rle", "2^30"),
	{name: "Census, 20,000 soups", peer: apgluxe},
}

// args returns life's arguments for the workload.
func (w workload) args(more ...string) []string {
	if w.generations == "" {
		return append(strings.Fields(census), more...)
	}
	return append([]string{"run", w.file, "-g", w.generations}, more...)
}

func (w workload) timeOf(m measurement) float64 {
	if w.stepsOnly {
		return m.stepping
	}
	return m.whole
}

// prepare returns the path of a workload's pattern.
func (b *bench) prepare(w workload) (path string, err error) {
	if w.generations == "" {
		return "", nil
	}
	if w.make != "" {
		path = filepath.Join(b.scratch, "start.rle")
		if out, err := exec.Command(b.life, append([]string{"run", "-o", path}, strings.Fields(w.make)...)...).CombinedOutput(); err != nil {
			return "", fmt.Errorf("making %s: %w\n%s", w.name, err, out)
		}
		return path, nil
	}
	err = filepath.WalkDir(filepath.Join(b.gollyData, "Patterns"), func(found string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == w.name {
			path = found
		}
		return err
	})
	if err == nil && path == "" {
		err = errors.New(w.name + " is not among Golly's patterns")
	}
	return path, err
}
