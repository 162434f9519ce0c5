package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/media/render"
)

// A request is a message from the page: a command's name beside its fields. One with
// an ID gets a reply, and its error is then the page's to show.
type request struct {
	Do string `json:"do"`
	ID int    `json:"id"`
}

// A notice is a text message to the page. Frames are binary ones.
type notice struct {
	Lab        string   `json:"lab,omitempty"`
	Refusal    string   `json:"refusal,omitempty"`
	Reply      int      `json:"reply,omitempty"`
	Error      string   `json:"error,omitempty"`
	Experiment *outcome `json:"experiment,omitempty"`
}

func decode[C lab.Command](message []byte) (lab.Command, error) {
	var c C
	err := json.Unmarshal(message, &c)
	return c, err
}

// commands are all that a page may ask of its lab.
var commands = map[string]func([]byte) (lab.Command, error){
	"go": decode[lab.Go], "stop": decode[lab.Stop], "step": decode[lab.Step], "back": decode[lab.Back], "reset": decode[lab.Reset],
	"goTo": decode[lab.GoTo], "speed": decode[lab.SetSpeed], "undo": decode[lab.Undo], "redo": decode[lab.Redo],
	"density": decode[lab.SetDensity], "setup": decode[lab.Setup], "clear": decode[lab.Clear], "board": decode[lab.SetBoard],
	"rule": decode[lab.SetRule], "counts": decode[lab.Counts], "neighbours": decode[lab.SetNeighbours],
	"screen": decode[lab.Screen], "fit": decode[lab.Fit], "pan": decode[lab.Pan], "zoom": decode[lab.Zoom], "names": decode[lab.ShowNames],
	"point": decode[lab.Point], "press": decode[lab.Press], "release": decode[lab.Release], "leave": decode[lab.Leave],
	"state": decode[lab.SetState], "pick": decode[lab.Pick], "turn": decode[lab.Turn], "message": decode[lab.Message],
	"selectAll": decode[lab.SelectAll], "copy": decode[lab.Copy], "cut": decode[lab.Cut], "paste": decode[lab.Paste], "delete": decode[lab.Delete],
	"tool": func(message []byte) (lab.Command, error) {
		var c struct{ Tool lab.Tool }
		err := json.Unmarshal(message, &c)
		return c.Tool, err
	},
	"colours": func(message []byte) (_ lab.Command, err error) {
		var names struct{ Live, Dead string }
		var c lab.Colours
		if err = json.Unmarshal(message, &names); err == nil {
			c.Live, err = render.ParseColor(names.Live)
		}
		if err == nil {
			c.Dead, err = render.ParseColor(names.Dead)
		}
		return c, err
	},
}

const (
	// framesInFlight is how many may await the page's word that it has drawn them. A
	// slow tab so skips frames, and a hidden one gets none.
	framesInFlight = 2
	writeWait      = 30 * time.Second
	pingEvery      = 30 * time.Second
)

func (s *Server) connect(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer socket.CloseNow() //nolint:errcheck // nothing is left to send
	socket.SetReadLimit(mostMessage)
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	tab, err := s.attach(ctx, r.URL.Query().Get("id"), socket)
	if err != nil {
		_ = send(ctx, socket, notice{Refusal: err.Error()}) // the connection ends either way
		return
	}
	defer s.detach(tab, socket)
	if send(ctx, socket, notice{Lab: tab.id, Experiment: tab.experiment.latest()}) != nil {
		return
	}
	drawn := make(chan struct{}, framesInFlight)
	go func() {
		defer cancel()
		s.listen(ctx, socket, tab, drawn)
	}()
	sendChanges(ctx, socket, tab, drawn)
}

func send(ctx context.Context, socket *websocket.Conn, n notice) error {
	ctx, cancel := context.WithTimeout(ctx, writeWait)
	defer cancel()
	return wsjson.Write(ctx, socket, n)
}

func (s *Server) listen(ctx context.Context, socket *websocket.Conn, tab *session, drawn chan<- struct{}) {
	for {
		_, message, err := socket.Read(ctx)
		if err != nil {
			return
		}
		var r request
		if err = json.Unmarshal(message, &r); err == nil && r.Do == "drawn" {
			select {
			case drawn <- struct{}{}:
			default:
			}
			continue
		} else if err == nil {
			err = s.carryOut(tab, r.Do, message)
		}
		reply := notice{Reply: r.ID}
		if err != nil {
			reply.Error = err.Error()
			if r.ID != 0 {
				_ = tab.lab.Do(lab.Message{})
			} else {
				_ = tab.lab.Do(lab.Message{Text: reply.Error, IsError: true})
			}
		}
		if r.ID != 0 && send(ctx, socket, reply) != nil {
			return
		}
	}
}

func (s *Server) carryOut(tab *session, name string, message []byte) error {
	switch read := commands[name]; {
	case name == "experiment":
		return s.startExperiment(tab, message)
	case name == "cancel":
		tab.experiment.cancel()
		return nil
	case read == nil:
		return fmt.Errorf("there is no command %q", name)
	default:
		c, err := read(message)
		if err != nil {
			return err
		}
		return tab.lab.Do(c)
	}
}

// sendChanges sends the latest frame whenever there is a new one and the page is ready for it.
func sendChanges(ctx context.Context, socket *websocket.Conn, tab *session, drawn <-chan struct{}) {
	ping := time.NewTicker(pingEvery)
	defer ping.Stop()
	withDeadline := func(write func(context.Context) error) error {
		ctx, cancel := context.WithTimeout(ctx, writeWait)
		defer cancel()
		return write(ctx)
	}
	var err error
	for inFlight, isStale := 0, true; err == nil; {
		if isStale && inFlight < framesInFlight {
			f := tab.lab.Frame()
			if f == nil {
				return
			}
			inFlight, isStale = inFlight+1, false
			err = withDeadline(func(ctx context.Context) error { return socket.Write(ctx, websocket.MessageBinary, encodeFrame(f)) })
			continue
		}
		select {
		case <-tab.lab.Changed():
			isStale = true
		case <-drawn:
			inFlight = max(0, inFlight-1)
		case <-tab.experiment.changed:
			err = send(ctx, socket, notice{Experiment: tab.experiment.latest()})
		case <-ping.C:
			err = withDeadline(socket.Ping)
		case <-ctx.Done():
			return
		}
	}
}
