package census

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/identify"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func newCensus(t testing.TB, ruleText, root, symmetry string) Census {
	t.Helper()
	c, err := New(rule.MustParse(ruleText), root, symmetry, DefaultGenerations)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func tallyOf(t testing.TB, c Census, threads int, batches ...job.Batch) *Tally {
	t.Helper()
	var all Tally
	if err := (job.Local{Threads: threads}).Run(t.Context(), c, slices.Values(batches), func(b job.Batch, part job.Result) error {
		all.Merge(part.(*Tally))
		sent, _ := json.Marshal(part)
		_, err := c.ParseResult(b, sent)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return &all
}

func refined(t *testing.T, c Census, local job.Local, tally *Tally) *Report {
	r := (&Total{c, *tally}).Report(0).(*Report)
	r.Refine(t.Context(), local)
	return r
}

func TestSoupsAreCatagolues(t *testing.T) {
	p, err := OpenSoup("k_pzG6NuYMwAv54020")
	if err != nil {
		t.Fatal(err)
	}
	row := ""
	for x := range int64(16) {
		row += string('0' + p.Cells.At(x, 0))
	}
	if row != "1011011001111001" || p.Cells.Population().Int64() != 134 {
		t.Errorf("row 0 is %s, of %v cells in all", row, p.Cells.Population())
	}
}

func TestSoupsHaveTheirSymmetryAndCentre(t *testing.T) {
	classifier := objects.NewClassifier(rule.Life(), 0)
	for _, s := range symmetries {
		p, err := OpenSoup(newCensus(t, "HighLife", "abc", s.name).SoupName(7))
		if err != nil || p.Rule.String() != "B36/S23" {
			t.Fatal(p, err)
		}
		cells := geometry.List(p.Cells)
		first, last := cells.Corners()
		oddSides := 2 - (last.X-first.X)%2 - (last.Y-first.Y)%2
		group, centring, _ := strings.Cut(s.name, "_")
		want, centred := map[string]int64{"1": 2, "2": 1, "4": 0}[strings.TrimLeft(centring, "+x")]
		if got := classifier.Symmetry(objects.Frame{Cells: cells}); got != group || centred && group != "D2" && oddSides != want {
			t.Errorf("%s: the group is %s, with %d odd sides", s.name, got, oddSides)
		}
	}
}

// identify has no part in how a census finds that a soup has settled, so it is a second opinion.
func TestEachSoupLeavesWhatIdentifySays(t *testing.T) {
	for _, c := range []Census{
		newCensus(t, "Life", "k_test", "C1"), newCensus(t, "Life", "k_test", "D8_1"), newCensus(t, "B3/S2-i34q", "a", "C2_4"),
		newCensus(t, "B2/S34H", "a", "C1"), newCensus(t, "B3/S23V", "a", "D2_x"), newCensus(t, "B026/S1", "a", "C1"), newCensus(t, "2x2", "a", "C1"),
		newCensus(t, "23/3/3", "a", "D2_+1"), newCensus(t, "R2,C0,M1,S7..11,B8..9,NM", "a", "C1"), newCensus(t, "Life", "a", "C2_2").WithBox(9, 24, 0.3),
	} {
		for number := range int64(12) {
			tally, got, want := tallyOf(t, c, 1, job.Batch{First: number, Count: 1}), map[string]int64{}, map[string]int64{}
			if tally.UnsettledCount() > 0 {
				continue
			}
			for code, found := range tally.Objects {
				got[code] = found.Count
			}
			p, _ := OpenSoup(c.SoupName(number))
			v, err := identify.Pattern(t.Context(), p)
			for _, o := range v.Objects {
				want[o.Apgcode] = o.Count
			}
			if err != nil || !v.Proved || !maps.Equal(got, want) {
				t.Errorf("%s: the census has %v; identify says %v %v, %v", c.SoupName(number), got, v, want, err)
			}
			if r := refined(t, c, job.Local{}, tally); r.Longest[0] != (NamedSoup{Soup: c.SoupName(number), Lifespan: v.Lifespan}) {
				t.Errorf("the report has %+v, and identify %d", r.Longest[0], v.Lifespan)
			}
		}
	}
}

// The population of this soup stands at 208 for 300 generations, while a glider flies towards a ship.
func TestAGliderThatIsStillOnItsWay(t *testing.T) {
	tally, population := tallyOf(t, newCensus(t, "Life", "k_lifelab", "C1"), 1, job.Batch{First: 9731, Count: 1}), int64(0)
	for code, found := range tally.Objects {
		p, _ := pattern.Parse(code)
		population += found.Count * p.Cells.Population().Int64()
	}
	if population != 218 {
		t.Errorf("the objects have %d cells", population)
	}
}

func TestBatchesAndThreadsChangeNothing(t *testing.T) {
	c := newCensus(t, "HighLife", "k_test", "C1")
	whole := tallyOf(t, c, 1, job.Batch{Count: 600})
	if parts := tallyOf(t, c, 2, job.Batch{First: 450, Count: 150}, job.Batch{Count: 1}, job.Batch{First: 1, Count: 449}); !reflect.DeepEqual(whole, parts) {
		t.Errorf("one batch gives %+v, and three %+v", whole, parts)
	}
}

func TestSoupsThatDoNotSettleAreListed(t *testing.T) {
	hurried := newCensus(t, "Life", "k_test", "C1")
	hurried.Generations = 120
	tally := tallyOf(t, hurried, 1, job.Batch{Count: 50})
	if late := tally.Fates[outlasts]; late < 25 || late == 50 || int64(len(tally.Unsettled)) != late {
		t.Errorf("got %+v", tally)
	}
	w, err := newCensus(t, "Life", "a", "C1").newWorker(0)
	if err != nil {
		t.Fatal(err)
	}
	p, _ := pattern.Parse("6bo$4bob2o$4bobo$4bo$2bo$obo!")
	w.soup = geometry.List(p.Cells)
	if end, err := w.settle(t.Context()); end.fate != "puffer, period 288" {
		t.Errorf("got %+v, %v", end, err)
	}
}

func TestProbe(t *testing.T) {
	for name, explosive := range map[string]bool{"Life": false, "HighLife": false, "Seeds": true, "Brian's Brain": true, "34 Life": true, "Life without Death": true} {
		if err := newCensus(t, name, "a", "C1").Probe(t.Context(), 0); errors.Is(err, ErrExplosive) != explosive || !explosive && err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	torus, _ := grid.New(grid.Torus, 9, 9)
	for want, settings := range map[string]struct {
		rule           *rule.Rule
		root, symmetry string
	}{
		"cannot take WireWorld": {rule.MustParse("WireWorld"), "a", "C1"}, "no board": {rule.Life().WithGrid(torus), "a", "C1"},
		"no colon": {rule.Life(), "a:b", "C1"}, "printable": {rule.Life(), "\x1b[2J", "C1"}, "must be one of": {rule.Life(), "a", "C3"},
	} {
		if _, err := New(settings.rule, settings.root, settings.symmetry, 100); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestThePageHasAPictureOfEachObjectAndKeepsTextAsText(t *testing.T) {
	c := newCensus(t, "Life", "<script>", "C1")
	r := refined(t, c, job.Local{}, tallyOf(t, c, 1, job.Batch{Count: 20}))
	var page bytes.Buffer
	if err := r.WriteHTML(&page); err != nil || strings.Count(page.String(), `<path d="M`) != len(r.Objects) || strings.Contains(page.String(), "<script") {
		t.Errorf("%v\n%s", err, &page)
	}
}

func BenchmarkSoups(b *testing.B) {
	tallyOf(b, newCensus(b, "Life", "k_lifelab", "C1"), 1, job.Batch{Count: int64(b.N)})
}

func TestLifespansDoNotDependOnEachThreadsMemory(t *testing.T) {
	c := newCensus(t, "B3/S23", "kb", "C1")
	tally := tallyOf(t, c, 1, job.Batch{Count: 600})
	const memory = 1_500_000 // enough for each of these, and half of it is not
	want := refined(t, c, job.Local{Threads: 1}, tally).Longest
	if got := refined(t, c, job.Local{Threads: 2, MaxMemory: memory}, tally).Longest; !slices.Equal(got, want) || want[0].Lifespan != 11746 {
		t.Errorf("got %v, want %v", got, want)
	}
}
