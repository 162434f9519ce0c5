package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// pageFigures are the rows of the table. Each is a metric of one of package web's benchmarks.
var pageFigures = []struct{ name, benchmark, unit string }{
	{"The page, torus 1024: generations a second", "Torus", "generations/s"},
	{"LifeViewer's JavaScript engine, on the same", "Torus", "LifeViewer-generations/s"},
	{"The ratio", "Torus", "times-LifeViewer"},
	{"The longest of 20 answers to a click, at full speed: ms", "Torus", "longest-answer-ms"},
	{"From opening the file to the first frame: ms", "FirstFrame", "ms"},
	{"Thirty sweeps at once, until each shows progress or its place: ms", "ThirtySweeps", "all-told-ms"},
	{"Thirty sweeps at once, until the last is done: s", "ThirtySweeps", "all-done-s"},
}

// page times the lab in Chromium, and a server's class. Package web has the means to drive those, so its benchmarks do the work.
func (b *bench) page() {
	b.row = "the page"
	output := b.runWebBenchmarks("Torus|FirstFrame", b.runs) + b.runWebBenchmarks("ThirtySweeps", 1)
	printHeading("Work", "Result")
	for _, figure := range pageFigures {
		if b.lifeViewer != "" || !strings.Contains(figure.unit, "LifeViewer") {
			printRow(figure.name, b.find(`Benchmark`+figure.benchmark+`.*\s(\S+) `+regexp.QuoteMeta(figure.unit)+`\s`, output)[0])
		}
	}
}

func (b *bench) runWebBenchmarks(names string, runs int) string {
	command := exec.Command("go", "test", "lifelab.example/life/internal/ui/web", "-run", "-", "-bench", names, "-benchtime", fmt.Sprint(max(runs, 1), "x"))
	if b.lifeViewer != "" {
		folder, err := filepath.Abs(b.lifeViewer)
		b.check(err)
		command.Args = append(command.Args, "-lifeviewer", folder)
	}
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		b.check(fmt.Errorf("%w\n%s", err, output))
	}
	return string(output)
}
