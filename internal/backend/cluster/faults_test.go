package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/experiment/job"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// An operated is a server as an operator has set it up, and the notes of those who use it.
type operated struct {
	*testing.T
	url   string
	notes sync.Map
}

// operate starts a server with one account, in which the users are "coordinator" and "worker".
func operate(t *testing.T, limits, coordinatorDenied, workerDenied string) *operated {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "nats.conf")
	config := fmt.Sprintf(`listen: "127.0.0.1:-1", jetstream { store_dir: %q }, accounts { lab { jetstream: %s, users: [
		{ user: coordinator, password: p, permissions { publish { deny: [%s] } } }
		{ user: worker, password: p, permissions { publish { deny: [%s] } } } ] } }`, t.TempDir(), cmp.Or(limits, "enabled"), coordinatorDenied, workerDenied)
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	options := must(server.ProcessConfigFile(path))
	options.NoSigs = true
	s := must(server.NewServer(options))
	s.Start()
	t.Cleanup(s.Shutdown)
	if !s.ReadyForConnections(time.Minute) {
		t.Fatal("the server did not start")
	}
	return &operated{T: t, url: s.ClientURL()}
}

func (o *operated) connect(user string) *Link {
	l := must(Connect(Access{URL: o.url, User: user, Password: "p"}, func(note string) { o.notes.Store(user+": "+note, true) }))
	o.Cleanup(l.Close)
	return l
}

func (o *operated) hasNoted(words string) bool {
	for note := range o.notes.Range {
		if strings.Contains(note.(string), words) {
			return true
		}
	}
	return false
}

var someCensus = census.Census{Rule: "B3/S23", Root: "a", Symmetry: "C1", Generations: 1000}

// patient returns a context that ends only if a test hangs. It has no deadline, which would replace each request's own.
func patient(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(2*time.Minute, cancel)
	return ctx
}

// runSoups runs ten batches of one soup, and wants each once unless it fails.
func runSoups(t *testing.T, l *Link) error {
	var soups int64
	err := l.Run(patient(t), someCensus, job.Remaining([]int64{1}, 10, nil), func(_ job.Batch, r job.Result) error {
		soups += r.(*census.Tally).Soups
		return nil
	})
	if err == nil && soups != 10 {
		t.Errorf("it counted %d soups", soups)
	}
	return err
}

func TestAServersLimits(t *testing.T) {
	stream := func(name, subjects string, maxMessages int64, maxSize int32) *jetstream.StreamConfig {
		return &jetstream.StreamConfig{
			Name: name, Subjects: []string{subjects + ">"}, Retention: jetstream.WorkQueuePolicy,
			Discard: jetstream.DiscardNew, MaxMsgs: maxMessages, MaxMsgSize: maxSize,
		}
	}
	for name, c := range map[string]struct {
		limits, coordinatorDenied, workerDenied string
		stream                                  *jetstream.StreamConfig
		wantErr, wantNote                       string
	}{
		"max_bytes":              {limits: `{ max_bytes_required: true }`},
		"max_bytes, little room": {limits: `{ max_bytes_required: true, max_file: 1MB }`},
		"max_bytes, small ones":  {limits: `{ max_bytes_required: true, disk_max_stream_bytes: 1MB }`},
		"only memory":            {limits: `{ max_file: 0, max_mem: 1MB }`},
		"only memory, max_bytes": {limits: `{ max_file: 0, max_mem: 1MB, max_bytes_required: true }`},
		"no JetStream":           {limits: `disabled`, wantErr: "has no JetStream"},
		"one stream":             {limits: `{ max_streams: 1 }`, wantErr: "maximum number of streams"},
		"a full account":         {limits: `{ max_file: 100 }`, wantErr: "resource limits exceeded"},
		"room for some orders":   {stream: stream(orderStream, orderSubjects, 4, 0)},
		"orders too large":       {stream: stream(orderStream, orderSubjects, 0, 50), wantErr: "refuses orders for LIFE_ORDERS"},
		"answers too large":      {stream: stream(resultStream, resultSubjects, 0, 50), wantErr: "exceeds maximum", wantNote: "worker: the server refuses answers"},
		"orders denied":          {coordinatorDenied: `"life.orders.>"`, wantErr: `Publish to "life.orders.`},
		"queues denied":          {coordinatorDenied: `"$JS.API.STREAM.>"`, wantErr: `Publish to "$JS.API.STREAM.`},
		"tidying up denied":      {coordinatorDenied: `"$JS.API.STREAM.PURGE.>"`, workerDenied: `"$JS.API.INFO"`, wantNote: "going on without"},
	} {
		t.Run(name, func(t *testing.T) {
			o := operate(t, c.limits, c.coordinatorDenied, c.workerDenied)
			coordinator := o.connect("coordinator")
			if c.stream != nil {
				must(coordinator.js.CreateStream(patient(t), *c.stream))
			}
			work(t, o.connect("worker"), 0)
			if err := runSoups(t, coordinator); (err == nil) != (c.wantErr == "") || !strings.Contains(fmt.Sprint(err), c.wantErr) {
				t.Errorf("got %v, want %q", err, c.wantErr)
			}
			if c.wantNote != "" && !o.hasNoted(c.wantNote) {
				t.Errorf("no note said %q", c.wantNote)
			}
		})
	}
}

func TestAWorkerThatMayNotAnswerLeaves(t *testing.T) {
	o := operate(t, "", "", `"life.results.>"`)
	coordinator, done := o.connect("coordinator"), make(chan error)
	go func() { done <- runSoups(t, coordinator) }()
	if err := Work(patient(t), o.connect("worker"), job.Local{Threads: 1}, func(string, job.Batch) {}); !strings.Contains(fmt.Sprint(err), `Publish to "life.results.`) {
		t.Errorf("the worker ended with %v", err)
	}
	work(t, coordinator, 0)
	if err := <-done; err != nil || !o.hasNoted("coordinator: worker") {
		t.Errorf("the job ended with %v, or was not told of the worker", err)
	}
}

// leaveOrders leaves on the server what a coordinator does that is killed.
func leaveOrders(t *testing.T, l *Link, count int64) {
	must(l.makeQueues(patient(t), "dead"))
	for first := range count {
		o := order{protocol, "dead", someCensus.Kind(), must(json.Marshal(someCensus)), job.Batch{First: first, Count: 1}}
		must(l.js.Publish(patient(t), o.subject(), must(pack(o))))
	}
}

func TestADeadCoordinatorsOrdersDoNotHoldUpTheNextJob(t *testing.T) {
	c, l := start(t)
	leaveOrders(t, c, 1000)
	// The dead job's first batch never ends by itself.
	w := &worker{Link: l, done: func(string, job.Batch) {}, job: someCensus.Kind() + string(must(json.Marshal(someCensus))), sizes: someCensus.BatchSizes()}
	w.run = func(ctx context.Context, _ job.Batch) (job.Result, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	var working sync.WaitGroup
	working.Go(func() { _ = w.work(t.Context()) })
	t.Cleanup(working.Wait)
	if err := runSoups(t, c); err != nil {
		t.Error(err)
	}
}

func TestOnlyDeadSessionsAreCleared(t *testing.T) {
	first, second := start(t)
	leaveOrders(t, first, 100)
	var running sync.WaitGroup
	for _, l := range []*Link{first, second} {
		running.Go(func() {
			if err := runSoups(t, l); err != nil {
				t.Error(err)
			}
		})
	}
	defer running.Wait()
	ctx := patient(t)
	orders := must(first.js.Stream(ctx, orderStream))
	for orders.CachedInfo().State.Msgs != 20 && sleep(ctx, heartbeat/10) {
		must(orders.Info(ctx))
	}
	if sent := orders.CachedInfo().State.LastSeq; sent != 120 {
		t.Errorf("%d orders were sent, so a live session's were cleared", sent)
	}
	work(t, second, 0)
}
