package classroom

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/term"
)

// A Console is the keyboard and the screen, or the pipes that stand in for them.
// Its methods that read return io.EOF at the end of the input.
type Console struct {
	ctx           context.Context
	in            io.Reader
	out           io.Writer
	inErr, outErr error           // the first failure to read, and to write
	keyboard      *os.File        // if the input is a terminal
	screen        *os.File        // if the output is one too, and can be cleared
	view          view            // the part of the array that was last shown
	answered      bool            // the last thing read was a line
	unread        []byte          // typed, and not yet used
	pending       chan readResult // delivers the read that is under way; nil if there is none
}

// NewConsole takes the input and the output, and returns a console that stops
// waiting for input when ctx is done.
func NewConsole(ctx context.Context, in io.Reader, out io.Writer) *Console {
	c := &Console{ctx: ctx, in: in, out: out, keyboard: terminal(in)}
	if c.keyboard != nil && os.Getenv("TERM") != "dumb" {
		c.screen = terminal(out)
	}
	return c
}

// terminal takes a stream and returns it as a file if it is a terminal, or else nil.
func terminal(stream any) *os.File {
	if f, ok := stream.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return f
	}
	return nil
}

// print takes a text and shows it. A failure is kept for the next read, or for finish.
func (c *Console) print(text string) {
	if c.outErr == nil {
		_, c.outErr = io.WriteString(c.out, text)
	}
}

// say takes a format and its arguments, and shows them as a line.
func (c *Console) say(format string, args ...any) { c.print(fmt.Sprintf(format, args...) + "\n") }

// freshScreen clears a terminal. It does nothing to a pipe.
func (c *Console) freshScreen() {
	if c.screen != nil {
		c.print("\x1b[H\x1b[2J")
	}
}

// size returns the screen's numbers of columns and of lines, or 0 if there is no limit.
func (c *Console) size() (width, height int) {
	width, height, _ = term.GetSize(int(c.screen.Fd())) // 0 without a screen, or if it is not known
	return width, height
}

// maxAnswerLength keeps an endless line from filling the memory.
const maxAnswerLength = 4096

// ask takes a prompt, shows it, and returns the line that is typed, trimmed.
func (c *Console) ask(prompt string) (string, error) {
	c.print(prompt)
	var line []byte
	for {
		typed, err := c.peek(c.ctx)
		if err != nil && (len(line) == 0 || !errors.Is(err, io.EOF)) {
			c.print("\n")
			return "", err
		}
		part, _, ended := bytes.Cut(typed, []byte("\n"))
		line = append(line, part[:min(len(part), maxAnswerLength-len(line))]...)
		c.take(len(part) + 1)
		if ended || err != nil {
			break
		}
	}
	c.answered = true
	if c.keyboard == nil {
		c.print("\n") // a terminal would have shown the Enter key
	}
	return strings.TrimSpace(strings.TrimPrefix(string(line), "\ufeff")), nil
}

// askUntilValid takes a console, a prompt, and a function that reads an answer. It
// asks, and shows what is wrong, until that function accepts one, and returns its value.
func askUntilValid[T any](c *Console, prompt string, read func(answer string) (T, error)) (value T, err error) {
	for {
		answer, err := c.ask(prompt)
		if err != nil {
			return value, err
		}
		if value, err = read(answer); err == nil {
			return value, nil
		}
		c.say("%v", err)
	}
}

// The keys that a terminal in raw mode passes on as they are.
const (
	ctrlC  = 0x03
	ctrlD  = 0x04
	escape = 0x1b
)

// waitForKey takes a prompt, shows it, and returns after one key, or one line of a pipe.
func (c *Console) waitForKey(prompt string) error {
	if c.keyboard == nil {
		_, err := c.ask(prompt)
		return err
	}
	defer c.print("\n")
	// In raw mode a terminal passes on each key, and does not wait for Enter.
	before, err := term.MakeRaw(int(c.keyboard.Fd()))
	if err != nil {
		return err
	}
	defer term.Restore(int(c.keyboard.Fd()), before) //nolint:errcheck // it fails only if the terminal is gone
	if c.answered {
		c.dropStrayNewlines()
	}
	c.answered = false
	c.print(prompt)
	typed, err := c.peek(c.ctx)
	if err != nil {
		return err
	}
	c.take(keyLength(typed))
	switch typed[0] {
	case ctrlC:
		return context.Canceled
	case ctrlD:
		return io.EOF
	}
	return nil
}

// dropStrayNewlines discards line ends that came with the last answer, as from a
// pasted CR LF or a bouncing Enter key, so that they do not count as the next key.
func (c *Console) dropStrayNewlines() {
	moment, cancel := context.WithTimeout(c.ctx, 20*time.Millisecond)
	defer cancel()
	for {
		if typed, err := c.peek(moment); err != nil || typed[0] != '\n' && typed[0] != '\r' {
			return
		}
		c.take(1)
	}
}

// keyLength takes what has been typed, and returns how many bytes its first key
// has. Arrows and function keys send a sequence that ends with a letter or "~".
func keyLength(typed []byte) int {
	if typed[0] != escape || len(typed) == 1 {
		_, size := utf8.DecodeRune(typed)
		return size
	}
	if end := bytes.IndexFunc(typed[2:], func(r rune) bool { return r >= '@' }); end >= 0 && (typed[1] == '[' || typed[1] == 'O') {
		return 3 + end
	}
	return 1 + keyLength(typed[1:])
}

// finish takes the error that ended a game, and returns the one to report. The end of
// the input is a proper way to stop, so then only a failure to write is reported.
func (c *Console) finish(err error) error {
	if err == nil || errors.Is(err, io.EOF) {
		return c.outErr
	}
	return err
}

type readResult struct {
	data []byte
	err  error
}

// peek takes a context, waits until something has been typed or the context is done, and
// returns all that is unread. It reads in a goroutine, since a Read cannot be told to stop.
func (c *Console) peek(ctx context.Context) ([]byte, error) {
	if c.outErr != nil { // the player has not seen the prompt
		return nil, c.outErr
	}
	for len(c.unread) == 0 {
		if c.inErr != nil {
			return nil, c.inErr
		}
		if c.pending == nil {
			c.pending = make(chan readResult, 1)
			go func(done chan<- readResult) {
				data := make([]byte, 1024)
				n, err := c.in.Read(data)
				done <- readResult{data[:n], err}
			}(c.pending)
		}
		select {
		case result := <-c.pending:
			c.unread, c.inErr = result.data, result.err
			c.pending = nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return c.unread, ctx.Err()
}

// take takes a count, and marks up to that many bytes as read.
func (c *Console) take(n int) { c.unread = c.unread[min(n, len(c.unread)):] }
