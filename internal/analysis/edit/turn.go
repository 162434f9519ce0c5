package edit

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// A Turn is a rotation or a reflection, such as [pattern.Pattern.FlipLeftRight].
type Turn func(*pattern.Pattern) *pattern.Pattern

// Turn rotates or flips the pattern, and warns if it will then behave differently.
func (e *Editor) Turn(ctx context.Context, turn Turn) error {
	if err := e.checkFlat(); err != nil {
		return err
	}
	l, g := law.Of(e.Rule), e.Rule.Grid()
	if probe := turn(&pattern.Pattern{Cells: pattern.Cells{}.With(0, 0, 1).With(1, 0, 1)}); l.IsLine() && probe.Cells.Bounds().Height.Int64() > 1 {
		return errors.New("a row cannot be given a quarter turn")
	}
	turned := turn(e.Pattern)
	for _, sample := range e.samples() {
		if alike, err := e.commutes(ctx, turn, sample); err != nil {
			return err
		} else if !alike {
			turned.Warnings = append(turned.Warnings, l.Spelling+" is not the same when turned or flipped in this way, so the pattern may now behave differently")
			break
		}
	}
	e.Pattern = turned
	if isPlain := g.Edges() <= grid.Dead || geometry.IsPlainTorus(g); !isPlain || l.Tiling == law.Triangles && g.Edges() != grid.Open {
		e.warn("the way in which the cells lie on %s was not turned with them, so they may now behave differently", g.Describe())
	}
	return nil
}

// samples returns cells on which to try the rule's symmetry: a soup that grows denser from left to right, and, since
// a soup meets few lines of a large rule table, a piece from the pattern's middle.
func (e *Editor) samples() []pattern.Cells {
	const side = 128
	random := rand.New(rand.NewPCG(1, 1))
	var soup pattern.Builder
	for y := range int64(side) {
		for x := range int64(side) {
			if state := uint8(1); random.Int64N(side) <= x {
				if y >= side/2 {
					state += uint8(random.IntN(e.Rule.States() - 1))
				}
				soup.Set(x, y, state)
			}
		}
	}
	samples := []pattern.Cells{soup.Cells()}
	if box := e.Cells.Bounds(); !box.Empty() {
		const pieceSide = 1024
		start := func(first, length *big.Int) *big.Int {
			middle := new(big.Int).Add(first, new(big.Int).Rsh(length, 1))
			return middle.Sub(middle, big.NewInt(pieceSide/2))
		}
		samples = append(samples, e.Cells.Crop(grid.Box{X: start(box.X, box.Width), Y: start(box.Y, box.Height), Width: big.NewInt(pieceSide), Height: big.NewInt(pieceSide)}))
	}
	return samples
}

// commutes reports whether, on the open plane, a sample gives the same shape when it is turned before a few steps as when it is turned after.
func (e *Editor) commutes(ctx context.Context, turn Turn, sample pattern.Cells) (bool, error) {
	generations := big.NewInt(4)
	p := &pattern.Pattern{Cells: sample.Clip(law.Of(e.Rule).Room(grid.Grid{})), Rule: e.Rule.WithGrid(grid.Grid{}), Generation: e.Generation}
	turnedFirst, err := e.advanced(ctx, turn(p), generations)
	if err != nil {
		return false, err
	}
	steppedFirst, err := e.advanced(ctx, p, generations)
	if err != nil {
		return false, err
	}
	return atOrigin(turnedFirst.Cells).Differences(atOrigin(turn(steppedFirst).Cells)).Sign() == 0, nil
}

func atOrigin(cells pattern.Cells) quad.Tree { return quad.Tree(cells).AtOrigin() }
