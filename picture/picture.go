// Package picture draws patterns, as PNG, SVG, animated GIF, or an image to draw on further.
//
//	err := picture.PNG(file, p, picture.Style{CellSize: 8})
//
// Each state has its rule's colour. Hexagons, triangles and arrows are drawn as such, and three dimensions as a solid.
package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/big"
	"time"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/media/record"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// The usual and the greatest length of a picture's longest side, in pixels.
const (
	DefaultSide = 1024
	MaxSide     = 16384
)

// A Style says how a picture looks. The zero Style suits most patterns.
type Style struct {
	// CellSize is a cell's side in pixels. If it is 0, that is up to 16.
	CellSize int
	// MaxSide limits the picture's longest side: cells shrink, and then share pixels, to fit. If it
	// is 0 the limit is [DefaultSide], unless a larger picture can have the CellSize that was asked for.
	MaxSide int
	// Live and Dead, if not nil, replace the colours of states 1 and 0. In a flat PNG or SVG they may be transparent.
	Live, Dead color.Color
	// Angle, if not nil, is that from which three dimensions are seen.
	Angle *Angle
}

// An Angle says how far the eye has gone round a solid, in degrees: to the right, and then upwards.
type Angle struct{ Right, Up float64 }

// A Frame is the part of the plane that a picture shows, and how. Pictures in one frame line up with each other.
type Frame render.Frame

// NewFrame frames a box of cells or, if the rule has a bounded board, all of that.
func NewFrame(box grid.Box, r *rule.Rule, style Style) Frame {
	const minSide = 16
	rgba := func(c color.Color) *color.RGBA {
		if c == nil {
			return nil
		}
		return new(color.RGBAModel.Convert(c).(color.RGBA))
	}
	s := render.Style{CellSize: max(style.CellSize, 0), Live: rgba(style.Live), Dead: rgba(style.Dead), Angle: (*render.Angle)(style.Angle)}
	s.MaxSide = min(max(cmp.Or(style.MaxSide, MaxSide), minSide), MaxSide)
	frame := render.NewFrame(box, r, s)
	if style.MaxSide == 0 && (s.CellSize == 0 || frame.CellSize() != s.CellSize) {
		s.MaxSide = DefaultSide
		frame = render.NewFrame(box, r, s)
	}
	return Frame(frame)
}

// Size returns the picture's width and height in pixels.
func (f Frame) Size() (width, height int) { return render.Frame(f).Size() }

// CellSize returns a cell's side in pixels, or 0 if several cells share a pixel.
func (f Frame) CellSize() int { return render.Frame(f).CellSize() }

// Image draws cells, in time that follows the number of pixels.
func (f Frame) Image(cells pattern.Cells) *image.Paletted { return render.Frame(f).Image(cells) }

func frameOf(p *pattern.Pattern, style Style) render.Frame {
	return render.Frame(NewFrame(p.Cells.Bounds(), p.Rule, style))
}

// PNG writes a picture of a whole pattern.
func PNG(w io.Writer, p *pattern.Pattern, style Style) error { return frameOf(p, style).PNG(w, p) }

// SVG writes a picture of a whole pattern.
func SVG(w io.Writer, p *pattern.Pattern, style Style) error { return frameOf(p, style).SVG(w, p) }

// A Film says which generations an animation shows.
type Film struct {
	// Generations is how far the pattern is run. Both the start and the end are shown.
	Generations uint64
	// Every is the generations between frames. If it is 0, there are at most about 200 frames.
	Every uint64
	// FrameTime is how long each is shown, to a hundredth of a second. 0 means a tenth.
	FrameTime time.Duration
}

// GIF writes an animation of a pattern's run, framed to hold all of it. A film of more than 4 GiB is refused with [life.ErrMemory].
func GIF(ctx context.Context, w io.Writer, p *pattern.Pattern, style Style, film Film) error {
	if film.FrameTime < 0 {
		return errors.New("a frame's time cannot be negative")
	} else if film.Every > 0 && film.Generations/film.Every > record.MaxSamples {
		return fmt.Errorf("a film can have %d frames; give it a larger Every", record.MaxSamples)
	}
	u, err := life.NewContext(ctx, p)
	if err != nil {
		return err
	}
	run := record.Run{Generations: new(big.Int).SetUint64(film.Generations), Filmed: true}
	if film.Every > 0 {
		run.Every = new(big.Int).SetUint64(film.Every)
	}
	if err := run.Advance(ctx, u); err != nil {
		return err
	}
	frames := render.Film{Frame: render.Frame(NewFrame(run.Reach, p.Rule, style)), FrameTime: cmp.Or(film.FrameTime, time.Second/10)}
	width, height := frames.Size()
	if err := budget.Default.Check("the film", float64(width)*float64(height)*float64(run.Samples)); err != nil {
		return err
	}
	if err := run.Film(ctx, &frames); err != nil {
		return err
	}
	return frames.Write(w)
}
