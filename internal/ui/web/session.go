package web

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"lifelab.example/life/internal/lab"
)

// A session is one tab's lab. It outlives a connection, so that a reload finds it again.
type session struct {
	id     string
	lab    *lab.Lab
	ctx    context.Context
	free   context.CancelFunc
	memory atomic.Int64 // its share

	transferring sync.Mutex // one upload or download at a time
	experiment   experimentState

	// The server's mutex guards these.
	socket   *websocket.Conn // nil while no tab is connected
	leftAt   time.Time
	timeouts []*time.Timer
}

// labBytes is the labs' part of the budget. The rest is for experiments.
func (s *Server) labBytes() int64 { return s.Lab.MaxMemory / 4 * 3 }

// attach gives a connection the session that it asks for, or else a new one.
func (s *Server) attach(ctx context.Context, id string, socket *websocket.Conn) (*session, error) {
	options := s.Lab
	s.mutex.Lock()
	var rival *websocket.Conn
	asked := s.sessions[id]
	if asked != nil {
		rival = asked.socket
	}
	s.mutex.Unlock()
	// A duplicated tab comes with the other's id. It gets a copy of the board.
	if rival != nil && answers(ctx, rival) {
		if f := asked.lab.Frame(); f != nil {
			options.Pattern = f.Board
		}
		id = ""
	} else if rival != nil {
		_ = rival.CloseNow() // it is dead already
	}

	s.mutex.Lock()
	defer s.mutex.Unlock()
	tab := s.sessions[id]
	if tab == nil {
		if err := s.makeRoom(); err != nil {
			return nil, err
		}
		tab = &session{id: rand.Text(), lab: lab.New(options), experiment: experimentState{changed: make(chan struct{}, 1)}}
		tab.ctx, tab.free = context.WithCancel(s.ctx)
		s.work.Go(func() {
			<-tab.ctx.Done()
			tab.lab.Close()
		})
		s.sessions[tab.id] = tab
		if s.shareMemory(); id != "" {
			_ = tab.lab.Do(lab.Message{Text: "This is a new lab: the server has restarted, or freed the old one while its tab was away"})
		}
	}
	tab.stopTimeouts()
	tab.socket = socket
	return tab, nil
}

func answers(ctx context.Context, socket *websocket.Conn) bool {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return socket.Ping(ctx) == nil
}

// makeRoom frees the lab that has been idle the longest, if there are as many as there can be.
func (s *Server) makeRoom() error {
	most := int(max(1, min(mostLabs, s.labBytes()/leastLabBytes)))
	if err := s.ctx.Err(); err != nil || len(s.sessions) < most {
		return err
	}
	var idlest *session
	for _, tab := range s.sessions {
		if tab.socket == nil && (idlest == nil || tab.leftAt.Before(idlest.leftAt)) {
			idlest = tab
		}
	}
	if idlest == nil {
		return fmt.Errorf("this server has room for %d labs, and all are in use; close a tab", most)
	}
	s.remove(idlest)
	return nil
}

func (s *Server) remove(tab *session) {
	tab.stopTimeouts()
	tab.free()
	delete(s.sessions, tab.id)
}

func (tab *session) stopTimeouts() {
	for _, t := range tab.timeouts {
		t.Stop()
	}
	tab.timeouts = nil
}

// shareMemory divides the labs' memory by a power of two, so that a share seldom changes.
func (s *Server) shareMemory() {
	shares := int64(1)
	for shares < int64(len(s.sessions)) {
		shares *= 2
	}
	for _, tab := range s.sessions {
		if share := s.labBytes() / shares; tab.memory.Swap(share) != share {
			_ = tab.lab.Do(lab.Memory{Bytes: share}) // it fails only once the server is closing
		}
	}
}

func (s *Server) detach(tab *session, socket *websocket.Conn) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if tab.socket != socket { // another has taken over
		return
	}
	tab.socket, tab.leftAt = nil, time.Now()
	_ = tab.lab.Do(lab.Leave{})
	ifStillIdle := func(after time.Duration, act func()) *time.Timer {
		return time.AfterFunc(after, func() {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			if tab.socket == nil && time.Since(tab.leftAt) >= after {
				act()
			}
		})
	}
	tab.timeouts = []*time.Timer{
		ifStillIdle(stopAfter, func() { _ = tab.lab.Do(lab.Stop{}); tab.experiment.cancel() }),
		ifStillIdle(freeAfter, func() { s.remove(tab); s.shareMemory() }),
	}
}

// inSession makes a handler for a transfer to or from the lab in a request's path.
func (s *Server) inSession(handle func(http.ResponseWriter, *http.Request, *session) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		tab := s.sessions[r.PathValue("id")]
		s.mutex.Unlock()
		if tab == nil {
			http.Error(w, "This lab has been closed. Reload the page.", http.StatusNotFound)
			return
		}
		tab.transferring.Lock()
		defer tab.transferring.Unlock()
		// A file that cannot be read or written is an answer, not a failure of the request.
		if err := handle(w, r, tab); err != nil {
			w.Header().Set("Life-Error", "true")
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
			fmt.Fprint(w, err)
		}
	}
}
