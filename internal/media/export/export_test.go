package export

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func TestTheManualHasEveryFormatsNameAndExtensions(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/formats.md")
	if err != nil {
		t.Fatal(err)
	}
	expect := func(wanted string) {
		if !strings.Contains(strings.ToLower(string(manual)), strings.ToLower(wanted)) {
			t.Errorf("docs/formats.md lacks %q", wanted)
		}
	}
	for _, f := range pattern.Formats() {
		expect("\n| " + f.Title)
		for _, extension := range f.Extensions {
			expect("`." + extension + "`")
		}
	}
	for _, f := range Formats() {
		expect("\n| " + f.Title)
		expect("| `" + f.Name + "` |")
		for _, extension := range f.Extensions {
			expect("`." + extension + "`")
		}
	}
}

func TestEveryFormatIsWrittenByItsNameAndItsExtensions(t *testing.T) {
	for _, f := range Formats() {
		p, _ := pattern.Parse("bo$2bo$3o!")
		if f.Name == "rle3" {
			p.Rule = rule.MustParse("3D4,5/5:T9,9,9")
		}
		frame := render.NewFrame(p.Cells.Bounds(), nil, render.Style{MaxSide: 99})
		for _, name := range append(f.Extensions, f.Name) {
			var file bytes.Buffer
			if err := Write(&file, p, name, frame); err != nil || Find(name).Name != f.Name {
				t.Fatalf("%s finds %q: %v", name, Find(name).Name, err)
			}
			if again, err := pattern.Read(&file); !IsPicture(name) && (err != nil || again.Cells.Population().Int64() != 5) {
				t.Errorf("%s reads back as %+v, %v", name, again, err)
			}
		}
	}
	for _, name := range []string{"", "mcl", "l", "apgcode"} {
		if err := Write(&bytes.Buffer{}, &pattern.Pattern{}, name, render.Frame{}); err == nil {
			t.Errorf("%q was written", name)
		}
	}
}

func TestReadable(t *testing.T) {
	if got := Readable("apgcode"); !strings.HasPrefix(got, "RLE, plaintext, Life 1.05 and 1.06, macrocell") || strings.Contains(got, "apgcode") {
		t.Errorf("got %q", got)
	}
}
