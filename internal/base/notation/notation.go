// Package notation reads values as people type them, and writes them for people to
// read, alike on the command line and in the labs.
package notation

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"lifelab.example/life/grid"
)

// maxCountBits limits the size of a count to that of the longest step that a universe takes.
const maxCountBits = 1 << 14

var (
	plainCount = regexp.MustCompile(`^(\d+|\d{1,3}([,_]\d{3})+)$`)
	powerCount = regexp.MustCompile(`^(\d+)(?:\^|\*\*)(\d+)$`)
	floatCount = regexp.MustCompile(`^\d+(?:\.\d+)?[eE]\+?(\d+)$`)
)

// Count reads a whole number written as 1000, 1,000, 1e6, 2**30 or 2^30.
func Count(text string) (*big.Int, error) {
	tooLarge := fmt.Errorf("it must be less than 2^%d", maxCountBits)
	number := func(digits string) *big.Int {
		n, _ := new(big.Int).SetString(strings.NewReplacer(",", "", "_", "").Replace(digits), 10) // the patterns let only digits through
		return n
	}
	var count *big.Int
	if plainCount.MatchString(text) {
		count = number(text)
	} else if m := powerCount.FindStringSubmatch(text); m != nil {
		base, exponent := number(m[1]), number(m[2])
		if exponent.BitLen() > 16 || int64(base.BitLen()-1)*exponent.Int64() > maxCountBits {
			return nil, tooLarge
		}
		count = base.Exp(base, exponent, nil)
	} else if m := floatCount.FindStringSubmatch(text); m != nil {
		if number(m[1]).BitLen() > 16 {
			return nil, tooLarge
		}
		if exact, ok := new(big.Rat).SetString(text); ok && exact.IsInt() {
			count = exact.Num()
		}
	}
	if count == nil {
		return nil, errors.New("it must be a whole number, not negative, written as in 1000, 1,000, 1e6 or 2**30")
	}
	if count.BitLen() > maxCountBits {
		return nil, tooLarge
	}
	return count, nil
}

// Between returns a parser of counts from low to high, both included.
func Between[T int | int64 | uint32 | uint64](low, high T) func(string) (T, error) {
	return func(text string) (T, error) {
		count, err := Count(text)
		if err != nil || !count.IsUint64() || count.Uint64() < uint64(low) || count.Uint64() > uint64(high) {
			return 0, fmt.Errorf("it must be a whole number from %d to %d", low, high)
		}
		return T(count.Uint64()), nil
	}
}

// Sides returns the parts of a size such as 80x24, as they were typed.
func Sides(text string) []string {
	return strings.Split(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(text), "x")
}

// Size3D reads N or WxHxD.
func Size3D(text string) (width, height, depth int64, err error) {
	parts := Sides(text)
	if len(parts) == 1 {
		parts = []string{parts[0], parts[0], parts[0]}
	}
	var sides []int64
	for _, part := range parts {
		if side, err := Between[int64](1, grid.MaxSide3D)(part); err == nil {
			sides = append(sides, side)
		}
	}
	if len(parts) != 3 || len(sides) != 3 {
		return 0, 0, 0, fmt.Errorf("in three dimensions write it as 40 or 60x40x20, with sides from 1 to %d", grid.MaxSide3D)
	}
	return sides[0], sides[1], sides[2], nil
}

// Size reads N or WxH.
func Size(text string) (width, height int64, err error) {
	if len(Sides(text)) == 3 {
		return 0, 0, errors.New("three sides need a rule of three dimensions, such as 3D4,5/5; write two as in 80x24")
	}
	across, down, hasBoth := strings.Cut(strings.Join(Sides(text), "x"), "x")
	if width, height, hasComma := strings.Cut(across, ","); !hasBoth && hasComma && !strings.HasPrefix(height, "0") {
		return 0, 0, fmt.Errorf("a comma could part two sides or the digits of one; write %sx%s or %[1]s%[2]s", width, height)
	}
	if !hasBoth {
		down = across
	}
	side := Between[int64](1, grid.MaxSide)
	width, widthErr := side(across)
	height, heightErr := side(down)
	if widthErr != nil || heightErr != nil {
		return 0, 0, fmt.Errorf("write it as 64 or 80x24, with sides from 1 to %d", grid.MaxSide)
	}
	return width, height, nil
}

// Edges reads dead, wrap or open.
func Edges(text string) (grid.Edges, error) {
	edges, ok := map[string]grid.Edges{"dead": grid.Dead, "wrap": grid.Torus, "open": grid.Open}[strings.ToLower(text)]
	if !ok {
		return 0, errors.New("it must be dead, wrap or open")
	}
	return edges, nil
}

// Density reads 0.35 or 35%.
func Density(text string) (float64, error) {
	number, isPercent := strings.CutSuffix(text, "%")
	number = strings.TrimSpace(number)
	if isPercent {
		number += "e-2" // so that 35% and 0.35 round alike
	}
	density, err := strconv.ParseFloat(number, 64)
	if err != nil || !(density >= 0 && density <= 1) {
		return 0, errors.New("it must be from 0 to 1, or a percentage such as 35%")
	}
	return density, nil
}

// minMemory is the smallest size that Bytes accepts, so that one whose unit was left out is refused.
const minMemory = 1_000_000

// Bytes reads 512MB or 4GiB.
func Bytes(text string) (int64, error) {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes < minMemory || bytes > math.MaxInt64 || strings.Contains(text, ",") {
		return 0, errors.New("it must be 1MB or more, written as in 512MB or 4GiB")
	}
	return int64(bytes), nil
}

// Printable keeps text from a file from acting on a terminal: it replaces control
// characters, and those that reorder what follows them.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Commas writes a number in groups of three digits.
func Commas(n *big.Int) string { return humanize.BigComma(new(big.Int).Set(n)) }

// Cells writes "1 cell" or "1,024 cells".
func Cells(n *big.Int) string {
	if n.IsInt64() && n.Int64() == 1 {
		return "1 cell"
	}
	return Commas(n) + " cells"
}

// Counted writes "1 soup" or "1,024 soups".
func Counted(n int64, noun string) string {
	return humanize.Comma(n) + " " + english.PluralWord(int(min(n, 2)), noun, "")
}

// Short writes a number as [Commas] does, but past 15 digits as "1.234e30".
func Short(n *big.Int) string {
	text := n.String()
	digits := strings.TrimPrefix(text, "-")
	if len(digits) <= 15 {
		return Commas(n)
	}
	sign := strings.TrimSuffix(text, digits)
	return fmt.Sprintf("%s%s.%se%d", sign, digits[:1], digits[1:4], len(digits)-1)
}

// Float returns a count as nearly as a float can, and never as infinity, which JSON and charts cannot hold.
func Float(n *big.Int) float64 {
	f, _ := n.Float64()
	return min(f, 1e300)
}
