package edit

import (
	"context"
	"math/big"
	"math/rand/v2"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// A Turn is a rotation or a reflection.
type Turn func(*pattern.Pattern) (*pattern.Pattern, error)

// Rotation returns the turn by so many quarters clockwise.
func Rotation(quarterTurns int) Turn {
	return func(p *pattern.Pattern) (*pattern.Pattern, error) { return p.Rotate(quarterTurns) }
}

// LeftRight is the [Turn] that mirrors each row.
func LeftRight(p *pattern.Pattern) (*pattern.Pattern, error) { return p.FlipLeftRight(), nil }

// TopBottom is the [Turn] that mirrors each column.
func TopBottom(p *pattern.Pattern) (*pattern.Pattern, error) { return p.FlipTopBottom(), nil }

// Turn rotates or flips the pattern, and warns if it will then behave differently.
func (e *Editor) Turn(ctx context.Context, turn Turn) error {
	l, g := law.Of(e.Rule), e.Rule.Grid()
	turned, err := turn(e.Pattern)
	if err != nil {
		return err
	}
	samples, err := e.samples(ctx)
	if err != nil {
		return err
	}
	for _, sample := range samples {
		if alike, err := e.commutes(ctx, turn, sample); err != nil {
			return err
		} else if !alike {
			turned.Warnings = append(turned.Warnings, l.Spelling+" is not the same when turned or flipped in this way, so the pattern may now behave differently")
			break
		}
	}
	e.Pattern = turned
	if isPlain := l.Is3D() || g.Edges() <= grid.Dead || geometry.IsPlainTorus(g); !isPlain || l.Tiling == law.Triangles && g.Edges() != grid.Open {
		e.warn("the way in which the cells lie on %s was not turned with them, so they may now behave differently", g.Describe())
	}
	return nil
}

// samples returns the patterns on which to try the rule's symmetry.
func (e *Editor) samples(ctx context.Context) (samples []*pattern.Pattern, err error) {
	if law.Of(e.Rule).Is3D() {
		return e.solidSamples(ctx)
	}
	for _, cells := range e.flatSamples() {
		cells = cells.Clip(law.Of(e.Rule).Room(grid.Grid{}))
		samples = append(samples, &pattern.Pattern{Cells: cells, Rule: e.Rule.WithGrid(grid.Grid{}), Generation: e.Generation})
	}
	return samples, nil
}

// solidSamples returns soups of several densities, in a small box like the pattern's.
func (e *Editor) solidSamples(ctx context.Context) (samples []*pattern.Pattern, err error) {
	const side = 16
	own := e.Rule.Grid().Box3D()
	soup := pattern.Soup{Width: side + own.Width%4, Height: side + own.Height%4, Depth: side + own.Depth%4, Seed: 1} // so that its corner has the same parities
	box, err := grid.New3D(e.Rule.Grid().Edges(), soup.Width, soup.Height, soup.Depth)
	if err != nil {
		return nil, err
	}
	for _, soup.Density = range []float64{0.1, 0.5, 0.9} {
		cells, err := soup.Cells(ctx)
		if err != nil {
			return nil, err
		}
		samples = append(samples, &pattern.Pattern{Cells: cells, Rule: e.Rule.WithGrid(box), Generation: e.Generation})
	}
	return samples, nil
}

// flatSamples returns a soup that grows denser from left to right, and, since
// a soup meets few lines of a large rule table, a piece from the pattern's middle.
func (e *Editor) flatSamples() []pattern.Cells {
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

// commutes reports whether a sample gives the same shape when it is turned before a few steps as when it is turned after.
func (e *Editor) commutes(ctx context.Context, turn Turn, sample *pattern.Pattern) (bool, error) {
	step := func(p *pattern.Pattern) (*pattern.Pattern, error) { return e.advanced(ctx, p, big.NewInt(4)) }
	var shapes []quad.Tree
	for _, order := range [][2]Turn{{turn, step}, {step, turn}} {
		p, err := order[0](sample)
		if err == nil {
			p, err = order[1](p)
		}
		if err != nil {
			return false, err
		}
		shapes = append(shapes, atOrigin(p.Cells))
	}
	return shapes[0].Equal(shapes[1]), nil
}

func atOrigin(cells pattern.Cells) quad.Tree { return quad.Tree(cells).AtOrigin() }
