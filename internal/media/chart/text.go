package chart

import (
	"fmt"
	"math"
	"strings"
)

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
