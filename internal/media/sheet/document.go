package sheet

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/notation"
)

// A Format is a kind of file, named as its extension is.
type Format string

// A PDF holds any number of pages, and the others one.
const (
	PDF Format = "pdf"
	SVG Format = "svg"
	PNG Format = "png"
)

// A Paper is a size of page.
type Paper struct{ width, height float64 }

// The sizes of paper.
var (
	A4     = Paper{210, 297}
	Letter = Paper{215.9, 279.4}
)

func (p Paper) size() (width, height vg.Length) {
	return vg.Length(p.width) * vg.Millimeter, vg.Length(p.height) * vg.Millimeter
}

// Options say how sheets are printed.
type Options struct {
	Format    Format
	Paper     Paper
	IsKey     bool // every grid is filled in, with births and deaths marked
	Title     string
	Footnote  string
	MaxMemory int64
}

// A Document is sheets laid out on pages. Each sheet starts a new page, and a key has the same pages as its sheet.
type Document struct {
	Warnings []string

	format          Format
	paper           Paper
	isKey           bool
	title, footnote string
	pages           []page
}

const defaultTitle = "Work out the generations"

// NewDocument lays out one or more sheets that have the same rule.
func NewDocument(sheets []*Sheet, o Options) (*Document, error) {
	d := &Document{format: o.Format, paper: o.Paper, isKey: o.IsKey, title: cleanTitle(o.Title), footnote: o.Footnote}
	if i := strings.IndexFunc(d.title, func(r rune) bool { return !canSet(r) }); i >= 0 && o.Format != SVG {
		d.Warnings = append(d.Warnings, fmt.Sprintf("the title %q is left out: a .%s has Latin, Greek and Cyrillic letters, and not %.1q; give another --title, or write an .svg, which takes any script",
			d.title, o.Format, d.title[i:]))
		d.title = ""
	}
	d.title = cmp.Or(d.title, defaultTitle)
	if r := sheets[0].Rule; !isToldInFull(r) {
		d.Warnings = append(d.Warnings, fmt.Sprintf("a few sentences cannot tell all of the rule %.60s; hand out its definition with the sheet", r))
	}
	cells := 0
	for i, s := range sheets {
		d.pages = append(d.pages, s.layOut(i+1)...)
		cells += len(s.Generations) * s.Width * s.Height
	}
	const cellBytes = 100 // a PDF is held in memory until its last page is drawn
	if err := budget.OrDefault(o.MaxMemory).Check("printing the sheets", float64(cells)*cellBytes); err != nil {
		return nil, fmt.Errorf("%w; fewer copies or generations need less", err)
	}
	return d, nil
}

// cleanTitle returns a title as one short line, with accents joined to their letters.
func cleanTitle(title string) string {
	title = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) {
			return ' '
		}
		return r
	}, norm.NFC.String(notation.Printable(title)))
	return shorten(strings.Join(strings.Fields(title), " "), 100)
}

// Mark returns what is printed on a sheet and on its key, to match them: the number of the copy, from 1, and the sheet's code.
func Mark(copyNumber int, s *Sheet) string { return fmt.Sprintf("%d-%s", copyNumber, s.Code()) }

// Pages returns the number of pages.
func (d *Document) Pages() int { return len(d.pages) }

// Files returns how many files the document takes: one as PDF, and otherwise one for each page.
func (d *Document) Files() int {
	if d.format == PDF {
		return 1
	}
	return len(d.pages)
}

// Write writes one of the files, counted from 0. The same document always gives the same bytes.
func (d *Document) Write(w io.Writer, file int) error {
	switch d.format {
	case SVG:
		return d.writeSVG(w, d.pages[file])
	case PNG:
		return d.writePNG(w, d.pages[file])
	}
	return d.writePDF(w)
}

func (d *Document) writeSVG(w io.Writer, pg page) error {
	width, height := d.paper.size()
	c := vgsvg.New(width, height)
	p := pen{c, d.paper, true}
	p.fill(color.White, vg.Rectangle{Max: vg.Point{X: width, Y: height}}.Path())
	d.draw(p, pg)
	var file bytes.Buffer
	if _, err := c.WriteTo(&file); err != nil {
		return err
	}
	const family = `style="font-family:Liberation Sans` // Arial and Helvetica have the same widths
	_, err := io.WriteString(w, strings.ReplaceAll(file.String(), family, family+",Arial,Helvetica,sans-serif"))
	return err
}

const pngDPI = 200

func (d *Document) writePNG(w io.Writer, pg page) error {
	c := vgimg.NewWith(vgimg.UseWH(d.paper.size()), vgimg.UseDPI(pngDPI))
	d.draw(pen{c, d.paper, false}, pg)
	grey := image.NewGray(c.Image().Bounds())
	draw.Draw(grey, grey.Rect, c.Image(), image.Point{}, draw.Src)
	return png.Encode(w, grey)
}
