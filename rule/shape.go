package rule

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lifelab.example/life/internal/model/law"
)

// A shape is the neighbourhood of a Larger than Life rule.
type shape struct {
	spelling, description string
	radius                int
	weight                func(dx, dy int) int // of the cell at an offset from the centre
	triangular            bool
	weighsCentre          bool    // the weights say how the centre counts, whatever M is
	stateWeights          []uint8 // nil unless the spelling gives them
	states                int
}

// plainShapes are those in which a cell counts once or not at all, by the letter after the N.
var plainShapes = map[string]struct {
	description string
	contains    func(dx, dy, r int) bool
}{
	"M": {"the square", func(_, _, _ int) bool { return true }},
	"N": {"the diamond", func(dx, dy, r int) bool { return abs(dx)+abs(dy) <= r }},
	"C": {"the disc", func(dx, dy, r int) bool { return dx*dx+dy*dy <= r*r+r }},
	"2": {"the Euclidean disc", func(dx, dy, r int) bool { return dx*dx+dy*dy <= r*r }},
	"+": {"the cross", func(dx, dy, _ int) bool { return dx == 0 || dy == 0 }},
	"X": {"the saltire", func(dx, dy, _ int) bool { return abs(dx) == abs(dy) }},
	"*": {"the star", func(dx, dy, _ int) bool { return dx == 0 || dy == 0 || abs(dx) == abs(dy) }},
	"#": {"the hash sign", func(dx, dy, _ int) bool { return abs(dx) == 1 || abs(dy) == 1 }},
	"B": {"the other colour of a chessboard", func(dx, dy, _ int) bool { return (dx+dy)%2 != 0 }},
	"D": {"its own colour of a chessboard", func(dx, dy, _ int) bool { return (dx+dy)%2 == 0 }},
	"H": {"the hexagon", func(dx, dy, r int) bool { return abs(dx-dy) <= r }},
	"A": {"the hexagonal asterisk", func(dx, dy, _ int) bool { return dx == 0 || dy == 0 || dx == dy }},
	"3": {"the tripod", func(dx, dy, _ int) bool { return dx == 0 && dy < 0 || dy == 0 && dx < 0 || dx == dy && dx > 0 }},
	"L": {"the triangles", func(dx, dy, r int) bool { return abs(dx) <= 2*r-max(dy, -dy-1) }},
}

// tiling returns how the cells are drawn. A mask or a list of weights says so with a last letter.
func (s shape) tiling() law.Tiling {
	switch {
	case s.triangular:
		return law.Triangles
	case strings.HasSuffix(s.spelling, "H") || s.spelling == "A" || s.spelling == "3":
		return law.Hexagons
	}
	return law.Squares
}

func abs(v int) int { return max(v, -v) }

// The limits of the two shapes that outgrow their range, as in Golly.
const (
	maxTriangularRange = 250
	maxGaussianRange   = 50
)

// parseShape reads what follows the N, in upper case.
func parseShape(text string, radius, states int) (shape, error) {
	s := shape{spelling: text, radius: radius, states: states}
	if plain, ok := plainShapes[text]; ok {
		s.description, s.triangular = plain.description, text == "L"
		s.weight = func(dx, dy int) int {
			if (dx != 0 || dy != 0) && abs(dy) <= radius && (s.triangular || abs(dx) <= radius) && plain.contains(dx, dy, radius) {
				return 1
			}
			return 0
		}
		if s.triangular && radius > maxTriangularRange {
			return s, fmt.Errorf("the range of a triangular rule can be at most %d", maxTriangularRange)
		}
		return s, nil
	}
	// H only asks a viewer to draw hexagons.
	digits, triangular := strings.CutSuffix(strings.TrimSuffix(text[1:], "H"), "L")
	s.triangular = triangular
	switch {
	case text == "G" && radius > maxGaussianRange:
		return s, fmt.Errorf("the range of a Gaussian rule can be at most %d", maxGaussianRange)
	case text == "G":
		s.description = "a Gaussian weighting"
		s.weight = func(dx, dy int) int { return (radius + 1 - abs(dx)) * (radius + 1 - abs(dy)) }
		return s, nil
	case text[0] == '@':
		return s.withMask(digits)
	case text[0] == 'W':
		return s.withWeights(digits)
	}
	return s, fmt.Errorf("%s is not a neighbourhood; after the N comes one of M N C 2 + X * # B D H A 3 L G @ W", quote("N"+text))
}

// withMask reads a bit for each place in reading order, without the centre.
func (s shape) withMask(digits string) (shape, error) {
	nibbles, err := parseHex(digits, 1)
	if want := s.radius * (s.radius + 1); err != nil || len(nibbles) != want {
		return s, fmt.Errorf("at range %d, N@ needs %d hexadecimal digits", s.radius, want)
	}
	var bits []uint8
	for _, nibble := range nibbles {
		bits = append(bits, nibble>>3, nibble>>2&1, nibble>>1&1, nibble&1)
	}
	bits = slices.Insert(bits, s.index(0, 0), 0)
	s.description = "a custom neighbourhood"
	s.weight = func(dx, dy int) int { return int(bits[s.index(dx, dy)]) }
	return s, nil
}

// withWeights reads a sign and a magnitude for each place, then perhaps a weight for each state.
func (s shape) withWeights(text string) (shape, error) {
	digits, perState, hasStates := strings.Cut(text, ",")
	places := s.index(s.radius, s.radius) + 1
	width := len(digits) / places
	weights, err := parseHex(digits, max(width, 1))
	if err != nil || len(weights) != places || width > 2 {
		return s, fmt.Errorf("at range %d, NW needs %d or %d hexadecimal digits", s.radius, places, 2*places)
	}
	if hasStates {
		if s.stateWeights, err = parseHex(perState, 1); err != nil || len(s.stateWeights) != s.states {
			return s, fmt.Errorf("the weights of the states must be %d hexadecimal digits", s.states)
		}
		if s.stateWeights[0] != 0 {
			return s, unsupportedError("rules in which dead cells have a weight")
		}
	}
	sign := uint8(1) << (4*width - 1)
	s.description, s.weighsCentre = "a weighted neighbourhood", true
	s.weight = func(dx, dy int) int {
		w := weights[s.index(dx, dy)]
		if w&sign != 0 {
			return -int(w &^ sign)
		}
		return int(w)
	}
	return s, nil
}

// index returns the number of a place in the shape's square, in reading order.
func (s shape) index(dx, dy int) int { return (dy+s.radius)*(2*s.radius+1) + dx + s.radius }

// parseHex reads numbers of so many hexadecimal digits each.
func parseHex(digits string, width int) (values []uint8, err error) {
	for chunk := range slices.Chunk([]byte(digits), width) {
		value, err := strconv.ParseUint(string(chunk), 16, 8)
		if err != nil {
			return nil, err
		}
		values = append(values, uint8(value))
	}
	return values, nil
}

// layOut returns a rule with the shape as its spans, and as yet no birth or survival.
func (s shape) layOut(countsCentre bool) *law.Ranged {
	w := &law.Ranged{Range: s.radius, Triangular: s.triangular, StateWeights: s.stateWeights}
	if s.spelling == "L" {
		w.Range *= 2
	}
	if w.StateWeights == nil {
		w.StateWeights = make([]uint8, s.states)
		w.StateWeights[1] = 1
	}
	for dy := -s.radius; dy <= s.radius; dy++ {
		for dx := -w.Range; dx <= w.Range; dx++ {
			weight := s.weight(dx, dy)
			if dx == 0 && dy == 0 && countsCentre && !s.weighsCentre {
				weight++
			}
			if last := len(w.Spans) - 1; last >= 0 && w.Spans[last].DY == dy && w.Spans[last].To == dx-1 && w.Spans[last].Weight == weight {
				w.Spans[last].To = dx
			} else if weight != 0 {
				w.Spans = append(w.Spans, law.Span{DY: dy, From: dx, To: dx, Weight: weight})
			}
		}
	}
	return w
}
