package sheet

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"lifelab.example/life/internal/model/law"
)

// Everything is black or white, so that a photocopy loses nothing. These are the thicknesses of lines.
const thin, thick = 0.15, 0.45

func (d *Document) draw(p pen, pg page) {
	d.drawHeadAndFoot(p, pg)
	top := headHeight
	if pg.number == 1 {
		top = p.drawInstructions(pg.sheet)
	}
	p.drawLegend(top, legend(law.Of(pg.sheet.Rule), d.isKey))
	for _, g := range pg.grids {
		p.drawGrid(pg.sheet, g)
		if d.isKey || g.generation == 0 {
			p.drawCells(pg.sheet, g)
		}
	}
}

// drawHeadAndFoot draws what every page has, so that loose pages can be sorted.
func (d *Document) drawHeadAndFoot(p pen, pg page) {
	const markWidth, markHeight, nameLine = 42.0, 8.0, 17.0
	p.text(titleStyle, 0, 6, flushLeft, titleStyle.clip(d.title, areaWidth-markWidth-gridGap))
	p.stroke(color.Black, thick, p.rectangle(areaWidth-markWidth, 0, markWidth, markHeight))
	p.text(heading, areaWidth-markWidth/2, (markHeight+heading.digitHeight())/2, centred, "Sheet "+Mark(pg.copy, pg.sheet))
	if d.isKey {
		p.text(titleStyle, 0, nameLine, flushLeft, "Answer key")
	} else {
		p.text(heading, 0, nameLine, flushLeft, "Name")
		p.stroke(color.Black, thin, p.line(labelWidth, nameLine+0.5, areaWidth-markWidth-gridGap-labelWidth, 0))
		p.text(heading, areaWidth-markWidth, nameLine, flushLeft, "Date")
		p.stroke(color.Black, thin, p.line(areaWidth-markWidth+10, nameLine+0.5, markWidth-10, 0))
	}
	if d.footnote != "" {
		p.text(small, 0, areaHeight, flushLeft, d.footnote)
	}
	p.text(small, areaWidth, areaHeight, flushRight, fmt.Sprintf("Page %d of %d", pg.number, pg.count))
}

// drawInstructions returns where they end.
func (p pen) drawInstructions(s *Sheet) float64 {
	lines, bottom := s.instructionLines()
	for _, line := range lines {
		if line.label != "" {
			p.text(heading, 0, line.baseline, flushLeft, line.label)
		}
		p.text(body, labelWidth, line.baseline, flushLeft, line.text)
	}
	p.drawNeighbourhood(law.Of(s.Rule))
	return bottom
}

// drawNeighbourhood draws a cell with a dot, or a weight, in each place that it counts.
func (p pen) drawNeighbourhood(l *law.Law) {
	spans := neighbourhood(l)
	if spans == nil {
		return
	}
	reach := l.Kind.Reach()
	across := 2*reach + 1
	cell := min(6, (pictureSide-lineHeight)/float64(across))
	middle := areaWidth - pictureSide/2
	x, y := middle-cell/2, headHeight+paragraphGap+cell*float64(reach) // of the cell itself
	for _, span := range spans {
		for dx := span.From; dx <= span.To; dx++ {
			placeX, placeY := x+cell*float64(dx), y+cell*float64(span.DY)
			if isWeighted(spans) {
				p.number(placeX, placeY, cell, body.size, strconv.Itoa(span.Weight))
			} else {
				p.fill(color.Black, p.rectangle(placeX+0.38*cell, placeY+0.38*cell, 0.24*cell, 0.24*cell))
			}
		}
	}
	p.stroke(color.Black, thin, p.gridLines(x-cell*float64(reach), y-cell*float64(reach), cell, across, across))
	p.stroke(color.Black, thick*1.5, p.rectangle(x, y, cell, cell))
	p.text(small, middle, y+cell*float64(reach+1)+3.5, centred, "What a cell counts")
}

func (p pen) drawLegend(top float64, entries []legendEntry) {
	const side = 5.0
	x, y := labelWidth, top+(legendHeight-side)/2-1
	baseline := y + (side+body.digitHeight())/2
	p.text(heading, 0, baseline, flushLeft, "Cells")
	for _, entry := range entries {
		p.stroke(color.Black, thin, p.rectangle(x, y, side, side))
		p.drawCell(x, y, side, entry.state, entry.change)
		p.text(body, x+side+1.5, baseline, flushLeft, entry.meaning)
		x += side + body.width(entry.meaning) + 7
	}
}

func caption(generation int) string {
	if generation == 0 {
		return "Generation 0 (start)"
	}
	return fmt.Sprint("Generation ", generation)
}

// drawGrid draws an empty grid, with its caption and the numbers of its rows and columns.
func (p pen) drawGrid(s *Sheet, g placedGrid) {
	p.text(heading, g.x, g.y-5, flushLeft, caption(g.generation))
	numbers := toFit("00", g.cell, small.size)
	for column := range s.Width {
		p.text(numbers, g.x+g.cell*(float64(column)+0.5), g.y-1.2, centred, strconv.Itoa(column))
	}
	for row := range s.Height {
		p.text(numbers, g.x-1.2, g.y+g.cell*(float64(row)+0.5)+numbers.digitHeight()/2, flushRight, strconv.Itoa(row))
	}
	p.stroke(color.Black, thin, p.gridLines(g.x, g.y, g.cell, s.Width, s.Height))
	p.stroke(color.Black, thick, p.rectangle(g.x, g.y, g.cell*float64(s.Width), g.cell*float64(s.Height)))
}

func (p pen) gridLines(x, y, cell float64, columns, rows int) (path vg.Path) {
	for column := range columns + 1 {
		path = append(path, p.line(x+cell*float64(column), y, 0, cell*float64(rows))...)
	}
	for row := range rows + 1 {
		path = append(path, p.line(x, y+cell*float64(row), cell*float64(columns), 0)...)
	}
	return path
}

func (p pen) drawCells(s *Sheet, g placedGrid) {
	for i, state := range s.Generations[g.generation] {
		p.drawCell(g.x+g.cell*float64(i%s.Width), g.y+g.cell*float64(i/s.Width), g.cell, state, s.changeAt(g.generation, i))
	}
}

// drawCell draws state 1 as a black square, and a higher state as its number. A birth
// gets a white plus, and a death a cross, which is in the corner if there is a number.
func (p pen) drawCell(x, y, side float64, state uint8, c change) {
	line := func(fromX, fromY, dx, dy float64) vg.Path { // in shares of the side
		return p.line(x+fromX*side, y+fromY*side, dx*side, dy*side)
	}
	if state == 1 {
		p.fill(color.Black, p.rectangle(x+0.1*side, y+0.1*side, 0.8*side, 0.8*side))
	} else if state > 1 {
		p.number(x+0.2*side, y+0.05*side, 0.75*side, 14, strconv.Itoa(int(state))) // clear of the cross
	}
	switch {
	case c == born:
		p.stroke(color.White, 0.12*side, slices.Concat(line(0.27, 0.5, 0.46, 0), line(0.5, 0.27, 0, 0.46)))
	case c == died && state == 0:
		p.stroke(color.Black, 0.06*side, slices.Concat(line(0.3, 0.3, 0.4, 0.4), line(0.3, 0.7, 0.4, -0.4)))
	case c == died:
		p.stroke(color.Black, 0.05*side, slices.Concat(line(0.07, 0.73, 0.2, 0.2), line(0.07, 0.93, 0.2, -0.2)))
	}
}
