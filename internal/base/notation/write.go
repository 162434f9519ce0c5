package notation

import (
	"fmt"
	"math/big"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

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
	digits, isNegative := strings.CutPrefix(n.String(), "-")
	if len(digits) <= 15 {
		return Commas(n)
	}
	short := fmt.Sprintf("%s.%se%d", digits[:1], digits[1:4], len(digits)-1)
	if isNegative {
		return "-" + short
	}
	return short
}

// Float returns a count as nearly as a float can, and never as infinity, which JSON and charts cannot hold.
func Float(n *big.Int) float64 {
	f, _ := n.Float64()
	return min(f, 1e300)
}
