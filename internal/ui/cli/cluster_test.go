//go:build linux || darwin

package cli

import (
	"errors"
	"strings"
	"sync"
	"syscall"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"sync/atomic"
	"testing"
	"time"

	"lifelab.example/life/internal/backend/store"
	"lifelab.example/life/internal/experiment/job"
)

type process struct {
	*exec.Cmd
	out    bytes.Buffer
	errOut transcript
}

// A transcript is output that can be read while it is being written.
type transcript struct {
	mutex sync.Mutex
	text  []byte
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.text = append(t.text, p...)
	return len(p), nil
}

func (t *transcript) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return string(t.text)
}

// A site is a folder, and a port on loopback.
type site struct {
	*testing.T
	db, address string
}

func newSite(t *testing.T) site {
	t.Parallel()
	return site{t, filepath.Join(t.TempDir(), "job.db"), freeAddress()}
}

var portsTried atomic.Int64

// freeAddress returns a port on loopback that nothing has. It is below those that the system
// gives to connections, one of which might otherwise take it while its server is down.
func freeAddress() string {
	const first, count = 20000, 12000
	for {
		address := fmt.Sprint("127.0.0.1:", first+(int64(os.Getpid())*100+portsTried.Add(1))%count)
		if free, err := net.Listen("tcp", address); err == nil && free.Close() == nil {
			return address
		}
	}
}

func (s site) start(args ...string) *process {
	p := &process{Cmd: exec.Command(args[0], args[1:]...)}
	p.Stdout, p.Stderr, p.Env = &p.out, &p.errOut, append(os.Environ(), "TMPDIR="+filepath.Dir(s.db))
	if err := p.Start(); err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() {
		_, _ = p.Process.Kill(), p.Wait()
		if s.Failed() {
			s.Logf("%v said:\n%s", p.Args, &p.errOut)
		}
	})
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

func (s site) awaitNote(p *process, words string) {
	s.Helper()
	s.await(fmt.Sprintf("%v to say %q", p.Args, words), func() bool { return strings.Contains(p.errOut.String(), words) })
}

func (s site) awaitServer(address string) {
	s.await("the server", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}

func (s site) startWorker() *process {
	s.awaitServer(s.address)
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
	if left, _ := filepath.Glob(filepath.Join(filepath.Dir(s.db), "life-nats*")); len(left) > 0 {
		t.Errorf("the server has left %v", left)
	}
	runs := s.beyondTheFile()
	s.expectLocalResult(s.start(someSweep(runs, "--db", s.db, "--listen", s.address)...), someSweep(runs))
}

// The server comes back with nothing of what it held.
func TestTheServerIsKilledAndThenTheCoordinator(t *testing.T) {
	s := newSite(t)
	server := s.startNodes(1)[0]
	s.startWorker()
	flags := []string{"--db", s.db, "--cluster", "nats://" + s.address}
	doomed := s.start(someCensus(endless, flags...)...)
	s.awaitProgress()
	s.kill(server.process)
	s.startNodes(1)
	s.awaitProgress()
	s.kill(doomed)
	soups := s.beyondTheFile()
	s.expectLocalResult(s.start(someCensus(soups, flags...)...), someCensus(soups))
}

func TestOnlyAWorkerReadsNATSURL(t *testing.T) {
	s := newSite(t)
	withURL := []string{"env", "NATS_URL=" + s.address}
	coordinator := s.start(someCensus("600", "--db", s.db, "--listen", s.address)...)
	s.awaitServer(s.address)
	s.start(append(withURL, "life", "worker")...)
	s.expectLocalResult(coordinator, append(withURL, someCensus("600")...)) // by then no server is there
}

// certificate writes a new key and its self-signed certificate, for 127.0.0.1, in one file.
func (s site) certificate() string {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, _ := x509.MarshalPKCS8PrivateKey(private)
	path := filepath.Join(s.TempDir(), "both.pem")
	text := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	if err := errors.Join(err, os.WriteFile(path, text, 0o600)); err != nil {
		s.Fatal(err)
	}
	return path
}

func TestClientsAreVerifiedOnlyWhenAsked(t *testing.T) {
	s := newSite(t)
	ours, theirs, stranger := s.certificate(), s.certificate(), s.certificate()
	coordinate := func(flags ...string) *process {
		p := s.start(someCensus("10", append(flags, "--listen", s.address, "--token", "secret", "--tlscert", ours, "--tlsca", theirs)...)...)
		s.awaitNote(p, "Start workers")
		return p
	}
	work := func(flags ...string) *process {
		return s.start(append([]string{"life", "worker", "--cluster", s.address, "--token", "secret", "--tlsca", ours}, flags...)...)
	}
	strict := coordinate("--tlsverify")
	for _, flags := range [][]string{nil, {"--tlscert", stranger}} {
		if p := work(flags...); p.Wait() == nil || !strings.Contains(p.errOut.String(), "--tlscert") || strings.Contains(p.errOut.String(), "working for") {
			t.Errorf("with %v a worker said %q", flags, &p.errOut)
		}
	}
	admitted := work("--tlscert", theirs)
	s.result(strict)
	s.kill(admitted)

	lax := coordinate()
	work()
	s.result(lax)
	if !strings.Contains(lax.errOut.String(), "not verified") || strings.Contains(strict.errOut.String(), "warning") {
		t.Errorf("without --tlsverify it said %q, and with it %q", &lax.errOut, &strict.errOut)
	}
}

func TestAKilledSearchGoesOnWithWorkers(t *testing.T) {
	s := newSite(t)
	local := strings.Fields("life search spaceship --velocity c/4 --width 16 --symmetry left-right --json")
	killed := s.start(append(local, "--db", s.db, "--listen", s.address)...)
	worker := s.startWorker()
	s.await("a batch", func() bool { return s.held().Trials() > 3 })
	s.kill(worker) // so that the search cannot end
	s.kill(killed)

	resumed := s.start("life", "search", "spaceship", "--json", "--db", s.db, "--listen", s.address)
	s.startWorker()
	s.startWorker()
	got, want := s.result(resumed), s.result(s.start(local...))
	if kept := s.result(s.start("life", "report", s.db, "--json")); !reflect.DeepEqual(got, want) || kept["rle"] != want["rle"] || want["outcome"] != "found" {
		t.Errorf("got %v,\nand the file has %v;\nwant %v", got, kept, want)
	}
}
