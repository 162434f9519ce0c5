package compat

import (
	"encoding/binary"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
)

// A message is a frame if it is binary, and otherwise a notice.
type message struct {
	kind websocket.MessageType
	data []byte
}

// connect opens a socket, and takes the server's first notice.
func (p *page) connect(id string) {
	ctx := p.t.Context()
	options := &websocket.DialOptions{HTTPClient: p.client, HTTPHeader: http.Header{"Origin": {p.origin}}}
	socket, _, err := websocket.Dial(ctx, p.origin+"/api/lab?id="+id, options)
	check(p.t, err)
	socket.SetReadLimit(-1)
	incoming := make(chan message, 16)
	go func() {
		defer close(incoming)
		for {
			kind, data, err := socket.Read(ctx)
			if err != nil {
				return
			}
			select {
			case incoming <- message{kind, data}:
			case <-ctx.Done():
			}
		}
	}()
	p.socket, p.incoming = socket, incoming
	p.frame, p.greeting, p.reply, p.outcome = nil, nil, nil, ""
	p.receive(time.After(patience))
}

// receive takes one message, and reports whether any came in time.
func (p *page) receive(deadline <-chan time.Time) bool {
	select {
	case <-deadline:
		return false
	case m, open := <-p.incoming:
		switch {
		case !open:
			return false
		case m.kind == websocket.MessageBinary:
			p.frame = m.data
			check(p.t, p.socket.Write(p.t.Context(), websocket.MessageText, []byte(`{"do":"drawn"}`)))
		default:
			p.takeNotice(m.data)
		}
		return true
	}
}

func (p *page) takeNotice(data []byte) {
	// A map, since a struct would match keys in any letter case, which the page does not.
	var notice map[string]json.RawMessage
	check(p.t, json.Unmarshal(data, &notice))
	text := func(key string) string {
		value, _ := strconv.Unquote(string(notice[key])) // a missing key gives ""
		return value
	}
	if id := text("lab"); id != "" {
		p.greeting = facts{"lab.isNew": id != p.labID}
		p.labID = id
	}
	if notice["refusal"] != nil {
		p.greeting = facts{"lab.refused": true}
	}
	if id := notice["reply"]; id != nil {
		p.reply = facts{"reply.id": decodeJSON(p.t, string(id)), "reply.failed": notice["error"] != nil && string(notice["error"]) != `""`}
	}
	if outcome := notice["experiment"]; outcome != nil {
		p.outcome = string(outcome)
	}
}

// decodeFrame reads the status's length in four bytes, the status as JSON, and then the squares
// of two layers in reading order, packed from a byte's lowest bits. Each layer starts a new byte.
func (p *page) decodeFrame() facts {
	end := 4 + binary.LittleEndian.Uint32(p.frame)
	status, packed := p.frame[4:end], p.frame[end:]
	f := facts{}
	f.addObject(p.t, "frame.", string(status), p.varying)
	var layout struct {
		Bits   int
		Layers [2]struct{ Columns, Rows int }
	}
	check(p.t, json.Unmarshal(status, &layout))
	for i, name := range []string{"frame.cells", "frame.preview"} {
		layer := layout.Layers[i]
		length := (layer.Columns*layer.Rows*layout.Bits + 7) / 8
		if length > len(packed) {
			p.t.Fatalf("%s needs %d bytes, and has %d", name, length, len(packed))
		}
		f[name] = drawLayer(packed, layer.Columns, layer.Rows, layout.Bits)
		packed = packed[length:]
	}
	return f
}

// drawLayer writes each square's state, or a dot for 0, with a slash after each row.
func drawLayer(packed []byte, columns, rows, bits int) string {
	var picture strings.Builder
	for i := range columns * rows {
		state := int(packed[i*bits/8]) >> (i * bits % 8) & (1<<bits - 1)
		if state == 0 {
			picture.WriteByte('.')
		} else {
			picture.WriteString(strconv.Itoa(state))
		}
		if (i+1)%columns == 0 {
			picture.WriteByte('/')
		}
	}
	return picture.String()
}
