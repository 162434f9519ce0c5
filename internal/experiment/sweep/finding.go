package sweep

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A change counts only if it is this many standard errors, and this share of the curve's height.
const (
	clearErrors = 3
	clearShare  = 0.05
)

// A stretch is the points from first to last, over which a curve rises (1), falls (-1) or neither.
type stretch struct{ first, last, direction int }

// describe says where a curve rises and falls, as far as its errors let one tell.
func (a *axis) describe(curve []Row) string {
	if slices.ContainsFunc(curve, func(r Row) bool { return r.Stderr == nil }) {
		return "One run gives no error, so nothing can be said of the curve's shape."
	} else if len(curve) == 1 {
		return fmt.Sprintf("From %.4g the final density is %.4f, with a standard error of %.4f.", curve[0].Density, curve[0].FinalDensity, *curve[0].Stderr)
	}
	var parts []string
	caveat := ""
	for _, s := range stretches(curve) {
		from, to := curve[s.first], curve[s.last]
		between := fmt.Sprintf("between %.4g and %.4g", a.at(from), a.at(to))
		if s.direction == 0 {
			level := 0.0
			for _, r := range curve[s.first : s.last+1] {
				level += r.FinalDensity / float64(1+s.last-s.first)
			}
			parts = append(parts, fmt.Sprintf("shows no clear change (about %.4f) %s", level, between))
			continue
		}
		verb := map[int]string{1: "rises", -1: "falls"}[s.direction]
		parts = append(parts, fmt.Sprintf("%s from %.4f to %.4f %s", verb, from.FinalDensity, to.FinalDensity, between))
		caveat = " One board cannot show whether any of these changes is a critical point."
	}
	subject := "As the starting density grows, the final one "
	if a != densityAxis {
		subject, caveat = "As the "+a.name+" grows, the final density ", ""
	}
	return subject + strings.Join(parts, "; then ") + "." + caveat
}

// stretches divides a curve into the parts over which it clearly rises, clearly falls, or does neither.
func stretches(curve []Row) (all []stretch) {
	height := 0.0
	for _, r := range curve {
		height = max(height, r.FinalDensity)
	}
	direction := func(first, last int) int {
		a, b := curve[first], curve[last]
		if change := b.FinalDensity - a.FinalDensity; math.Abs(change) > max(clearErrors*math.Hypot(*a.Stderr, *b.Stderr), clearShare*height) {
			return int(math.Copysign(1, change))
		}
		return 0
	}
	for i := range len(curve) - 1 {
		all = append(all, stretch{i, i + 1, direction(i, i+1)})
	}
	var parted []stretch
	for _, s := range joinAlike(all) {
		for _, side := range s.sidesOfTurns(curve, direction) {
			parted = append(parted, side.split(direction)...)
		}
	}
	all = joinAlike(parted)
	// On a steady slope some steps fall just short of counting. One of them does not part the slope.
	for i := 1; i < len(all)-1; i++ {
		s, way := all[i], all[i-1].direction
		drift := curve[s.last].FinalDensity - curve[s.first].FinalDensity
		if s.direction == 0 && s.last == s.first+1 && all[i+1].direction == way && drift*float64(way) > 0 {
			all[i].direction = way
		}
	}
	return joinAlike(all)
}

// sidesOfTurns cuts a level stretch at each peak or trough that stands clearly above or below both its ends.
func (s stretch) sidesOfTurns(curve []Row, direction func(first, last int) int) []stretch {
	turn, tallest := 0, 0.0
	for i := s.first + 1; i < s.last && s.direction == 0; i++ {
		height := math.Abs(2*curve[i].FinalDensity - curve[s.first].FinalDensity - curve[s.last].FinalDensity)
		if direction(s.first, i)*direction(i, s.last) < 0 && height > tallest {
			turn, tallest = i, height
		}
	}
	if tallest == 0 {
		return []stretch{s}
	}
	return append(stretch{s.first, turn, 0}.sidesOfTurns(curve, direction), stretch{turn, s.last, 0}.sidesOfTurns(curve, direction)...)
}

// split re-examines a level stretch, whose steps are each too small to count but may add up
// to a clear change. If that change lies all at one end, it returns that end and the level rest.
func (s stretch) split(direction func(first, last int) int) []stretch {
	way := direction(s.first, s.last)
	if s.direction != 0 || way == 0 {
		return []stretch{s}
	}
	for length := 2; 2*length < s.last-s.first; length++ {
		if cut := s.last - length; direction(cut, s.last) == way && direction(s.first, cut) == 0 {
			return []stretch{{s.first, cut, 0}, {cut, s.last, way}}
		}
		if cut := s.first + length; direction(s.first, cut) == way && direction(cut, s.last) == 0 {
			return []stretch{{s.first, cut, way}, {cut, s.last, 0}}
		}
	}
	return []stretch{{s.first, s.last, way}}
}

// joinAlike merges neighbouring stretches that go the same way.
func joinAlike(all []stretch) (longer []stretch) {
	for _, s := range all {
		if last := len(longer) - 1; last >= 0 && longer[last].direction == s.direction {
			longer[last].last = s.last
		} else {
			longer = append(longer, s)
		}
	}
	return longer
}
