package sheet

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"

	"lifelab.example/life/internal/engine/oracle"
	"lifelab.example/life/rule"
)

func write(t *testing.T, d *Document, file int) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := d.Write(&out, file); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// filter returns what a program prints for an input, or skips the test if the program is not installed.
func filter(t *testing.T, input []byte, program string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(program, "is not installed")
	}
	command := exec.Command(program, args...)
	command.Stdin = bytes.NewReader(input)
	return must(command.Output())
}

// render returns a page, counted from 0, as another program shows it.
func render(t *testing.T, d *Document, page int) image.Image {
	var file []byte
	switch number := strconv.Itoa(page + 1); d.format {
	case PDF:
		file = filter(t, write(t, d, 0), "pdftoppm", "-png", "-gray", "-r", "150", "-f", number, "-l", number, "-")
	case SVG:
		file = filter(t, write(t, d, page), "rsvg-convert", "--dpi-x", "150", "--dpi-y", "150")
	case PNG:
		file = write(t, d, page)
	}
	return must(png.Decode(bytes.NewReader(file)))
}

// readCell tells what a cell looks like: " " empty, "#" black, "+" black with a plus, "x" a cross, "2" a number, or "2x" both.
func readCell(picture image.Image, paper Paper, x, y, side float64) string {
	scale := float64(picture.Bounds().Dx()) / paper.width
	isDark := func(across, down float64) bool {
		pixel := picture.At(int(scale*((paper.width-areaWidth)/2+x+across*side)), int(scale*((paper.height-areaHeight)/2+y+down*side)))
		return color.GrayModel.Convert(pixel).(color.Gray).Y < 160
	}
	hasInkAtTop := false // between the arms of a cross
	for down := 0.2; down < 0.32; down += 0.01 {
		hasInkAtTop = hasInkAtTop || isDark(0.5, down) || isDark(0.57, down)
	}
	switch isBlack := isDark(0.17, 0.17) && isDark(0.83, 0.83); {
	case isBlack && isDark(0.5, 0.5):
		return "#"
	case isBlack:
		return "+"
	case hasInkAtTop && isDark(0.17, 0.83):
		return "2x"
	case hasInkAtTop:
		return "2"
	case isDark(0.5, 0.5):
		return "x"
	}
	return " "
}

// expectedCell is what readCell should give for a cell that was in one state, and is in another.
func expectedCell(was, is uint8) string {
	switch {
	case is == 1 && was == 1:
		return "#"
	case is == 1:
		return "+"
	case is > 1 && was == 1:
		return "2x"
	case is > 1:
		return "2"
	case was == 1:
		return "x"
	}
	return " "
}

func starWars(look func(dx, dy int) uint8) uint8 {
	if next := oracle.Counting(oracle.Moore, []int{2}, []int{3, 4, 5})(look); next == 1 || look(0, 0) == 0 {
		return next
	}
	return (look(0, 0) + 1) % 4
}

func TestThePrintedCellsAreThoseOfAPlainSimulation(t *testing.T) {
	random := func(ruleText string, width, height int64, generations, copies int) []*Sheet {
		return must(Random(t.Context(), rule.MustParse(ruleText), soup(width, height), generations, copies))
	}
	four := [][2]int{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}
	for name, c := range map[string]struct {
		sheets []*Sheet
		law    oracle.Rule
		paper  Paper
		isKey  bool
	}{
		"two sheets":       {random("Life:P8,8", 8, 8, 3, 2), oracle.Life, A4, false},
		"two keys":         {random("Life:P8,8", 8, 8, 3, 2), oracle.Life, Letter, true},
		"pages of a torus": {random("Life:T20,14", 20, 14, 3, 1), oracle.Life, A4, true},
		"the plane":        {[]*Sheet{must(New(t.Context(), parse(rPentomino, "Life"), 8))}, oracle.Life, A4, true},
		"four neighbours":  {random("B2/S13V:T7,5", 7, 5, 3, 1), oracle.Counting(four, []int{2}, []int{1, 3}), Letter, true},
		"four states":      {random("Star Wars:P9,9", 9, 9, 3, 1), starWars, A4, true},
	} {
		for _, format := range []Format{PDF, SVG, PNG} {
			t.Run(fmt.Sprint(name, " as ", format), func(t *testing.T) {
				d := must(NewDocument(c.sheets, Options{Format: format, Paper: c.paper, IsKey: c.isKey}))
				for number, pg := range d.pages {
					checkPage(t, d, pg, render(t, d, number), simulate(t, pg.sheet, c.law))
				}
			})
		}
	}
}

func checkPage(t *testing.T, d *Document, pg page, picture image.Image, generations [][]uint8) {
	for _, g := range pg.grids {
		for i, state := range generations[g.generation] {
			want := expectedCell(generations[max(g.generation-1, 0)][i], state)
			if !d.isKey && g.generation > 0 {
				want = " "
			}
			row, column := i/pg.sheet.Width, i%pg.sheet.Width
			if got := readCell(picture, d.paper, g.x+g.cell*float64(column), g.y+g.cell*float64(row), g.cell); got != want {
				t.Fatalf("copy %d, generation %d, row %d, column %d shows %q, want %q", pg.copy, g.generation, row, column, got, want)
			}
		}
	}
}

// A textCanvas keeps only the texts that are drawn, by their places.
type textCanvas struct {
	canvas
	texts map[vg.Point]string
}

func (c textCanvas) FillString(_ font.Face, at vg.Point, text string) { c.texts[at] = text }

func TestEachHigherStateIsWrittenInItsCell(t *testing.T) {
	sheets := must(Random(t.Context(), rule.MustParse("Star Wars:T9,7"), soup(9, 7), 4, 1))
	d := must(NewDocument(sheets, Options{IsKey: true}))
	c := textCanvas{vgsvg.New(A4.size()), map[vg.Point]string{}}
	p := pen{c, A4, false}
	d.draw(p, d.pages[0])
	for generation, cells := range simulate(t, sheets[0], starWars) {
		g := d.pages[0].grids[generation]
		for i, state := range cells {
			x, y := g.x+g.cell*float64(i%9), g.y+g.cell*float64(i/9)
			low, high := p.point(x, y+g.cell), p.point(x+g.cell, y)
			var got string
			for at, text := range c.texts {
				if low.X < at.X && at.X < high.X && low.Y < at.Y && at.Y < high.Y {
					got += text
				}
			}
			if want := []string{"", "", "2", "3"}[state]; got != want {
				t.Fatalf("generation %d, cell %d has %q, want %q", generation, i, got, want)
			}
		}
	}
}

// texts returns the texts of an SVG, which must be well formed.
func texts(t *testing.T, svg []byte) []string {
	t.Helper()
	var file struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(svg, &file); err != nil {
		t.Fatal(err)
	}
	return file.Texts
}

func TestAPDFHasItsWordsAndItsPaper(t *testing.T) {
	sheets := must(Random(t.Context(), rule.MustParse("Life:P8,8"), soup(8, 8), 3, 2))
	for _, c := range []struct {
		Options
		size, has, lacks string
	}{
		{Options{Paper: A4}, "(A4)", "Name", "just born"},
		{Options{Paper: Letter, IsKey: true}, "(letter)", "just born", "Name"},
	} {
		c.Format, c.Title = PDF, "Zoe\u0308's (Жизнь) \\ Ωμέγα"
		file := write(t, must(NewDocument(sheets, c.Options)), 0)
		if info := string(filter(t, file, "pdfinfo", "-")); !strings.Contains(info, c.size) {
			t.Errorf("want %s in:\n%s", c.size, info)
		}
		pages := strings.Split(string(filter(t, file, "pdftotext", "-", "-")), "\f")
		for i, s := range sheets {
			for _, want := range []string{"Zoë's (Жизнь) \\ Ωμέγα", "Sheet " + Mark(i+1, s), "Generation 3", "B3/S23", c.has} {
				if !strings.Contains(pages[i], want) || strings.Contains(pages[i], c.lacks) {
					t.Errorf("want %q and not %q on page %d:\n%s", want, c.lacks, i+1, pages[i])
				}
			}
		}
	}
}

func TestATitleInAnotherScriptIsShownOrNamedInAWarning(t *testing.T) {
	sheets := []*Sheet{must(New(t.Context(), parse(glider, "Life"), 1))}
	for _, title := range []string{"グライダー", "דאון", "طائرة", "Quiz 😀"} {
		for _, format := range []Format{PDF, PNG} {
			if d := must(NewDocument(sheets, Options{Format: format, Title: title})); d.title != defaultTitle || len(d.Warnings) != 1 || !strings.Contains(d.Warnings[0], title) {
				t.Errorf("%s as %s: the title is %q, with the warnings %q", title, format, d.title, d.Warnings)
			}
		}
		d := must(NewDocument(sheets, Options{Format: SVG, Paper: A4, Title: title + "\n</text><b>&"}))
		if got := texts(t, write(t, d, 0)); !slices.Contains(got, title+" </text><b>&") || d.Warnings != nil {
			t.Errorf("%s as SVG: the texts are %q, with the warnings %q", title, got, d.Warnings)
		}
	}
}

func TestTheSameSheetsGiveTheSameBytes(t *testing.T) {
	for _, format := range []Format{PDF, SVG, PNG} {
		file := func() []byte {
			sheets := must(Random(t.Context(), rule.MustParse("Life:P8,8"), soup(8, 8), 3, 2))
			return write(t, must(NewDocument(sheets, Options{Format: format, Paper: A4, IsKey: true})), 0)
		}
		first := file()
		if !bytes.Equal(first, file()) || format == PDF && bytes.Count(first, []byte("Date (D:19700101000000)")) != 2 {
			t.Errorf("a %s depends on more than its sheets", format)
		}
	}
}
