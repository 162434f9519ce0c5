package tui

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
)

// drawTitle says what is on the board, and what has become of it.
func (u *ui) drawTitle(c *canvas) {
	f, area := u.frame, u.boardArea()
	if area.Min.Y == 0 {
		return
	}
	title, fate := f.Board.Name, f.Fate
	if f.Seed != "" {
		title = "seed " + f.Seed
	}
	if c := f.Board.Chance; c != nil && (title == "" || title == fmt.Sprint("seed ", c.Seed)) {
		title = c.String()
	} else if c != nil {
		title = c.String() + "  " + title
	}
	if f.Unsaved {
		title = cmp.Or(title, "drawing") + " *"
	}
	if box := f.Board.Rule.Grid().Box3D(); box.Depth > 0 {
		title = fmt.Sprintf("z=%d of %d..%d  %s", f.Slice, box.Z, box.Z+box.Depth-1, title)
	}
	if f.View.Scale > 0 {
		title += fmt.Sprintf("  zoom 1:2^%d", f.View.Scale)
	}
	if f.Reached != nil {
		fate = "at generation " + notation.Short(f.Reached) + "; space stops"
	}
	titleRoom := min(len(title), len("seed 4294967295 *")) + 1
	if titleRoom+len(fate) > area.Dx() {
		fate = strings.NewReplacer("Repeats with period", "Period", "with period", "every", "generation ", "").Replace(fate)
	}
	start := max(area.Min.X+titleRoom, area.Max.X-ansi.StringWidth(fate))
	c.write(area.Min.X, 0, start-1, title, bold)
	c.write(start, 0, area.Max.X, fate, accent)
}

// shortRule returns the rule's spelling or, if that would crowd out the other figures, its name.
func shortRule(f *lab.Frame) string {
	const maxLength = 30
	if name := f.Board.Rule.Name(); name != "" && len(f.RuleText) > maxLength {
		return name
	}
	return f.RuleText
}

// drawStatus fills the last two lines: the figures, and a message or hint.
func (u *ui) drawStatus(c *canvas) {
	f := u.frame
	x, y := 0, max(0, u.size.Y-2)
	figures := [][2]string{
		{"Generation", notation.Short(f.Board.Generation)}, {"Population", notation.Short(f.Board.Cells.Population())},
		{"Density", fmt.Sprintf("%.3g%%", 100*f.LiveShare())}, {"Rule", shortRule(f)}, {"Speed", f.Speed.String()},
	}
	width := 0
	for _, figure := range figures {
		width += len(figure[0]) + len(figure[1]) + 3
	}
	for i, figure := range figures {
		if width > u.size.X {
			figure[0] = []string{"Gen", "Pop", "", "", ""}[i]
		}
		if figure[0] != "" {
			x = c.write(x, y, u.size.X, figure[0], faint) + 1
		}
		x = c.write(x, y, u.size.X, figure[1], bold) + 2
	}
	text, s := u.lastLine()
	u.drawMessage(c, u.size.Y-1, text, s)
}

// drawMessage writes a message on a row. An error or a warning that is too long for it also takes the rows above.
func (u *ui) drawMessage(c *canvas, row int, text string, s style) {
	lines := []string{text}
	if s == errorStyle || strings.HasPrefix(text, "Warning:") {
		lines = wrap(text, u.size.X)
	}
	c.clear(image.Rect(0, row+1-len(lines), u.size.X, row+1))
	for i, line := range lines {
		c.write(0, row+1-len(lines)+i, u.size.X, line, s)
	}
}

// lastLine returns the most pressing thing to say: a message, how to use the tool, or a hint.
func (u *ui) lastLine() (string, style) {
	f := u.frame
	_, names := f.Labels()
	switch why := f.Why(); {
	case f.Message.IsError:
		return f.Message.Text, errorStyle
	case f.Message.Text != "":
		return f.Message.Text, keyStyle
	case f.Stamp != nil:
		return cmp.Or(f.Stamp.Name, "Pattern") + ": click or enter places it, t turns, h and H flip, esc drops", plain
	case !f.Selection.Empty():
		return fmt.Sprintf("%s x %s selected: y copies, x cuts, delete erases", notation.Short(f.Selection.Width), notation.Short(f.Selection.Height)), plain
	case why != "" && !f.Running:
		return why, plain
	case names != "":
		return names, plain
	case f.Tool == protocol.Select:
		return "Drag over some cells, or press enter at two corners", faint
	case f.Board.Cells.Empty():
		return "Setup fills the board. Draw with the mouse, or arrows and enter. ? lists keys", faint
	}
	return "Point at a cell to see why it lives or dies. ? lists the keys, q quits", faint
}

// drawGraph draws two or more samples of population against generation, in braille, with the highest population at the top.
func drawGraph(c *canvas, area image.Rectangle, samples []lab.Sample) {
	width, height := area.Dx()*dotsAcross, area.Dy()*dotsDown
	highest, span := 1.0, samples[len(samples)-1].Generation
	for _, s := range samples {
		highest = max(highest, s.Population)
	}
	dots := map[image.Point]rune{}
	next, before := 0, -1 // the sample in this column of dots, and the height of the last
	for x := range width {
		for next < len(samples)-1 && samples[next+1].Generation <= span*float64(x)/float64(width-1) {
			next++
		}
		y := int((1-samples[next].Population/highest)*float64(height-1) + 0.5)
		if before < 0 {
			before = y
		}
		for joined := min(y, before+1); joined <= max(y, before-1); joined++ {
			at := area.Min.Add(image.Pt(x/dotsAcross, joined/dotsDown))
			dots[at] |= brailleBits[joined%dotsDown][x%dotsAcross]
			c.set(at.X, at.Y, blankBraille+dots[at], accent)
		}
		before = y
	}
	scale := fmt.Sprintf("%.6g", highest)
	c.write(area.Max.X-len(scale), area.Min.Y, area.Max.X, scale, faint)
}
