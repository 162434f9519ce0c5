package web

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"lifelab.example/life/internal/lab/protocol"
)

const writeTimeout, pingEvery = 30 * time.Second, 30 * time.Second

// A socket carries a session's protocol: frames as binary messages, and all else as text.
type socket struct{ *websocket.Conn }

// connect serves a tab for as long as its WebSocket lasts.
func (s *Server) connect(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // guard has checked the origin
	if err != nil {
		return // Accept has answered
	}
	defer conn.CloseNow() //nolint:errcheck // nothing is left to send
	conn.SetReadLimit(maxMessageBytes)
	ctx := r.Context() // which is done once this returns
	page := &socket{conn}
	t, err := s.attach(ctx, r.URL.Query().Get("id"), page)
	if err != nil {
		_ = page.SendNotice(ctx, protocol.Notice{Refusal: err.Error()}) // the connection ends either way
		return
	}
	defer s.detach(t, page)
	go page.closeWhenSilent(ctx)
	_ = t.Serve(ctx, page) // nobody is left to tell why it ended
}

// closeWhenSilent pings the page until ctx is done, and closes the socket if it does not answer.
func (s *socket) closeWhenSilent(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-time.After(pingEvery):
			if !s.answersWithin(ctx, writeTimeout) {
				_ = s.CloseNow() // which ends Serve
			}
		case <-ctx.Done():
		}
	}
}

func (s *socket) answersWithin(ctx context.Context, timeout time.Duration) bool {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return s.Ping(ctx) == nil
}

func (s *socket) Receive(ctx context.Context) ([]byte, error) {
	_, message, err := s.Read(ctx)
	return message, err
}

func (s *socket) SendNotice(ctx context.Context, n protocol.Notice) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	return wsjson.Write(ctx, s.Conn, n)
}

func (s *socket) SendFrame(ctx context.Context, frame []byte) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	return s.Write(ctx, websocket.MessageBinary, frame)
}
