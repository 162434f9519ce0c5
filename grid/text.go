package grid

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// letters holds the suffix letter of each kind of edges, from Dead on.
const letters = "PTKCS"

// Parse reads a grid in Golly's notation, with or without the colon that joins
// it to a rule: "P30,20" has dead edges, "T30,20" is a torus, and K, C and S
// are a Klein bottle, a cross-surface and a sphere. "T30+5,20" shifts a pair of
// edges, and "K30*,20" marks the twisted pair. The empty string is the plane.
// "P40,30,20" and "T40,30,20", which Golly lacks, have three dimensions.
func Parse(text string) (Grid, error) {
	g, err := parse(strings.ToUpper(strings.TrimPrefix(strings.Join(strings.Fields(text), ""), ":")))
	if err != nil {
		return Grid{}, fmt.Errorf("grid %q: %w", text, err)
	}
	return g, nil
}

// parse is Parse for a text in upper case, without spaces or the colon.
func parse(text string) (Grid, error) {
	if text == "" {
		return Grid{}, nil
	}
	kind := strings.IndexByte(letters, text[0])
	if kind < 0 {
		return Grid{}, errors.New("it must start with P, T, K, C or S, as in T30,20")
	}
	if strings.Count(text, ",") == 2 {
		return parse3D(Dead+Edges(kind), text[1:])
	}
	first, second, hasBoth := strings.Cut(text[1:], ",")
	across, err := parseDimension(first)
	down := dimension{length: across.length}
	if err == nil && hasBoth {
		down, err = parseDimension(second)
	}
	if err != nil {
		return Grid{}, err
	}
	g, err := New(Dead+Edges(kind), across.length, down.length)
	if err != nil {
		return Grid{}, err
	}
	return g.withTwistAndShift(across, down)
}

// A dimension is one side as written: a length, perhaps a twist, perhaps a shift.
type dimension struct {
	length, shift int64
	twisted       bool
}

func parseDimension(text string) (dimension, error) {
	length, shift := text, "0"
	if i := strings.IndexAny(text, "+-"); i > 0 {
		length, shift = text[:i], text[i:]
	}
	length, twisted := strings.CutSuffix(length, "*")
	cells, lengthErr := strconv.ParseInt(length, 10, 64)
	slide, shiftErr := strconv.ParseInt(shift, 10, 64)
	if errors.Is(lengthErr, strconv.ErrSyntax) || shiftErr != nil {
		return dimension{}, fmt.Errorf("%q is not the length of a side; write it as in T30,20", text)
	}
	return dimension{cells, slide, twisted}, nil // New refuses a length that overflowed
}

// withTwistAndShift adds the twists and shifts that the dimensions ask for.
func (g Grid) withTwistAndShift(across, down dimension) (Grid, error) {
	shifted := across.shift != 0 || down.shift != 0
	switch {
	case (across.twisted || down.twisted) && g.edges != Klein:
		return Grid{}, errors.New("only a Klein bottle takes a *")
	case across.twisted && down.twisted:
		return Grid{}, errors.New("a Klein bottle has one twisted pair of edges; with two it is a cross-surface, C")
	case shifted && (!g.Bounded() || g.edges != Torus && g.edges != Klein):
		return Grid{}, errors.New("only a bounded torus or Klein bottle can be shifted")
	case across.shift != 0 && down.shift != 0:
		return Grid{}, errors.New("only one pair of edges can be shifted")
	case g.edges == Klein && (across.shift != 0 && !across.twisted || down.shift != 0 && across.twisted):
		return Grid{}, errors.New("only the twisted edges of a Klein bottle can be shifted")
	}
	g.twistX = across.twisted
	if shifted {
		g.shiftX, g.shiftY = across.shift%g.width, down.shift%g.height
	}
	if g.edges == Klein {
		g.shiftX, g.shiftY = kleinShift(g.shiftX, g.width), kleinShift(g.shiftY, g.height)
	}
	return g, nil
}

// kleinShift reduces a shift as Golly does: to 1 on an even side, and to nothing on an odd one.
func kleinShift(shift, length int64) int64 {
	if shift != 0 && length%2 == 0 {
		return 1
	}
	return 0
}

// String returns the grid as the suffix of a rule, such as ":T30,20". For the
// unbounded plane it is empty.
func (g Grid) String() string {
	if g.edges == Open {
		return ""
	}
	prefix := ":" + string(letters[g.edges-Dead])
	if g.depth > 0 {
		return fmt.Sprintf("%s%d,%d,%d", prefix, g.width, g.height, g.depth)
	}
	across := dimension{g.width, g.shiftX, g.twistX}
	if g.edges == Sphere {
		return prefix + across.String()
	}
	down := dimension{g.height, g.shiftY, g.edges == Klein && !g.twistX}
	return prefix + across.String() + "," + down.String()
}

func (d dimension) String() string {
	text := strconv.FormatInt(d.length, 10)
	if d.twisted {
		text += "*"
	}
	if d.shift != 0 {
		text += fmt.Sprintf("%+d", d.shift)
	}
	return text
}

// Describe names the grid in plain words, such as "a torus of 30x20".
func (g Grid) Describe() string {
	name := [...]string{"", "board with dead edges", "torus", "Klein bottle", "cross-surface", "sphere"}[g.edges]
	strip := "with dead edges"
	if g.edges == Torus {
		strip = "with its edges joined"
	}
	switch {
	case g.edges == Open:
		return "the unbounded plane"
	case g.depth > 0:
		return g.describe3D()
	case g.width == 0:
		return fmt.Sprintf("an endless strip %d high, %s", g.height, strip)
	case g.height == 0:
		return fmt.Sprintf("an endless strip %d wide, %s", g.width, strip)
	case g.Shifted():
		name = "shifted " + name
	}
	return fmt.Sprintf("a %s of %dx%d", name, g.width, g.height)
}
