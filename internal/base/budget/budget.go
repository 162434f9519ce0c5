// Package budget keeps work within a memory limit.
package budget

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
)

// Bytes is an amount of memory.
type Bytes int64

// Default is the limit where a caller of the library sets none. It is a constant
// so that the public packages need not ask the operating system.
const Default Bytes = 4 << 30

// ErrExceeded is wrapped by every error that Check returns.
var ErrExceeded = errors.New("memory limit reached")

// A Fixed is the error for a limit that more memory would not lift. It counts as
// [ErrExceeded], so that another engine is tried, but its text has its own cure.
type Fixed string

func (e Fixed) Error() string { return string(e) }
func (Fixed) Unwrap() error   { return ErrExceeded }

// NeedsMore reports whether more memory would cure an error.
func NeedsMore(err error) bool {
	_, isFixed := errors.AsType[Fixed](err)
	return errors.Is(err, ErrExceeded) && !isFixed
}

// OrDefault returns the limit, or Default where it is not positive.
func OrDefault(limit int64) Bytes { return cmp.Or(Bytes(max(limit, 0)), Default) }

// Check returns an error if what needs more than the limit b. The need is a
// float because the product of two sides and a size can overflow an integer.
func (b Bytes) Check(what string, need float64) error {
	if need <= float64(b) {
		return nil
	}
	if needed := format(need); needed != b.String() && need > 1.5*float64(b) {
		return fmt.Errorf("%w: %s needs %s, and %v is available", ErrExceeded, what, needed, b)
	}
	return fmt.Errorf("%w: %s needs more than the %v available", ErrExceeded, what, b)
}

// String returns the amount to three figures, such as "1.07 GB".
func (b Bytes) String() string { return format(float64(max(b, 0))) }

func format(bytes float64) string {
	units := []string{"bytes", "kB", "MB", "GB", "TB", "PB", "EB"}
	for bytes >= 999.5 && len(units) > 1 {
		bytes, units = bytes/1000, units[1:]
	}
	return strconv.FormatFloat(bytes, 'g', 3, 64) + " " + units[0]
}
