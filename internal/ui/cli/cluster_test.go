//go:build linux || darwin

package cli

import (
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
	s.Cleanup(p.kill)
	return p
}

func (p *process) kill() { _, _ = p.Process.Kill(), p.Wait() }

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

// awaitProgress waits until the file holds more, but not all.
func (s site) awaitProgress() {
	s.Helper()
	trials := func() int64 {
		held, _ := store.Read(s.db) // it may not be there yet
		return held.Trials()
	}
	before := trials()
	if s.await("a batch", func() bool { return trials() > before }); trials() == someSoups || trials() == someRuns {
		s.Log("the job ended before it could be disturbed")
	}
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

func (s site) expectLocalResult(p *process, job []string) {
	s.Helper()
	got, want := s.result(p), s.result(s.start(job...))
	if kept := s.result(s.start("life", "report", s.db, "--json")); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(kept, want) {
		s.Errorf("got %v,\nand the file has %v;\nwant %v", got, kept, want)
	}
}

const someSoups, someRuns = 15_000, 3000

var (
	someCensus = []string{"life", "census", "--soups", fmt.Sprint(someSoups), "--seed", "k_test", "--json"}
	someSweep  = []string{"life", "sweep", "--density", "0.1:0.6:0.1", "--runs", fmt.Sprint(someRuns / 6), "--size", "32", "--seed", "1", "--json"}
)

func with(job []string, flags ...string) []string { return append(job[:len(job):len(job)], flags...) }

func TestAKilledJobResumes(t *testing.T) {
	s := newSite(t)
	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		p := s.start(with(someSweep, "--db", s.db, "--threads", "1")...)
		s.awaitProgress()
		if _, _ = p.Process.Signal(signal), p.Wait(); signal == os.Interrupt && !json.Valid(p.out.Bytes()) {
			t.Errorf("after Ctrl-C it printed %q and %q", &p.out, &p.errOut)
		}
	}
	s.expectLocalResult(s.start(with(someSweep, "--db", s.db)...), someSweep)
}

func TestAWorkerIsKilled(t *testing.T) {
	s := newSite(t)
	coordinator := s.start(with(someCensus, "--db", s.db, "--listen", s.address)...)
	doomed := s.startWorker()
	s.awaitProgress()
	doomed.kill()
	s.startWorker()
	s.expectLocalResult(coordinator, someCensus)
}

func TestTheCoordinatorIsKilledWithItsServer(t *testing.T) {
	s := newSite(t)
	command := with(someSweep, "--db", s.db, "--listen", s.address)
	doomed := s.start(command...)
	s.startWorker()
	s.awaitProgress()
	doomed.kill()
	s.expectLocalResult(s.start(command...), someSweep)
}

// The server comes back with nothing of what it held.
func TestTheServerIsKilledAndThenTheCoordinator(t *testing.T) {
	s := newSite(t)
	server := s.start("nats-server", s.address)
	s.startWorker()
	command := with(someCensus, "--db", s.db, "--cluster", "nats://"+s.address)
	doomed := s.start(command...)
	s.awaitProgress()
	server.kill()
	s.start("nats-server", s.address)
	s.awaitServer()
	s.awaitProgress()
	doomed.kill()
	s.expectLocalResult(s.start(command...), someCensus)
}
