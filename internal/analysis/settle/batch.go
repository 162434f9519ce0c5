package settle

import (
	"slices"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/engine/tile"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// Interval is how many generations a [Batch] steps between samples: a multiple of the common periods.
const Interval = 12

// A Schedule says how long a [Batch] runs each pattern, and what it does on the way.
type Schedule struct {
	Generations   int64 // after which it gives up; they are rounded up to whole samples
	ClassifyAtEnd bool  // look for settled objects at the last sample too, whatever the population does
	RemovesShips  bool  // take escaping spaceships off the tiles, which saves time and changes no cell
}

// A Batch settles small patterns one after another, on one goroutine, and keeps its memory between them.
type Batch struct {
	Run
	Schedule
	Classifier *objects.Classifier

	tiles   *tile.BatchStepper
	ships   []escapingShip     // those that are off the tiles
	cells   geometry.Cells     // what Cells last returned
	patches geometry.Patchwork // the memory for classify
	known   []objects.Object   // likewise
}

// NewBatch returns a batch for a rule that [objects.Supports], on the unbounded plane.
func NewBatch(r *rule.Rule, memory budget.Bytes, s Schedule) (*Batch, error) {
	tiles, err := tile.NewBatchStepper(kernel.New(law.Of(r).Kind.(*law.Table)), memory)
	return &Batch{Schedule: s, Classifier: objects.NewClassifier(r, 0), tiles: tiles}, err
}

// Load starts a run of the given cells.
func (b *Batch) Load(cells geometry.Cells) error {
	b.Start(int64(len(cells)), b.step)
	b.ships = b.ships[:0]
	return b.tiles.Fill(cells)
}

// Settle runs the given cells until [objects.Classifier.ClassifyFast] finds them settled, and returns
// their objects, in no particular order. They are valid until the next run. That is tried when the pattern is still, and when its
// population has stood for 2, 4, 8... samples. Every sample at which they have not settled goes
// to look, which can make a slower check and stop the run. The schedule's limit stops it too.
func (b *Batch) Settle(cells geometry.Cells, look func() (stop bool, err error)) (ash []objects.Object, settled bool, err error) {
	if err := b.Load(cells); err != nil {
		return nil, false, err
	}
	err = b.Until((b.Generations+Interval-1)/Interval, func() (bool, error) {
		if b.IsStill() || isDoubling(b.unchanged, 2) || b.ClassifyAtEnd && b.AtEnd() {
			ash, settled = b.classify()
		}
		if settled {
			return true, nil
		}
		return look()
	})
	return ash, settled, err
}

// classify is [objects.Classifier.ClassifyFast] for all the cells. It lists them only if they do not divide into patches.
func (b *Batch) classify() (ash []objects.Object, settled bool) {
	isApart := b.tiles.Divide(&b.patches)
	b.known = b.known[:0]
	for i := range b.ships {
		isApart = isApart && b.isClear(&b.ships[i])
		b.known = append(b.known, b.ships[i].Object)
	}
	if isApart {
		return b.Classifier.ClassifyPatches(b.patches, b.known)
	}
	return b.Classifier.ClassifyFast(b.Cells())
}

// Generation returns the generation of the latest sample.
func (b *Batch) Generation() int64 { return b.Now() * Interval }

// AtEnd reports whether the latest sample is the last that the schedule allows.
func (b *Batch) AtEnd() bool { return b.Generation() >= b.Generations }

// AwakeTiles returns how many tiles the next step takes, which is a measure of how much is going on.
func (b *Batch) AwakeTiles() int { return b.tiles.AwakeTiles() }

// AwakeReach returns a distance from the origin past which there is only ash, and lone spaceships.
func (b *Batch) AwakeReach() int64 { return b.tiles.AwakeReach() }

// IsStill reports whether the whole pattern has period 1, 2 or 4.
func (b *Batch) IsStill() bool { return b.AwakeTiles() == 0 && len(b.ships) == 0 }

// Cells returns all the cells, on the tiles and off. They are valid until the next call.
func (b *Batch) Cells() geometry.Cells {
	b.cells = b.tiles.AppendCells(b.cells[:0])
	for _, ship := range b.ships {
		for _, cell := range ship.Phases[0] {
			at := geometry.Plus(cell, ship.Offset)
			i, _ := slices.BinarySearchFunc(b.cells, at, geometry.Compare)
			b.cells = slices.Insert(b.cells, i, at)
		}
	}
	return b.cells
}
