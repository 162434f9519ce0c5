package sweep_test

import (
	"strings"
	"testing"

	"lifelab.example/life/sweep"
)

func TestASweepMustComeFromNew(t *testing.T) {
	for _, s := range []*sweep.Sweep{nil, {}} {
		if _, err := s.Run(t.Context(), 1, sweep.Limits{}); err == nil || !strings.Contains(err.Error(), "sweep.New") {
			t.Errorf("got %v", err)
		}
	}
}
