package transcript

import (
	"strings"
	"testing"
)

func TestAFullScreenIsReadPageByPage(t *testing.T) {
	const first = "^?1049h^H^2J0\r^2dabc\r^3ddef\r^4dghi"
	for changes, want := range map[string]string{
		"^1;1H1^3;2HX":                   "1/abc/dXf/ghi",
		"^2;4r^4;1H^2S^1;24r^1;1H1":      "1/ghi//",
		"^2;4r^4;1H\n^1;24r^1;1H1":       "1/def/ghi/",
		"^2;4r^2;1H\x1bM^1;24r^1;1H1":    "1//abc/def",
		"^2;1H^M^1;1H1":                  "1/def/ghi/",
		"\r^A^J^1;1H1":                   "1/abc//",
		"^1;1H1^2;2H^1K^3;2H^K^4;1H^P":   "1/  c/d/hi",
		"^1;1H1^2;1H^2X^3;2H^@^4;1Hx^3b": "1/  c/d ef/xxxx",
	} {
		got := strings.Join(show(strings.ReplaceAll(first+changes, "^", "\x1b["), nil).lines, "/")
		if want = "0/abc/def/ghi/\f/" + want; got != want {
			t.Errorf("%q shows %q, not %q", changes, got, want)
		}
	}
}
