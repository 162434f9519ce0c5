package pattern

import (
	"fmt"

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

// A place is a line and a column of the file being read. The zero place is nowhere.
type place struct{ line, column int }

func (at place) isSet() bool { return at != place{} }

// placeOf returns the place of the byte at an index of a line's text.
func placeOf(line text.Line, index int) place { return place{line.Number, line.Column(index)} }

// startOf returns the place of a line's text, after any indentation.
func startOf(line text.Line) place { return placeOf(line.Trimmed(), 0) }

// errorf makes an Error, to which the Loader adds the file's name.
func (at place) errorf(format string, args ...any) error {
	return &Error{Line: at.line, Column: at.column, Err: fmt.Errorf(format, args...)}
}

// A token is a piece of the file that is kept with its place, for a later message.
type token struct {
	text string
	at   place
}

func tokenOf(line text.Line) token { return token{string(line.Text), placeOf(line, 0)} }

// excerpt quotes the start of a text.
func excerpt(s []byte) string { return text.Excerpt(s, 30) }
