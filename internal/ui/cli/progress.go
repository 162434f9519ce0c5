package cli

import (
	"fmt"
	"math/big"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
)

// A progress bar appears on standard error, if that is a terminal, once work has
// taken a second. It is redrawn by the clock, so it moves even during one long step.
type progress struct {
	mutex       sync.Mutex
	began       time.Time
	label       string // shown while there is nothing to count
	unit        string // of what is counted
	done, share float64
	stop        func()
}

const (
	progressDelay   = time.Second
	progressRefresh = 200 * time.Millisecond
)

// showProgress starts a bar. Its stop function wipes it, and may be called twice.
func (a *app) showProgress(label string) *progress {
	p := &progress{began: time.Now(), label: label, stop: func() {}}
	width := terminalWidth(a.errOut)
	if width == 0 || os.Getenv("TERM") == "dumb" {
		return p
	}
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for wait := progressDelay; ; wait = progressRefresh {
			select {
			case <-time.After(wait):
				a.hasBar.Store(true)
				fmt.Fprintf(a.errOut, "\r%.*s\x1b[K", width-1, p.line())
			case <-stopped:
				if a.hasBar.Swap(false) {
					fmt.Fprint(a.errOut, "\r\x1b[K")
				}
				return
			}
		}
	})
	p.stop = sync.OnceFunc(func() {
		close(stopped)
		drawing.Wait()
	})
	return p
}

func (p *progress) set(done, total *big.Int) {
	if total.Sign() > 0 {
		share, _ := new(big.Rat).SetFrac(done, total).Float64()
		count, _ := done.Float64()
		p.setShare("gen", count, share)
	}
}

// setShare says how much has been done since the bar began, and what share that is of all.
func (p *progress) setShare(unit string, done, share float64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.unit, p.done, p.share = unit, done, min(share, 1)
}

// setLabel replaces the bar with some words, until there is something to count again.
func (p *progress) setLabel(label string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.label, p.done = label, 0
}

func (p *progress) line() string {
	const cells = 24
	p.mutex.Lock()
	defer p.mutex.Unlock()
	elapsed := time.Since(p.began)
	if p.done == 0 {
		return fmt.Sprintf("%s... %v", p.label, elapsed.Round(time.Second))
	}
	share, done := p.share, p.done
	left := "more than a day"
	if seconds := elapsed.Seconds() * (1/share - 1); seconds < 24*60*60 {
		left = (time.Duration(seconds+1) * time.Second).String()
	}
	rate := fmt.Sprintf("%.3g", done/elapsed.Seconds())
	if done/elapsed.Seconds() >= 100 && done/elapsed.Seconds() < 1e12 {
		rate = humanize.Comma(int64(done / elapsed.Seconds()))
	}
	filled := int(share * cells)
	return fmt.Sprintf("[%s%s] %3.0f%%  %s %s/s  %s left", strings.Repeat("#", filled), strings.Repeat(".", cells-filled), 100*share, rate, p.unit, left)
}
