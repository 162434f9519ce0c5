package lab

import (
	"fmt"
	"image"
	"math"
	"math/big"

	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// These commands are for the program that holds the lab. They have no name on the wire.
type (
	// Open replaces the board with a pattern, on its own rule and grid, or on the present grid if it was drawn exactly as large.
	// With a File, the board remembers that name, and the lab says so if it has replaced any cells.
	Open struct {
		Pattern *pattern.Pattern
		File    string
	}
	// Replay sets up a soup under a rule as it is given, with its grid, and says so.
	Replay struct {
		Rule    *rule.Rule
		Density float64
		Seed    string
	}
	// Hold makes a pattern the stamp, and what Paste gives. On an empty board it brings its own rule.
	Hold struct{ Pattern *pattern.Pattern }
	// UseRule changes to a rule that has just been read from its file, and keeps the grid.
	UseRule struct{ Rule *rule.Rule }
	// Place makes a pattern the stamp, and puts it down at the pointer or else in the
	// middle of the view. On an empty board it brings its own rule. One that was drawn as large as the board keeps its place.
	Place struct{ Pattern *pattern.Pattern }
	// Saved says that a frame's board has been written to a file.
	Saved struct{ Frame *Frame }
	// SetMemory changes what the lab may use, as when several share a machine.
	SetMemory struct{ Bytes int64 }
)

// handle checks a command, and gives it to its handler.
func (m *model) handle(command protocol.Command) error {
	if err := protocol.Check(command); err != nil {
		return err
	}
	switch command.(type) {
	case protocol.Point, protocol.Release, protocol.Leave, protocol.Screen, protocol.SolidSize, protocol.Colours, SetMemory: // nobody meant these to dismiss the message
	default:
		m.message = protocol.Message{}
	}
	switch c := command.(type) {
	case protocol.Go:
		return m.run()
	case protocol.Stop:
		m.stepper.stop()
	case protocol.GoOrStop:
		if !m.stepper.running && m.stepper.target == nil {
			return m.run()
		}
		m.stepper.stop()
	case protocol.Step:
		return m.goTo(new(big.Int).Add(m.destination(), big.NewInt(1)))
	case protocol.Back:
		return m.goTo(new(big.Int).Sub(m.destination(), big.NewInt(1)))
	case protocol.Reset:
		m.reset()
	case protocol.GoTo:
		return m.goToTyped(c.Generation)
	case protocol.SetSpeed:
		m.stepper.setSpeed(Speed(c.Speed))
	case protocol.ChangeSpeed:
		m.stepper.setSpeed(m.stepper.speed + Speed(c.By))
	case protocol.Undo:
		return m.undo()
	case protocol.Redo:
		return m.redo()

	case Open:
		p, _ := m.fillingBoard(*c.Pattern)
		m.open(p, c.File)
	case Replay:
		return m.replay(c)
	case Restore:
		return m.restore(c)
	case UseRule:
		return m.changeRule(m.onThisBoard(selfContained(c.Rule)))
	case protocol.SetDensity:
		m.Density = c.Density
	case protocol.ChangeDensity:
		m.Density = max(0, min(math.Round(100*m.Density+c.Percent), 100)) / 100
	case protocol.Setup:
		return m.setup(c)
	case protocol.Clear:
		m.clear()
	case protocol.SetBoard:
		return m.setBoard(c)
	case protocol.NextEdges:
		return m.nextEdges()
	case protocol.SetRule:
		return m.setRule(c.Rule)
	case protocol.SetChance:
		return m.setChance(c)
	case protocol.Counts:
		return m.setCounts(c)
	case protocol.SetNeighbours:
		return m.setNeighbours(c.Neighbours)

	case protocol.Screen:
		m.setScreen(c)
	case protocol.Fit:
		m.fit()
	case protocol.Pan:
		m.camera.pan(c.DX, c.DY)
	case protocol.Zoom:
		m.camera.zoom(c)
	case protocol.SetSlice:
		return m.setSlice(c)
	case protocol.SolidSize:
		m.solid.size = image.Pt(c.Width, c.Height)
	case protocol.Orbit:
		m.solid.orbit(c)
	case protocol.ShowNames:
		m.showNames(c.On)
	case protocol.Colours:
		return m.setColours(c.Live, c.Dead)
	case protocol.Message:
		m.message = c

	case protocol.SetTool:
		m.tools.choose(c.Tool)
	case protocol.SetState:
		return m.setState(c.State)
	case protocol.Point:
		m.movePointer(c.At)
	case protocol.Press:
		return m.press(c)
	case protocol.Release:
		m.tools.stroke = nil
	case protocol.Leave:
		m.tools.Pointer, m.tools.stroke = nil, nil
	case protocol.Nudge:
		m.nudge(c)
	case protocol.Click:
		return m.click()
	case Hold:
		return m.hold(c.Pattern)
	case protocol.Pick:
		return m.pick(c.Name)
	case Place:
		return m.place(c.Pattern)
	case protocol.Transform:
		return m.transformStamp(c)
	case protocol.SelectAll:
		m.tools.choose(protocol.Select)
		m.tools.Selection = m.inView().Bounds()
	case protocol.Copy:
		return m.copySelection()
	case protocol.Cut:
		return m.cutSelection()
	case protocol.Paste:
		return m.paste()
	case protocol.Delete:
		return m.deleteSelection()

	case Saved:
		m.history.saved = c.Frame.revision
	case SetMemory:
		m.setMemory(c.Bytes)
	default:
		return fmt.Errorf("a lab has no handler for %T", c)
	}
	return nil
}
