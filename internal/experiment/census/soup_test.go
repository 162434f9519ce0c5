package census

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func catagolueCensus(t *testing.T, ruleText, symmetry string) Census {
	t.Helper()
	c, err := Census{Root: "l_test", Symmetry: symmetry, Generations: DefaultGenerations, Catagolue: true}.Under(rule.MustParse(ruleText))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// Each has apgluxe's count of all the objects, and of the blocks, in the soups l_test0 to l_test299.
func TestCensusesOfApgluxe(t *testing.T) {
	for symmetry, want := range map[string][2]int64{
		"C2_1":  {8976, 2802},
		"C2_2":  {9959, 3136},
		"C2_4":  {8626, 2590},
		"C4_1":  {9950, 3032},
		"C4_4":  {9651, 3107},
		"D2_x":  {3228, 966},
		"D4_+1": {6802, 2352},
		"D4_+4": {7587, 2455},
		"D4_x1": {6275, 1918},
		"D4_x4": {6070, 1729},
		"D8_1":  {5292, 1424},
		"D8_4":  {4941, 1426},
		"8x32":  {8165, 2543},
		"1x256": {7666, 684},
		"iC1":   {13087, 4021},
	} {
		tally := tallyOf(t, catagolueCensus(t, "Life", symmetry), 1, job.Batch{Count: 300})
		got := [2]int64{0, tally.Objects["xs4_33"].Count}
		for _, found := range tally.Objects {
			got[0] += found.Count
		}
		if got != want {
			t.Errorf("%s: got %v, want %v", symmetry, got, want)
		}
	}
}

// apgluxe has the same, but that it leaves three pairs of beehives whole.
func TestAGenerationsCensusOfApgluxe(t *testing.T) {
	got := map[string]int64{}
	for code, found := range tallyOf(t, catagolueCensus(t, "23/3/3", "C1"), 1, job.Batch{Count: 100}).Objects {
		got[code] = found.Count
	}
	want := map[string]int64{
		"xs4_33": 125, "xs6_696": 69, "xs5_253": 52, "xs8_6996": 15, "xs7_2596": 15, "xs12_g8o653z11": 5, "xp3_318c": 5, "xs6_356": 2, "xs7_178c": 1,
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestWhatGrowsGetsItsCode(t *testing.T) {
	c := catagolueCensus(t, "Life", "C1")
	w, err := c.newWorker(0)
	if err != nil {
		t.Fatal(err)
	}
	// Two switch engines go opposite ways from a beacon, whose population must not change their code.
	engine, _ := pattern.Parse("6bo$4bob2o$4bobo$4bo$2bo$obo!")
	beacon, _ := pattern.Parse("xp2_318c")
	one := geometry.List(engine.Cells).Moved(geometry.Times(geometry.BlockOffsets[0], 150))
	w.soup = geometry.Sorted(slices.Concat(one, one.Transformed(geometry.HalfTurn), geometry.List(beacon.Cells)))
	end, err := w.settle(t.Context())
	const code = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"
	if err != nil || !slices.Equal(end.growthCodes, []string{code, code}) {
		t.Fatalf("got %v, %q, %v", end.growthCodes, end.fate, err)
	}
	var tally Tally
	tally.addSoup(0, end, (*objects.Motion).CatagolueCode)
	var page bytes.Buffer
	if err := refined(t, c, job.Local{}, &tally).WriteHTML(&page); err != nil || tally.check(job.Batches{{Count: 1}}) != nil || !strings.Contains(page.String(), code) {
		t.Errorf("%v\n%s", err, &page)
	}
}

func TestAReplicatorIsSoonGivenUp(t *testing.T) {
	tally := tallyOf(t, newCensus(t, "HighLife", "k_test", "C1"), 1, job.Batch{First: 323, Count: 1}, job.Batch{First: 1463, Count: 1})
	if tally.Fates[replicates] != 2 || max(tally.Unsettled[0].Generations, tally.Unsettled[1].Generations) > DefaultGenerations/8 {
		t.Errorf("got %+v", tally.Unsettled)
	}
}

func TestSoupsOfAnyBoxKeepTheirSymmetryAndDensity(t *testing.T) {
	classifier := objects.NewClassifier(rule.Life(), 0)
	for _, s := range symmetries {
		p, err := OpenSoup(newCensus(t, "Bosco", "a", s.name).WithBox(61, 40, 0.25).SoupName(3))
		full, _ := OpenSoup("soup:a3:" + s.name + "-61x40-1")
		if err != nil || p.Rule.Name() != rule.MustParse("Bosco").Name() {
			t.Fatal(p, err)
		}
		group, _, _ := strings.Cut(s.name, "_")
		density := float64(p.Cells.Population().Int64()) / float64(full.Cells.Population().Int64())
		if got := classifier.Symmetry(objects.FrameOf(p.Cells)); got != group || math.Abs(density-0.25) > 0.04 {
			t.Errorf("%s: the group is %s, and the density %v", s.name, got, density)
		}
	}
}

func TestNamesThatAreNoSoups(t *testing.T) {
	for name, want := range map[string]string{
		"catagolue:C3:a": "must be one of", "catagolue:C1": "not the name", "catagolue:iiiiiC1:a": "up to 4", "soup:a:8x32": "only among Catagolue",
		"soup:a:C1-0x5": "box", "soup:a:C1-9999x9999": "4096x4096", "soup:a:C1-5x5-2": "box",
	} {
		if _, err := OpenSoup(name); !IsSoupName(name) || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}
