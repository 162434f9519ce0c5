package exercise

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"lifelab.example/life/internal/analysis/check"
)

// A manner is a way to type to a program. Programs differ in what they take for a key, and in whether they keep what is typed early.
type manner struct {
	key   string // the line that is typed at a pause
	paced bool   // each line waits until the program has fallen silent
	// detached lets it read from the background, where a wrapper such as "timeout" puts it.
	detached bool
}

var manners = []manner{{key: ""}, {key: "y"}, {key: "", paced: true}}

// An ending is how a run came to its end.
type ending int

const (
	exited  ending = iota // by itself, with status 0
	failed                // by itself, with another status; that may only be its answer to the spare input
	crashed               // by a signal
	enough                // it was stopped, having printed all the boards that are wanted
	hung
	flooded
	suspended // by the system
)

// A record is what a program did in one case.
type record struct {
	output    string
	showsStep bool          // it has two boards that can be judged; this is found only for the first case
	printing  time.Duration // from its first output to its last
	idle      time.Duration // from its last output until it ended
	ending    ending
	how       string // the ending in words, to follow "the program"
}

// A capture keeps the start of what a program writes to a stream.
type capture struct {
	limit int

	mutex       sync.Mutex // guards the rest
	text        strings.Builder
	first, last time.Time
}

func (c *capture) Write(p []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.last = time.Now()
	c.first = cmp.Or(c.first, c.last)
	c.text.Write(p[:min(len(p), c.limit-c.text.Len())])
	return len(p), nil
}

// read returns the text so far, and when the first and the last of it came.
func (c *capture) read() (text string, first, last time.Time) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.text.String(), c.first, c.last
}

const (
	tick = 10 * time.Millisecond
	// After so long a silence, a program is taken to be waiting for a line; or, with its boards printed, to have no more to say.
	waiting  = 40 * time.Millisecond
	finished = 250 * time.Millisecond
)

// outOfInput matches what Python and Java say when there is no line left to read.
var outOfInput = regexp.MustCompile(`EOFError|NoSuchElementException`)

// play runs the program on a case. If it runs out of input too soon, as one does that makes a new
// reader for each line and loses what the last had read ahead, it is run again with paced typing. If it is suspended, it is run again detached.
func (t Trial) play(ctx context.Context, c Case, how manner) (record, error) {
	r, err := t.playOnce(ctx, c, how)
	if err == nil && r.ending == suspended {
		how.detached = true
		r, err = t.playOnce(ctx, c, how)
	}
	if err != nil || how.paced || !outOfInput.MatchString(r.how) || check.CountBoards(r.output, t.Options) >= c.boards {
		return r, err
	}
	how.paced = true
	again, err := t.playOnce(ctx, c, how)
	if again.ending == hung {
		return r, err
	}
	return again, err
}

// playOnce runs the program, and stops it and its children when it has printed enough, too much, or no board for too long.
func (t Trial) playOnce(ctx context.Context, c Case, how manner) (r record, err error) {
	const bytesToACell = 64 // with its colours, and every board twice
	stdout := &capture{limit: 64<<10 + bytesToACell*c.boards*t.Options.Columns*t.Options.Rows}
	stderr := &capture{limit: 64 << 10}
	p, err := start(t.Command, how.detached, stdout, stderr)
	if err != nil {
		return r, fmt.Errorf("the program could not be started: %w", err)
	}
	typing, stopTyping := context.WithCancel(ctx)
	lines := slices.Concat(c.Answers, slices.Repeat([]string{how.key}, 2*c.boards), slices.Repeat([]string{t.Exercise.last}, 2*c.boards))
	go p.typeLines(typing, lines, how, func() time.Time {
		_, _, printed := stdout.read()
		_, _, prompted := stderr.read()
		return slices.MaxFunc([]time.Time{printed, prompted}, time.Time.Compare)
	})
	patience := cmp.Or(t.Patience, DefaultPatience)
	r.ending = t.watch(ctx, p, stdout, c.boards, patience, how)
	stopTyping()
	p.stop()

	output, first, last := stdout.read()
	complaints, _, _ := stderr.read()
	r.output, r.printing = output, last.Sub(first)
	if !last.IsZero() {
		r.idle = time.Since(last)
	}
	switch state := p.command.ProcessState; {
	case r.ending == hung:
		r.how = fmt.Sprintf("hung: it printed no board for %v, and was stopped", patience.Round(time.Second/10))
	case r.ending == flooded:
		r.how = "printed without end, and was stopped"
	case r.ending == exited && !state.Success():
		r.ending = failed
		if isSignalled(state.ExitCode()) {
			r.ending = crashed
		}
		r.how = "crashed, with " + state.String() + complaint(complaints)
	}
	if r.ending == enough || r.ending == flooded { // it may have been stopped within a row
		r.output = output[:strings.LastIndexAny(output, "\n\x1b")+1]
	}
	if lines := strings.SplitAfterN(r.output, "\n", t.maxLines(c.boards)+1); len(lines) > t.maxLines(c.boards) {
		r.output = strings.Join(lines[:len(lines)-1], "")
	}
	return r, ctx.Err()
}

// maxLines is far more than a program needs for so many boards, even if it clears the screen with blank lines.
func (t Trial) maxLines(boards int) int { return 500 + boards*(200+4*t.Options.Rows) }

// isSignalled reports whether an exit code is that of a process that a signal ended, or of a shell that saw one do so.
func isSignalled(code int) bool { return code < 0 || 128 < code && code < 160 }

// watch returns when the program has ended, or is to be stopped.
func (t Trial) watch(ctx context.Context, p *process, stdout *capture, wanted int, patience time.Duration, how manner) ending {
	maxLines := t.maxLines(wanted)
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	boards, counted := 0, 0 // in so many bytes
	lastBoard, lastLook := time.Now(), time.Now()
	for {
		select {
		case <-p.ended:
			return exited
		case <-ctx.Done():
			return enough
		case <-ticker.C:
		}
		output, _, last := stdout.read()
		if len(output) == stdout.limit || strings.Count(output, "\n") > maxLines {
			return flooded
		}
		if len(output) > counted {
			counted = len(output)
			if n := check.CountBoards(output, t.Options); n > boards {
				boards, lastBoard = n, time.Now()
			}
		}
		switch {
		case boards > wanted || boards == wanted && time.Since(lastBoard) > finished && time.Since(last) > tick:
			return enough
		case !how.detached && time.Since(last) > finished && time.Since(lastLook) > finished:
			lastLook = time.Now()
			if p.isSuspended() {
				return suspended
			}
		case time.Since(lastBoard) > patience:
			return hung
		}
	}
}

// typeLines types the lines and the end of the input. After that it types the key whenever
// the program is silent, since one that reads single keys may throw away what was typed early.
func (p *process) typeLines(ctx context.Context, lines []string, how manner, lastOutput func() time.Time) {
	const unprompted = time.Second // after which a line is typed though nothing has asked for it
	if !how.paced {
		_, _ = io.WriteString(p.input, strings.Join(lines, "\n")+"\n") // it fails only if the program has gone
		p.endInput()
		lines = nil
	}
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for typed := time.Now(); ctx.Err() == nil; <-ticker.C {
		printed := lastOutput()
		if time.Since(printed) < waiting || !printed.After(typed) && time.Since(typed) < unprompted {
			continue
		}
		lines = append(lines, how.key)
		typed = time.Now()
		_, _ = io.WriteString(p.input, lines[0]+"\n") // as above
		lines = lines[1:]
	}
}

var errorLine = regexp.MustCompile(`(?i)error|exception|fault|panic|not found|denied`)

// complaint returns the line of a program's standard error that best says what went wrong, in brackets; or "".
func complaint(stderr string) string {
	lines := strings.Split(strings.TrimSpace(stderr), "\n")
	best := lines[len(lines)-1]
	for _, line := range lines {
		if errorLine.MatchString(line) && !strings.HasPrefix(line, " ") && !strings.HasPrefix(line, "\t") {
			best = line
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" (%.120q)", strings.TrimSpace(best))
}
