// Package catalog holds the built-in patterns.
package catalog

import (
	"slices"
	"strings"

	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/pattern"
)

// A Kind says what a pattern does.
type Kind string

// The kinds.
const (
	StillLife  Kind = "still life"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	Methuselah Kind = "methuselah"
	Gun        Kind = "gun"
	Puffer     Kind = "puffer"
	Other      Kind = "other"
)

// An Entry is one built-in pattern.
type Entry struct {
	Name        string
	Kind        Kind
	Description string
	cells       string // in RLE
}

// otherNames leads from further names, as text.FoldName gives them, to those of the entries.
var otherNames = map[string]string{
	"lwss": "lightweightspaceship", "mwss": "middleweightspaceship", "hwss": "heavyweightspaceship",
	"eater": "eater1", "fishhook": "eater1", "galaxy": "koksgalaxy", "figure8": "figureeight",
	"gospergun": "gosperglidergun", "gosper": "gosperglidergun", "glidergun": "gosperglidergun",
	"simkingun": "simkinglidergun", "newgun1": "newgun", "queenbee": "queenbeewithblock",
	"puffertrain": "puffer2", "blinkerpuffer": "blinkerpuffer1", "replicator": "highlifereplicator",
}

// All returns every entry.
func All() []Entry { return slices.Clone(entries) }

// Find returns the entry with a name, whatever its case, spaces and hyphens.
func Find(name string) (Entry, bool) {
	wanted := text.FoldName(name)
	for _, e := range entries {
		if k := text.FoldName(e.Name); k == wanted || k == otherNames[wanted] {
			return e, true
		}
	}
	return Entry{}, false
}

// OtherNames returns the further names that [Find] knows it by, in lower case and without spaces.
func (e Entry) OtherNames() (names []string) {
	for other, name := range otherNames {
		if name == text.FoldName(e.Name) {
			names = append(names, other)
		}
	}
	slices.Sort(names)
	return names
}

// Slug returns the name as it is easiest to type, such as "gosper-glider-gun".
func (e Entry) Slug() string {
	return strings.NewReplacer(" ", "-", "'", "").Replace(strings.ToLower(e.Name))
}

// File returns the pattern as the text of a file, for a [pattern.Loader].
func (e Entry) File() string { return "#N " + e.Name + "\n#C " + e.Description + "\n" + e.cells + "\n" }

// Pattern returns the pattern, with its top-left corner at (0, 0).
func (e Entry) Pattern() (*pattern.Pattern, error) { return pattern.Parse(e.File()) }
