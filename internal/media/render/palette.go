package render

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"lifelab.example/life/rule"
)

var (
	white     = color.RGBA{0xff, 0xff, 0xff, 0xff}
	charcoal  = color.RGBA{0x1b, 0x1f, 0x2a, 0xff}
	nearBlack = color.RGBA{0x10, 0x10, 0x14, 0xff}
	// States above 1 go from the first of these to the second.
	blue, amber = color.RGBA{0x1f, 0x77, 0xd0, 0xff}, color.RGBA{0xf2, 0xb8, 0x66, 0xff}
)

// Palette gives each state the style's colour, else the rule's, else a default.
func Palette(r *rule.Rule, style Style) color.Palette {
	colors := make(color.Palette, r.States())
	colors[0], colors[1] = white, charcoal
	for state := range colors {
		if _, own := r.Color(uint8(state)); own { // rule files choose their colours for a dark screen
			colors[0], colors[1] = nearBlack, white
		}
	}
	for state := range colors {
		mix := func(from, to uint8) uint8 {
			return uint8(int(from) + (int(to)-int(from))*(state-2)/max(len(colors)-3, 1))
		}
		if c, own := r.Color(uint8(state)); own {
			colors[state] = c
		} else if state >= 2 {
			colors[state] = color.RGBA{mix(blue.R, amber.R), mix(blue.G, amber.G), mix(blue.B, amber.B), 0xff}
		}
	}
	if style.Dead != nil {
		if _, own := r.Color(1); !own && style.Dead.A > 0 {
			colors[1] = Contrasting(*style.Dead)
		}
		colors[0] = *style.Dead
	}
	if style.Live != nil {
		colors[1] = *style.Live
	}
	return colors
}

// Contrasting returns whichever of white and charcoal shows better on a colour.
func Contrasting(c color.Color) color.RGBA {
	if color.GrayModel.Convert(c).(color.Gray).Y < 0x80 {
		return white
	}
	return charcoal
}

// Blend returns the colour that is a share of the way, from 0 to 1, from one to another.
func Blend(from, to color.Color, share float64) color.RGBA {
	a, b := color.RGBAModel.Convert(from).(color.RGBA), color.RGBAModel.Convert(to).(color.RGBA)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
}

// ParseColor reads a colour as a web page has it: "teal", "#08c" or "#0088cc".
func ParseColor(text string) (color.RGBA, error) {
	if c, ok := colornames.Map[strings.ToLower(text)]; ok {
		return c, nil
	}
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		return color.RGBA{}, fmt.Errorf("%q is not a colour; give a name such as teal, or #0088cc", text)
	}
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}, nil
}
