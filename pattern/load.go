package pattern

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/rule"
)

// Read reads a pattern in any format. A fault in the file is an [*Error].
func Read(r io.Reader) (*Pattern, error) { return Loader{}.Read(context.Background(), "", r) }

// Parse reads a pattern from a string, such as "bo$2bo$3o!" or "xq4_153".
func Parse(s string) (*Pattern, error) { return Read(strings.NewReader(s)) }

// Open reads the pattern in a file, as [Loader.Open] does.
func Open(path string) (*Pattern, error) { return Loader{}.Open(context.Background(), path) }

// A Loader reads patterns, with settings. The zero Loader is what [Read] uses.
type Loader struct {
	// Rule, if not nil, replaces the file's rule and its grid.
	Rule *rule.Rule
	// Board, if not nil, is given the rule's grid and returns the one to use. A
	// pattern whose file gives no position is centred on that.
	Board func(grid.Grid) (grid.Grid, error)
	// Rules is searched for a rule that the file names.
	Rules rule.Library
	// Reading chooses, where a board could be read in more than one way.
	Reading Reading
	// Member, if not "", is the path of the pattern that [Loader.Read] takes from a zip archive.
	Member string
	// MaxMemory, in bytes, limits what reading may take; 0 means 4 GiB.
	MaxMemory int64
}

// Open reads the pattern in a file, and looks for its rule beside it before it
// looks in l.Rules. A path such as "archive.zip/name.rle" picks from an archive.
func (l Loader) Open(ctx context.Context, path string) (*Pattern, error) {
	onDisk, member := splitArchivePath(path)
	f, err := os.Open(onDisk)
	if err != nil {
		return nil, withFileName(err, path)
	}
	defer f.Close()
	l.Rules = slices.Concat(rule.Library{os.DirFS(filepath.Dir(onDisk))}, l.Rules)
	return l.read(ctx, onDisk, member, f)
}

// Exists reports whether a path names a file, or something within a zip archive
// that exists.
func Exists(path string) bool {
	onDisk, _ := splitArchivePath(path)
	info, err := os.Stat(onDisk)
	return err == nil && !info.IsDir() || errors.Is(err, fs.ErrPermission)
}

// Read reads a pattern in any format. The name is for errors and warnings.
func (l Loader) Read(ctx context.Context, name string, r io.Reader) (*Pattern, error) {
	return l.read(ctx, name, l.Member, r)
}

// read reads a file, or a member of it if it is a zip archive. An empty member names none.
func (l Loader) read(ctx context.Context, name, member string, r io.Reader) (_ *Pattern, err error) {
	defer func() { err = withFileName(err, name) }()
	buffered := bufio.NewReader(r)
	switch start, err := buffered.Peek(len(zipSignature)); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case string(start) == zipSignature || string(start) == emptyZipSignature:
		return l.readArchive(ctx, name, member, buffered)
	case member != "":
		return nil, errors.New("it is not a folder or a zip archive")
	}
	return l.readFile(ctx, name, buffered)
}

func (l Loader) limit() budget.Bytes { return budget.OrDefault(l.MaxMemory) }

// An Error says why a file could not be read, and where. If the file is sound but
// of a kind that is not supported, the Error wraps [errors.ErrUnsupported].
type Error struct {
	File         string // "" if it has no name
	Line, Column int    // from 1; 0 where the fault has no one place
	Err          error
}

// Error returns a sentence such as: glider.rle:3:7: "?" is not a cell or a count.
func (e *Error) Error() string {
	switch {
	case e.Line == 0 && e.File == "":
		return e.Err.Error()
	case e.Line == 0:
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	case e.File == "":
		return fmt.Sprintf("line %d, column %d: %v", e.Line, e.Column, e.Err)
	}
	return fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// withFileName makes any error an *Error, with the given name unless it has one.
func withFileName(err error, name string) error {
	if err == nil {
		return nil
	}
	if pathErr, isPath := err.(*fs.PathError); isPath { //nolint:errorlint // only a bare one repeats the name
		err = pathErr.Err
	}
	e, ok := errors.AsType[*Error](err)
	if !ok {
		e = &Error{Err: err}
	}
	e.File = cmp.Or(e.File, name)
	return e
}
