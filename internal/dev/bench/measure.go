package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A measurement is in seconds and megabytes.
type measurement struct {
	whole, stepping, memory float64
	result                  string // such as the population; "" if it cannot be compared
	engine                  string
}

// A trial runs a program once.
type trial func() (measurement, error)

// measure runs trials by turns, so that all meet the same load. Of each it keeps the
// least time, since noise only ever adds, and the most memory. A nil trial is passed over,
// and so is one that has had a second for each run that was asked for.
func (b *bench) measure(trials ...trial) ([]measurement, error) {
	best, spent := make([]measurement, len(trials)), make([]float64, len(trials))
	for run := range max(1, b.runs) {
		for i, try := range trials {
			if try == nil || spent[i] > float64(max(1, b.runs)) {
				continue
			}
			m, err := try()
			if err != nil {
				return nil, err
			}
			if spent[i] += m.whole; run > 0 {
				if m.result != best[i].result {
					return nil, fmt.Errorf("two runs differ: %.80s and %.80s", best[i].result, m.result)
				}
				m.whole, m.stepping, m.memory = min(m.whole, best[i].whole), min(m.stepping, best[i].stepping), max(m.memory, best[i].memory)
			}
			best[i] = m
		}
	}
	return best, nil
}

// compare is measure for trials that must agree.
func (b *bench) compare(trials ...trial) ([]measurement, error) {
	best, err := b.measure(trials...)
	for _, m := range best {
		if m.result != "" && m.result != best[0].result {
			return nil, fmt.Errorf("the results differ: %.80s and %.80s", best[0].result, m.result)
		}
	}
	return best, err
}

// twice runs two of a trial at once, and gives the slower. Two threads can be no
// faster than that shows: it is less than double where they share a core or memory.
func twice(try trial) trial {
	return func() (measurement, error) {
		var other measurement
		ended := make(chan error)
		go func() {
			var err error
			other, err = try()
			ended <- err
		}()
		m, err := try()
		err = errors.Join(err, <-ended)
		m.whole, m.stepping = max(m.whole, other.whole), max(m.stepping, other.stepping)
		return m, err
	}
}

// timeCommand runs a program in the scratch folder, where it may leave files.
func (b *bench) timeCommand(ctx context.Context, program string, args ...string) (output string, m measurement, err error) {
	if found, err := exec.LookPath(program); err == nil {
		program, _ = filepath.Abs(found) // if that fails, so does the command
	}
	var complaints strings.Builder
	command := exec.CommandContext(ctx, program, args...)
	command.Stderr, command.Dir = &complaints, b.scratch
	began := time.Now()
	out, err := command.Output()
	if err != nil {
		return "", m, fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, complaints.String())
	}
	return string(out), measurement{whole: time.Since(began).Seconds(), memory: peakMegabytes(command.ProcessState)}, nil
}

// timeLife runs "life run", "life census" or "life sweep".
func (b *bench) timeLife(ctx context.Context, args ...string) (measurement, error) {
	output, m, err := b.timeCommand(ctx, b.life, append(args, "--json")...)
	if err != nil {
		return m, err
	}
	var report struct {
		Engine      string
		Population  json.Number
		Objects     json.Number `json:"total_objects"`
		Rows        json.RawMessage
		StepSeconds float64 `json:"step_seconds"`
	}
	err = json.Unmarshal([]byte(output), &report)
	m.stepping, m.engine = report.StepSeconds, report.Engine
	m.result = string(report.Population) + string(report.Objects) + string(report.Rows)
	return m, err
}

// lifeWith returns a trial of a command line, and of more arguments that may hold spaces.
func (b *bench) lifeWith(line string, more ...string) trial {
	return func() (measurement, error) {
		return b.timeLife(context.Background(), append(strings.Fields(line), more...)...)
	}
}
