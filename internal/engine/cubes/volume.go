package cubes

import (
	"context"
	"hash/maphash"
	"iter"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/quad"
)

const slabWidth = 64

// A shape is a box, and how it is cut into strips.
type shape struct {
	grid.Box3D
	wraps      bool
	slabs      int
	stripWords int
}

func newShape(g grid.Grid) shape {
	box := g.Box3D()
	return shape{box, g.Edges() == grid.Torus, int(box.Width+slabWidth-1) / slabWidth, kernel.StripWords(int(box.Height))}
}

func (s *shape) strips() int { return s.slabs * int(s.Depth) }

// index returns that of a slab's strip in a slice, both counted from 0, and perhaps one past
// either face. Past a dead face it is that of a strip that is always empty.
func (s *shape) index(slab, z int) int {
	depth := int(s.Depth)
	switch {
	case 0 <= slab && slab < s.slabs && 0 <= z && z < depth:
		return slab*depth + z
	case s.wraps:
		return (slab+s.slabs)%s.slabs*depth + (z+depth)%depth
	}
	return s.strips()
}

// A volume is one generation of a box.
type volume struct {
	shape
	cells []uint64
	inUse []bool // for each strip, whether it has a live cell
}

func (s *shape) newVolume() *volume {
	return &volume{*s, make([]uint64, (s.strips()+1)*s.stripWords), make([]bool, s.strips()+1)}
}

// words returns the strip with an index, with its margins.
func (v *volume) words(index int) []uint64 { return v.cells[index*v.stripWords:][:v.stripWords] }

// rows returns it without them.
func (v *volume) rows(index int) []uint64 { return v.words(index)[kernel.StripMargin:][:v.Height] }

func (v *volume) strip(slab, z int) kernel.Strip {
	width := slabWidth
	if slab == -1 || slab == v.slabs-1 {
		width = int(v.Width) - (v.slabs-1)*slabWidth
	}
	return kernel.Strip{Words: v.words(v.index(slab, z)), Width: width}
}

// isInUseNear reports whether a strip, or any of the eight round it, has a live cell.
func (v *volume) isInUseNear(slab, z int) bool {
	for _, dx := range [...]int{0, -1, 1} {
		if v.inUse[v.index(slab+dx, z)] || v.inUse[v.index(slab+dx, z-1)] || v.inUse[v.index(slab+dx, z+1)] {
			return true
		}
	}
	return false
}

// finishStrip fills the margins of a strip whose rows have been written, and notes whether it is in use.
func (v *volume) finishStrip(index int) {
	words, rows := v.words(index), v.rows(index)
	after := words[kernel.StripMargin+len(rows):]
	clear(after)
	if v.wraps {
		words[kernel.StripMargin-1], after[0] = rows[len(rows)-1], rows[0]
	}
	v.inUse[index] = slices.ContainsFunc(rows, isLive)
}

func (v *volume) clearStrip(index int) {
	if v.inUse[index] {
		clear(v.words(index))
		v.inUse[index] = false
	}
}

// used yields the index and the rows of each strip that is in use.
func (v *volume) used() iter.Seq2[int, []uint64] {
	return func(yield func(int, []uint64) bool) {
		for index, inUse := range v.inUse {
			if inUse && !yield(index, v.rows(index)) {
				return
			}
		}
	}
}

// corner returns the first cell of a strip, counted from the box's corner.
func (v *volume) corner(index int) grid.Point3D {
	return grid.Point3D{X: int64(index) / v.Depth * slabWidth, Z: int64(index) % v.Depth}
}

// locate returns the word that holds a cell of the box, and the cell's bit in it.
func (v *volume) locate(at grid.Point3D) (word *uint64, bit int64) {
	x := at.X - v.X
	return &v.rows(v.index(int(x/slabWidth), int(at.Z-v.Z)))[at.Y-v.Y], x % slabWidth
}

// add brings to life cells among the 64 from a point on. Those outside the box must be dead.
func (v *volume) add(at grid.Point3D, cells uint64) {
	for cells != 0 {
		dead := bits.TrailingZeros64(cells)
		at.X += int64(dead)
		cells >>= dead
		word, bit := v.locate(at)
		*word |= cells << bit
		cells &^= 1<<(slabWidth-bit) - 1
	}
}

// fill puts cells in the empty volume.
func (v *volume) fill(ctx context.Context, cells quad.Tree) error {
	z := v.Z
	for at, word := range cells.Words3D() {
		if at.Z != z {
			z = at.Z
			if err := parallel.Poll(ctx); err != nil {
				return err
			}
		}
		v.add(at, word)
	}
	v.finishStrips()
	return nil
}

func (v *volume) finishStrips() {
	for index := range v.strips() {
		v.finishStrip(index)
	}
}

func (v *volume) tree() quad.Tree {
	var cells quad.Builder
	for index, rows := range v.used() {
		at := v.corner(index).Flat()
		cells.AddRows(at.X, at.Y, rows)
	}
	return cells.Tree().Moved3D(grid.Point3D{X: v.X, Y: v.Y, Z: v.Z})
}

// treeBytes returns about what tree takes.
func (v *volume) treeBytes() (bytes float64) {
	for _, rows := range v.used() {
		for leaf := range slices.Chunk(rows, quad.LeafSide) {
			if slices.ContainsFunc(leaf, isLive) {
				bytes += quad.DraftBytes
			}
		}
	}
	return bytes
}

func isLive(row uint64) bool { return row != 0 }

func (v *volume) bounds() grid.Box3D {
	var extent quad.Extent3D
	for index, rows := range v.used() {
		corner := v.corner(index)
		for y, row := range rows {
			if row != 0 {
				extent.Add(grid.Point3D{X: v.X + corner.X, Y: v.Y + int64(y), Z: v.Z + corner.Z}, row)
			}
		}
	}
	return extent.Box()
}

func (v *volume) population() (count int64) {
	for _, rows := range v.used() {
		for _, row := range rows {
			count += int64(bits.OnesCount64(row))
		}
	}
	return count
}

var hashSeed = maphash.MakeSeed() // no result depends on it

func (v *volume) hash() (hash uint64) {
	for index, rows := range v.used() {
		for y := 0; y < len(rows); y += len(kernel.Vector{}) {
			// The last vector may reach into the margin, which follows from the rows.
			hash += maphash.Comparable(hashSeed, [2]kernel.Vector{{uint64(index), uint64(y)}, kernel.Vector(rows[y:cap(rows)])})
		}
	}
	return hash
}
