package objects

import (
	"sync"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// EachBlock visits, in reading order, each place that has a live cell in its 3x3 block.
func EachBlock(cells geometry.Cells, visit func(at grid.Point, alive law.Set)) {
	eachNeighbourhood(cells, everyBlock(), func(n *neighbourhood) { visit(n.at, n.alive) })
}

// everyBlock is true of all blocks.
var everyBlock = sync.OnceValue(func() *law.Table { return law.NewTable(func(law.Set) bool { return true }) })
