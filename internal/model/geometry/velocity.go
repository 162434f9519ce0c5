package geometry

import "math"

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
