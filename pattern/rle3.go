package pattern

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/text"
)

// This file reads RLE3, the format of Golly's 3D.lua: a line "3D version=1 size=40 pos=19,18,18",
// comments, a line "x=3 y=2 z=4 rule=3D4,5/5", and then RLE in which "/" starts the next slice.

var (
	rle3Marker = lazy.Compile(`^3D\s(.*\s)?(version|size|pos|gen)\s*=|` + rle3Extent.String())
	rle3Extent = lazy.Compile(`^x\s*=\s*(\d+)[\s,]+y\s*=\s*(\d+)[\s,]+z\s*=\s*(\d+)[\s,]*(?:rule\s*=\s*(.*))?$`)
	rle3Item   = lazy.Compile(`(\w+)\s*=\s*((?:,\s*|[^\s,])*)`)
)

const (
	gollyMinSide   = 3
	gollyFirstRule = "3D5..7/6"
)

// An rle3Reader has what the headers say, and how far the cells have been read. Positions count from the board's corner.
type rle3Reader struct {
	*draft
	side           int64
	corner, extent grid.Point3D // of the pattern's box
	at             grid.Point3D // the next cell, from that corner
	count          int64        // that has been read so far, or -1
}

func readRLE3(d *draft) {
	r := rle3Reader{draft: d, side: law.DefaultSide3D, count: -1}
	if !r.readHeaders() {
		return
	}
	for d.scanBody() {
		line := d.in.Line().Trimmed()
		if line.First() == '#' {
			d.readRemark(line)
		} else if end := r.decode(line); end >= 0 {
			d.in.PutBack(line.From(end))
			d.endMarked = true
			return
		}
	}
	d.warn(place{d.in.Line().Number, 1}, "the cells end without \"!\": the file may be cut short")
}

// readHeaders reads as far as the cells, and reports whether all is well.
func (r *rle3Reader) readHeaders() bool {
	for r.scan() {
		line := r.in.Line().Trimmed()
		switch m := rle3Extent.FindSubmatchIndex(line.Text); {
		case m != nil:
			r.readExtent(line, m)
			return r.err == nil
		case bytes.HasPrefix(line.Text, []byte("3D")):
			r.readFirstLine(line)
		case !hasText(line):
		case isRemark(line):
			r.readRemark(line)
		default:
			r.fail(startOf(line), "expected a line such as \"x=3 y=2 z=4 rule=3D4,5/5\", but found %s", excerpt(line.Text))
		}
	}
	r.fail(place{r.in.Line().Number, 1}, noPattern+"the file ends before its line \"x= y= z= rule=\"")
	return false
}

func (r *rle3Reader) readFirstLine(line text.Line) {
	for _, m := range rle3Item.FindAllSubmatchIndex(line.Text, -1) {
		value := line.From(m[4])
		value.Text = value.Text[:m[5]-m[4]]
		switch key := string(line.Text[m[2]:m[3]]); key {
		case "version":
			if string(value.Text) != "1" {
				r.fail(startOf(value), "%w", text.Unsupported("only version 1 of RLE3 is known, not "+excerpt(value.Text)))
			}
		case "size":
			r.side = r.number(string(value.Text), value, "a size, such as 40")
			if r.side < gollyMinSide {
				r.warn(startOf(value), "the size %d was read as %d, as in Golly", r.side, gollyMinSide)
				r.side = gollyMinSide
			}
		case "pos":
			const what = "a position, such as 19,18,18"
			x, rest, _ := strings.Cut(string(value.Text), ",")
			y, z, _ := strings.Cut(rest, ",")
			r.corner = grid.Point3D{X: r.number(x, value, what), Y: r.number(y, value, what), Z: r.number(z, value, what)}
		case "gen":
			r.check(r.setField(key, value))
		}
	}
}

// number reads a side or a coordinate, which is part of an item of a header.
func (r *rle3Reader) number(digits string, item text.Line, what string) int64 {
	n, err := strconv.ParseInt(strings.TrimSpace(digits), 10, 64)
	if err != nil || n < 0 || n > grid.MaxSide3D {
		r.fail(startOf(item), "%s is not %s; the numbers go from 0 to %d", excerpt(item.Text), what, grid.MaxSide3D)
	}
	return n
}

// readExtent reads the line with the pattern's size and rule, given the indices of its parts.
func (r *rle3Reader) readExtent(line text.Line, m []int) {
	side := func(i int) int64 { return r.number(string(line.Text[m[2*i]:m[2*i+1]]), line, "the size of a box") }
	r.extent = grid.Point3D{X: side(1), Y: side(2), Z: side(3)}
	r.ruleText = token{cmp.Or(r.ruleText.text, gollyFirstRule), startOf(line)}
	if m[8] < m[9] {
		r.ruleText = token{string(line.Text[m[8]:m[9]]), placeOf(line, m[8])}
	}
	var err error
	if r.box, err = r.ownBoard(); err != nil {
		r.fail(r.ruleText.at, "%w", err)
	} else if r.box.Depth() == 0 {
		r.box, _ = grid.New3D(grid.Torus, r.side, r.side, r.side) // number has checked the side
	}
	if box := r.box.Box3D(); r.corner.X+r.extent.X > box.Width || r.corner.Y+r.extent.Y > box.Height || r.corner.Z+r.extent.Z > box.Depth {
		r.fail(startOf(line), "a pattern of %dx%dx%d at %d,%d,%d overhangs %s; give a larger size= or a smaller pos= on the first line",
			r.extent.X, r.extent.Y, r.extent.Z, r.corner.X, r.corner.Y, r.corner.Z, r.box.Describe())
	}
}

// decode reads a trimmed line up to any "!", and returns the index after that, or -1.
func (r *rle3Reader) decode(line text.Line) (end int) {
	const endless = 1 << 32 // any count or position past this is as far outside the board
	for i := 0; i < len(line.Text) && r.err == nil; i++ {
		c := line.Text[i]
		switch {
		case '0' <= c && c <= '9':
			r.count = min(10*max(r.count, 0)+int64(c-'0'), endless)
			continue
		case (c == ' ' || c == '\t') && r.count < 0:
			continue
		case r.count == 0 || c == '!' && r.count > 0:
			r.fail(placeOf(line, i), "a count must be 1 or more, and have b, o, $ or / after it")
		}
		count := max(r.count, 1)
		r.count = -1
		switch c {
		case 'o':
			r.addRun(&line, i, count)
			r.at.X += count
		case 'b':
			r.at.X = min(r.at.X+count, endless)
		case '$':
			r.at.X, r.at.Y = 0, min(r.at.Y+count, endless)
			r.checkMemoryAt(&line, i, 0)
		case '/':
			r.at = grid.Point3D{Z: min(r.at.Z+count, endless)}
			r.checkMemoryAt(&line, i, 0)
		case '!':
			return i + 1
		default:
			r.fail(placeOf(line, i), "%s is not a cell or a count; RLE3 has only b, o, $, / and !", text.Excerpt(line.Text[i:], 1))
		}
	}
	return -1
}

// addRun adds live cells from the next one on. Their symbol is at an index of a line.
func (r *rle3Reader) addRun(line *text.Line, index int, count int64) {
	from := grid.Point3D{X: r.corner.X + r.at.X, Y: r.corner.Y + r.at.Y, Z: r.corner.Z + r.at.Z}
	box := r.box.Box3D()
	if from.X+count > box.Width || from.Y >= box.Height || from.Z >= box.Depth {
		r.fail(placeOf(*line, index), "this cell is outside %s; a $ or a / may be missing", r.box.Describe())
		return
	}
	if r.at.X+count > r.extent.X || r.at.Y >= r.extent.Y || r.at.Z >= r.extent.Z {
		r.warn(placeOf(*line, index), "the header says %dx%dx%d, but this cell is outside that; all the cells were read", r.extent.X, r.extent.Y, r.extent.Z)
		r.extent = grid.Point3D{X: box.Width, Y: box.Height, Z: box.Depth} // once is enough
	}
	for done := int64(0); done < count; done += 64 {
		r.cells.Add(from.X+done, from.Flat().Y, lowBits(count-done), 1)
	}
}

// writeRLE3 writes a cube that wraps as Golly does. Any other box goes in the rule's
// suffix, so that Golly refuses the file, and does not run it on the wrong board.
func writeRLE3(w *writer) {
	board, box := w.Rule.Grid().Box3D(), w.Cells.Bounds3D()
	first := fmt.Sprint("3D version=1 size=", max(board.Width, board.Height, board.Depth, gollyMinSide))
	if x, y, z := box.X-board.X, box.Y-board.Y, box.Z-board.Z; box.Depth > 0 && x+y+z > 0 {
		first += fmt.Sprintf(" pos=%d,%d,%d", x, y, z)
	}
	if w.Generation.Sign() != 0 {
		first += " gen=" + w.Generation.String()
	}
	w.linef("%s", first)
	w.writeTags()
	spelling := w.Rule.String()
	if w.Rule.Grid().Edges() == grid.Torus && board.Width == board.Height && board.Width == board.Depth && board.Width >= gollyMinSide {
		spelling = law.Of(w.Rule).Spelling
	}
	w.linef("x=%d y=%d z=%d rule=%s", box.Width, box.Height, box.Depth, spelling)
	e := runEncoder{writer: w}
	e.encodeSlices(box)
	e.addItem(1, '!', 0)
	w.write(append(e.text[:e.end], '\n'))
}

// encodeSlices encodes the cells of three dimensions that are in a box.
func (e *runEncoder) encodeSlices(box grid.Box3D) {
	add := func(count int64, symbol byte) {
		if count == 2 { // as Golly has it
			e.addItem(1, symbol, symbol)
		} else if count > 0 {
			e.addItem(count, symbol, 0)
		}
	}
	cells := e.Cells.tree().Moved3D(grid.Point3D{X: -box.X, Y: -box.Y, Z: -box.Z}).Near()
	left, top := cells.Origin()
	var next grid.Point3D
	for run := range cells.Runs() {
		at := grid.Point{X: left.Int64() + run.X, Y: top.Int64() + run.Y}.In3D()
		if at.Z > next.Z {
			add(at.Z-next.Z, '/')
			next = grid.Point3D{Z: at.Z}
		}
		if at.Y > next.Y {
			add(at.Y-next.Y, '$')
			next.X, next.Y = 0, at.Y
		}
		add(at.X-next.X, 'b')
		add(run.Length, 'o')
		next.X = at.X + run.Length
		if e.err != nil {
			return
		}
	}
}
