package tui

import (
	"image"
	"image/color"

	"github.com/charmbracelet/x/ansi"

	"lifelab.example/life/internal/lab"
)

// A painter turns a frame's dots into characters: two for a cell, half of one, or a braille dot.
type painter struct {
	cellSize                  int
	cells, preview            lab.Layer
	board, selection, pointer image.Rectangle
	palette                   color.Palette
	hasColour                 bool
	// The colours of the preview, of selected dead cells, and of the mark on a dead cell.
	ghost, selected, lattice color.Color
}

var highlight = color.RGBA{0xf5, 0x9e, 0x0b, 0xff}

func (u *ui) drawBoard(c *canvas) {
	f, area := u.frame, u.boardArea()
	p := painter{
		cellSize: f.View.CellSize, cells: f.View.Draw(f.Board.Cells), preview: f.View.Draw(f.Preview()), palette: f.Palette(),
		board: f.BoardPlace(), selection: f.View.Place(f.Selection), hasColour: u.hasColour,
	}
	if f.Held == nil {
		p.pointer = f.PointerPlace()
	}
	p.ghost, p.selected, p.lattice = highlight, blend(p.palette[0], highlight, 0.3), blend(p.palette[0], p.palette[1], 0.3)
	for y := range area.Dy() {
		for x := range area.Dx() {
			g := p.glyph(image.Rect(x*dotsAcross, y*dotsDown, (x+1)*dotsAcross, (y+1)*dotsDown))
			c.set(area.Min.X+x, area.Min.Y+y, g.rune, g.pen)
		}
	}
	u.drawLabels(c, pen{ink: blend(p.palette[1], highlight, 0.8), paper: p.palette[0]})
}

func (p *painter) stateIn(l *lab.Layer, dot image.Point) uint8 {
	at := dot.Sub(l.Corner)
	if at.X < 0 || at.Y < 0 || at.X >= l.Columns*p.cellSize || at.Y >= l.Rows*p.cellSize {
		return 0
	}
	return l.States[at.Y/p.cellSize*l.Columns+at.X/p.cellSize]
}

// ink returns the colour of a dot, or nil if it is dead.
func (p *painter) ink(dot image.Point) color.Color {
	switch state := p.stateIn(&p.cells, dot); {
	case p.stateIn(&p.preview, dot) != 0:
		return p.ghost
	case state != 0:
		return p.palette[state]
	}
	return nil
}

// paper returns the colour behind some dots, which is nil off the board.
func (p *painter) paper(dots image.Rectangle) color.Color {
	switch {
	case !dots.Overlaps(p.board):
		return nil
	case dots.Overlaps(p.selection):
		return p.selected
	}
	return p.palette[0]
}

func (p *painter) glyph(dots image.Rectangle) (g glyph) {
	g = glyph{' ', pen{ink: p.palette[1], paper: p.paper(dots)}}
	switch {
	case g.paper == nil && !p.hasColour:
		return glyph{'░', faint}
	case g.paper == nil:
		return g
	case p.cellSize >= dotsDown:
		p.wide(&g, dots)
	case p.cellSize == dotsAcross:
		p.halves(&g, dots)
	default:
		p.braille(&g, dots)
	}
	if !p.hasColour && dots.Overlaps(p.selection) && (g.rune == ' ' || g.rune == '·') {
		g.rune = '.'
	}
	return g
}

func (p *painter) wide(g *glyph, dots image.Rectangle) {
	ink, inCell := p.ink(dots.Min), dots.Min.Sub(p.board.Min)
	switch {
	case dots.Overlaps(p.pointer):
		g.rune = []rune("[]")[(dots.Min.X-p.pointer.Min.X)*2/p.cellSize]
		if g.ink, g.bold = highlight, true; ink != nil {
			g.ink, g.reverse = ink, true
		}
	case ink == p.ghost && !p.hasColour:
		g.rune = '▒'
	case ink != nil:
		g.rune, g.ink = '█', ink
	case inCell.X%p.cellSize == 0 && inCell.Y%p.cellSize == 0:
		g.rune, g.ink = '·', p.lattice
	}
}

func (p *painter) halves(g *glyph, dots image.Rectangle) {
	var inks, papers [2]color.Color
	for i := range inks {
		half := image.Rect(dots.Min.X, dots.Min.Y+2*i, dots.Max.X, dots.Min.Y+2*i+2)
		if inks[i], papers[i] = p.ink(half.Min), p.paper(half); half.Overlaps(p.pointer) {
			inks[i] = highlight
		}
	}
	switch top, bottom := inks[0], inks[1]; {
	case top != nil && bottom != nil && (top == bottom || !p.hasColour):
		g.rune, g.ink = '█', top
	case top != nil && bottom != nil:
		g.rune, g.ink, g.paper = '▀', top, bottom
	case top != nil:
		g.rune, g.ink, g.paper = '▀', top, papers[1]
	case bottom != nil:
		g.rune, g.ink, g.paper = '▄', bottom, papers[0]
	case papers[0] != papers[1] && p.hasColour && papers[0] != nil:
		g.rune, g.ink, g.paper = '▀', papers[0], papers[1]
	case papers[0] != papers[1] && p.hasColour:
		g.rune, g.ink, g.paper = '▄', papers[1], nil
	}
}

// brailleBits gives the bit of each dot, by row and column.
var brailleBits = [dotsDown][dotsAcross]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

const blankBraille = '\u2800'

func (p *painter) braille(g *glyph, dots image.Rectangle) {
	bits := rune(0)
	for y, row := range brailleBits {
		for x, bit := range row {
			if ink := p.ink(dots.Min.Add(image.Pt(x, y))); ink != nil {
				if bits |= bit; g.ink != p.ghost {
					g.ink = ink
				}
			}
		}
	}
	if bits != 0 {
		g.rune = blankBraille + bits
	}
	g.reverse = dots.Overlaps(p.pointer)
}

// drawLabels writes each object's name above it, or else below, where that hides no cell.
func (u *ui) drawLabels(c *canvas, p pen) {
	area := u.boardArea()
	labels, _ := u.frame.Labels()
	isFree := func(x, y, width int) bool {
		for at := image.Pt(x, y); at.X < x+width; at.X++ {
			if !at.In(area) {
				return false
			} else if r := c.glyphs[at.Y*c.size.X+at.X].rune; r != ' ' && r != '·' {
				return false
			}
		}
		return true
	}
	for _, l := range labels {
		width := ansi.StringWidth(l.Name)
		x := max(area.Min.X, min(area.Min.X+(l.Place.Min.X+l.Place.Max.X)/2/dotsAcross-width/2, area.Max.X-width))
		for _, y := range []int{l.Place.Min.Y/dotsDown - 1, (l.Place.Max.Y + dotsDown - 1) / dotsDown} {
			if isFree(x, area.Min.Y+y, width) {
				c.write(x, area.Min.Y+y, area.Max.X, l.Name, p)
				break
			}
		}
	}
}
