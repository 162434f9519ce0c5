package pattern

import (
	"bytes"
	"errors"
	"math/big"
	"math/bits"
	"slices"
	"strconv"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/internal/model/text"
)

// This file holds Life 1.05, which is pictures at given positions, and Life 1.06,
// which is a list of cells. They share their extension and their comments.

var (
	life105Marker = lazy.Compile(`(?i)^#\s*Life\s*1\.05\b`)
	life106Marker = lazy.Compile(`(?i)^#\s*Life\s*1\.06\b`)
	blockLine     = lazy.Compile(`(?i)^[ \t]*#P(?:$|[^a-z])`) // "#P -1 2" starts a block of rows there
	plainCounts   = lazy.Compile(`^B(\d*)/S(\d*)$`)
)

const tooFarOut = "this position is too far out: the limit in this format is 2^60; move the cells nearer to (0, 0), or save them as macrocell"

func isBlockLine(line text.Line) bool { return blockLine.Match(line.Text) }

// blockPosition returns what follows the "#P" of a block's first line.
func blockPosition(line text.Line) text.Line { return line.Trimmed().From(len("#P")).Trimmed() }

// fitsLife105 takes a picture that has a "#P" line above it, or one with a position anywhere.
func fitsLife105(s *survey) bool {
	isPlaced := func(line text.Line) bool { return isBlockLine(line) && coordinates.Match(blockPosition(line).Text) }
	return isPictureRow(s.firstRow()) && (slices.ContainsFunc(s.lines[:s.firstCells], isBlockLine) || slices.ContainsFunc(s.lines, isPlaced))
}

// readLif reads the comments of either version, and passes each other line to readLine, trimmed.
func readLif(d *draft, readLine func(text.Line)) {
	d.originX, d.originY = new(big.Int), new(big.Int)
	var afterBlank, inBlock bool
	for d.scanBody() {
		line := d.in.Line().Trimmed()
		switch {
		case !hasText(line):
		case inBlock && isHashRow(line) && !bytes.ContainsRune(line.Text, ' '):
			d.fail(startOf(line), "this could be a comment or a row of cells; draw live cells with *")
		case isRemark(line) && !isBlockLine(line):
			d.readField(line, "#D ")
		case afterBlank && !isRemark(line) && isProse(line.Text):
			d.in.PutBack(line)
			return
		default:
			readLine(line)
			inBlock = inBlock || isBlockLine(line)
		}
		afterBlank = !hasText(line)
	}
}

func readLife105(d *draft) {
	var next grid.Point // where the next row starts
	indent := -1        // of every row, once one has been read
	readLif(d, func(line text.Line) {
		switch space := bytes.IndexByte(line.Text, ' '); {
		case isBlockLine(line) && len(line.Text) == len("#P"):
			next = grid.Point{}
		case isBlockLine(line):
			next = readPoint(d, blockPosition(line))
		case coordinates.Match(line.Text): // some programs put this header over a list of cells
			cell := readPoint(d, line)
			d.cells.Set(next.X+cell.X, next.Y+cell.Y, 1)
			d.checkMemory(line)
		case space >= 0 && isPictureRow(line.Text):
			d.fail(placeOf(line, space), "this space could be a dead cell or not; use dots alone")
		case indent >= 0 && line.Indent != indent:
			d.fail(startOf(line), "this row and the first are indented differently, so the spaces could be dead cells or not; use dots alone")
		default:
			indent = line.Indent
			d.readPictureRow(line, next)
			next.Y++
		}
	})
}

func readLife106(d *draft) {
	readLif(d, func(line text.Line) {
		cell := readPoint(d, line)
		d.cells.Set(cell.X, cell.Y, 1)
		d.checkMemory(line)
	})
}

// readPoint returns the position that a trimmed line gives, or fails.
func readPoint(d *draft, line text.Line) grid.Point {
	m := coordinates.FindSubmatch(line.Text)
	if m == nil {
		d.fail(startOf(line), "expected two whole numbers, x and y, but found %s", excerpt(line.Text))
		return grid.Point{}
	}
	x, xErr := strconv.ParseInt(string(m[1]), 10, 64)
	y, yErr := strconv.ParseInt(string(m[2]), 10, 64)
	if xErr != nil || yErr != nil || max(x, y) >= quad.MaxCoordinate || min(x, y) <= -quad.MaxCoordinate {
		d.fail(startOf(line), tooFarOut)
		return grid.Point{}
	}
	return grid.Point{X: x, Y: y}
}

func checkLifSize(w *writer) error {
	err := checkListable(w)
	if err == nil && w.Cells.tree().Near().Population().Cmp(w.Cells.Population()) != 0 {
		return errors.New("the pattern is more than 2^60 cells from the origin, too far for a .lif file; write it as RLE or macrocell")
	}
	return err
}

func writeLife105(w *writer) {
	w.linef("#Life 1.05")
	w.writeFields("#D ", "#C ")
	if w.ruleIsLife() {
		w.linef("#N")
	} else {
		w.linef("#R %s", plainCounts.ReplaceAllString(w.Rule.String(), "$2/$1"))
	}
	// Each leaf becomes a block, which keeps lines within the format's 80 columns.
	_, level := w.Cells.tree().Root()
	aligned := quad.NewTree(w.Cells.tree().Square(w.box.X, w.box.Y, level), level, w.box.X, w.box.Y)
	left, top := aligned.Origin()
	for y, band := range aligned.Bands() {
		for _, leaf := range band {
			writeBlock(w, leaf.Node, left.Int64()+leaf.X, top.Int64()+y)
		}
		if w.err != nil {
			break
		}
	}
}

// writeBlock writes the live part of a leaf whose top-left cell is at (left, top).
func writeBlock(w *writer, leaf *quad.Node, left, top int64) {
	box := quad.NewTree(leaf, quad.LeafLevel, new(big.Int), new(big.Int)).Bounds()
	w.linef("#P %d %d", left+box.X.Int64(), top+box.Y.Int64())
	for y := range box.Height.Int64() {
		row := leaf.Live(int(box.Y.Int64()+y)) >> box.X.Int64()
		w.write(append(appendStars(nil, row, max(bits.Len64(row), 1)), '\n'))
	}
}

// appendStars draws the first cells of a row with "." and "*".
func appendStars(picture []byte, row uint64, cells int) []byte {
	for x := range cells {
		picture = append(picture, ".*"[row>>x&1])
	}
	return picture
}

func writeLife106(w *writer) {
	w.linef("#Life 1.06")
	w.writeFields("#D ", "#C ")
	if !w.ruleIsLife() {
		w.linef("#D Rule: %v", w.Rule)
	}
	var line []byte
	for cell := range w.Cells.All() {
		line = strconv.AppendInt(append(strconv.AppendInt(line[:0], cell.X, 10), ' '), cell.Y, 10)
		w.write(append(line, '\n'))
		if w.err != nil {
			break
		}
	}
}
