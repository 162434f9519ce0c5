package search

import (
	"context"
	"math/bits"
	"slices"

	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// maxEnumeratedCells is the largest board whose states are all tried. That takes a few seconds
// at most, whatever the period, where a solver may never finish its proof that there is none.
const maxEnumeratedCells = 25

// A boardState has a bit for each cell of a small board, in reading order.
type boardState uint32

// A smallBoard steps the states of a board of up to maxEnumeratedCells.
type smallBoard struct {
	box
	tables [2]*law.Table // from even and from odd generations
	// blocks has, for each half of a state's bits, the places of each cell's block that those bits make alive.
	blocks [2][1 << halfBits][maxEnumeratedCells]uint16
}

const halfBits = (maxEnumeratedCells + 1) / 2

func (s *periodicSearch) newSmallBoard() *smallBoard {
	tables, _ := tablesOf(s.Rule) // the rule has been checked
	b := &smallBoard{box: s.box, tables: tables}
	for cell := range b.area() {
		for place, offset := range geometry.BlockOffsets {
			neighbour, exists := s.Rule.Grid().Wrap(geometry.Plus(b.cell(cell), offset))
			if !exists {
				continue
			}
			half, bit := b.number(neighbour)/halfBits, b.number(neighbour)%halfBits
			for value := range b.blocks[half] {
				b.blocks[half][value][cell] |= uint16(law.SetOf(place)) * uint16(value>>bit&1)
			}
		}
	}
	return b
}

// step returns the state that follows one of a generation.
func (b *smallBoard) step(state boardState, generation int) (next boardState) {
	low, high, table := &b.blocks[0][state%(1<<halfBits)], &b.blocks[1][state>>halfBits], b.tables[generation%2]
	for cell := range b.area() {
		var alive boardState
		if table[low[cell]|high[cell]] {
			alive = 1
		}
		next |= alive << cell
	}
	return next
}

func (b *smallBoard) cellsOf(state boardState) (cells geometry.Cells) {
	for ; state != 0; state &= state - 1 {
		cells = append(cells, b.cell(bits.TrailingZeros32(uint32(state))))
	}
	return cells
}

func (b *smallBoard) stateOf(cells geometry.Cells) (state boardState) {
	for _, cell := range cells {
		state |= 1 << b.number(cell)
	}
	return state
}

// eachCycle calls visit once for each cycle of the board, with its states at every stride generations, until
// that returns false or ctx ends. It follows each state until it meets one that it has seen, so each is stepped once.
func (b *smallBoard) eachCycle(ctx context.Context, stride int, visit func([]boardState) bool) (complete bool) {
	seen := make([]uint64, 1<<b.area()/64+1)
	var path []boardState
	for start := range boardState(1) << b.area() {
		if start%(1<<16) == 0 && ctx.Err() != nil {
			return false
		}
		path = path[:0]
		state := start
		for seen[state/64]>>(state%64)&1 == 0 {
			seen[state/64] |= 1 << (state % 64)
			path = append(path, state)
			for generation := range stride {
				state = b.step(state, generation)
			}
		}
		if first := slices.Index(path, state); first >= 0 && !visit(path[first:]) {
			return false
		}
	}
	return true
}

// enumerate finds the oscillators of a small board among all its cycles.
func (s *periodicSearch) enumerate(ctx context.Context, cases []subproblem) (r Result[Find], err error) {
	b, stride := s.newSmallBoard(), law.Of(s.Rule).MinPeriod()
	known := map[boardState]bool{0: true} // the finds' equivalents, and the empty board
	r.Complete = b.eachCycle(ctx, stride, func(cycle []boardState) bool {
		i := slices.IndexFunc(cycle, func(state boardState) bool {
			population := bits.OnesCount32(uint32(state))
			return !known[state] && s.MinPopulation <= population && population <= s.MaxPopulation
		})
		isSymmetric := func(c subproblem) bool { return b.keepsSymmetry(cycle[0], s.Period, c.(*periodicSearch).group) }
		if len(cycle)*stride != s.Period || i < 0 || !slices.ContainsFunc(cases, isSymmetric) {
			return true
		}
		cells := b.cellsOf(cycle[i])
		var f Find
		if f, err = s.confirmed(s, []geometry.Cells{cells}); err != nil {
			return false
		}
		r.Finds = append(r.Finds, f)
		for image := range s.equivalents(f) {
			known[b.stateOf(image)] = true
		}
		s.publish(func(p *SATProgress) { p.Finds = len(r.Finds) })
		return len(r.Finds) < max(s.Count, 1)
	})
	return r, err
}

// keepsSymmetry reports whether a state has a group's symmetries for a number of generations.
func (b *smallBoard) keepsSymmetry(state boardState, generations int, group []geometry.Transform) bool {
	for generation := range generations {
		if !b.preserves(b.cellsOf(state), group) {
			return false
		}
		state = b.step(state, generation)
	}
	return true
}
