package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	bubbles "charm.land/bubbles/v2/progress"
	"github.com/agnivade/levenshtein"
	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"lifelab.example/life/internal/base/notation"
)

// note prints a line on standard error, in place of the progress bar if that is shown.
func (a *app) note(format string, args ...any) {
	line := notation.Printable(fmt.Sprintf(format, args...))
	if a.hasBar.Load() {
		line = wipeLine + line
	}
	fmt.Fprintln(a.errOut, line)
}

func (a *app) warn(format string, args ...any) { a.note("life: warning: "+format, args...) }

// printTable prints lines, with their tabs lined up in columns.
func printTable(w io.Writer, lines []string) error {
	buffered := bufio.NewWriter(w) // it keeps the first error for Flush
	columns := tabwriter.NewWriter(buffered, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, notation.Printable(strings.Join(lines, "\n")))
	return cmp.Or(columns.Flush(), buffered.Flush())
}

// printJSON prints an object on one line, with an escape for each character that could act on a terminal.
func (a *app) printJSON(object any) error {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(object); err != nil {
		return err
	}
	// The encoder leaves some control characters as they are.
	var safe strings.Builder
	for _, r := range line.String() {
		if notation.Printable(string(r)) == string(r) {
			safe.WriteRune(r)
		} else {
			fmt.Fprintf(&safe, `\u%04x`, r)
		}
	}
	_, err := io.WriteString(a.out, safe.String())
	return err
}

// terminalWidth returns the width of a stream that is a terminal, or else 0.
func terminalWidth(stream any) int {
	f, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) {
		return 0
	}
	width, _, _ := term.GetSize(int(f.Fd())) // 0 if it is not known
	return cmp.Or(width, 80)
}

// wrapped breaks a sentence into lines that fit any terminal.
func wrapped(sentence string) string { return ansi.Wordwrap(sentence, 79, "") }

// nearest returns up to three names that a mistyped one may have been meant for, best first.
func nearest(typed string, names []string) []string {
	typed = strings.ToLower(typed)
	distance := func(name string) int {
		name = strings.ToLower(name)
		if len(typed) >= 3 && strings.Contains(name, typed) {
			return 1
		} else if !strings.HasPrefix(typed, name[:1]) { // the first letter is seldom the wrong one
			return 1 + levenshtein.ComputeDistance(typed, name)
		}
		return levenshtein.ComputeDistance(typed, name)
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return distance(name) > max(2, len(typed)/3) })
	slices.SortStableFunc(names, func(a, b string) int { return distance(a) - distance(b) })
	return names[:min(len(names), 3)]
}

// didYouMean returns the nearest names as a question to put after an error, or "" if none is near.
func didYouMean(typed string, names []string) string {
	if near := nearest(typed, names); len(near) > 0 {
		return " (did you mean " + strings.Join(near, " or ") + "?)"
	}
	return ""
}

// A progress bar appears on standard error, if that is a terminal, once work has
// taken a second. It is redrawn by the clock, so it moves even during one long step.
type progress struct {
	began time.Time
	stop  func() // wipes the bar; it may be called twice

	mutex       sync.Mutex // guards the rest
	label       string     // shown while there is nothing to count
	unit        string     // of what is counted
	done, share float64
}

const wipeLine = "\r\x1b[K"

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
				fmt.Fprintf(a.errOut, "\r%.*s\x1b[K", width-1, p.line())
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
