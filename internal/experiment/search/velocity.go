package search

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A Velocity is how far a pattern moves in one period, along the two axes in either order and direction.
type Velocity struct {
	Far, Near int // Far is the greater
	Period    int
}

var velocityText = regexp.MustCompile(`^(?:(\d{1,6})?c|\(([-+]?\d{1,6}),([-+]?\d{1,6})\)c?)(?:/(\d{1,6}))?(|o|orth|ortho|orthogonal|d|diag|diagonal|oblique)$`)

// ParseVelocity reads c/3, 2c/4, c/4d, c/4 diagonal or (2,1)c/6. The fraction is not reduced.
func ParseVelocity(text string) (Velocity, error) {
	m := velocityText.FindStringSubmatch(strings.ToLower(strings.Join(strings.Fields(text), "")))
	if m == nil || m[5] == "oblique" && m[2] == "" {
		return Velocity{}, errors.New("write it as c/3, 2c/4, c/4d or (2,1)c/6")
	}
	number := func(digits string) int {
		n, _ := strconv.Atoi(cmp.Or(digits, "1")) // the pattern lets only numbers through
		return max(n, -n)
	}
	v, diagonal := Velocity{Far: number(m[1]), Period: number(m[4])}, strings.HasPrefix(m[5], "d")
	if m[2] != "" {
		v.Far, v.Near = max(number(m[2]), number(m[3])), min(number(m[2]), number(m[3]))
	} else if diagonal {
		v.Near = v.Far
	}
	switch {
	case v.Period == 0:
		return v, errors.New("its period must be at least 1")
	case v.Far == 0:
		return v, errors.New("what does not move is an oscillator")
	case v.Far > v.Period:
		return v, errors.New("nothing is faster than c, which is one cell a generation")
	case m[5] != "" && (diagonal != (v.Near == v.Far) || (m[5] == "oblique") != (v.Near > 0 && v.Near < v.Far)):
		return v, errors.New("its two distances and its direction disagree")
	}
	return v, nil
}

// Over returns the same speed with another period.
func (v Velocity) Over(period int) (Velocity, error) {
	if v.Far*period%v.Period != 0 || v.Near*period%v.Period != 0 {
		return v, refuse("at %v, nothing moves a whole number of cells in a period of %d", v, period)
	}
	return Velocity{v.Far * period / v.Period, v.Near * period / v.Period, period}, nil
}

// String returns the velocity as ParseVelocity reads it.
func (v Velocity) String() string {
	speed := fmt.Sprint("c/", v.Period)
	if v.Near != 0 && v.Near != v.Far {
		return fmt.Sprintf("(%d,%d)%s", v.Far, v.Near, speed)
	} else if v.Far != 1 {
		speed = fmt.Sprint(v.Far, speed)
	}
	if v.Near != 0 {
		return speed + " diagonal"
	}
	return speed
}
