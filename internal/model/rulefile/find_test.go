package rulefile

import (
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"
)

func TestAFilterIsAskedOnlyAboutTheWantedFile(t *testing.T) {
	var asked []string
	folder := &Filtered{
		FS: fstest.MapFS{"Ant.rule": {}, "Life.rule": {}, "Worm.rule": {}},
		Hides: func(name string) bool {
			asked = append(asked, name)
			return name == "Life.rule"
		},
	}
	for name, want := range map[string]string{"ant": "Ant.rule", "Life": ""} {
		if got, _, _, err := Find([]fs.FS{folder}, name); got != want || err != nil {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, want)
		}
	}
	if slices.Contains(asked, "Worm.rule") {
		t.Errorf("it was asked about %q", asked)
	}
}
