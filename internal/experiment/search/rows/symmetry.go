package rows

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"

	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A Symmetry is what a ship must have, about the middle of its band.
type Symmetry string

// The symmetries. All but the first need an orthogonal or diagonal velocity, and a rule with that mirror.
const (
	Asymmetric Symmetry = "C1"         // none is asked for
	Mirror     Symmetry = "left-right" // each phase is its own image in the line of travel
	Gutter     Symmetry = "gutter"     // as Mirror, and that line of cells is always dead
	Glide      Symmetry = "glide"      // each phase is the image of the one half a period before
)

// Check says why a ship with the problem's velocity and rule cannot have its symmetry, or returns nil.
func (p *Problem) Check() error {
	strobes := p.Tables[0] != p.Tables[1]
	switch {
	case p.Symmetry == Asymmetric:
		return nil
	case p.Near != 0 && p.Near != p.Far:
		return fmt.Errorf("a ship at %v has no mirror, so its symmetry can only be C1", p.Velocity)
	case !isMirrored(&p.Tables[0], p.Near != 0):
		return fmt.Errorf("the rule tells left from right at %v, so a ship's symmetry can only be C1", p.Velocity)
	case p.Symmetry == Glide && (p.Period%2 != 0 || p.Near == 0 && p.Far%2 != 0):
		return fmt.Errorf("a glide needs half a period to be whole generations and rows, as at 2c/4 or c/4d, and at %v it is not", p.Velocity)
	case p.Symmetry == Glide && strobes && p.Period%4 != 0:
		return errors.New("where empty space flashes on and off, a glide needs a period that is a multiple of 4")
	}
	return nil
}

// isMirrored reports whether a rule is its own image in the vertical, or in the diagonal from the top left.
func isMirrored(rule *law.Table, isDiagonal bool) bool {
	for alive, next := range rule {
		image := alive&0o222 | alive&0o111<<2 | alive&0o444>>2
		if isDiagonal {
			image = alive&0o421 | alive&0o042<<2 | alive&0o210>>2 | alive&0o004<<4 | alive&0o100>>4
		}
		if rule[image] != next {
			return false
		}
	}
	return true
}

// Fit returns the given width, or one less if the symmetry's axis cannot lie in the middle of that.
func (s Symmetry) Fit(v geometry.Velocity, width int) int {
	switch {
	case s == Gutter || s == Mirror && v.Near != 0:
		return width - (width+1)%2
	case s == Glide && v.Near != 0:
		return width - (width+v.Far+1)%2
	}
	return width
}

// RowCells returns how many cells of each row the search must choose.
func (p *Problem) RowCells() int { return p.Symmetry.format(p.Velocity, p.Width).cells }

// Freedom returns about how many of them are free. Each one more makes a search some ten times as long.
func (p *Problem) Freedom() int {
	if p.Near != 0 && p.Symmetry != Asymmetric {
		return (p.Width + 1) / 2
	}
	return p.RowCells()
}

func (s Symmetry) format(v geometry.Velocity, width int) format {
	switch {
	case v.Near != 0 || s == Asymmetric || s == Glide:
		return format{width, unfolded}
	case s == Gutter:
		return format{width / 2, besideGutter}
	case width%2 == 1:
		return format{width/2 + 1, onAxis}
	}
	return format{width / 2, besideAxis}
}

// A format says which cells of a whole row a [Row] holds.
type format struct {
	cells int
	fold  fold
}

// A fold says where bit 0 of a mirrored row lies. Its value is the distance from there to its image, plus one.
type fold int

const (
	unfolded fold = iota
	onAxis
	besideAxis
	besideGutter
)

// mirrored returns a row with its cells in the opposite order.
func (f format) mirrored(r Row) Row { return Row(bits.Reverse32(uint32(r)) >> (32 - f.cells)) }

// offset returns the column of the whole row that bit 0 stands for.
func (f format) offset() int {
	if f.fold == unfolded {
		return 0
	}
	return f.cells + int(f.fold-onAxis) - 1
}

// unfolded returns the whole row.
func (f format) unfolded(r Row) uint64 {
	if f.fold == unfolded {
		return uint64(r)
	}
	return uint64(r)<<f.offset() | uint64(f.mirrored(r))
}

// A tie makes a cell of a diagonal ship equal to its mirror image, which is in an earlier row.
type tie struct{ cell, back, image int }

// tieDiagonals imposes the symmetry of a diagonal ship, whose mirror runs across its rows.
func (l *Lattice) tieDiagonals() {
	if l.Near == 0 || l.Symmetry == Asymmetric {
		return
	}
	delay, travel := 0, 0 // of the image, in generations and in half rows
	if l.Symmetry == Glide {
		delay, travel = l.period/2, l.rise
	}
	for i := range l.phases {
		f := &l.phases[i]
		for cell := range l.Width {
			image := l.position(f.y+cell-(l.Width-1+travel)/2, f.generation+delay)
			if back := l.position(f.y, f.generation) - image; back > 0 {
				f.ties = append(f.ties, tie{cell, back, l.Width - 1 - cell})
				l.history = max(l.history, back)
			}
		}
		if l.Symmetry == Gutter { // it is tied to a cell outside the band
			f.ties = append(f.ties, tie{l.Width / 2, 1, l.Width})
		}
	}
}

// tiedCells returns which cells of the row at an index are tied to the given rows, and their values.
func (f *phase) tiedCells(rows []Row, i int) (mask, value Row) {
	for _, t := range f.ties {
		if i-t.back < len(rows) {
			mask |= 1 << t.cell
			value |= rows[i-t.back] >> t.image & 1 << t.cell
		}
	}
	return mask, value
}

// An invariance is a mirror or a step in time that takes ships to ships. While a path is
// its own image, the search takes only the greater of each pair of ways to go on.
type invariance struct {
	back     int // the distance to a row's image, in its block; 0 for the plain mirror
	mirrored bool
}

// A set of invariances has a bit for each.
type set uint8

type invariances struct {
	list        []invariance
	subperiodic set // those that a ship of the full period lacks
}

func (l *Lattice) findInvariances() {
	add := func(v invariance, isSubperiod bool) {
		if isSubperiod {
			l.subperiodic |= 1 << len(l.list)
		}
		l.list = append(l.list, v)
	}
	if l.flips || l.Near == 0 && l.fold == unfolded && isMirrored(&l.Tables[0], false) {
		add(invariance{0, true}, l.flips)
	}
	for prime := 2; prime <= l.classes; prime++ {
		divides := l.classes%prime == 0 && l.Near%prime == 0 && big.NewInt(int64(prime)).ProbablyPrime(0)
		// A glide of half the period is the plain mirror, which is in the list already.
		if divides && !(l.flips && prime == 2) && !(l.strobes && l.period/prime%2 == 1) {
			add(invariance{l.classes / prime, l.flips}, true)
		}
	}
}

// all returns the set of the empty path.
func (v invariances) all() set { return 1<<len(v.list) - 1 }

// stillHeld returns which of the invariances that a path had are left after its last row, and false if that row is the lesser of a pair.
func (l *Lattice) stillHeld(held set, rows []Row, f *phase) (left set, wanted bool) {
	last := len(rows) - 1
	class := f.generation / (l.period / l.classes)
	for i, v := range l.list {
		if held>>i&1 == 0 || v.back > class {
			continue
		}
		image := rows[last]
		if v.mirrored {
			image = l.mirrored(image)
		}
		if image > rows[last-v.back] {
			return 0, false
		} else if image < rows[last-v.back] {
			held &^= 1 << i
		}
	}
	return held, true
}
