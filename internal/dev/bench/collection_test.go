package main

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestACollectionIsReadByItsColumnsNames(t *testing.T) {
	table := filepath.Join(t.TempDir(), "sample.tsv")
	read := func(text string) ([]workload, error) {
		if err := os.WriteFile(table, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return readCollection(table, "golly")
	}
	list, err := read("golly_algorithm\tnote\tfile\tgenerations\r\nLarger than Life\t\tPatterns/bug.rle\t512\r\n")
	want := workload{name: "Patterns/bug.rle", file: filepath.Join("golly", "Patterns", "bug.rle"), generations: "512", algorithm: "Larger than Life"}
	if err != nil || len(list) != 1 || list[0] != want {
		t.Errorf("got %+v and %v, want %+v", list, err, want)
	}
	for _, text := range []string{"", "file\tgenerations\n"} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), "has no column") {
			t.Errorf("%q gives %v, want a missing column", text, err)
		}
	}
}

func TestASummaryIsOfSpeedsOverTheOtherProgram(t *testing.T) {
	var compared []comparison
	for _, theirs := range []float64{1, 2, 32} {
		compared = append(compared, comparison{ours: measurement{whole: 2}, theirs: measurement{whole: theirs}})
	}
	if mean, slower := meanSpeed(compared), countBelow(compared, 1); math.Abs(mean-2) > 1e-9 || slower != 1 {
		t.Errorf("got a mean of %v with %d slower, want 2 with 1", mean, slower)
	}
}
