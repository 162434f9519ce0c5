package render

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"lifelab.example/life/grid"
	"lifelab.example/life/pattern"
)

// This file draws three dimensions. There is no perspective, so every cube has the same outline.
// A picture is made by painting that outline once for each live cell, from the nearest to the furthest,
// on the pixels that are still empty.

// An Angle is the direction from which a solid is seen, in degrees. From the zero Angle it looks as its slices do.
type Angle struct {
	Right, Up float64 // how far the eye has gone round to the right, and then upwards
}

// UsualAngle shows the front, the right side and the top, and lines up no two cubes.
var UsualAngle = Angle{Right: 32, Up: 22}

// A vector is a point or a direction, by its x, y and z.
type vector [3]float64

func (v vector) dot(w vector) float64 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

func vectorOf(x, y, z int64) vector { return vector{float64(x), float64(y), float64(z)} }

// axes returns the directions in space of the picture's right, of its bottom, and of the line of sight.
func (a Angle) axes() (right, down, away vector) {
	sinRight, cosRight := math.Sincos(a.Right * math.Pi / 180)
	sinUp, cosUp := math.Sincos(a.Up * math.Pi / 180)
	return vector{cosRight, 0, sinRight}, vector{sinRight * sinUp, cosUp, -cosRight * sinUp}, vector{-sinRight * cosUp, sinUp, cosRight * cosUp}
}

// A Solid is how a board of three dimensions lies in a picture.
type Solid struct {
	Slice *int64 // the z of a slice that stands out, or nil

	box               grid.Box3D
	size              image.Point
	scale             float64 // a cube's side, in pixels
	right, down, away vector
	live, dead        color.Color
}

const solidMargin = 4 // in pixels, round a board

// NewSolid centres a board in a picture of a size. With a zoom of 1, it just fits from any angle.
func NewSolid(box grid.Box3D, size image.Point, zoom float64, style Style) *Solid {
	s := newSolid(box, style)
	s.size = size
	s.scale = zoom * float64(max(min(size.X, size.Y)-2*solidMargin, 1)) / math.Sqrt(s.sides().dot(s.sides()))
	return s
}

// fittedSolid gives a board a picture that is just large enough.
func fittedSolid(box grid.Box3D, style Style) *Solid {
	s := newSolid(box, style)
	width, height := extent(s.sides(), s.right), extent(s.sides(), s.down)
	s.scale = min(float64(cmp.Or(style.CellSize, defaultCell)), float64(max(style.MaxSide-2*solidMargin, 1))/max(width, height))
	s.size = image.Pt(int(width*s.scale)+2*solidMargin, int(height*s.scale)+2*solidMargin)
	return s
}

func newSolid(box grid.Box3D, style Style) *Solid {
	s := &Solid{box: box, live: blue, dead: white}
	s.right, s.down, s.away = cmp.Or(style.Angle, &UsualAngle).axes()
	if style.Live != nil {
		s.live = *style.Live
	}
	if style.Dead != nil {
		s.dead = *style.Dead
	}
	return s
}

func (s *Solid) sides() vector { return vectorOf(s.box.Width, s.box.Height, s.box.Depth) }

// extent returns how far a box with the given sides reaches along a direction.
func extent(sides, along vector) float64 {
	return sides.dot(vector{math.Abs(along[0]), math.Abs(along[1]), math.Abs(along[2])})
}

// A spot is a position in a picture, in pixels.
type spot struct{ x, y float64 }

// project returns where a point of space is in the picture.
func (s *Solid) project(v vector) spot {
	corner, sides := vectorOf(s.box.X, s.box.Y, s.box.Z), s.sides()
	for axis := range v {
		v[axis] -= corner[axis] + sides[axis]/2
	}
	return spot{float64(s.size.X)/2 + s.scale*s.right.dot(v), float64(s.size.Y)/2 + s.scale*s.down.dot(v)}
}

// The palette has these, and then for each level of haze the shades of a cube. Those of the slice that stands out come last.
const (
	backgroundIndex = iota
	edgeIndex
	sliceEdgeIndex
	firstShadeIndex

	hazeLevels = 24
	shades     = 4 // the faces across x, y and z, and the line between faces
	lineShade  = shades - 1
)

// sliceColours are those for the slice that stands out. The second is for when the cubes are too like the first.
var sliceColours = [2]color.RGBA{{0xf5, 0x9e, 0x0b, 0xff}, {0x38, 0xbd, 0xf8, 0xff}}

// palette lights the faces by how they are turned, and fades far cubes into the background.
func (s *Solid) palette() color.Palette {
	const maxHaze = 0.62
	light := [shades]float64{lineShade: 0.38}
	for axis := range lineShade {
		towards := math.Copysign(1, s.away[axis])
		light[axis] = 0.66 + 0.34*towards*(0.3*s.right[axis]+0.85*s.down[axis]+0.43*s.away[axis]) // from above, a little to the left
	}
	sliceColour := sliceColours[0]
	if (color.Palette{sliceColour, color.Gray{0xa0}}).Index(s.live) == 0 {
		sliceColour = sliceColours[1]
	}
	colours := color.Palette{s.dead, Blend(s.dead, Contrasting(s.dead), 0.35), sliceColour}
	for _, cube := range []color.Color{s.live, sliceColour} {
		for haze := range hazeLevels {
			for _, share := range light {
				lit := Blend(color.Black, Blend(cube, color.White, max(share-0.7, 0)), min(share/0.8, 1))
				colours = append(colours, Blend(lit, s.dead, maxHaze*float64(haze)/hazeLevels))
			}
		}
	}
	return colours
}

// A line is drawn in one colour, either behind all the cubes or in front of them.
type line struct {
	from, to spot
	index    uint8
	isBehind bool
}

// lines returns the board's edges, and the outline of the slice that stands out.
func (s *Solid) lines() []line {
	corner := vectorOf(s.box.X, s.box.Y, s.box.Z)
	all := s.edges(corner, s.sides(), edgeIndex)
	if s.Slice != nil {
		corner[2] = float64(*s.Slice) + 0.5
		all = append(all, s.edges(corner, vectorOf(s.box.Width, s.box.Height, 0), sliceEdgeIndex)...)
	}
	return all
}

// edges returns those of a box, which may be flat. An edge is behind unless it lies in a face that is turned to the eye.
func (s *Solid) edges(corner, sides vector, index uint8) (all []line) {
	for edge := range 12 {
		along, from, isBehind := edge/4, corner, true
		for i, axis := range [2]int{(along + 1) % 3, (along + 2) % 3} {
			isHigh := edge>>i&1 == 1
			if isHigh {
				from[axis] += sides[axis]
			}
			isBehind = isBehind && (sides[axis] == 0 || isHigh == (s.away[axis] >= 0))
		}
		to := from
		to[along] += sides[along]
		all = append(all, line{s.project(from), s.project(to), index, isBehind})
	}
	return all
}

// Image draws the cells.
func (s *Solid) Image(cells pattern.Cells) *image.Paletted {
	picture := image.NewPaletted(image.Rectangle{Max: s.size}, s.palette())
	s.eachCube(cells, s.newSprite(picture))
	for _, l := range s.lines() {
		l.draw(picture)
	}
	return picture
}

func (l line) draw(picture *image.Paletted) {
	dx, dy := l.to.x-l.from.x, l.to.y-l.from.y
	steps := math.Ceil(max(math.Abs(dx), math.Abs(dy), 1))
	for step := 0.0; step <= steps; step++ {
		x, y := int(math.Floor(l.from.x+dx*step/steps)), int(math.Floor(l.from.y+dy*step/steps))
		if !l.isBehind || picture.ColorIndexAt(x, y) == backgroundIndex {
			picture.SetColorIndex(x, y, l.index)
		}
	}
}
