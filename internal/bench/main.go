// Command bench times life beside Golly's batch program, in the same run, and
// checks that they agree. It prints the tables of docs/performance.md.
//
//	go run ./internal/bench [-only REGEXP] [-runs N] [-engines] [-threads]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

type bench struct {
	life, bgolly, gollyData string
	scratch                 string
	runs                    int
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.bgolly, "bgolly", "bgolly", "Golly's batch `program`")
	flag.StringVar(&b.gollyData, "golly-data", "/usr/share/golly", "the `folder` with Golly's Patterns and Rules")
	flag.IntVar(&b.runs, "runs", 3, "take the best of this many runs")
	only := flag.String("only", "", "run the workloads whose names match this `regexp`")
	engines := flag.Bool("engines", false, "compare the automatic choice with each engine forced, and not with Golly")
	threads := flag.Bool("threads", false, "compare every core with one, and not with Golly")
	flag.Parse()
	table := versusGolly
	if *engines {
		table = versusEngines
	} else if *threads {
		table = versusThreads
	}
	if err := b.run(table, *only); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(t table, only string) error {
	chosen, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "life-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch) //nolint:errcheck // it is in the temporary folder
	b.life = filepath.Join(b.scratch, "life")
	if out, err := exec.Command("go", "build", "-o", b.life, "lifelab.example/life/cmd/life").CombinedOutput(); err != nil {
		return fmt.Errorf("building life: %w\n%s", err, out)
	}
	t.printHeading()
	for _, w := range workloads {
		if !chosen.MatchString(w.name) {
			continue
		}
		if w.file, err = b.prepare(w); err != nil {
			return err
		}
		cells, err := t.row(b, w)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		printRow(append([]string{w.name, w.generations}, cells...))
	}
	return nil
}
