package render

import (
	"bytes"
	"image"
	"math"
)

// phases is the number of places within a pixel, along each side, for which a cube is worked out.
const phases = 4

// minOutlinedCube is the side, in pixels, from which a cube's faces have a line round them.
const minOutlinedCube = 7

// tileSide is that of the squares of pixels in which a sprite counts those that are still empty.
const tileSide = 4

// A sprite is the pixels of one cube of a solid, which it paints behind all that is in a picture.
type sprite struct {
	*Solid
	low, high spot                   // the box round it, from its lowest corner
	byPhase   [phases][phases][]span // by where in its pixel that corner is; nil until it is needed

	picture *image.Paletted
	painted []uint8 // how many pixels of each tile are
	columns int     // of tiles
}

// A span is pixels of one row, counted from the pixel of a cube's lowest corner, that have one shade.
type span struct {
	y, from, to int
	shade       uint8
}

func (s *Solid) newSprite(picture *image.Paletted) *sprite {
	sp := &sprite{Solid: s, low: spot{-0.5, -0.5}, high: spot{0.5, 0.5}, picture: picture, columns: s.size.X/tileSide + 1}
	sp.painted = make([]uint8, sp.columns*(s.size.Y/tileSide+1))
	for axis := range s.right {
		side := s.along(axis, spot{}, 1)
		sp.low = spot{sp.low.x + min(side.x, 0), sp.low.y + min(side.y, 0)}
		sp.high = spot{sp.high.x + max(side.x, 0), sp.high.y + max(side.y, 0)}
	}
	return sp
}

func (s *sprite) hides(first, last spot) bool {
	if first.x > last.x {
		first.x, last.x = last.x, first.x
	}
	if first.y > last.y {
		first.y, last.y = last.y, first.y
	}
	left, right := max(int(first.x+s.low.x), 0), min(int(last.x+s.high.x), s.size.X-1)
	top, bottom := max(int(first.y+s.low.y), 0), min(int(last.y+s.high.y), s.size.Y-1)
	if left > right || top > bottom {
		return true
	}
	for row := top / tileSide; row <= bottom/tileSide; row++ {
		tiles := s.painted[row*s.columns:][left/tileSide : right/tileSide+1]
		if bytes.Count(tiles, []byte{tileSide * tileSide}) < len(tiles) {
			return false
		}
	}
	return true
}

func (s *sprite) paint(corner spot, shade uint8) {
	x, y := math.Floor(corner.x), math.Floor(corner.y)
	phaseX, phaseY := min(int((corner.x-x)*phases), phases-1), min(int((corner.y-y)*phases), phases-1)
	spans := &s.byPhase[phaseY][phaseX]
	if *spans == nil {
		*spans = s.spans(spot{(float64(phaseX) + 0.5) / phases, (float64(phaseY) + 0.5) / phases})
	}
	for _, span := range *spans {
		row := int(y) + span.y
		if row < 0 || row >= s.size.Y {
			continue
		}
		pixels, painted := s.picture.Pix[row*s.picture.Stride:], s.painted[row/tileSide*s.columns:]
		for column := max(int(x)+span.from, 0); column < min(int(x)+span.to, s.size.X); column++ {
			if pixels[column] == backgroundIndex {
				pixels[column] = shade + span.shade
				painted[column/tileSide]++
			}
		}
	}
}

// spans returns the pixels of a cube whose lowest corner is at a spot of the pixel (0, 0).
func (s *sprite) spans(corner spot) (all []span) {
	for y := int(s.low.y) - 1; y <= int(s.high.y)+1; y++ {
		for x := int(s.low.x) - 1; x <= int(s.high.x)+1; x++ {
			shade, isHit := s.shadeAt(spot{float64(x) + 0.5 - corner.x, float64(y) + 0.5 - corner.y})
			switch last := len(all) - 1; {
			case !isHit:
			case last >= 0 && all[last] == span{y, all[last].from, x, shade}:
				all[last].to++
			default:
				all = append(all, span{y, x, x + 1, shade})
			}
		}
	}
	if all == nil { // however small it is, it shows
		return []span{{0, 0, 1, 1}}
	}
	return all
}

// shadeAt follows the line of sight through a spot, which is counted from a cube's lowest corner, and returns what it meets first.
func (s *sprite) shadeAt(at spot) (shade uint8, isHit bool) {
	slack := 0.6 / phases / s.scale // closes the cracks that rounding to a phase would leave between cubes
	var origin vector
	enters, leaves := math.Inf(-1), math.Inf(1)
	for axis := range origin {
		origin[axis] = (at.x*s.right[axis] + at.y*s.down[axis]) / s.scale
		low, high := (-slack-origin[axis])/s.away[axis], (1+slack-origin[axis])/s.away[axis]
		if near := min(low, high); near > enters {
			enters, shade = near, uint8(axis)
		}
		leaves = min(leaves, max(low, high))
	}
	face := int(shade)
	for axis := range origin {
		across := origin[axis] + enters*s.away[axis]
		if axis != face && s.scale >= minOutlinedCube && min(across, 1-across)*s.scale < 0.55 {
			shade = lineShade
		}
	}
	return shade, enters < leaves
}
