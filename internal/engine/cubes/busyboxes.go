package cubes

import (
	"context"
	"math/big"
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/model/law"
)

// busyBoxesStep returns the step of BusyBoxes. Its patterns are sparse, so it goes from one live cell to the next.
func (b *board) busyBoxesStep(l law.BusyBoxes, c engine.Config) func(context.Context) error {
	generation := 0
	if c.Generation != nil {
		generation = int(new(big.Int).Mod(c.Generation, big.NewInt(law.BusyBoxesCycle)).Int64())
	}
	alive := func(at grid.Point3D) bool {
		wrapped, _ := c.Grid.Wrap(at.Flat())
		word, bit := b.now.locate(wrapped.In3D())
		return *word>>bit&1 == 1
	}
	return func(ctx context.Context) error {
		defer b.next.finishStrips() // also after an interruption, so that they are cleared
		for index := range b.next.used() {
			b.next.clearStrip(index)
		}
		for index, rows := range b.now.used() {
			if err := parallel.Poll(ctx); err != nil {
				return err
			}
			corner := b.now.corner(index)
			for y, row := range rows {
				for ; row != 0; row &= row - 1 {
					at := grid.Point3D{X: b.now.X + corner.X + int64(bits.TrailingZeros64(row)), Y: b.now.Y + int64(y), Z: b.now.Z + corner.Z}
					to, _ := l.Move(c.Grid, generation, at, alive)
					b.next.add(to, 1)
				}
			}
		}
		generation = (generation + 1) % law.BusyBoxesCycle
		return nil
	}
}
