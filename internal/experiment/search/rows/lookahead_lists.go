package rows

// A listLookahead serves rows of any width. It looks for one way to fill in the three generations before a new row.
type listLookahead struct {
	*Prober
	x1, x2, x3     []Row  // the options for those rows
	pairs2, pairs3 []pair // of each x2 and x3 with the row above it
	cones          []pair // of x3 and y3
	spans          []span // for each x2, the cones that give it; they are listed when first needed
	scratch        []Row
}

type span struct{ start, end int32 }

// maxCones bounds the memory and the time for one row, which is admitted if it needs more.
const maxCones = 1 << 14

func (*listLookahead) restart()     {}
func (*listLookahead) admits() bool { return true }

func (l *listLookahead) bytes() int {
	return 4*(cap(l.x1)+cap(l.x2)+cap(l.x3)+cap(l.scratch)) + 8*(cap(l.pairs2)+cap(l.pairs3)+cap(l.cones)+cap(l.spans))
}

func (l *listLookahead) appendCandidates(list []Row, least Row) []Row {
	i, f := len(l.rows), l.levels[l.depth()].phase
	start := len(list)
	list = l.appendOptions(list, f, i)
	candidates := list[start:]
	for len(candidates) > 0 && candidates[0] < least {
		candidates = candidates[1:]
	}
	list = list[:start]
	if l.stopped(len(candidates)) {
		return list
	}
	f1, i1 := f.earlier, i-f.before
	candidates = f1.below.keepSolvable(candidates, []pair{f1.below.pair(l.rows[i1-l.period], l.rows[i1])})
	isX2 := i1-f1.before+l.period == i // the new row is x2 itself, as at c/2
	if len(candidates) == 0 || !isX2 && !l.prepare(f1, i1) {
		return list
	}
	for _, row := range candidates {
		if l.stopped(1) {
			break
		}
		l.rows = append(l.rows, row)
		if (!isX2 || l.prepare(f1, i1)) && l.passes(f1, i1) {
			list = append(list, row)
		}
		l.rows = l.rows[:i]
	}
	return list
}

// appendOptions appends the rows that may stand at an index of the path. The two above it, and their result, must be known.
func (l *listLookahead) appendOptions(list []Row, f *phase, i int) []Row {
	if i < len(l.rows) {
		return append(list, l.rows[i])
	}
	start := len(list)
	list = f.appendTo(list, f.pair(l.rows[i-2*l.period], l.rows[i-l.period]), l.rows[i-f.result])
	if f.ties == nil {
		return list
	}
	mask, value := f.tiedCells(l.rows, i)
	kept := list[:start]
	for _, row := range list[start:] {
		if row&mask == value {
			kept = append(kept, row)
		}
	}
	return kept
}

// prepare lists x3 and x2, and reports whether there are any. The known row above x1 has the given phase and index.
func (l *listLookahead) prepare(f1 *phase, i1 int) bool {
	f2, i2 := f1.earlier, i1-f1.before
	f3, i3 := f2.earlier, i2-f2.before
	l.x3 = l.appendOptions(l.x3[:0], f3.below, i3+l.period)
	l.pairs3 = f3.below.below.appendPairs(l.pairs3[:0], l.rows[i3], l.x3)
	l.x2 = l.appendOptions(l.x2[:0], f2.below, i2+l.period)
	if len(l.x2)*len(l.x3) <= maxCones {
		l.x2 = f3.below.below.keepSolvable(l.x2, l.pairs3)
	}
	l.pairs2 = f2.below.below.appendPairs(l.pairs2[:0], l.rows[i2], l.x2)
	l.spans = append(l.spans[:0], make([]span, len(l.x2))...)
	l.cones = l.cones[:0]
	return !l.stopped(len(l.x2)+len(l.x3)) && len(l.x2) > 0
}

// passes reports whether some x1 goes with the rows that prepare has listed.
func (l *listLookahead) passes(f1 *phase, i1 int) bool {
	y2, y3 := f1.earlier.below.below, f1.earlier.earlier.below.below
	l.x1 = l.appendOptions(l.x1[:0], f1.below, i1+l.period)
	l.work += int64(len(l.x1) / 4)
	for _, x1 := range l.x1 {
		for n := 0; !l.stopped(1 + len(l.pairs2)/4); n++ {
			skip := y2.firstSolvable(l.pairs2[n:], x1)
			if skip < 0 {
				break
			}
			n += skip
			cones, listed := l.conesOf(y3, n)
			if !listed {
				return true
			}
			l.scratch = y2.appendTo(l.scratch[:0], l.pairs2[n], x1)
			for _, row := range l.scratch {
				if y3.below.firstSolvable(cones, row) >= 0 || l.stopped(1+len(cones)/4) {
					return true
				}
			}
		}
	}
	return false
}

// conesOf returns the pairs of x3 and y3 that give one x2, unless there are too many.
func (l *listLookahead) conesOf(y3 *phase, x2 int) (cones []pair, listed bool) {
	s := &l.spans[x2]
	if s.end == 0 {
		s.start = int32(len(l.cones))
		for n, x3 := range l.x3 {
			if len(l.cones) > maxCones {
				return nil, false
			}
			l.scratch = y3.appendTo(l.scratch[:0], l.pairs3[n], l.x2[x2])
			l.cones = y3.below.appendPairs(l.cones, x3, l.scratch)
		}
		s.end = int32(len(l.cones))
	}
	return l.cones[s.start:s.end], true
}
