package tui

import (
	"context"
	"errors"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
)

type plainFiles struct{}

func (plainFiles) Open(_ context.Context, name string) (*pattern.Pattern, error) {
	return pattern.Open(name)
}

func (plainFiles) Read(_ context.Context, _ string, text io.Reader) (*pattern.Pattern, error) {
	return pattern.Read(text)
}

func (plainFiles) Save(_ context.Context, path string, p *pattern.Pattern, _ render.Style) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(pattern.Write(f, p, pattern.RLE), f.Close())
}

// A person sends events to the interface, and reads its screen.
type person struct {
	*testing.T
	*ui
	hasQuit bool
}

// newPerson opens a lab on a terminal of 80x24.
func newPerson(t *testing.T) *person {
	l := lab.New(lab.Options{})
	t.Cleanup(l.Close)
	p := &person{T: t, ui: newUI(t.Context(), l, plainFiles{})}
	p.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	return p
}

// send also runs what the event starts, and waits for a step to end.
func (p *person) send(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.QuitMsg:
		p.hasQuit = true
	case tea.BatchMsg:
		for _, c := range msg {
			p.send(c())
		}
	default:
		if _, next := p.Update(msg); next != nil {
			p.send(next())
		}
	}
	for p.lab.Frame().Target != nil {
		time.Sleep(time.Millisecond)
	}
	p.frame = p.lab.Frame()
	p.View()
}

func (p *person) types(text string) {
	for _, r := range text {
		key := tea.KeyPressMsg{Code: r, Text: string(r)}
		if code, ok := map[rune]rune{'\n': tea.KeyEnter, '\t': tea.KeyTab, '\x1b': tea.KeyEscape, '←': tea.KeyLeft, '→': tea.KeyRight, '↓': tea.KeyDown}[r]; ok {
			key = tea.KeyPressMsg{Code: code}
		}
		p.send(key)
	}
}

func (p *person) screen() string { return ansi.Strip(p.View().Content) }

func (p *person) find(text string) image.Point {
	p.Helper()
	for y, line := range strings.Split(p.screen(), "\n") {
		if before, _, ok := strings.Cut(line, text); ok {
			return image.Pt(ansi.StringWidth(before), y)
		}
	}
	p.Fatalf("%q is not on the screen:\n%s", text, p.screen())
	return image.Point{}
}

func (p *person) drag(from, to image.Point) {
	p.send(tea.MouseClickMsg{X: from.X, Y: from.Y, Button: tea.MouseLeft})
	p.send(tea.MouseMotionMsg{X: to.X, Y: to.Y, Button: tea.MouseLeft})
	p.send(tea.MouseReleaseMsg{X: to.X, Y: to.Y, Button: tea.MouseLeft})
}

func (p *person) clicks(labels ...string) {
	p.Helper()
	for _, label := range labels {
		p.drag(p.find(label), p.find(label))
	}
}

func (p *person) boardText() (text string) {
	for _, line := range strings.Split(p.screen(), "\n")[1 : p.size.Y-2] {
		text += string([]rune(line)[panelWidth:]) + "\n"
	}
	return text
}

func TestAClickedGliderMovesSouthEastAndBack(t *testing.T) {
	p := newPerson(t)
	p.clicks("Add glider")
	p.drag(image.Pt(50, 10), image.Pt(50, 10))
	p.types("\x1b\x1b")
	start, before := p.find("██████"), p.boardText()
	p.clicks("Step", "Step", "Step", "Step")
	if end := p.find("██████"); start != image.Pt(48, 11) || end != start.Add(image.Pt(2, 1)) {
		t.Errorf("its last row went from %v to %v", start, end)
	}
	p.find("Generation 4  Population 5")
	p.clicks("Back b", "Back b", "Back b", "Back b")
	if p.boardText() != before {
		t.Errorf("stepping back gave\n%s", p.boardText())
	}
}

func TestTheControlsTakeTheMouse(t *testing.T) {
	p := newPerson(t)
	p.drag(p.find("Density").Add(image.Pt(3, 1)), image.Pt(70, 9))
	p.clicks("Setup")
	p.find("Density 100%  Rule")
	p.find("seed " + p.frame.Seed)
	p.drag(image.Pt(30, 5), image.Pt(38, 5))
	p.find("Population 562")
	p.clicks("dead", " 4 ")
	if got := p.frame.Board.Rule.String(); got != "B3/S23V:P27,21" {
		t.Errorf("the rule is %s", got)
	}
	red := p.find("Foreground").Add(image.Pt(5, 1))
	p.drag(red, red)
	const redInk = "38;2;239;68;68;48"
	if before := p.View().Content; strings.Contains(before, redInk) {
		t.Error("the colour changed before Set colours")
	}
	p.clicks("Set colours")
	if !strings.Contains(p.View().Content, redInk) {
		t.Error("the cells are not red")
	}
	p.clicks("Go g")
	if !p.frame.Running && p.frame.Board.Generation.Sign() == 0 {
		t.Error("it did not go")
	}
}

func TestItWorksWithoutAMouseOrColour(t *testing.T) {
	p := newPerson(t)
	p.send(tea.ColorProfileMsg{Profile: colorprofile.ASCII})
	p.types("→\n→\n→\n")
	p.find("alive with 1 live neighbour: dies of isolation")
	p.types("v\n←←\nxP↓↓t\n\x1b\x1bn")
	p.find("██████")
	p.types("-")
	if !strings.Contains(p.screen(), "▀▀▀") {
		p.find("▄▄▄")
	}
	p.types("ppuls\n\nrhigh\n")
	p.find("Rule HighLife")
}

func TestMistakesAreToldAndLoseNothing(t *testing.T) {
	p := newPerson(t)
	p.types("s")
	before := p.frame.Board
	for keys, message := range map[string]string{"rB9\n": "B9", "zbig\n": "not a size", "jsoon\n": "not a generation", "%7\n": "not a density", "omissing.rle\n": "missing.rle"} {
		p.types(keys)
		if !p.frame.Message.IsError || !strings.Contains(p.frame.Message.Text, message) || p.dialog == nil {
			t.Errorf("%q gives %q", keys, p.frame.Message.Text)
		}
		p.find(message)
		p.types("\x1b")
	}
	p.send(tea.PasteMsg{Content: "dear all"})
	if !p.frame.Message.IsError || p.frame.Board != before {
		t.Errorf("pasting prose gives %q", p.frame.Message.Text)
	}
}

func TestQuittingAsksOnlyAboutUnsavedEdits(t *testing.T) {
	p := newPerson(t)
	p.send(tea.PasteMsg{Content: "#N \x1b[31mred\nx = 3, y = 1\n3o!"})
	p.types("q")
	if p.hasQuit || strings.Contains(p.View().Content, "\x1b[31mred") {
		t.Fatal("it quit, or the name reached the terminal")
	}
	p.find("not saved")
	path := filepath.Join(t.TempDir(), "my blinker")
	p.types("nW" + path + "\ncW" + path + "\n")
	p.find("Replace it?")
	p.types("no" + path + "\t\n")
	p.find("Population 3")
	p.types("q")
	if !p.hasQuit {
		t.Errorf("it did not quit:\n%s", p.screen())
	}
}

func TestEveryScreenFitsAnyWindow(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {5, 3}, {20, 6}, {52, 10}, {80, 24}, {200, 50}} {
		p := newPerson(t)
		p.types("sn")
		p.send(tea.WindowSizeMsg{Width: size.X, Height: size.Y})
		for _, key := range "?↓\x1bp↓\n\n\x1br宽\x1bz宽宽\n\x1b\ti--------++++++++++→\nq" {
			p.types(string(key))
			lines := strings.Split(p.screen(), "\n")
			for _, line := range lines {
				if len(lines) != size.Y || ansi.StringWidth(line) != size.X {
					t.Fatalf("after %q, a window of %v has:\n%s", key, size, p.screen())
				}
			}
		}
	}
}

func TestTheHelpShowsEveryKeyAt80x24(t *testing.T) {
	p := newPerson(t)
	p.types("?")
	used := 0
	for _, b := range protocol.KeysOf(protocol.Terminal) {
		p.find(b.Help)
		if b.Action == "" {
			continue
		}
		hasCode := actions[b.Action] != nil
		if hasCode {
			used++
		}
		if hasCode == (b.Command != nil) && b.Action != "arrows" && b.Action != "shiftArrows" {
			t.Errorf("%s needs either a command or code", b.Action)
		}
	}
	if used != len(actions) {
		t.Errorf("only %d of the %d actions have a key", used, len(actions))
	}
}

type frameCounter chan struct{}

func (c frameCounter) Write(p []byte) (int, error) {
	if len(p) > 1000 { // less is not a changed board
		select {
		case c <- struct{}{}:
		default:
		}
	}
	return len(p), nil
}

// BenchmarkFullWindow counts the frames that reach a terminal of 200x50, from a soup that never settles.
func BenchmarkFullWindow(b *testing.B) {
	for _, c := range [][2]string{{"wide", "87x47"}, {"halves", "174x94"}, {"braille", "348x188"}} {
		b.Run(c[0], func(b *testing.B) {
			l := lab.New(lab.Options{})
			defer l.Close()
			for _, command := range []protocol.Command{protocol.SetRule{Rule: "B34/S34"}, protocol.SetBoard{Size: c[1]}, protocol.Setup{Seed: "1"}, protocol.SetSpeed{Speed: 6}, protocol.Go{}} {
				if err := l.Do(command); err != nil {
					b.Fatal(err)
				}
			}
			ctx, stop := context.WithCancel(b.Context())
			frames, ended := make(frameCounter), make(chan error)
			go func() {
				ended <- Run(ctx, l, plainFiles{}, nil, tea.WithInput(nil), tea.WithOutput(frames), tea.WithWindowSize(200, 50), tea.WithColorProfile(colorprofile.TrueColor))
			}()
			<-frames
			for b.Loop() {
				<-frames
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "frames/s")
			stop()
			if err := <-ended; !errors.Is(err, context.Canceled) {
				b.Error(err)
			}
		})
	}
}
