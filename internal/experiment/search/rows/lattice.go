// Package rows searches for spaceships of any length, one row at a time, after
// Eppstein's "Searching for Spaceships" (arXiv cs/0004003).
//
// A ship moves up by k rows in p generations. The rows of all its phases are put in one
// sequence, front first, in which row y of generation t has about the position p*y + k*t.
// The rule then says that for each position i,
//
//	evolve(r[i-2p], r[i-p], r[i]) = r[i-p+k]
//
// Only the last 2p rows affect what may follow. So a ship is a path from the empty state
// back to it in a finite graph, and a search of that graph settles every length at once.
//
// A [Lattice] holds the order of the rows and the tables that list successors. A [Frontier]
// goes through the graph breadth first, and a [Prober] looks ahead of it depth first.
package rows

import (
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A Row has a bit for each cell. Of a ship that is mirrored it holds one half, with bit 0 at the axis.
type Row uint32

// The limits of a [Problem].
const (
	MaxRowCells = 24
	MaxPeriod   = 128
)

// A Problem asks for the ships that move up, and to the left unless they are orthogonal, within a band along their path.
type Problem struct {
	Tables [2]law.Table // the rule, from even and from odd generations
	geometry.Velocity
	Width    int // the cells of each row that are in the band
	Symmetry Symmetry
}

// A Lattice is a problem that has been made ready to search. Threads may share it.
type Lattice struct {
	Problem
	format
	// The rows repeat after period generations, moved up by rise. For an orthogonal glide these are half the ship's.
	period, rise int
	classes      int     // gcd(period, rise): how many rows have the same p*y + k*t, and so form a block
	flips        bool    // the rows repeat mirrored
	strobes      bool    // the rule differs in even and odd generations
	phases       []phase // for each position, in a cycle
	history      int     // how many rows affect what may follow
	invariances
	bytes budget.Bytes
	sets  any // the setTables of narrow rows, or nil
}

// A phase is what holds at each position that has the same place in the cycle. Distances count back from that position.
type phase struct {
	*successors
	next, above, below *phase // at the next position, and at the rows above and below in the same generation
	number             int    // in the cycle
	generation, y      int
	result             int    // the distance to the row that the row above becomes
	before             int    // the distance to the same row in the generation before
	earlier, later     *phase // at the same row, one generation before and after
	ties               []tie
}

// NewLattice returns the lattice of a problem that [Problem.Check] allows, and whose width fits its symmetry.
func NewLattice(p Problem) *Lattice {
	l := &Lattice{Problem: p, format: p.Symmetry.format(p.Velocity, p.Width), period: p.Period, rise: p.Far}
	if p.Symmetry == Glide && p.Near == 0 {
		l.period, l.rise, l.flips = p.Period/2, p.Far/2, true
	}
	l.classes = int(geometry.GCD(int64(l.period), int64(l.rise)))
	l.history = 2 * l.period
	l.strobes = p.Tables[0] != p.Tables[1]
	l.makePhases()
	l.tieGlide()
	l.findInvariances()
	l.sets = newSetTables(l)
	return l
}

// Bytes returns about how much memory the tables take.
func (l *Lattice) Bytes() budget.Bytes { return l.bytes }

// position returns the place in the sequence of row y of a generation that is not negative.
func (l *Lattice) position(y, generation int) int {
	class := generation % l.period / (l.period / l.classes)
	return l.period*y + l.rise*generation + class
}

// left returns the column at which the band starts in row y.
func (l *Lattice) left(y int) int {
	column := y * l.Near / l.Far
	if column*l.Far > y*l.Near {
		column--
	}
	return column
}

// rowsInCycle returns after how many rows the band's steps to the side repeat.
func (l *Lattice) rowsInCycle() int { return l.Far / int(geometry.GCD(int64(l.Far), int64(l.Near))) }

func (l *Lattice) phaseAt(position int) *phase {
	count := len(l.phases)
	return &l.phases[(position%count+count)%count]
}

func (l *Lattice) makePhases() {
	l.phases = make([]phase, l.period*l.rowsInCycle())
	for i := range l.phases {
		l.phases[i].number = i
	}
	tables := tableCache{}
	for y := range l.rowsInCycle() {
		for t := range l.period {
			i := l.position(y, t)
			f := l.phaseAt(i)
			f.generation, f.y = t, y
			f.next, f.above, f.below = l.phaseAt(i+1), l.phaseAt(i-l.period), l.phaseAt(i+l.period)
			f.result = i - l.position(y-1, t+1)
			later := l.position(y, t+1)
			f.later = l.phaseAt(later)
			f.later.earlier, f.later.before = f, later-i
			f.successors = tables.successors(step{
				format: l.format, rule: l.ruleAt(t), flipsResult: l.flips && t == l.period-1,
				shiftAbove: l.left(y-1) - l.left(y-2), shiftBelow: l.left(y) - l.left(y-1),
			})
		}
	}
	for _, s := range tables {
		l.bytes += s.bytes()
	}
}

// ruleAt returns the table that steps from a generation.
func (l *Lattice) ruleAt(generation int) *law.Table {
	if l.strobes {
		return &l.Tables[generation%2]
	}
	return &l.Tables[0]
}

// starts returns the positions at which a ship's first live row need be tried.
// Any ship can be moved in space and time to begin at one of them.
func (l *Lattice) starts() (positions []int) {
	generations := 1
	if l.strobes {
		generations = 2
	}
	for y := range l.rowsInCycle() {
		for t := range generations {
			positions = append(positions, l.phaseAt(l.position(y, t)).number)
		}
	}
	return positions
}

// Cells returns generation 0 of a ship, or of the front of one.
func (l *Lattice) Cells(p Path) geometry.Cells {
	var cells []grid.Point
	for i, row := range p.Rows {
		if l.phaseAt(p.Start+i).generation != 0 {
			continue
		}
		y := (p.Start + i) / l.period
		for whole := l.unfolded(row); whole != 0; whole &= whole - 1 {
			cell := grid.Point{X: int64(l.left(y) + bits.TrailingZeros64(whole)), Y: int64(y)}
			if l.isDiagonal {
				cell.X += int64(l.gutter())
				cells = append(cells, grid.Point{X: cell.Y, Y: cell.X})
			}
			cells = append(cells, cell)
		}
	}
	return slices.Compact(geometry.Sorted(cells)).AtOrigin() // a cell on a diagonal mirror is there twice
}

// Length returns how many rows a path stands for, in all the ship's phases.
func (l *Lattice) Length(p Path) int { return len(p.Rows) * l.Period / l.period }
