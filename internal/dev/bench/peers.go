package main

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"lifelab.example/life/internal/base/notation"
)

// A peer is a program that is faster than Debian's bgolly at something. It is used only if its flag names it.
type peer struct {
	flag, about, name string
	time              func(b *bench, program string, w workload) measurement
	program           string // as its flag gives it
}

var (
	lifealg    = &peer{flag: "lifealg", name: "lifealg", about: "lifealg's lifealgo, with avx23 and ulifelib", time: (*bench).timeLifealg}
	newGolly   = &peer{flag: "golly5", name: "Golly 5", about: "the bgolly of Golly 5", time: (*bench).timeGolly}
	apgluxe    = &peer{flag: "apgluxe", name: "apgluxe", about: "an offline apgluxe for b3s23 and C1", time: (*bench).timeApgluxe}
	golEngines = &peer{flag: "gol-engines", name: "gol_engines", about: "gol_engines' small HashLife, as PROGRAM FILE.mc EXPONENT", time: (*bench).timeGolEngines}
)

// yardstick returns the bgolly of Golly 5 if that is named, and otherwise Debian's.
func (b *bench) yardstick() (program, name string) {
	if newGolly.program != "" {
		return newGolly.program, newGolly.name
	}
	return b.bgolly, "bgolly"
}

// runGolly runs a bgolly on a workload, once.
func (b *bench) runGolly(ctx context.Context, program string, w workload) (measurement, error) {
	last, err := notation.Count(w.generations)
	if err != nil {
		return measurement{}, err
	}
	output, m, err := b.timeCommand(ctx, program, "-a", w.algorithm, "-M", "4096", "-s", b.rulesFolder(), "-m", last.String(), w.file)
	if err == nil {
		m.result = strings.ReplaceAll(b.find(`(\S*)\s*$`, output)[0], ",", "")
	}
	return m, err
}

// rulesFolder returns the folder of Golly's rule files, with the final separator that bgolly needs.
func (b *bench) rulesFolder() string {
	return filepath.Join(b.gollyData, "Rules") + string(filepath.Separator)
}

// timeGolly runs a bgolly. Its stepping time is what the run takes beyond a run of no generations.
func (b *bench) timeGolly(program string, w workload) measurement {
	m, err := b.runGolly(context.Background(), program, w)
	b.check(err)
	if w.stepsOnly {
		w.generations = "0"
		loading, err := b.runGolly(context.Background(), program, w)
		b.check(err)
		m.stepping = max(m.whole-loading.whole, 0)
	}
	return m
}

// find returns the groups of a pattern's first match in a program's output, which must have one.
func (b *bench) find(pattern, output string) []string {
	m := regexp.MustCompile(pattern).FindStringSubmatch(output)
	if m == nil {
		b.check(fmt.Errorf("expected %s in:\n%.500s", pattern, output))
	}
	return m[1:]
}

// timeLifealg runs lifealg, with its ulifelib on the plane. It has no torus, so for one it fills a
// board of that size with dead edges, which costs it the same but cannot be compared.
func (b *bench) timeLifealg(program string, w workload) measurement {
	args := []string{"-m", w.generations, "-i", w.generations, "-f", w.file, "ulifelib"}
	if w.torus != "" {
		args = append(args[:4], "-w", w.torus, "-h", w.torus, "-r", "avx23")
	}
	output, m := b.mustTime(program, args...)
	found := b.find(`Final pop is (\d+) time (\S+)`, output)
	if w.torus == "" {
		m.result = found[0]
	}
	_, err := fmt.Sscan(found[1], &m.stepping)
	b.check(err)
	return m
}

// timeGolEngines runs a driver of gol_engines' small HashLife, which that project's own command
// line cannot choose. It hands over a plain macrocell file, since gol_engines reads few others.
func (b *bench) timeGolEngines(program string, w workload) measurement {
	file := filepath.Join(b.scratch, w.name+".mc")
	b.mustTime(b.life, "convert", w.file, file)
	output, m := b.mustTime(program, file, strings.TrimPrefix(w.generations, "2^"))
	m.result = strings.TrimSpace(output)
	return m
}

// timeApgluxe runs one census. apgluxe stops about one soup in 20,000 too early, so its
// objects are compared by the conformance tests, which allow for that, and not here.
func (b *bench) timeApgluxe(program string, _ workload) measurement {
	output, m := b.mustTime(program, "-t", "1", "-s", censusSeed, "-n", censusSoups)
	b.find(censusSoups+" soups completed", output)
	return m
}
