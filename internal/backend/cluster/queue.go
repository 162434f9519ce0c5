package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// queues are the two streams on the server, and the consumers through which workers take
// orders and one session takes its answers.
type queues struct {
	orders, results  jetstream.Stream
	workers, answers jetstream.Consumer
}

// makeQueues makes whatever is missing. A stream that exists keeps its settings, so
// that an operator can give it replicas.
func (l *Link) makeQueues(ctx context.Context, session string) (q queues, err error) {
	stream := func(name, subjects string, perSubject int64) (jetstream.Stream, error) {
		s, err := l.js.Stream(ctx, name)
		if !errors.Is(err, jetstream.ErrStreamNotFound) {
			return s, err
		}
		return l.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: name, Subjects: []string{subjects + ">"}, Retention: jetstream.WorkQueuePolicy,
			Storage: l.storage, MaxAge: maxAge, MaxMsgsPerSubject: perSubject,
		})
	}
	if q.orders, err = stream(orderStream, orderSubjects, 1); err != nil {
		return q, err
	}
	if q.results, err = stream(resultStream, resultSubjects, -1); err != nil {
		return q, err
	}
	if q.workers, err = q.orders.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: workerConsumer, AckWait: ackWait, MaxAckPending: -1, MaxWaiting: 1 << 16,
	}); err != nil {
		return q, err
	}
	q.answers, err = q.results.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: session, FilterSubject: resultSubjects + session, AckWait: ackWait, InactiveThreshold: 10 * time.Minute,
	})
	return q, err
}

// A queueState is what the server holds of a session at one moment.
type queueState struct {
	orders         map[string]uint64 // how many there are, by subject
	workers        int               // threads that are waiting for an order or have one
	answersWaiting bool              // some have yet to be received
	ordersTaken    bool              // some are being worked on
}

// state asks the server. It asks for the orders before the answers, so that a batch that is
// finished meanwhile is seen in one of them: a worker sends its answer before it removes its order.
func (q queues) state(ctx context.Context, session string) (queueState, error) {
	stream, err := q.orders.Info(ctx, jetstream.WithSubjectFilter(orderSubjects+session+".>"))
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
	return queueState{stream.State.Subjects, workers.NumWaiting + workers.NumAckPending, answers.NumPending > 0 || answers.NumAckPending > 0, workers.NumAckPending > 0}, nil
}

// clear takes a session's messages away, as far as the server answers at once.
func (q queues) clear(session string) {
	if q.answers == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), 300*time.Millisecond)
	defer cancel()
	// What stays expires.
	_ = q.orders.Purge(ctx, jetstream.WithPurgeSubject(orderSubjects+session+".>"))
	_ = q.results.DeleteConsumer(ctx, session)
	_ = q.results.Purge(ctx, jetstream.WithPurgeSubject(resultSubjects+session))
}
