package rows

import (
	"math/bits"
	"slices"
)

// A setLookahead serves narrow rows of slow ships. For each row of the path it keeps a link: every x1 that
// has parents, with the set of the rows that can lie below it. A link is worked out from that of the generation
// before, whose x1 is this one's x2. So it looks back over all generations, at the cost of one.
//
// Below c/2, what can stand at a position depends on no row after the one that it replaces. So the candidates are
// listed as soon as that one is chosen. They serve every choice of the rows between, and if there are none, those are not tried.
type setLookahead[S rowSet] struct {
	*Prober
	tables  setTables[S]
	choices []choice    // for each of the prober's rows
	links   []link[S]   // of all candidates, in order
	options []option[S] // of all links, in order
	x1, y2  []rowWord
}

// A choice has the link of a row of the path, and those of the candidates for that row one generation later.
type choice struct {
	link       int32
	later      span
	optionsEnd int32
}

type link[S rowSet] struct {
	row     Row
	options span
	results S // what the row above them can become
}

// An option is an x1.
type option[S rowSet] struct {
	row, result Row
	pair        pair // with the row above
	below       S
}

// A rowWord is one word of a set of rows, and says what they are for.
type rowWord struct {
	rows         uint64
	first, owner uint32 // first is what its lowest bit stands for
}

// take removes a word's first row, and returns it with 1 if that was its last. A loop that goes through
// a list of words so has no branch but its end, and the branches of nested loops take most of the time.
func (w *rowWord) take() (row uint32, emptied int) {
	row = w.first + uint32(bits.TrailingZeros64(w.rows))
	w.rows &= w.rows - 1
	return row, 1 - isAny(w.rows)
}

// isAny returns 1 if a word has a bit set, and otherwise 0.
func isAny(word uint64) int { return int((word | -word) >> 63) }

func (l *setLookahead[S]) bytes() int { return 48*(cap(l.links)+cap(l.options)) + 16*len(l.y2) }

func (l *setLookahead[S]) restart() {
	var everything S
	for word := range len(everything) {
		everything[word] = ^uint64(0)
	}
	l.choices, l.options = l.choices[:0], l.options[:0]
	l.links = append(l.links[:0], link[S]{}) // for a row that is no candidate
	for i := range l.rows {
		f := l.phaseAt(l.start + i - len(l.rows))
		x1, start := f.earlier.below, len(l.options)
		for _, row := range x1.appendTo(nil, x1.pair(0, 0), 0) {
			l.options = append(l.options, option[S]{row, 0, x1.below.pair(0, row), everything})
		}
		c := choice{link: int32(len(l.links))}
		l.links = append(l.links, link[S]{0, span{int32(start), int32(len(l.options))}, everything})
		l.choices = append(l.choices, c)
		if i+f.later.before >= len(l.rows) {
			l.listLater(f, i)
		} else {
			l.choices[i].later.end, l.choices[i].optionsEnd = int32(len(l.links)), int32(len(l.options))
		}
	}
}

func (l *setLookahead[S]) appendCandidates(list []Row, least Row) []Row {
	i, f := len(l.rows), l.levels[l.depth()].phase
	mask, value := f.tiedCells(l.rows, i)
	candidates := l.choices[i-f.before].later
	for n := candidates.start; n < candidates.end; n++ {
		if row := l.links[n].row; row >= least && row&mask == value {
			list = append(list, row)
		}
	}
	l.stopped(1)
	return list
}

func (l *setLookahead[S]) admits() bool {
	i, f := len(l.rows)-1, l.levels[l.depth()-1].phase
	last := &l.choices[i-1]
	l.links, l.options = l.links[:last.later.end], l.options[:last.optionsEnd]
	var c choice
	for candidates := l.choices[i-f.before].later; candidates.start < candidates.end && c.link == 0; candidates.start++ {
		if l.links[candidates.start].row == l.rows[i] {
			c.link = candidates.start
		}
	}
	l.choices = append(l.choices[:i], c)
	return l.listLater(f, i)
}

// listLater lists the candidates for the row at an index one generation later, and reports whether there are any.
func (l *setLookahead[S]) listLater(f *phase, i int) bool {
	c := &l.choices[i]
	firstLink, firstOption := len(l.links), len(l.options)
	if x1 := l.listX1(f, i); len(x1) > 0 {
		l.findRowsBelow(f, x1, l.links[c.link].options)
		l.makeLinks(l.tables[f.below.below.number], l.rows[i], firstOption)
	}
	c.later, c.optionsEnd = span{int32(firstLink), int32(len(l.links))}, int32(len(l.options))
	return len(l.links) > firstLink
}

// listX1 returns the rows that can lie below the one at an index. Each word's owner is what that row then becomes.
func (l *setLookahead[S]) listX1(f *phase, i int) []rowWord {
	t := l.tables[f.below.number]
	known := t.above[l.rows[i-l.period]] + t.middle[l.rows[i]]
	possible := &l.links[l.choices[i].link].results
	own := l.links[l.choices[i+f.later.before-f.later.result].link].options
	candidates := l.options[own.start:own.end]
	l.x1 = slices.Grow(l.x1[:0], len(candidates)*len(*possible)+1)
	x1, count := l.x1[:cap(l.x1)], 0
	terms, lefts, rights := t.result, t.left, t.right
	for n := range candidates {
		row := candidates[n].row
		index := known + terms[row]
		left, right := lefts[uint32(index)], &rights[index>>32]
		for word := range len(*right) {
			rows := left & (*right)[word] & (*possible)[word]
			x1[count] = rowWord{rows, uint32(64 * word), uint32(row)}
			count += isAny(rows)
		}
	}
	l.work += int64(4 + len(candidates))
	return x1[:count]
}

// findRowsBelow adds an option for each x1. It has no rows below it if it has no parents.
func (l *setLookahead[S]) findRowsBelow(f *phase, x1 []rowWord, x2Span span) {
	y2Phase := f.earlier.below.below
	t := l.tables[y2Phase.number]
	x2 := l.options[x2Span.start:x2Span.end]
	count, first := 0, len(l.options)
	for n := 0; n < len(x1); {
		result := x1[n].owner
		row, emptied := x1[n].take()
		n += emptied
		if need := count + len(x2)*len(x2[0].below) + 1; need > len(l.y2) {
			l.y2 = append(l.y2, make([]rowWord, need)...)
		}
		count += t.listY2(l.y2[count:], x2, t.result[row], l.cells, uint32(len(l.options)))
		l.options = append(l.options, option[S]{row: Row(row), result: Row(result)})
	}
	l.work += int64(len(x2) * (len(l.options) - first))
	addResults(l.options, l.y2[:count], l.tables[y2Phase.below.number].results)
}

// listY2 fills in the words of the pairs of x2 and y2 that give one x1, and returns their count.
func (t *setTable[S]) listY2(y2 []rowWord, x2 []option[S], term pair, cells int, owner uint32) (count int) {
	lefts, rights := t.left, t.right
	for n := range x2 {
		o := &x2[n]
		index := o.pair + term
		left, right, first := lefts[uint32(index)], &rights[index>>32], uint32(o.row)<<(cells&31)
		for word := range len(*right) {
			rows := left & (*right)[word] & o.below[word]
			y2[count] = rowWord{rows, first + uint32(64*word), owner}
			count += isAny(rows)
		}
	}
	return count
}

// addResults adds what each pair of x2 and y2 can give to the rows below its x1.
func addResults[S rowSet](options []option[S], y2 []rowWord, results []S) {
	for n := 0; n < len(y2); {
		below := &options[y2[n].owner].below
		pair, emptied := y2[n].take()
		n += emptied
		more := &results[pair]
		for word := range len(*more) {
			(*below)[word] |= (*more)[word]
		}
	}
}

// makeLinks keeps the new options that have parents, and adds a link for each row that they make of the one above them.
func (l *setLookahead[S]) makeLinks(t *setTable[S], above Row, first int) {
	options, kept := l.options, first
	for n := first; n < len(options); n++ {
		var below uint64
		for word := range len(options[n].below) {
			below |= options[n].below[word]
		}
		options[kept] = options[n]
		kept += isAny(below)
	}
	l.options = options[:kept]
	var last *link[S]
	known, results := t.above[above], t.results[above<<(l.cells&31):]
	for n := first; n < kept; n++ {
		o := &options[n]
		o.pair = known + t.middle[o.row]
		if last == nil || last.row != o.result {
			l.links = append(l.links, link[S]{row: o.result, options: span{start: int32(n)}})
			last = &l.links[len(l.links)-1]
		}
		last.options.end = int32(n + 1)
		for word := range len(last.results) {
			last.results[word] |= results[o.row][word]
		}
	}
}
