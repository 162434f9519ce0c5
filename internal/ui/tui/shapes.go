package tui

import (
	"image"

	"lifelab.example/life/internal/model/law"
)

// A cellShape is the characters of a live cell at the two closest zooms, row by row, and the mark of a dead one.
type cellShape struct {
	near, nearest []string
	dead          rune
}

var (
	square       = cellShape{[]string{"██"}, []string{"████", "████"}, '·'}
	hexagon      = cellShape{[]string{"⬢ "}, []string{"◢██◣", "◥██◤"}, '·'}
	pointingUp   = cellShape{[]string{"◢◣"}, []string{" ◢◣ ", "◢██◣"}, '▵'}
	pointingDown = cellShape{[]string{"◥◤"}, []string{"◥██◤", " ◥◤ "}, '▿'}
)

// shapeAt returns the shape of the cell at a dot.
func (p *painter) shapeAt(dot image.Point) *cellShape {
	switch {
	case p.tiling == law.Hexagons:
		return &hexagon
	case p.tiling == law.Squares:
		return &square
	case p.firstPointsUp == ((dot.X/p.cellSize+dot.Y/p.cellSize)%2 == 0):
		return &pointingUp
	}
	return &pointingDown
}

// liveRune returns the character at a dot of a live cell.
func (p *painter) liveRune(dot image.Point) rune {
	rows := p.shapeAt(dot).near
	if p.cellSize > dotsDown {
		rows = p.shapeAt(dot).nearest
	}
	return []rune(rows[dot.Y%p.cellSize/dotsDown])[dot.X%p.cellSize/dotsAcross]
}

// deadRune returns the mark of a dead cell. Under a Margolus rule, the top-left cell of each block has a corner.
func (p *painter) deadRune(dot image.Point) rune {
	if !p.block.Empty() && dot.Mod(p.block) == p.block.Min {
		return '┌'
	}
	return p.shapeAt(dot).dead
}
