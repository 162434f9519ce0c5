// Package chart draws line charts, as PNG, SVG or text. It is the only user of gonum/plot.
package chart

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
)

// A Chart shows one quantity against another. Its y axis starts at 0.
type Chart struct {
	Title, XLabel, YLabel string
	// Counts says that both axes count things, and that the points are too many to mark.
	Counts bool
	Lines  []Line
}

// A Line is some points, from left to right.
type Line struct {
	Name   string
	Points []Point
}

// A Point has a bar that reaches Error above and below it.
type Point struct{ X, Y, Error float64 }

// Len counts the points. With XY and YError it lets gonum read a line.
func (l Line) Len() int { return len(l.Points) }

// XY returns a point.
func (l Line) XY(i int) (x, y float64) { return l.Points[i].X, l.Points[i].Y }

// YError returns the reach of a point's bar.
func (l Line) YError(i int) (below, above float64) { return l.Points[i].Error, l.Points[i].Error }

// inks can be told apart by most people who are colour-blind.
var inks = []color.RGBA{
	{0x1f, 0x77, 0xd0, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff},
	{0xcc, 0x79, 0xa7, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x33, 0x33, 0x33, 0xff}, {0x56, 0xb4, 0xe9, 0xff},
}

var glyphs = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.CrossGlyph{}}

// Write draws the chart in a format, "png" or "svg".
func (c *Chart) Write(w io.Writer, format string) error {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = c.Title, c.XLabel, c.YLabel
	p.Title.TextStyle.Font.Variant, p.Title.Padding = "Sans", vg.Points(8)
	p.Legend.TextStyle.Font.Variant, p.Legend.Top = "Sans", true
	p.Legend.Padding, p.Legend.XOffs = vg.Points(4), vg.Points(-12)
	rules := plotter.NewGrid()
	rules.Vertical.Color, rules.Horizontal.Color = color.Gray{0xe4}, color.Gray{0xe4}
	p.Add(rules)
	for i, l := range c.Lines {
		if err := c.addLine(p, l, i); err != nil {
			return fmt.Errorf("the numbers are too large for a chart: %w", err)
		}
	}
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font.Variant, axis.Tick.Label.Font.Variant = "Sans", "Sans"
		axis.Tick.Marker = plot.TickerFunc(c.ticks)
	}
	least, legend := 1e-3, 0.0
	if c.Counts {
		least = 1
	}
	if len(c.Lines) > 1 {
		legend = min(0.06*float64(len(c.Lines)), 1)
	}
	p.Y.Min, p.Y.Max = 0, max(p.Y.Max*(1.05+legend), least)
	p.X.Max = max(p.X.Max+(p.X.Max-p.X.Min)*0.02, p.X.Min+least, p.X.Min*(1+1e-9))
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

func (c *Chart) addLine(p *plot.Plot, l Line, number int) error {
	line, dots, err := plotter.NewLinePoints(l)
	if err != nil {
		return err
	}
	ink := inks[number%len(inks)]
	line.Color, line.Width = ink, vg.Points(1.2)
	dots.Color, dots.Shape, dots.Radius = ink, glyphs[number%len(glyphs)], vg.Points(2)
	if p.Add(line); len(c.Lines) > 1 {
		p.Legend.Add(l.Name, line, dots)
	}
	if c.Counts && len(l.Points) > 1 {
		return nil
	}
	bars, err := plotter.NewYErrorBars(l)
	if err == nil {
		bars.Color = ink
		p.Add(bars, dots)
	}
	return err
}

// ticks marks round numbers.
func (c *Chart) ticks(least, greatest float64) (ticks []plot.Tick) {
	const most = 10
	step := math.Pow(10, math.Floor(math.Log10((greatest-least)/most)))
	if c.Counts {
		step = max(step, 1)
	}
	for _, factor := range []float64{2, 2.5, 2} { // to 2, 5 and 10 times the power
		if (greatest-least)/step > most {
			step *= factor
		}
	}
	for i := range most + 1 {
		value := (math.Ceil(least/step) + float64(i)) * step
		if value > greatest {
			break
		}
		label := humanize.Commaf(value)
		if value >= 1e10 || !c.Counts {
			label = strconv.FormatFloat(value, 'g', 10, 64)
		}
		ticks = append(ticks, plot.Tick{Value: value, Label: label})
	}
	return ticks
}
