//go:build unix

package exercise

import (
	"io"
	"os"
	"os/exec"
	"syscall"

	"github.com/charmbracelet/x/termios"
	"github.com/creack/pty"
)

// start runs a command on a large terminal of its own, as the student did. There it can
// read single keys, and does not hold its output back. What is typed is not echoed.
// If it is detached, the terminal is not its /dev/tty, and so has no foreground and no background.
func start(line string, detached bool, stdout, stderr io.Writer) (*process, error) {
	keyboard, terminal, err := pty.Open()
	if err != nil {
		return nil, err
	}
	defer terminal.Close()
	command := exec.Command("/bin/sh", "-c", line)
	command.Stdin, command.Stdout, command.Stderr = terminal, terminal, stderr
	command.Env = append(os.Environ(), "TERM=xterm")
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: !detached} // which makes a process group too
	command.WaitDelay = drain
	identity, err := terminal.Stat()
	if err == nil {
		err = pty.Setsize(terminal, &pty.Winsize{Rows: 1100, Cols: 2200})
	}
	if err == nil {
		err = termios.SetTermios(int(terminal.Fd()), 0, 0, nil, nil, nil, nil, map[termios.L]bool{termios.ECHO: false})
	}
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		_ = keyboard.Close() // the first error is the one to report
		return nil, err
	}
	p := newProcess(command, keyboard)
	p.terminal = identity
	go func() {
		defer close(p.drained)
		_, _ = io.Copy(stdout, keyboard) // a terminal's end is an error
	}()
	return p, nil
}

// endInput types Ctrl-D.
func (p *process) endInput() { _, _ = io.WriteString(p.input, "\x04") }
