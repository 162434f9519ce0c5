package lab

import (
	"image/color"

	"lifelab.example/life/internal/lab/protocol"
)

// A Theme is a pair of colours that go well together.
type Theme struct {
	Name string
	protocol.Colours
}

// Themes lists them. A lab starts with the first.
var Themes = []Theme{
	theme("Night", 0x5eead4, 0x0f172a), theme("Paper", 0x1e293b, 0xfdfcf8), theme("Phosphor", 0x4ade80, 0x04140a),
	theme("Amber", 0xfbbf24, 0x1c1206), theme("Blueprint", 0xf0f6ff, 0x1d4ed8), theme("Contrast", 0xffffff, 0x000000),
}

func theme(name string, live, dead uint32) Theme {
	rgb := func(hex uint32) color.RGBA { return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff} }
	return Theme{name, protocol.Colours{Live: rgb(live), Dead: rgb(dead)}}
}

func (m *model) setColours(c protocol.Colours) {
	m.colours = c
	if c.Live == c.Dead {
		m.showMessage("Live and dead cells now have the same colour")
	}
}
