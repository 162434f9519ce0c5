package render

import (
	"image/gif"
	"io"
	"time"

	"lifelab.example/life/pattern"
)

// A Film collects the frames of an animated GIF. Each takes a byte a pixel until it is written.
type Film struct {
	Frame
	FrameTime time.Duration
	images    gif.GIF
}

// Add draws the cells as the next frame.
func (f *Film) Add(cells pattern.Cells) {
	const minDelay = 2 // hundredths of a second; browsers slow down anything faster
	f.images.Image = append(f.images.Image, f.Image(cells))
	f.images.Delay = append(f.images.Delay, max(minDelay, int(f.FrameTime/(10*time.Millisecond))))
}

// GIF writes a still picture of a pattern.
func (f Frame) GIF(w io.Writer, p *pattern.Pattern) error {
	film := Film{Frame: f}
	film.Add(p.Cells)
	return film.Write(w)
}

// Write writes the frames, to be played in a loop.
func (f *Film) Write(w io.Writer) error { return gif.EncodeAll(w, &f.images) }
