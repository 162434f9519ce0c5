// Package export writes one generation of a pattern in any format, by the format's
// name. Its list of formats is package pattern's table, and then the pictures.
package export

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// A Format is a kind of file that can be written.
type Format struct {
	Name          string   // as --format and the page's route take it
	Title         string   // for a menu
	Extensions    []string // without the dot, the usual one first
	IsPicture     bool
	IsBinary      bool // so it cannot be shown on a terminal
	keepsComments bool
	write         func(render.Frame, io.Writer, *pattern.Pattern) error
}

// Formats lists every format that can be written, in the order of a menu.
func Formats() (all []Format) {
	for _, f := range pattern.Formats() {
		if f.Writable {
			write := func(_ render.Frame, w io.Writer, p *pattern.Pattern) error { return pattern.Write(w, p, f.Format) }
			all = append(all, Format{f.Name, strings.ToUpper(f.Title[:1]) + f.Title[1:], f.Extensions, false, f.Binary, f.Format <= pattern.Macrocell || f.Format == pattern.RLE3, write})
		}
	}
	return append(all,
		Format{"png", "PNG", []string{"png"}, true, true, false, render.Frame.PNG},
		Format{"svg", "SVG", []string{"svg"}, true, false, false, render.Frame.SVG},
		Format{"gif", "GIF", []string{"gif"}, true, true, false, render.Frame.GIF})
}

// Find returns the format that has a name or an extension, in lower case. If none has, it is the zero Format.
func Find(name string) Format {
	for _, f := range Formats() {
		if f.Name == name || slices.Contains(f.Extensions, name) {
			return f
		}
	}
	return Format{}
}

// IsPicture reports whether a name or an extension is that of a picture's format.
func IsPicture(format string) bool { return Find(format).IsPicture }

// Write writes a pattern in the format that has a name or an extension. Only a picture needs the frame.
func Write(w io.Writer, p *pattern.Pattern, format string, frame render.Frame) error {
	if f := Find(format); f.Name != "" {
		return f.write(frame, w, p)
	}
	return fmt.Errorf("there is no format %q", format)
}

// Warning returns what to tell someone who saves a pattern in a format, or "".
func Warning(p *pattern.Pattern, format string) string {
	if p.Rule.Grid().Depth() > 0 && Find(format).Name == "rle" {
		return "three dimensions are written as RLE3, which Golly opens only if the name ends in .rle3"
	}
	if ranged, ok := law.Of(p.Rule).Kind.(*law.Ranged); ok && !ranged.Anchored && Find(format).Name == "mc" {
		return "Golly opens no macrocell file under a Larger than Life rule; for Golly, save it as RLE"
	}
	if f := Find(format); p.Chance != nil && !f.IsPicture && !f.keepsComments {
		return "this format has no place for the generation and the chance (" + p.Chance.String() + "); to go on from here, save it as RLE"
	}
	return parityWarning(p, Find(format))
}

// Bytes returns about how much memory writing a pattern in a format takes, the pattern's own included. It is 0 for
// the formats that need next to nothing more, and for pictures, whose size is their frame's.
func Bytes(p *pattern.Pattern, format string) float64 {
	switch f := Find(format); {
	case f.IsPicture || f.Name == "rle" || f.Name == "life106":
		return 0
	case f.Name == "mc" || f.Name == "life105": // these cut the tree afresh, along their own lines
		tree := quad.Tree(p.Cells)
		all := float64(tree.Bytes())
		branches := max(all-float64(tree.LeafCount())*quad.PlaneBytes, 0)
		return 2*all + 2*branches // a branch is small beside its entries in the writer's maps
	}
	// The others hold a row, as states and as text. A wider one than this they refuse themselves.
	const perCell, maxWidth = 8, 1 << 31
	width, _ := p.Rule.Grid().Size()
	if box := p.Cells.Bounds(); !box.Empty() && (width == 0 || Find(format).Name == "cells") && box.Width.IsInt64() {
		width = box.Width.Int64()
	}
	if width > maxWidth {
		return 0
	}
	return perCell * float64(width)
}

// Readable lists, for a sentence, the formats that can be read, but for those with the
// given names: "RLE, plaintext, Life 1.05 and 1.06, macrocell", and so on.
func Readable(except ...string) string {
	var titles []string
	for _, f := range pattern.Formats() {
		if !slices.Contains(except, f.Name) && !slices.Contains(titles, f.Title) {
			titles = append(titles, f.Title)
		}
	}
	return strings.Replace(english.WordSeries(titles, "and"), "Life 1.05, Life", "Life 1.05 and", 1)
}
