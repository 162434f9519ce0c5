package notation

import (
	"fmt"
	"testing"
)

// checkParser wants each text to give its value, or an error where that is "".
func checkParser[T any](t *testing.T, parse func(string) (T, error), cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if value, err := parse(text); want == "" && err == nil || want != "" && (err != nil || fmt.Sprint(value) != want) {
			t.Errorf("%q gives %v, %v; want %q", text, value, err, want)
		}
	}
}

func TestValues(t *testing.T) {
	checkParser(t, Count, map[string]string{
		"0": "0", "010": "10", "1,000": "1000", "1_000_000": "1000000", "1e6": "1000000", "2.5E3": "2500", "2^70": "1180591620717411303424", "10**2": "100",
		"": "", "-1": "", "1.5": "", "1.25e1": "", "1,00": "", "0x10": "", "ten": "", "2^16384": "", "9^99999999999": "", "1e99999999999": "",
	})
	size := func(text string) (any, error) {
		width, height, err := Size(text)
		return struct{ width, height int64 }{width, height}, err
	}
	checkParser(t, size, map[string]string{"64": "{64 64}", "80X24": "{80 24}", "2^10 × 1e3": "{1024 1000}", "0": "", "3x": "", "1x2x3": "", "3e9": ""})
	checkParser(t, Density, map[string]string{"0.35": "0.35", "35%": "0.35", "100 %": "1", "0": "0", "35": "", "nan": "", "-1%": "", "0,5": ""})
	checkParser(t, Bytes, map[string]string{"512MB": "512000000", "4GiB": "4294967296", "1.5g": "1500000000", "512": "", "1,5GB": "", "lots": ""})
}

func FuzzValues(f *testing.F) {
	for _, seed := range []string{"1,000", "1e6", "2^30", "80x24", "35%", "4GiB"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if n, err := Count(text); err == nil && (n.Sign() < 0 || n.BitLen() > maxCountBits) {
			t.Errorf("the count is %v", n)
		}
		if width, height, err := Size(text); err == nil && min(width, height) < 1 {
			t.Errorf("the size is %dx%d", width, height)
		}
		if d, err := Density(text); err == nil && !(0 <= d && d <= 1) {
			t.Errorf("the density is %v", d)
		}
		if b, err := Bytes(text); err == nil && b < minMemory {
			t.Errorf("the limit is %v", b)
		}
	})
}
