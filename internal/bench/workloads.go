package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
)

// A workload is a pattern to make with "life run", or one of Golly's files.
type workload struct {
	name        string
	make        []string // nil for a file of Golly's with the workload's name
	generations string
	algorithm   string // Golly's best for it
	file        string // once it is prepared
}

func soup(size, edges, rule string) []string {
	return []string{"--size", size, "--edges", edges, "--rule", rule, "--seed", "1"}
}

var workloads = []workload{
	{name: "Glider (start-up)", make: []string{"glider"}, generations: "1", algorithm: "QuickLife"},
	{name: "Life, torus 1024", make: soup("1024", "wrap", "Life"), generations: "1000", algorithm: "QuickLife"},
	{name: "Life, torus 4096", make: soup("4096", "wrap", "Life"), generations: "1000", algorithm: "QuickLife"},
	{name: "Life, torus 16384", make: soup("16384", "wrap", "Life"), generations: "100", algorithm: "QuickLife"},
	{name: "Life, soup 2048 on the plane", make: soup("2048", "open", "Life"), generations: "2000", algorithm: "QuickLife"},
	{name: "Lidka", make: []string{"lidka"}, generations: "30000", algorithm: "QuickLife"},
	{name: "HighLife, torus 1024", make: soup("1024", "wrap", "HighLife"), generations: "1000", algorithm: "QuickLife"},
	{name: "B3/S2-i34q, torus 1024", make: soup("1024", "wrap", "B3/S2-i34q"), generations: "1000", algorithm: "QuickLife"},
	{name: "Brian's Brain, torus 1024", make: soup("1024", "wrap", "/2/3"), generations: "1000", algorithm: "Generations"},
	{name: "Bosco, torus 1024", make: soup("1024", "wrap", "Bosco"), generations: "1000", algorithm: "Larger than Life"},
	{name: "primes.mc", generations: "2^25", algorithm: "RuleLoader"},
	{name: "Turing-Machine-3-state.rle", generations: "2^30", algorithm: "HashLife"},
	{name: "metapixel-galaxy.mc.gz", generations: "2^24", algorithm: "HashLife"},
	{name: "metacatacryst.mc", generations: "2^34", algorithm: "HashLife"},
	{name: "unlimited-novelty.mc", generations: "2^17", algorithm: "HashLife"},
	{name: "linear-propagator-p237228340.mc.gz", generations: "2^23", algorithm: "HashLife"},
	{name: "switch-engine-ping-pong.rle", generations: "2^30", algorithm: "HashLife"},
}

// prepare returns the path of a workload's pattern.
func (b *bench) prepare(w workload) (path string, err error) {
	if w.make != nil {
		path = filepath.Join(b.scratch, "start.rle")
		if out, err := exec.Command(b.life, append([]string{"run", "-o", path}, w.make...)...).CombinedOutput(); err != nil {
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
