package catalog

import (
	"strings"
	"testing"

	"lifelab.example/life/internal/model/text"
)

// The descriptions are checked by the tests of package identify.

func TestFind(t *testing.T) {
	for _, e := range All() {
		for _, name := range []string{e.Name, e.Slug(), strings.ToUpper(e.Name)} {
			if found, _ := Find(name); found != e {
				t.Errorf("%q finds %q", name, found.Name)
			}
		}
	}
	for name, want := range otherNames {
		if found, _ := Find(name); text.FoldName(found.Name) != want {
			t.Errorf("%q finds %q", name, found.Name)
		}
	}
	if found, ok := Find(""); ok {
		t.Errorf("no name finds %q", found.Name)
	}
}
