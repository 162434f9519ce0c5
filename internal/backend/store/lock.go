package store

import (
	"errors"
	"io/fs"
	"os"

	"github.com/gofrs/flock"
)

// lock makes this process a file's only writer. SQLite's own locks last for a
// transaction; this one lasts for the job, and dies with the process.
func lock(path string) (*flock.Flock, error) {
	l := flock.New(besideTarget(path, "-lock"))
	switch locked, err := l.TryLock(); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("its folder does not exist")
	case err != nil:
		return nil, err
	case !locked:
		return nil, errors.New("another process is writing it; 'life report' can read it meanwhile")
	}
	return l, nil
}

// removeFile is os.Remove, but for a test that makes it behave as on Windows.
var removeFile = os.Remove

// unlock releases a lock and removes its file. On Unix the removal must come first, or it might take
// away a lock that another process has just got. Windows removes only a file that nobody has open.
func unlock(l *flock.Flock) error {
	removed := removeFile(l.Path()) == nil
	err := l.Close()
	if !removed {
		_ = removeFile(l.Path()) // one that is left does no harm
	}
	return err
}
