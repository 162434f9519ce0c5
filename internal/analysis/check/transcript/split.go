package transcript

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
)

const (
	minHeight = 3   // of a board that nothing parts from the next
	maxHeight = 200 // of such a board, if its height must be guessed
)

// split returns the ways to cut pictures that hold several boards, printed with nothing between them.
func (s series) split(height int) (ways []series) {
	tallest := slices.MaxFunc(s.pictures, func(a, b Picture) int { return a.Height() - b.Height() })
	if !slices.ContainsFunc(tallest.Rows, func(cells []uint8) bool { return !slices.Equal(cells, tallest.Rows[0]) }) && !tallest.Live.Empty() {
		return []series{s} // one line over and over is no run of boards
	}
	if height > 0 {
		if tallest.Live.Dy() <= height+2 && tallest.Height() < 2*height {
			return []series{s}
		}
		for stride := height; stride <= height+3; stride++ {
			if s.Loose || stride == height || tallest.Height()%stride == 0 || (tallest.Height()+1)%stride == 0 {
				ways = append(ways, s.cutEvery(stride, "")...)
			}
		}
		return append(ways, s.cutAtBlankLines()...)
	}
	ways = []series{s}
	isSeveral := len(s.pictures) == 1 || tallest.Height() >= 2*tallest.Width && !Alike(s.pictures, Picture.Height)
	if !isSeveral {
		return ways
	}
	s.guessed = true
	for _, stride := range s.likelyStrides(tallest) {
		note := fmt.Sprintf("Nothing parts the boards, so they were read as %d lines each; --size settles that.", stride)
		for _, way := range s.cutEvery(stride, note) {
			isTooSeldom := s.Loose && way.repeatsWithin(stride)
			if len(way.pictures) > 1 && !way.pictures[1].Live.Empty() && !isTooSeldom {
				ways = append(ways, way)
			}
		}
	}
	return append(ways, s.cutAtBlankLines()...)
}

// repeatsWithin reports whether a picture of a height is the same board two or three times, one above
// another, as when a game that has settled is cut too seldom.
func (s series) repeatsWithin(height int) bool {
	const minPart = 6 // rows; a lower part may be a pattern that one board has twice
	isRepeated := func(p Picture, part int) bool {
		if p.Live.Dy() <= part {
			return false
		}
		for y := p.Live.Min.Y + part; y < p.Height(); y++ {
			if !slices.Equal(p.Rows[y], p.Rows[y-part]) && slices.Contains(slices.Concat(p.Rows[y], p.Rows[y-part]), 1) {
				return false
			}
		}
		return true
	}
	for parts := 2; parts <= 3; parts++ {
		part := height / parts
		if part >= minPart && height%parts == 0 && slices.ContainsFunc(s.pictures, func(p Picture) bool { return isRepeated(p, part) }) {
			return true
		}
	}
	return false
}

// likelyStrides returns numbers of lines after which the next board may start, the likeliest first.
func (s series) likelyStrides(p Picture) (strides []int) {
	if !s.Loose {
		strides = []int{p.Width}
		for stride := minHeight; stride <= min(p.Height()/2, maxHeight); stride++ {
			if p.Height()%stride == 0 && stride != p.Width {
				strides = append(strides, stride)
			}
		}
		return strides
	}
	// One generation has many live cells where the one before had them, and an oscillator's next period has all.
	overlaps := map[int]int{}
	var best []int
	for stride := minHeight; stride <= min(p.Height()-1, maxHeight); stride++ {
		best = append(best, stride)
		for y, cells := range p.Rows[:min(p.Height(), 5*maxHeight)] {
			for x, cell := range cells {
				overlaps[stride] += int(cell & p.At(x, y+stride))
			}
		}
	}
	slices.SortStableFunc(best, func(a, b int) int { return overlaps[b] - overlaps[a] })
	for _, stride := range append(best[:min(len(best), 6)], p.Width, p.Width+1, p.Width+2) {
		for _, period := range []int{1, 2, 3} {
			if part := stride / period; stride%period == 0 && part >= minHeight && !slices.Contains(strides, part) {
				strides = append(strides, part)
			}
		}
	}
	return strides
}

// cutEvery cuts each picture after every so many lines. Blank lines may come before the first board.
func (s series) cutEvery(stride int, note string) (ways []series) {
	s.AllRows = true
	for skipped := 0; skipped == 0 || s.Loose && skipped <= 2; skipped++ {
		var pictures []Picture
		for _, p := range s.pictures {
			above := p.above
			for rows := range slices.Chunk(p.Rows[min(skipped, p.Live.Min.Y):], max(stride, 1)) {
				part := newPicture(rows, p.Width, above)
				if !part.Live.Empty() || len(rows) >= stride-1 {
					pictures = append(pictures, part)
					above = nil
				}
			}
		}
		if len(pictures) > 0 {
			ways = append(ways, s.with(pictures, note))
		}
	}
	return ways
}

// cutAtBlankLines reads boards that are printed without their empty rows, and with blank lines between them.
func (s series) cutAtBlankLines() []series {
	if !s.Loose {
		return nil
	}
	var pictures []Picture
	for _, p := range s.pictures {
		above := p.above
		for rows := p.Rows; len(rows) > 0; {
			n := slices.IndexFunc(rows, func(cells []uint8) bool { return !slices.Contains(cells, 1) })
			if n < 0 {
				n = len(rows)
			}
			if n > 0 {
				pictures = append(pictures, newPicture(rows[:n], p.Width, above))
				above = nil
			}
			rows = rows[cmp.Or(n, 1):]
		}
	}
	if len(pictures) < 2 {
		return nil
	}
	s.guessed = true
	return []series{s.with(pictures, "Each blank line was read as the end of a board.")}
}

// variants returns the series without a board that is cut short, and then as it is if its margins are read otherwise.
func (s series) variants() []series {
	s = s.withoutCutBoard()
	variants := []series{s}
	if inner, ok := withoutLiveFrame(s.pictures); ok {
		variants = append(variants, s.with(inner, "The marks along the boards' sides were read as a frame."))
	}
	if rest := s.pictures[1:]; len(rest) > 1 && Alike(rest[:len(rest)-1], Picture.Height) && s.pictures[0].Height() < rest[0].Height()-2 {
		variants = append(variants, s.with(rest, "The first picture is smaller than the others, and was taken for a banner."))
	}
	if !s.Loose || len(s.pictures) < 2 {
		return variants
	}
	// The text before the first board is often followed by another number of blank lines than the text before the others.
	first, second := s.pictures[0], s.pictures[1]
	if first.Height() == second.Height() && wording(lastLine(first.above)) == wording(lastLine(second.above)) || s.guessed {
		return variants
	}
	s.AllRows = true
	for _, lines := range []int{1, -1, 2, -2} {
		var pictures []Picture
		for i, p := range s.pictures {
			added := max(-lines, 0)
			if i == 0 {
				added = max(lines, 0)
			}
			moved := newPicture(append(make([][]uint8, added), p.Rows...), p.Width, p.above)
			moved.Cut = p.Cut
			pictures = append(pictures, moved)
		}
		variants = append(variants, s.with(pictures, ""))
	}
	return variants
}

// withoutDoubleSpacing takes away every second row, and reports whether they were all empty.
func withoutDoubleSpacing(pictures []Picture) (closed []Picture, ok bool) {
	for _, p := range pictures {
		var rows [][]uint8
		for y := p.Live.Min.Y % 2; y < p.Height(); y += 2 {
			rows = append(rows, p.Rows[y])
		}
		closed = append(closed, newPicture(rows, p.Width, p.above))
	}
	isTall := func(p Picture) bool { return p.Live.Dy() > 1 }
	return closed, population(closed) == population(pictures) && slices.ContainsFunc(pictures, isTall)
}

func lastLine(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return lines[len(lines)-1]
}

// interruption matches what a terminal, a shell or Python says when a program is stopped.
var interruption = regexp.MustCompile(`\^[CZ\\]|KeyboardInterrupt|Traceback|Terminated|Killed`)

// withoutCutBoard deals with a text that ends within its last board, where all the others are of one height.
func (s series) withoutCutBoard() series {
	last := len(s.pictures) - 1
	isInterrupted := slices.ContainsFunc(s.below, interruption.MatchString)
	if last == 0 || len(s.below) > 1 && s.Loose && !isInterrupted || !Alike(s.pictures[min(1, last-1):last], Picture.Height) {
		return s
	}
	p, before := s.pictures[last], s.pictures[last-1]
	if s.Loose {
		pictures := slices.Clone(s.pictures)
		pictures[last].Cut = (len(s.below) == 0 || isInterrupted) && p.Height() < before.Height()
		return s.with(pictures, "")
	}
	if before.Height() <= 4 { // so small a picture may be only the box round its cells
		return s
	}
	endsShort := !s.Spaces && !p.Live.Empty() && len(p.Rows[p.Height()-1]) < len(before.Rows[before.Height()-1])
	if (p.Height() < before.Height() || endsShort) && p.Width <= before.Width && (len(s.below) <= 1 || isInterrupted) {
		return s.with(s.pictures[:last], "The last board is cut short, and was left out.")
	}
	return s
}

// withoutLiveFrame takes away each side that is all live cells in every picture, and reports whether there is one.
func withoutLiveFrame(pictures []Picture) (inner []Picture, ok bool) {
	full := [4]int{1, 1, 1, 1} // the top, bottom, left and right
	for _, p := range pictures {
		box := p.Live
		if box.Dx() < 5 || box.Dy() < 2 {
			return nil, false
		}
		for x := box.Min.X; x < box.Max.X; x++ {
			full[0] &= int(p.At(x, box.Min.Y))
			full[1] &= int(p.At(x, box.Max.Y-1))
		}
		for y := box.Min.Y; y < box.Max.Y; y++ {
			full[2] &= int(p.At(box.Min.X, y))
			full[3] &= int(p.At(box.Max.X-1, y))
		}
	}
	if full[0]+full[1] == 0 {
		return nil, false
	}
	for _, p := range pictures {
		top, bottom, left, right := 0, p.Height(), 0, p.Width
		if full[0] == 1 {
			top = p.Live.Min.Y + 1
		}
		if full[1] == 1 {
			bottom = p.Live.Max.Y - 1
		}
		if full[2]+full[3] == 2 {
			left, right = p.Live.Min.X+1, p.Live.Max.X-1
		}
		var rows [][]uint8
		for _, cells := range p.Rows[top:bottom] {
			rows = append(rows, cells[min(left, len(cells)):min(right, len(cells))])
		}
		inner = append(inner, newPicture(rows, right-left, p.above))
	}
	return inner, true
}
