package pattern

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/rule"
)

// summary gives the rule, the place and the cells, with "/" between rows.
func summary(p *Pattern) string {
	box := p.Cells.Bounds()
	if box.Empty() {
		return fmt.Sprint(p.Rule, " empty")
	}
	var rows []string
	view := grid.Viewport{X: box.X, Y: box.Y, Width: int(box.Width.Int64()), Height: int(box.Height.Int64())}
	for row := range slices.Chunk(p.Cells.Draw(view), view.Width) {
		rows = append(rows, strings.NewReplacer("[", "", "]", "", " ", "").Replace(fmt.Sprintf("%d", row)))
	}
	return fmt.Sprintf("%v %v,%v %s", p.Rule, box.X, box.Y, strings.Join(rows, "/"))
}

const (
	glider         = "B3/S23 0,0 010/001/111"
	highLifeGlider = "B36/S23 0,0 010/001/111"
	header36       = "x = 3, y = 3, rule = B36/S23\n"
	ownRule        = "@RULE Own\n@TABLE\nn_states:30\nneighborhood:Moore\nsymmetries:none\n"
)

// clean has a file of each format. They are also the seeds of the fuzz targets.
var clean = map[string]string{
	"#N Glider\n#O Somebody\n#C A comment.\n" + header36 + "bo$2bo$\n3o!\n": highLifeGlider,
	"#CXRLE Pos=-4,9 Gen=3\nx = 0, y = 0\no2$b2o!\n":                        "B3/S23 -4,9 100/000/011",
	"bo$2bo$3o!\n":                  glider,
	"!Name: Glider\n.O\n..O\nOOO\n": glider,
	"OO\n\n.O\n":                    "B3/S23 0,0 11/00/01",
	"#Life 1.05\n#D Two blocks.\n#R 23/36\n#P -2 -1\n*\n.\n\n.*\n#P 1 0\n*\n":        "B36/S23 -2,-1 1000/0001/0100",
	"#Life 1.06\n#D A list.\n0 -1\n1 0\n-1 1\n0 1\n1 1\n":                            "B3/S23 -1,-1 010/001/111",
	"[M2] (x)\n#R B36/S23\n#G 7\n.*$..*$***$\n4 0 0 0 1\n":                           "B36/S23 0,1 010/001/111",
	"#MCell 4.00\n#GAME Generations\n#RULE /2/40\n#BOARD 8x6\n#WRAP 1\n#L 2.A$aAB\n": "/2/40:T8,6 -1,-1 001/2520",
	"xq4_153\n": "B3/S23 0,0 111/001/010",
}

func prefixed(prefix string) func(string) string {
	return func(s string) string {
		return prefix + strings.ReplaceAll(strings.TrimSuffix(s, "\n"), "\n", "\n"+prefix) + "\n"
	}
}

func between(before, after string) func(string) string {
	return func(s string) string { return before + strings.TrimSuffix(s, "\n") + after }
}

func replacing(old, with string) func(string) string {
	return func(s string) string { return strings.ReplaceAll(s, old, with) }
}

func unicodeIn(order binary.AppendByteOrder, mark string, bits int) func(string) string {
	return func(s string) string {
		var out []byte
		for _, unit := range utf16.Encode([]rune(mark + s)) {
			if bits == 16 {
				out = order.AppendUint16(out, unit)
			} else {
				out = order.AppendUint32(out, uint32(unit))
			}
		}
		return string(out)
	}
}

func gzipped(s string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, s)
	_ = w.Close()
	return out.String()
}

func zipped(namesAndContents ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for pair := range slices.Chunk(namesAndContents, 2) {
		f, _ := w.Create(pair[0])
		_, _ = io.WriteString(f, pair[1])
	}
	_ = w.Close()
	return out.String()
}

// What happens to text on its way through mail, forums and editors.
var pastings = map[string]func(string) string{
	"as it is":        func(s string) string { return s },
	"indented":        prefixed("    "),
	"tabbed":          prefixed("\t"),
	"quoted":          prefixed("> "),
	"quoted twice":    prefixed(" >> &gt; "),
	"trailing spaces": replacing("\n", " \t\n"),
	"no-break spaces": replacing(" ", "\u00a0"),
	"no last newline": between("", ""),
	"blank lines":     between("\n\n", "\n\n\n"),
	"forum tags":      between("[quote=me][CODE]", "[/CODE][/quote] Thanks!\n"),
	"select all":      between("Code: Select all\n\n", "\n"),
	"markdown":        between("Look at this, it moves:\n\n```rle\n", "\n```\nIsn't it nice? It costs $0.\n"),
	"html":            between("<p>See:</p><pre class=x>", "</pre>"),
	"python":          between(`cells = """`, `"""`+"\n"),
	"prose":           between("Here is one I found,\nafter 3 days.\n-----\n", "\n"),
}

// What happens to it on its way to the disk.
var savings = map[string]func(string) string{
	"as it is": func(s string) string { return s },
	"CRLF":     replacing("\n", "\r\n"), "CR": replacing("\n", "\r"), "LFCR": replacing("\n", "\n\r"), "CRCRLF": replacing("\n", "\r\r\n"), "U+2028": replacing("\n", "\u2028"),
	"BOM": between("\ufeff", "\n"), "Ctrl-Z": between("", "\n\x1a"),
	"UTF-16LE": unicodeIn(binary.LittleEndian, "\ufeff", 16), "UTF-16BE": unicodeIn(binary.BigEndian, "\ufeff", 16),
	"UTF-16 and an 8-bit line end": func(s string) string { return unicodeIn(binary.BigEndian, "", 16)(s) + "\n" }, "UTF-32BE": unicodeIn(binary.BigEndian, "", 32),
	"bare UTF-16": unicodeIn(binary.LittleEndian, "", 16), "UTF-32": unicodeIn(binary.LittleEndian, "\ufeff", 32),
	"gzip": gzipped, "gzip twice": func(s string) string { return gzipped(gzipped(s)) },
	"zip": func(s string) string {
		return zipped("__MACOSX/._p.rle", "\x00\x05", "README.txt", "Hello.", "p.rle", s)
	},
}

func TestEveryFormatSurvivesEveryTreatment(t *testing.T) {
	for file, want := range clean {
		for pasting, paste := range pastings {
			for saving, save := range savings {
				// One byte at a time, so that every line and line end straddles two reads.
				p, err := Read(iotest.OneByteReader(strings.NewReader(save(paste(file)))))
				if err != nil {
					t.Errorf("%q, %s, %s: %v", file, pasting, saving, err)
				} else if summary(p) != want {
					t.Errorf("%q, %s, %s: got %s, want %s", file, pasting, saving, summary(p), want)
				}
			}
		}
	}
}

var readings = map[string]string{
	"X = 3, Y = 3, RULE = B36/S23\nBO$2BO$3O!":                      highLifeGlider,
	"rule = B36/S23, y = 3, x = 3\nbo$2bo$3o!":                      highLifeGlider,
	"y=3;rule=B36 / S23;x=3\nbo$2bo$3o!":                            highLifeGlider,
	"rule = HighLife\nx = 3\ny = 3\nbo$2bo$3o!":                     highLifeGlider,
	"x = 3, y = 3, rule =\nB36/S23\nbo$2bo$3o!":                     highLifeGlider,
	"x = 3, y = 3, rule = B36/S23 bo $2bo $3o!":                     highLifeGlider,
	"Try this: x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!":            highLifeGlider,
	"Code: Select allx = 3, y = 3, rule = B36/S23 bo$2bo$3o!":       highLifeGlider,
	"x = 9 is where it ends\nbob\n" + header36 + "bo$2bo$3o!":       highLifeGlider,
	"#r 23/36\nx = 3, y = 3\nbo$2bo$3o!":                            highLifeGlider,
	"#r 23/3\n#P -9 -9\n#R 4 4\n" + header36 + "bo$2bo$3o":          highLifeGlider,
	header36 + "bx$0\n2 by\n#C between\n$3z\n[[ STOP 4 ]]":          highLifeGlider,
	"ｘ ＝ ３， ｙ ＝ ３\nｂｏ＄２ｂｏ＄３ｏ！":                                      glider,
	header36 + "! a comment\nbo$2bo$3o!":                            highLifeGlider,
	header36 + "[[ ZOOM 4 ]] bo$2bo$3o!":                            highLifeGlider,
	"x = 3, y = 3, rule = B36/S23 [[ A ]] bo$2bo$3o!":               highLifeGlider,
	"x = 3, y = 3, rule = B36/S23 (HighLife)\nbo$2bo$3o!":           highLifeGlider,
	"#Rb36/s23\nbo$2bo$3o!":                                         highLifeGlider,
	"B36/S23\nbo$2bo$3o!":                                           highLifeGlider,
	"#R/2\no!":                                                      "B2/S 0,0 1",
	"Glider: bo$2bo$3o!":                                            glider,
	"I got x = 5 from this\n.O\n..O\nOOO\n-- \nBob":                 glider,
	"1.\n```\n.O\n..O\nOOO\n```\n42":                                glider,
	"*\n#P 2 0\n*":                                                  "B3/S23 0,0 101",
	"[M2]\n*$\nHope you like it.":                                   "B3/S23 -4,-3 1",
	"!Name: One\nOO\n!Name: Two\nOOO":                               "B3/S23 0,0 11",
	"`bo$2bo$3o!`":                                                  glider,
	`"bo$2bo$3o!"`:                                                  glider,
	"bo\u200b$2bo$3o!":                                              glider,
	".A$2.A$3A!":                                                    glider,
	"bob$\nbbo$\nooo\n!":                                            glider,
	" O\n  O\nOOO":                                                  glider,
	". * .\n. . *\n* * *":                                           glider,
	".#.\n..#\n###":                                                 glider,
	".X\n  ..X\n  XXX":                                              glider,
	".O<br>..O<br/>OOO<br>":                                         glider,
	"#######\n.o\n..o\nooo":                                         glider,
	"#life 1.06\n1,0\n2 1\n0\t2\n+1 2\n2 2":                         glider,
	"!c\n…O":                                                        "B3/S23 3,0 1",
	"!a\r!b\rO\r\n\r\nO":                                            "B3/S23 0,0 1/0/1",
	"#P 5 5\n*":                                                     "B3/S23 5,5 1",
	"##\n#.":                                                        "B3/S23 0,0 11/10",
	"x = 0, y = 0\n!":                                               "B3/S23 empty",
	"[M2]":                                                          "B3/S23 empty",
	"xs2_1yz1":                                                      "B3/S23 0,0 1" + strings.Repeat("0", 39) + "1",
	"x = 3, y = 1, rule = Day & Night\n3o!":                         "B3678/S34678 0,0 111",
	"x = 4, y = 1, rule = /2/256\nXpAyOx!":                          "/2/256 0,0 24252551",
	"[M2]\n#R /2/3\n1 0 2 1 0":                                      "/2/3 -1,0 02/10",
	"x = 1, y = 1, rule = Own:T9,9\npC!\n" + ownRule:                "Own:T9,9 0,0 27",
	"x = 3, y = 3, rule = Life:T8,8\nbo$2bo$3o!":                    "B3/S23:T8,8 -1,-1 010/001/111",
	"x = 9, y = 0, rule = Life:T8,8\nbo$2bo$3o!":                    "B3/S23:T8,8 -4,-4 010/001/111",
	"x = 1, y = 1\n" + strings.Repeat("2b", 50_000) + "o!\n[/code]": "B3/S23 100000,0 1",
}

func TestReadings(t *testing.T) {
	for file, want := range readings {
		if p, err := Parse(file); err != nil {
			t.Errorf("%.80q: %v", file, err)
		} else if summary(p) != want {
			t.Errorf("%.80q: got %s, want %s", file, summary(p), want)
		}
	}
}

func TestWhatAFileSaysOfItself(t *testing.T) {
	p, err := Parse("prose\n#CXRLE Gen=1,000\n#N Caf\xe9 \x93x\x94\n#O One\n#O Two\n#C   [code] kept\n#c\n#Cglued\n# plain\n[[ ZOOM 8 ]]\nx = 1, y = 1\no! after\n#C below")
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintf("%v %q %q %q %q", p.Generation, p.Name, p.Authors, p.Comments, p.Warnings)
	if want := `1000 "Café “x”" ["One" "Two"] ["  [code] kept" "" "glued" "plain" "[[ ZOOM 8 ]]" "after" "below"] []`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWarnings(t *testing.T) {
	for file, want := range map[string]string{
		header36 + "3o!\n#N Next\n" + header36 + "o!": "line 4, column 1: another pattern",
		"3o$o!\n2o$2o!":                              "another pattern",
		header36 + "bo$2b":                           "may be cut short",
		header36 + "bo$2bo$":                         "stop in row 2 of 3",
		header36 + "bo2bo$3o!":                       "says 3x3, but the cells span 5x2",
		header36 + "bo$2bo!3o!":                      "another pattern",
		"!Name: One\nOO\n!Name: Two\nOOO":            "line 3, column 1: another pattern",
		"OO\n! and then\nOOO":                        "as one picture",
		"[M2]\n*$\n4 1 0 0 0\n**$":                   "may be cut short",
		"3o!\nrule = B36/S23":                        "mentions a rule",
		"rule =\nx=3,y=3,rule=bo$o!":                 "no rule after it",
		"x = 1, y = 1, rule =\no!":                   "no rule after it",
		"#C [[ ZOOM 2\n#C PASTE 2o! 4 4 ]]\no!":      "pastes cells",
		"A glider for you\nbo$2bo$3o!":               "passed over",
		".O\n..O\nOOO\n" + header36 + "o!":           "may be cells",
		"#C It runs in B36/S23.\nx = 3, y = 1\n3o!":  "mentions a rule",
		"x = 1, y = 1, h = 4\no!":                    "not one of the keys",
		"#C [[ PASTE 2o! 4 4 ]]\n" + header36 + "o!": "pastes cells",
		header36 + "o!\n" + ownRule:                  "not the pattern's rule",
		"!Generation: the next\nO":                   "kept as a comment",
	} {
		if p, err := Parse(file); err != nil || len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], want) {
			t.Errorf("%q: got %+v, %v; want a warning with %q", file, p, err, want)
		}
	}
}

var refusals = map[string]string{
	"":                                 "1:1: there is no pattern here: the file is empty",
	"#C nothing\n":                     "only comments",
	"\n  hello world":                  `2:3: there is no pattern here: expected an RLE header such as "x = 3, y = 3" or rows of cells, but found "hello world"`,
	"<!DOCTYPE html>\n<p>404</p>":      "web page",
	"GIF89a\x01\x00":                   "this is a GIF, which cannot be read",
	"\xff\xd8\xff\xe0":                 "this is a JPEG",
	"<svg xmlns=\"\">\n<path/>":        "this is an SVG",
	"\x89PNG\r\n\x1a\n\x00\x00":        "PNG is damaged",
	"bob":                              "no pattern here",
	ownRule:                            "rule file",
	header36:                           "no cells after it",
	"#N g\n" + header36 + "bo$2bo?3o!": `3:7: "?" is not a cell or a count`,
	"> " + header36 + "> é":            `2:3: "é" is not a cell`,
	header36 + "bo$2bo$3":              "2:9: the count before this has no cell",
	header36 + "2 3o!":                 "one number or two",
	header36 + "0o!":                   "is 0",
	header36 + "2.A$B!":                "2:5: this cell is in state 2, but the rule B36/S23 has only states 0 to 1",
	header36 + "2B$2B!":                "state 2",
	header36 + ".O.\n..O\nOOO":         "rows of a picture or",
	header36 + "3o\nThanks":            "not a cell",
	header36 + "3o$\n```\n3o!":         "4:1: \"3o!\" looks like more cells",
	"x = 3, y = three\n3o!":            `1:12: y must be a whole number`,
	"x = 1, y = 1, rule = B3/S9\no!":   `1:22: rule "B3/S9"`,
	"x = 1, y = 1, rule = Nope\no!":    "no rule has this name",
	"**bo$2bo$3o!**":                   "1:1: among b and o",
	header36 + "bo$...$3o!":            "2:4: among b and o",
	"#Life 1.05\n#P 0 0\n *\n  *\n***": "4:3: this row and the first are indented differently",
	"#Life 1.05\n#P 0 0\n.*\n###":      "a comment or a row",
	"# Glider\n#\n.#.\n..#\n###":       "both comments and live cells",
	"#.#\n.O.":                         "both comments and live cells",
	"######\n.#.\n..#\n###":            "a border or live cells",
	"oXo\nooX\nXXX":                    "both o and X",
	"[M2]\n*$\nwords here\n4 1 0 0 0":  "looks like more cells",
	header36 + "rule = B2/S\no!":       "second rule",
	"x = 1, y = 1, rule = /2/256\nyP!": "highest is 255",
	"x = 1, y = 1, rule = /2/256\np!":  "must be followed by a letter",
	"#CXRLE Pos=1\n" + header36 + "o!": "not a position",
	"#CXRLE Gen=-1\n" + header36 + "!": "not a generation",
	"x = 1, y = 1, rule = Own\nB!\n" + ownRule + "1,2": "8:1: a transition needs",
	".O\n..0\nOOO":                      `2:3: "0" is not a cell`,
	".O?\n..O\nOOO":                     `1:3: "?"`,
	".$.\n..O\nOOO":                     "rows of a picture or",
	".O\n  O\nOOO":                      "2:3: this row and the last are indented differently",
	".O\n. O\nOOO":                      "both dots and spaces",
	"O\tO\nOOO":                         "a tab could",
	".O\n\nsome words\nOOO":             "4:1: \"OOO\" looks like more cells",
	"#Life 1.05\n#P 1\n*":               "2:4: expected two whole numbers",
	"#Life 1.06\n1 2 3":                 "two whole numbers",
	"#Life 1.06\n1 9999999999999999999": "too far out",
	"[M2]\n4 1 0 0 0":                   "2:3: node 1 refers to node 1, which does not come before it",
	"[M2]\n*$\n5 1 0 0 0":               "node 1 has level 3",
	"[M2]\n*********$":                  "outside its leaf",
	"[M2]\n99999 0 0 0 0":               "level must be",
	"[M2]\n1 0 0 0 2":                   "state 2",
	"[M2]\n4 0 0 0":                     "expected a level and four nodes",
	"#MCell\n#GAME Margolus\n#RULE M0":  "only Life, Generations",
	"#MCell\n#BOARD big":                "size of a board",
	"xs5_33":                            "says that it has 5 cells",
	"xp2_7y":                            "middle of a gap",
	"yl144_1_16_afb5f3db909e60548f086e22ee3353ac": "holds no cells",
	gzipped(header36 + "3o!")[:30]:                "gzip data is damaged",
	zipped("a.rle", "o!", "b/c.mc", "[M2]"):       "holds 2 patterns; pick one:\n  f/a.rle\n  f/b/c.mc",
	zipped("a.lua", ""):                           "holds no pattern",
	zipped("a.rle", "x = 1, y = 1\n?"):            "f/a.rle:2:1:",
	"\xff\xfeo\x00!":                              "middle of a character",
	header36 + "99999999999999999999999b!":        "count is too large",
	header36 + "999999999999999o!":                "memory limit",
	header36 + "200000000o!":                      "out of all proportion",
}

func TestRefusals(t *testing.T) {
	for file, want := range refusals {
		p, err := Loader{}.Read(t.Context(), "f", strings.NewReader(file))
		if _, ok := errors.AsType[*Error](err); !ok || !strings.HasPrefix(err.Error(), "f") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %+v, %v; want an error with %q", file, p, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	small := Loader{MaxMemory: 1 << 20}
	for name, file := range map[string]string{
		"one long line":   header36 + strings.Repeat("b", 2<<20),
		"scattered cells": header36 + strings.Repeat("o99b\n", 10_000),
		"scattered rows":  header36 + strings.Repeat("o64$\n", 10_000),
		"comments":        strings.Repeat("#C on and on\n", 100_000),
		"comments after":  header36 + "o!\n" + strings.Repeat("on and on\n", 100_000),
		"leaves":          "[M2]\n*$\n4 1 0 0 0\n5 2 0 0 0\n" + strings.Repeat("6 3 0 0 0\n", 10_000),
	} {
		if _, err := small.Read(t.Context(), name, strings.NewReader(file)); !errors.Is(err, budget.ErrExceeded) {
			t.Errorf("%s: got %v, want the memory limit", name, err)
		}
	}
	bomb := gzipped(header36) + strings.Repeat(gzipped(strings.Repeat(strings.Repeat("b", 999)+"\n", 1000)), 2000)
	if _, err := Parse(bomb); err == nil || !strings.Contains(err.Error(), "unpacks to more") {
		t.Errorf("a gzip of 2 GB: got %v", err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (Loader{}).Read(cancelled, "", strings.NewReader("o!")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
}

func TestOpenFindsMembersAndRules(t *testing.T) {
	folder, needsOwn := t.TempDir(), "x = 1, y = 1, rule = Own\nC!"
	for name, content := range map[string]string{
		"all.zip":  zipped("Patterns/a.rle", needsOwn, "b.cells", "OO", "Rules/Own.rule", ownRule),
		"Own.rule": strings.Replace(ownRule, "30", "4", 1), "near.rle": needsOwn,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for path, states := range map[string]int{"all.zip/Patterns/a.rle": 30, "all.zip/a.rle": 30, "all.zip/b.cells": 2, "near.rle": 4} {
		if p, err := Open(filepath.Join(folder, path)); err != nil || p.Rule.States() != states {
			t.Errorf("%s: got %v, %v; want %d states", path, p, err, states)
		}
	}
	for _, path := range []string{"all.zip", "all.zip/c.rle", "near.rle/a.rle", "none.rle", "."} {
		if p, err := Open(filepath.Join(folder, path)); err == nil {
			t.Errorf("%s: got %v", path, p)
		}
	}
}

func TestAnotherRuleOrBoard(t *testing.T) {
	torus, _ := grid.Parse("T8,8")
	onTorus := Loader{Board: func(grid.Grid) (grid.Grid, error) { return torus, nil }}
	for _, c := range []struct {
		loader     Loader
		file, want string
		warnings   int
	}{
		{onTorus, "OOO", "B3/S23:T8,8 -1,0 111", 0},
		{onTorus, "#CXRLE Pos=1,3\n" + header36 + "3o!", "B36/S23:T8,8 1,3 111", 0},
		{onTorus, "#CXRLE Pos=2,3\n" + header36 + "3o!", "B36/S23:T8,8 -1,0 111", 1},
		{Loader{Rule: rule.MustParse("Seeds")}, "x = 1, y = 1, rule = JvN29\no!", "B2/S 0,0 1", 0},
		{Loader{Rule: rule.MustParse("Seeds")}, "x = 1, y = 1, rule = Life:T5,5\no!", "B2/S 0,0 1", 1},
	} {
		p, err := c.loader.Read(t.Context(), "", strings.NewReader(c.file))
		if err != nil || summary(p) != c.want || len(p.Warnings) != c.warnings {
			t.Errorf("%q: got %+v, %v; want %s", c.file, p, err, c.want)
		}
	}
}

// fuzz checks that whatever is read can be written, and read again the same.
func fuzz(f *testing.F, start string) {
	for _, files := range []map[string]string{clean, readings, refusals} {
		for _, file := range slices.Sorted(maps.Keys(files)) {
			if rest, ok := strings.CutPrefix(file, start); ok && len(file) < 1000 {
				f.Add(rest)
			}
		}
	}
	f.Fuzz(func(t *testing.T, rest string) {
		p, err := Loader{MaxMemory: 4 << 20}.Read(t.Context(), "", strings.NewReader(start+rest))
		if _, ok := errors.AsType[*Error](err); err != nil && !ok {
			t.Fatalf("%v is not an *Error", err)
		}
		if err == nil && p.Cells.Population().BitLen() < 14 && p.Cells.tree().Flat() && !strings.Contains(start+rest, ".rule") {
			checkRoundTrip(t, p, RLE)
		}
	})
}

func FuzzAnything(f *testing.F)  { fuzz(f, "") }
func FuzzRLE(f *testing.F)       { fuzz(f, "x = ") }
func FuzzPlaintext(f *testing.F) { fuzz(f, ".") }
func FuzzLif(f *testing.F)       { fuzz(f, "#Life 1.0") }
func FuzzMacrocell(f *testing.F) { fuzz(f, "[M2]") }
func FuzzMCell(f *testing.F)     { fuzz(f, "#MCell") }
func FuzzApgcode(f *testing.F)   { fuzz(f, "xs") }
func FuzzZip(f *testing.F)       { fuzz(f, zipSignature) }
