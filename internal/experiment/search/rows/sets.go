package rows

import "lifelab.example/life/internal/base/budget"

// maxSetCells is the most cells in a row for which sets of rows are kept as bits.
const maxSetCells = 8

// A rowSet has a bit for each row.
type rowSet interface {
	[1]uint64 | [2]uint64 | [4]uint64
}

// A setTable is a table of [halves] that gives sets of whole rows. The successors are those that both halves allow.
type setTable[S rowSet] struct {
	*halves
	left    []uint64 // the same for each word of a set
	right   []S
	results []S // by the rows a and b: what b can become
}

// setTables has the table of each phase, by its number.
type setTables[S rowSet] []*setTable[S]

// newSetTables returns the setTables that suit a lattice's width, or nil if it is too wide or too fast.
func newSetTables(l *Lattice) any {
	switch {
	case l.cells < minHalvedCells || l.cells > maxSetCells || 2*l.rise >= l.period:
		return nil
	case l.cells <= 6:
		return setTablesOf[[1]uint64](l)
	case l.cells == 7:
		return setTablesOf[[2]uint64](l)
	}
	return setTablesOf[[4]uint64](l)
}

func setTablesOf[S rowSet](l *Lattice) (tables setTables[S]) {
	made := map[*successors]*setTable[S]{}
	for _, f := range l.phases {
		if made[f.successors] == nil {
			t := newSetTable[S](f.successors)
			made[f.successors] = t
			l.bytes += budget.Bytes(8 * (len(t.left) + (len(t.right)+len(t.results))*len(t.right[0])))
		}
		tables = append(tables, made[f.successors])
	}
	return tables
}

func newSetTable[S rowSet](s *successors) *setTable[S] {
	t := &setTable[S]{halves: s.halves, left: make([]uint64, s.firstRight), right: make([]S, len(s.sets)), results: make([]S, 1<<(2*s.cells))}
	low := 1 << s.seam // how many values the cells to the left of the seam have
	for i, values := range s.sets[:s.firstRight] {
		for row := 0; row < 64; row += low {
			t.left[i] |= values >> (row / low % 4 * 16) & 0xffff << row
		}
	}
	for i := s.firstRight; i < len(s.sets); i++ {
		for row := 0; row < 1<<s.cells; row += low {
			t.right[i][row/64] |= s.sets[i] >> (row / low) & 1 * (1<<low - 1) << (row % 64)
		}
	}
	t.fillResults(s)
	return t
}

// fillResults finds what each pair of rows can become: whatever both halves allow with the same seam.
func (t *setTable[S]) fillResults(s *successors) {
	known := map[uint32]*[4]S{}
	bySeam := func(ab pair, side int) *[4]S {
		half := uint32(ab >> (32 * side))
		if known[half] == nil {
			sets := new([4]S)
			for c, term := range s.result {
				for seam := range sets {
					sets[seam][c/64] |= uint64(s.seams[half+uint32(term>>(32*side))]>>seam&1) << (c % 64)
				}
			}
			known[half] = sets
		}
		return known[half]
	}
	for ab := range t.results {
		pair := s.pair(Row(ab>>s.cells), Row(ab&(1<<s.cells-1)))
		left, right := bySeam(pair, 0), bySeam(pair, 1)
		for seam := range left {
			for word := range len(left[seam]) {
				t.results[ab][word] |= left[seam][word] & right[seam][word]
			}
		}
	}
}
