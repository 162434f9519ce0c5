package cli

import (
	"errors"
	"strings"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/rule"
)

// flagWords are said in place of those parts of the library's errors that speak of its settings.
var flagWords = []struct {
	part  error
	words string
}{
	{census.ErrOnlyCatagolue, "only among Catagolue's soups, which --catagolue chooses"},
	{search.ErrNotTheBoard, "add --edges to make --size its board, or --edges open for the plane"},
	{search.ErrNotTheTemplate, "--size says otherwise; leave that out"},
	{search.ErrMarginAndSize, "--margin and a size each say where to look; give one or the other"},
	{search.ErrOnlyAnyLength, "give --width in place of --size"},
	{search.ErrEmptyTarget, "the target has no live cell; 'life search collide glider glider --want nothing' finds gliders that vanish"},
}

// inFlags returns the text of an error, with the [flagWords].
func inFlags(err error) string {
	for _, w := range flagWords {
		if errors.Is(err, w.part) {
			return strings.Replace(err.Error(), w.part.Error(), w.words, 1)
		}
	}
	return err.Error()
}

// flagHint returns words to put after one of the library's errors, on the flag that can help; or "".
func flagHint(err error) string {
	switch {
	case budget.NeedsMore(err):
		return "; --max-memory sets the limit"
	case errors.Is(err, rule.ErrUnknown):
		return "; 'life rules' lists the built-in ones, and --rules-dir adds a folder of .rule files"
	}
	return ""
}
