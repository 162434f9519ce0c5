package cluster

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// queues are the two streams on the server, and the consumers through which workers take
// orders and one session takes its answers.
type queues struct {
	orders, results  jetstream.Stream
	workers, answers jetstream.Consumer
}

// makeQueues makes whatever is missing.
func (l *Link) makeQueues(ctx context.Context, session string) (q queues, err error) {
	if q.orders, err = l.stream(ctx, orderStream, orderSubjects, 1); err != nil {
		return q, err
	}
	if q.results, err = l.stream(ctx, resultStream, resultSubjects, -1); err != nil {
		return q, err
	}
	if q.workers, err = q.orders.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: workerConsumer, AckWait: ackWait, MaxAckPending: -1, MaxWaiting: 1 << 16,
	}); err != nil {
		return q, err
	}
	q.answers, err = q.results.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: session, FilterSubject: resultSubjects + session, AckWait: ackWait, InactiveThreshold: time.Minute,
	})
	return q, err
}

// stream returns a stream, and makes it if it is missing, in the first storage that the account allows.
// One that exists keeps its settings, so that an operator can give it replicas.
func (l *Link) stream(ctx context.Context, name, subjects string, perSubject int64) (jetstream.Stream, error) {
	s, err := l.js.Stream(ctx, name)
	if errors.Is(err, nats.ErrNoResponders) {
		_, cause := l.js.AccountInfo(ctx) // it tells whether there is no JetStream
		return nil, cmp.Or(cause, err)
	}
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return s, err
	}
	for _, storage := range l.storages {
		config := jetstream.StreamConfig{
			Name: name, Subjects: []string{subjects + ">"}, Retention: jetstream.WorkQueuePolicy, Discard: jetstream.DiscardNew,
			Storage: storage, MaxAge: maxAge, MaxMsgsPerSubject: perSubject,
		}
		s, err = l.js.CreateStream(ctx, config)
		if errorCode(err) == codeMaxBytesRequired {
			config.MaxBytes = l.streamSize(ctx, storage)
			s, err = l.js.CreateStream(ctx, config)
		}
		if !isRefusal(err) && errorCode(err) != codeNoPeers {
			break
		}
	}
	return s, err
}

// streamSize returns the bytes to reserve for a stream: ample, but no more than a third of what the account has left.
func (l *Link) streamSize(ctx context.Context, storage jetstream.StorageType) int64 {
	size := int64(maxMessage)
	account, err := l.js.AccountInfo(ctx)
	if err != nil {
		return size
	}
	tier := cmp.Or(account.Tiers["R1"], account.Tier) // limits may depend on the number of replicas
	total, reserved, each := tier.Limits.MaxStore, tier.ReservedStore, tier.Limits.StoreMaxStreamBytes
	if storage == jetstream.MemoryStorage {
		total, reserved, each = tier.Limits.MaxMemory, tier.ReservedMemory, tier.Limits.MemoryMaxStreamBytes
	}
	if left := total - int64(reserved); left >= overhead {
		size = min(size, left/3)
	}
	if each > 0 {
		size = min(size, each)
	}
	return size
}

// A queueState is what the server holds at one moment, as one session sees it.
type queueState struct {
	orders         map[string]bool // the subjects of the session's orders
	sessions       map[string]bool // the others that have messages
	workers        int             // threads that are waiting for an order or have one
	answersWaiting bool            // some have yet to be received
	ordersTaken    bool            // some are being worked on
}

// state asks the server. It asks for the orders before the answers, so that a batch that is
// finished meanwhile is seen in one of them: a worker sends its answer before it removes its order.
func (q queues) state(ctx context.Context, session string) (queueState, error) {
	orders, err := q.orders.Info(ctx, jetstream.WithSubjectFilter(orderSubjects+">"))
	if err != nil {
		return queueState{}, err
	}
	workers, err := q.workers.Info(ctx)
	if err != nil {
		return queueState{}, err
	}
	answers, err := q.answers.Info(ctx)
	if err != nil {
		return queueState{}, err
	}
	results, err := q.results.Info(ctx, jetstream.WithSubjectFilter(resultSubjects+"*"))
	if err != nil {
		return queueState{}, err
	}
	s := queueState{
		orders: map[string]bool{}, sessions: map[string]bool{}, workers: workers.NumWaiting + workers.NumAckPending,
		answersWaiting: answers.NumPending > 0 || answers.NumAckPending > 0, ordersTaken: workers.NumAckPending > 0,
	}
	// An order that the stream holds and the consumer has lost track of would never be done.
	deliverable := workers.NumPending > 0 || s.ordersTaken
	for subject := range orders.State.Subjects {
		owner, _, _ := strings.Cut(strings.TrimPrefix(subject, orderSubjects), ".")
		s.sessions[owner] = true
		if owner == session && deliverable {
			s.orders[subject] = true
		}
	}
	for subject := range results.State.Subjects {
		s.sessions[strings.TrimPrefix(subject, resultSubjects)] = true
	}
	maps.DeleteFunc(s.sessions, func(name string, _ bool) bool { return name == session || !sessionName.MatchString(name) })
	return s, nil
}

// hasNoCoordinator reports whether the server says that nobody is asking for a session's
// answers. A coordinator always is, but for a moment between two requests.
func (l *Link) hasNoCoordinator(ctx context.Context, session string) bool {
	answers, err := l.js.Consumer(ctx, resultStream, session)
	if err != nil {
		return errors.Is(err, jetstream.ErrConsumerNotFound)
	}
	return answers.CachedInfo().NumWaiting == 0
}

// clear takes a session's messages away, as far as the server answers at once.
func (q queues) clear(session string) {
	if q.answers == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), 300*time.Millisecond)
	defer cancel()
	// What stays is cleared by the next coordinator, or expires.
	_ = q.orders.Purge(ctx, jetstream.WithPurgeSubject(orderSubjects+session+".>"))
	_ = q.results.DeleteConsumer(ctx, session)
	_ = q.results.Purge(ctx, jetstream.WithPurgeSubject(resultSubjects+session))
}
