package lab

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// This file has what a frame shows of three dimensions: a slice, and the whole as a solid.

// A solidView is how the solid is looked at.
type solidView struct {
	size  image.Point // of its picture; empty if the front end shows none
	angle render.Angle
	zoom  int // in steps, from the one at which the board just fits
}

// orbit carries out [protocol.Orbit].
func (v *solidView) orbit(c protocol.Orbit) {
	const minZoom, maxZoom = -2, 24
	if c.Reset {
		v.angle, v.zoom = render.UsualAngle, 0
	}
	v.angle.Right = math.Mod(v.angle.Right+math.Mod(c.Right, 360), 360)
	v.angle.Up = max(-90, min(v.angle.Up+c.Up, 90))
	v.zoom = max(minZoom, min(v.zoom+max(-maxZoom, min(c.Zoom, maxZoom)), maxZoom))
}

// A solidPicture is a PNG, with all that it depends on.
type solidPicture struct {
	of  solidScene
	png []byte
}

type solidScene struct {
	solidView
	board      *pattern.Pattern
	slice      int64
	live, dead color.RGBA
}

// solidPNG returns the picture of the solid, which is drawn again only if it would differ from the last.
func (f *Frame) solidPNG() []byte {
	scene := solidScene{f.solid, f.Board, f.Slice, f.Live, f.Dead}
	if picture := f.lastSolid.Load(); picture != nil && picture.of == scene {
		return picture.png
	}
	solid := render.NewSolid(f.Board.Rule.Grid().Box3D(), scene.size, math.Exp2(float64(scene.zoom)/4), f.Style())
	solid.Slice = &f.Slice
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, solid.Image(f.Board.Cells)) // the size was checked, and a buffer takes all
	f.lastSolid.Store(&solidPicture{scene, file.Bytes()})
	return file.Bytes()
}

// space returns the status's part for three dimensions, or nil.
func (f *Frame) space() *protocol.Space {
	box := f.Board.Rule.Grid().Box3D()
	if box.Depth == 0 {
		return nil
	}
	s := &protocol.Space{Slice: f.Slice, First: box.Z, Last: box.Z + box.Depth - 1, Beside: render.Hex(render.Blend(f.Dead, f.Live, 0.16))}
	if f.solid.size != (image.Point{}) {
		s.Solid = f.solidPNG()
	}
	return s
}

// Size returns that of the board, or of what Setup fills, as in 80x24.
func (f *Frame) Size() string { return sizeText(f.Width, f.Height, f.Board.Rule.Grid().Depth()) }

// Cells returns the board's cells or, in three dimensions, those of the slice in view.
func (f *Frame) Cells() pattern.Cells {
	return sliceOf(f.Diagram().Cells, f.Board.Rule.Grid(), f.Slice)
}

// CellsAndBeside is Cells, but in three dimensions a dead cell is in state 2 if the one before or behind it is alive.
func (f *Frame) CellsAndBeside() pattern.Cells {
	g := f.Board.Rule.Grid()
	if g.Depth() == 0 {
		return f.Cells()
	}
	var beside quad.Builder
	for _, z := range []int64{f.Slice - 1, f.Slice + 1} {
		if near, isOn := g.Wrap(grid.Point3D{Z: z}.Flat()); isOn {
			for at, word := range quad.Tree(f.Board.Cells.Slice(near.In3D().Z)).Words3D() {
				beside.Add(at.X, at.Y, word, 2)
			}
		}
	}
	return pattern.Cells(beside.Tree().Overlaid(quad.Tree(f.Cells())))
}
