package tui

import (
	"image/color"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
)

type namedColour struct {
	name string
	color.RGBA
}

// ramp is what a colour slider runs through, a colour to a column: greys, then each hue from dark to pale.
var ramp = func() (colours []namedColour) {
	black, white := color.RGBA{A: 0xff}, color.RGBA{0xff, 0xff, 0xff, 0xff}
	add := func(name string, c color.Color) { colours = append(colours, namedColour{name, c.(color.RGBA)}) }
	add("black", black)
	add("charcoal", blend(black, white, 0.15))
	add("grey", blend(black, white, 0.55))
	add("white", white)
	for _, hue := range []namedColour{
		{"red", color.RGBA{0xef, 0x44, 0x44, 0xff}}, {"tan", color.RGBA{0xe0, 0x8a, 0x3c, 0xff}}, {"gold", color.RGBA{0xfa, 0xcc, 0x15, 0xff}},
		{"green", color.RGBA{0x4a, 0xde, 0x80, 0xff}}, {"teal", color.RGBA{0x2d, 0xd4, 0xbf, 0xff}}, {"blue", color.RGBA{0x3b, 0x82, 0xf6, 0xff}},
		{"pink", color.RGBA{0xe8, 0x79, 0xf9, 0xff}},
	} {
		add("dark "+hue.name, blend(hue.RGBA, black, 0.8))
		add(hue.name, hue.RGBA)
		add("pale "+hue.name, blend(hue.RGBA, white, 0.75))
	}
	return colours
}()

func contrasting(c color.RGBA) color.Color {
	if color.GrayModel.Convert(c).(color.Gray).Y < 0x80 {
		return color.White
	}
	return color.Black
}

// matchSliders puts the colour sliders nearest to the lab's colours.
func (u *ui) matchSliders() {
	var palette color.Palette
	for _, c := range ramp {
		palette = append(palette, c.RGBA)
	}
	u.live, u.dead = palette.Index(u.frame.Colours.Live), palette.Index(u.frame.Colours.Dead)
}

func (u *ui) setColours() {
	u.do(protocol.Colours{Live: ramp[u.live].RGBA, Dead: ramp[u.dead].RGBA})
	if u.frame.Style().Live == nil {
		u.showMessage("This rule has colours of its own, which it keeps")
	}
}

func (u *ui) nextTheme() {
	u.theme = (u.theme + 1) % len(lab.Themes)
	u.do(lab.Themes[u.theme].Colours)
	u.showMessage("Theme: " + lab.Themes[u.theme].Name)
	u.matchSliders()
}

// slide moves a colour slider's knob, and wraps round at the ramp's ends.
func slide(knob *int, by int) { *knob = (*knob + by + len(ramp)) % len(ramp) }
