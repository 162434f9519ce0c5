package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A peer is a program that is faster than Debian's bgolly at something. It is used only if its flag names it.
type peer struct {
	flag, about, name string
	time              func(b *bench, program string, w workload) (measurement, error)
	program           string
}

var (
	lifealg    = &peer{flag: "lifealg", name: "lifealg", about: "lifealg's lifealgo, with avx23 and ulifelib", time: (*bench).timeLifealg}
	newGolly   = &peer{flag: "golly5", name: "Golly 5", about: "the bgolly of Golly 5", time: (*bench).timeGolly}
	apgluxe    = &peer{flag: "apgluxe", name: "apgluxe", about: "an offline apgluxe for b3s23 and C1", time: (*bench).timeApgluxe}
	golEngines = &peer{flag: "gol-engines", name: "gol_engines", about: "gol_engines' small HashLife, as PROGRAM FILE.mc EXPONENT", time: (*bench).timeGolEngines}
	peers      = []*peer{lifealg, newGolly, apgluxe, golEngines}
)

// timeGolly takes the stepping time to be what a run takes beyond one of no generations.
func (b *bench) timeGolly(program string, w workload) (measurement, error) {
	last := w.generations
	if exponent, ok := strings.CutPrefix(last, "2^"); ok {
		power, _ := strconv.Atoi(exponent) // the table of workloads is well formed
		last = strconv.FormatFloat(math.Ldexp(1, power), 'f', 0, 64)
	}
	run := func(last string) (string, measurement, error) {
		return b.timeCommand(context.Background(), program, "-a", w.algorithm, "-M", "4096",
			"-s", filepath.Join(b.gollyData, "Rules")+string(filepath.Separator), "-m", last, w.file)
	}
	output, m, err := run(last)
	if words := strings.Fields(output); len(words) > 0 {
		m.result = strings.ReplaceAll(words[len(words)-1], ",", "")
	}
	if err == nil && w.stepsOnly {
		var loading measurement
		_, loading, err = run("0")
		m.stepping = max(m.whole-loading.whole, 0)
	}
	return m, err
}

// find returns the groups of the first match in a program's output.
func find(pattern, output string) ([]string, error) {
	if m := regexp.MustCompile(pattern).FindStringSubmatch(output); m != nil {
		return m[1:], nil
	}
	return nil, fmt.Errorf("expected %s in:\n%.500s", pattern, output)
}

// timeLifealg runs its lifelib on the plane. It has no torus, so for one it fills a
// board of that size with dead edges, which costs it the same but cannot be compared.
func (b *bench) timeLifealg(program string, w workload) (measurement, error) {
	args := []string{"-m", w.generations, "-i", w.generations, "-f", w.file, "ulifelib"}
	if w.torus != "" {
		args = append(args[:4], "-w", w.torus, "-h", w.torus, "-r", "avx23")
	}
	output, m, err := b.timeCommand(context.Background(), program, args...)
	if err != nil {
		return m, err
	}
	found, err := find(`Final pop is (\d+) time (\S+)`, output)
	if err != nil {
		return m, err
	}
	if w.torus == "" {
		m.result = found[0]
	}
	m.stepping, err = strconv.ParseFloat(found[1], 64)
	return m, err
}

// timeGolEngines hands over the pattern as a plain macrocell file, since it reads few
// others. Its own command line has no way to choose that engine.
func (b *bench) timeGolEngines(program string, w workload) (measurement, error) {
	file := filepath.Join(b.scratch, w.name+".mc")
	if _, err := os.Stat(file); err != nil {
		if _, _, err := b.timeCommand(context.Background(), b.life, "convert", w.file, file); err != nil {
			return measurement{}, err
		}
	}
	output, m, err := b.timeCommand(context.Background(), program, file, strings.TrimPrefix(w.generations, "2^"))
	m.result = strings.TrimSpace(output)
	return m, err
}

// timeApgluxe runs one haul. It stops about one soup in 20,000 too early, so its
// objects are compared by the conformance tests, which allow for that, and not here.
func (b *bench) timeApgluxe(program string, _ workload) (measurement, error) {
	output, m, err := b.timeCommand(context.Background(), program, "-t", "1", "-s", censusSeed, "-n", censusSoups)
	if err == nil {
		_, err = find(censusSoups+" soups completed", output)
	}
	return m, err
}
