package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment"
	"lifelab.example/life/internal/experiment/job"
)

// Work does the batches of any job that comes, until ctx is done. It calls done after each.
func Work(ctx context.Context, l *Link, local job.Local, done func(kind string, b job.Batch)) error {
	_, err := l.js.AccountInfo(ctx) // any other error is an outage, which the threads wait out
	if err := l.lacksJetStream(err); err != nil {
		return err
	}
	threads, ctx := errgroup.WithContext(ctx)
	host, _ := os.Hostname() // it is only for messages
	count, memory := local.Workers()
	for range count {
		w := &worker{Link: l, name: fmt.Sprintf("%s/%d", host, os.Getpid()), memory: memory, done: done}
		threads.Go(func() error { return w.work(ctx) })
	}
	return threads.Wait()
}

// A worker is one thread, which does one batch at a time.
type worker struct {
	*Link
	name   string
	memory int64
	done   func(kind string, b job.Batch)

	job   string // the kind and settings that run and sizes are for
	run   job.Worker
	sizes []int64
}

// sleep waits for a time, or until ctx is done. It reports whether ctx is still live.
func sleep(ctx context.Context, wait time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(wait):
	}
	return ctx.Err() == nil
}

// work takes orders from the queue and answers them, until ctx is done or the link is of no more use.
func (w *worker) work(ctx context.Context) error {
	var orders jetstream.Consumer
	for ctx.Err() == nil {
		var message jetstream.Msg
		var err error
		if orders == nil {
			orders, err = w.js.Consumer(ctx, orderStream, workerConsumer)
		}
		if err == nil {
			waiting, cancel := context.WithTimeout(ctx, 2*heartbeat)
			message, err = orders.Next(jetstream.FetchContext(waiting))
			cancel()
		}
		switch {
		case err == nil:
			if err := w.handle(ctx, message); err != nil {
				return err
			}
		case w.fatal() != nil:
			return w.fatal()
		default: // no job has come yet, or the server is away
			orders = nil
			sleep(ctx, heartbeat/10)
		}
	}
	return ctx.Err()
}

var sessionName = regexp.MustCompile(`^\w{1,64}$`)

// handle answers an order. If the answer or the acknowledgement is lost, the order just comes again.
func (w *worker) handle(ctx context.Context, message jetstream.Msg) error {
	var o order
	if err := unpack(message.Data(), &o); !sessionName.MatchString(o.Session) || err != nil && o.Protocol == protocol {
		w.note("dropped a message that is not an order")
		_ = message.Term()
		return nil
	}
	a := answer{Batch: o.Batch, Worker: w.name}
	if o.Protocol != protocol {
		a.Refused = true
		a.Error = fmt.Sprintf("the job is from a release of life with protocol %d, and the worker has %d; use one release on every machine", o.Protocol, protocol)
		_ = w.reply(ctx, o.Session, a)
		w.giveBack(message)
		return errors.New(a.Error)
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	go w.watch(running, stop, o.Session, message)
	err := fmt.Errorf("%d workers have taken it and gone silent", maxDeliveries)
	began := time.Now()
	if about, _ := message.Metadata(); about == nil || about.NumDelivered <= maxDeliveries {
		a.Result, err = w.runBatch(running, o)
	}
	switch {
	case ctx.Err() != nil:
		w.giveBack(message)
		return ctx.Err()
	case running.Err() != nil:
		w.note("dropped a batch whose coordinator has gone")
		w.run = nil // it was stopped half way
		_ = message.Ack()
		return nil
	case err != nil:
		a.Error = err.Error()
		a.OutOfMemory = errors.Is(err, budget.ErrExceeded) && time.Since(began) < heartbeat/10
		w.note("a batch failed: " + a.Error)
		defer sleep(ctx, heartbeat/2) // so that the next try goes to another worker
	default:
		w.done(o.Kind, o.Batch)
	}
	return w.deliver(ctx, o.Session, a, message)
}

// giveBack leaves an order for another worker, as this one ends.
func (w *worker) giveBack(message jetstream.Msg) {
	_ = message.Nak()
	_ = w.conn.FlushTimeout(heartbeat / 4)
}

// watch tells the server that an order's worker is alive, until ctx is done. It calls stop if the
// order's coordinator has gone, so that a long batch which nobody wants does not hold up the next job.
func (w *worker) watch(ctx context.Context, stop func(), session string, message jetstream.Msg) {
	const maxAbsences = 8
	absences := 0
	for absences < maxAbsences && sleep(ctx, heartbeat) {
		_ = message.InProgress()
		asking, cancel := context.WithTimeout(ctx, heartbeat)
		absences = streak(absences, w.hasNoCoordinator(asking, session))
		cancel()
	}
	stop()
}

// deliver sends an answer, and then removes its order. If the server will not take it, it says so to the coordinator directly.
func (w *worker) deliver(ctx context.Context, session string, a answer, message jetstream.Msg) error {
	const maxTries = 3 // enough for a cluster to choose a new leader, or a full stream to be emptied
	err := w.reply(ctx, session, a)
	for tries := 1; err != nil && tries < maxTries && w.fatal() == nil && sleep(ctx, heartbeat/2); tries++ {
		err = w.reply(ctx, session, a)
	}
	tell := func(complaint string, leaving bool) {
		if data, err := pack(answer{Batch: a.Batch, Worker: w.name, Error: complaint, Refused: leaving}); err == nil {
			_ = w.conn.Publish(refusalSubjects+session, data)
		}
	}
	switch {
	case err == nil:
		_ = message.Ack()
	case w.fatal() != nil:
		tell(w.fatal().Error(), true)
		w.giveBack(message)
		return w.fatal()
	case isRefusal(err):
		complaint := fmt.Sprintf("the server refuses answers for %s: %v", resultStream, err)
		w.noteOnce(session, complaint)
		tell(complaint, false)
		_ = message.Ack()
	}
	return nil
}

// runBatch returns the result of an order's batch, as JSON.
func (w *worker) runBatch(ctx context.Context, o order) ([]byte, error) {
	if err := w.prepare(o); err != nil {
		return nil, err
	}
	if !o.Batch.Fits(w.sizes) {
		return nil, fmt.Errorf("%v is not a batch of the job", o.Batch)
	}
	result, err := w.run(ctx, o.Batch)
	if err != nil {
		return nil, err
	}
	return json.Marshal(result)
}

// prepare makes the worker ready for an order's job, unless that is the job of the last order.
func (w *worker) prepare(o order) error {
	if w.job == o.Kind+string(o.Settings) && w.run != nil {
		return nil
	}
	j, err := experiment.ParseJob(o.Kind, o.Settings)
	if err != nil {
		return fmt.Errorf("the job's settings cannot be used: %w", err)
	}
	run, err := j.NewWorker(w.memory)
	if err == nil {
		w.job, w.run, w.sizes = o.Kind+string(o.Settings), run, j.BatchSizes()
	}
	return err
}

// reply sends an answer to a session's coordinator, in parts if it is too large for one message.
func (w *worker) reply(ctx context.Context, session string, a answer) error {
	data, err := pack(a)
	if err != nil {
		return err
	}
	parts := slices.Collect(slices.Chunk(data, int(max(w.conn.MaxPayload()-overhead, overhead))))
	id := rand.Text()
	for i, part := range parts {
		message := &nats.Msg{Subject: resultSubjects + session, Data: part}
		if len(parts) > 1 {
			message.Header = nats.Header{answerHeader: {id}, partHeader: {strconv.Itoa(i)}, partsHeader: {strconv.Itoa(len(parts))}}
		}
		if _, err := w.js.PublishMsg(ctx, message); err != nil {
			return err
		}
	}
	return nil
}
