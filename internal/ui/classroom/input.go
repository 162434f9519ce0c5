package classroom

import (
	"context"
	"io"
)

// An input is a buffered reader that can stop waiting when a context is done, which an io.Reader cannot.
type input struct {
	source  io.Reader
	unread  []byte
	err     error
	pending chan readResult // delivers the read that is under way; nil if there is none
}

type readResult struct {
	data []byte
	err  error
}

// peek takes a context, waits until something has been typed or the context is
// done, and returns all that is unread.
func (in *input) peek(ctx context.Context) ([]byte, error) {
	for len(in.unread) == 0 && in.err == nil {
		if in.pending == nil {
			in.pending = make(chan readResult, 1)
			go func(done chan<- readResult) {
				data := make([]byte, 1024)
				n, err := in.source.Read(data)
				done <- readResult{data[:n], err}
			}(in.pending)
		}
		select {
		case result := <-in.pending:
			in.unread, in.err = result.data, result.err
			in.pending = nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	if len(in.unread) == 0 {
		return nil, in.err
	}
	return in.unread, ctx.Err()
}

// take takes a count, and marks up to that many bytes as read.
func (in *input) take(n int) { in.unread = in.unread[min(n, len(in.unread)):] }
