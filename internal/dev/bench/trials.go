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
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"lifelab.example/life/internal/base/notation"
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
	return string(out), measurement{whole: time.Since(began).Seconds(), memory: peakMegabytes(command.ProcessState)}, nil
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
		args = []string{"run", w.file, "-g", w.generations}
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

// timeGolly runs a bgolly. Its stepping time is what the run takes beyond a run of no generations.
func (b *bench) timeGolly(program string, w workload) measurement {
	last, _ := notation.Count(w.generations) // the table of workloads is well formed
	args := []string{"-a", w.algorithm, "-M", "4096", "-s", filepath.Join(b.gollyData, "Rules") + string(filepath.Separator), "-m"}
	output, m := b.mustTime(program, append(args, last.String(), w.file)...)
	m.result = strings.ReplaceAll(b.find(`(\S*)\s*$`, output)[0], ",", "")
	if w.stepsOnly {
		_, loading := b.mustTime(program, append(args, "0", w.file)...)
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
