package exercise

import (
	"io"
	"os"
	"os/exec"
	"time"
)

// drain is how long output is still waited for after a program has ended. A child that has left its group may hold a stream open.
const drain = 300 * time.Millisecond

// A process is a running program.
type process struct {
	command  *exec.Cmd
	input    io.WriteCloser
	terminal os.FileInfo   // nil if it has pipes
	ended    chan struct{} // closed when the command has ended
	drained  chan struct{} // closed when all its output has been read
}

func newProcess(started *exec.Cmd, input io.WriteCloser) *process {
	p := &process{command: started, input: input, ended: make(chan struct{}), drained: make(chan struct{})}
	go func() {
		defer close(p.ended)
		_ = started.Wait() // its ProcessState says how it ended
	}()
	return p
}

// stop ends the program and all that it has started, and waits for the last of its output.
func (p *process) stop() {
	p.kill()
	<-p.ended
	select {
	case <-p.drained:
	case <-time.After(drain):
	}
	_ = p.input.Close() // nothing more is wanted of it
}
