package cli

import (
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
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
	"lifelab.example/life/picture"
	"lifelab.example/life/rule"
)

// formatNames are the values of --format. The extensions are each format's usual one, with its dot.
var formatNames, patternExtensions, pictureExtensions = func() (names, patterns, pictures []string) {
	for _, f := range export.Formats() {
		names = append(names, f.Name)
		if f.IsPicture {
			pictures = append(pictures, "."+f.Extensions[0])
		} else if len(f.Extensions) > 0 {
			patterns = append(patterns, "."+f.Extensions[0])
		}
	}
	return names, patterns, pictures
}()

var (
	anyExtension = english.WordSeries(slices.Concat(patternExtensions, pictureExtensions), "or")
	formatHelp   = fmt.Sprintf(`The extension names the format: %s, each also with .gz, or
a picture as %s. A FILE of - is RLE on standard output.`, english.WordSeries(patternExtensions, "or"), english.WordSeries(pictureExtensions, "or"))
)

// saveFlags say how a pattern is written.
type saveFlags struct {
	format string
	style  picture.Style
}

func (f *saveFlags) add(c *cobra.Command) {
	flags := c.Flags()
	flags.StringVar(&f.format, "format", "", "write this `FORMAT` whatever the extension: "+english.WordSeries(formatNames, "or"))
	flags.Var(parsed(&f.style.CellSize, notation.Between(1, 256)), "cell-size", "in a picture, a cell's side in `PIXELS` (default: up to 16, to fit)")
	flags.Var(parsed(&f.style.MaxSide, notation.Between(16, picture.MaxSide)), "picture-size", "a picture's longest side, at most, in `PIXELS` (default 1024)")
	flags.Var(parsed(&f.style.Live, parseColor), "foreground", "in a picture, the `COLOUR` of live cells, such as teal or #0088cc")
	flags.Var(parsed(&f.style.Dead, parseColor), "background", "in a picture, the `COLOUR` of dead cells")
	flags.Var(optional(&f.style.Angle, parseAngle), "angle", "in a picture of three dimensions, look from `RIGHT,UP` degrees (default 32,22)")
	complete(c, "format", formatNames...)
}

func parseColor(text string) (color.Color, error) { return render.ParseColor(text) }

// A target is a file to be written, or standard output if its path is "-".
type target struct {
	path, format string
	gzipped      bool
}

// checkedTarget checks, before any long work, that a pattern can be saved to a path.
func (f *saveFlags) checkedTarget(path string) (target, error) {
	stem, gzipped := strings.CutSuffix(strings.ToLower(path), ".gz")
	t := target{path, strings.TrimPrefix(filepath.Ext(stem), "."), gzipped}
	if f.format != "" {
		t.format = strings.ToLower(f.format)
	} else if path == "-" {
		t.format = "rle"
	}
	switch isKnown := export.Find(t.format).Name != ""; {
	case !isKnown && f.format != "":
		return t, usagef("--format %s is not one of %s", f.format, english.WordSeries(formatNames, "and"))
	case !isKnown:
		return t, usagef("cannot tell what to write in %s: end its name with %s", path, anyExtension)
	case path == "-":
		return t, nil
	}
	return t, atomicfile.Check(path)
}

// checkOutputs finds, before any long work, paths that cannot be written or that clash. Some may be "".
func (a *app) checkOutputs(flags string, paths ...string) error {
	seen := map[string]bool{}
	for _, path := range paths {
		switch {
		case path == "":
			continue
		case path != "-":
			if err := atomicfile.Check(path); err != nil {
				return err
			}
		case a.json:
			return usagef("--json prints nothing else on standard output, so name a file in place of -")
		}
		path = canonicalPath(path)
		if seen[path] {
			return usagef("%s must name different files", flags)
		}
		seen[path] = true
	}
	return nil
}

// partialPath returns the path to write a result to. After Ctrl-C it says that the result is
// cut short, and puts "partial-" before the name of a file that would be replaced.
func (a *app) partialPath(ctx context.Context, path string) string {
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

// plotFormat returns "png" or "svg", as a chart's path asks, or "" for an empty path.
func plotFormat(path string) (string, error) { return pngOrSVG("--plot", path) }

// pngOrSVG is plotFormat for the path of any flag.
func pngOrSVG(flag, path string) (string, error) {
	format := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if path != "" && format != "png" && format != "svg" {
		return "", usagef("%s writes a .png or a .svg, not %s", flag, path)
	}
	return format, nil
}

func (a *app) writeChart(ctx context.Context, path string, c *chart.Chart) error {
	format, _ := plotFormat(path) // the path was checked before the work began
	return a.write(ctx, target{path: path}, func(w io.Writer) error { return plot.Write(w, c, format) })
}

// write calls fill with a writer for the target, which fails once ctx is done. What goes to
// a terminal loses its control characters, and a file is replaced only if all goes well.
func (a *app) write(ctx context.Context, t target, fill func(io.Writer) error) error {
	if t.path == "-" && terminalWidth(a.out) > 0 {
		if export.Find(t.format).IsBinary {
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

// A cancellable is a writer that fails once its context is done.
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
	if t.path == "-" && t.format == "rle" && p.Rule.Grid().Depth() > 0 {
		t.format = "rle3"
	}
	if warning := export.Warning(p, t.format); warning != "" {
		a.warn("%s", warning)
	}
	if err := budget.Bytes(a.maxMemory).Check("writing this format", export.Bytes(p, t.format)); err != nil {
		return fmt.Errorf("%w; RLE needs less", err)
	}
	var frame render.Frame
	if export.IsPicture(t.format) {
		if frame, err = a.pictureFrame(flags, p.Rule, p.Cells.Bounds(), 1); err != nil {
			return err
		}
	}
	return a.write(ctx, t, func(w io.Writer) error { return export.Write(w, p, t.format, frame) })
}

// pictureFrame lays out pictures of a box of cells, and checks that so many of them fit in memory together.
func (a *app) pictureFrame(flags *saveFlags, r *rule.Rule, box grid.Box, pictures float64) (render.Frame, error) {
	style := flags.style
	frame := render.Frame(picture.NewFrame(box, r, style))
	width, height := frame.Size()
	if style.CellSize > 0 && frame.CellSize() != style.CellSize {
		a.warn("the cells are smaller than --cell-size asks, so that the picture fits in %d pixels", cmp.Or(style.MaxSide, picture.DefaultSide))
	}
	if err := budget.Bytes(a.maxMemory).Check("the picture", float64(width)*float64(height)*(pictures+1)); err != nil {
		return frame, fmt.Errorf("%w; a smaller --picture-size, or fewer frames, needs less", err)
	}
	return frame, nil
}
