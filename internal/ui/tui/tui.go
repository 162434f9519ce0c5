// Package tui is the lab in a terminal. It turns keys and the mouse into the lab's
// commands, and its frames into characters, and holds no Life logic.
package tui

import (
	"cmp"
	"context"
	"errors"
	"image"
	"io"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
)

// Files is how the lab reads and writes patterns.
type Files interface {
	// Open takes a path, a built-in name or an apgcode.
	Open(ctx context.Context, name string) (*pattern.Pattern, error)
	Read(ctx context.Context, name string, text io.Reader) (*pattern.Pattern, error)
	Save(ctx context.Context, path string, p *pattern.Pattern, style render.Style) error
}

// Run shows a lab until the person quits. The offer may be nil. After Ctrl-C it returns [context.Canceled].
func Run(ctx context.Context, l *lab.Lab, files Files, offer *Recovery, options ...tea.ProgramOption) error {
	ctx, stop := context.WithCancel(ctx) // ends what the program has left in the background
	defer stop()
	options = append(options, tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithFPS(60))
	u := newUI(ctx, l, files)
	if offer != nil {
		u.dialog = offer
	}
	_, err := tea.NewProgram(u, options...).Run()
	if errors.Is(err, tea.ErrInterrupted) || ctx.Err() != nil {
		return context.Canceled
	}
	return cmp.Or(l.Err(), err)
}

// A ui is the state of the screen. That of the board is the lab's.
type ui struct {
	ctx   context.Context
	lab   *lab.Lab
	files Files
	frame *lab.Frame

	size        image.Point
	hasColour   bool
	hidesPanel  bool
	dialog      dialog    // nil while the keys go to the board
	controls    []control // those that the last View drew
	dragged     *control  // the slider that the mouse is holding
	isSelecting bool      // Enter has marked a selection's first corner
	// live and dead are where the colour sliders stand, on the ramp.
	live, dead int
	theme      int                // an index of protocol.Themes
	stopFile   context.CancelFunc // while a file is being read or written
	queued     []tea.Cmd
}

// A dialog takes the keys, and draws itself over the rest.
type dialog interface {
	update(*ui, tea.Msg)
	draw(*ui, *canvas)
}

// A doneMsg finishes, in the update loop, what was done or awaited in the background.
type doneMsg func()

func newUI(ctx context.Context, l *lab.Lab, files Files) *ui {
	u := &ui{ctx: ctx, lab: l, files: files, frame: l.Frame(), hasColour: true}
	u.matchSliders()
	return u
}

func (u *ui) Init() tea.Cmd { return u.awaitChange }

// awaitChange waits for the lab's next frame. The message that it returns takes that frame, and waits again.
func (u *ui) awaitChange() tea.Msg {
	select {
	case <-u.lab.Changed():
		return doneMsg(func() {
			u.takeFrame()
			u.queue(u.awaitChange)
		})
	case <-u.ctx.Done():
		return nil
	}
}

func (u *ui) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case doneMsg:
		msg()
	case tea.WindowSizeMsg:
		u.size = image.Pt(msg.Width, msg.Height)
		u.sendScreenSize()
	case tea.ColorProfileMsg:
		u.hasColour = msg.Profile > colorprofile.ASCII
	case tea.MouseMsg:
		u.mouse(msg)
	case tea.KeyPressMsg:
		u.key(msg)
	case tea.PasteMsg:
		if u.dialog != nil {
			u.dialog.update(u, msg)
		} else {
			u.paste(msg.Content)
		}
	}
	queued := tea.Batch(u.queued...)
	u.queued = nil
	return u, queued
}

// queue has Bubble Tea run a command once this update is over.
func (u *ui) queue(c tea.Cmd) { u.queued = append(u.queued, c) }

// do gives the lab a command, and reports whether it was taken. The frame tells why not.
func (u *ui) do(c protocol.Command) bool {
	err := u.lab.Do(c)
	u.takeFrame()
	return err == nil
}

// takeFrame takes the lab's latest frame, or quits if a fault has ended the lab.
func (u *ui) takeFrame() {
	if f := u.lab.Frame(); f != nil {
		u.frame = f
	} else {
		u.queue(tea.Quit)
	}
}

func (u *ui) showMessage(text string) { u.do(protocol.Message{Text: text}) }

func (u *ui) showError(err error) { u.do(protocol.Message{Text: err.Error(), IsError: true}) }

const (
	panelWidth = 26
	// A character is two braille dots wide and four high, which makes the dots square.
	dotsAcross, dotsDown = 2, 4
)

func (u *ui) showsPanel() bool { return !u.hidesPanel && u.size.X >= 2*panelWidth && u.size.Y >= 10 }

// boardArea returns the characters that show the board. It leaves a line above the board and two below, where there is room.
func (u *ui) boardArea() image.Rectangle {
	area := image.Rectangle{Max: u.size}
	if u.showsPanel() {
		area.Min.X = panelWidth
	}
	if u.size.Y >= 6 {
		area.Min.Y = 1
	}
	area.Max.Y = max(area.Min.Y, u.size.Y-2)
	return area
}

func (u *ui) sendScreenSize() {
	area := u.boardArea()
	u.do(protocol.Screen{Width: area.Dx() * dotsAcross, Height: area.Dy() * dotsDown, DefaultCellSize: dotsDown, Coarse: true, Tiled: true})
}

func (u *ui) View() tea.View {
	c := newCanvas(u.size)
	u.controls = u.controls[:0]
	u.drawBoard(c)
	u.drawTitle(c)
	u.drawStatus(c)
	if u.showsPanel() {
		u.drawPanel(c)
	}
	if u.dialog != nil {
		u.controls = nil // a dialog takes all clicks
		u.dialog.draw(u, c)
	}
	return tea.View{Content: c.String(), AltScreen: true, MouseMode: tea.MouseModeAllMotion, Cursor: c.cursor}
}
