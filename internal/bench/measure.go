package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A measurement is in seconds and megabytes.
type measurement struct {
	whole, stepping, memory float64
	population, engine      string
}

// keepBest keeps the least time, since noise only ever adds, and the most memory.
func (m *measurement) keepBest(other measurement) {
	if m.population == "" {
		*m = other
	}
	m.whole, m.stepping, m.memory = min(m.whole, other.whole), min(m.stepping, other.stepping), max(m.memory, other.memory)
}

func timeCommand(ctx context.Context, program string, args ...string) (output string, m measurement, err error) {
	var complaints strings.Builder
	command := exec.CommandContext(ctx, program, args...)
	command.Stderr = &complaints
	began := time.Now()
	out, err := command.Output()
	if err != nil {
		return "", m, fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, complaints.String())
	}
	return string(out), measurement{whole: time.Since(began).Seconds(), memory: peakMegabytes(command.ProcessState)}, nil
}

func (b *bench) timeLife(ctx context.Context, w workload, flags ...string) (measurement, error) {
	output, m, err := timeCommand(ctx, b.life, append([]string{"run", w.file, "-g", w.generations, "--json"}, flags...)...)
	if err != nil {
		return m, err
	}
	var report struct {
		Engine      string
		Population  json.Number
		StepSeconds float64 `json:"step_seconds"`
	}
	err = json.Unmarshal([]byte(output), &report)
	m.stepping, m.population, m.engine = report.StepSeconds, report.Population.String(), report.Engine
	return m, err
}

// timeGolly takes the stepping time to be what a run takes beyond one of no generations.
func (b *bench) timeGolly(w workload) (measurement, error) {
	last := w.generations
	if exponent, ok := strings.CutPrefix(last, "2^"); ok {
		power, _ := strconv.Atoi(exponent) // the table of workloads is well formed
		last = strconv.FormatFloat(math.Ldexp(1, power), 'f', 0, 64)
	}
	run := func(last string) (string, measurement, error) {
		return timeCommand(context.Background(), b.bgolly, "-a", w.algorithm, "-M", "4096",
			"-s", filepath.Join(b.gollyData, "Rules")+string(filepath.Separator), "-m", last, w.file)
	}
	_, loading, err := run("0")
	if err != nil {
		return loading, err
	}
	output, m, err := run(last)
	if words := strings.Fields(output); len(words) > 0 {
		m.population = strings.ReplaceAll(words[len(words)-1], ",", "")
	}
	m.stepping = max(m.whole-loading.whole, 0)
	return m, err
}
