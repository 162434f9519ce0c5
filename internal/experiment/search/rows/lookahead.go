package rows

// A lookahead drops the rows after which a path cannot go on.
//
// A new row must have a parent: a row x, one generation before and one row further back,
// that makes it what it is. That x needs a parent too, and so on. Name the rows that are
// not yet chosen by how many generations before the new row they lie:
//
//	generation   -3      -2      -1      0
//	             known   known   known   the new row
//	             x3      x2      x1
//	             y3      y2
//	             z3
//
// Each is the result of the three nearest in the column to its left.
type lookahead interface {
	// restart is told that the prober's path is empty.
	restart()
	// appendCandidates appends, in ascending order, the rows from least on that may follow the prober's path.
	appendCandidates(list []Row, least Row) []Row
	// admits is told of each row that is added to the path, and reports whether that may go on.
	admits() bool
	// bytes returns about how much memory it holds.
	bytes() int
}

func (p *Prober) newLookahead() lookahead {
	if p.rise == p.period {
		return lightLookahead{p}
	}
	switch sets := p.sets.(type) {
	case setTables[[1]uint64]:
		return &setLookahead[[1]uint64]{Prober: p, tables: sets}
	case setTables[[2]uint64]:
		return &setLookahead[[2]uint64]{Prober: p, tables: sets}
	case setTables[[4]uint64]:
		return &setLookahead[[4]uint64]{Prober: p, tables: sets}
	}
	return &listLookahead{Prober: p}
}
