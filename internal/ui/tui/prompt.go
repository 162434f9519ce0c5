package tui

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/lab/protocol"
)

// A field is a line of text that is being typed.
type field struct{ textinput.Model }

// newField returns a field that shows an example while it is empty.
func newField(example string) field {
	f := field{textinput.New()}
	f.Placeholder = example
	f.KeyMap.Paste.SetEnabled(false) // it would run another program; the terminal's own paste works
	f.SetVirtualCursor(false)
	f.Focus()
	return f
}

// drawAt draws the text, scrolled so that the cursor stays before the column limit.
func (f *field) drawAt(c *canvas, x, y, limit int) {
	text := []rune(f.Value())
	before := text[:f.Position()]
	for len(before) > 0 && x+ansi.StringWidth(string(before)) >= limit-1 {
		text, before = text[1:], before[1:]
	}
	c.write(x, y, limit, string(text), bold)
	if len(text) == 0 {
		c.write(x, y, limit, f.Placeholder, faint)
	}
	c.cursor = tea.NewCursor(x+ansi.StringWidth(string(before)), y)
}

// A prompt asks for a line. It stays, with what was typed, until that is accepted.
type prompt struct {
	field
	label    string
	accept   func(text string) bool
	complete func(text string) string // for Tab; it may be nil
}

// ask opens a prompt, and returns it.
func (u *ui) ask(label, example string, accept func(string) bool) *prompt {
	p := &prompt{field: newField(example), label: label, accept: accept}
	u.dialog = p
	u.showMessage("")
	return p
}

func (p *prompt) update(u *ui, msg tea.Msg) {
	key, _ := msg.(tea.KeyPressMsg)
	switch text := strings.TrimSpace(p.Value()); {
	case key.Code == tea.KeyEscape || key.Code == tea.KeyEnter && text == "":
		u.dialog = nil
		u.showMessage("")
	case key.Code == tea.KeyEnter:
		if p.accept(text) {
			u.dialog = nil
		}
	case key.Code == tea.KeyTab && p.complete != nil:
		p.SetValue(p.complete(p.Value()))
		p.CursorEnd()
	default:
		p.Model, _ = p.Update(msg)
	}
}

func (p *prompt) draw(u *ui, c *canvas) {
	row := u.size.Y - 1
	if u.frame.Message.Text != "" {
		text, s := u.lastLine()
		u.drawMessage(c, row-1, text, s)
	}
	c.clear(image.Rect(0, row, u.size.X, row+1))
	p.drawAt(c, c.write(0, row, u.size.X/2, p.label+": ", keyStyle), row, u.size.X)
}

func (u *ui) askGeneration() {
	u.ask("Go to generation", "5206, 1e6, 2^30, or +100 from here", func(text string) bool { return u.do(protocol.GoTo{Generation: text}) })
}

func (u *ui) askSeed() {
	u.ask("Setup from the seed", "a whole number", func(text string) bool { return u.do(protocol.Setup{Seed: text}) })
}

func (u *ui) askSize() {
	example := fmt.Sprintf("64, or %dx%d to fill the window with smaller cells", u.frame.View.Width/2, u.frame.View.Height/2)
	if u.frame.Board.Rule.Grid().Depth() > 0 {
		example = "40, or 60x40x20"
	}
	u.ask("Size", example, func(text string) bool { return u.do(protocol.SetBoard{Size: text}) })
}

func (u *ui) askDensity() {
	u.ask("Density", "35% or 0.35", func(text string) bool {
		density, err := notation.Density(text)
		if err != nil {
			u.showError(fmt.Errorf("%q is not a density: %w", text, err))
		}
		return err == nil && u.do(protocol.SetDensity{Density: density})
	})
}

func (u *ui) askSync() {
	u.ask("Synchrony", "a cell's chance of following the rule: 90%, or 1 for always", func(text string) bool { return u.do(protocol.SetChance{Sync: text}) })
}

func (u *ui) askNoise() {
	u.ask("Noise", "a cell's chance of being flipped: 0.1%, or 0 for never", func(text string) bool { return u.do(protocol.SetChance{Noise: text}) })
}

func (u *ui) askState() {
	u.ask("State to draw", fmt.Sprint("1 to ", u.frame.Board.Rule.States()-1), func(text string) bool {
		state, err := strconv.Atoi(text)
		if err != nil {
			u.showError(errors.New("a state is a whole number"))
		}
		return err == nil && u.do(protocol.SetState{State: state})
	})
}

// A question is answered by y, or by any other key for no.
type question struct {
	text string
	yes  func()
}

func (q *question) update(u *ui, msg tea.Msg) {
	u.dialog = nil
	if key, _ := msg.(tea.KeyPressMsg); strings.EqualFold(key.String(), "y") {
		q.yes()
	}
}

func (q *question) draw(u *ui, c *canvas) {
	u.drawMessage(c, u.size.Y-1, q.text+" (y/n)", errorStyle)
}

func wrap(text string, width int) []string {
	return strings.Split(ansi.Wrap(notation.Printable(text), max(width, 1), ""), "\n")
}
