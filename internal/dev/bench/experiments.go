package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	censusSeed, censusSoups = "k_lifelab", "20000"
	census                  = "census --seed " + censusSeed + " --soups " + censusSoups
	sweep                   = "sweep --seed 1"
	// longCensus outlasts the fifth of a second in which a server and its workers start.
	longCensus = "census --seed " + censusSeed + " --soups 50000"
)

func (b *bench) experiments() error {
	printHeading("Experiment", "One thread s", "Two threads", "Two runs at once", "Time with `--db`", "One worker s", "Two workers")
	for _, e := range [][2]string{{"Census, 50,000 soups", longCensus}, {"Sweep, with its defaults", sweep}} {
		name, line := e[0], e[1]
		if !b.only.MatchString(name) {
			continue
		}
		best, err := b.compare(b.lifeWith(line+" --threads 1"), b.lifeWith(line+" --threads 2"),
			b.withFile(line+" --threads 1"), b.withWorkers(line, 1), b.withWorkers(line, 2), twice(b.lifeWith(line+" --threads 1")))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		one := best[0].whole
		printRow(name, seconds(one), ratio(one/best[1].whole), ratio(2*one/best[5].whole), fmt.Sprintf("%+.1f%%", 100*(best[2].whole/one-1)),
			seconds(best[3].whole), ratio(best[3].whole/best[4].whole))
	}
	return nil
}

// withFile keeps the results in a new file each time.
func (b *bench) withFile(line string) trial {
	return func() (measurement, error) {
		folder, err := os.MkdirTemp(b.scratch, "db")
		if err != nil {
			return measurement{}, err
		}
		return b.lifeWith(line, "--db", filepath.Join(folder, "results.db"))()
	}
}

// withWorkers hands the work to workers of one thread each, over the loopback interface.
func (b *bench) withWorkers(line string, workers int) trial {
	return func() (measurement, error) {
		free, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return measurement{}, err
		}
		address := free.Addr().String()
		if err := free.Close(); err != nil {
			return measurement{}, err
		}
		// A worker that ends early stops the rest, which would otherwise wait for ever.
		ctx, stop := context.WithCancel(context.Background())
		ended := make(chan error, workers)
		for range workers {
			go func() {
				defer stop()
				awaitServer(ctx, address)
				ended <- exec.CommandContext(ctx, b.life, "worker", "--threads", "1", "--cluster", "nats://"+address).Run()
			}()
		}
		m, err := b.timeLife(ctx, append(strings.Fields(line), "--listen", address)...)
		stop()
		for range workers {
			if workerErr := <-ended; err != nil {
				err = fmt.Errorf("%w\na worker: %w", err, workerErr)
			}
		}
		return m, err
	}
}

func awaitServer(ctx context.Context, address string) {
	for ; ctx.Err() == nil; time.Sleep(2 * time.Millisecond) {
		if probe, err := net.Dial("tcp", address); err == nil {
			_ = probe.Close() // nothing was sent
			return
		}
	}
}

func (b *bench) growth() error {
	printHeading("Ten times the", "From", "To", "Seconds", "Time grows", "MB", "Memory grows")
	for _, g := range []struct{ name, line, from, to string }{
		{"cells of a torus, as its side", "run --seed 1 --edges wrap -g 500 --size", "4096", "12953"},
		{"cells on the plane, as a side", "run --seed 1 --edges open -g 2000 --size", "1024", "3238"},
		{"generations of a torus", "run --seed 1 --edges wrap --size 4096 -g", "500", "5000"},
		{"generations on the plane", "run --seed 1 --edges open --size 1024 -g", "2000", "20000"},
		{"soups of a census", "census --seed " + censusSeed + " --soups", "5000", "50000"},
		{"runs of a sweep", sweep + " --runs", "3", "30"},
	} {
		if !b.only.MatchString(g.name) {
			continue
		}
		best, err := b.measure(b.lifeWith(g.line, g.from, "--threads", "1"), b.lifeWith(g.line, g.to, "--threads", "1"))
		if err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
		small, large := best[0], best[1]
		printRow(g.name, g.from, g.to, seconds(small.whole)+" to "+seconds(large.whole), ratio(large.whole/small.whole),
			megabytes(small)+" to "+megabytes(large), ratio(large.memory/small.memory))
	}
	return nil
}
