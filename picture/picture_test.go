package picture_test

import (
	"image/color"
	"io"
	"strings"
	"testing"

	"lifelab.example/life/pattern"
	"lifelab.example/life/picture"
)

func TestAnEndlessFilmIsRefusedBeforeItIsRun(t *testing.T) {
	err := picture.GIF(t.Context(), io.Discard, &pattern.Pattern{}, picture.Style{}, picture.Film{Generations: 1 << 40, Every: 1})
	if err == nil || !strings.Contains(err.Error(), "a larger Every") {
		t.Errorf("got %v", err)
	}
}

func TestAnSVGKeepsTransparency(t *testing.T) {
	var svg strings.Builder
	style := picture.Style{Live: color.NRGBA{R: 0xff, A: 51}, Dead: color.Transparent}
	err := picture.SVG(&svg, &pattern.Pattern{Cells: pattern.Cells{}.With(0, 0, 1)}, style)
	for _, want := range []string{`fill-opacity="0"/>`, `fill="#ff0000" fill-opacity="0.2"`} {
		if err != nil || !strings.Contains(svg.String(), want) {
			t.Errorf("%s is not in %s (%v)", want, &svg, err)
		}
	}
}
