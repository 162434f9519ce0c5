// Package session is one person's lab and their experiment, at the far end of a
// connection: it takes the protocol's messages, and sends notices and frames. It
// does not know what carries them, and builds for WebAssembly too.
package session

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/fault"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/rule"
)

// A Session outlives a connection, and serves one at a time. It may be used from any goroutine.
type Session struct {
	*lab.Lab
	ID       string // which nobody can guess
	options  lab.Options
	memory   atomic.Int64 // what the lab may use now
	supplied *ruleFolder
	receipt  atomic.Pointer[protocol.Receipt] // of the latest upload
	given    string                           // see protocol.Workspace

	experiments    Experiments
	outcome        atomic.Pointer[protocol.Outcome] // of the latest experiment, or nil
	outcomeChanged chan struct{}
	mutex          sync.Mutex // guards the starting and stopping of an experiment
	stopExperiment context.CancelFunc
	running        sync.WaitGroup
}

// New starts a session, which must be closed.
func New(options lab.Options, experiments Experiments) *Session {
	supplied := newRuleFolder()
	options.Rules = slices.Concat(rule.Library{supplied}, options.Rules)
	s := &Session{Lab: lab.New(options), supplied: supplied, given: fingerprint(options), ID: rand.Text(), options: options, experiments: experiments, outcomeChanged: make(chan struct{}, 1), stopExperiment: func() {}}
	s.options.Pattern = nil // so that the lab can free it
	s.memory.Store(int64(budget.OrDefault(options.MaxMemory)))
	return s
}

// Close stops the lab and the experiment, and waits for that.
func (s *Session) Close() {
	s.Lab.Close() // first, so that no other experiment starts
	s.CancelExperiment()
	s.running.Wait()
}

// SetMemory changes what the lab, and a file on its way in or out, may use.
func (s *Session) SetMemory(bytes int64) {
	if s.memory.Swap(bytes) != bytes {
		_ = s.Do(lab.SetMemory{Bytes: bytes}) // it fails only once the lab is closed
	}
}

// A Conn carries messages between a session and a front end. Its methods are called from two goroutines.
type Conn interface {
	Receive(context.Context) ([]byte, error)
	SendNotice(context.Context, protocol.Notice) error
	SendFrame(context.Context, []byte) error
}

// MaxFramesInFlight is how many frames may await the front end's [protocol.Drawn].
// A slow one so skips frames, and a hidden one gets none.
const MaxFramesInFlight = 2

// Serve greets a front end, and serves it until the connection fails, the lab ends or ctx is done.
func (s *Session) Serve(ctx context.Context, conn Conn) error {
	if err := conn.SendNotice(ctx, protocol.Notice{Lab: s.ID, Experiment: s.outcome.Load()}); err != nil {
		return err
	}
	drawn := make(chan struct{}, MaxFramesInFlight)
	both, ctx := errgroup.WithContext(ctx)
	for _, half := range []func(context.Context, Conn, chan struct{}) error{s.receive, s.sendChanges} {
		both.Go(func() (err error) {
			s.Guard(func() { err = half(ctx, conn, drawn) })
			if bug, isFault := errors.AsType[*fault.Error](s.Err()); isFault {
				_ = conn.SendNotice(ctx, protocol.Notice{Refusal: "The lab was ended by " + bug.Error()}) // the connection ends either way
				return bug
			}
			return err
		})
	}
	return both.Wait()
}

// receive carries out each message. An error goes in the reply if one is wanted, and otherwise in the next frame.
func (s *Session) receive(ctx context.Context, conn Conn, drawn chan struct{}) error {
	for {
		message, err := conn.Receive(ctx)
		if err != nil {
			return err
		}
		command, id, err := protocol.Decode(message)
		if err == nil {
			switch c := command.(type) {
			case protocol.Drawn:
				signal(drawn)
				continue
			case protocol.StartExperiment:
				err = s.startExperiment(c)
			case protocol.CancelExperiment:
				s.CancelExperiment()
			default:
				err = s.Do(c)
			}
		}
		reply := protocol.Notice{Reply: id}
		if err != nil && id == 0 {
			_ = s.Do(protocol.Message{Text: lab.ErrorText(err), IsError: true})
		} else if err != nil {
			reply.Error = lab.ErrorText(err)
			_ = s.Do(protocol.Message{}) // or it would be shown twice
		}
		if id != 0 {
			if err := conn.SendNotice(ctx, reply); err != nil {
				return err
			}
		}
	}
}

// sendChanges sends each new outcome, and the latest frame whenever there is a new one and the front end is ready for it.
func (s *Session) sendChanges(ctx context.Context, conn Conn, drawn chan struct{}) (err error) {
	inFlight, isStale := 0, true
	for err == nil {
		if isStale && inFlight < MaxFramesInFlight {
			f := s.Frame()
			if f == nil {
				return lab.ErrClosed
			}
			inFlight++
			isStale = false
			err = conn.SendFrame(ctx, protocol.EncodeFrame(f.Status()))
			continue
		}
		select {
		case <-s.Changed():
			isStale = true
		case <-drawn:
			inFlight = max(0, inFlight-1)
		case <-s.outcomeChanged:
			err = conn.SendNotice(ctx, protocol.Notice{Experiment: s.outcome.Load()})
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

// signal sends on a channel, unless that is full.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
