package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"lifelab.example/life/internal/base/listen"
	"lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/sweep"
)

// The tests of package cli kill real processes. These are for what a user cannot easily bring about.

func start(t *testing.T) (coordinator, worker *Link) {
	t.Parallel()
	return connectBoth(t)
}

func connectBoth(t testing.TB) (coordinator, worker *Link) {
	s, err := Listen("127.0.0.1:0", Access{Token: "secret"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	if coordinator, err = s.Connect(func(string) {}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(coordinator.Close)
	if worker, err = Connect(Access{URL: strings.Replace(s.URL, "//", "//secret@", 1)}, func(string) {}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(worker.Close)
	return coordinator, worker
}

func work(t *testing.T, l *Link, memory int64) {
	var working sync.WaitGroup
	working.Go(func() { _ = Work(t.Context(), l, job.Local{Threads: 1, MaxMemory: memory}, func(string, job.Batch) {}) })
	t.Cleanup(working.Wait)
}

var oneBatch = slices.Values([]job.Batch{{Count: 1}})

func TestABatchThatAlwaysFailsIsReported(t *testing.T) {
	c, w := start(t)
	work(t, w, 1<<20)
	big := sweep.Sweep{Boards: []sweep.Board{{Rule: "B3/S23:T9000,9000", Width: 9000, Height: 9000}}, Densities: []float64{0.5}, Generations: 1}
	if err := c.Run(t.Context(), big, oneBatch, nil); err == nil || !strings.Contains(err.Error(), "failed 3 times") || !strings.Contains(err.Error(), "memory limit") {
		t.Errorf("got %v", err)
	}
	outside := census.Census{Rule: "../x", Root: "a", Symmetry: "C1", Generations: 1}
	if err := c.Run(t.Context(), outside, oneBatch, nil); err == nil || !strings.Contains(err.Error(), `rule "../x"`) {
		t.Errorf("got %v", err)
	}
}

func TestASmallWorkerDoesNotEndTheJob(t *testing.T) {
	c, w := start(t)
	for range 8 {
		work(t, w, 1<<20)
	}
	work(t, w, 0)
	big := sweep.Sweep{Boards: []sweep.Board{{Rule: "B3/S23:T4000,4000", Width: 4000, Height: 4000}}, Densities: []float64{0.5}, Generations: 1}
	runs := 0
	err := c.Run(t.Context(), big, job.Remaining(big.BatchSizes(), 6, nil), func(_ job.Batch, r job.Result) error { runs += len(r.([]sweep.Run)); return nil })
	if err != nil || runs != 6 {
		t.Errorf("it did %d runs: %v", runs, err)
	}
}

func TestAWorkerRefusesAnotherRelease(t *testing.T) {
	c, w := start(t)
	if _, err := c.makeQueues(t.Context(), "s"); err != nil {
		t.Fatal(err)
	}
	if _, err := c.js.Publish(t.Context(), orderSubjects+"s.0.0", []byte(`{"protocol":2,"session":"s","batch":"new"}`)); err != nil {
		t.Fatal(err)
	}
	if err := Work(t.Context(), w, job.Local{}, nil); err == nil || !strings.Contains(err.Error(), "protocol 2") {
		t.Errorf("got %v", err)
	}
}

func TestAnAnswerPastThePayloadLimitAndASecondOne(t *testing.T) {
	c, w := start(t)
	tally := census.Tally{Soups: 1, Objects: map[string]*census.Found{}}
	for range 100_000 {
		tally.Objects["xp2_"+strings.ToLower(rand.Text())] = &census.Found{Count: 1}
	}
	go func() {
		for t.Context().Err() == nil {
			if orders, err := w.js.Consumer(t.Context(), orderStream, workerConsumer); err == nil {
				if message, err := orders.Next(); err == nil {
					var o order
					_ = unpack(message.Data(), &o)
					for _, found := range tally.Objects {
						found.Sample = o.Batch.First
					}
					result, _ := json.Marshal(tally)
					for range 2 {
						_ = (&worker{Link: w}).reply(context.Background(), o.Session, answer{Batch: o.Batch, Result: result})
					}
					_ = message.Ack()
				}
			}
		}
	}()
	var all census.Tally
	err := c.Run(t.Context(), census.Census{}, slices.Values([]job.Batch{{Count: 1}, {First: 1, Count: 1}}), func(_ job.Batch, part job.Result) error {
		all.Merge(part.(*census.Tally))
		return nil
	})
	if err != nil || all.Soups != 2 || len(all.Objects) != len(tally.Objects) {
		t.Errorf("got %d soups with %d objects, %v", all.Soups, len(all.Objects), err)
	}
}

func TestAccess(t *testing.T) {
	c, _ := start(t)
	if _, err := Listen(":0", Access{}); !errors.Is(err, listen.ErrNeedsToken) {
		t.Errorf("got %v", err)
	}
	host := strings.TrimPrefix(c.address, "nats://")
	for url, want := range map[string]string{
		"nats://hush@" + host: "refuses the credentials", "me:hush@" + host: "refuses", "nats://me:hush%@" + host: "not like", "nats://me:hush/x@" + host: "not like",
	} {
		if _, err := Connect(Access{URL: url}, func(string) {}); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%s: got %v", url, err)
		}
	}
}
