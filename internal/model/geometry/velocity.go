package geometry

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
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
	distance, dx, dy, period, direction := m[1], m[2], m[3], m[4], m[5]
	number := func(digits string) int {
		n, _ := strconv.Atoi(cmp.Or(digits, "1")) // the regexp lets only numbers through
		return max(n, -n)
	}
	v := Velocity{Far: number(distance), Period: number(period)}
	diagonal := strings.HasPrefix(direction, "d")
	if dx != "" {
		v.Far, v.Near = max(number(dx), number(dy)), min(number(dx), number(dy))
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
	case direction != "" && (diagonal != (v.Near == v.Far) || (direction == "oblique") != (v.Near > 0 && v.Near < v.Far)):
		return v, errors.New("its two distances and its direction disagree")
	}
	return v, nil
}

// Over returns the same speed with another period.
func (v Velocity) Over(period int) (Velocity, error) {
	if v.Far*period%v.Period != 0 || v.Near*period%v.Period != 0 {
		return v, fmt.Errorf("at %v, nothing moves a whole number of cells in a period of %d", v, period)
	}
	return Velocity{v.Far * period / v.Period, v.Near * period / v.Period, period}, nil
}

// String returns the velocity as ParseVelocity reads it, not reduced: "2c/4" or "c/4 diagonal".
func (v Velocity) String() string {
	return formatSpeed(int64(v.Far), int64(v.Near), fmt.Sprint("c/", v.Period), "")
}

// Speed returns, in lowest terms, the speed of what moves by (dx, dy) in a period:
// "c/2 orthogonal", "c diagonal" or "(2,1)c/6". It is "" for what does not move.
func Speed(dx, dy, period int64) string {
	dx, dy = max(dx, -dx), max(dy, -dy)
	if dx == 0 && dy == 0 {
		return ""
	}
	common := GCD(GCD(dx, dy), period)
	unit := "c"
	if period > common {
		unit = fmt.Sprint("c/", period/common)
	}
	return formatSpeed(max(dx, dy)/common, min(dx, dy)/common, unit, " orthogonal")
}

// Speed3D is [Speed] for three dimensions. A move along every axis is written as in "(1,1,1)c/4".
func Speed3D(dx, dy, dz, period int64) string {
	d := []int64{max(dx, -dx), max(dy, -dy), max(dz, -dz)}
	slices.Sort(d)
	if d[0] == 0 {
		return Speed(d[2], d[1], period)
	}
	common := GCD(GCD(d[0], d[1]), GCD(d[2], period))
	return strings.TrimSuffix(fmt.Sprintf("(%d,%d,%d)c/%d", d[2]/common, d[1]/common, d[0]/common, period/common), "/1")
}

// formatSpeed puts the distances before a unit such as "c/4", and the direction after it.
func formatSpeed(far, near int64, unit, orthogonal string) string {
	if near != 0 && near != far {
		return fmt.Sprintf("(%d,%d)%s", far, near, unit)
	}
	if far != 1 {
		unit = fmt.Sprint(far, unit)
	}
	if near != 0 {
		return unit + " diagonal"
	}
	return unit + orthogonal
}

// LCM returns the least common multiple of two periods, or 0 if it, or either, is too large.
func LCM(a, b int64) int64 {
	if a == 0 || b == 0 || a/GCD(a, b) > math.MaxInt64/b {
		return 0
	}
	return a / GCD(a, b) * b
}

// GCD returns the greatest common divisor of two numbers that are not negative.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
