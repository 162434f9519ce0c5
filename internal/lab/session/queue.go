package session

import (
	"context"
	"slices"
	"sync"

	"lifelab.example/life/internal/base/fault"
	"lifelab.example/life/internal/experiment/job"
)

// A Queue lets a few experiments run at once, and has the others wait their turn, in the order in which they came.
type Queue struct {
	AtOnce int

	mutex   sync.Mutex
	tickets []*ticket // the first AtOnce are running
}

// A ticket is one experiment's place in a queue.
type ticket struct {
	queue *Queue
	moved chan struct{} // has a value when another ticket has left
}

// join returns the last place. Its holder must call leave.
func (q *Queue) join() *ticket {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	t := &ticket{q, make(chan struct{}, 1)}
	q.tickets = append(q.tickets, t)
	return t
}

// inTurn returns an experiment that waits for its turn, while the outcome shows its place, and then runs for a limited time.
// A panic in it is its error.
func (s *Session) inTurn(turn *ticket, run job.Experiment) job.Experiment {
	return func(ctx context.Context, env job.Env) (report job.Report, err error) {
		defer turn.leave()
		err = turn.await(ctx, func(place int) {
			o := *s.outcome.Load()
			o.Place = place
			s.publish(o)
		})
		if err != nil {
			return nil, err
		}
		ctx, cancel := context.WithTimeout(ctx, job.MaxFormTime)
		defer cancel()
		err = fault.Catch(func() (err error) {
			report, err = run(ctx, env)
			return err
		})
		return report, err
	}
}

// place returns 1 for the next to run, and 0 for one that may run now.
func (t *ticket) place() int {
	t.queue.mutex.Lock()
	defer t.queue.mutex.Unlock()
	return max(0, slices.Index(t.queue.tickets, t)+1-t.queue.AtOnce)
}

// await waits until the holder may run, or ctx is done. It calls onMove with each place, 0 included.
func (t *ticket) await(ctx context.Context, onMove func(place int)) error {
	for {
		place := t.place()
		onMove(place)
		if place == 0 {
			return nil
		}
		select {
		case <-t.moved:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (t *ticket) leave() {
	q := t.queue
	q.mutex.Lock()
	defer q.mutex.Unlock()
	i := slices.Index(q.tickets, t)
	q.tickets = slices.Delete(q.tickets, i, i+1)
	for _, behind := range q.tickets[i:] {
		signal(behind.moved)
	}
}
