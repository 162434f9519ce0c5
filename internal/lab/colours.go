package lab

import "image/color"

// Colours are those of live and dead cells. As a command it sets them.
type Colours struct{ Live, Dead color.RGBA }

func (c Colours) apply(m *model) error {
	if m.colours = c; c.Live == c.Dead {
		m.tell("Live and dead cells now have the same colour")
	}
	return nil
}

// A Theme is a pair of colours that go well together.
type Theme struct {
	Name string
	Colours
}

// Themes lists them. A lab starts with the first.
var Themes = []Theme{
	{"Night", Colours{rgb(0x5eead4), rgb(0x0f172a)}},
	{"Paper", Colours{rgb(0x1e293b), rgb(0xfdfcf8)}},
	{"Phosphor", Colours{rgb(0x4ade80), rgb(0x04140a)}},
	{"Amber", Colours{rgb(0xfbbf24), rgb(0x1c1206)}},
	{"Blueprint", Colours{rgb(0xf0f6ff), rgb(0x1d4ed8)}},
	{"Contrast", Colours{rgb(0xffffff), rgb(0x000000)}},
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}
