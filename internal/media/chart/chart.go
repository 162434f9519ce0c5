// Package chart holds line charts as data, and draws them as text. Package plot draws them as pictures.
package chart

import (
	"fmt"
	"math"
	"strings"
)

// A Chart shows one quantity against another. Its y axis starts at 0.
type Chart struct {
	Title, XLabel, YLabel string
	// Counts says that both axes count things, and that the points are too many to mark.
	Counts bool
	Lines  []Line
}

// A Line is a series of points, from left to right.
type Line struct {
	Name   string
	Points []Point
}

// A Point has a bar that reaches Error above and below it.
type Point struct{ X, Y, Error float64 }

// Text draws the chart's points in characters, with a mark for each line.
func (c *Chart) Text(width, height int) (rows []string) {
	const marks = "*o+x#@%&"
	left, right, top := math.Inf(1), math.Inf(-1), 0.0
	for _, l := range c.Lines {
		for _, p := range l.Points {
			left, right, top = min(left, p.X), max(right, p.X), max(top, p.Y)
		}
	}
	if right <= left || top == 0 || len(c.Lines) > len(marks) {
		return nil
	}
	canvas := []byte(strings.Repeat(" ", width*height))
	for i, l := range c.Lines {
		for _, p := range l.Points {
			x, y := math.Round((p.X-left)/(right-left)*float64(width-1)), math.Round((1-p.Y/top)*float64(height-1))
			canvas[int(y)*width+int(x)] = marks[i]
		}
	}
	rows = append(rows, c.YLabel)
	for y := range height {
		label := ""
		if y == 0 || y == height-1 || 2*y == height-1 {
			label = fmt.Sprintf("%.3g", top*(1-float64(y)/float64(height-1)))
		}
		rows = append(rows, strings.TrimRight(fmt.Sprintf("%8s |%s", label, canvas[y*width:][:width]), " "))
	}
	first, last := fmt.Sprintf("%.3g", left), fmt.Sprintf("%.3g", right)
	gap := max(width-len(first)-len(last)-len(c.XLabel), 2)
	rows = append(rows, fmt.Sprintf("%9s+%s", "", strings.Repeat("-", width)), fmt.Sprintf("%10s%s%*s%s%*s%s", "", first, gap/2, "", c.XLabel, gap-gap/2, "", last))
	for i, l := range c.Lines {
		if len(c.Lines) > 1 {
			rows = append(rows, fmt.Sprintf("%10s%c %s", "", marks[i], l.Name))
		}
	}
	return rows
}
