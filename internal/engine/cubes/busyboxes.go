package cubes

import (
	"math/big"
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/model/law"
)

// busyBoxesStep returns the step of BusyBoxes. Its patterns are sparse, so it goes from one live cell to the next.
func (b *board) busyBoxesStep(l law.BusyBoxes, c engine.Config) func() {
	generation := 0
	if c.Generation != nil {
		generation = int(new(big.Int).Mod(c.Generation, big.NewInt(law.BusyBoxesCycle)).Int64())
	}
	alive := func(at grid.Point3D) bool {
		wrapped, _ := c.Grid.Wrap(at.Flat())
		word, bit := b.now.locate(wrapped.In3D())
		return *word>>bit&1 == 1
	}
	return func() {
		for index := range b.next.used() {
			b.next.clearStrip(index)
		}
		for index, rows := range b.now.used() {
			corner := b.now.corner(index)
			for y, row := range rows {
				for ; row != 0; row &= row - 1 {
					at := grid.Point3D{X: b.now.X + corner.X + int64(bits.TrailingZeros64(row)), Y: b.now.Y + int64(y), Z: b.now.Z + corner.Z}
					to, _ := l.Move(c.Grid, generation, at, alive)
					b.next.add(to, 1)
				}
			}
		}
		b.next.finishStrips()
		generation = (generation + 1) % law.BusyBoxesCycle
	}
}
