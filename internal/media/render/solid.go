package render

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// This file draws three dimensions. There is no perspective, so every cube has the same outline.
// A picture is made by painting that outline once for each live cell, from the furthest to the nearest.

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

var sliceColour = color.RGBA{0xf5, 0x9e, 0x0b, 0xff}

// palette lights the faces by how they are turned, and fades far cubes into the background.
func (s *Solid) palette() color.Palette {
	const maxHaze = 0.62
	light := [shades]float64{lineShade: 0.38}
	for axis := range lineShade {
		towards := math.Copysign(1, s.away[axis])
		light[axis] = 0.66 + 0.34*towards*(0.3*s.right[axis]+0.85*s.down[axis]+0.43*s.away[axis]) // from above, a little to the left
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

// A liveRow is up to 64 cells along x: bit i is the cell that is i to the right of the point.
type liveRow struct {
	grid.Point3D
	cells uint64
}

// eachCube calls paint for each live cell, with where its lowest corner is and the index of its first shade.
// A cube comes after all those that it hides.
func (s *Solid) eachCube(cells pattern.Cells, paint func(corner spot, shade uint8)) {
	bounds := cells.Bounds3D()
	sides := vectorOf(bounds.Width, bounds.Height, bounds.Depth)
	const minHazeDepth = 8 // in cells, so that the far side of a small pattern is still clear
	depth := extent(sides, s.away)
	nearest := s.away.dot(vectorOf(bounds.X, bounds.Y, bounds.Z)) + (s.away.dot(sides)-depth)/2
	hazePerCell := hazeLevels / max(depth, minHazeDepth)
	farFirst := func(axis int, a, b int64) int { return cmp.Compare(b, a) * int(math.Copysign(1, s.away[axis])) }
	var rows []liveRow
	for i := range bounds.Depth {
		z := bounds.Z + i
		if s.away[2] >= 0 {
			z = bounds.Z + bounds.Depth - 1 - i
		}
		rows = rows[:0]
		for at, word := range quad.Tree(cells.Slice(z)).Words3D() {
			rows = append(rows, liveRow{at, word})
		}
		slices.SortFunc(rows, func(a, b liveRow) int { return cmp.Or(farFirst(1, a.Y, b.Y), farFirst(0, a.X, b.X)) })
		first := firstShadeIndex
		if s.Slice != nil && *s.Slice == z {
			first += hazeLevels * shades
		}
		for _, row := range rows {
			start := vectorOf(row.X, row.Y, z)
			corner, distance := s.project(start), s.away.dot(start)-nearest
			for left := row.cells; left != 0; {
				bit := bits.TrailingZeros64(left)
				if s.away[0] >= 0 {
					bit = bits.Len64(left) - 1
				}
				left &^= 1 << bit
				x := float64(bit)
				haze := max(0, min(int((distance+x*s.away[0])*hazePerCell), hazeLevels-1))
				paint(spot{corner.x + x*s.scale*s.right[0], corner.y + x*s.scale*s.down[0]}, uint8(first+haze*shades))
			}
		}
		parallel.Yield()
	}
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
	drawLines := func(behind bool) {
		for _, l := range s.lines() {
			if l.isBehind == behind {
				l.draw(picture)
			}
		}
	}
	drawLines(true)
	s.eachCube(cells, s.newSprite().painter(picture))
	drawLines(false)
	return picture
}

func (l line) draw(picture *image.Paletted) {
	dx, dy := l.to.x-l.from.x, l.to.y-l.from.y
	steps := math.Ceil(max(math.Abs(dx), math.Abs(dy), 1))
	for step := 0.0; step <= steps; step++ {
		picture.SetColorIndex(int(math.Floor(l.from.x+dx*step/steps)), int(math.Floor(l.from.y+dy*step/steps)), l.index)
	}
}
