package rule

import (
	"errors"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"lifelab.example/life/internal/model/law"
)

const lifeAsMap = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"

// spellings has, for each canonical spelling, others of the same rule.
var spellings = map[string][]string{
	"B3/S23":                      {"b3/s23", "S23/B3", "b3s23", "s23b3", "23/3", " B3 / S32 ", "B33/S2323", "B3/23", "B3,S23", `B3\S23`, "life", "Conway's Life"},
	"B2/S":                        {"/2", "B2", "b2s", "S/B2", "Seeds"},
	"B/S23":                       {"S23", "23/", "bs23"},
	"B/S":                         {"/", "bs"},
	"B3678/S34678":                {"Day & Night", "day-and-night", "DayNight"},
	"B2/S34H":                     {"b2s34h", "34/2H", "B2H/S34", "B2omp/S34H"},
	"B1/S1V":                      {"1/1v", "b1s1v"},
	"B36/S23:T30,20":              {"HighLife:t30,20", "23/36 : T30, 20"},
	"B2-a/S12":                    {"b2-as12", "B2cekin/S12", "B2-a_S12", "12/2-a", "B2ce2ikn/S12"},
	"B2ce3-a/S4-twz":              {"B2ec3-a/S4ceaiknjqry"},
	"B2o/S2m34H":                  {"b2os2m34h", "B2-mp/S2m34H"},
	"345/2/4":                     {"B2/S345/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "Star Wars"},
	"/2/3":                        {"BriansBrain", "Brian's Brain", "g3b2s"},
	"34/2/4V":                     {"B2/S34V/4", "g4b2s34v"},
	"R5,C0,M1,S34..58,B34..45,NM": {"r5,c2,m1,s34..58,b34..45,nm", "5,34,45,34,58", "r5b34t45s34t58", "Bugs"},
	"R2,C0,S2,4-6,B3,NN":          {"R2,C2,S4,2,5,6,B3,NN"},
	"R2,C3,S0,6-7,B4-6":           {"g3r2b000038s000060z", "R2,C3,S0,6..7,B4-6,NM"},
	"R2,C0,S2,B3,N@891ABC":        {"r2,c2,s2,b3,n@891abc"},
	"R1,C3,S2,B,NW111101111,012":  {},
	lifeAsMap:                     {lifeAsMap + "=="},
	"MAPAWv/Eg/3":                 {"MAPAWv/Eg==/3"},
	"W110":                        {"w110"},
	"LifeHistory":                 {"B3/S23History", "23/3history"},
	"B36/S23History":              {"HighLifeHistory"},
	"LifeSuper":                   {"B3/S32super", "life super"},
	"B3/S23HSuper":                {"LifeHSuper"},
	"B3/S23VInvestigator":         {"lifevINVESTIGATOR"},
	"B0123478/S01234678Super":     {},
	"LifeInvestigator":            {"StateInvestigator"},
	"B2n3/S23-qInvestigator":      {"leapinvestigator"},
	"ExtendedTLife":               {"extendedtlife"},
	"JvN29":                       {"jvn29", "JvN-29"},
	"Nobili32:T30,20":             {"JvN-32:T30,20"},
	"Hutton32":                    {"modJvN-32"},
	"WireWorld":                   {"wireworld"},
}

func TestSpellings(t *testing.T) {
	for want, others := range spellings {
		for _, text := range append(others, want) {
			if r, err := Parse(text); err != nil || r.String() != want {
				t.Errorf("Parse(%q) = %v, %v; want %s", text, r, err, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"": "empty", "B9/S23": "only 8 neighbours", "B5/S2V": "only 4 neighbours", "B3/S2?": `'?' is not a number`, "23": "needs a B or an S",
		"B3/B4": "two B parts", "1/2/3/4": "more parts", "B3/S23/1": "2 to 256", "B3/S23/": "2 to 256", "B2z/S": "cannot follow 2", "B8c/S": "takes no letters",
		"B2a2/S": "given twice", "B3/S23:T3*,3": "Klein", "MAPAAAAAAA": "86, 22 or 6", "W256": "0 to 255", "345/2/4History": "two states",
		"HighLifeSuper": "write B36/S23Super", "B2o/S2m34HSuper": "hexagonal", "LifeHistorySuper": "one suffix", "W30Super": "B and S", "23/3/2Super": "two states",
		"R501,C0,S1,B1": "1 to 500", "R1,C0,S10,B1": "at most 9", "R1,C0,S3-2,B1": "rising", "R1,C0,S1,B1,NQ": "not a neighbourhood",
		"R2,C0,S1,B1,N@12": "6 hexadecimal", "R1,C0,S1,B1,NW11": "9 or 18", "R2,S1": "write it as", "r2b12s34": "6 hexadecimal",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("Parse(%q): got %v, want %q", text, err, want)
		}
	}
	for _, text := range []string{
		"B3/S23HT", "23/03/4", "B03/S23Super", "B03/S23History", "R2,C3,S1,B0",
	} {
		if _, err := Parse(text); !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("Parse(%q): got %v, want it unsupported", text, err)
		}
	}
	for _, text := range []string{"Langtons-Loops", "Banks-IV", "SomeHistory", "Maple"} {
		if _, err := Parse(text); !errors.Is(err, ErrUnknown) {
			t.Errorf("Parse(%q): got %v, want it unknown", text, err)
		}
	}
}

func TestKnownRules(t *testing.T) {
	for _, known := range All() {
		if r, err := Parse(known.Name); err != nil || r.String() != known.Spelling || r.Name() != known.Name || len(r.Explain()) == 0 {
			t.Errorf("%s is %v, %v; want %s", known.Name, r, err, known.Spelling)
		}
	}
}

func TestNilIsLife(t *testing.T) {
	if r := (*Rule)(nil); r.String() != "B3/S23" || r.States() != 2 || r.Name() != "Life" {
		t.Errorf("a nil rule is %v", r)
	}
}

func TestSpellingsOfLifeGiveOneTable(t *testing.T) {
	for _, text := range []string{"B3/S23", lifeAsMap, "B3aceijknqry/S2aceikn3"} {
		if counts, ok := MustParse(text).law().Kind.(*law.Table).Counts(); !ok || counts != law.Life {
			t.Errorf("%s gives %+v", text, counts)
		}
	}
}

// Golly 3.3 and 5.1 both run these so.
func TestHexagonalMapsHaveTwoOrders(t *testing.T) {
	for text, parent := range map[string]int{"MAPQAAAAAAAAAAAAAAAAAAAAA": law.N, "MAPQAAAAAAAAAAAAAAAAAAAAA/3": law.SE} {
		var b law.Block
		b[parent] = 1
		if MustParse(text).law().Function()(&b) != 1 {
			t.Errorf("in %s the lowest bit is not place %d", text, parent)
		}
	}
}

// A letter must hold for an arrangement, each of its turns and mirror images, and nothing else.
func TestLettersAreTheOrbits(t *testing.T) {
	image := func(alive law.Set, of func(x, y int) (int, int)) (moved law.Set) {
		for place := range 9 {
			if x, y := of(place%3, place/3); alive.Has(place) {
				moved |= law.SetOf(3*y + x)
			}
		}
		return moved
	}
	classes := map[[2]int]bool{}
	for alive := range law.Everywhere {
		if alive.Has(law.C) {
			continue
		}
		classes[[2]int{alive.Count(), int(moore.letterOf[alive])}] = true
		for _, move := range []func(x, y int) (int, int){func(x, y int) (int, int) { return y, x }, func(x, y int) (int, int) { return 2 - x, y }} {
			if moore.letterOf[image(alive, move)] != moore.letterOf[alive] {
				t.Fatalf("%09b and its mirror image have different letters", alive)
			}
		}
	}
	if len(classes) != 51 { // the number of orbits
		t.Errorf("there are %d classes", len(classes))
	}
}

func TestExplain(t *testing.T) {
	want := []string{
		"Each cell looks at the four cells to its north, east, south and west.",
		"A dead cell is born when 1 of them is alive.",
		"A live cell survives when 0, 2 or 4 of them are alive.",
	}
	if got := MustParse("B1/S024V").Explain(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLibrary(t *testing.T) {
	file := func(name, rest string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("@RULE " + name + "\r\n" + rest)}
	}
	table := func(states string) string {
		return "@TABLE\nn_states:" + states + "\nneighborhood:Moore\nsymmetries:none\n"
	}
	library := Library{
		fstest.MapFS{"Mine-a.rule": file("Mine-a", table("3")), "Seeds.rule": file("Seeds", table("4")), "sub/Deep.rule": file("Deep", table("3"))},
		fstest.MapFS{
			"Mine-a.rule": file("Mine-a", table("5")), "Mine-shared.rule": file("Mine-shared", "@COLORS\n2 1 2 3 dark"),
			"WireWorld.rule": file("WireWorld", "@COLORS\n0 0 0 90 90 90"), "Other.rule": file("Wrong", table("3")), "Bad.rule": file("Bad", table("1")),
		},
	}
	for text, states := range map[string]int{"Mine-a:T9,9": 3, "mine-A": 3, "Seeds": 4, "WireWorld": 4, "B2/S": 2} {
		if r, err := library.Parse(text); err != nil || r.States() != states {
			t.Errorf("%s: got %v, %v; want %d states", text, r, err, states)
		}
	}
	for text, want := range map[string]color.RGBA{"Mine-a": {1, 2, 3, 255}, "WireWorld": {45, 45, 45, 255}} {
		r, _ := library.Parse(text)
		if got, _ := r.Color(2); got != want {
			t.Errorf("%s gives state 2 the colour %v, want %v", text, got, want)
		}
	}
	for text, want := range map[string]string{"Other": "same name", "Bad": "Bad.rule: line 3", "Mine-shared": "neither", "sub/Deep": "", "../Mine-a": ""} {
		if r, err := library.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v; want an error with %q", text, r, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for canonical, others := range spellings {
		for _, text := range append(others, canonical) {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Parse(text)
		if err != nil {
			return
		}
		again, err := Parse(r.String())
		if err != nil || again.String() != r.String() || again.States() != r.States() {
			t.Fatalf("%q prints as %q, which reads as %v, %v", text, r, again, err)
		}
		if table, ok := r.law().Kind.(*law.Table); ok && *table != *again.law().Kind.(*law.Table) {
			t.Fatalf("%q and %q have different tables", text, r)
		}
	})
}

func TestAFileThatComputesABuiltInRuleGivesItOnlyColours(t *testing.T) {
	brain := "@RULE BriansBrain\n@COLORS\n2 1 2 3\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:permute\n"
	for _, name := range strings.Split("abcdefgh", "") {
		brain += "var " + name + "={0,1,2}\nvar not" + name + "={0,2}\n"
	}
	brain += "0,1,1,nota,notb,notc,notd,note,notf,1\n1,a,b,c,d,e,f,g,h,2\n"
	const rest = "2,a,b,c,d,e,f,g,h,0\n"
	for table, want := range map[string]string{rest: "/2/3", "2,2,2,2,2,2,2,2,2,2\n" + rest: "BriansBrain"} {
		r, err := Library{fstest.MapFS{"BriansBrain.rule": {Data: []byte(brain + table)}}}.Parse("BriansBrain")
		if c, _ := r.Color(2); err != nil || r.String() != want || c != (color.RGBA{1, 2, 3, 255}) {
			t.Errorf("got %v with the colour %v, %v; want %s", r, c, err, want)
		}
	}
}
