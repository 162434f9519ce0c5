package sheet

import (
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/text/unicode/bidi"
	plotfont "gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"
	"gonum.org/v1/plot/vg"
)

// A style is a size in points, and a weight, of Liberation Sans.
type style struct {
	size   float64
	weight font.Weight
}

var (
	titleStyle = style{16, font.WeightBold}
	heading    = style{10, font.WeightBold}
	body       = style{10, font.WeightNormal}
	small      = style{8, font.WeightNormal}
)

// toFit returns the style, at up to the given size in points, for a number within a cell of the given side.
func toFit(number string, side, size float64) style {
	s := style{size, font.WeightNormal}
	s.size *= min(1, 0.7*side/s.width(number), 0.65*side/s.digitHeight())
	return s
}

var fonts = sync.OnceValue(func() *plotfont.Cache { return plotfont.NewCache(liberation.Collection()) })

func (s style) face() plotfont.Face {
	return fonts().Lookup(plotfont.Font{Typeface: "Liberation", Variant: "Sans", Weight: s.weight}, vg.Points(s.size))
}

func millimetres(length vg.Length) float64 { return float64(length / vg.Millimeter) }

func (s style) digitHeight() float64 { return 0.7 * millimetres(vg.Points(s.size)) }

// width returns a text's width. It allows a whole square for each character that another font must supply.
func (s style) width(text string) float64 {
	face := s.face()
	return millimetres(face.Width(strings.Map(func(r rune) rune {
		if !canSet(r) {
			return '—'
		}
		return r
	}, text)))
}

// canSet reports whether the font has a character, and that is written from left to right.
func canSet(r rune) bool {
	glyph, err := body.face().Face.GlyphIndex(nil, r)
	properties, _ := bidi.LookupRune(r)
	return err == nil && glyph != 0 && properties.Class() != bidi.R && properties.Class() != bidi.AL
}

// clip returns the text, cut short with an ellipsis if it is wider than the given width.
func (s style) clip(text string, width float64) string {
	letters := []rune(text)
	for len(letters) > 0 && s.width(text) > width {
		letters = letters[:len(letters)-1]
		text = string(letters) + "…"
	}
	return text
}

// wrap breaks a text at its spaces into lines of at most the given width.
func (s style) wrap(text string, width float64) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && s.width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, s.clip(word, width))
		}
	}
	return lines
}
