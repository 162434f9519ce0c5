package tui

import (
	"image"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"lifelab.example/life/internal/base/notation"
)

// A style is how a character looks. A nil colour is the terminal's own.
type style = uv.Style

var (
	plain      = style{}
	faint      = style{Attrs: uv.AttrFaint}
	bold       = style{Attrs: uv.AttrBold}
	chosen     = style{Attrs: uv.AttrReverse}
	accent     = style{Fg: ansi.Cyan}
	keyStyle   = style{Fg: ansi.Yellow}
	errorStyle = style{Fg: ansi.Red, Attrs: uv.AttrBold}
)

// A canvas is a screen of characters. What falls outside it is left out.
type canvas struct {
	size   image.Point
	glyphs []glyph
	cursor *tea.Cursor
}

// A glyph is one character of the screen.
type glyph struct {
	rune // 0 for the second half of a wide character
	style
}

func newCanvas(size image.Point) *canvas {
	return &canvas{size: size, glyphs: slices.Repeat([]glyph{{' ', plain}}, size.X*size.Y)}
}

func (c *canvas) row(y int) []glyph { return c.glyphs[y*c.size.X : (y+1)*c.size.X] }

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

// String returns the rows, with the escape sequences for their styles.
func (c *canvas) String() string {
	var text strings.Builder
	sequences := map[style]string{}
	for y := range c.size.Y {
		current := plain
		for _, g := range c.row(y) {
			if g.style != current {
				current = g.style
				if sequences[current] == "" {
					sequences[current] = ansi.ResetStyle + current.String()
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
