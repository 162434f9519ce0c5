package text

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

var nameNoise = strings.NewReplacer(" ", "", "\t", "", "-", "", "_", "", "'", "", "’", "", "&", "and")

// FoldName drops what does not matter in a rule's or a pattern's name: case, spaces and punctuation.
func FoldName(name string) string { return strings.ToLower(nameNoise.Replace(name)) }

// Excerpt quotes a text for a message, cut short after maxLength characters.
func Excerpt(s []byte, maxLength int) string {
	if utf8.RuneCount(s[:min(len(s), utf8.UTFMax*(maxLength+1))]) > maxLength {
		return fmt.Sprintf("%.*q...", maxLength, s)
	}
	return fmt.Sprintf("%q", s)
}

// Unsupported is [errors.ErrUnsupported] with a message of its own.
type Unsupported string

func (e Unsupported) Error() string { return string(e) }
func (Unsupported) Unwrap() error   { return errors.ErrUnsupported }
