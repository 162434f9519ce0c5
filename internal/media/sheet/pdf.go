package sheet

import (
	"bytes"
	"image/color"
	"io"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

func (d *Document) writePDF(w io.Writer) error {
	width, height := d.paper.size()
	file := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	file.SetTitle(d.title, true)
	// Without these three, the bytes would depend on the clock and on the order of maps.
	file.SetCreationDate(time.Unix(0, 0).UTC())
	file.SetModificationDate(time.Unix(0, 0).UTC())
	file.SetCatalogSort(true)
	for _, s := range []style{body, heading} {
		face := s.face()
		var source bytes.Buffer
		if _, err := face.Face.WriteSourceTo(nil, &source); err != nil {
			return err
		}
		file.AddUTF8FontFromBytes(face.Name(), "", source.Bytes())
	}
	for _, pg := range d.pages {
		file.AddPage()
		d.draw(pen{pdfCanvas{file, height}, d.paper, false}, pg)
	}
	return file.Output(w)
}

// A pdfCanvas draws on the current page of a PDF. It stands in for vgpdf, which garbles
// all text but ASCII, fails on bold type, and puts the time of day in the file.
type pdfCanvas struct {
	file   *fpdf.Fpdf
	height vg.Length
}

func (c pdfCanvas) SetColor(ink color.Color) {
	grey := int(color.GrayModel.Convert(ink).(color.Gray).Y)
	c.file.SetDrawColor(grey, grey, grey)
	c.file.SetFillColor(grey, grey, grey)
}

func (c pdfCanvas) SetLineWidth(width vg.Length) { c.file.SetLineWidth(width.Points()) }
func (c pdfCanvas) Stroke(path vg.Path)          { c.paint(path, "D") }
func (c pdfCanvas) Fill(path vg.Path)            { c.paint(path, "F") }

func (c pdfCanvas) paint(path vg.Path, operation string) {
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			c.file.MoveTo(c.place(part.Pos))
		case vg.LineComp:
			c.file.LineTo(c.place(part.Pos))
		case vg.CloseComp:
			c.file.ClosePath()
		}
	}
	c.file.DrawPath(operation)
}

func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.file.SetFont(face.Name(), "", face.Font.Size.Points())
	x, y := c.place(at)
	c.file.Text(x, y, text)
}

// place returns a point as fpdf takes it, with y downwards.
func (c pdfCanvas) place(at vg.Point) (x, y float64) {
	return at.X.Points(), (c.height - at.Y).Points()
}
