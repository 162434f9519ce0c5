package pattern

import (
	"errors"
	"fmt"
	"strconv"
	"unicode/utf8"

	"lifelab.example/life/internal/model/text"
)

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

// A place is a line and a column of the file being read.
type place struct{ line, column int }

func placeOf(line text.Line, index int) place { return place{line.Number, line.Column(index)} }

// errorf makes an Error, to which the Loader adds the file's name.
func (at place) errorf(format string, args ...any) error {
	return &Error{Line: at.line, Column: at.column, Err: fmt.Errorf(format, args...)}
}

// errorAt is for a fault at the start of what is left of a line.
func errorAt(line text.Line, format string, args ...any) error {
	return placeOf(line.Trimmed(), 0).errorf(format, args...)
}

// firstCharacter quotes the character with which a text starts.
func firstCharacter(s []byte) string {
	_, size := utf8.DecodeRune(s)
	return strconv.Quote(string(s[:size]))
}

// excerpt quotes the start of a text.
func excerpt(s []byte) string {
	const longest = 30
	if utf8.RuneCount(s[:min(len(s), 4*longest+4)]) > longest {
		return fmt.Sprintf("%.*q...", longest, s)
	}
	return fmt.Sprintf("%q", s)
}

// An unsupported error is about a file that is sound, but of a kind that cannot be read.
type unsupported string

func (e unsupported) Error() string { return string(e) }
func (unsupported) Unwrap() error   { return errors.ErrUnsupported }
