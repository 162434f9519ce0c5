package rows

import "math/bits"

// A setLookahead serves narrow rows. For each row of the path it keeps a link: every x1 that has
// parents, with the set of the rows that can lie below it. A link is worked out from that of the generation
// before, whose x1 is this one's x2. So it looks back over all generations, at the cost of one.
type setLookahead[S rowSet] struct {
	*Prober
	tables  setTables[S]
	links   []link[S]   // for each of the prober's rows
	options []option[S] // of all the links, in order
}

type link[S rowSet] struct {
	start, end int // in the options
	results    S   // what the row above them can become
}

// An option is an x1.
type option[S rowSet] struct {
	row   Row
	pair  pair // with the row above
	below S
}

func (l *setLookahead[S]) restart() {
	var everything S
	for word := range len(everything) {
		everything[word] = ^uint64(0)
	}
	l.links, l.options = l.links[:0], l.options[:0]
	for i := range l.rows {
		x1 := l.phaseAt(l.start + i - len(l.rows)).earlier.below
		start := len(l.options)
		for _, row := range x1.appendTo(nil, x1.pair(0, 0), 0) {
			l.options = append(l.options, option[S]{row, x1.below.pair(0, row), everything})
		}
		l.links = append(l.links, link[S]{start, len(l.options), everything})
	}
}

func (l *setLookahead[S]) appendCandidates(list []Row, least Row) []Row {
	i, f := len(l.rows), l.levels[l.depth()].phase
	i1, t := i-f.before, l.tables[f.earlier.below.number]
	known := t.above[l.rows[i1-l.period]] + t.middle[l.rows[i1]]
	results := &l.links[i1].results
	own := &l.links[i-f.result]
	mask, value := f.tiedCells(l.rows, i)
	options := l.options[own.start:own.end]
	for n := range options {
		row := options[n].row
		index := known + t.result[row]
		right := &t.right[index>>32]
		var x1 uint64
		for word := range len(*right) {
			x1 |= (*right)[word] & (*results)[word]
		}
		if x1&t.left[uint32(index)] != 0 && row >= least && row&mask == value {
			list = append(list, row)
		}
	}
	l.stopped(len(options))
	return list
}

func (l *setLookahead[S]) admits() bool {
	i, f := len(l.rows)-1, l.levels[l.depth()-1].phase
	l.links = l.links[:i]
	l.options = l.options[:l.links[i-1].end]
	f1, i1 := f.earlier, i-f.before
	x2 := l.optionsOf(f1, i1)
	// In a fast ship, x3 has been chosen since the link before was made.
	f2, i2 := f1.earlier, i1-f1.before
	if x3 := i2 - f2.before + l.period; i1 < x3 && x3 <= i && len(x2) > 1 {
		fresh := l.link(f1, i1, l.optionsOf(f2, i2))
		x2 = l.options[fresh.start:fresh.end]
	}
	next := l.link(f, i, x2)
	l.links = append(l.links, next)
	return next.end > next.start
}

// optionsOf returns those of the link at an index, or only the one that the path has taken since.
func (l *setLookahead[S]) optionsOf(f *phase, i int) []option[S] {
	options := l.options[l.links[i].start:l.links[i].end]
	if at := i - f.before + l.period; at < len(l.rows) {
		for n := range options {
			if options[n].row == l.rows[at] {
				return options[n : n+1]
			}
		}
		return nil
	}
	return options
}

// link works out the link at an index, from the options for x2.
func (l *setLookahead[S]) link(f *phase, i int, x2 []option[S]) (made link[S]) {
	f1, i1 := f.earlier, i-f.before
	y2 := f1.earlier.below.below
	x1Table, y1Table := l.tables[f1.below.number], l.tables[f1.below.below.number]
	y2Table, z2Table := l.tables[y2.number], l.tables[y2.below.number]
	above := l.rows[i1]
	index := x1Table.above[l.rows[i1-l.period]] + x1Table.middle[above] + x1Table.result[l.rows[i]]
	left, right, possible := x1Table.left[uint32(index)], &x1Table.right[index>>32], &l.links[i1].results
	made.start = len(l.options)
	work := 4
	for word := range len(*right) {
		for rows := left & (*right)[word] & (*possible)[word]; rows != 0; rows &= rows - 1 {
			x1 := Row(64*word + bits.TrailingZeros64(rows))
			work += len(x2)
			below, any := rowsBelow(y2Table, z2Table.results, x2, x1, l.cells)
			if !any {
				continue
			}
			l.options = append(l.options, option[S]{x1, y1Table.above[above] + y1Table.middle[x1], below})
			results := &y1Table.results[above<<(l.cells&31)|x1]
			for word := range len(*results) {
				made.results[word] |= (*results)[word]
			}
		}
	}
	l.work += int64(work)
	made.end = len(l.options)
	return made
}

// rowsBelow returns the rows that can lie below an x1, given the options for x2, and whether it has parents at all.
func rowsBelow[S rowSet](t *setTable[S], results []S, x2 []option[S], x1 Row, cells int) (below S, hasParents bool) {
	term := t.result[x1]
	for n := range x2 {
		o := &x2[n]
		index := o.pair + term
		left, right := t.left[uint32(index)], &t.right[index>>32]
		for word := range len(below) {
			for rows := left & (*right)[word] & o.below[word]; rows != 0; rows &= rows - 1 {
				hasParents = true
				set := &results[int(o.row)<<(cells&31)+64*word+bits.TrailingZeros64(rows)]
				for word := range len(below) {
					below[word] |= (*set)[word]
				}
			}
		}
	}
	return below, hasParents
}
