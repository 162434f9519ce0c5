package pattern

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/text"
)

// This file holds Netpbm's bitmaps, in which 1 is black and alive: P1 is text, and P4 has eight pixels to a byte.

const pbmSize = `(?:\s|#.*\n)+(\d{1,9})(?:\s|#.*\n)+(\d{1,9})\s`

var (
	plainPBMHeader = lazy.Compile(`^\s*P1` + pbmSize)
	rawPBMHeader   = lazy.Compile(`^P4` + pbmSize)
)

func isRawPBM(start []byte) bool {
	return rawPBMHeader.Match(start) && !bytes.Contains(start, []byte("#Life")) // or else "P4" is the title of a list of cells
}

// pbmSides returns the width and the height in a header.
func pbmSides(m [][]byte) (width, height int64) {
	width, _ = strconv.ParseInt(string(m[1]), 10, 64) // the expression let only a few digits through
	height, _ = strconv.ParseInt(string(m[2]), 10, 64)
	return width, height
}

// addPixels adds a row of a bitmap. Black is alive unless the Reading says otherwise.
func (d *draft) addPixels(y int64, row []uint8) {
	if d.liveShade() == "light" {
		for x := range row {
			row[x] ^= 1
		}
	}
	d.addRow(y, row)
	d.checkMemory(text.Line{})
}

func readRawPBM(d *draft) {
	m := rawPBMHeader.FindSubmatch(d.in.Start())
	width, height := pbmSides(m)
	_, _ = d.in.Content.Discard(len(m[0])) // it has been peeked at
	if !d.checkCells(width, height, 1.0/8) || !d.checkCells(width, min(height, 1), 2) || width == 0 {
		return
	}
	d.canvas.height = height
	packed, row := make([]byte, (width+7)/8), make([]uint8, width)
	for y := int64(0); y < height && d.err == nil; y++ {
		if _, err := io.ReadFull(d.in.Content, packed); err != nil {
			d.check(errors.New("the bitmap is cut short"))
		}
		for x := range row {
			row[x] = packed[x/8] >> (7 - x%8) & 1
		}
		d.addPixels(y, row)
	}
}

func fitsPlainPBM(s *survey) bool {
	start := slices.IndexFunc(s.lines, func(line text.Line) bool { return bytes.HasPrefix(line.Trimmed().Text, []byte("P1")) })
	var header []byte
	for i := max(start, 0); i < len(s.lines) && len(header) < 4096; i++ {
		header = append(append(header, s.lines[i].Text...), '\n')
	}
	if !plainPBMHeader.Match(header) {
		return false
	}
	s.firstCells = start
	return true
}

func readPlainPBM(d *draft) {
	var header []byte
	var row []uint8
	var y int64
	for m := [][]byte(nil); (m == nil || y < d.canvas.height) && d.scan(); {
		line := d.in.Line().Trimmed()
		if isRemark(line) {
			d.readRemark(line)
			continue
		}
		line.Text, _, _ = bytes.Cut(line.Text, []byte("#"))
		if m == nil {
			before := len(header)
			header = append(append(header, line.Text...), '\n')
			if m = plainPBMHeader.FindSubmatch(header); m == nil {
				continue
			}
			d.canvas.width, d.canvas.height = pbmSides(m)
			line = line.From(min(len(m[0])-before, len(line.Text)))
		}
		for i, c := range line.Text {
			switch {
			case c == ' ' || c == '\t':
				continue
			case c != '0' && c != '1':
				d.fail(placeOf(line, i), "%.1q is not a pixel of a bitmap, which has only 0 and 1", line.Text[i:])
				return
			case y == d.canvas.height:
				d.fail(placeOf(line, i), "the bitmap has more pixels than its header says")
				return
			}
			row = append(row, c-'0')
			if int64(len(row)) == d.canvas.width {
				d.addPixels(y, row)
				row = row[:0]
				y++
			}
		}
	}
	if y < d.canvas.height && d.canvas.width > 0 {
		d.fail(place{d.in.Line().Number, 1}, "the bitmap is cut short in row %d of %d", y+1, d.canvas.height)
	}
}

func writePBM(w *writer) {
	const pixelsPerLine = 35 // the format asks for lines of at most 70 characters
	box := w.wholeBoard()
	w.linef("P1\n%v %v", box.Width, box.Height)
	for row := range w.boardRows() {
		for part := range slices.Chunk(row, pixelsPerLine) {
			w.write(append(appendStates(nil, part, " "), '\n'))
		}
	}
}
