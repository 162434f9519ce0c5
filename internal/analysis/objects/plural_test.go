package objects

import "testing"

func TestPlurals(t *testing.T) {
	for name, want := range map[string]string{
		"glider": "gliders", "loaf": "loaves", "ship-tie": "ship-ties", "mango": "mangoes", "unix": "unixes",
		"Kok's galaxy": "Kok's galaxies", "Canada goose": "Canada geese", "bookends": "pairs of bookends",
		"eater 1": "eater 1s", "bi-loaf 1": "bi-loaf 1s", "big S": "big S's", "lightweight spaceship": "lightweight spaceships",
		"boat with long tail": "boats with long tail", "trans-loaf with tail": "trans-loaves with tail",
		"table on table": "tables on table", "beehive at loaf": "beehives at loaf", "loaf siamese loaf": "loaf siamese loaves",
		"block and dock": "block-and-docks", "block and two tails": "block-and-two-tails",
		"31P8H4V0": "copies of 31P8H4V0", "Gabriel's p138": "copies of Gabriel's p138",
		"xs8_rr": "copies of xs8_rr", "xs40_g88bb88gz1…": "copies of xs40_g88bb88gz1…",
	} {
		if one, two := Counted(1, name), Counted(2, name); one != "1 "+name || two != "2 "+want {
			t.Errorf("got %q and %q, want 2 %s", one, two, want)
		}
	}
}
