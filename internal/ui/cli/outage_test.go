//go:build linux || darwin

package cli

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

var (
	faultCount = flag.Int("faults", 5, "how many processes each part of TestRandomFaults kills or freezes")
	faultSeed  = flag.Uint64("faults.seed", 1, "the seed that chooses them")
	faultPeer  = flag.String("faults.peer", "life", "another release's `PROGRAM`, to be half the workers")
)

// A node is a NATS server in its own process, which keeps its streams in a folder.
type node struct {
	*process
	address, config string
}

// startNodes starts a server at the site's address, with empty storage, and others in a cluster with it.
func (s site) startNodes(count int) []*node {
	var routes []string
	for range count {
		routes = append(routes, freeAddress())
	}
	var nodes []*node
	for i, route := range routes {
		folder := s.TempDir()
		n := &node{address: s.address, config: filepath.Join(folder, "nats.conf")}
		if i > 0 {
			n.address = freeAddress()
		}
		config := fmt.Sprintf("server_name: n%d\nlisten: %q\njetstream { store_dir: %q }\n", i, n.address, folder)
		if count > 1 {
			config += fmt.Sprintf(`cluster { name: test, listen: %q, routes: ["nats://%s"] }`, route, strings.Join(routes, `", "nats://`))
		}
		if err := os.WriteFile(n.config, []byte(config), 0o600); err != nil {
			s.Fatal(err)
		}
		s.startNode(n)
		nodes = append(nodes, n)
	}
	return nodes
}

func (s site) startNode(n *node) {
	n.process = s.start("nats-server", n.config)
	s.awaitServer(n.address)
}

func urlOf(nodes []*node) string {
	var addresses []string
	for _, n := range nodes {
		addresses = append(addresses, n.address)
	}
	return strings.Join(addresses, ",")
}

// awaitReplicas makes the streams as the manual tells an operator to, and waits until each is current on three servers.
func (s site) awaitReplicas(nodes []*node) {
	conn, err := nats.Connect(urlOf(nodes), nats.RetryOnFailedConnect(true))
	if err != nil {
		s.Fatal(err)
	}
	defer conn.Close()
	js, _ := jetstream.New(conn)
	for name, perSubject := range map[string]int64{"orders": 1, "results": -1} {
		s.await("replicas of the "+name, func() bool {
			ctx, cancel := context.WithTimeout(s.Context(), 2*time.Second)
			defer cancel()
			stream, err := js.CreateStream(ctx, jetstream.StreamConfig{
				Name: "LIFE_" + strings.ToUpper(name), Subjects: []string{"life." + name + ".>"},
				Retention: jetstream.WorkQueuePolicy, MaxAge: time.Hour, MaxMsgsPerSubject: perSubject, Replicas: 3,
			})
			if err != nil {
				return false
			}
			info, err := stream.Info(ctx)
			return err == nil && len(info.Cluster.Replicas) == 2 && info.Cluster.Replicas[0].Current && info.Cluster.Replicas[1].Current
		})
	}
}

// awaitNewWork waits for several batches, since one may have been on its way already.
func (s site) awaitNewWork() {
	s.Helper()
	for range 3 {
		s.awaitProgress()
	}
}

func TestEachServerOfAClusterStopsInTurn(t *testing.T) {
	s := newSite(t)
	nodes := s.startNodes(3)
	s.awaitReplicas(nodes)
	flags := []string{"--db", s.db, "--cluster", urlOf(nodes)}
	first := s.start(someCensus(endless, flags...)...)
	s.start("life", "worker", "--threads", "1", "--cluster", urlOf(nodes))
	s.awaitProgress()
	for _, n := range nodes {
		s.kill(n.process)
		s.awaitNewWork()
		s.startNode(n)
		s.awaitReplicas(nodes)
	}
	s.kill(first)

	// One server of three can do nothing, so the next job has to wait from its start.
	s.kill(nodes[1].process)
	s.kill(nodes[2].process)
	soups := s.beyondTheFile()
	second := s.start(someCensus(soups, flags...)...)
	s.awaitNote(second, "waiting for it")
	s.startNode(nodes[1])
	s.expectLocalResult(second, someCensus(soups))
}

func TestAFrozenServerIsWaitedFor(t *testing.T) {
	s := newSite(t)
	server := s.startNodes(1)[0]
	coordinator := s.start(someCensus(endless, "--db", s.db, "--cluster", s.address)...)
	worker := s.startWorker()
	s.awaitProgress()
	_ = server.Process.Signal(syscall.SIGSTOP)
	s.awaitNote(coordinator, "waiting for it")
	s.awaitNote(worker, "lost the server") // in a cluster it would now turn to another
	_ = server.Process.Signal(syscall.SIGCONT)
	s.awaitNewWork()
	s.kill(coordinator)
}

// A faultRun is a census whose processes are killed and frozen at random.
type faultRun struct {
	site
	random      *rand.Rand
	flags       []string // the coordinator's
	url         string
	nodes       []*node // none if the coordinator has its own server
	coordinator *process
	workers     [2]*process
	counts      map[string]int
}

// A role is one of a run's processes, and the way to replace it.
type role struct {
	name    string
	process **process
	start   func()
}

// roles returns those of the coordinator and the workers, in the order in which they can start.
func (r *faultRun) roles() []role {
	roles := []role{{"coordinator", &r.coordinator, func() {
		r.coordinator = r.start(someCensus(endless, r.flags...)...)
		r.awaitServer(r.address)
	}}}
	for i, program := range []string{"life", *faultPeer} {
		roles = append(roles, role{"worker", &r.workers[i], func() {
			r.workers[i] = r.start(program, "worker", "--threads", "1", "--cluster", r.url)
			r.awaitNote(r.workers[i], "working for")
		}})
	}
	return roles
}

// strike kills a process and replaces it, or freezes it for up to longer than an order waits for its worker.
func (r *faultRun) strike(victim role) {
	if r.random.IntN(5) > 0 {
		r.counts[victim.name+"s killed"]++
		r.kill(*victim.process)
		time.Sleep(time.Duration(r.random.Int64N(int64(time.Second))))
		victim.start()
		return
	}
	r.counts[victim.name+"s frozen"]++
	_ = (*victim.process).Process.Signal(syscall.SIGSTOP)
	time.Sleep(time.Duration(r.random.Int64N(int64(7 * time.Second))))
	_ = (*victim.process).Process.Signal(syscall.SIGCONT)
}

// The seed fixes the faults and their order, but not what each process is doing at the time.
func TestRandomFaults(t *testing.T) {
	t.Parallel()
	for name, servers := range map[string]int{"listen": 0, "one server": 1, "three servers": 3} {
		t.Run(name, func(t *testing.T) {
			r := &faultRun{site: newSite(t), random: rand.New(rand.NewPCG(*faultSeed, uint64(servers))), counts: map[string]int{}}
			r.nodes = r.startNodes(servers)
			r.url, r.flags = urlOf(r.nodes), []string{"--db", r.db, "--cluster", urlOf(r.nodes)}
			if servers == 0 {
				r.url, r.flags = r.address, []string{"--db", r.db, "--listen", r.address}
			}
			if servers == 3 {
				r.awaitReplicas(r.nodes)
			}
			roles := r.roles()
			for _, role := range roles {
				role.start()
			}
			for _, n := range r.nodes {
				roles = append(roles, role{"server", &n.process, func() { r.startNode(n) }})
			}
			r.awaitProgress()
			for range *faultCount {
				r.strike(roles[r.random.IntN(len(roles))])
				r.awaitProgress()
			}
			r.kill(r.coordinator)
			soups := r.beyondTheFile()
			r.expectLocalResult(r.start(someCensus(soups, r.flags...)...), someCensus(soups))
			t.Logf("seed %d, %s soups: %v", *faultSeed, soups, r.counts)
		})
	}
}
