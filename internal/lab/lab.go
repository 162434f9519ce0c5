// Package lab is the model behind both labs: one person's board, with its history,
// view and tools. The commands of package protocol go in, and frames come out.
//
// One goroutine owns the model, and does only what is quick. Stepping, looking for
// the board's fate and naming its objects are tasks, each on a goroutine of its own.
// Boards are immutable, so a task, a frame and the history share them freely, and
// a front end draws a frame at its own pace without holding anything up.
package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/color"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/fault"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// Options say how a lab starts, and what it may use.
type Options struct {
	// Pattern is opened first. Without one the board is an empty torus that fills the screen, under Rule.
	Pattern   *pattern.Pattern
	Rule      *rule.Rule
	Rules     rule.Library    // is searched for a rule that is typed
	Reading   pattern.Reading // for the files that a front end opens
	Density   float64         // for Setup; 0 means 35%
	Threads   int             // 0 means every core
	MaxMemory int64           // 0 means 4 GiB
}

// A Lab may be used from any goroutine.
type Lab struct {
	requests chan func(*model)
	changed  chan struct{}
	last     atomic.Pointer[Frame]
	model    *model
}

// ErrClosed is the error for a command to a lab that has been closed.
var ErrClosed = errors.New("the lab is closed")

// model is all of a lab's state. Only the lab's own goroutine touches it, but for ctx, end and tasks.
type model struct {
	Options
	ctx     context.Context
	end     context.CancelCauseFunc // of ctx
	results chan func()             // each takes a finished task's result into the model
	tasks   sync.WaitGroup          // also counts the lab's own goroutine
	timer   *time.Timer             // fires when the next step is due, or a long one has progress to show

	history    history
	stepper    stepper
	fate       fateFinder
	labeller   labeller
	camera     camera
	tools      Tools
	settings   boardSettings
	live, dead color.RGBA
	message    protocol.Message

	// These are for three dimensions.
	chosenSlice int64 // it may be off the present board; see slice
	solid       solidView
	lastSolid   atomic.Pointer[solidPicture] // frames use it, from any goroutine
}

// New starts a lab, which must be closed.
func New(options Options) *Lab {
	ctx, end := context.WithCancelCause(context.Background())
	m := &model{Options: options, ctx: ctx, end: end, results: make(chan func()), stepper: stepper{speed: defaultSpeed}, tools: Tools{State: 1}}
	m.Density = cmp.Or(m.Density, defaultDensity)
	m.solid.orbit(protocol.Orbit{Reset: true})
	m.timer = time.NewTimer(math.MaxInt64)
	_ = m.setColours(protocol.Themes[0].Live, protocol.Themes[0].Dead) // they are valid
	m.openFirstBoard()
	m.setMemory(int64(budget.OrDefault(options.MaxMemory)))
	l := &Lab{requests: make(chan func(*model)), changed: make(chan struct{}, 1), model: m}
	m.tasks.Go(func() {
		m.guard(l.serve)
		l.signalChange() // so that a front end finds that it has ended
	})
	return l
}

// serve is the lab's goroutine.
func (l *Lab) serve() {
	m := l.model
	for m.ctx.Err() == nil {
		select {
		case request := <-l.requests:
			request(m)
			continue
		case finish := <-m.results:
			finish()
		case <-m.timer.C:
			if !m.stepper.busy() { // the next step is due, and there is nothing new to show yet
				m.startTasks()
				continue
			}
		case <-m.ctx.Done():
			return
		}
		m.startTasks()
		l.signalChange()
	}
}

func (l *Lab) signalChange() {
	select {
	case l.changed <- struct{}{}:
	default:
	}
}

// withModel runs a function on the lab's goroutine and waits for it, unless the lab is closed.
func (l *Lab) withModel(request func(*model)) {
	done := make(chan struct{})
	select {
	case l.requests <- func(m *model) {
		defer close(done)
		m.guard(func() { request(m) })
	}:
		<-done
	case <-l.model.ctx.Done():
	}
}

// Do carries out a command, or starts to if it takes long. An error leaves the board
// as it was, and is also the next frame's message.
func (l *Lab) Do(c protocol.Command) error {
	err := ErrClosed
	l.withModel(func(m *model) {
		if err = m.handle(c); err != nil {
			m.showError(err)
		}
		m.startTasks()
		m.awaitShortStep()
		l.signalChange()
	})
	return err
}

// Frame returns how things stand, or nil if the lab has ended.
func (l *Lab) Frame() (f *Frame) {
	l.withModel(func(m *model) {
		f = m.frame()
		l.last.Store(f)
	})
	return f
}

// LastFrame is Frame or, once the lab has ended, the last that Frame returned.
func (l *Lab) LastFrame() *Frame { return cmp.Or(l.Frame(), l.last.Load()) }

// MaxMemory returns the bytes that the lab, and work done for it, may take.
func (l *Lab) MaxMemory() (bytes int64) {
	l.withModel(func(m *model) { bytes = m.MaxMemory })
	return bytes
}

// Changed has a value whenever there is a new frame. It is for one receiver.
func (l *Lab) Changed() <-chan struct{} { return l.changed }

// Err returns nil until the lab has ended, and then [ErrClosed] or the [*fault.Error] that ended it.
func (l *Lab) Err() error { return context.Cause(l.model.ctx) }

// Guard runs work that is done for the lab, on the caller's goroutine. A panic in it ends the lab, and nothing else.
func (l *Lab) Guard(work func()) { l.model.guard(work) }

func (m *model) guard(work func()) {
	err := fault.Catch(func() error {
		work()
		return nil
	})
	if err != nil {
		m.end(err)
	}
}

// Close stops all work, and waits for that.
func (l *Lab) Close() {
	l.model.end(ErrClosed)
	l.model.tasks.Wait()
}

// board returns the board as it is now.
func (m *model) board() *pattern.Pattern { return m.history.last().board }

func (m *model) showMessage(format string, args ...any) {
	m.message = protocol.Message{Text: fmt.Sprintf(format, args...)}
}

func (m *model) showError(err error) {
	m.message = protocol.Message{Text: ErrorText(err), IsError: true}
}

// ErrorText returns an error as a lab shows it: one of memory gets its cure.
func ErrorText(err error) string {
	if budget.NeedsMore(err) {
		return err.Error() + "; try something smaller, or start life with a larger --max-memory"
	}
	return err.Error()
}

// setMemory changes what the lab may use.
func (m *model) setMemory(bytes int64) {
	// An engine keeps the limit that it started with, so a new one goes on from where this one has got to.
	m.stepper.universe = nil
	if bytes < m.MaxMemory {
		m.stepper.interrupt()
	}
	m.MaxMemory = bytes
	m.history.budget = min(bytes/4, maxHistoryBytes)
	m.history.trim()
}

// startTasks suits the view to the board, and starts each task that is idle and has something to do.
func (m *model) startTasks() {
	m.suitView()
	m.startStep()
	m.startFindingFate()
	m.startLabelling()
}

// A task is one kind of background work. It runs once at a time.
type task struct {
	cancel    context.CancelFunc // nil while it is idle
	abandoned bool
}

func (t *task) busy() bool { return t.cancel != nil }

// interrupt stops the work, if there is any, and keeps what it has done so far.
func (t *task) interrupt() {
	if t.busy() {
		t.cancel()
	}
}

// abandon stops the work, and drops its result.
func (t *task) abandon() {
	t.abandoned = true
	t.interrupt()
}

// start does a task's work in the background. The function that work returns is run on the lab's goroutine.
func (m *model) start(t *task, work func(context.Context) (finish func())) {
	ctx, cancel := context.WithCancel(m.ctx)
	*t = task{cancel: cancel}
	m.tasks.Go(func() {
		defer cancel()
		finish := func() {}
		m.guard(func() { finish = work(ctx) })
		select {
		case m.results <- func() {
			t.cancel = nil
			if !t.abandoned {
				finish()
			}
		}:
		case <-m.ctx.Done():
		}
	})
}
