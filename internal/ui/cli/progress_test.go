package cli

import (
	"strings"
	"testing"
	"time"
)

func TestTheBarIsNotFullBeforeTheEnd(t *testing.T) {
	p := progress{began: time.Now(), done: 99, share: 0.99}
	if line := p.line(); !strings.HasPrefix(line, "[#######################.]  99%") {
		t.Errorf("the line is %q", line)
	}
}
