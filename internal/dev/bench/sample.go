package main

import (
	"context"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A pattern of the collection runs for the least power of two of generations for which Golly's better algorithm needs minSeconds.
const (
	minSeconds  = 0.5
	maxExponent = 30
	// patience ends a run whose time has leapt, as when a pattern explodes.
	patience = 10 * time.Second
)

// algorithmGroups are Golly's algorithms, in the order that it offers them a rule. Those of a group run the same rules.
var algorithmGroups = [][]string{{"HashLife", "QuickLife"}, {"Generations"}, {"Larger than Life"}, {"JvN"}, {"Super"}, {"RuleLoader"}}

// printSample draws patterns at random from Golly's, and prints them as a table that -collection reads.
func (b *bench) printSample(size int, seed uint64) {
	var files []string
	b.check(fs.WalkDir(os.DirFS(b.gollyData), "Patterns", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && b.only.MatchString(path) {
			files = append(files, path)
		}
		return err
	}))
	fmt.Println("file\tgenerations\tpopulation\tgolly_algorithm\tgolly_seconds")
	for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(files)) {
		if size == 0 {
			return
		}
		if w, m, ok := b.sizeWorkload(workload{name: files[i], file: filepath.Join(b.gollyData, files[i])}); ok {
			fmt.Println(strings.Join([]string{w.name, w.generations, m.result, w.algorithm, fmt.Sprintf("%.2f", m.whole)}, "\t"))
			size--
		}
	}
}

// sizeWorkload gives a pattern its generations and its algorithm. It fails if Golly cannot run the file, or never needs long enough.
func (b *bench) sizeWorkload(w workload) (sized workload, m measurement, ok bool) {
	algorithms := b.algorithmsFor(w)
	if algorithms == nil {
		return w, m, false
	}
	w.algorithm = algorithms[0]
	for exponent := range maxExponent + 1 {
		w.generations = strconv.Itoa(1 << exponent)
		m, ok = b.tryGolly(w, patience)
		if ok && m.whole < minSeconds {
			continue
		}
		// Only now is the other algorithm worth a try, and for no longer than this one took.
		rival := w
		for _, rival.algorithm = range algorithms {
			if rival.algorithm == w.algorithm {
				continue
			}
			if theirs, finished := b.tryGolly(rival, inSeconds(m.whole)); finished && theirs.whole < m.whole {
				w, m, ok = rival, theirs, true
				break
			}
		}
		if m.whole >= minSeconds {
			return w, m, ok
		}
	}
	return w, m, false
}

// algorithmsFor returns the first group of algorithms that loads a file, or nil.
func (b *bench) algorithmsFor(w workload) []string {
	w.generations = "1"
	for _, group := range algorithmGroups {
		w.algorithm = group[0]
		if _, ok := b.tryGolly(w, patience); ok {
			return group
		}
	}
	return nil
}

// tryGolly runs the yardstick for at most a limit, and reports whether it finished. If not, the limit stands as its time.
func (b *bench) tryGolly(w workload, limit time.Duration) (m measurement, finished bool) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	golly, _ := b.yardstick()
	m, err := b.runGolly(ctx, golly, w)
	if err != nil {
		return measurement{whole: limit.Seconds()}, false
	}
	return m, true
}
