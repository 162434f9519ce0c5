//go:build js

// Worker is the session of a page that has no server. It runs as WebAssembly in a Web
// Worker, which workers.ts starts, and where that has set the globals "port" and "start".
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"runtime/debug"
	"syscall/js"

	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/session"
)

// maxMemory leaves room under WebAssembly's 4 GiB for garbage, and for a heap that never shrinks.
const maxMemory = 1 << 30

func main() {
	debug.SetMemoryLimit(maxMemory)
	ctx := context.Background()
	options, err := session.DecodeStart(ctx, []byte(js.Global().Get("start").String()), maxMemory)
	if err != nil {
		log.Fatal(err)
	}
	s := session.New(options, session.Experiments{Queue: &session.Queue{AtOnce: 1}, MaxMemory: maxMemory})
	p := listen(js.Global().Get("port"), func(request js.Value) ([]byte, error) {
		var answer yieldingBuffer
		err := lab.ErrClosed
		s.Guard(func() { err = call(ctx, s, request, &answer) })
		return answer.Bytes(), err
	})
	_ = s.Serve(ctx, p) // it has told the page why it ended
}

// A yieldingBuffer keeps the lab answering while a large file is written.
type yieldingBuffer struct{ bytes.Buffer }

func (b *yieldingBuffer) Write(p []byte) (int, error) {
	parallel.Yield()
	return b.Buffer.Write(p)
}

// call does what a server does for a request over HTTP.
func call(ctx context.Context, s *session.Session, request js.Value, answer io.Writer) error {
	switch request.Get("call").String() {
	case "catalog":
		catalog, err := session.Catalog(request.Get("all").Truthy())
		return errors.Join(err, json.NewEncoder(answer).Encode(catalog))
	case "upload":
		file := make([]byte, request.Get("file").Length())
		js.CopyBytesToGo(file, request.Get("file"))
		return s.Open(ctx, lab.Shortened(request.Get("name").String()), bytes.NewReader(file))
	default:
		return s.Export(answer, request.Get("format").String(), !request.Get("copied").IsUndefined())
	}
}
