package rows

import (
	"errors"
	"fmt"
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
	if p.Near != 0 && p.Symmetry == Glide {
		return (p.Width + 1) / 2
	}
	return p.RowCells()
}

func (s Symmetry) format(v geometry.Velocity, width int) format {
	switch {
	case s == Asymmetric || s == Glide:
		return format{cells: width}
	case s == Gutter:
		return format{width / 2, besideGutter, v.Near != 0}
	case width%2 == 1:
		return format{width/2 + 1, onAxis, v.Near != 0}
	}
	return format{width / 2, besideAxis, false}
}

// A format says which cells of a whole row a [Row] holds.
type format struct {
	cells int
	fold  fold
	// The mirror is diagonal, so the rest of a row is not its own image, but that of cells in the rows above.
	isDiagonal bool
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

// gutter returns how many dead cells lie between the axis and bit 0, its own included.
func (f format) gutter() int {
	if f.fold == besideGutter {
		return 1
	}
	return 0
}

// offset returns the column of the whole row that bit 0 stands for.
func (f format) offset() int {
	if f.fold == unfolded || f.isDiagonal {
		return 0
	}
	return f.cells + int(f.fold-onAxis) - 1
}

// unfolded returns a row with its own image, if it has one.
func (f format) unfolded(r Row) uint64 {
	if f.fold == unfolded || f.isDiagonal {
		return uint64(r)
	}
	return uint64(r)<<f.offset() | uint64(f.mirrored(r))
}

// A tie makes a cell equal to its image in an earlier row.
type tie struct{ cell, back, image int }

// tieGlide imposes the symmetry of a diagonal glide, whose mirror runs across the rows.
func (l *Lattice) tieGlide() {
	if l.Near == 0 || l.Symmetry != Glide {
		return
	}
	for i := range l.phases {
		f := &l.phases[i]
		for cell := range l.Width {
			image := l.position(f.y+cell-(l.Width-1+l.rise)/2, f.generation+l.period/2)
			if back := l.position(f.y, f.generation) - image; back > 0 {
				f.ties = append(f.ties, tie{cell, back, l.Width - 1 - cell})
				l.history = max(l.history, back)
			}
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
