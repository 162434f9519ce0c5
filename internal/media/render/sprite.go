package render

import (
	"image"
	"math"
)

// phases is the number of places within a pixel, along each side, for which a cube is worked out.
const phases = 4

// minOutlinedCube is the side, in pixels, from which a cube's faces have a line round them.
const minOutlinedCube = 7

// A sprite is the pixels of one cube of a solid.
type sprite struct {
	*Solid
	reach   int                    // how many pixels it can be from its lowest corner
	byPhase [phases][phases][]span // by where in its pixel that corner is; nil until it is needed
}

// A span is pixels of one row, counted from the pixel of a cube's lowest corner, that have one shade.
type span struct {
	y, from, to int
	shade       uint8
}

func (s *Solid) newSprite() *sprite { return &sprite{Solid: s, reach: int(s.scale*math.Sqrt(3)) + 2} }

// painter returns what paints a cube, given where its lowest corner is and the index of its first shade.
func (s *sprite) painter(picture *image.Paletted) func(corner spot, shade uint8) {
	size := picture.Rect.Max
	return func(corner spot, shade uint8) {
		// The sum is positive for any cube in view, so it is rounded down.
		fineX, fineY := int((corner.x+float64(s.reach))*phases), int((corner.y+float64(s.reach))*phases)
		if fineX < 0 || fineY < 0 || fineX >= (size.X+2*s.reach)*phases || fineY >= (size.Y+2*s.reach)*phases {
			return
		}
		spans := &s.byPhase[fineY%phases][fineX%phases]
		if *spans == nil {
			*spans = s.spans(spot{(float64(fineX%phases) + 0.5) / phases, (float64(fineY%phases) + 0.5) / phases})
		}
		x, y := fineX/phases-s.reach, fineY/phases-s.reach
		for _, span := range *spans {
			if row := y + span.y; 0 <= row && row < size.Y {
				pixels := picture.Pix[row*picture.Stride:]
				for column := max(x+span.from, 0); column < min(x+span.to, size.X); column++ {
					pixels[column] = shade + span.shade
				}
			}
		}
	}
}

// spans returns the pixels of a cube whose lowest corner is at a spot of the pixel (0, 0).
func (s *sprite) spans(corner spot) (all []span) {
	for y := -s.reach; y <= s.reach; y++ {
		for x := -s.reach; x <= s.reach; x++ {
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
