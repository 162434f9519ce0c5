package classroom

import (
	"context"
	"io"
)

// An input is a buffered reader whose wait can be given up, as an io.Reader's cannot.
type input struct {
	source  io.Reader
	unread  []byte
	err     error
	pending chan arrival // of the read in progress, if there is one
}

type arrival struct {
	data []byte
	err  error
}

// peek takes a context, waits until something has been typed or the context is
// done, and returns all that is unread.
func (in *input) peek(ctx context.Context) ([]byte, error) {
	for len(in.unread) == 0 && in.err == nil {
		if in.pending == nil {
			in.pending = make(chan arrival, 1)
			go func(done chan<- arrival) {
				data := make([]byte, 1024)
				n, err := in.source.Read(data)
				done <- arrival{data[:n], err}
			}(in.pending)
		}
		select {
		case a := <-in.pending:
			in.unread, in.err, in.pending = a.data, a.err, nil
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
