package tui

import (
	"image"
	"image/color"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"lifelab.example/life/internal/base/notation"
)

// A style is how a character looks. A nil colour is the terminal's own.
type style struct {
	fg, bg               color.Color
	bold, faint, reverse bool
}

var (
	plain      = style{}
	faint      = style{faint: true}
	bold       = style{bold: true}
	chosen     = style{reverse: true}
	accent     = style{fg: ansi.Cyan}
	keyStyle   = style{fg: ansi.Yellow}
	errorStyle = style{fg: ansi.Red, bold: true}
)

// sequence returns the escape sequence that switches to a style.
func (s style) sequence() string {
	codes := ansi.Style{}.Reset()
	if s.fg != nil {
		codes = codes.ForegroundColor(s.fg)
	}
	if s.bg != nil {
		codes = codes.BackgroundColor(s.bg)
	}
	if s.bold {
		codes = codes.Bold()
	}
	if s.faint {
		codes = codes.Faint()
	}
	if s.reverse {
		codes = codes.Reverse(true)
	}
	return codes.String()
}

// A canvas is a screen of characters. What falls outside it is left out.
type canvas struct {
	size   image.Point
	glyphs []glyph
	cursor *tea.Cursor
}

type glyph struct {
	rune // 0 for the second half of a wide character
	style
}

func newCanvas(size image.Point) *canvas {
	c := &canvas{size: size, glyphs: make([]glyph, size.X*size.Y)}
	c.clear(image.Rectangle{Max: size})
	return c
}

func (c *canvas) set(x, y int, r rune, s style) {
	if 0 <= x && x < c.size.X && 0 <= y && y < c.size.Y {
		c.glyphs[y*c.size.X+x] = glyph{r, s}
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
func (c *canvas) write(x, y, limit int, text string, s style) int {
	text = strings.NewReplacer("\n", " ", "\t", " ").Replace(notation.Printable(text))
	for _, r := range ansi.Truncate(text, max(0, min(limit, c.size.X)-x), "…") {
		width := ansi.StringWidth(string(r))
		if width > 0 {
			c.set(x, y, r, s)
		}
		if width > 1 {
			c.set(x+1, y, 0, s)
		}
		x += width
	}
	return x
}

func (c *canvas) String() string {
	var text strings.Builder
	sequences := map[style]string{}
	for y := range c.size.Y {
		current := plain
		for _, g := range c.glyphs[y*c.size.X : (y+1)*c.size.X] {
			if g.style != current {
				current = g.style
				if sequences[current] == "" {
					sequences[current] = current.sequence()
				}
				text.WriteString(sequences[current])
			}
			if g.rune != 0 {
				text.WriteRune(g.rune)
			}
		}
		text.WriteString(ansi.ResetStyle + "\n")
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// blend returns a colour some of the way, from 0 to 1, towards another.
func blend(from, to color.Color, share float64) color.Color {
	a, b := color.RGBAModel.Convert(from).(color.RGBA), color.RGBAModel.Convert(to).(color.RGBA)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
}
