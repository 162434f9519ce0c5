package transcript

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A pen is the colours that a terminal prints in, as the numbers of their codes; "" is its own.
type pen struct {
	ink, paper, weight string
	reversed           bool
}

// set obeys the numbers of a code that ends in m.
func (p *pen) set(attributes []string) {
	for len(attributes) > 0 {
		n, _ := strconv.Atoi(attributes[0]) // an empty one means 0
		length := 1
		if n == 38 || n == 48 { // 5 and a number follow, or 2 and red, green and blue
			length = 3
			if len(attributes) > 1 && attributes[1] == "2" {
				length = 5
			}
		}
		length = min(length, len(attributes))
		code := strings.Join(attributes[:length], ";")
		attributes = attributes[length:]
		switch {
		case n == 0:
			*p = pen{}
		case n == 1 || n == 2:
			p.weight = code
		case n == 22:
			p.weight = ""
		case n == 7 || n == 27:
			p.reversed = n == 7
		case n == 39:
			p.ink = ""
		case n == 49:
			p.paper = ""
		case n/10 == 3 || n/10 == 9:
			p.ink = code
		case n/10 == 4 || n/10 == 10:
			p.paper = code
		}
	}
}

// background returns the colour that a space shows.
func (p pen) background() string {
	if p.reversed {
		return "7;" + p.ink
	}
	return p.paper
}

// An inked is a character in a colour.
type inked struct {
	glyph  rune
	colour string
}

// markFor counts a character that is printed, and returns what stands for it on the page.
func (s *screen) markFor(c rune) rune {
	if s.pen == (pen{}) && c == ' ' {
		return c
	}
	printed := inked{c, s.pen.background()}
	if c != ' ' && s.pen != (pen{}) {
		printed.colour += "/" + s.pen.ink + "/" + s.pen.weight
	}
	isInWord := unicode.IsLetter(c) && unicode.IsLetter(s.last) && s.last != c
	if c == ' ' && printed.colour == "" || isInWord {
		return c
	}
	s.inked[printed]++
	switch {
	case s.dead != nil && printed == *s.dead:
		return lightMark
	case s.dead != nil && c == s.dead.glyph:
		return darkMark
	case c == ' ' && !slices.Contains(blacks, printed.colour):
		return darkMark
	}
	return c
}

// blacks are the backgrounds on which a space is still a space.
var blacks = []string{"40", "48;5;0", "48;2;0;0;0"}

// commonestOfTwoColours returns the commonest character in its commonest colour, and whether it has another colour too.
func (s *screen) commonestOfTwoColours() (dead inked, ok bool) {
	glyphs, colours := map[int]int{}, map[string]int{}
	for printed, n := range s.inked {
		glyphs[int(printed.glyph)] += n
	}
	dead.glyph = rune(commonest(glyphs))
	for printed, n := range s.inked {
		if printed.glyph == dead.glyph {
			colours[printed.colour] = n
		}
	}
	dead.colour = commonest(colours)
	return dead, len(colours) > 1
}
