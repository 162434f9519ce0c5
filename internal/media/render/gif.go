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
	film      gif.GIF
}

// Add adds a frame.
func (f *Film) Add(cells pattern.Cells) {
	const shortest = 2 // hundredths of a second; browsers slow down anything faster
	f.film.Image = append(f.film.Image, f.Image(cells))
	f.film.Delay = append(f.film.Delay, max(shortest, int(f.FrameTime/(10*time.Millisecond))))
}

// Write writes the frames, to be played in a loop.
func (f *Film) Write(w io.Writer) error { return gif.EncodeAll(w, &f.film) }
