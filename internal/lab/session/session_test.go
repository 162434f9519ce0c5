package session

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
)

// channels is a connection with no network in it.
type channels struct {
	messages chan string
	notices  chan protocol.Notice
}

func (c channels) Receive(ctx context.Context) ([]byte, error) {
	select {
	case message := <-c.messages:
		return []byte(message), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c channels) SendNotice(ctx context.Context, n protocol.Notice) error {
	select {
	case c.notices <- n:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (channels) SendFrame(context.Context, []byte) error { return nil }

func TestASessionOverChannels(t *testing.T) {
	queue := &Queue{AtOnce: 1}
	s := New(lab.Options{}, Experiments{Queue: queue})
	conn := channels{make(chan string), make(chan protocol.Notice)}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- s.Serve(ctx, conn) }()
	if greeting := <-conn.notices; greeting.Lab != s.ID {
		t.Errorf("the greeting is %v", greeting)
	}
	conn.messages <- `{"do":"undo","id":3}`
	if reply := <-conn.notices; reply.Reply != 3 || reply.Error != "there is nothing to undo" || s.Frame().Message.Text != "" {
		t.Errorf("the reply is %v, and the message %v", reply, s.Frame().Message)
	}
	conn.messages <- `{"do":"dance"}`
	conn.messages <- `{"do":"experiment","kind":"census","soups":"1e7"}`
	if o := (<-conn.notices).Experiment; !o.Running || s.Frame().Message.Text != `there is no command "dance"` {
		t.Errorf("the outcome is %v, and the message %v", o, s.Frame().Message)
	}
	stop()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("it ended with %v", err)
	}
	s.Close()
	if len(queue.tickets) != 0 || s.outcome.Load().Running {
		t.Error("the experiment outlives its session")
	}
}

func TestItsImportsSuitWebAssembly(t *testing.T) {
	list := exec.Command("go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.CombinedOutput()
	if err != nil || strings.Contains(string(out), "net/http") {
		t.Errorf("%v:\n%s", err, out)
	}
}
