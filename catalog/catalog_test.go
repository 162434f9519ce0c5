package catalog

import (
	"strings"
	"testing"
	"time"
)

// What the entries claim is checked by the tests of package identify.

func TestEveryNameFindsItsOwnEntry(t *testing.T) {
	for _, e := range All() {
		for _, name := range append(e.OtherNames(), e.Slug(), strings.ToUpper(e.Name)) {
			if found, _ := Find(name); found != e {
				t.Errorf("%q finds %q, not %q", name, found.Name, e.Name)
			}
		}
		for code := range strings.FieldsSeq(e.apgcodes) {
			if found, _ := FindApgcode(code); found != e {
				t.Errorf("%s finds %q, not %q", code, found.Name, e.Name)
			}
		}
	}
	if found, ok := Find(""); ok {
		t.Errorf("no name finds %q", found.Name)
	}
}

func TestUsualNames(t *testing.T) {
	for name, want := range map[string]string{
		"LWSS": "lightweight spaceship", "pi": "pi-heptomino", "half-bakery": "bi-loaf 1", "snark": "Snark", "fishhook": "eater 1",
		"mwss": "middleweight spaceship", "hwss": "heavyweight spaceship", "eater": "eater 1", "galaxy": "Kok's galaxy", "figure 8": "figure eight",
		"gosper gun": "Gosper glider gun", "gosper": "Gosper glider gun", "glider gun": "Gosper glider gun", "simkin gun": "Simkin glider gun",
		"new gun 1": "new gun", "queen bee": "queen bee with block", "puffer train": "puffer 2", "blinker puffer": "blinker puffer 1",
		"replicator": "HighLife replicator", "breeder": "breeder 1", "gospers gun": "Gosper glider gun", "Merzenich's p31": "48P31",
	} {
		if found, _ := Find(name); found.Name != want {
			t.Errorf("%q finds %q, not %q", name, found.Name, want)
		}
	}
}

func TestTheTableIsWellFormed(t *testing.T) {
	const firstYear = 1969
	if count := len(All()); count < 900 {
		t.Errorf("there are only %d entries", count)
	}
	lines := strings.Split(table, "\n")
	for _, line := range lines {
		if fields := strings.Split(line, "\t"); line != "" && line[0] != '#' && fields[5] != "" {
			if year := parseEntry(line, false).Year; year < firstYear || year > time.Now().Year() {
				t.Errorf("%s has the year %q", fields[0], fields[5])
			}
		}
	}
	for _, e := range All() {
		p, err := e.Pattern()
		if err != nil {
			t.Fatalf("%s: %v", e.Name, err)
		}
		if box := p.Cells.Bounds(); len(p.Warnings) > 0 || box.Empty() || box.X.Sign() != 0 || box.Y.Sign() != 0 || p.Name != e.Title() {
			t.Errorf("%s is %q in %v, with the warnings %q", e.Name, p.Name, box, p.Warnings)
		}
	}
}

func TestAnEntryThatWasNotFoundSaysSo(t *testing.T) {
	e, _ := Find("no such pattern")
	if _, err := e.Pattern(); err == nil || !strings.Contains(err.Error(), "whether it was found") {
		t.Errorf("got %v", err)
	}
}
