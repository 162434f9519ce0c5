package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"lifelab.example/life/internal/experiment/job"
)

// Run is the [job.Runner] that uses whatever workers are connected to the same server.
func (l *Link) Run(ctx context.Context, j job.Job, batches iter.Seq[job.Batch], collect func(job.Batch, job.Result) error) error {
	settings, err := json.Marshal(j)
	if err != nil {
		return err
	}
	pull, stop := iter.Pull(batches)
	defer stop()
	c := &coordinator{
		Link: l, job: j, collect: collect, order: order{protocol, rand.Text(), j.Kind(), settings, job.Batch{}}, pull: pull, window: leastWindow,
		open: map[job.Batch]*openBatch{}, parts: map[string][][]byte{}, told: map[string]bool{}, inbox: make(chan jetstream.Msg),
	}
	return c.run(ctx)
}

// leastWindow is how many orders are out besides two for each worker.
const leastWindow = 32

type coordinator struct {
	*Link
	queues
	order   order
	pull    func() (job.Batch, bool)
	job     job.Job
	collect func(job.Batch, job.Result) error

	open   map[job.Batch]*openBatch
	window int
	parts  map[string][][]byte // of the answers that are still coming
	told   map[string]bool

	inbox        chan jetstream.Msg
	stopInbox    func() // nil while the queues are in doubt
	idleRolls    int    // since a worker was last seen
	stalledRolls int    // since a batch was last seen to be worked on
	failures     int    // of rolls, one after another
}

type openBatch struct {
	missedRolls, failures int
}

func (c *coordinator) run(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		cancel()
		c.closeInbox()
		c.clear(c.order.Session)
	}()
	clock := time.NewTicker(heartbeat)
	defer clock.Stop()
	err := c.check(ctx)
	for err == nil {
		if err = c.topUp(ctx); err != nil || len(c.open) == 0 {
			break
		}
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-clock.C:
			err = c.check(ctx)
		case message := <-c.inbox:
			err = c.receive(ctx, message)
			_ = message.Ack() // if it comes again it is dropped
		}
	}
	return err
}

func (c *coordinator) topUp(ctx context.Context) error {
	for len(c.open) < c.window {
		b, ok := c.pull()
		if !ok {
			break
		}
		c.open[b] = &openBatch{}
		if err := c.send(ctx, b); err != nil {
			return err
		}
	}
	return nil
}

// send does not wait to hear that the order has arrived, since the rolls tell.
func (c *coordinator) send(ctx context.Context, b job.Batch) error {
	c.order.Batch = b
	data, err := pack(c.order)
	if limit := c.conn.MaxPayload() - overhead; err == nil && int64(len(data)) > limit && limit > 0 {
		return fmt.Errorf("the job's settings take %d bytes, and the server's messages hold %d; split the job, or raise the server's max_payload", len(data), limit)
	} else if err == nil && ctx.Err() == nil {
		_ = c.conn.Publish(c.order.subject(), data)
	}
	return err
}

func (c *coordinator) closeInbox() {
	if c.stopInbox != nil {
		c.stopInbox()
		c.stopInbox = nil
	}
}

func (c *coordinator) openInbox(ctx context.Context) error {
	q, err := c.makeQueues(ctx, c.order.Session)
	if err != nil {
		return err
	}
	consuming, err := q.answers.Consume(func(message jetstream.Msg) {
		select {
		case c.inbox <- message:
		case <-ctx.Done():
		}
	}, jetstream.PullMaxMessages(64), jetstream.PullExpiry(2*heartbeat))
	if err == nil {
		c.queues, c.stopInbox = q, consuming.Stop
	}
	return err
}

// check mends the queues, and sends again the orders that have vanished.
func (c *coordinator) check(ctx context.Context) (err error) {
	const patience = 30 // rolls that may fail while the server is there
	if !c.conn.IsConnected() {
		c.closeInbox()
		return c.fatal(nil)
	}
	var r roll
	if c.stopInbox == nil {
		err = c.openInbox(ctx)
	}
	if err == nil {
		r, err = c.callRoll(ctx, c.order.Session)
	}
	if err != nil {
		c.closeInbox()
		if c.failures++; c.failures > patience {
			return fmt.Errorf("the server at %s does not serve the queues: %w", c.address, err)
		} else if c.answers == nil { // it has never worked
			return cmp.Or(ctx.Err(), c.fatal(err), fmt.Errorf("cannot set up the queues at %s, which needs JetStream (-js): %w", c.address, err))
		}
		return ctx.Err()
	}
	c.failures, c.window = 0, leastWindow+2*r.workers
	if c.stalledRolls++; r.ordersInHand {
		c.stalledRolls = 0
	}
	if c.idleRolls++; r.workers > 0 {
		c.idleRolls = 0
	} else if c.idleRolls == 4 {
		c.note("no worker has come; start one with: life worker --cluster " + c.address)
	}
	for b, open := range c.open {
		c.order.Batch = b
		if open.missedRolls++; r.orders[c.order.subject()] > 0 {
			open.missedRolls = 0
		} else if open.missedRolls >= 2 && !r.answersWaiting || open.missedRolls > patience {
			open.missedRolls, err = 0, cmp.Or(err, c.send(ctx, b))
		}
	}
	return err
}

// whole returns an answer's data once all its parts are in.
func (c *coordinator) whole(message jetstream.Msg) []byte {
	id := message.Headers().Get(answerHeader)
	if id == "" {
		return message.Data()
	}
	part, _ := strconv.Atoi(message.Headers().Get(partHeader)) // 0 spoils at most this answer
	count, _ := strconv.Atoi(message.Headers().Get(partsHeader))
	if c.parts[id] == nil && 0 < count && count <= maxMessage/overhead {
		if len(c.parts) > c.window { // their workers have died
			clear(c.parts)
		}
		c.parts[id] = make([][]byte, count)
	}
	parts := c.parts[id]
	if part < 0 || part >= len(parts) {
		return nil
	}
	if parts[part] = message.Data(); slices.ContainsFunc(parts, func(p []byte) bool { return p == nil }) {
		return nil
	}
	delete(c.parts, id)
	return slices.Concat(parts...)
}

func (c *coordinator) receive(ctx context.Context, message jetstream.Msg) error {
	var a answer
	data := c.whole(message)
	if data == nil || unpack(data, &a) != nil || c.open[a.Batch] == nil {
		return nil
	}
	if c.idleRolls = 0; a.Error == "" {
		result, fault := c.job.ParseResult(a.Batch, a.Result)
		if fault == nil {
			delete(c.open, a.Batch)
			c.stalledRolls = 0
			return c.collect(a.Batch, result)
		}
		a.Error = "its result is damaged: " + fault.Error()
	}
	complaint := fmt.Sprintf("worker %.60s: %.300s", a.Worker, a.Error)
	// One small worker must not end a job that others are getting on with.
	if open := c.open[a.Batch]; !a.Refused && (!a.Unfit || c.stalledRolls > 2) {
		if open.failures++; open.failures >= mostFailures {
			return fmt.Errorf("the batch of %d from number %d failed %d times, last on %s", a.Batch.Count, a.Batch.First, open.failures, complaint)
		}
	}
	if !c.told[a.Worker] {
		c.told[a.Worker] = true
		c.note(complaint)
	}
	if a.Refused {
		return nil
	}
	return c.send(ctx, a.Batch)
}
