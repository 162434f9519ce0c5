package picture_test

import (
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
