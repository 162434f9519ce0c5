package lab

import (
	"context"
	"errors"
	"testing"

	"lifelab.example/life/internal/base/fault"
	"lifelab.example/life/internal/base/parallel"
)

func TestAFaultInATaskEndsTheLab(t *testing.T) {
	for name, work := range map[string]func(context.Context) func(){
		"in the work":   func(context.Context) func() { panic("struck") },
		"in its finish": func(context.Context) func() { return func() { panic("struck") } },
		"in a worker": func(context.Context) func() {
			var pool parallel.Pool
			defer pool.Stop()
			pool.Run(4, func(int) { panic("struck") })
			return func() {}
		},
	} {
		l := New(Options{})
		l.withModel(func(m *model) { m.start(new(task), work) })
		for l.Frame() != nil {
			<-l.Changed()
		}
		l.Close()
		if bug, isFault := errors.AsType[*fault.Error](l.Err()); !isFault || bug.Value != "struck" {
			t.Errorf("a fault %s gives %v", name, l.Err())
		}
	}
}
