package rows

// A lightLookahead serves ships at the speed of light. There each row of a block makes the next,
// and the last makes the first. So it tries each first row, and the others follow from that.
type lightLookahead struct{ *Prober }

func (lightLookahead) restart()     {}
func (lightLookahead) admits() bool { return true }
func (lightLookahead) bytes() int   { return 0 }

func (l lightLookahead) appendCandidates(list []Row, least Row) []Row {
	i, f := len(l.rows), l.levels[l.depth()].phase
	mask, value := f.tiedCells(l.rows, i)
	if f.generation > 0 {
		row, _ := l.resultAt(l.phaseAt(f.number-1), i-1, l.rows[i-1])
		if row >= least && row&mask == value {
			list = append(list, row)
		}
		return list
	}
	for first := least; first < 1<<l.cells && !l.stopped(2); first++ {
		row, fits := first, first&mask == value
		for t, at := 0, f; fits && t < l.period; t, at = t+1, at.next {
			row, fits = l.resultAt(at, i+t, row)
		}
		if fits && row == first {
			list = append(list, first)
		}
	}
	return list
}

// resultAt returns the result of a row at an index with the two above it, and whether that fits in the band.
func (l lightLookahead) resultAt(f *phase, i int, row Row) (Row, bool) {
	return f.resultOf(l.rows[i-2*l.period], l.rows[i-l.period], row)
}
