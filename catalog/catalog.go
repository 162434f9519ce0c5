// Package catalog holds nearly a thousand of Life's best-known patterns, by name.
//
//	entry, ok := catalog.Find("snark")
//	p, err := entry.Pattern()
//
// Their cells, names, discoverers and years are from LifeWiki's collection of patterns,
// and from the Life Lexicon by Stephen Silver, Dave Greene and David Bell.
package catalog

import (
	"cmp"
	_ "embed"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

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
	Puffer     Kind = "puffer" // or a rake
	Other      Kind = "other"
)

// An Entry is one built-in pattern.
type Entry struct {
	// Name is written as it is within a sentence: "glider", "Gosper glider gun".
	Name        string
	Kind        Kind
	Description string
	Discoverer  string // or ""
	Year        int    // of its discovery, or 0
	// Featured marks the few dozen that a newcomer should see first.
	Featured bool

	otherNames, apgcodes string // lists, as in the table
	rle                  string
}

//go:embed patterns.tsv
var table string

// entries reads the table when it is first needed.
var entries = sync.OnceValue(func() (all []Entry) {
	featured := true
	for line := range strings.Lines(table) {
		if line == "\n" {
			featured = false
		} else if line[0] != '#' {
			all = append(all, parseEntry(strings.TrimSuffix(line, "\n"), featured))
		}
	}
	return all
})

func parseEntry(line string, featured bool) Entry {
	next := func() (field string) {
		field, line, _ = strings.Cut(line, "\t")
		return field
	}
	e := Entry{Name: next(), otherNames: next(), Kind: Kind(next()), Description: next(), Discoverer: next(), Featured: featured}
	if year := next(); year != "" {
		e.Year, _ = strconv.Atoi(year) // a test checks the table
	}
	e.apgcodes = next()
	e.rle = next()
	return e
}

// All returns every entry: the featured ones first, and then the others by kind.
func All() []Entry { return slices.Clone(entries()) }

// Find returns the entry that has a name, or one of its other names, whatever the case, spaces and hyphens.
func Find(name string) (Entry, bool) {
	wanted := text.FoldName(name)
	isWanted := func(name string) bool { return text.FoldName(name) == wanted }
	for _, e := range entries() {
		if isWanted(e.Name) || slices.ContainsFunc(e.OtherNames(), isWanted) {
			return e, true
		}
	}
	return Entry{}, false
}

// FindApgcode returns the entry for the still life, oscillator or spaceship that has a canonical apgcode in Life.
func FindApgcode(code string) (Entry, bool) {
	if e := byApgcode()[code]; e != nil {
		return *e, true
	}
	return Entry{}, false
}

var byApgcode = sync.OnceValue(func() map[string]*Entry {
	all := entries()
	index := make(map[string]*Entry, len(all))
	for i := range all {
		for code := range strings.FieldsSeq(all[i].apgcodes) {
			index[code] = &all[i]
		}
	}
	return index
})

// OtherNames returns the further names that [Find] knows it by.
func (e Entry) OtherNames() []string {
	if e.otherNames == "" {
		return nil
	}
	return strings.Split(e.otherNames, "; ")
}

// Apgcode returns the canonical code of a still life, an oscillator or a spaceship, and otherwise "".
func (e Entry) Apgcode() string {
	code, _, _ := strings.Cut(e.apgcodes, " ")
	return code
}

// Credit returns a sentence on who found it and when, or "" if neither is known.
func (e Entry) Credit() string {
	credit := ""
	if e.Discoverer != "" {
		credit += " by " + e.Discoverer
	}
	if e.Year != 0 {
		credit += " in " + strconv.Itoa(e.Year)
	}
	if credit == "" {
		return ""
	}
	return "Found" + credit + "."
}

// Title returns the name as it is written at the start of a sentence.
func (e Entry) Title() string {
	if len(e.Name) < 2 || e.Name[0] == 'p' && '0' <= e.Name[1] && e.Name[1] <= '9' { // as in "p46 gun"
		return e.Name
	}
	return strings.ToUpper(e.Name[:1]) + e.Name[1:]
}

var slugs = strings.NewReplacer(" ", "-", "'", "")

// Slug returns the name as it is easiest to type, such as "gosper-glider-gun".
func (e Entry) Slug() string { return slugs.Replace(strings.ToLower(e.Name)) }

// File returns the pattern as the text of a file, for a [pattern.Loader].
func (e Entry) File() string {
	cells := cmp.Or(strings.Replace(e.rle, "; ", "\n", 1), e.Apgcode())
	return "#N " + e.Title() + "\n#C " + e.Description + "\n" + cells + "\n"
}

// Pattern returns the pattern, with its top-left corner at (0, 0).
func (e Entry) Pattern() (*pattern.Pattern, error) {
	if e.rle == "" && e.apgcodes == "" {
		return nil, errors.New("the entry is not one of the catalogue's; see whether it was found")
	}
	return pattern.Parse(e.File())
}
