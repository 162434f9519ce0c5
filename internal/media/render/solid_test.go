package render

import (
	"bytes"
	"encoding/xml"
	"image"
	"math"
	"strings"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// firstFace follows the line of sight through a pixel in small steps, and returns the axis
// across which it enters a live cell, or -1.
func firstFace(s *Solid, cells pattern.Cells, pixel image.Point) int {
	const step, reach = 0.02, 8.0
	centre := s.project(vector{})
	var before grid.Point3D
	for distance := -reach; distance < reach; distance += step {
		along := func(axis int) int64 {
			across := (float64(pixel.X)+0.5-centre.x)*s.right[axis] + (float64(pixel.Y)+0.5-centre.y)*s.down[axis]
			return int64(math.Floor(across/s.scale + distance*s.away[axis]))
		}
		at := grid.Point3D{X: along(0), Y: along(1), Z: along(2)}
		switch {
		case at == before || cells.At(at.X, at.Flat().Y) == 0:
			before = at
		case at.X != before.X:
			return 0
		case at.Y != before.Y:
			return 1
		default:
			return 2
		}
	}
	return -1
}

func TestASolidShowsTheNearestFaces(t *testing.T) {
	cells, err := pattern.Soup{Width: 6, Height: 5, Depth: 4, Density: 0.3, Seed: 1}.Cells(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	box := grid.Box3D{X: -3, Y: -2, Z: -2, Width: 6, Height: 5, Depth: 4}
	for _, angle := range []Angle{{}, UsualAngle, {-50, -35}, {130, 20}, {215, -60}, {90, 90}} {
		s := NewSolid(box, image.Pt(160, 150), 1, Style{Angle: &angle})
		picture := s.Image(cells)
		var faces, wrong int
		for i := 0; i < len(picture.Pix); i += 11 {
			shown := int(picture.Pix[i]) - firstShadeIndex
			if picture.Pix[i] == edgeIndex || shown%shades == lineShade {
				continue
			}
			want := firstFace(s, cells, image.Pt(i%160, i/160))
			if want >= 0 {
				faces++
			}
			if want >= 0 != (shown >= 0) || shown >= 0 && shown%shades != want {
				wrong++
			}
		}
		if faces < 200 || wrong > faces/50 { // a pixel on the border of two faces may go to either
			t.Errorf("from %v, %d pixels are wrong, and %d show a face", angle, wrong, faces)
		}
	}
}

// neverHiding is a sprite that is given every cube.
type neverHiding struct{ *sprite }

func (neverHiding) hides(_, _ spot) bool { return false }

func TestPassingOverHiddenCubesChangesNoPixel(t *testing.T) {
	cells, _ := pattern.Soup{Width: 70, Height: 20, Depth: 16, Density: 0.4, Seed: 2}.Cells(t.Context())
	for i, zoom := range []float64{0.3, 1, 2.5, 9} {
		s := NewSolid(cells.Bounds3D(), image.Pt(150, 101), zoom, Style{Angle: &Angle{Right: 25 + 100*float64(i), Up: 40 - 25*float64(i)}})
		some, all := image.NewPaletted(image.Rectangle{Max: s.size}, nil), image.NewPaletted(image.Rectangle{Max: s.size}, nil)
		s.eachCube(cells, s.newSprite(some))
		s.eachCube(cells, neverHiding{s.newSprite(all)})
		if !bytes.Equal(some.Pix, all.Pix) {
			t.Errorf("the pictures differ at a zoom of %v", zoom)
		}
	}
}

func TestASolidAsSVG(t *testing.T) {
	for side, want := range map[int64]string{3: "<use ", 40: "<image "} {
		cells, _ := pattern.Soup{Width: side, Height: side, Depth: side, Density: 1}.Cells(t.Context())
		board, _ := grid.New3D(grid.Dead, side, side, side)
		p := &pattern.Pattern{Cells: cells, Rule: rule.MustParse("3D4/4").WithGrid(board)}
		var file bytes.Buffer
		err := NewFrame(grid.Box{}, p.Rule, Style{MaxSide: 100}).SVG(&file, p)
		if err != nil || xml.Unmarshal(file.Bytes(), new(struct{})) != nil || strings.Count(file.String(), want) != map[int64]int{3: 27, 40: 1}[side] {
			t.Errorf("a cube of %d gives %v, and %.300s", side, err, &file)
		}
	}
}
