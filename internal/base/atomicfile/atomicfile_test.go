package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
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
		expect(c.want)
		if !errors.Is(err, c.outcome) {
			t.Errorf("got %v, want %v", err, c.outcome)
		}
	}
}

func TestALinkKeepsItsTarget(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(target, []byte("old"), 0o600), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	err := Write(link, func(io.Writer) error { return nil })
	if got, _ := os.ReadFile(target); err != nil || len(got) > 0 {
		t.Errorf("the target holds %q, %v", got, err)
	}
}

func TestAbandonLeavesNoTemporaryFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be removed there")
	}
	folder := t.TempDir()
	_ = Write(filepath.Join(folder, "a"), func(io.Writer) error {
		Abandon()
		if entries, _ := os.ReadDir(folder); len(entries) > 0 {
			t.Errorf("%v is left", entries)
		}
		return nil
	})
}

func TestAFinishedFileIsKeptWhenItCannotBePutInPlace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.rle")
	err := Write(path, func(w io.Writer) error {
		_, _ = io.WriteString(w, "hours of work")
		return os.Mkdir(path, 0o700)
	})
	_, draft, _ := strings.Cut(fmt.Sprint(err), "is kept as ")
	if got, _ := os.ReadFile(draft); string(got) != "hours of work" || !strings.HasSuffix(draft, "-a.rle") {
		t.Errorf("got %q, and the draft holds %q", err, got)
	}
}
