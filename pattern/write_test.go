package pattern

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lifelab.example/life/rule"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// facts gives all of a pattern but the cells' shape.
func facts(p *Pattern) string {
	return fmt.Sprintf("%v, generation %v, %v, %q by %q: %q", p.Rule, cmp.Or(p.Generation, new(big.Int)), p.Cells.Bounds(), p.Name, p.Authors, p.Comments)
}

func checkRoundTrip(t rapid.TB, p *Pattern, f Format) {
	var file bytes.Buffer
	if err := Write(&file, p, f); err != nil {
		if box := p.Cells.Bounds(); box.Empty() || max(box.Width.BitLen(), box.Height.BitLen()) <= 60 {
			t.Fatalf("writing %s: %v", facts(p), err)
		}
		return
	}
	again, err := Parse(file.String())
	if err != nil {
		t.Fatalf("%v\n%s", err, &file)
	}
	same := p.Cells.Empty() || maps.Equal(maps.Collect(p.Cells.centredOnBounds().All()), maps.Collect(again.Cells.centredOnBounds().All()))
	if facts(again) != facts(p) || !same {
		t.Fatalf("wrote %s\n read %s\n%s", facts(p), facts(again), &file)
	}
}

// Each of these means something to some reader.
var awkward = []string{
	"plain", "Name: not one", "Rule: B2/S", "Generation: 4", "Position: 1 1", "x = 1, y = 1", "#P 1 1", "OOO", "!", "[/code]", "```", "> quote",
	"@RULE Other", "Life 1.06", "XRLE Pos=1,1", "é…世\u200d界", `"quoted"`, "\x1b[31m", "<br>", "[[ ZOOM 8 ]]", ":colon",
}

func TestRoundTrips(t *testing.T) {
	for format, name := range []string{RLE: "RLE", Plaintext: "plaintext", Life105: "Life 1.05", Life106: "Life 1.06", Macrocell: "macrocell"} {
		f := Format(format)
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			rules, reach, farthest := []string{"B3/S23", "B36/S23", "B2/S34H", "B3/S2-i34q:K2000,2000*", "Bosco"}, int64(150), uint(58)
			if f == RLE || f == Macrocell {
				rules = append(rules, "/2/256", "WireWorld")
			}
			if f != Plaintext && rapid.Bool().Draw(t, "sparse") {
				reach = 1 << 50
			}
			if f != Life105 && f != Life106 {
				farthest = 200
			}
			large := func(label string, bits uint) *big.Int {
				return new(big.Int).Lsh(big.NewInt(rapid.Int64Range(-1, 1).Draw(t, label)), rapid.UintRange(0, bits).Draw(t, "bits"))
			}
			p := &Pattern{
				Rule: rule.MustParse(rapid.SampledFrom(rules).Draw(t, "rule")), Generation: new(big.Int).Abs(large("generation", 200)),
				Name:     rapid.SampledFrom(append(awkward, "")).Draw(t, "name"),
				Authors:  rapid.SliceOfN(rapid.SampledFrom(awkward), 0, 2).Draw(t, "authors"),
				Comments: rapid.SliceOfN(rapid.SampledFrom(append(awkward, "", "  indented")), 0, 4).Draw(t, "comments"),
			}
			var b Builder
			for range rapid.IntRange(0, 40).Draw(t, "runs") {
				x, y := rapid.Int64Range(-reach, reach).Draw(t, "x"), rapid.Int64Range(-reach, reach).Draw(t, "y")
				state := uint8(rapid.IntRange(1, p.Rule.States()-1).Draw(t, "state"))
				for i := range rapid.Int64Range(1, 140).Draw(t, "length") {
					b.Set(x+i, y, state)
				}
			}
			p.Cells = b.Cells().Translate(large("dx", farthest), large("dy", farthest))
			checkRoundTrip(t, p, f)
		}))
	}
}

func written(t *testing.T, p *Pattern, f Format) string {
	t.Helper()
	var file strings.Builder
	if err := Write(&file, p, f); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestWhatIsWritten(t *testing.T) {
	p, _ := Parse("#CXRLE Pos=-1,2 Gen=8\n#N Glider\n#O Somebody\n#C It moves.\n" + header36 + "bo$2bo$3o!")
	for f, want := range map[Format]string{
		RLE:       "#CXRLE Pos=-1,2 Gen=8\n#N Glider\n#O Somebody\n#C It moves.\n" + header36 + "bo$2bo$3o!\n",
		Plaintext: "!Name: Glider\n!Author: Somebody\n!It moves.\n!Generation: 8\n!Rule: B36/S23\n!Position: -1 2\n.O.\n..O\nOOO\n",
		Life105:   "#Life 1.05\n#D Name: Glider\n#D Author: Somebody\n#D It moves.\n#D Generation: 8\n#R 23/36\n#P -1 2\n.*\n..*\n***\n",
	} {
		if got := written(t, p, f); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestLinesAreShortAndItemsWhole(t *testing.T) {
	cells, _ := Soup{Width: 500, Height: 20, Density: 0.1, Seed: 3}.Cells(t.Context())
	for line := range strings.Lines(written(t, &Pattern{Cells: cells}, RLE)) {
		if line = strings.TrimSpace(line); len(line) > 70 || !strings.Contains(line, "=") && !strings.ContainsAny(line[len(line)-1:], "bo$!") {
			t.Errorf("%q", line)
		}
	}
}

func TestTextCannotBecomeCells(t *testing.T) {
	const text = "one\nx = 1, y = 1\ro!\u2028OOO\v1 1"
	for f := range Macrocell + 1 {
		p, err := Parse(written(t, &Pattern{Name: text, Authors: []string{text}, Comments: []string{text}}, f))
		if err != nil || !p.Cells.Empty() || len(p.Comments) != 5 {
			t.Errorf("format %d: got %+v, %v", f, p, err)
		}
	}
}

func TestAnEmbeddedRuleIsKept(t *testing.T) {
	p, err := Parse("x = 1, y = 1, rule = Own\npC!\n" + ownRule)
	if err != nil {
		t.Fatal(err)
	}
	checkRoundTrip(t, p, RLE)
}

func TestWhatCannotBeWritten(t *testing.T) {
	vast := "[M2]\n*$\n"
	for level := 4; level <= 70; level++ {
		vast += fmt.Sprintf("%d %d %[2]d %[2]d %[2]d\n", level, level-3)
	}
	for _, c := range []struct {
		file, want string
		formats    []Format
	}{
		{vast, "macrocell", []Format{RLE, Plaintext, Life105, Life106}},
		{"x = 1, y = 1, rule = /2/3\nB!", "two states", []Format{Plaintext, Life105, Life106}},
		{"o999999$999999bo!", "too large for plaintext", []Format{Plaintext}},
		{"#CXRLE Pos=0,99999999999999999999\no!", "too far", []Format{Life105, Life106}},
	} {
		p, err := Parse(c.file)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range c.formats {
			var file bytes.Buffer
			if err := Write(&file, p, f); err == nil || !strings.Contains(err.Error(), c.want) || file.Len() > 0 {
				t.Errorf("format %d: wrote %d bytes, %v; want %q", f, file.Len(), err, c.want)
			}
		}
		if again, err := Parse(written(t, p, Macrocell)); err != nil || facts(again) != facts(p) || again.Cells.Population().Cmp(p.Cells.Population()) != 0 {
			t.Errorf("as macrocell: got %+v, %v", again, err)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, os.ErrClosed }

func TestAFailedWriteIsReported(t *testing.T) {
	for f := range Macrocell + 1 {
		if err := Write(fullDisk{}, &Pattern{}, f); !errors.Is(err, os.ErrClosed) {
			t.Errorf("format %d: got %v", f, err)
		}
	}
}

// Soups have the short runs that the fast paths for reading and writing take.
func TestSoupsInRLE(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cells, err := Soup{
			Width: rapid.Int64Range(1, 400).Draw(t, "width"), Height: rapid.Int64Range(1, 12).Draw(t, "height"),
			Density: rapid.SampledFrom([]float64{0.5, 0.15, 0.85, 0.99}).Draw(t, "density"), Seed: rapid.Uint64().Draw(t, "seed"),
		}.Cells(context.Background())
		if err != nil {
			t.Fatal(err)
		}
		// With more states it is written, and then read, a run at a time.
		var fast, slow strings.Builder
		err = errors.Join(Write(&fast, &Pattern{Cells: cells}, RLE), Write(&slow, &Pattern{Cells: cells, Rule: rule.MustParse("WireWorld")}, RLE))
		header, body, _ := strings.Cut(fast.String(), "B3/S23\n")
		if err != nil || !strings.HasSuffix(slow.String(), "\n"+strings.NewReplacer("b", ".", "o", "A").Replace(body)) {
			t.Fatalf("%v\n%s\n%s", err, &fast, &slow)
		}
		text := header + "B3/S23\n" // lines may break anywhere, even within a count
		for piece := range slices.Chunk([]byte(strings.ReplaceAll(body, "\n", "")), rapid.IntRange(7, 200).Draw(t, "line")) {
			text += string(piece) + "\n"
		}
		if again, err := Parse(text); err != nil || !maps.Equal(maps.Collect(again.Cells.All()), maps.Collect(cells.All())) {
			t.Fatalf("%v\n%s", err, text)
		}
	})
}
