// Command bench times life beside other programs, in the same run, and checks that
// they agree. It prints the tables of docs/performance.md.
//
//	go run ./internal/dev/bench [-tables NAME,...] [-only REGEXP] [-runs N] [-PEER PROGRAM]...
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

type bench struct {
	life, bgolly, gollyData string
	scratch                 string
	runs                    int
	only                    *regexp.Regexp
}

var tables = map[string]func(*bench) error{
	"peers":       (*bench).versusPeers,
	"threads":     (*bench).versusThreads,
	"experiments": (*bench).experiments,
	"growth":      (*bench).growth,
	"engines":     (*bench).versusEngines,
}

func main() {
	log.SetFlags(0)
	b := bench{only: regexp.MustCompile("")}
	flag.StringVar(&b.bgolly, "bgolly", "bgolly", "Golly's batch `program`, the yardstick")
	flag.StringVar(&b.gollyData, "golly-data", "/usr/share/golly", "the `folder` with Golly's Patterns and Rules")
	for _, p := range peers {
		flag.StringVar(&p.program, p.flag, "", "also compare with this `program`: "+p.about)
	}
	flag.IntVar(&b.runs, "runs", 3, "take the best of `N` runs, or of as many as start within N seconds")
	flag.TextVar(b.only, "only", regexp.MustCompile(""), "run the rows whose names match this `regexp`")
	chosen := flag.String("tables", "peers,threads,experiments,growth", "the `tables` to print; there is also engines")
	flag.Parse()
	if err := b.run(strings.Split(*chosen, ",")); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(chosen []string) (err error) {
	for _, name := range chosen {
		if tables[name] == nil {
			return fmt.Errorf("there is no table %q; see -help", name)
		}
	}
	if b.gollyData, err = filepath.Abs(b.gollyData); err != nil {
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
	for _, name := range chosen {
		if err := tables[name](b); err != nil {
			return err
		}
		fmt.Println()
	}
	return nil
}
