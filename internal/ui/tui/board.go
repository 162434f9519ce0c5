package tui

import (
	"cmp"
	"image"
	"image/color"
	"slices"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/law"
)

// A painter turns a frame's dots into characters: two for a cell, half of one, or a braille dot.
type painter struct {
	cellSize                  int
	cells, preview            protocol.Layer
	beside                    protocol.Layer // in three dimensions, it also has the cells of the slices on either side
	board, selection, pointer image.Rectangle
	palette                   color.Palette
	arrows                    []render.Arrow // by state; nil where a square is more than a cell
	tiling                    law.Tiling
	firstPointsUp             bool            // the triangle at the top-left dot does
	block                     image.Rectangle // one that a Margolus rule replaces next
	hasColour                 bool
	selected, deadMark        color.Color // of selected dead cells, and of the mark on a dead cell
}

// highlight is the colour of the pointer and of the stamp's preview.
var highlight color.Color = color.RGBA{0xf5, 0x9e, 0x0b, 0xff}

func (u *ui) drawBoard(c *canvas) {
	f, area := u.frame, u.boardArea()
	p := painter{
		cellSize: f.View.CellSize, cells: f.View.Draw(f.Cells()), preview: f.View.Draw(f.Preview()), palette: f.Palette(),
		board: f.BoardRect(), selection: f.View.RectOf(f.Selection), hasColour: u.hasColour,
	}
	if f.Board.Rule.Grid().Depth() > 0 && p.cellSize >= dotsDown {
		p.beside = f.View.Draw(f.CellsAndBeside())
	}
	if f.View.Scale == 0 {
		p.arrows = render.Arrows(f.Board.Rule)
	}
	if f.View.Tiling != nil {
		p.tiling, p.firstPointsUp = f.View.Tiling.Shape, f.View.PointsUp(image.Point{})
	}
	p.block = f.Blocks()
	if f.Stamp == nil {
		p.pointer = f.PointerRect()
	}
	p.selected, p.deadMark = render.Blend(p.palette[0], highlight, 0.3), render.Blend(p.palette[0], p.palette[1], 0.3)
	for y := range area.Dy() {
		for x := range area.Dx() {
			g := p.glyph(image.Rect(0, 0, dotsAcross, dotsDown).Add(f.View.Unshown(image.Pt(x*dotsAcross, y*dotsDown))))
			c.set(area.Min.X+x, area.Min.Y+y, g.rune, g.style)
		}
	}
	u.drawLabels(c, style{Fg: render.Blend(p.palette[1], highlight, 0.8), Bg: p.palette[0]})
}

// stateIn returns the state that a layer has at a dot, which is 0 outside the layer.
func (p *painter) stateIn(l *protocol.Layer, dot image.Point) uint8 {
	at := dot.Sub(image.Pt(l.X, l.Y))
	if at.X < 0 || at.Y < 0 || at.X >= l.Columns*p.cellSize || at.Y >= l.Rows*p.cellSize {
		return 0
	}
	return l.States[at.Y/p.cellSize*l.Columns+at.X/p.cellSize]
}

// foreground returns the colour of a dot, or nil if it is dead.
func (p *painter) foreground(dot image.Point) color.Color {
	switch state := p.stateIn(&p.cells, dot); {
	case p.stateIn(&p.preview, dot) != 0:
		return highlight
	case state != 0:
		return p.palette[state]
	}
	return nil
}

// background returns the colour behind the given dots, which is nil off the board.
func (p *painter) background(dots image.Rectangle) color.Color {
	switch {
	case !dots.Overlaps(p.board):
		return nil
	case dots.Overlaps(p.selection):
		return p.selected
	}
	return p.palette[0]
}

// glyph returns the character that shows a block of dots.
func (p *painter) glyph(dots image.Rectangle) (g glyph) {
	g = glyph{' ', style{Fg: p.palette[1], Bg: p.background(dots)}}
	switch {
	case g.Bg == nil && !p.hasColour:
		return glyph{'░', faint}
	case g.Bg == nil:
		return g
	case p.cellSize >= dotsDown:
		p.partOfCell(&g, dots)
	case p.cellSize == dotsAcross:
		p.twoCells(&g, dots)
	default:
		p.braille(&g, dots)
	}
	if !p.hasColour && dots.Overlaps(p.selection) && (g.rune == ' ' || g.rune == '·') {
		g.rune = '.'
	}
	return g
}

// partOfCell sets a glyph where a cell is two characters wide, or more.
func (p *painter) partOfCell(g *glyph, dots image.Rectangle) {
	fg := p.foreground(dots.Min)
	switch inCell := dots.Min.Sub(p.board.Min); {
	case dots.Overlaps(p.pointer):
		g.rune = []rune("[]")[(dots.Min.X-p.pointer.Min.X)*2/p.cellSize]
		g.Fg, g.Attrs = highlight, uv.AttrBold
		if fg != nil {
			g.Fg, g.Attrs = fg, uv.AttrBold|uv.AttrReverse
		}
	case fg == highlight && !p.hasColour:
		g.rune = '▒'
	case fg != highlight && p.arrowAt(dots.Min) != 0:
		g.Fg, g.Bg = render.Contrasting(fg), fg
		if middle := inCell.Sub(image.Pt((p.cellSize-1)/2&-dotsAcross, (p.cellSize-1)/2&-dotsDown)); middle.X%p.cellSize == 0 && middle.Y%p.cellSize == 0 {
			g.rune = p.arrowAt(dots.Min)
		}
	case fg != nil:
		g.rune, g.Fg = p.liveRune(dots.Min), fg
	case inCell.X%p.cellSize != 0 || inCell.Y%p.cellSize != 0:
	case p.stateIn(&p.beside, dots.Min) != 0:
		g.rune = '+'
	default:
		g.rune, g.Fg = p.deadRune(dots.Min), p.deadMark
	}
}

var arrowRunes = map[render.Arrow]rune{{1, 0}: '→', {0, -1}: '↑', {-1, 0}: '←', {0, 1}: '↓'}

// arrowAt returns the character for the cell at a dot if that is an arrow, and else 0.
func (p *painter) arrowAt(dot image.Point) rune {
	if state := p.stateIn(&p.cells, dot); int(state) < len(p.arrows) {
		return arrowRunes[p.arrows[state]]
	}
	return 0
}

// twoCells sets a glyph that has a cell in its upper half and another in its lower.
func (p *painter) twoCells(g *glyph, dots image.Rectangle) {
	var fgs, bgs [2]color.Color
	for i := range fgs {
		half := image.Rect(dots.Min.X, dots.Min.Y+2*i, dots.Max.X, dots.Min.Y+2*i+2)
		fgs[i], bgs[i] = p.foreground(half.Min), p.background(half)
		if half.Overlaps(p.pointer) {
			fgs[i] = highlight
		}
	}
	switch top, bottom := fgs[0], fgs[1]; {
	case top != nil && bottom != nil && (top == bottom || !p.hasColour):
		g.rune, g.Fg = '█', top
	case top != nil:
		*g = glyph{'▀', style{Fg: top, Bg: cmp.Or(bottom, bgs[1])}}
	case bottom != nil:
		*g = glyph{'▄', style{Fg: bottom, Bg: bgs[0]}}
	case bgs[0] != bgs[1] && p.hasColour && bgs[0] != nil:
		*g = glyph{'▀', style{Fg: bgs[0], Bg: bgs[1]}}
	case bgs[0] != bgs[1] && p.hasColour:
		*g = glyph{'▄', style{Fg: bgs[1], Bg: nil}}
	}
}

// brailleBits gives the bit of each dot, by row and column.
var brailleBits = [dotsDown][dotsAcross]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

const blankBraille = '\u2800'

// braille sets a glyph that has a cell for each dot.
func (p *painter) braille(g *glyph, dots image.Rectangle) {
	bits := rune(0)
	for y, row := range brailleBits {
		for x, bit := range row {
			if fg := p.foreground(dots.Min.Add(image.Pt(x, y))); fg != nil {
				bits |= bit
				if g.Fg != highlight {
					g.Fg = fg
				}
			}
		}
	}
	if bits != 0 {
		g.rune = blankBraille + bits
	}
	if dots.Overlaps(p.pointer) {
		g.Attrs = uv.AttrReverse
	}
}

// drawLabels writes each object's name above it, or else below, where that hides no cell.
func (u *ui) drawLabels(c *canvas, s style) {
	area := u.boardArea()
	labels, _ := u.frame.Labels()
	isTaken := func(g glyph) bool { return g.rune != ' ' && g.rune != '·' }
	for _, l := range labels {
		left, top, width, height := l.Place[0], l.Place[1], l.Place[2], l.Place[3]
		length := ansi.StringWidth(l.Name)
		x := max(area.Min.X, min(area.Min.X+(2*left+width)/2/dotsAcross-length/2, area.Max.X-length))
		for _, y := range []int{area.Min.Y + top/dotsDown - 1, area.Min.Y + (top+height+dotsDown-1)/dotsDown} {
			if image.Pt(x+length-1, y).In(area) && !slices.ContainsFunc(c.row(y)[x:x+length], isTaken) {
				c.write(x, y, area.Max.X, l.Name, s)
				break
			}
		}
	}
}
