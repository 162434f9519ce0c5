package render

import (
	"bytes"
	"image/color"
	"image/gif"
	"image/png"
	"math/big"
	"slices"
	"testing"
	"time"

	"lifelab.example/life/grid"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func TestPNGShowsEachCellInItsColour(t *testing.T) {
	p, err := pattern.Parse("x = 3, y = 1, rule = WireWorld\nA.C!")
	if err != nil {
		t.Fatal(err)
	}
	red, file := color.RGBA{0xff, 0, 0, 0xff}, new(bytes.Buffer)
	if err := NewFrame(p.Cells.Bounds(), p.Rule, Style{CellSize: 2, MaxSide: 100, Live: &red}).PNG(file, p); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(file)
	if err != nil || picture.Bounds().Dx() != 10 || picture.Bounds().Dy() != 6 {
		t.Fatalf("got %v, %v", picture.Bounds(), err)
	}
	empty, _ := p.Rule.Color(0)
	wire, _ := p.Rule.Color(3)
	for x := range 10 {
		if got, want := picture.At(x, 3), []color.RGBA{empty, red, empty, wire, empty}[x/2]; got != want {
			t.Errorf("pixel %d is %v, want %v", x, got, want)
		}
	}
}

func TestAnyPatternFits(t *testing.T) {
	for _, distance := range []int64{1, 61, 62, 63, 1000, 1 << 40, 1<<62 + 12345} {
		far := new(big.Int).Lsh(big.NewInt(distance), 70)
		cells := pattern.Cells{}.With(0, 0, 1).With(distance, distance/2, 1).Translate(far, far)
		picture := NewFrame(cells.Bounds(), nil, Style{MaxSide: 64}).Image(cells)
		first, last := bytes.IndexByte(picture.Pix, 1), bytes.LastIndexByte(picture.Pix, 1)
		if width := picture.Rect.Dx(); width > 64 || width < 32 || first < 0 || last%width-first%width < width/3 {
			t.Errorf("cells %d apart are at %d and %d in %v", distance, first, last, picture.Rect)
		}
	}
}

func TestAFilmKeepsItsFrame(t *testing.T) {
	film := Film{Frame: NewFrame(grid.Box{}, rule.MustParse("Life:T3,1"), Style{CellSize: 1, MaxSide: 9}), FrameTime: 70 * time.Millisecond}
	film.Add(pattern.Cells{}.With(-1, 0, 1))
	film.Add(pattern.Cells{}.With(1, 0, 1))
	var file bytes.Buffer
	if err := film.Write(&file); err != nil {
		t.Fatal(err)
	}
	got, err := gif.DecodeAll(&file)
	if err != nil || !slices.Equal(got.Delay, []int{7, 7}) || string(got.Image[0].Pix) != "\x01\x00\x00" || string(got.Image[1].Pix) != "\x00\x00\x01" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAFrameGetsTheNearestTimeThatBrowsersKeepTo(t *testing.T) {
	for milliseconds, want := range map[time.Duration]int{1: 2, 14: 2, 20: 2, 33: 3, 39: 4, 199: 20} {
		film := Film{Frame: NewFrame(grid.Box{}, nil, Style{}), FrameTime: milliseconds * time.Millisecond}
		film.Add(pattern.Cells{})
		if got := film.images.Delay[0]; got != want {
			t.Errorf("%d ms gives %d hundredths, want %d", milliseconds, got, want)
		}
	}
}
