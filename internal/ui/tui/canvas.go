package tui

import (
	"image"
	"image/color"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"lifelab.example/life/internal/base/notation"
)

// A pen is how a character looks. A nil colour is the terminal's own.
type pen struct {
	ink, paper           color.Color
	bold, faint, reverse bool
}

var (
	plain    = pen{}
	faint    = pen{faint: true}
	bold     = pen{bold: true}
	chosen   = pen{reverse: true}
	accent   = pen{ink: ansi.Cyan}
	keyPen   = pen{ink: ansi.Yellow}
	errorPen = pen{ink: ansi.Red, bold: true}
)

func (p pen) sequence() string {
	style := ansi.Style{}.Reset()
	if p.ink != nil {
		style = style.ForegroundColor(p.ink)
	}
	if p.paper != nil {
		style = style.BackgroundColor(p.paper)
	}
	if p.bold {
		style = style.Bold()
	}
	if p.faint {
		style = style.Faint()
	}
	if p.reverse {
		style = style.Reverse(true)
	}
	return style.String()
}

// A canvas is a screen of characters. What falls outside it is left out.
type canvas struct {
	size   image.Point
	glyphs []glyph
	cursor *tea.Cursor
}

type glyph struct {
	rune // 0 for the second half of a wide character
	pen
}

func newCanvas(size image.Point) *canvas {
	c := &canvas{size: size, glyphs: make([]glyph, size.X*size.Y)}
	c.clear(image.Rectangle{Max: size})
	return c
}

func (c *canvas) set(x, y int, r rune, p pen) {
	if 0 <= x && x < c.size.X && 0 <= y && y < c.size.Y {
		c.glyphs[y*c.size.X+x] = glyph{r, p}
	}
}

func (c *canvas) clear(area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c.set(x, y, ' ', plain)
		}
	}
}

// write draws a line of text, cut short at a column, and returns where it ends. Text
// from a file cannot act on the terminal.
func (c *canvas) write(x, y, limit int, text string, p pen) int {
	text = strings.NewReplacer("\n", " ", "\t", " ").Replace(notation.Printable(text))
	for _, r := range ansi.Truncate(text, max(0, min(limit, c.size.X)-x), "…") {
		width := ansi.StringWidth(string(r))
		if width > 0 {
			c.set(x, y, r, p)
		}
		if width > 1 {
			c.set(x+1, y, 0, p)
		}
		x += width
	}
	return x
}

func (c *canvas) String() string {
	var text strings.Builder
	sequences := map[pen]string{}
	for y := range c.size.Y {
		current := plain
		for _, g := range c.glyphs[y*c.size.X : (y+1)*c.size.X] {
			if g.pen != current {
				if current = g.pen; sequences[current] == "" {
					sequences[current] = current.sequence()
				}
				text.WriteString(sequences[current])
			}
			if g.rune != 0 {
				text.WriteRune(g.rune)
			}
		}
		if text.WriteString(ansi.ResetStyle); y < c.size.Y-1 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// blend returns a colour some of the way, from 0 to 1, towards another.
func blend(from, to color.Color, share float64) color.Color {
	a, b := color.RGBAModel.Convert(from).(color.RGBA), color.RGBAModel.Convert(to).(color.RGBA)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
}
