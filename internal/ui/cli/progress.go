package cli

import (
	"fmt"
	"math"
	"os"
	"sync"
	"time"

	bubbles "charm.land/bubbles/v2/progress"
	"github.com/dustin/go-humanize"
)

// A progress bar appears on standard error, if that is a terminal, once work has
// taken a second. It is redrawn by the clock, so it moves even during one long step.
type progress struct {
	began time.Time
	stop  func() // wipes the bar; it may be called twice

	mutex       sync.Mutex // guards the rest
	label       string     // shown while there is nothing to count
	unit        string     // of what is counted
	done, share float64
	picture     []string // rows of ASCII, shown below the bar
}

// wipeLine clears the bar, and any picture below it.
const wipeLine = "\r\x1b[J"

// showProgress starts a bar. The caller must stop it.
func (a *app) showProgress(label string) *progress {
	p := &progress{began: time.Now(), label: label, stop: func() {}}
	width := terminalWidth(a.errOut)
	if width == 0 || os.Getenv("TERM") == "dumb" {
		return p
	}
	stopped := make(chan struct{})
	go func() {
		for wait := time.Second; ; wait = time.Second / 5 {
			select {
			case <-time.After(wait):
				a.hasBar.Store(true)
				fmt.Fprintf(a.errOut, "\r%.*s\x1b[K%s", width-1, p.line(), p.below(width, terminalHeight(a.errOut)))
			case <-stopped:
				return
			}
		}
	}()
	p.stop = sync.OnceFunc(func() {
		stopped <- struct{}{} // waits for any drawing to end
		if a.hasBar.Swap(false) {
			fmt.Fprint(a.errOut, wipeLine)
		}
	})
	return p
}

// setShare says how much has been done since the bar began, and what share that is of all.
func (p *progress) setShare(unit string, done, share float64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.unit = unit
	p.done = done
	p.share = min(share, 1)
}

// setLabel replaces the bar with the given words, until there is something to count again.
func (p *progress) setLabel(label string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.label = label
	p.done = 0
}

func (p *progress) setPicture(rows []string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.picture = rows
}

// below returns what draws as much of the picture as fits a screen, and then goes back up to the bar.
func (p *progress) below(width, height int) (text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	rows := p.picture[:min(len(p.picture), max(height-2, 0))]
	if len(rows) == 0 {
		return ""
	}
	for _, row := range rows {
		text += fmt.Sprintf("\r\n%.*s\x1b[K", width-1, row)
	}
	return text + fmt.Sprintf("\x1b[J\x1b[%dA\r", len(rows))
}

// line returns the bar with the rate and the time left, or else the label with the time taken.
func (p *progress) line() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	elapsed := time.Since(p.began)
	if p.done == 0 {
		return fmt.Sprintf("%s... %v", p.label, elapsed.Round(time.Second))
	}
	left := "more than a day"
	if seconds := elapsed.Seconds() * (1/p.share - 1); seconds < 24*60*60 {
		left = (time.Duration(seconds+1) * time.Second).String()
	}
	perSecond := p.done / elapsed.Seconds()
	rate := fmt.Sprintf("%.3g", perSecond)
	if perSecond >= 100 && perSecond < 1e12 {
		rate = humanize.Comma(int64(perSecond))
	}
	bar := bubbles.Model{Full: '#', Empty: '.'} // with no colours
	bar.SetWidth(24)
	filled := math.Floor(24*p.share) / 24 // so that the bar is not full before the end
	return fmt.Sprintf("[%s] %3.0f%%  %s %s/s  %s left", bar.ViewAs(filled), 100*p.share, rate, p.unit, left)
}
