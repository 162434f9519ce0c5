// Command bench times life beside other programs, in the same run, and checks that
// they agree. It prints the tables of docs/performance.md. With -release it prints
// instead one table that compares this build of life with another.
//
//	go run ./internal/dev/bench [-tables NAME,...] [-only REGEXP] [-runs N] [-PEER PROGRAM]...
//	go run ./internal/dev/bench -release PROGRAM [-only REGEXP] [-runs N]
//	go run ./internal/dev/bench -sample N [-seed N] [-golly5 PROGRAM] [-golly-data DIR] >TABLE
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

// A bench is the settings of one run of the benchmark.
type bench struct {
	life, bgolly, gollyData string
	lifeViewer              string // the folder of its source, or ""
	scratch                 string // a temporary folder, in which the programs run
	collection              string // the table of the collection's workloads, or ""
	processorTime           bool   // a process's time is what the processor spent on it, and not the clock's
	runs                    int
	only                    *regexp.Regexp
	row                     string // the name of the row that is being measured
}

var tables = map[string]func(*bench){
	"peers":       (*bench).versusPeers,
	"threads":     (*bench).versusThreads,
	"experiments": (*bench).experiments,
	"growth":      (*bench).growth,
	"chance":      (*bench).chance,
	"3d":          (*bench).space,
	"page":        (*bench).page,
	"rules":       (*bench).versusLife,
	"collection":  (*bench).versusGollyOnCollection,
	"choice":      (*bench).versusEnginesOnCollection,
	"boxes":       (*bench).versusCaDiCaL,
	"templates":   (*bench).versusLogicLifeSearch,
	"ships":       (*bench).versusQfind,
	"sharing":     (*bench).threadsOnCollection,
	"engines":     (*bench).versusEngines,
}

func main() {
	log.SetFlags(0)
	b := &bench{only: regexp.MustCompile(""), row: "starting"}
	flag.StringVar(&b.bgolly, "bgolly", "bgolly", "Golly's batch `program`, the yardstick")
	flag.StringVar(&b.gollyData, "golly-data", "/usr/share/golly", "the `folder` with Golly's Patterns and Rules")
	for _, p := range []*peer{lifealg, newGolly, apgluxe, golEngines, qfind, logicLifeSearch} {
		flag.StringVar(&p.program, p.flag, "", "also compare with this `program`: "+p.about)
	}
	flag.StringVar(&b.lifeViewer, "lifeviewer", "", "also compare the page with LifeViewer, whose source is in this `folder`")
	release := flag.String("release", "", "in place of the tables, compare with this `program`: another build of life")
	if corpus := os.Getenv("LIFE_CORPUS"); corpus != "" {
		b.collection = filepath.Join(corpus, "patterns", "collection-speed.tsv")
	}
	flag.StringVar(&b.collection, "collection", b.collection, "the `table` of patterns for the tables collection, choice and sharing (default: that in LIFE_CORPUS)")
	sample := flag.Int("sample", 0, "in place of the tables, draw `N` of Golly's patterns, and print a table for -collection")
	seed := flag.Uint64("seed", 1, "the `seed` of -sample")
	flag.BoolVar(&b.processorTime, "cpu", false, "time whole processes by the processor's time, which other work disturbs less")
	flag.IntVar(&b.runs, "runs", 3, "take the best of `N` runs, or of as many as start within N seconds")
	flag.TextVar(b.only, "only", regexp.MustCompile(""), "run the rows whose names match this `regexp`")
	chosen := flag.String("tables", "peers,rules,threads,experiments,growth,chance,3d,page", "the `tables` to print; there are also ships, boxes, templates, engines, collection, choice and sharing")
	flag.Parse()
	for name := range strings.SplitSeq(*chosen, ",") {
		if tables[name] == nil {
			log.Fatalf("there is no table %q; see -help", name)
		}
	}
	var err error
	b.gollyData, err = filepath.Abs(b.gollyData)
	b.check(err)
	b.scratch, err = os.MkdirTemp("", "life-bench")
	b.check(err)
	defer os.RemoveAll(b.scratch) //nolint:errcheck // it is in the temporary folder
	if *sample > 0 {
		b.printSample(*sample, *seed)
		return
	}
	b.life = filepath.Join(b.scratch, "life")
	build := exec.Command("go", "build", "-o", b.life, "lifelab.example/life/cmd/life")
	build.Stderr = os.Stderr
	b.check(build.Run())
	if *release != "" {
		b.versusRelease(*release)
		return
	}
	for name := range strings.SplitSeq(*chosen, ",") {
		tables[name](b)
		fmt.Println()
	}
}

// check ends the benchmark if there is an error, and names the row that had it.
func (b *bench) check(err error) {
	if err != nil {
		_ = os.RemoveAll(b.scratch) // it is in the temporary folder
		log.Fatalf("%s: %v", b.row, err)
	}
}
