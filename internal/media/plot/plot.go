// Package plot draws a chart as PNG or SVG, with gonum/plot.
package plot

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"strconv"

	"github.com/dustin/go-humanize"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"lifelab.example/life/internal/media/chart"
)

// points lets gonum read a line.
type points []chart.Point

func (p points) Len() int                            { return len(p) }
func (p points) XY(i int) (x, y float64)             { return p[i].X, p[i].Y }
func (p points) YError(i int) (below, above float64) { return p[i].Error, p[i].Error }

// lineColors can be told apart by most people who are colour-blind.
var lineColors = []color.RGBA{
	{0x1f, 0x77, 0xd0, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff},
	{0xcc, 0x79, 0xa7, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x33, 0x33, 0x33, 0xff}, {0x56, 0xb4, 0xe9, 0xff},
}

var glyphs = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.CrossGlyph{}}

func init() { plot.DefaultFont.Variant = "Sans" }

// Write draws a chart in a format, "png" or "svg".
func Write(w io.Writer, c *chart.Chart, format string) error {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = c.Title, c.XLabel, c.YLabel
	p.Title.Padding = vg.Points(8)
	p.Legend.Top = true
	p.Legend.Padding, p.Legend.XOffs = vg.Points(4), vg.Points(-12)
	gridLines := plotter.NewGrid()
	gridLines.Vertical.Color, gridLines.Horizontal.Color = color.Gray{0xe4}, color.Gray{0xe4}
	p.Add(gridLines)
	for i, l := range c.Lines {
		if err := addLine(p, c, l, i); err != nil {
			return fmt.Errorf("the numbers are too large for a chart (%w); a CSV file holds numbers of any size", err)
		}
	}
	ticks := plot.TickerFunc(func(low, high float64) []plot.Tick { return roundTicks(low, high, c.Counts) })
	p.X.Tick.Marker, p.Y.Tick.Marker = ticks, ticks
	minSpan := 1e-3 // of either axis
	if c.Counts {
		minSpan = 1
	}
	legend := 0.0 // the room that is left for it above the lines
	if len(c.Lines) > 1 {
		legend = min(0.06*float64(len(c.Lines)), 1)
	}
	p.Y.Min, p.Y.Max = 0, max(p.Y.Max*(1.05+legend), minSpan)
	p.X.Max = max(p.X.Max+(p.X.Max-p.X.Min)*0.02, p.X.Min+minSpan, p.X.Min*(1+1e-9))
	picture, err := draw.NewFormattedCanvas(9*vg.Inch, 5*vg.Inch, format)
	if err != nil {
		return err
	}
	const margin = vg.Inch / 6
	whole := draw.New(picture)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	p.Draw(draw.Crop(whole, margin, -margin, margin, -margin))
	_, err = picture.WriteTo(w)
	return err
}

func addLine(p *plot.Plot, c *chart.Chart, l chart.Line, number int) error {
	line, dots, err := plotter.NewLinePoints(points(l.Points))
	if err != nil {
		return err
	}
	lineColor := lineColors[number%len(lineColors)]
	line.Color, line.Width = lineColor, vg.Points(1.2)
	dots.Color, dots.Shape, dots.Radius = lineColor, glyphs[number%len(glyphs)], vg.Points(2)
	p.Add(line)
	if len(c.Lines) > 1 {
		p.Legend.Add(l.Name, line, dots)
	}
	if c.Counts && len(l.Points) > 1 {
		return nil
	}
	bars, err := plotter.NewYErrorBars(points(l.Points))
	if err == nil {
		bars.Color = lineColor
		p.Add(bars, dots)
	}
	return err
}

// roundTicks marks an axis at round numbers, and only at whole ones if it counts things.
func roundTicks(least, greatest float64, counts bool) (ticks []plot.Tick) {
	const maxTicks = 10
	step := math.Pow(10, math.Floor(math.Log10((greatest-least)/maxTicks)))
	if counts {
		step = max(step, 1)
	}
	for _, factor := range []float64{2, 2.5, 2} { // to 2, 5 and 10 times the power
		if (greatest-least)/step > maxTicks {
			step *= factor
		}
	}
	for i := range maxTicks + 1 {
		value := (math.Ceil(least/step) + float64(i)) * step
		if value > greatest {
			break
		}
		label := humanize.Commaf(value)
		if value >= 1e10 || !counts {
			label = strconv.FormatFloat(value, 'g', 10, 64)
		}
		ticks = append(ticks, plot.Tick{Value: value, Label: label})
	}
	return ticks
}
