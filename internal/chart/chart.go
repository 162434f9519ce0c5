// Package chart draws line charts, as PNG or SVG. It is the only user of gonum/plot.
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

// A Line is a chart of one quantity against another.
type Line struct {
	Title, XLabel, YLabel string
	Points                plotter.XYs
}

// Add adds a point at the end of the line.
func (l *Line) Add(x, y float64) { l.Points = append(l.Points, plotter.XY{X: x, Y: y}) }

// Write draws the chart in a format, "png" or "svg". The y axis starts at 0.
func (l *Line) Write(w io.Writer, format string) error {
	line, dots, err := plotter.NewLinePoints(l.Points)
	if err != nil {
		return fmt.Errorf("the numbers are too large for a chart: %w", err)
	}
	line.Color, line.Width = color.RGBA{0x1f, 0x77, 0xd0, 0xff}, vg.Points(1.2)
	rules := plotter.NewGrid()
	rules.Vertical.Color, rules.Horizontal.Color = color.Gray{0xe4}, color.Gray{0xe4}

	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = l.Title, l.XLabel, l.YLabel
	p.Title.TextStyle.Font.Variant, p.Title.Padding = "Sans", vg.Points(8)
	p.Add(rules, line)
	if len(l.Points) == 1 {
		p.Add(dots)
	}
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font.Variant, axis.Tick.Label.Font.Variant = "Sans", "Sans"
		axis.Tick.Marker = plot.TickerFunc(wholeTicks)
	}
	p.Y.Min, p.Y.Max = 0, max(p.Y.Max*1.05, 1)
	p.X.Max = max(p.X.Max+(p.X.Max-p.X.Min)*0.02, p.X.Min+1, p.X.Min*(1+1e-9))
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

// wholeTicks marks round whole numbers, since both axes count things.
func wholeTicks(least, greatest float64) (ticks []plot.Tick) {
	const most = 8
	step := max(1, math.Pow(10, math.Floor(math.Log10((greatest-least)/most))))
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
		if value >= 1e10 {
			label = strconv.FormatFloat(value, 'g', 10, 64)
		}
		ticks = append(ticks, plot.Tick{Value: value, Label: label})
	}
	return ticks
}
