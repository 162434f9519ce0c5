package settle

import (
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
)

// An escapingShip is a lone spaceship that has been taken off the tiles, since stepping
// the gliders that leave a soup would be half of the work. Only its position is kept up
// to date. It is put back before anything could reach it, so nothing is ever assumed.
type escapingShip struct {
	objects.Object
	shift       grid.Point // how far it moves between samples
	first, last grid.Point // the corners, relative to Offset, of the box that must be empty for it to stay off
}

const (
	// MaxAwake is the number of awake tiles past which a soup is taken to explode. It is
	// a square of 900 cells a side, far more than any soup needs that settles.
	MaxAwake = 1024
	// maxBusy limits the ships and awake tiles together, while any ship is off the tiles. Each can wake
	// nine tiles between samples, so below it the missing ships cannot decide whether a soup passes MaxAwake.
	maxBusy = MaxAwake / 9
	// shipInterval is how many samples pass between searches for ships to take off.
	shipInterval = 4
	// reach is how far off a cell can be and still disturb a ship before the next sample.
	reach = Interval + 1
)

// step advances by [Interval] generations, and returns the population. First it
// puts back the ships that something could reach, and takes off new ones when that is due.
func (b *Batch) step() (population int64, err error) {
	tooBusy := b.AwakeTiles()+len(b.ships) > maxBusy
	for i := len(b.ships) - 1; i >= 0; i-- {
		if s := &b.ships[i]; tooBusy || !b.isClear(s) {
			if err := b.tiles.Add(s.Phases[0], s.Offset); err != nil {
				return 0, err
			}
			b.ships = slices.Delete(b.ships, i, i+1)
		}
	}
	if b.RemovesShips && !tooBusy && (b.Now()+1)%shipInterval == 0 {
		for cells := range b.tiles.Loners(reach) {
			b.removeIfEscaping(cells)
		}
	}
	for i := range b.ships {
		s := &b.ships[i]
		s.Offset = geometry.Plus(s.Offset, s.shift)
		population += int64(len(s.Phases[0]))
	}
	err = b.tiles.Step(Interval)
	return population + b.tiles.Population(), err
}

// isClear reports whether nothing on the tiles can reach a ship before the next sample.
func (b *Batch) isClear(s *escapingShip) bool {
	return b.tiles.IsClear(geometry.Plus(s.Offset, s.first), geometry.Plus(s.Offset, s.last))
}

// removeIfEscaping takes the given isolated cells off the tiles if they are one ship, which will never meet
// another that is off. Those with its own velocity have just been seen to be far enough away.
func (b *Batch) removeIfEscaping(cells geometry.Patch) {
	parts, settled := b.Classifier.ClassifyPatches(geometry.Patchwork{Patches: []geometry.Patch{cells}}, nil)
	if !settled || len(parts) != 1 || !parts[0].Moves() || Interval%parts[0].Period != 0 {
		return
	}
	s := escapingShip{Object: parts[0], shift: geometry.Times(parts[0].Shift, Interval/parts[0].Period)}
	for i := range b.ships {
		if s.WillMeet(b.ships[i].Object) {
			return
		}
	}
	s.first, s.last = s.Sweeps(Interval, reach)
	if b.tiles.RemoveLoner(geometry.Plus(s.Offset, s.first), geometry.Plus(s.Offset, s.last)) {
		b.ships = append(b.ships, s)
	}
}
