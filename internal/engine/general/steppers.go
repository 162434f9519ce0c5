package general

import (
	"cmp"
	"maps"
	"slices"

	"lifelab.example/life/internal/kernel"
	"lifelab.example/life/internal/law"
)

// newStepper returns a stepper, for one goroutine, whose windows have rows stride apart.
func (w *world) newStepper(stride int) stepper {
	l, side := w.config.Law, int(w.side)
	if l.Wide != nil {
		return newSummer(l, side, stride, int(w.originX.Bit(0)^w.originY.Bit(0)), w.config.Grid.Bounded()).step
	}
	memos := [2]*law.Memo{law.NewMemo(l)}
	memos[1] = memos[0]
	if w.flashes {
		for parity, table := range l.Table.Phases() {
			memos[parity] = law.NewMemo(law.FromTable(table, 2))
		}
	}
	return func(out, window []uint8, part rectangle, parity int) {
		for y := range int(part.height) {
			memos[parity].Row(out[y*side:][:part.width], window[y*stride:], window[(y+1)*stride:], window[(y+2)*stride:])
		}
	}
}

// A summer steps a rule of any range. It makes a table of sums, each of all the
// cells above and to the left of a point. A neighbourhood's count is then a few of
// them added and subtracted, one for each corner of its outline: four for a square
// of any size.
type summer struct {
	*law.Law
	side, stride int
	weights      [256]int32
	corners      [2][]kernel.Term // for cells with even and with odd x+y
	originParity int
	sums         []int32 // one longer than the window each way; they may wrap, but the counts do not
	counts       [2][]int32
	// fates holds the next state for each parity, count and state below 2. It is nil
	// for a rule whose counts are too many to list.
	fates  [2][]uint8
	lowest int32 // the count at index 0 of fates
}

// maxListedCounts keeps the table of fates to 8 MB a parity, enough for any unweighted rule.
const maxListedCounts = 4 << 20

func newSummer(l *law.Law, side, stride, originParity int, bounded bool) *summer {
	s := &summer{Law: l, side: side, stride: stride, sums: make([]int32, (stride+1)*(stride+1)+kernel.CombineBatch)}
	if !bounded { // on a board, Golly counts x+y from the corner
		s.originParity = originParity
	}
	for state, weight := range l.Wide.StateWeights {
		s.weights[state] = int32(weight)
	}
	for odd := range s.corners {
		s.corners[odd], s.counts[odd] = s.findCorners(1-2*odd), make([]int32, side)
	}
	var lowest, highest int
	for _, span := range l.Wide.Spans {
		most := span.Weight * (span.To - span.From + 1) * int(slices.Max(l.Wide.StateWeights))
		lowest, highest = lowest+min(most, 0), highest+max(most, 0)
	}
	if s.lowest = int32(lowest); highest-lowest < maxListedCounts {
		for parity := range s.fates {
			s.fates[parity] = s.listFates(parity, lowest, highest)
		}
	}
	return s
}

// findCorners returns the corners of the neighbourhood, upside down if flip is -1.
// Those of spans that lie one under another cancel.
func (s *summer) findCorners(flip int) (corners []kernel.Term) {
	factors := map[int]int32{}
	for _, span := range s.Wide.Spans {
		top := (s.Wide.Range+flip*span.DY)*(s.stride+1) + s.Wide.Range
		bottom, weight := top+s.stride+1, int32(span.Weight)
		factors[top+span.From] += weight
		factors[top+span.To+1] -= weight
		factors[bottom+span.From] -= weight
		factors[bottom+span.To+1] += weight
	}
	maps.DeleteFunc(factors, func(_ int, factor int32) bool { return factor == 0 })
	for offset, factor := range factors {
		corners = append(corners, kernel.Term{Offset: int32(offset), Factor: factor})
	}
	slices.SortFunc(corners, func(a, b kernel.Term) int { return cmp.Compare(a.Offset, b.Offset) })
	return corners
}

func (s *summer) listFates(parity, lowest, highest int) (fates []uint8) {
	thrives := s.Wide.Phase(parity)
	for count := lowest; count <= highest; count++ {
		fates = append(fates, law.Fade(0, thrives(false, count), s.States), law.Fade(1, thrives(true, count), s.States))
	}
	return fates
}

func (s *summer) step(out, window []uint8, part rectangle, parity int) {
	width, height := int(part.width), int(part.height)
	s.sum(window, width+2*s.Wide.Range, height+2*s.Wide.Range)
	for y := range height {
		counts := s.count(0, y, width)
		if s.Wide.Triangular {
			flipped := s.count(1, y, width)
			for x := 1 ^ (s.originParity+y+int(part.x+part.y))&1; x < width; x += 2 {
				counts[x] = flipped[x]
			}
		}
		s.decide(out[y*s.side:][:width], window[(y+s.Wide.Range)*s.stride+s.Wide.Range:], counts, parity)
	}
}

func (s *summer) sum(window []uint8, width, height int) {
	for y := range height {
		cells := window[y*s.stride:][:width]
		above, sums := s.sums[y*(s.stride+1)+1:][:len(cells)], s.sums[(y+1)*(s.stride+1)+1:][:len(cells)]
		var inRow int32
		for x, state := range cells {
			inRow += s.weights[state]
			sums[x] = above[x] + inRow
		}
	}
}

func (s *summer) count(odd, y, width int) []int32 {
	counts := s.counts[odd][:width]
	kernel.Combine(counts, s.sums[y*(s.stride+1):], s.corners[odd])
	return counts
}

func (s *summer) decide(out, cells []uint8, counts []int32, parity int) {
	fates, cells, counts := s.fates[parity], cells[:len(out)], counts[:len(out)]
	if fates == nil {
		thrives := s.Wide.Phase(parity)
		for x, state := range cells {
			out[x] = law.Fade(state, thrives(state == 1, int(counts[x])), s.States)
		}
		return
	}
	for x, state := range cells {
		if state > 1 {
			out[x] = law.Fade(state, false, s.States)
		} else {
			out[x] = fates[2*(counts[x]-s.lowest)+int32(state)]
		}
	}
}
