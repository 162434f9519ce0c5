// Package alias holds the several hundred names by which LifeViewer knows rules, and so by which the forums post them.
package alias

import (
	_ "embed"
	"iter"
	"slices"
	"strings"

	"lifelab.example/life/internal/model/text"
)

//go:embed aliases.tsv
var table string

// All yields each name with the spelling that its rule prints, in alphabetical order.
func All() iter.Seq2[string, string] {
	return func(yield func(name, spelling string) bool) {
		for line := range strings.Lines(table) {
			name, spelling, isRow := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
			if isRow && !yield(name, spelling) {
				return
			}
		}
	}
}

// Exact returns the spelling of the rule that has a name, or "". The case matters only between two names that differ in nothing else.
func Exact(name string) (found string) {
	for other, spelling := range All() {
		if other == name {
			return spelling
		} else if found == "" && strings.EqualFold(other, name) {
			found = spelling
		}
	}
	return found
}

// Meanings returns the [Exact] rule of a name or, if it has none, those of the names that differ only in spaces and punctuation.
func Meanings(name string) (spellings []string) {
	if exact := Exact(name); exact != "" {
		return []string{exact}
	}
	folded := text.FoldName(name)
	for other, spelling := range All() {
		if text.FoldName(other) == folded && !slices.Contains(spellings, spelling) {
			spellings = append(spellings, spelling)
		}
	}
	return spellings
}

// Find returns the only one of a name's [Meanings], or "".
func Find(name string) string {
	if spellings := Meanings(name); len(spellings) == 1 {
		return spellings[0]
	}
	return ""
}
