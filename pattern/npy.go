package pattern

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/text"
)

// This file holds NumPy's .npy: a header in Python's notation, and then the array's items. It
// is read here, and not by a library, so that users of this package need no numerical one.

const npyMagic = "\x93NUMPY"

var (
	npyType  = lazy.Compile(`'descr': *'([<>|=])([biuf])([1248])'`)
	npyShape = lazy.Compile(`'shape': *\( *(\d{1,9})L?, *(?:(\d{1,9})L?(?:, *(\d{1,9})L?)?,?)? *\)`)
	npyOrder = lazy.Compile(`'fortran_order': *True`)
)

func isNPY(start []byte) bool { return bytes.HasPrefix(start, []byte(npyMagic)) }

func readNPY(d *draft) {
	header, err := d.in.Content.ReadSlice('}')
	kind, shape, byColumns := npyType.FindStringSubmatch(string(header)), npyShape.FindStringSubmatch(string(header)), npyOrder.Match(header)
	if err == nil {
		_, err = d.in.Content.ReadSlice('\n')
	}
	switch {
	case err != nil:
		d.check(errors.New("the array's header is damaged or cut short"))
		return
	case kind == nil || kind[2] == "f" && kind[3] < "4":
		d.check(text.Unsupported("the array must hold booleans or numbers; save it as board.astype('uint8')"))
		return
	case shape == nil || shape[2] == "" || shape[3] != "" && !law.Of(d.Rule).Is3D():
		d.check(text.Unsupported("the array must have two dimensions; save one board, as rows of cells, or give a --rule of three"))
		return
	case shape[3] != "":
		d.readArray3D(shape[1:], kind, byColumns)
		return
	}
	height, _ := strconv.ParseInt(shape[1], 10, 64) // the expression let only a few digits through
	width, _ := strconv.ParseInt(shape[2], 10, 64)
	size := int64(kind[3][0] - '0')
	if !d.checkCells(width, min(height, 1), float64(size+1)) || !d.checkCells(width, height, float64(size)) {
		return
	}
	data := make([]byte, width*height*size)
	d.held += int64(len(data))
	if _, err := io.ReadFull(d.in.Content, data); err != nil {
		d.check(errors.New("the array is cut short"))
		return
	}
	item := func(x, y int64) float64 {
		if byColumns {
			return npyValue(data[(x*height+y)*size:][:size], kind[1], kind[2])
		}
		return npyValue(data[(y*width+x)*size:][:size], kind[1], kind[2])
	}
	if width != 2 || !d.readArrayOfPositions(height, item) {
		d.readArrayOfStates(width, height, item)
	}
}

// npyValue returns an item's value, given its byte order and its kind as the header has them.
func npyValue(item []byte, order, kind string) float64 {
	var wide [8]byte
	copy(wide[:], item)
	if order == ">" {
		slices.Reverse(wide[:len(item)])
	}
	bits := binary.LittleEndian.Uint64(wide[:])
	switch unused := 64 - 8*len(item); {
	case kind == "i":
		return float64(int64(bits) << unused >> unused)
	case kind == "f" && len(item) == 4:
		return float64(math.Float32frombits(uint32(bits)))
	case kind == "f":
		return math.Float64frombits(bits)
	}
	return float64(bits)
}

// readArrayOfPositions reads two columns as live cells, as np.argwhere gives them, and reports whether they
// are that. An array is a board wherever it can be one.
func (d *draft) readArrayOfPositions(height int64, item func(x, y int64) float64) bool {
	if !d.checkCells(2, height, pairBytes/2) {
		return true
	}
	l := positionList{draft: d}
	isBoard := d.Reading.ReadAs == "" && d.Reading.Pairs == ""
	states := float64(d.states())
	for y := range height {
		a, b := item(0, y), item(1, y)
		if a != math.Trunc(a) || b != math.Trunc(b) || max(math.Abs(a), math.Abs(b)) > 1<<53 {
			return false
		}
		isBoard = isBoard && min(a, b) >= 0 && max(a, b) < states
		l.pairs = append(l.pairs, grid.Point{X: int64(a), Y: int64(b)})
	}
	if isBoard || d.Reading.ReadAs == AsGrid {
		return false
	}
	d.canvas = canvas{}
	l.finish(false, false)
	return true
}

func (d *draft) readArrayOfStates(width, height int64, item func(x, y int64) float64) {
	states := float64(d.states())
	row := make([]uint8, width)
	for y := int64(0); y < height && width > 0 && d.err == nil; y++ {
		for x := range width {
			value := item(x, y)
			if value == math.MaxUint8 && states == 2 { // white, in an image's array
				value = 1
			}
			if value != math.Trunc(value) || value < 0 || value >= states {
				d.check(fmt.Errorf("the item [%d, %d] is %v, but the rule has only states 0 to %v; --rule gives another", y, x, value, states-1))
				return
			}
			row[x] = uint8(value)
		}
		d.addRow(y, row)
		d.check(d.ctx.Err())
	}
}

// readArray3D reads the items of an array whose indices are z, y and x, given its sides and its type as the header has them.
func (d *draft) readArray3D(shape, kind []string, byColumns bool) {
	var sides [3]int64
	for i := range sides {
		sides[i], _ = strconv.ParseInt(shape[i], 10, 64) // the expression let only a few digits through
	}
	depth, height, width := sides[0], sides[1], sides[2]
	var err error
	d.box, err = grid.New3D(grid.Torus, width, height, depth)
	d.check(err)
	item := make([]byte, kind[3][0]-'0')
	for i := int64(0); d.err == nil && i < depth*height*width; i++ {
		at := grid.Point3D{X: i % width, Y: i / width % height, Z: i / width / height}
		if byColumns {
			at = grid.Point3D{Z: i % depth, Y: i / depth % height, X: i / depth / height}
		}
		if _, err := io.ReadFull(d.in.Content, item); err != nil {
			d.check(errors.New("the array is cut short"))
		} else if value := npyValue(item, kind[1], kind[2]); value == 1 {
			d.cells.Add(at.X, at.Flat().Y, 1, 1)
		} else if value != 0 {
			d.check(fmt.Errorf("the item [%d, %d, %d] is %v, but in three dimensions a cell is 0 or 1", at.Z, at.Y, at.X, value))
		}
		if i%4096 == 0 {
			d.checkMemory(text.Line{})
		}
	}
}

func writeNPY(w *writer) {
	const alignment, prefix = 64, len(npyMagic) + 4
	box := w.wholeBoard()
	shape := fmt.Sprintf("%v, %v", box.Height, box.Width)
	space := w.Rule.Grid().Box3D()
	if space.Depth > 0 {
		shape = fmt.Sprintf("%d, %s", space.Depth, shape)
	}
	header := fmt.Sprintf("{'descr': '|u1', 'fortran_order': False, 'shape': (%s), }", shape)
	header += strings.Repeat(" ", alignment-1-(prefix+len(header))%alignment) + "\n"
	w.write(append(binary.LittleEndian.AppendUint16([]byte(npyMagic+"\x01\x00"), uint16(len(header))), header...))
	all := w.Cells
	for z := range max(space.Depth, 1) {
		if space.Depth > 0 {
			w.Cells = all.Slice(space.Z + z)
		}
		for row := range w.boardRows() {
			w.write(row)
		}
	}
}
