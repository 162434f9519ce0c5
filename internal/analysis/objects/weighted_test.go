package objects

import (
	"slices"
	"strings"
	"testing"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func frameOfCode(t *testing.T, code string, r *rule.Rule) Frame {
	t.Helper()
	cells, ok := CellsOf(code, r)
	if !ok {
		t.Fatalf("%s has no cells under %v", code, r)
	}
	return FrameOf(cells)
}

var weightedRules = []string{"345/2/4", "23-a/3aei/5", "34/24/3H", "Bosco", "R2,C4,M0,S4..7,B5..6,NN", "R3,C0,S8-14,B9-11,NC", "R2,C0,S3-5,B4,NH"}

func TestWeightedStepsAgreeWithTheEngines(t *testing.T) {
	for _, text := range weightedRules {
		r := rule.MustParse(text)
		soup, _ := pattern.Soup{Width: 30, Height: 20, Density: 0.4, Seed: 1}.Cells(t.Context())
		u, err := life.New(&pattern.Pattern{Cells: soup, Rule: r})
		if err != nil {
			t.Fatal(err)
		}
		c, f := NewClassifier(r, 0), FrameOf(soup)
		for generation := range int64(12) {
			f = c.stepFrame(f, generation)
			_ = u.Step(t.Context(), 1)
			if p, _ := u.Pattern(); !f.Equal(FrameOf(p.Cells)) {
				t.Fatalf("%s differs in generation %d", text, generation+1)
			}
		}
	}
}

func TestNearGroupsAreThoseOfEveryPair(t *testing.T) {
	for distance := int64(1); distance <= 6; distance++ {
		soup, _ := pattern.Soup{Width: 20 * distance, Height: 12 * distance, Density: 0.5 / float64(distance*distance+1), Seed: 2}.Cells(t.Context())
		f := FrameOf(soup)
		want := newUnionFind(nil, len(f.Cells))
		for i, a := range f.Cells {
			for j, b := range f.Cells {
				if geometry.Distance(geometry.Minus(a, b)) <= distance {
					want.join(int32(i), int32(j))
				}
			}
		}
		if got := f.nearGroups(distance); len(got) < 3 || !slices.EqualFunc(got, want.groups(f, want), Frame.Equal) {
			t.Errorf("at the distance %d there are %d groups", distance, len(got))
		}
	}
}

// These are apgluxe's codes. Each must come back from any phase and orientation.
func TestCodesWithDyingStatesAndLongRanges(t *testing.T) {
	for text, codes := range map[string]string{
		"/2/3": "xq1_03_3", "345/2/4": "xq1_11_66_22", "/2/5": "xq1_11_ee_44_22", "/2/7": "xq1_z11_vv_aa_cc_gg",
		"/2/12": "xq1_11_uuzvvz11_aazll_oozcc_ooz33_66", "23/3/6": "xp6_318c xs7_178c",
		"236/3/17": "xp17_318cx33cc_024_0_024 xp17_318cx318c_024_0_0_0_024",
		"Bosco":    "xq6_gsvvvvvvsgz37foggof73 xp166_gsuvvvuuoz7ffvggpc7 xq42_guvfffvusoz37cogofff71 xp2_vvvvvvv xs36_vvvvvvz111111",
	} {
		r := rule.MustParse(text)
		c := NewClassifier(r, 0)
		for code := range strings.FieldsSeq(codes) {
			f := frameOfCode(t, code, r)
			for i, turn := range geometry.D8 {
				f = c.stepFrame(f, int64(i))
				if m := c.FollowFrame(f.transformed(turn), 200); m == nil || m.Code() != code || m.CatagolueCode() != code {
					t.Fatalf("%s under %s does not come back from phase %d", code, text, i+1)
				}
			}
		}
	}
}

// Whatever the distance, the parts of a pair must go on alone as they do together.
func TestPairsSplitIntoWhatLivesAlone(t *testing.T) {
	for text, code := range map[string]string{"23/3/4": "xp4_318c", "Bosco": "xs36_vvvvvvz111111", "345/2/4": "xq1_11_66_22"} {
		r, pairs := rule.MustParse(text), 0
		c, one := NewClassifier(r, 0), frameOfCode(t, code, r)
		_, last := one.Cells.Corners()
		for dx := last.X + 1; dx < last.X+14; dx++ {
			other := one.Moved(grid.Point{X: dx})
			m := c.FollowFrame(Joined(one, other), 4)
			if m == nil {
				continue
			}
			parts := c.Split(m)
			for generation := range m.Period {
				if !UnionFrame(parts, generation).Equal(m.frame(generation)) {
					t.Errorf("%s, %d apart: the parts differ from the whole", text, dx)
				}
			}
			pairs += len(parts) - 1
		}
		if pairs < 5 {
			t.Errorf("%s: only %d pairs were split", text, pairs)
		}
	}
}

func TestCodesThatAreTooLargeForCatagolue(t *testing.T) {
	c := NewClassifier(rule.Life(), 0)
	barge := func(length int64) (cells geometry.Cells) {
		for i := range length {
			cells = append(cells, grid.Point{X: i + 1, Y: i}, grid.Point{X: i, Y: i + 1})
		}
		return cells
	}
	// With its margin, the box of the first is 200x200.
	fits, tooWide := c.Follow(barge(197), 1), c.Follow(barge(198), 1)
	if fits.CatagolueCode() != fits.Code() || tooWide.CatagolueCode() != "ov_s396" {
		t.Errorf("got %.20s and %.20s", fits.CatagolueCode(), tooWide.CatagolueCode())
	}
	p, _ := pattern.Parse(strings.Repeat(strings.Repeat("3o2b", 30)+"5$", 30) + "!")
	if got := c.Follow(geometry.List(p.Cells), 2).CatagolueCode(); got != "ov_p2" {
		t.Errorf("a field of blinkers, whose text is too long, has the code %.20s", got)
	}
}

func TestReplicators(t *testing.T) {
	const replicator = "2b3o$bo2bo$o3bo$o2bo$3o!"
	for rle, want := range map[string]bool{replicator: true, "b2o$2o$bo!": false, "bo$2bo$3o!": false} {
		p, _ := pattern.Parse(rle)
		f := FrameOf(p.Cells)
		three := Joined(f, f.Moved(grid.Point{X: 100}), f.Moved(grid.Point{X: 200}))
		if c := NewClassifier(rule.MustParse("HighLife"), 0); c.HasReplicators(three) != want || c.HasReplicators(f) {
			t.Errorf("%s is misjudged", rle)
		}
	}
}
