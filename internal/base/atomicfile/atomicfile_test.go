package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "a é.rle")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	expect := func(want string) {
		t.Helper()
		got, _ := os.ReadFile(path)
		entries, _ := os.ReadDir(folder)
		if info, _ := os.Stat(path); string(got) != want || len(entries) != 1 || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("the file holds %q with mode %v, among %d; want %q", got, info.Mode(), len(entries), want)
		}
	}
	if err := Check(path); err != nil {
		t.Fatal(err)
	}
	expect("old")
	for _, c := range []struct {
		outcome error
		want    string
	}{{io.ErrShortWrite, "old"}, {nil, "new"}} {
		err := Write(path, func(w io.Writer) error {
			_, _ = io.WriteString(w, "new")
			return c.outcome
		})
		if expect(c.want); !errors.Is(err, c.outcome) {
			t.Errorf("got %v, want %v", err, c.outcome)
		}
	}
}
