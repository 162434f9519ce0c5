package pattern

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"
	"strings"

	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/internal/model/textgrid"
)

// This file reads a PNG that has one pixel to a cell.

func isPNG(start []byte) bool { return bytes.HasPrefix(start, []byte("\x89PNG\r\n\x1a\n")) }

// checkCells fails, and returns false, if a board of the given size cannot be held while it is read.
func (d *draft) checkCells(width, height int64, bytesPerCell float64) bool {
	d.check(d.limit().Check(fmt.Sprintf("a board of %dx%d", width, height), float64(width)*float64(height)*bytesPerCell))
	d.canvas = canvas{width: width, height: height}
	return d.err == nil
}

func readPNG(d *draft) {
	var start bytes.Buffer
	config, err := png.DecodeConfig(io.TeeReader(d.in.Content, &start))
	const maxBytesPerPixel = 9
	if err == nil && !d.checkCells(int64(config.Width), int64(config.Height), maxBytesPerPixel) {
		return
	}
	var picture image.Image
	if err == nil {
		picture, err = png.Decode(io.MultiReader(&start, d.in.Content))
	}
	if err != nil {
		d.check(fmt.Errorf("the PNG is damaged or cut short: %w", err))
		return
	}
	rows, colours := d.splitColours(picture)
	if d.err != nil {
		return
	}
	live := d.liveColour(colours)
	for y, row := range rows {
		for x, index := range row {
			row[x] = 0
			if int(index) == live {
				row[x] = 1
			}
		}
		d.addRow(int64(y), row)
	}
	if side := shortestRun(rows); side > 2 {
		d.warn(place{}, "each pixel was read as a cell, but no mark is less than %d pixels across; if that is one cell, scale the image down first", side)
	}
}

// A shade is one of an image's colours, and how many pixels have it.
type shade struct {
	color.NRGBA
	pixels int
}

// splitColours returns an image's one or two colours, and each pixel as an index into them.
func (d *draft) splitColours(picture image.Image) (rows [][]uint8, colours []shade) {
	box := picture.Bounds()
	for y := 0; y < box.Dy() && d.err == nil; y++ {
		row := make([]uint8, box.Dx())
		for x := range row {
			c := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
			if c.A == 0 {
				c = color.NRGBA{}
			}
			index := slices.IndexFunc(colours, func(s shade) bool { return s.NRGBA == c })
			if index < 0 && len(colours) == 2 {
				d.check(text.Unsupported(fmt.Sprintf("the pixel at (%d, %d) is of a third colour; an image must have two, and one pixel to a cell", x, y)))
				return nil, nil
			} else if index < 0 {
				index = len(colours)
				colours = append(colours, shade{NRGBA: c})
			}
			colours[index].pixels++
			row[x] = uint8(index)
		}
		rows = append(rows, row)
		d.check(d.ctx.Err())
	}
	return rows, colours
}

// liveShade returns "dark" or "light", as the Reading asks, or else "".
func (d *draft) liveShade() string {
	choice := map[string]string{"dark": "dark", "black": "dark", "light": "light", "white": "light"}[strings.ToLower(d.Reading.Live)]
	if choice == "" && d.Reading.Live != "" {
		d.check(errors.New("for an image, --live is dark or light"))
	}
	return choice
}

// liveColour returns the index of the colour of live cells, or -1 if there are none.
func (d *draft) liveColour(colours []shade) int {
	lightness := func(s shade) int { return int(color.GrayModel.Convert(s).(color.Gray).Y) }
	choice := d.liveShade()
	transparent := slices.IndexFunc(colours, func(s shade) bool { return s.A == 0 })
	switch {
	case transparent >= 0: // what is transparent is dead
		return 1 - transparent
	case len(colours) == 1 && choice == "":
		d.warn(place{}, "the image has one colour, which was read as dead; --live dark or --live light says which is alive")
		return -1
	case len(colours) == 1 && (lightness(colours[0]) < 0x80) == (choice == "dark"):
		return 0
	case len(colours) == 1:
		return -1
	}
	dark := 0
	if lightness(colours[1]) < lightness(colours[0]) {
		dark = 1
	}
	if choice == "" {
		names := []string{"dark", "light"}
		if textgrid.LightIsLive(colours[dark].pixels, colours[1-dark].pixels) {
			slices.Reverse(names)
		}
		choice = names[0]
		d.warn(place{}, "the %s pixels were read as alive; --live %s reads the others so, and --live %[1]s as now", names[0], names[1])
	}
	if choice == "light" {
		return 1 - dark
	}
	return dark
}

// shortestRun returns the fewest live cells that stand together along any row or column, or 0 if none is alive.
func shortestRun(rows [][]uint8) (shortest int) {
	note := func(run *int, state uint8) {
		if state == 1 {
			*run++
		} else if *run > 0 {
			shortest = min(cmp.Or(shortest, *run), *run)
			*run = 0
		}
	}
	down := make([]int, len(rows[0]))
	for _, row := range append(rows, make([]uint8, len(down))) {
		across := 0
		for x, state := range row {
			note(&across, state)
			note(&down[x], state)
		}
		note(&across, 0)
	}
	return shortest
}
