//go:build linux && !race

package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var peakLine = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peak runs life in a folder, and returns its peak resident memory in MB and whether it met its limit.
func peak(t *testing.T, folder, line string) (megabytes int, refused bool) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "life-peak", strings.Fields(line)...)
	var errOut strings.Builder
	command.Dir, command.Stderr = folder, &errOut
	err := command.Run()
	refused = strings.Contains(errOut.String(), "memory limit reached")
	m := peakLine.FindStringSubmatch(errOut.String())
	if m == nil || err != nil && !refused {
		t.Fatalf("life %s: %v\n%.500s", line, err, errOut.String())
	}
	kilobytes, _ := strconv.Atoi(m[1])
	return kilobytes * 1024 / 1e6, refused
}

// writeHungryFiles writes files that take far more memory than their size, and boards in each format.
func writeHungryFiles(t *testing.T, folder string) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	lines := func(count int, line func(i int) string) string {
		var all strings.Builder
		for i := range count {
			all.WriteString(line(i) + "\n")
		}
		return all.String()
	}
	pairs := func(count int, format string, span int64) string {
		return lines(count, func(int) string { return fmt.Sprintf(format, 1+random.Int64N(span), 1+random.Int64N(span)) })
	}
	deep := func(levels int) string {
		return "[M2]\n**$**$\n" + lines(levels, func(i int) string { return fmt.Sprintf("%d %d %[2]d %[2]d %[2]d", i+4, i+1) })
	}
	for name, content := range map[string]string{
		"scattered.lif": "#Life 1.06\n" + pairs(30_000, "%d %d", 1e17),
		"few.lif":       "#Life 1.06\n" + pairs(2000, "%d %d", 1e17),
		"scattered.rle": "x = 0, y = 0\n" + pairs(30_000, "%dbo%d$", 1e13) + "!",
		"scattered.csv": "x,y\n" + pairs(30_000, "%d,%d", 1e17),
		"pairs.csv":     "x,y\n" + pairs(900_000, "%d,%d", 3000),
		"pairs.json":    "[" + strings.ReplaceAll(pairs(300_000, "[%d,%d],", 3000), "\n", "") + "[5,5]]",
		"wide.lif":      "#Life 1.06\n0 0\n200000000 0\n",
		"deeper.mc":     deep(32_000),
		"deep.mc":       deep(18_000),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, format := range []string{"txt", "json", "npy", "pbm", "png", "cells"} {
		for name, side := range map[string]int{"small": 600, "large": 3000} {
			peak(t, folder, fmt.Sprintf("run --size %d --seed 1 -g 0 --cell-size 1 -o %s.%s", side, name, format))
		}
	}
}

func TestPeakMemoryIsWithinTheLimit(t *testing.T) {
	const limit = 32
	folder := t.TempDir()
	writeHungryFiles(t, folder)
	own, _ := peak(t, folder, "run glider -o out.png")
	fits := map[string]bool{
		"run scattered.lif": false, "run scattered.rle": false, "run scattered.csv": false, "run pairs.csv": false, "run pairs.json": false,
		"run few.lif -g 1": true, "identify few.lif": true, "convert few.lif out.png": true, "convert few.lif out.rle": true,
		"convert few.lif out.mc": true, "convert few.lif out.lif": true,
		"run deeper.mc": false, "run deep.mc -g 0": true, "run deep.mc -g 1": false, "convert deep.mc out.mc": true, "convert deep.mc out.png": true,
		"run large.txt": false, "run large.json": false, "run large.png": false, "run large.npy": true, "run large.pbm": true, "run large.cells": true,
		"run small.txt": true, "run small.json": true, "run small.png": true,
		"convert wide.lif out.cells": false, "convert wide.lif out.csv": false, "convert wide.lif out.mc": true,
		"convert large.cells out.svg --picture-size 3000": true, "run large.cells --rule Life -g 100 --engine hash": true, "identify large.cells": false,
		"run acorn -g 5000 -o out.gif": false, "run acorn -g 2e6 --every 1 --csv out.csv": false,
		"census --soups 500": true, "sweep --size 1000 --runs 2 -g 2": true,
	}
	for _, format := range formatNames {
		fits["run --size 5000 --seed 1 -g 2 -o out --format "+format] = true
	}
	delete(fits, "run --size 5000 --seed 1 -g 2 -o out --format rle3")
	fits["run --size 256 --rule 3D4..7/5 --density 0.2 --seed 1 -g 2 -o out.rle3"] = true
	for line, want := range fits {
		got, refused := peak(t, folder, fmt.Sprintf("%s --max-memory %dMB", line, limit))
		t.Logf("%d MB over the program's own %d: life %s", got-own, own, line)
		if got > own+limit*5/4 || refused == want {
			t.Errorf("life %s took %d MB, of which %d are the program's own; refused: %v", line, got, own, refused)
		}
	}
}
