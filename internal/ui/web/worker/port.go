//go:build js

package main

import (
	"context"
	"encoding/json"
	"sync"
	"syscall/js"

	"lifelab.example/life/internal/lab/protocol"
)

// A port carries a session's protocol over a MessagePort, as a WebSocket does: frames as bytes, and all else as text.
type port struct {
	js.Value
	inbox   []string      // a callback must not block, so this has no bound; there is only one thread
	arrived chan struct{} // has a value when the inbox has grown
}

// listen starts to take a port's messages. One that is not text is a request, and brings a
// port of its own for the answer, which is bytes or else the text of an error.
func listen(messagePort js.Value, answer func(request js.Value) ([]byte, error)) *port {
	p := &port{Value: messagePort, arrived: make(chan struct{}, 1)}
	var answering sync.Mutex
	respond := func(request, to js.Value) {
		answering.Lock()
		defer answering.Unlock()
		if content, err := answer(request); err != nil {
			to.Call("postMessage", err.Error())
		} else {
			postBytes(to, content)
		}
	}
	p.Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		data := args[0].Get("data")
		if data.Type() != js.TypeString {
			go respond(data, args[0].Get("ports").Index(0))
			return nil
		}
		p.inbox = append(p.inbox, data.String())
		select {
		case p.arrived <- struct{}{}:
		default:
		}
		return nil
	}))
	return p
}

func (p *port) Receive(ctx context.Context) ([]byte, error) {
	for len(p.inbox) == 0 {
		select {
		case <-p.arrived:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	message := p.inbox[0]
	p.inbox = p.inbox[1:]
	return []byte(message), nil
}

func (p *port) SendNotice(_ context.Context, n protocol.Notice) error {
	text, err := json.Marshal(n)
	if err == nil {
		p.Call("postMessage", string(text))
	}
	return err
}

func (p *port) SendFrame(_ context.Context, frame []byte) error {
	postBytes(p.Value, frame)
	return nil
}

// postBytes sends an ArrayBuffer.
func postBytes(to js.Value, content []byte) {
	array := js.Global().Get("Uint8Array").New(len(content))
	js.CopyBytesToJS(array, content)
	to.Call("postMessage", array.Get("buffer"), []any{array.Get("buffer")})
}
