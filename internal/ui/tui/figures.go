package tui

import (
	"context"
	"image"

	tea "charm.land/bubbletea/v2"

	"lifelab.example/life/identify"
	"lifelab.example/life/internal/media/figures"
)

// A verdict shows what becomes of the board, with its figures and the map of its cells' periods.
type verdict struct {
	identify.Verdict
	periods *figures.PeriodMap // or nil
	top     int                // the first row that is shown
}

func (u *ui) identify() {
	board := u.frame.Board
	u.inBackground("Identifying", func(ctx context.Context) (func(), error) {
		v, err := identify.Limits{MaxMemory: u.lab.MaxMemory() / 2}.Pattern(ctx, board)
		return func() {
			u.showMessage("")
			u.dialog = &verdict{Verdict: v, periods: figures.NewPeriodMap(v)}
		}, err
	})
}

func (v *verdict) update(u *ui, msg tea.Msg) { u.scrollOrClose(&v.top, msg) }

func (v *verdict) draw(u *ui, c *canvas) {
	const nameWidth = 17
	u.coverScreen(c)
	y := -v.top
	for _, line := range wrap(v.String(), u.size.X) {
		c.write(0, y, u.size.X, line, bold)
		y++
	}
	y++
	for _, row := range figures.Table(v.Verdict) {
		c.write(0, y, nameWidth, row.Name, faint)
		c.write(nameWidth, y, u.size.X, row.Value, plain)
		y++
	}
	if v.periods != nil {
		y = v.drawPeriods(u, c, y+1)
	}
	room := u.size.Y - 1
	isScrolled := v.top > 0
	if isScrolled && y < room { // it has gone past the end
		v.top = max(0, v.top+y-room)
		v.draw(u, c)
		return
	}
	c.clear(image.Rect(0, room, u.size.X, u.size.Y))
	c.write(0, room, u.size.X, closingHint(isScrolled || y > room), faint)
}

// drawPeriods draws the map's key and, beside it, the map. It returns the row after them.
func (v *verdict) drawPeriods(u *ui, c *canvas, top int) int {
	const keyWidth, marks = 28, "#O*+x%@&=$?~" // the marks are for a terminal without colour
	width := 2                                 // of a cell, in characters
	if keyWidth+width*v.periods.Width > u.size.X {
		width = 1
	}
	for i, l := range v.periods.Layers {
		mark, s := '█', style{Fg: l.RGBA}
		if !u.hasColour {
			mark, s = rune(marks[i%len(marks)]), plain
		}
		c.set(0, top+i, mark, s)
		c.write(2, top+i, keyWidth, l.Label, plain)
		for _, at := range l.Cells {
			for x := range width {
				c.set(keyWidth+width*at.X+x, top+at.Y, mark, s)
			}
		}
	}
	return top + max(len(v.periods.Layers), v.periods.Height)
}
