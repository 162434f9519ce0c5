package web

import (
	"context"
	"fmt"
	"math/bits"
	"sync"
	"time"

	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/lab/session"
)

// A tabSession is the session of one browser tab. It outlives a connection, so that a reload finds it again.
type tabSession struct {
	*session.Session
	transferring sync.Mutex // one upload or download at a time

	// The server's mutex guards these.
	socket *socket // nil while the tab is away
	leftAt time.Time
	expiry *time.Timer // calls expire
}

// labBytes is the labs' part of the budget. The last quarter is for experiments.
func (s *Server) labBytes() int64 { return s.Lab.MaxMemory / 4 * 3 }

// attach gives a connection the session that it asks for, or else a new one.
func (s *Server) attach(ctx context.Context, id string, page *socket) (*tabSession, error) {
	options := s.Lab
	s.mutex.Lock()
	var other *socket
	asked := s.tabs[id]
	if asked != nil {
		other = asked.socket
	}
	s.mutex.Unlock()
	// A duplicated tab comes with the id of one that still answers. It gets a copy of the board.
	if other != nil && other.answersWithin(ctx, time.Second) {
		if f := asked.Frame(); f != nil {
			options.Pattern = f.Board
		}
		id = ""
	} else if other != nil {
		_ = other.CloseNow() // it is dead already
	}

	s.mutex.Lock()
	defer s.mutex.Unlock()
	t := s.tabs[id]
	why := "the server has restarted, or freed the old one while its tab was away"
	if t != nil && t.Err() != nil {
		why = "the old one was ended by " + t.Err().Error()
		s.remove(t)
		t = nil
	}
	if t == nil {
		if err := s.makeRoom(ctx); err != nil {
			return nil, err
		}
		t = &tabSession{Session: session.New(options, s.experiments)}
		t.expiry = time.AfterFunc(freeAfter, func() { s.expire(t) })
		s.tabs[t.ID] = t
		s.shareMemory()
		if id != "" {
			_ = t.Do(protocol.Message{Text: "This is a new lab: " + why})
		}
	}
	t.socket = page
	return t, nil
}

// detach notes that a connection has ended.
func (s *Server) detach(t *tabSession, page *socket) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if t.socket != page { // another has taken over
		return
	}
	t.socket = nil
	t.leftAt = time.Now()
	t.expiry.Reset(stopAfter)
	_ = t.Do(protocol.Leave{})
}

// expire stops the board of a session whose tab is still away, and when called again frees it.
func (s *Server) expire(t *tabSession) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch away := time.Since(t.leftAt); {
	case t.socket != nil || away < stopAfter: // it has been back since the timer was set
	case away < freeAfter:
		_ = t.Do(protocol.Stop{})
		t.expiry.Reset(freeAfter - away)
	default:
		s.remove(t)
		s.shareMemory()
	}
}

// makeRoom frees the session whose tab has been away the longest, if there are as many as there can be.
func (s *Server) makeRoom(ctx context.Context) error {
	room := int(max(1, min(maxLabs, s.labBytes()/minLabBytes)))
	if err := ctx.Err(); err != nil || len(s.tabs) < room {
		return err
	}
	var idlest *tabSession
	for _, t := range s.tabs {
		if t.socket == nil && (idlest == nil || t.leftAt.Before(idlest.leftAt)) {
			idlest = t
		}
	}
	if idlest == nil {
		return fmt.Errorf("this server has room for %d labs, and all are in use; close a tab, or start another server", room)
	}
	s.remove(idlest)
	return nil
}

// remove forgets a session, and closes it in the background.
func (s *Server) remove(t *tabSession) {
	t.expiry.Stop()
	delete(s.tabs, t.ID)
	s.closing.Go(t.Close)
}

// removeAll waits until every session is closed.
func (s *Server) removeAll() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, t := range s.tabs {
		s.remove(t)
	}
	s.closing.Wait()
}

// shareMemory divides the labs' memory by a power of two, so that a share seldom changes.
func (s *Server) shareMemory() {
	halvings := bits.Len(uint(max(len(s.tabs)-1, 0)))
	for _, t := range s.tabs {
		t.SetMemory(s.labBytes() >> halvings)
	}
}
