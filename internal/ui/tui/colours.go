package tui

import (
	"image/color"

	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
)

// ramp is what a colour slider runs through, a colour to a column: greys, then each hue from dark to pale.
var ramp, rampNames = func() (colours color.Palette, names []string) {
	black, white := color.RGBA{A: 0xff}, color.RGBA{0xff, 0xff, 0xff, 0xff}
	colours = color.Palette{black, render.Blend(black, white, 0.15), render.Blend(black, white, 0.55), white}
	names = []string{"black", "charcoal", "grey", "white"}
	for _, hue := range [][2]string{
		{"red", "#ef4444"}, {"tan", "#e08a3c"}, {"gold", "#facc15"}, {"green", "#4ade80"},
		{"teal", "#2dd4bf"}, {"blue", "#3b82f6"}, {"pink", "#e879f9"},
	} {
		pure, _ := render.ParseColor(hue[1])
		colours = append(colours, render.Blend(pure, black, 0.8), pure, render.Blend(pure, white, 0.75))
		names = append(names, "dark "+hue[0], hue[0], "pale "+hue[0])
	}
	return colours, names
}()

// matchSliders puts the colour sliders nearest to the lab's colours.
func (u *ui) matchSliders() { u.live, u.dead = ramp.Index(u.frame.Live), ramp.Index(u.frame.Dead) }

// setColours gives the lab the colours at which the sliders stand.
func (u *ui) setColours() {
	u.do(protocol.Colours{Live: render.Hex(ramp[u.live]), Dead: render.Hex(ramp[u.dead])})
	if u.frame.Style().Live == nil {
		u.showMessage("This rule has colours of its own, which it keeps")
	}
}

func (u *ui) nextTheme() {
	u.theme = (u.theme + 1) % len(protocol.Themes)
	theme := protocol.Themes[u.theme]
	u.do(protocol.Colours{Live: theme.Live, Dead: theme.Dead})
	u.showMessage("Theme: " + theme.Name)
	u.matchSliders()
}

// slide moves a colour slider's knob, and wraps round at the ramp's ends.
func slide(knob *int, by int) { *knob = (*knob + by + len(ramp)) % len(ramp) }
