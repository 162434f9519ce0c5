package session

import (
	"context"
	"errors"
	"slices"
	"testing"

	"lifelab.example/life/internal/base/fault"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
)

// brokenJob's workers panic.
type brokenJob struct{ job.Job }

func (brokenJob) NewWorker(int64) (job.Worker, error) { panic("struck") }

func TestAFaultInAnExperimentIsItsErrorAndFreesItsTurn(t *testing.T) {
	queue := &Queue{AtOnce: 1}
	s := New(lab.Options{}, Experiments{Queue: queue})
	defer s.Close()
	s.publish(protocol.Outcome{Running: true})
	for _, run := range []job.Experiment{
		func(context.Context, job.Env) (job.Report, error) { panic("struck") },
		func(ctx context.Context, env job.Env) (job.Report, error) {
			return nil, env.Run(ctx, brokenJob{}, slices.Values([]job.Batch{{Count: 1}}), nil)
		},
	} {
		_, err := s.inTurn(queue.join(), run)(t.Context(), job.Env{})
		if bug, isFault := errors.AsType[*fault.Error](err); !isFault || bug.Value != "struck" || len(queue.tickets) > 0 {
			t.Errorf("it gives %v, and leaves %d in the queue", err, len(queue.tickets))
		}
	}
}
