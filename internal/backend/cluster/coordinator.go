package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"lifelab.example/life/internal/experiment/job"
)

// Run is the [job.Runner] that uses whatever workers are connected to the same server.
// It sends orders and takes answers until every batch is collected.
func (l *Link) Run(ctx context.Context, j job.Job, batches iter.Seq[job.Batch], collect func(job.Batch, job.Result) error) error {
	settings, err := json.Marshal(j)
	if err != nil {
		return err
	}
	pull, stop := iter.Pull(batches)
	defer stop()
	c := &coordinator{
		Link: l, job: j, collect: collect, order: order{protocol, rand.Text(), j.Kind(), settings, job.Batch{}}, pull: pull, window: minWindow,
		pending: map[job.Batch]*attempts{}, parts: map[string][][]byte{}, inbox: make(chan jetstream.Msg),
	}
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		cancel()
		c.closeInbox()
		c.clear(c.order.Session)
	}()
	refusals := make(chan *nats.Msg)
	subscription, err := l.conn.Subscribe(refusalSubjects+c.order.Session, func(message *nats.Msg) { forward(ctx, refusals, message) })
	if err != nil {
		return err
	}
	defer subscription.Unsubscribe() //nolint:errcheck // it fails only if the connection has closed
	clock := time.NewTicker(heartbeat)
	defer clock.Stop()
	err = c.poll(ctx)
	for err == nil {
		if err = c.fillWindow(); err != nil || len(c.pending) == 0 {
			break
		}
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-clock.C:
			err = c.poll(ctx)
		case message := <-refusals:
			err = c.receiveRefusal(message)
		case message := <-c.inbox:
			err = c.receive(message)
			_ = message.Ack() // if it comes again it is dropped
		}
	}
	return err
}

// forward hands a message from the client's goroutine to the coordinator's, unless ctx is done first.
func forward[M any](ctx context.Context, to chan<- M, message M) {
	select {
	case to <- message:
	case <-ctx.Done():
	}
}

// minWindow is how many batches may be pending besides two for each worker.
const minWindow = 32

// A coordinator is the state of one Run. It polls the server once a heartbeat, and counts time in polls.
type coordinator struct {
	*Link
	queues
	order   order // the same for every batch, but for its Batch
	pull    func() (job.Batch, bool)
	job     job.Job
	collect func(job.Batch, job.Result) error

	pending  map[job.Batch]*attempts // ordered, and without a result yet
	window   int                     // the most batches that may be pending
	parts    map[string][][]byte     // of the answers that have partly arrived, by their ids
	absences map[string]int          // for other sessions, the polls in a row that found no coordinator

	inbox        chan jetstream.Msg // answers from the server
	stopInbox    func()             // nil while the inbox is not subscribed
	idlePolls    int                // since a worker was last seen
	stalledPolls int                // since a batch was last seen to be worked on
	blockedPolls int                // since the server refused a message, if no result has come since
	failedPolls  int                // in a row
	refusedPolls int                // in a row, of those that failed
}

// attempts is what has gone wrong with a pending batch.
type attempts struct {
	missedPolls int // polls in a row that did not find its order on the server
	failures    int // answers that held an error
}

// fillWindow orders new batches until the window is full or none is left.
func (c *coordinator) fillWindow() error {
	for len(c.pending) < c.window {
		b, ok := c.pull()
		if !ok {
			break
		}
		c.pending[b] = &attempts{}
		if err := c.send(b); err != nil {
			return err
		}
	}
	return nil
}

// send publishes a batch's order. It does not wait to hear that it has arrived, since a poll will show that.
func (c *coordinator) send(b job.Batch) error {
	message, err := c.orderMessage(b)
	if err == nil {
		_ = c.conn.PublishMsg(message)
	}
	return err
}

func (c *coordinator) orderMessage(b job.Batch) (*nats.Msg, error) {
	c.order.Batch = b
	data, err := pack(c.order)
	if limit := c.conn.MaxPayload() - overhead; int64(len(data)) > limit && limit > 0 {
		return nil, fmt.Errorf("the job's settings take %d bytes, and the server's messages hold %d; split the job, or raise the server's max_payload", len(data), limit)
	}
	return &nats.Msg{Subject: c.order.subject(), Data: data}, err
}

func (c *coordinator) closeInbox() {
	if c.stopInbox != nil {
		c.stopInbox()
		c.stopInbox = nil
	}
}

// openInbox makes the queues if they are missing, and subscribes to this session's answers.
func (c *coordinator) openInbox(ctx context.Context) error {
	q, err := c.makeQueues(ctx, c.order.Session)
	if err != nil {
		return err
	}
	consuming, err := q.answers.Consume(func(message jetstream.Msg) { forward(ctx, c.inbox, message) },
		jetstream.PullMaxMessages(64), jetstream.PullExpiry(2*heartbeat))
	if err == nil {
		c.queues, c.stopInbox = q, consuming.Stop
	}
	return err
}

// reassemble returns an answer's data once all its parts are in, and until then nil.
func (c *coordinator) reassemble(message jetstream.Msg) []byte {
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
	parts[part] = message.Data()
	if slices.ContainsFunc(parts, func(p []byte) bool { return p == nil }) {
		return nil
	}
	delete(c.parts, id)
	return slices.Concat(parts...)
}

// receive collects the result in an answer. A batch that has failed is ordered again, or ends the job.
func (c *coordinator) receive(message jetstream.Msg) error {
	var a answer
	data := c.reassemble(message)
	if data == nil || unpack(data, &a) != nil || c.pending[a.Batch] == nil {
		return nil
	}
	c.idlePolls = 0
	if a.Error == "" {
		result, fault := c.job.ParseResult(a.Batch, a.Result)
		if fault == nil {
			delete(c.pending, a.Batch)
			c.stalledPolls, c.blockedPolls = 0, 0
			return c.collect(a.Batch, result)
		}
		a.Error = "its result is damaged: " + fault.Error()
	}
	// One worker with too little memory must not end a job that others are getting on with.
	if !a.Refused && (!a.OutOfMemory || c.stalledPolls > 2) {
		c.pending[a.Batch].failures++
	}
	if c.pending[a.Batch].failures >= maxFailures {
		return fmt.Errorf("the batch of %d from number %d failed %d times, last on %s", a.Batch.Count, a.Batch.First, maxFailures, a.complaint())
	}
	c.noteOnce(a.Worker, a.complaint())
	if a.Refused {
		return nil
	}
	return c.send(a.Batch)
}

// receiveRefusal takes a worker's word that the server would not take its answer. A poll orders the batch again.
func (c *coordinator) receiveRefusal(message *nats.Msg) error {
	var a answer
	if unpack(message.Data, &a) != nil {
		return nil
	}
	if a.Refused {
		c.noteOnce(a.Worker, a.complaint())
		return nil
	}
	return c.judgeRefusal(resultStream, a.complaint())
}
