// Package lab is the model behind both labs: one person's board, with its history,
// view and tools. Commands go in and frames come out.
//
// One goroutine owns the model, and does only what is quick. Stepping, looking for
// the board's fate and naming its objects are chores, each on a goroutine of its own.
// Boards are immutable, so a chore, a frame and the history share them freely, and
// a front end draws a frame at its own pace without holding anything up.
package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// Options say how a lab starts, and what it may use.
type Options struct {
	// Pattern is opened first. Without one the board is an empty torus that fills
	// the screen, under Rule.
	Pattern *pattern.Pattern
	Rule    *rule.Rule
	// Rules is searched for a rule that is typed.
	Rules rule.Library
	// Density is that of the first Setup; 0 means 35%.
	Density float64

	Threads   int   // 0 means every core
	MaxMemory int64 // 0 means 4 GiB
}

// A Command is something that a person asks for. The types that are commands are plain data.
type Command interface{ apply(*model) error }

// A Lab may be used from any goroutine.
type Lab struct {
	requests chan func(*model)
	changed  chan struct{}
	stop     context.CancelFunc
	stopped  chan struct{}
}

// ErrClosed is the error for a command to a lab that has been closed.
var ErrClosed = errors.New("the lab is closed")

// model is all of a lab's state. Only the lab's own goroutine touches it.
type model struct {
	Options
	ctx     context.Context
	results chan func() // from chores
	chores  sync.WaitGroup
	alarm   *time.Timer

	history history
	runner  runner
	watcher watcher
	namer   namer
	camera  camera
	hand    hand
	board   boardSettings
	colours Colours
	message Message
}

// New starts a lab, which must be closed.
func New(options Options) *Lab {
	ctx, stop := context.WithCancel(context.Background())
	options.MaxMemory = int64(budget.OrDefault(options.MaxMemory))
	m := &model{Options: options, ctx: ctx, results: make(chan func()), alarm: time.NewTimer(time.Hour), colours: Themes[0].Colours}
	m.alarm.Stop()
	m.history.budget = min(options.MaxMemory/4, mostHistoryBytes)
	m.runner.speed, m.hand.state, m.board.density = defaultSpeed, 1, cmp.Or(options.Density, defaultDensity)
	m.openFirst()
	l := &Lab{make(chan func(*model)), make(chan struct{}, 1), stop, make(chan struct{})}
	go l.serve(m)
	return l
}

func (l *Lab) serve(m *model) {
	defer close(l.stopped)
	defer m.chores.Wait()
	for {
		select {
		case request := <-l.requests:
			request(m)
			continue
		case finish := <-m.results:
			finish()
		case <-m.alarm.C:
			if !m.runner.busy() { // the next step is due; otherwise there is progress to show
				m.startChores()
				continue
			}
		case <-m.ctx.Done():
			return
		}
		m.startChores()
		l.announce()
	}
}

func (l *Lab) announce() {
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

// ask runs a function on the lab's goroutine, unless the lab is closed.
func (l *Lab) ask(request func(*model)) {
	done := make(chan struct{})
	select {
	case l.requests <- func(m *model) { request(m); close(done) }:
		<-done
	case <-l.stopped:
	}
}

// Do carries out a command, or starts to if it takes long. An error leaves the board
// as it was, and is also the next frame's message.
func (l *Lab) Do(c Command) error {
	err := ErrClosed
	l.ask(func(m *model) {
		if _, quiet := c.(interface{ keepsMessage() }); !quiet {
			m.message = Message{}
		}
		if err = c.apply(m); err != nil {
			m.complain(err)
		}
		m.startChores()
		m.awaitShortStep()
		l.announce()
	})
	return err
}

// Frame returns how things stand, or nil if the lab has been closed.
func (l *Lab) Frame() (f *Frame) {
	l.ask(func(m *model) { f = m.frame() })
	return f
}

// Changed has a value whenever there is a new frame. It is for one receiver.
func (l *Lab) Changed() <-chan struct{} { return l.changed }

// Closed is closed once the lab is.
func (l *Lab) Closed() <-chan struct{} { return l.stopped }

// Close stops all work, and waits for that.
func (l *Lab) Close() {
	l.stop()
	<-l.stopped
}

func (m *model) now() *pattern.Pattern { return m.history.last().board }

func (m *model) startChores() {
	m.step()
	m.watch()
	m.name()
}

// A chore is a sort of background work, of which one is done at a time.
type chore struct {
	cancel    context.CancelFunc // nil while it is idle
	abandoned bool
}

func (c *chore) busy() bool { return c.cancel != nil }

// abandon stops the work in hand, and drops its result.
func (c *chore) abandon() {
	if c.busy() {
		c.abandoned = true
		c.cancel()
	}
}

// start does work in the background. The function that it returns is run on the lab's goroutine.
func (m *model) start(c *chore, work func(context.Context) (finish func())) {
	ctx, cancel := context.WithCancel(m.ctx)
	*c = chore{cancel: cancel}
	m.chores.Go(func() {
		defer cancel()
		finish := work(ctx)
		select {
		case m.results <- func() {
			if c.cancel = nil; !c.abandoned {
				finish()
			}
		}:
		case <-m.ctx.Done():
		}
	})
}

// Memory changes what the lab may use, as when several share a machine.
type Memory struct{ Bytes int64 }

func (Memory) keepsMessage() {}

func (c Memory) apply(m *model) error {
	// An engine keeps the limit that it started with, so another goes on from where it has got to.
	if m.runner.universe = nil; c.Bytes < m.MaxMemory && m.runner.busy() {
		m.runner.cancel()
	}
	m.MaxMemory, m.history.budget = c.Bytes, min(c.Bytes/4, mostHistoryBytes)
	m.history.trim()
	return nil
}

// A Message is a line for the person, about the last command.
type Message struct {
	Text    string
	IsError bool
}

func (c Message) apply(m *model) error {
	m.message = c
	return nil
}

func (m *model) tell(format string, args ...any) {
	m.message = Message{Text: fmt.Sprintf(format, args...)}
}

func (m *model) complain(err error) { m.message = Message{err.Error(), true} }
