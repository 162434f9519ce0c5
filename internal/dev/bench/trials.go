package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"math"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
)

// A measurement is the cost and the result of running a program.
type measurement struct {
	whole, stepping float64 // seconds: of the process, and of its stepping alone
	memory          float64 // peak megabytes
	result          string  // such as the population; "" if it cannot be compared
	engine          string  // the last one that life used
}

// A trial runs a program once.
type trial func() measurement

// measure runs trials by turns, so that all meet the same load. Of each it keeps the
// least time, since noise only ever adds, and the most memory. A nil trial is passed over,
// and so is one that has had a second for each run that was asked for.
func (b *bench) measure(trials ...trial) []measurement {
	best := make([]measurement, len(trials))
	spent := make([]float64, len(trials))
	for run := range max(1, b.runs) {
		for i, try := range trials {
			if try == nil || spent[i] > float64(max(1, b.runs)) {
				continue
			}
			m := try()
			spent[i] += m.whole
			if run == 0 {
				best[i] = m
			} else if m.result != best[i].result {
				b.check(fmt.Errorf("two runs differ: %.80s and %.80s", best[i].result, m.result))
			}
			best[i].whole, best[i].stepping = min(m.whole, best[i].whole), min(m.stepping, best[i].stepping)
			best[i].memory = max(m.memory, best[i].memory)
		}
	}
	return best
}

// compare is measure for trials that must all give the same result.
func (b *bench) compare(trials ...trial) []measurement {
	best := b.measure(trials...)
	for _, m := range best {
		if m.result != "" && m.result != best[0].result {
			b.check(fmt.Errorf("the results differ: %.80s and %.80s", best[0].result, m.result))
		}
	}
	return best
}

// timeCommand runs a program in the scratch folder, where it may leave files.
func (b *bench) timeCommand(ctx context.Context, program string, args ...string) (output string, m measurement, err error) {
	if found, err := exec.LookPath(program); err == nil {
		program, _ = filepath.Abs(found) // if that fails, so does the command
	}
	var stderr strings.Builder
	command := exec.CommandContext(ctx, program, args...)
	command.Stderr = &stderr
	command.Dir = b.scratch
	began := time.Now()
	out, err := command.Output()
	if err != nil {
		return "", m, fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, stderr.String())
	}
	took := time.Since(began)
	if b.processorTime {
		took = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	}
	return string(out), measurement{whole: took.Seconds(), memory: peakMegabytes(command.ProcessState)}, nil
}

// peakMegabytes returns the most memory that a process which has ended ever held, or NaN if the system does not say.
func peakMegabytes(process *os.ProcessState) float64 {
	peak := reflect.ValueOf(process.SysUsage()).Elem().FieldByName("Maxrss") // only Unix has the field
	switch {
	case !peak.IsValid():
		return math.NaN()
	case runtime.GOOS == "darwin": // there it is in bytes
		return float64(peak.Int()) / 1e6
	}
	return float64(peak.Int()) * 1024 / 1e6
}

// mustTime is timeCommand for a program whose failure ends the benchmark.
func (b *bench) mustTime(program string, args ...string) (output string, m measurement) {
	output, m, err := b.timeCommand(context.Background(), program, args...)
	b.check(err)
	return output, m
}

// timeLife runs life on a workload, with more arguments, and reads its JSON.
func (b *bench) timeLife(ctx context.Context, w workload, more ...string) (measurement, error) {
	args := strings.Fields(w.command)
	if w.command == "" {
		args = []string{"run", w.file, "-g", w.generations, "--rules-dir", b.rulesFolder()}
	}
	output, m, err := b.timeCommand(ctx, b.life, slices.Concat(args, more, []string{"--json"})...)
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
	m.stepping = report.StepSeconds
	m.engine = report.Engine
	m.result = string(report.Population) + string(report.Objects) + string(report.Rows)
	return m, err
}

// withThreads returns a trial of life on a workload.
func (b *bench) withThreads(w workload, threads int, more ...string) trial {
	return func() measurement {
		m, err := b.timeLife(context.Background(), w, append([]string{"--threads", fmt.Sprint(threads)}, more...)...)
		b.check(err)
		return m
	}
}

// withDatabase returns a trial of an experiment that keeps its results in a new file each time.
func (b *bench) withDatabase(w workload, threads int) trial {
	return func() measurement { return b.withThreads(w, threads, "--db", rand.Text()+".db")() }
}

// withWorkers returns a trial of an experiment that hands its work to workers of one
// thread each, over the loopback interface.
func (b *bench) withWorkers(w workload, workers int) trial {
	return func() measurement {
		free, err := net.Listen("tcp", "127.0.0.1:0")
		b.check(err)
		address := free.Addr().String()
		b.check(free.Close())
		// A worker that ends early stops the rest, which would otherwise wait for ever.
		ctx, stop := context.WithCancelCause(context.Background())
		var running sync.WaitGroup
		for range workers {
			running.Go(func() {
				awaitServer(ctx, address)
				_, _, err := b.timeCommand(ctx, b.life, "worker", "--threads", "1", "--cluster", "nats://"+address)
				stop(err)
			})
		}
		m, err := b.timeLife(ctx, w, "--listen", address)
		stop(err)
		running.Wait()
		if err != nil {
			b.check(context.Cause(ctx)) // the first failure, which may be a worker's
		}
		return m
	}
}

// awaitServer returns when something listens at an address, or ctx is done.
func awaitServer(ctx context.Context, address string) {
	for ctx.Err() == nil {
		if probe, err := net.Dial("tcp", address); err == nil {
			_ = probe.Close() // nothing was sent
			return
		}
		time.Sleep(2 * time.Millisecond)
	}
}

// twice returns a trial that runs two of another at once, and gives the slower one's times. Two
// threads can be no faster than that shows: it is less than double where they share a core or memory.
func twice(try trial) trial {
	return func() measurement {
		ended := make(chan measurement)
		go func() { ended <- try() }()
		m := try()
		other := <-ended
		m.whole, m.stepping = max(m.whole, other.whole), max(m.stepping, other.stepping)
		return m
	}
}
