// Package sheet makes worksheets: a start, empty grids in which to work out the next
// generations by hand, and the answer key. A [Sheet] is one student's exercise. A [Document]
// lays sheets out on pages, and draws those on one kind of canvas for PDF, SVG and PNG.
package sheet

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math/big"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// MaxSide is the most cells along a grid's side. Across a page each then has 4 mm, which a pencil can still fill.
const MaxSide = 40

// A Sheet is a start and the generations that follow it, all in grids of one size.
type Sheet struct {
	Rule          *rule.Rule
	Width, Height int
	Generations   [][]uint8 // from the start on; each holds the cells' states in reading order
}

// errTooLarge is wrapped by the error for cells that no grid holds.
var errTooLarge = fmt.Errorf("a grid to fill in by hand has at most %d cells a side", MaxSide)

// New works out so many generations after a pattern. The grid is the rule's board or, on the
// plane, a box with a row of dead cells round everything that is alive in any of them.
func New(ctx context.Context, p *pattern.Pattern, generations int) (*Sheet, error) {
	if err := checkRule(p.Rule); err != nil {
		return nil, err
	}
	if p.Cells.Empty() {
		return nil, errors.New("the start has no live cell, which leaves nothing to work out; give another PATTERN")
	}
	history, reach, err := run(ctx, p, generations)
	if err != nil {
		return nil, err
	}
	box := p.Rule.Grid().Box()
	if box.Empty() {
		box = surround(reach, p.Canvas)
	}
	s := &Sheet{Rule: p.Rule, Width: int(box.Width.Int64()), Height: int(box.Height.Int64())}
	for _, cells := range history {
		s.Generations = append(s.Generations, cells.Draw(grid.Viewport{X: box.X, Y: box.Y, Width: s.Width, Height: s.Height}))
	}
	return s, nil
}

// checkRule refuses a rule, or a board, that cannot be worked on squared paper.
func checkRule(r *rule.Rule) error {
	g, l := r.Grid(), law.Of(r)
	ranged, isRanged := l.Kind.(*law.Ranged)
	switch {
	case l.Family() != "":
		return fmt.Errorf("a sheet cannot show %v, which is %s; 'life run' can print it or draw it", r, l.Family())
	case l.HasB0():
		return fmt.Errorf("under %v empty space comes alive, which a sheet cannot show; choose a rule without B0", r)
	case isRanged && ranged.Triangular:
		return fmt.Errorf("the cells of %v are triangles, and a sheet's are squares; choose another rule", r)
	case g.Edges() > grid.Torus || g.Shifted() || g.Edges() != grid.Open && !g.Bounded():
		return fmt.Errorf("a sheet cannot show %s; give --size, with --edges dead, wrap or open", g.Describe())
	case g.Bounded() && !fits(g.Box()):
		return fmt.Errorf("%s is too large: %w; give a smaller --size", g.Describe(), errTooLarge)
	}
	return nil
}

func fits(box grid.Box) bool {
	limit := big.NewInt(MaxSide)
	return box.Empty() || box.Width.Cmp(limit) <= 0 && box.Height.Cmp(limit) <= 0
}

// run returns the cells of each generation from the start on, and the box that holds them all.
func run(ctx context.Context, p *pattern.Pattern, generations int) (history []pattern.Cells, reach grid.Box, err error) {
	reach = p.Cells.Bounds()
	if !fits(reach) {
		return nil, reach, fmt.Errorf("the start is %s by %s cells: %w; choose a smaller one", notation.Short(reach.Width), notation.Short(reach.Height), errTooLarge)
	}
	u, err := life.NewContext(ctx, p, life.WithEngine("general"), life.WithThreads(1)) // the quickest to start
	if err != nil {
		return nil, reach, err
	}
	history = []pattern.Cells{p.Cells}
	for generation := 1; generation <= generations; generation++ {
		if err := u.Step(ctx, 1); err != nil {
			return nil, reach, err
		}
		reach = reach.Union(u.Bounds())
		if !fits(reach) {
			cure := "give a board with --size"
			if generation > 1 {
				cure = fmt.Sprintf("ask for -g %d or fewer, or %s", generation-1, cure)
			}
			return nil, reach, fmt.Errorf("by generation %d the pattern has covered %v by %v cells: %w; %s", generation, reach.Width, reach.Height, errTooLarge, cure)
		}
		now, err := u.Pattern()
		if err != nil {
			return nil, reach, err
		}
		history = append(history, now.Cells)
	}
	return history, reach, nil
}

// surround returns the grid for the cells that a pattern reaches on the plane. As far as there is room,
// it has a border of dead cells, and takes in the canvas that the pattern was drawn on.
func surround(reach, canvas grid.Box) grid.Box {
	border := func(start, length *big.Int) (*big.Int, *big.Int) {
		if length.Int64()+2 > MaxSide {
			return start, length
		}
		return new(big.Int).Sub(start, big.NewInt(1)), big.NewInt(length.Int64() + 2)
	}
	var box grid.Box
	box.X, box.Width = border(reach.X, reach.Width)
	box.Y, box.Height = border(reach.Y, reach.Height)
	if whole := box.Union(canvas); fits(whole) {
		return whole
	}
	return box
}

// Code returns five characters that follow from the rule and from every grid, so that a sheet and its key have the same.
func (s *Sheet) Code() string {
	const alphabet = "34679ACDEFHJKMNPRTWXY" // none is easily taken for another
	digest := sha256.Sum256(fmt.Append(nil, s.Rule, s.Width, s.Generations))
	number := binary.BigEndian.Uint64(digest[:])
	code := make([]byte, 5)
	for i := range code {
		code[i] = alphabet[number%uint64(len(alphabet))]
		number /= uint64(len(alphabet))
	}
	return string(code)
}

// A change is what the last step did to a cell. With more than two states, it is state 1 that counts as alive.
type change int

const (
	unchanged change = iota
	born
	died
)

// changeAt returns how a cell, counted in reading order, came to be as it is in a generation.
func (s *Sheet) changeAt(generation, cell int) change {
	if generation == 0 {
		return unchanged
	}
	switch was, is := s.Generations[generation-1][cell] == 1, s.Generations[generation][cell] == 1; {
	case is && !was:
		return born
	case was && !is:
		return died
	}
	return unchanged
}
