// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/natefinch/atomic"
)

// temporaryFiles holds the names of those that exist, for Abandon.
var temporaryFiles sync.Map

// Write gives fill a temporary file, and puts that in the path's place only if all
// went well. A file that it replaces keeps its permissions, and a link its target.
// If only that last step fails, the finished file is kept, and the error says where.
func Write(path string, fill func(io.Writer) error) error {
	return explain(path, write(path, fill, true))
}

// Check reports whether Write could create the file, so that a long job need not find out at its end.
func Check(path string) error {
	return explain(path, write(path, func(io.Writer) error { return nil }, false))
}

// Abandon removes the temporary files of writes in progress, for a program that must exit at once.
func Abandon() {
	for name := range temporaryFiles.Range {
		_ = os.Remove(name.(string)) // nothing more can be done
	}
}

// write fills a temporary file beside the path, and then replaces the path with it if keep is true.
func write(path string, fill func(io.Writer) error, keep bool) error {
	old, statErr := os.Stat(path)
	switch {
	case statErr != nil:
	case old.IsDir():
		return errors.New("it is a folder")
	case !old.Mode().IsRegular() && keep: // a device or a pipe cannot be replaced
		return writeInPlace(path, fill)
	case !old.Mode().IsRegular():
		return nil
	default: // renaming would get round a file's being read-only
		if err := writeInPlace(path, func(io.Writer) error { return nil }); err != nil {
			return err
		}
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	name := filepath.Join(filepath.Dir(path), ".life-"+rand.Text()[:10]+".tmp")
	temporaryFiles.Store(name, true)
	defer temporaryFiles.Delete(name)
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	finished := false
	defer func() {
		if !finished {
			_ = os.Remove(name) // the error that matters is the one that left it unfinished
		}
	}()
	if statErr == nil {
		_ = f.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err = fill(f); err == nil && keep {
		err = f.Sync()
	}
	if err := cmp.Or(err, f.Close()); err != nil || !keep {
		return err
	}
	finished = true
	return replace(path, name)
}

// replace puts a finished draft in the path's place. If it cannot, the draft stays, under a visible name if possible.
func replace(path, draft string) error {
	err := atomic.ReplaceFile(draft, path)
	if err == nil {
		return nil
	}
	visible := filepath.Join(filepath.Dir(path), "draft-"+rand.Text()[:6]+"-"+filepath.Base(path))
	if os.Rename(draft, visible) == nil {
		draft = visible
	}
	if _, missing := os.Stat(draft); missing != nil {
		return err
	}
	return fmt.Errorf("%w; the finished file is kept as %s", withoutPath(err), draft)
}

func writeInPlace(path string, fill func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(f), f.Close())
}

// explain names the user's file in an error, and not the temporary one.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	err = withoutPath(err)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: its folder does not exist", path)
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// withoutPath returns the cause of a file operation's error.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
