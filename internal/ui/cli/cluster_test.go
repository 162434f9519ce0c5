//go:build linux || darwin

package cli

import (
	"syscall"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"lifelab.example/life/internal/backend/store"
	"lifelab.example/life/internal/experiment/job"
)

type process struct {
	*exec.Cmd
	out, errOut bytes.Buffer
}

// A site is a folder, and a port on loopback.
type site struct {
	*testing.T
	db, address string
}

func newSite(t *testing.T) site {
	t.Parallel()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer free.Close()
	return site{t, filepath.Join(t.TempDir(), "job.db"), free.Addr().String()}
}

func (s site) start(args ...string) *process {
	p := &process{Cmd: exec.Command(args[0], args[1:]...)}
	p.Stdout, p.Stderr, p.Env = &p.out, &p.errOut, append(os.Environ(), "TMPDIR="+filepath.Dir(s.db))
	if err := p.Start(); err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { _, _ = p.Process.Kill(), p.Wait() })
	return p
}

// kill fails the test unless the process was still running, and died of the signal.
func (s site) kill(p *process) {
	s.Helper()
	_, _ = p.Process.Kill(), p.Wait()
	if status := p.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGKILL {
		s.Fatalf("%v ended before it was killed: %v\n%s", p.Args, p.ProcessState, &p.errOut)
	}
}

func (s site) await(what string, happened func() bool) {
	s.Helper()
	for began := time.Now(); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > 2*time.Minute {
			s.Fatal("waited in vain for " + what)
		}
	}
}

func (s site) awaitServer() {
	s.await("the server", func() bool {
		conn, err := net.Dial("tcp", s.address)
		return err == nil && conn.Close() == nil
	})
}

func (s site) startWorker() *process {
	s.awaitServer()
	return s.start("life", "worker", "--threads", "1", "--cluster", s.address)
}

func (s site) held() job.Saved {
	held, _ := store.Read(s.db) // it may not be there yet
	return held
}

// awaitProgress waits until the file holds more.
func (s site) awaitProgress() {
	s.Helper()
	before := s.held().Trials()
	s.await("a batch", func() bool { return s.held().Trials() > before })
}

// beyondTheFile returns a number of trials that takes in all that the file holds, and more.
func (s site) beyondTheFile() string {
	var end int64
	for _, b := range s.held().Done {
		end = max(end, b.First+b.Count)
	}
	return fmt.Sprint(end + 600)
}

// ordersTaken asks the server how many orders workers have taken and not answered.
func (s site) ordersTaken() int {
	s.Helper()
	conn, err := nats.Connect(s.address)
	if err != nil {
		s.Fatal(err)
	}
	defer conn.Close()
	js, _ := jetstream.New(conn)
	workers, err := js.Consumer(s.Context(), "LIFE_ORDERS", "workers")
	if err != nil {
		s.Fatal(err)
	}
	return workers.CachedInfo().NumAckPending
}

func (s site) result(p *process) (result map[string]any) {
	s.Helper()
	timer := time.AfterFunc(3*time.Minute, func() { _ = p.Process.Kill() })
	defer timer.Stop()
	if err := p.Wait(); err != nil || json.Unmarshal(p.out.Bytes(), &result) != nil {
		s.Fatalf("%v: %v\n%s", p.Args, err, &p.errOut)
	}
	delete(result, "seconds")
	return result
}

func (s site) expectLocalResult(p *process, local []string) {
	s.Helper()
	got, want := s.result(p), s.result(s.start(local...))
	if kept := s.result(s.start("life", "report", s.db, "--json")); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(kept, want) {
		s.Errorf("got %v,\nand the file has %v;\nwant %v", got, kept, want)
	}
}

// endless is so many trials that a job cannot end before it is killed.
const endless = "1e12"

func someCensus(soups string, flags ...string) []string {
	return append([]string{"life", "census", "--soups", soups, "--seed", "k_test", "--json"}, flags...)
}

func someSweep(runs string, flags ...string) []string {
	return append([]string{"life", "sweep", "--density", "0.1:0.6:0.1", "--runs", runs, "--size", "32", "--seed", "1", "--json"}, flags...)
}

func TestAKilledJobResumes(t *testing.T) {
	s := newSite(t)
	command := someSweep(endless, "--db", s.db, "--threads", "1")
	killed := s.start(command...)
	s.awaitProgress()
	s.kill(killed)

	interrupted := s.start(command...)
	s.awaitProgress()
	_, _ = interrupted.Process.Signal(os.Interrupt), interrupted.Wait()
	if interrupted.ProcessState.ExitCode() != exitInterrupted || !json.Valid(interrupted.out.Bytes()) {
		t.Errorf("after Ctrl-C: %v; it printed %q and %q", interrupted.ProcessState, &interrupted.out, &interrupted.errOut)
	}
	runs := s.beyondTheFile()
	s.expectLocalResult(s.start(someSweep(runs, "--db", s.db)...), someSweep(runs))
}

func TestAWorkerIsKilled(t *testing.T) {
	s, soups := newSite(t), "20000"
	coordinator := s.start(someCensus(soups, "--db", s.db, "--listen", s.address)...)
	// A kill that falls between two batches loses nothing, so it is then done again.
	s.await("a worker to die with an order", func() bool {
		doomed := s.startWorker()
		s.awaitProgress()
		s.kill(doomed)
		return s.ordersTaken() > 0
	})
	s.startWorker()
	s.expectLocalResult(coordinator, someCensus(soups))
}

func TestTheCoordinatorIsKilledWithItsServer(t *testing.T) {
	s := newSite(t)
	doomed := s.start(someSweep(endless, "--db", s.db, "--listen", s.address)...)
	s.startWorker()
	s.awaitProgress()
	s.kill(doomed)
	runs := s.beyondTheFile()
	s.expectLocalResult(s.start(someSweep(runs, "--db", s.db, "--listen", s.address)...), someSweep(runs))
}

// The server comes back with nothing of what it held.
func TestTheServerIsKilledAndThenTheCoordinator(t *testing.T) {
	s := newSite(t)
	server := s.start("nats-server", s.address)
	s.startWorker()
	flags := []string{"--db", s.db, "--cluster", "nats://" + s.address}
	doomed := s.start(someCensus(endless, flags...)...)
	s.awaitProgress()
	s.kill(server)
	s.start("nats-server", s.address)
	s.awaitServer()
	s.awaitProgress()
	s.kill(doomed)
	soups := s.beyondTheFile()
	s.expectLocalResult(s.start(someCensus(soups, flags...)...), someCensus(soups))
}
