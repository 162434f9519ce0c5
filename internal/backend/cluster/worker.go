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
	if _, err := l.js.AccountInfo(ctx); l.fatal(err) != nil {
		return l.fatal(err)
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

// work takes orders from the queue and answers them, until ctx is done or the connection is closed.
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
		case w.conn.IsClosed():
			return w.fatal(err)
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
		_ = message.Nak()
		_ = w.conn.FlushTimeout(heartbeat)
		return errors.New(a.Error)
	}
	err := fmt.Errorf("%d workers have taken it and gone silent", maxDeliveries)
	began := time.Now()
	if about, _ := message.Metadata(); about == nil || about.NumDelivered <= maxDeliveries {
		a.Result, err = w.runBatch(ctx, o, message)
	}
	if ctx.Err() != nil {
		_ = message.Nak()
		_ = w.conn.FlushTimeout(heartbeat / 4)
		return ctx.Err()
	}
	if err != nil {
		a.Error = err.Error()
		a.OutOfMemory = errors.Is(err, budget.ErrExceeded) && time.Since(began) < heartbeat/10
		w.note("a batch failed: " + a.Error)
		defer sleep(ctx, heartbeat/2) // so that the next try goes to another worker
	} else {
		w.done(o.Kind, o.Batch)
	}
	if w.reply(ctx, o.Session, a) == nil {
		_ = message.Ack()
	}
	return nil
}

// runBatch runs a batch, and meanwhile tells the server that the worker is alive.
func (w *worker) runBatch(ctx context.Context, o order, message jetstream.Msg) ([]byte, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		for sleep(running, heartbeat) {
			_ = message.InProgress()
		}
	}()
	if err := w.prepare(o); err != nil {
		return nil, err
	}
	if b := o.Batch; b.Series < 0 || b.Series >= len(w.sizes) || b.Count < 1 || b.Count > w.sizes[b.Series] || b.First < 0 || b.First > job.MaxTrials {
		return nil, fmt.Errorf("%v is not a batch of the job", b)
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
