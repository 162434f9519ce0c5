// Package alias holds the several hundred names by which LifeViewer knows rules, and so by which the forums post them.
package alias

import (
	_ "embed"
	"iter"
	"strings"

	"lifelab.example/life/internal/model/text"
)

//go:embed aliases.tsv
var table string

// All yields each name with the spelling of its rule, in alphabetical order.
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

// Find is [Exact], but also takes a name with other spaces and punctuation, if that leaves only one rule.
func Find(name string) string {
	found := Exact(name)
	if found != "" {
		return found
	}
	folded := text.FoldName(name)
	for other, spelling := range All() {
		if text.FoldName(other) != folded {
			continue
		} else if found != "" && found != spelling {
			return ""
		}
		found = spelling
	}
	return found
}
