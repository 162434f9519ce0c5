// Package fault turns a panic into an error, so that a bug ends one person's work and not the program.
package fault

import (
	"fmt"
	"path"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
)

// An Error is a panic that has been caught.
type Error struct {
	Value any
	Place string // the file and line that raised it
}

func (e *Error) Error() string {
	return fmt.Sprintf("a bug in life, which is worth reporting: %v (at %s)", e.Value, e.Place)
}

// Catch returns work's error, or an [*Error] if it panics.
func Catch(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = caught(value)
		}
	}()
	return work()
}

// caught is called by a deferred function, while the stack is still that of the panic.
func caught(value any) *Error {
	if e, isRelayed := value.(*Error); isRelayed {
		return e
	}
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	frame, more := frames.Next()
	for more && strings.HasPrefix(frame.Function, "runtime.") {
		frame, more = frames.Next()
	}
	folder, file := path.Split(frame.File)
	return &Error{value, fmt.Sprintf("%s/%s:%d", path.Base(folder), file, frame.Line)}
}

// A Relay carries a panic from helping goroutines to the one that they work for.
type Relay struct{ first atomic.Pointer[Error] }

// Recover keeps a panic. A helper defers it.
func (r *Relay) Recover() {
	if value := recover(); value != nil {
		r.first.CompareAndSwap(nil, caught(value))
	}
}

// Raise panics if a helper has.
func (r *Relay) Raise() {
	if e := r.first.Load(); e != nil {
		panic(e)
	}
}

// A Group is a [sync.WaitGroup] whose Wait panics if one of its goroutines has.
type Group struct {
	running sync.WaitGroup
	relay   Relay
}

// Go runs work on a new goroutine.
func (g *Group) Go(work func()) {
	g.running.Go(func() {
		defer g.relay.Recover()
		work()
	})
}

// Wait waits for all the goroutines.
func (g *Group) Wait() {
	g.running.Wait()
	g.relay.Raise()
}
