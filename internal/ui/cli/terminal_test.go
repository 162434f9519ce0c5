//go:build linux || darwin

package cli

import (
	"errors"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// A player runs life on a pseudo-terminal of 80x24, types at it, and reads what it shows.
type player struct {
	*testing.T
	command       *exec.Cmd
	keyboard, tty *os.File    // the test's end of the terminal, and life's
	settings      *term.State // the terminal's, from before life started
	output        chan string
	unread        string // received from output, and not yet passed by expect
}

// play starts life with some arguments.
func play(t *testing.T, args ...string) *player {
	t.Parallel()
	return playAt(t, t.TempDir(), args...)
}

// playAt is play for a user with a given home folder.
func playAt(t *testing.T, home string, args ...string) *player {
	keyboard, tty, err := pty.Open()
	if err != nil {
		t.Skipf("no terminal is to be had: %v", err)
	}
	p := &player{T: t, command: exec.Command("life", args...), keyboard: keyboard, tty: tty, output: make(chan string, 1000)}
	p.command.Stdin, p.command.Stdout, p.command.Stderr = tty, tty, tty
	p.command.Env = append(os.Environ(), "TERM=xterm", "HOME="+home, "XDG_CONFIG_HOME="+home)
	p.settings, err = term.GetState(int(tty.Fd()))
	if err := errors.Join(err, pty.Setsize(keyboard, &pty.Winsize{Rows: 24, Cols: 80}), p.command.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = p.command.Process.Kill() // it may have ended
		_ = tty.Close()
		_ = keyboard.Close()
	})
	go func() {
		buffer := make([]byte, 4096)
		for {
			n, err := keyboard.Read(buffer)
			if err != nil {
				return
			}
			p.output <- string(buffer[:n])
		}
	}()
	return p
}

// expect waits for a text, and returns what came before it.
func (p *player) expect(text string) (before string) {
	p.Helper()
	deadline := time.After(30 * time.Second) // for all of it, since a progress bar never stops printing
	for !strings.Contains(p.unread, text) {
		select {
		case more := <-p.output:
			p.unread += more
		case <-deadline:
			p.Fatalf("waited for %q, and got %q", text, p.unread)
		}
	}
	before, p.unread, _ = strings.Cut(p.unread, text)
	return before
}

// answer waits for a prompt, and types some keys.
func (p *player) answer(prompt, keys string) {
	p.Helper()
	p.expect(prompt)
	if _, err := p.keyboard.WriteString(keys); err != nil {
		p.Fatal(err)
	}
}

// expectExit waits for life to end with a status, and checks that it left the terminal as it found it.
func (p *player) expectExit(status int) {
	p.Helper()
	_ = p.command.Wait() // the status tells
	settings, err := term.GetState(int(p.tty.Fd()))
	if got := p.command.ProcessState.ExitCode(); got != status || err != nil || !reflect.DeepEqual(settings, p.settings) {
		p.Errorf("it exited with %d, want %d; the terminal was %v and is %v (%v)", got, status, p.settings, settings, err)
	}
}

const (
	anyKey      = "Press any key to continue!!"
	clearScreen = "\x1b[H\x1b[2J"
)

func (p *player) startClassic(generations string) {
	p.answer("initial cells: ", "1\r")
	p.answer("The position of cell is ", "3 4\r")
	p.answer("to display?  ", generations)
}

func TestEachKeyShowsOneFreshScreen(t *testing.T) {
	p := play(t, "classic")
	p.startClassic("5\r\n") // two line ends, as a paste can send
	p.expect(clearScreen + "The 1-generation")
	if screen := p.expect(anyKey); strings.Count(screen, "\n") > 23 {
		t.Errorf("the heading has scrolled out of sight: %q", screen)
	}
	p.unread = anyKey + p.unread
	for _, key := range []string{"x", "\x1b[A", "é", "\r"} {
		p.answer(anyKey, key)
	}
	// Had anything counted twice, the last keys would be taken for an answer here.
	p.answer("(Yes/No) ", "NO\r")
	p.expectExit(0)
	for len(p.output) > 0 {
		p.unread += <-p.output
	}
	if strings.Contains(p.unread, "Please answer") {
		t.Errorf("a pause was skipped: %q", p.unread)
	}
}

// resize gives the terminal another size.
func (p *player) resize(columns, rows uint16) {
	if err := pty.Setsize(p.keyboard, &pty.Winsize{Rows: rows, Cols: columns}); err != nil {
		p.Fatal(err)
	}
}

// expectScreen waits for a heading and then a prompt. It checks that all from the one
// to the other fits in a window of so many columns, and has the given texts, and returns it.
func (p *player) expectScreen(heading, prompt string, columns int, texts ...string) string {
	const rows = 24
	p.Helper()
	p.expect(heading)
	screen := heading + p.expect(prompt) + prompt
	p.unread = prompt + p.unread
	lines := 0
	for line := range strings.SplitSeq(screen, "\n") {
		lines += max(1, (len(strings.TrimRight(line, "\r"))+columns-1)/columns)
	}
	if lines > rows || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(screen, text) }) {
		p.Errorf("want at most %d lines, with %q; got %d:\n%s", rows, texts, lines, screen)
	}
	return screen
}

func TestClassicFollowsCellsThatAreBelowTheWindow(t *testing.T) {
	p := play(t, "classic")
	p.answer("initial cells: ", "3\r29 27\r29 28\r29 29\r2\r")
	p.expectScreen("The 1-generation", anyKey, 80, "@@@", "Only rows 9-29 fit in this window; the rest is empty.")
	p.resize(20, 24)
	p.answer(anyKey, " ")
	screen := p.expectScreen("The 2-generation", "(Yes/No) ", 20, "-29 and columns 10-29 fit", "the edge makes", "still changing")
	if strings.Count(screen, strings.Repeat(" ", 18)+"@ \r") != 2 {
		t.Errorf("want two cells in column 28:\n%s", screen)
	}
}

func TestClassicCountsTheCellsThatItHides(t *testing.T) {
	p := play(t, "classic")
	p.answer("initial cells: ", "3\r0 0\r29 0\r29 29\r1\r")
	p.expectScreen("The 1-generation\r\n@", "(Yes/No) ", 80, "Only rows 0-19 fit, which hides 2 live cells; a larger window shows more.")
}

func TestSeededFitsALargeBoardInTheWindow(t *testing.T) {
	p := play(t, "seeded", "--size", "60", "--seed", "1", "--density", "1")
	screen := p.expectScreen("Generation 0", "to continue: ", 80, "Only rows 0-19 and columns 0-39 fit, which hides 2,800 live cells")
	if shown := strings.Count(screen, "*"); shown != 60*60-2800 {
		t.Errorf("%d cells are shown", shown)
	}
}

func TestTheTerminalIsRestored(t *testing.T) {
	for name, c := range map[string]struct {
		key    string
		signal os.Signal
		status int
	}{"Ctrl-C": {"\x03", nil, 130}, "Ctrl-D": {"\x04", nil, 0}, "SIGTERM": {"", syscall.SIGTERM, 130}, "SIGHUP": {"", syscall.SIGHUP, 130}} {
		t.Run(name, func(t *testing.T) {
			p := play(t, "classic")
			p.startClassic("2\r")
			p.answer(anyKey, c.key)
			if c.signal != nil {
				_ = p.command.Process.Signal(c.signal)
			}
			p.expectExit(c.status)
		})
	}
}

func TestTheLabRestoresTheTerminal(t *testing.T) {
	for name, c := range map[string]struct {
		key    string
		signal os.Signal
		status int
	}{"q": {"q", nil, 0}, "Ctrl-C": {"\x03", nil, 130}, "SIGTERM": {"", syscall.SIGTERM, 130}} {
		t.Run(name, func(t *testing.T) {
			p := play(t)
			p.answer("Setup", "\x1b[<0;3;3M\x1b[<0;3;3m") // a click on it
			p.answer("seed ", "g")
			p.answer("Stop", c.key)
			if c.signal != nil {
				_ = p.command.Process.Signal(c.signal)
			}
			p.expect("\x1b[?1049l")
			p.expectExit(c.status)
		})
	}
}

func TestALongRunShowsProgressAndCanBeInterrupted(t *testing.T) {
	p := play(t, "run", "--size", "2000", "--seed", "1", "--rule", "34 Life", "-g", "1e12", "--threads", "1")
	p.expect("\r[........................]   0%  ")
	p.expect("gen/s")
	_ = p.command.Process.Signal(os.Interrupt)
	p.expect(wipeLine + "life: interrupted at generation ")
	p.expectExit(130)
}

func TestAResultThatIsCutShortReplacesNoFile(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(folder+"/all.csv", []byte("kept"), 0o600); err != nil {
		t.Fatal(err)
	}
	p := play(t, "census", "--soups", "1e9", "--csv", folder+"/all.csv")
	p.expect("soups/s")
	_ = p.command.Process.Signal(os.Interrupt)
	p.expect("partial-all.csv gets only")
	p.expectExit(130)
	kept, _ := os.ReadFile(folder + "/all.csv")
	if partial, _ := os.ReadFile(folder + "/partial-all.csv"); string(kept) != "kept" || !strings.Contains(string(partial), "xs4_33,block") {
		t.Errorf("the files have %.40q and %.40q", kept, partial)
	}
}

func TestAFileCannotActOnTheTerminal(t *testing.T) {
	p := play(t, "convert", "-", "-")
	p.answer("", "#N \x16\x1b]0;title\x16\x07\no!\n\x04")
	p.expect("#N \ufffd]0;title\ufffd")
	p.expectExit(0)
}
