package sheet

// Lengths are in millimetres, from the top left of the printed area. That area is the same on
// every paper, and in its middle, so a file made for A4 prints at full size on Letter too.
const (
	areaWidth, areaHeight = 182.0, 252.0

	headHeight   = 21.0 // the title and the line for a name, on every page
	footHeight   = 6.0
	labelWidth   = 14.0 // beside the instructions
	pictureSide  = 30.0 // the room for the picture of the neighbourhood
	lineHeight   = 4.6
	paragraphGap = 1.4
	legendHeight = 10.0

	captionHeight = 9.0 // above a grid: its generation, and the numbers of the columns
	numbersWidth  = 5.0 // left of a grid: the numbers of the rows
	gridGap       = 5.0

	// A cell's side. It is less than the comfortable one only where a grid would not fit on a page.
	maxCell, comfortableCell, minCell = 12.0, 4.5, 4.0
)

// A page is some of the grids of one sheet.
type page struct {
	sheet         *Sheet
	copy          int // from 1
	number, count int // among the sheet's pages, from 1
	grids         []placedGrid
}

// A placedGrid is where one generation is drawn.
type placedGrid struct {
	generation int
	x, y       float64 // of its top left cell's corner
	cell       float64 // a cell's side
}

// A textLine is a line of the instructions.
type textLine struct {
	label, text string // only a paragraph's first line has a label
	baseline    float64
}

// instructionLines breaks a sheet's instructions into lines, and returns also where they end.
func (s *Sheet) instructionLines() (lines []textLine, bottom float64) {
	bottom = headHeight
	for _, p := range s.instructions() {
		for _, text := range body.wrap(p.text, areaWidth-labelWidth-pictureSide-gridGap) {
			bottom += lineHeight
			lines = append(lines, textLine{p.label, text, bottom})
			p.label = ""
		}
		bottom += paragraphGap
	}
	return lines, max(bottom, headHeight+pictureSide)
}

// layOut returns a sheet's pages: as few as comfortable cells allow, with the largest cells that need no more.
func (s *Sheet) layOut(copyNumber int) []page {
	_, bottom := s.instructionLines()
	top := bottom + legendHeight
	largest := min(maxCell, (areaWidth-numbersWidth)/float64(s.Width), (areaHeight-footHeight-top-captionHeight)/float64(s.Height))
	largest = max(largest, minCell) // after long instructions, a tall grid goes to the next page
	best := s.flow(top, largest)
	for cell := maxCell; cell >= comfortableCell; cell -= 0.25 {
		if other := s.flow(top, min(cell, largest)); len(other) < len(best) {
			best = other
		}
	}
	pages := make([]page, len(best))
	for i, grids := range best {
		pages[i] = page{s, copyNumber, i + 1, len(best), grids}
	}
	return pages
}

// flow places the grids in reading order, from the given top on the first page, and returns those of each page.
func (s *Sheet) flow(top, cell float64) [][]placedGrid {
	const slack = 1e-6 // for rounding, where a grid fits exactly
	width := max(numbersWidth+cell*float64(s.Width), numbersWidth+heading.width(caption(0)))
	height := captionHeight + cell*float64(s.Height)
	across := min(int((areaWidth+gridGap+slack)/(width+gridGap)), len(s.Generations))
	rows := (len(s.Generations) + across - 1) / across
	across = (len(s.Generations) + rows - 1) / rows // four grids go two and two, not three and one
	gap := (areaWidth - float64(across)*width) / float64(across+1)
	left := gap
	if gap < gridGap && across > 1 {
		gap = gridGap
		left = (areaWidth + gap - float64(across)*(width+gap)) / 2
	}
	pages := [][]placedGrid{nil}
	for generation := range s.Generations {
		column := generation % across
		if column == 0 && generation > 0 {
			top += height + gridGap
		}
		if top+height > areaHeight-footHeight+slack {
			pages = append(pages, nil)
			top = headHeight + legendHeight
		}
		last := &pages[len(pages)-1]
		*last = append(*last, placedGrid{generation, left + float64(column)*(width+gap) + numbersWidth, top + captionHeight, cell})
	}
	return pages
}
