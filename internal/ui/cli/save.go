package cli

import (
	"compress/gzip"
	"context"
	"fmt"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/atomicfile"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/media/chart"
	"lifelab.example/life/internal/media/export"
	"lifelab.example/life/internal/media/plot"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
)

const formatHelp = `The extension names the format: .rle, .cells, .lif or .mc, each also with .gz, or
a picture as .png, .svg or .gif. A FILE of - is RLE on standard output.`

// saveFlags say how a pattern is written.
type saveFlags struct {
	format string
	style  render.Style
}

const (
	defaultPictureSide = 1024
	maxPictureSide     = 16384
)

func (f *saveFlags) add(c *cobra.Command) {
	colour := func(target **color.RGBA) parsedValue[*color.RGBA] { return optional(target, render.ParseColor) }
	flags := c.Flags()
	flags.StringVar(&f.format, "format", "", "write this `FORMAT` whatever the extension: rle, cells, life105, life106, mc, png, svg or gif")
	flags.Var(parsed(&f.style.CellSize, notation.Between(1, 256)), "cell-size", "in a picture, a cell's side in `PIXELS` (default: up to 16, to fit)")
	flags.Var(parsed(&f.style.MaxSide, notation.Between(16, maxPictureSide)), "picture-size", "a picture's longest side, at most, in `PIXELS` (default 1024)")
	flags.Var(colour(&f.style.Live), "foreground", "in a picture, the `COLOUR` of live cells, such as teal or #0088cc")
	flags.Var(colour(&f.style.Dead), "background", "in a picture, the `COLOUR` of dead cells")
	complete(c, "format", "rle", "cells", "life105", "life106", "mc", "png", "svg", "gif")
}

// A target is a file to be written, or standard output if its path is "-".
type target struct {
	path, format string
	gzipped      bool
}

// target checks, before any long work, that a pattern can be saved to a path.
func (f *saveFlags) target(path string) (target, error) {
	stem, gzipped := strings.CutSuffix(strings.ToLower(path), ".gz")
	t := target{path, strings.TrimPrefix(filepath.Ext(stem), "."), gzipped}
	if f.format != "" {
		t.format = strings.ToLower(f.format)
	} else if path == "-" {
		t.format = "rle"
	}
	if !export.IsText(t.format) && !export.IsPicture(t.format) {
		if f.format != "" {
			return t, usagef("--format %s is not one of rle, cells, life105, life106, mc, png, svg and gif", f.format)
		}
		return t, usagef("cannot tell what to write in %s: end its name with .rle, .cells, .lif, .mc, .png, .svg or .gif", path)
	}
	return t, t.check()
}

func (t target) check() error {
	if t.path == "-" {
		return nil
	}
	return atomicfile.Check(t.path)
}

// checkOutputs finds, before any long work, paths that cannot be written or that clash. Some may be "".
func (a *app) checkOutputs(flags string, paths ...string) error {
	seen := map[string]bool{}
	for _, path := range paths {
		if path == "" {
			continue
		} else if path == "-" && a.json {
			return usagef("--json prints nothing else on standard output, so name a file in place of -")
		} else if err := (target{path: path}).check(); err != nil {
			return err
		}
		if path = canonicalPath(path); seen[path] {
			return usagef("%s must name different files", flags)
		}
		seen[path] = true
	}
	return nil
}

// partial returns where a result goes. One that Ctrl-C has cut short does not replace a file.
func (a *app) partial(ctx context.Context, path string) string {
	if ctx.Err() == nil || path == "" || path == "-" {
		return path
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		path = filepath.Join(filepath.Dir(path), "partial-"+filepath.Base(path))
	}
	a.note("life: %s gets only what was done before Ctrl-C", path)
	return path
}

// canonicalPath gives two names of one file the same text, as far as it can.
func canonicalPath(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	return path
}

// plotFormat returns the format that a chart's path names.
func plotFormat(path string) (string, error) {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if path != "" && format != "png" && format != "svg" {
		return "", usagef("--plot writes a .png or a .svg, not %s", path)
	}
	return format, nil
}

func (a *app) writeChart(ctx context.Context, path string, c *chart.Chart) error {
	format, err := plotFormat(path)
	if err != nil {
		return err
	}
	return a.write(ctx, target{path: path}, func(w io.Writer) error { return plot.Write(w, c, format) })
}

// write gives fill the target to write to, until ctx is done.
func (a *app) write(ctx context.Context, t target, fill func(io.Writer) error) error {
	if t.path == "-" && terminalWidth(a.out) > 0 {
		if t.format == "png" || t.format == "gif" {
			return usagef("a %s cannot be shown on a terminal; name a file", strings.ToUpper(t.format))
		}
		var text strings.Builder
		err := fill(cancellable{ctx, &text})
		if err == nil {
			_, err = io.WriteString(a.out, notation.Printable(text.String()))
		}
		return err
	}
	if t.path == "-" {
		return fill(cancellable{ctx, a.out})
	}
	return atomicfile.Write(t.path, func(w io.Writer) error {
		if !t.gzipped {
			return fill(cancellable{ctx, w})
		}
		packed := gzip.NewWriter(w)
		if err := fill(cancellable{ctx, packed}); err != nil {
			return err
		}
		return packed.Close()
	})
}

type cancellable struct {
	ctx context.Context
	w   io.Writer
}

func (c cancellable) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(p)
}

// save writes one generation of a pattern.
func (a *app) save(ctx context.Context, t target, flags *saveFlags, p *pattern.Pattern) (err error) {
	var frame render.Frame
	if export.IsPicture(t.format) {
		if frame, err = a.frame(flags, p, p.Cells.Bounds(), 1); err != nil {
			return err
		}
	}
	return a.write(ctx, t, func(w io.Writer) error { return export.Write(w, p, t.format, frame) })
}

// frame frames a box of the pattern's plane, for some pictures that will be in memory together.
func (a *app) frame(flags *saveFlags, p *pattern.Pattern, box grid.Box, pictures float64) (render.Frame, error) {
	style := flags.style
	if style.MaxSide == 0 {
		style.MaxSide = defaultPictureSide
		// A cell size that was asked for wins over a picture size that was not.
		if roomy := (render.Style{CellSize: style.CellSize, MaxSide: maxPictureSide}); style.CellSize > 0 && render.NewFrame(box, p.Rule, roomy).CellSize() == style.CellSize {
			style.MaxSide = maxPictureSide
		}
	}
	frame := render.NewFrame(box, p.Rule, style)
	width, height := frame.Size()
	if style.CellSize > 0 && frame.CellSize() != style.CellSize {
		a.warn("the cells are smaller than --cell-size asks, so that the picture fits in %d pixels", style.MaxSide)
	}
	if err := budget.Bytes(a.maxMemory).Check("the picture", float64(width)*float64(height)*(pictures+1)); err != nil {
		return frame, fmt.Errorf("%w; a smaller --picture-size, or fewer frames, needs less", err)
	}
	return frame, nil
}
