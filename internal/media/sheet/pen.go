package sheet

import (
	"image/color"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A canvas is the part of [vg.Canvas] that a page needs. Its paths have only straight lines.
type canvas interface {
	SetColor(color.Color)
	SetLineWidth(vg.Length)
	Stroke(vg.Path)
	Fill(vg.Path)
	FillString(font.Face, vg.Point, string)
}

// A pen draws on a canvas in the layout's terms: millimetres, right and down from the corner of the printed area.
type pen struct {
	canvas    canvas
	paper     Paper
	anyScript bool // the canvas leaves its text to a viewer, which has other fonts
}

func (p pen) point(x, y float64) vg.Point {
	return vg.Point{
		X: vg.Length((p.paper.width-areaWidth)/2+x) * vg.Millimeter,
		Y: vg.Length((p.paper.height+areaHeight)/2-y) * vg.Millimeter,
	}
}

func (p pen) rectangle(x, y, width, height float64) vg.Path {
	return vg.Rectangle{Min: p.point(x, y+height), Max: p.point(x+width, y)}.Path()
}

func (p pen) line(x, y, dx, dy float64) (path vg.Path) {
	path.Move(p.point(x, y))
	path.Line(p.point(x+dx, y+dy))
	return path
}

func (p pen) fill(ink color.Color, path vg.Path) {
	p.canvas.SetColor(ink)
	p.canvas.Fill(path)
}

func (p pen) stroke(ink color.Color, thickness float64, path vg.Path) {
	p.canvas.SetColor(ink)
	p.canvas.SetLineWidth(vg.Length(thickness) * vg.Millimeter)
	p.canvas.Stroke(path)
}

// An alignment is the share of a text that is left of its place.
type alignment float64

const flushLeft, centred, flushRight alignment = 0, 0.5, 1

func (p pen) text(s style, x, baseline float64, align alignment, text string) {
	text = strings.Map(func(r rune) rune {
		if !p.anyScript && !canSet(r) {
			return '?'
		}
		return r
	}, text)
	p.canvas.SetColor(color.Black)
	p.canvas.FillString(s.face(), p.point(x-float64(align)*s.width(text), baseline), text)
}

// number writes a number in the middle of a square, as large as fits, up to a size in points.
func (p pen) number(x, y, side, size float64, number string) {
	s := toFit(number, side, size)
	p.text(s, x+side/2, y+(side+s.digitHeight())/2, centred, number)
}
