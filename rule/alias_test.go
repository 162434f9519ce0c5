package rule

import (
	"slices"
	"testing"

	"lifelab.example/life/internal/model/alias"
)

func TestEveryNameOfLifeViewersIsKnown(t *testing.T) {
	var clashes []string
	count := 0
	for name, spelling := range alias.All() {
		count++
		got, err := Parse(name)
		want, wantErr := Parse(spelling)
		if err != nil || wantErr != nil {
			t.Errorf("%s: %v; %v", name, err, wantErr)
			continue
		}
		if want.String() != spelling { // so that the table can be searched without parsing it
			t.Errorf("%s is listed as %s, and prints as %v", name, spelling, want)
		}
		if differs := got.String() != want.String(); differs != (Clash(name, got) != "") {
			t.Errorf("%s is %v, and in LifeViewer %v, with the warning %q", name, got, want, Clash(name, got))
		} else if differs {
			clashes = append(clashes, name)
		}
	}
	want := []string{"1d110", "Bugs", "Conway--", "Hex Life", "HexLife", "Life 2333", "Life 2345", "Life 2346", "Life 3445", "Life 3446", "Life 4546", "Life 4644"}
	if count < 645 || !slices.Equal(clashes, want) {
		t.Errorf("of %d names, these clash: %q", count, clashes)
	}
}

func TestAliasesAsTheyAreTyped(t *testing.T) {
	for name, want := range map[string]string{
		"snowlife": "B3/S1237", "star-trek": "B3/S0248", "Frogs:T20,20": "12/34/3:T20,20", "rule 3544": "B4/S345L", "SnowLifeHistory": "B3/S1237History",
	} {
		if r, err := Parse(name); err != nil || r.String() != want {
			t.Errorf("%s is %v (%v), want %s", name, r, err, want)
		}
	}
}
