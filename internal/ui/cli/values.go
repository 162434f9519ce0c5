package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/base/notation"
)

// A parsedValue is the value of a flag: it parses the text that is given, and stores the result in target.
type parsedValue[T any] struct {
	target *T
	parse  func(string) (T, error)
}

// parsed is for a flag whose target keeps its default unless it is given.
func parsed[T any](target *T, parse func(string) (T, error)) parsedValue[T] {
	return parsedValue[T]{target, parse}
}

// optional is for a flag whose target stays nil unless it is given.
func optional[T any](target **T, parse func(string) (T, error)) parsedValue[*T] {
	return parsed(target, func(text string) (*T, error) {
		value, err := parse(text)
		return &value, err
	})
}

// repeated is for a flag that adds to a list each time it is given.
func repeated[T any](target *[]T, parse func(string) ([]T, error)) parsedValue[[]T] {
	return parsed(target, func(text string) ([]T, error) {
		more, err := parse(text)
		return append(*target, more...), err
	})
}

// complete has a shell offer some values for a flag.
func complete(c *cobra.Command, flag string, values ...string) {
	_ = c.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)) // it fails only for an unknown flag
}

func (parsedValue[T]) String() string { return "" } // the usage text gives the default
func (parsedValue[T]) Type() string   { return "value" }

func (v parsedValue[T]) Set(text string) (err error) {
	*v.target, err = v.parse(strings.TrimSpace(text))
	return err
}

var parseThreads = notation.Between(1, 1<<16)

// A size is the width and height of a board.
type size struct{ width, height int64 }

func parseSize(text string) (s size, err error) {
	s.width, s.height, err = notation.Size(text)
	return s, err
}
