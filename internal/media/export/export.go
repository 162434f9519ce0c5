// Package export writes one generation of a pattern in any format, by the format's name.
package export

import (
	"fmt"
	"io"

	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
)

var textFormats = map[string]pattern.Format{
	"rle": pattern.RLE, "cells": pattern.Plaintext, "lif": pattern.Life105, "life": pattern.Life105,
	"life105": pattern.Life105, "life106": pattern.Life106, "mc": pattern.Macrocell,
}

// A Format is a kind of file that can be written.
type Format struct {
	Name       string   // as --format and the page's route take it
	Title      string   // for a menu
	Extensions []string // without the dot, the usual one first
	IsPicture  bool
}

// Formats lists them, in the order of a menu.
func Formats() []Format {
	return []Format{
		{"rle", "RLE", []string{"rle"}, false},
		{"cells", "Plaintext", []string{"cells"}, false},
		{"life105", "Life 1.05", []string{"lif", "life"}, false},
		{"life106", "Life 1.06", nil, false},
		{"mc", "Macrocell", []string{"mc"}, false},
		{"png", "PNG", []string{"png"}, true},
		{"svg", "SVG", []string{"svg"}, true},
		{"gif", "GIF", []string{"gif"}, true},
	}
}

// IsText reports whether a format is one that patterns can be read from.
func IsText(format string) bool {
	_, ok := textFormats[format]
	return ok
}

// IsPicture reports whether a format is png, svg or gif.
func IsPicture(format string) bool { return format == "png" || format == "svg" || format == "gif" }

// Write writes a pattern. Only a picture needs the frame.
func Write(w io.Writer, p *pattern.Pattern, format string, frame render.Frame) error {
	switch {
	case IsText(format):
		return pattern.Write(w, p, textFormats[format])
	case format == "png":
		return frame.PNG(w, p)
	case format == "svg":
		return frame.SVG(w, p)
	case format == "gif":
		film := render.Film{Frame: frame}
		film.Add(p.Cells)
		return film.Write(w)
	}
	return fmt.Errorf("there is no format %q", format)
}
