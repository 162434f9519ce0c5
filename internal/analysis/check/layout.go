package check

import (
	"image"
	"math/bits"
	"slices"

	"lifelab.example/life/internal/analysis/check/transcript"
)

// A layout is one way in which a game's pictures may lie on the board.
type layout struct {
	pictures []transcript.Picture
	window   image.Rectangle // the board, in the pictures' own columns and rows
	omits    omission
	first    Board
	hasGap   bool   // empty rows were put between those of the first picture
	note     string // on what is in doubt, if anything

	placed []Board // the pictures that have been placed so far, if nothing is omitted
}

// An omission is what a program leaves out of its pictures, so that each must be placed by itself.
type omission int

const (
	nothing      omission = iota
	topRows               // the empty rows above the live cells
	emptyRows             // every empty row
	outerMargins          // all but the box round the live cells
)

// place returns picture i as a board, where it is likeliest if the expected board is the right one.
// It reports whether all its live cells are on the board.
func (l *layout) place(i int, expected Board) (b Board, fits bool) {
	p := l.pictures[i]
	switch l.omits {
	case nothing:
		for len(l.placed) <= i {
			l.placed = append(l.placed, Board(l.pictures[len(l.placed)].Rows).cut(l.window))
		}
		b = l.placed[i]
		if printed := max(p.Height()-l.window.Min.Y, 0); p.Cut && printed < len(b) {
			b = slices.Concat(b[:printed], expected[printed:])
		}
		return b, p.Live.In(l.window)
	case emptyRows:
		return l.spread(p, expected)
	}
	corner := p.Live.Min.Sub(expected.live().Min)
	if l.omits == topRows {
		corner.X = l.window.Min.X
	}
	window := image.Rectangle{Max: l.window.Size()}.Add(corner)
	return Board(p.Rows).cut(window), p.Live.In(window)
}

// spread puts a picture's rows where the expected board has rows that are not empty.
func (l *layout) spread(p transcript.Picture, expected Board) (b Board, fits bool) {
	b = NewBoard(l.window.Dx(), l.window.Dy())
	if p.Live.Empty() {
		return b, true
	}
	rows := Board(p.Rows).cut(image.Rect(l.window.Min.X, p.Live.Min.Y, l.window.Max.X, p.Live.Max.Y))
	end := expected.live().Max.Y
	for y := range b {
		if len(rows) > 0 && (y >= end || slices.Contains(expected[y], 1) || len(rows) >= len(b)-y) {
			b[y], rows = rows[0], rows[1:]
		}
	}
	return b, len(rows) == 0
}

// An axis is what a game's pictures show of the board's columns, or of its rows.
type axis struct {
	low, high     int  // the live cells are all from low up to high
	length        int  // how many were printed
	open          bool // the board may go on past those
	before, after int  // how many at each end may be no part of the board, if its size is not known
	exact         bool // they are the board's, unless its size says otherwise
}

// A span is the columns, or the rows, from start up to end.
type span struct{ start, end int }

// spans returns where a board may lie along the axis, the likeliest first. Its size may be 0, for not known.
// Only the few cells next to an edge can tell one place from another, so not all are listed.
func (a axis) spans(size int) (spans []span) {
	const wide = 8 // live cells that spread so far may well fill the board, however it is indented
	add := func(start, end int) {
		s := span{start, end}
		if start <= a.low && end >= a.high && (a.open || end <= a.length) && end > start && !slices.Contains(spans, s) {
			spans = append(spans, s)
		}
	}
	switch {
	case size > 0 && a.exact:
		for _, start := range []int{(a.length - size) / 2, 0, a.length - size} {
			if start >= 0 && a.length <= size+border {
				add(start, start+size)
			}
		}
	case size > 0:
		// The board starts after a small indent, or ends where the print does, or has an edge on or next to the live cells.
		for _, start := range []int{0, 1, 2, 3, a.length - size, a.high - size, a.high - size + 1, a.low - 1, a.low} {
			if start >= 0 {
				add(start, start+size)
			}
		}
	case a.exact:
		add(0, a.length)
	default:
		// An edge is where the print starts or ends, or up to two cells from the live ones: any further, and it has no effect.
		isWide := a.high-a.low >= wide
		for _, start := range []int{0, a.low - 2, a.low - 1, a.low} {
			for _, end := range []int{a.length, a.high + 2, a.high + 1, a.high} {
				if start >= 0 && end-start >= minSide && (isWide || start <= a.before && (a.open || end >= a.length-a.after)) {
					add(start, end)
				}
			}
		}
	}
	return spans
}

// axes returns what a game's pictures show of the board's columns and rows.
func axes(game []transcript.Picture, style transcript.Style) (across, down axis) {
	var live image.Rectangle
	for _, p := range game {
		live = live.Union(p.Live)
		if !p.Live.Empty() {
			across.length = max(across.length, p.Width)
			down.length = max(down.length, p.Height())
		}
	}
	if live.Empty() {
		across.length, down.length = max(game[0].Width, 1), max(game[0].Height(), 1)
		live = image.Rectangle{Min: image.Pt(across.length, down.length)}
	}
	across.low, across.high = live.Min.X, live.Max.X
	down.low, down.high = live.Min.Y, live.Max.Y
	drawn := drawnOf(game)

	across.open = style.Trimmed || !style.Spaces && !transcript.Alike(drawn, func(p transcript.Picture) int { return p.Width })
	across.exact = !style.Spaces && !across.open
	across.before, across.after = maxIndent, trailingSpaces
	if style.Loose && len(drawn) > 2 { // the last may have more blank lines after it, or none
		drawn = drawn[:len(drawn)-1]
	}
	down.open = !transcript.Alike(drawn, transcript.Picture.Height) || style.Loose && transcript.Alike(drawn, rowsBelow)
	down.exact = !style.Loose && !down.open
	down.before, down.after = maxBlankLines, maxBlankLines
	return across, down
}

// drawnOf returns the pictures that have a live cell.
func drawnOf(game []transcript.Picture) []transcript.Picture {
	return slices.DeleteFunc(slices.Clone(game), func(p transcript.Picture) bool { return p.Live.Empty() })
}

func rowsBelow(p transcript.Picture) int { return p.Height() - p.Live.Max.Y }

const (
	placeNote  = "The output does not show where the board's edges are, so each place that fits was tried."
	borderNote = "The dead cells along the edges were read as a border round the board. If they are part of it, they are never updated; --size settles that."
	omitsNote  = "Empty rows seem to be left out, so the place of each board is in doubt, and each that fits was tried."
)

const (
	minSide        = 3 // of a board whose size is not given
	border         = 2 // the rows, or the columns, that a ring round a board adds
	maxIndent      = 4 // cells' worth of spaces before a row
	trailingSpaces = 1 // and after it
	maxBlankLines  = 3 // above a board, or below it

	hugeArea  = 100_000 // more cells than any screen shows
	hugeSpans = 2       // the places along each axis that are tried for such pictures
)

// layouts returns the ways in which a game may lie on a board of a size, which is 0x0 if it is not known.
// The given board, unless it is nil, is the one that the game must start from.
func layouts(game []transcript.Picture, style transcript.Style, size image.Point, given Board) (all []*layout) {
	across, down := axes(game, style)
	columns, rows := across.spans(size.X), down.spans(size.Y)
	if style.Packed && given == nil {
		columns = slices.DeleteFunc(columns, func(s span) bool { return s.start > 0 || !across.open && s.end < across.length-1 })
	}
	if given != nil && !across.exact { // however far it is indented
		if start := game[0].Live.Min.X - given.live().Min.X; start >= maxIndent { // spans has the smaller indents
			columns = append(columns, span{start, start + size.X})
		}
	}
	if style.Loose && size.Y > 0 && down.high < size.Y && (down.open || down.length == size.Y-1) { // an empty first row may end a prompt's line
		rows = append(rows, span{-1, size.Y - 1})
	}
	isHuge := across.length*down.length > hugeArea
	if isHuge {
		columns, rows = columns[:min(len(columns), hugeSpans)], rows[:min(len(rows), hugeSpans)]
	}
	add := func(window image.Rectangle, note string) {
		l := &layout{pictures: game, window: window, first: given, note: note}
		if given == nil {
			l.first, _ = l.place(0, nil)
		}
		all = append(all, l)
	}
	for _, y := range rows {
		for _, x := range columns {
			note := ""
			if given == nil && (len(rows) > 1 || len(columns) > 1 && (across.open || x != columns[0])) {
				note = placeNote
			}
			add(image.Rect(x.start, y.start, x.end, y.end), note)
		}
	}
	if size.X == 0 && across.exact && down.exact {
		for _, inner := range insideBorders(across, down) {
			add(inner, borderNote)
		}
	}
	if style.AllRows || isHuge {
		return all
	}
	return append(all, movingLayouts(game, columns, down, size, given)...)
}

// insideBorders returns the board without a ring of cells that are always dead, or without such rows as keep it from being square.
func insideBorders(across, down axis) (windows []image.Rectangle) {
	width, height := across.length, down.length
	live := image.Rect(across.low, down.low, across.high, down.high)
	for _, w := range []image.Rectangle{
		image.Rect(1, 1, width-1, height-1), image.Rect(0, 1, width, height), image.Rect(0, 0, width, height-1), image.Rect(0, 1, width, height-1),
	} {
		if live.In(w) && min(w.Dx(), w.Dy()) >= minSide && (w.Min.X == 1 || w.Dx() == w.Dy()) {
			windows = append(windows, w)
		}
	}
	return windows
}

// isUnlikelyBorder reports whether a layout takes a ring of dead cells for a border, with nothing to show that it is one.
// A border prints just what frozen edges do, and only a round size inside it, as in 12x12 for 10x10, speaks for it.
func (l *layout) isUnlikelyBorder() bool {
	const round = 5
	return l.note == borderNote && l.window.Min.X == 1 && (l.window.Dx()%round != 0 || l.window.Dy()%round != 0)
}

// movingLayouts returns the layouts for a program that leaves out empty rows, if the pictures look as if it did.
// The examples are of a blinker, with / between rows.
func movingLayouts(game []transcript.Picture, columns []span, down axis, size image.Point, given Board) (all []*layout) {
	const (
		small     = 4   // the height of a spaceship that is printed alone
		maxTravel = 100 // cells of room round a pattern that is printed alone; it spreads by at most one in a step
	)
	drawn := drawnOf(game)
	if game[0].Live.Empty() { // there is nothing to place
		return nil
	}
	headed := drawn
	if !game[0].HasTitle() { // it may then have other blank lines above it
		headed = drawn[1:]
	}
	if !transcript.Alike(headed, func(p transcript.Picture) int { return p.Live.Min.Y }) { // "/###" and then " #/ #/ #" keeps the row above
		return nil
	}
	// Pictures of one height are whole boards, unless they are as tight as a glider's three rows.
	isTight := transcript.Alike(drawn[:max(len(drawn)-1, 1)], rowsBelow) && down.high-down.low <= small && down.length <= small+border
	if down.exact {
		isTight = isTight && down.low == 0 && down.high == down.length
	}
	// A program that prints "//" for an empty board leaves nothing out.
	isBlankButWhole := func(p transcript.Picture) bool { return p.Live.Empty() && p.Height() >= max(down.length, minSide) }
	isFullHeight := size.Y > 0 && down.length >= size.Y
	if transcript.Alike(drawn, transcript.Picture.Height) && (!isTight || isFullHeight) || slices.ContainsFunc(game, isBlankButWhole) {
		return nil
	}
	omits := topRows                              // two blinkers, as "###///###", keep the rows between them
	if !slices.ContainsFunc(drawn, hasEmptyRow) { // and as "###/###" may have lost them
		omits = emptyRows
	}
	box := game[0].Live
	for _, x := range columns {
		firsts := []Board{given}
		if given == nil {
			firsts = placings(Board(game[0].Rows).cut(image.Rect(x.start, box.Min.Y, x.end, box.Max.Y)), size.Y, omits)
		}
		for _, first := range firsts {
			all = append(all, &layout{pictures: game, window: image.Rect(x.start, 0, x.end, len(first)), omits: omits, first: first, note: omitsNote,
				hasGap: given == nil && first.live().Dy() > box.Dy()})
		}
	}
	if transcript.Alike(drawn, func(p transcript.Picture) int { return p.Live.Min.X }) { // "###" and then "#/#/#" has lost its empty columns too
		first := given
		if given == nil {
			first = Board(game[0].Rows).cut(box.Inset(-min(len(game), maxTravel)))
		}
		all = append(all, &layout{pictures: game, window: image.Rectangle{Max: first.size()}, omits: outerMargins, first: first, note: omitsNote})
	}
	return all
}

// hasEmptyRow reports whether there is one between a picture's live cells.
func hasEmptyRow(p transcript.Picture) bool {
	return slices.ContainsFunc(p.Rows[p.Live.Min.Y:p.Live.Max.Y], func(cells []uint8) bool { return !slices.Contains(cells, 1) })
}

// placings returns boards of a height, or of any if that is 0, that have the rows in order, among empty
// ones. If every empty row is left out, there may be a gap between two of the rows too.
func placings(rows Board, height int, omits omission) (boards []Board) {
	const (
		far       = 12 // empty rows that put an edge out of reach
		maxRows   = 40 // of a picture in which gaps are tried
		maxGap    = 4  // rows; the two sides of a wider one take several steps to meet
		minHeight = 5  // of a board that is not given one
	)
	empty := Board{make([]uint8, len(rows[0]))}
	bodies := []Board{rows}
	for at := 1; at < len(rows) && omits == emptyRows && len(rows) <= maxRows; at++ {
		for gap := 1; gap <= maxGap; gap++ {
			bodies = append(bodies, slices.Concat(rows[:at], slices.Repeat(empty, gap), rows[at:]))
		}
	}
	for i, body := range bodies {
		margins := [][2]int{{far, far}, {0, 0}, {0, far}, {far, 0}, {0, 1}, {1, 0}, {1, far}, {far, 1}}
		if height > 0 {
			margins = nil
			for above := 0; above+len(body) <= height; above++ {
				if below := height - len(body) - above; i == 0 || min(above, below) <= 1 || above == below || above == below+1 {
					margins = append(margins, [2]int{above, below})
				}
			}
		}
		for _, m := range margins {
			if m[0]+len(body)+m[1] >= minHeight || height > 0 {
				boards = append(boards, slices.Concat(slices.Repeat(empty, m[0]), body, slices.Repeat(empty, m[1])))
			}
		}
	}
	if omits == emptyRows && height <= maxSpreadHeight && height-len(rows) <= maxGap {
		boards = append(boards, spreadings(rows, height)...)
	}
	return boards
}

// maxSpreadHeight is the greatest height at which every place for the empty rows is tried, if they are few.
const maxSpreadHeight = 12

// spreadings returns every board of a height that has the rows in order, among empty ones.
func spreadings(rows Board, height int) (boards []Board) {
	empty := make([]uint8, len(rows[0]))
	for filled := range uint(1) << height {
		if bits.OnesCount(filled) != len(rows) {
			continue
		}
		b, rest := slices.Repeat(Board{empty}, height), rows
		for y := range b {
			if filled>>y&1 == 1 {
				b[y], rest = rest[0], rest[1:]
			}
		}
		boards = append(boards, b)
	}
	return boards
}
