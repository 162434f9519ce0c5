package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"regexp"
	"strconv"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
)

// This file holds Life 1.05, which is pictures at given positions, and Life 1.06,
// which is a list of cells. They share their extension and their comments.

var blockLine = regexp.MustCompile(`(?i)^[ \t]*#P(?:$|[^a-z])`)

func isBlockLine(line text.Line) bool { return blockLine.Match(line.Text) }

func isPlacedBlock(line text.Line) bool {
	return isBlockLine(line) && coordinates.Match(line.Trimmed().From(len("#P")).Trimmed().Text)
}

// readLif passes each line that is not a comment to read, trimmed.
func (r *reader) readLif(read func(text.Line) error) error {
	r.placeAtOrigin()
	afterBlank, inBlock := false, false
	for r.in.Scan() {
		line := r.in.Line().Trimmed()
		if r.endsBody(line) {
			break
		}
		var err error
		switch {
		case !hasText(line):
		case inBlock && isHashRow(line) && !bytes.ContainsRune(line.Text, ' '):
			err = errorAt(line, "this could be a comment or a row of cells; draw live cells with *")
		case isRemark(line) && !isBlockLine(line):
			err = r.readField(line, "#D ")
		case afterBlank && !isRemark(line) && isProse(line.Text):
			r.in.PutBack(line)
			return r.readTrailer(false)
		default:
			err, inBlock = read(line), inBlock || isBlockLine(line)
		}
		if afterBlank = !hasText(line); err != nil {
			return err
		}
	}
	return r.readTrailer(false)
}

func (r *reader) readLife105() error {
	var next grid.Point
	indent := -1 // of every row
	return r.readLif(func(line text.Line) (err error) {
		if isBlockLine(line) {
			if next = (grid.Point{}); len(line.Text) > len("#P") {
				next, err = parsePoint(line.From(len("#P")).Trimmed())
			}
			return err
		}
		if at := bytes.IndexByte(line.Text, ' '); at >= 0 && isPictureRow(line.Text) {
			return placeOf(line, at).errorf("this space could be a dead cell or not; use dots alone")
		}
		if indent >= 0 && line.Indent != indent {
			return errorAt(line, "this row and the first are indented differently, so the spaces could be dead cells or not; use dots alone")
		}
		indent = line.Indent
		err = r.readRow(line, next)
		next.Y++
		return err
	})
}

func (r *reader) readLife106() error {
	return r.readLif(func(line text.Line) error {
		cell, err := parsePoint(line)
		if err != nil {
			return err
		}
		r.cells.Set(cell.X, cell.Y, 1)
		return r.checkMemory(place{line.Number, 1}, 0)
	})
}

func parsePoint(line text.Line) (grid.Point, error) {
	m := coordinates.FindSubmatch(line.Text)
	if m == nil {
		return grid.Point{}, errorAt(line, "expected two whole numbers, x and y, but found %s", excerpt(line.Text))
	}
	x, xErr := strconv.ParseInt(string(m[1]), 10, 64)
	y, yErr := strconv.ParseInt(string(m[2]), 10, 64)
	if xErr != nil || yErr != nil || max(x, y) >= quad.MaxCoordinate || min(x, y) <= -quad.MaxCoordinate {
		return grid.Point{}, errorAt(line, "this position is too far out: the limit in this format is 2^60")
	}
	return grid.Point{X: x, Y: y}, nil
}

// lifHeading writes the lines that both versions start with.
func (w *writer) lifHeading(version string) error {
	if err := w.checkListable(); err != nil {
		return err
	}
	if w.Cells.tree().Near().Population().Cmp(w.Cells.Population()) != 0 {
		return errors.New("the pattern is more than 2^60 cells from the origin, too far for a .lif file; write it as RLE or macrocell")
	}
	w.line("#Life " + version)
	w.fields("#D ", "#C ")
	return nil
}

var plainCounts = regexp.MustCompile(`^B(\d*)/S(\d*)$`)

func (w *writer) writeLife105() error {
	if err := w.lifHeading("1.05"); err != nil {
		return err
	}
	if w.Rule.String() == rule.Life().String() {
		w.line("#N")
	} else {
		w.line("#R " + plainCounts.ReplaceAllString(w.Rule.String(), "$2/$1"))
	}
	// Each leaf becomes a block, which keeps lines within the format's 80 columns.
	_, level := w.Cells.tree().Root()
	aligned := quad.NewTree(w.Cells.tree().Square(w.box.X, w.box.Y, level), level, w.box.X, w.box.Y)
	left, top := aligned.Origin()
	for y, band := range aligned.Bands() {
		for _, leaf := range band {
			w.block(quad.NewTree(leaf.Node, quad.LeafLevel, big.NewInt(left.Int64()+leaf.X), big.NewInt(top.Int64()+y)))
		}
		if w.err != nil {
			break
		}
	}
	return nil
}

// block writes a tree of one leaf.
func (w *writer) block(t quad.Tree) {
	leaf, _ := t.Root()
	box := t.Bounds()
	left, top := t.Origin()
	w.line(fmt.Sprintf("#P %v %v", box.X, box.Y))
	for y := range box.Height.Int64() {
		row := leaf.Live(int(box.Y.Int64()-top.Int64()+y)) >> (box.X.Int64() - left.Int64())
		w.line(string(appendStars(nil, row, max(bits.Len64(row), 1))))
	}
}

// appendStars draws the first cells of a row with "." and "*".
func appendStars(picture []byte, row uint64, cells int) []byte {
	for x := range cells {
		picture = append(picture, ".*"[row>>x&1])
	}
	return picture
}

func (w *writer) writeLife106() error {
	if err := w.lifHeading("1.06"); err != nil {
		return err
	}
	if w.Rule.String() != rule.Life().String() {
		w.line(fmt.Sprint("#D Rule: ", w.Rule))
	}
	var line []byte
	for cell := range w.Cells.All() {
		line = strconv.AppendInt(append(strconv.AppendInt(line[:0], cell.X, 10), ' '), cell.Y, 10)
		if w.bytes(append(line, '\n')); w.err != nil {
			break
		}
	}
	return nil
}
