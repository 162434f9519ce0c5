package search

import (
	"slices"
	"sync"
	"weak"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/experiment/search/rows"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// MaxShipWidth is the most that can be asked for. Only narrower bands can be searched to their end.
const MaxShipWidth = 1000

// A band is one search by rows: one width, symmetry and direction.
type band struct {
	rows.Problem
	turn geometry.Transform // from the rows, in which the ship moves up, to the plane
}

// listBands returns the bands that the search goes through, cheapest first. Those that are much narrower
// than the width asked for are among them, since they cost next to nothing and may hold a ship.
func (s *shipSearch) listBands() (bands []band, err error) {
	directions, err := s.directions()
	if err != nil {
		return nil, err
	}
	symmetries := []rows.Symmetry{rows.Glide, rows.Mirror, rows.Gutter, rows.Asymmetric}
	if s.Symmetry != "" {
		symmetries = []rows.Symmetry{s.Symmetry}
	}
	for _, symmetry := range symmetries {
		for _, b := range directions {
			b.Symmetry = symmetry
			err := b.Check()
			if err != nil && s.Symmetry != "" {
				return nil, OptionsError{err}
			}
			for b.Width = 2*rows.MaxRowCells + 1; b.Width > 0 && err == nil; b.Width-- {
				if s.includes(&b.Problem) {
					bands = append(bands, b)
				}
			}
		}
	}
	if len(bands) == 0 {
		return nil, refuse("no ship at %v with the symmetry %s fits a width of %d", s.velocity, s.Symmetry, s.Width)
	}
	slices.SortStableFunc(bands, func(a, b band) int { return a.Freedom() - b.Freedom() })
	return bands, nil
}

// includes reports whether the search goes through a band.
func (s *shipSearch) includes(p *rows.Problem) bool {
	if p.RowCells() < 1 || p.RowCells() > rows.MaxRowCells || p.Width != p.Symmetry.Fit(p.Velocity, p.Width) {
		return false
	} else if s.Width == 0 {
		return true
	}
	whole := s.whole()
	return p.Width == whole.Width || p.Freedom() <= whole.Freedom()-2 && (p.Symmetry == rows.Asymmetric || p.Width%2 == whole.Width%2)
}

// whole returns the band that was asked for, without a rule.
func (s *shipSearch) whole() rows.Problem {
	return rows.Problem{Velocity: s.velocity, Width: s.Symmetry.Fit(s.velocity, s.Width), Symmetry: s.Symmetry}
}

// directions returns a band, of no width yet, for each direction that the rule tells apart.
func (s *shipSearch) directions() (bands []band, err error) {
	tables, err := tablesOf(s.rule)
	if err != nil {
		return nil, err
	} else if s.velocity.Period%law.Of(s.rule).MinPeriod() != 0 {
		return nil, refuse("every period is even under %v, where empty space itself flashes on and off", s.rule)
	}
	symmetries := objects.NewClassifier(s.rule, 0).Symmetries()
	var covered []grid.Point
	for _, turn := range geometry.D8 {
		b := band{rows.Problem{Tables: [2]law.Table{turned(tables[0], turn), turned(tables[1], turn)}, Velocity: s.velocity}, turn}
		if slices.Contains(covered, b.shift()) {
			continue
		}
		bands = append(bands, b)
		for _, t := range symmetries {
			covered = append(covered, t.Apply(b.shift()))
		}
	}
	return bands, nil
}

// shift returns how far a ship in the band moves in its period.
func (b *band) shift() grid.Point { return b.turn.Apply(point(-b.Near, -b.Far)) }

// turned returns the rule that cells follow if they follow the given one after a transform.
func turned(table *law.Table, t geometry.Transform) law.Table {
	var images [9]law.Set // of each bit
	for place, offset := range geometry.BlockOffsets {
		images[law.SE-place] = 1 << (law.SE - slices.Index(geometry.BlockOffsets[:], t.Apply(offset)))
	}
	return *law.NewTable(func(alive law.Set) bool {
		var moved law.Set
		for bit, image := range images {
			moved |= alive >> bit & 1 * image
		}
		return table[moved]
	})
}

// lastLattice lets the threads of a search share one set of tables, for as long as any uses it.
var lastLattice struct {
	sync.Mutex
	weak.Pointer[rows.Lattice]
}

func (b *band) lattice() *rows.Lattice {
	lastLattice.Lock()
	defer lastLattice.Unlock()
	l := lastLattice.Value()
	if l == nil || l.Problem != b.Problem {
		l = rows.NewLattice(b.Problem)
		lastLattice.Pointer = weak.Make(l)
	}
	return l
}
