package pattern

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lifelab.example/life/grid"
	"lifelab.example/life/rule"
)

// An array is a board as a student's program holds it.
type array [][]uint8

// rows prints each row's cells with their marks, between a start and an end.
func (a array) rows(dead, live, separator, start, end string) (rows []string) {
	for _, cells := range a {
		var marks []string
		for _, state := range cells {
			marks = append(marks, []string{dead, live}[state])
		}
		rows = append(rows, start+strings.Join(marks, separator)+end)
	}
	return rows
}

func (a array) plain(dead, live, separator string) string {
	return lines(a.rows(dead, live, separator, "", "")...)
}

func (a array) framed(dead, live, separator, side, top string) string {
	rows := a.rows(dead, live, separator, side, side)
	edge := strings.Repeat(top, len([]rune(rows[0])))
	return lines(edge) + lines(rows...) + lines(edge)
}

// numbered prints a heading of column numbers, and each row after its number.
func (a array) numbered(first int, corner, label, cell, dead, live string) string {
	text := corner
	for x := range a[0] {
		text += fmt.Sprintf(cell, fmt.Sprint(first+x))
	}
	for y, row := range a.rows(fmt.Sprintf(cell, dead), fmt.Sprintf(cell, live), "", "", "") {
		text += "\n" + fmt.Sprintf(label, first+y) + row
	}
	return text + "\n"
}

// listed prints each live cell, whose arguments are x and then y.
func (a array) listed(format string) (cells []string) {
	for y, row := range a {
		for x, state := range row {
			if state == 1 {
				cells = append(cells, fmt.Sprintf(format, x, y))
			}
		}
	}
	return cells
}

func lines(each ...string) string { return strings.Join(each, "\n") + "\n" }

func trimmed(text string) string {
	var rows []string
	for row := range strings.Lines(text) {
		rows = append(rows, strings.TrimRight(row, " \n"))
	}
	return lines(rows...)
}

// styles are the ways in which programs print a whole board. Those named "list" are read with the order row,col.
var styles = map[string]func(array) string{
	"packed":          func(a array) string { return a.plain("0", "1", "") },
	"spaced":          func(a array) string { return a.plain("0", "1", " ") },
	"a space after":   func(a array) string { return a.plain("0 ", "1 ", "") },
	"wide fields":     func(a array) string { return a.plain("  0", "  1", "") },
	"double spaced":   func(a array) string { return strings.ReplaceAll(a.plain("0", "1", " "), "\n", "\n\n") },
	"commas":          func(a array) string { return a.plain("0", "1", ",") },
	"a comma after":   func(a array) string { return a.plain("0, ", "1, ", "") },
	"semicolons":      func(a array) string { return a.plain("0", "1", ";") },
	"tabs":            func(a array) string { return a.plain("0", "1", "\t") },
	"bars":            func(a array) string { return a.plain("0", "1", "|") },
	"quoted fields":   func(a array) string { return a.plain(`"0"`, `"1"`, ",") },
	"empty fields":    func(a array) string { return a.plain("", "x", ",") },
	"empty fields, 1": func(a array) string { return a.plain("", "1", ",") },
	"pasted cells":    func(a array) string { return "Sheet 1\n" + a.plain("", "1", "\t") },
	"pasted marks":    func(a array) string { return "Sheet 1\n" + a.plain("", "X", "\t") },
	"Java":            func(a array) string { return "[" + strings.Join(a.rows(" ", "*", ", ", "[", "]"), ", ") + "]\n" },
	"Java's source": func(a array) string {
		return "int[][] b = new int[][] {\n" + lines(a.rows("0", "1", ",", "  new int[] {", "}, /* [1] */")...) + "};\n"
	},
	"R": func(a array) string {
		return strings.NewReplacer("[,.]", "0", "[,#]", "1").Replace(a.numbered(1, "     ", "[%d,]", " [,%s]", ".", "#"))
	},
	"Rust": func(a array) string {
		return "let g = vec![\n" + lines(a.rows("0", "1", ",", " vec![", "],")...) + "];\n"
	},
	"commented": func(a array) string {
		return "b = [ # top\n" + lines(a.rows("None", "1", ",", " [", "], # 0: <--")...) + "]\n"
	},
	"MATLAB":          func(a array) string { return "A = [" + strings.Join(a.rows("0", "1", " ", "", ""), "; ") + "];\n" },
	"MATLAB's output": func(a array) string { return "A =\n\n" + a.plain("     0", "     1", "") },
	"flat C":          func(a array) string { return "int cells[] = {\n" + lines(a.rows("0", "1", ",", " ", ",")...) + "};\n" },
	"C's strings":     func(a array) string { return "char *b[] = {\n" + lines(a.rows(".", "O", "", ` "`, `",`)...) + "};\n" },
	"Markdown": func(a array) string {
		heading, rows, _ := strings.Cut(strings.ReplaceAll(a.numbered(0, "|   ", "| %d ", "| %s ", " ", "X"), "\n", "|\n"), "\n")
		return lines(heading, "|"+strings.Repeat("---|", len(a[0])+1)) + rows
	},
	"numbered, spaces": func(a array) string { return a.numbered(0, "  ", "%2d", "%3s", " ", "*") },
	"labelled rows":    func(a array) string { return strings.SplitN(a.numbered(0, "", "Row %d:", "%2s", "0", "1"), "\n", 2)[1] },
	"a frame of *":     func(a array) string { return a.framed(".", "O", "", "*", "*") },
	"savetxt's header": func(a array) string { return "# 3 3\n" + a.plain("0", "1", " ") },
	"Stanford's banner": func(a array) string {
		return lines("# A colony", "#", fmt.Sprint(len(a)), fmt.Sprint(len(a[0]))) + a.plain("-", "X", "")
	},
	"dots between lines": func(a array) string { return lines("=====") + a.plain(".", "O", "") + lines("=====") },
	"savetxt":            func(a array) string { return a.plain("0.000000000000000000e+00", "1.000000000000000000e+00", " ") },
	"decimal commas":     func(a array) string { return a.plain("0,0", "1,0", ";") },
	"0 and 255":          func(a array) string { return a.plain("0", "255", " ") },
	"true and false":     func(a array) string { return a.plain("false", "true", " ") },
	"spreadsheet":        func(a array) string { return a.plain("FALSE", "TRUE", ",") },
	"T and F":            func(a array) string { return a.plain("F", "T", " ") },
	"pandas":             func(a array) string { return a.numbered(0, "", "%d", ",%s", "0", "1") },
	"a data frame":       func(a array) string { return a.numbered(0, "  ", "%-2d", "%3s", "0", "1") },
	"numbered":           func(a array) string { return a.numbered(1, "   ", "%2d:", "%3s", ".", "#") },
	"numbered, bars":     func(a array) string { return a.numbered(0, "    ", "%2d |", "%3s", "-", "X") },
	"NumPy":              func(a array) string { return "[" + strings.Join(a.rows("0", "1", " ", "[", "]"), "\n ") + "]\n" },
	"NumPy's floats":     func(a array) string { return "[" + strings.Join(a.rows("0.", "1.", " ", "[", "]"), "\n ") + "]\n" },
	"NumPy's bools": func(a array) string {
		return "[" + strings.Join(a.rows("False", " True", " ", "[", "]"), "\n ") + "]\n"
	},
	"NumPy's repr": func(a array) string {
		return "array([" + strings.Join(a.rows("0", "1", ", ", "[", "]"), ",\n       ") + "], dtype=int8)\n"
	},
	"Python":          func(a array) string { return "x = [" + strings.Join(a.rows("0", "1", ", ", "[", "]"), ", ") + "]\n" },
	"Python's spaces": func(a array) string { return "[" + strings.Join(a.rows("' '", "'*'", ", ", "[", "]"), ",\n ") + "]\n" },
	"printed lists":   func(a array) string { return lines(a.rows("False", "True", ", ", "[", "]")...) },
	"strings":         func(a array) string { return "[" + strings.Join(a.rows(".", "#", "", `"`, `"`), ", ") + "]\n" },
	"strings, tall":   func(a array) string { return "board = [\n" + lines(a.rows(".", "#", "", `    "`, `",`)...) + "]\n" },
	"JSON, tall": func(a array) string {
		return "{\n \"size\": [9, 9],\n \"cells\": [\n" + strings.Join(a.rows("   0", "   1", ",\n", "  [\n", "\n  ]"), ",\n") + "\n ]\n}\n"
	},
	"C": func(a array) string {
		return "int b[9][9] = {\n" + lines(a.rows("0", "1", ",", "  {", "}, // a row")...) + "};\n"
	},
	"dots":            func(a array) string { return a.plain(".", "O", "") },
	"dots, spaced":    func(a array) string { return a.plain(".", "*", " ") },
	"dots and hashes": func(a array) string { return a.plain(".", "#", "") },
	"dots and ones":   func(a array) string { return a.plain(".", "1", "") },
	"dashes":          func(a array) string { return a.plain("-", "X", "") },
	"dashes, spaced":  func(a array) string { return a.plain("-", "*", " ") },
	"underscores":     func(a array) string { return a.plain("_", "#", "") },
	"b and o":         func(a array) string { return a.plain("b", "o", "") },
	"blocks":          func(a array) string { return a.plain("░", "█", "") },
	"squares":         func(a array) string { return a.plain("□", "■", " ") },
	"emoji":           func(a array) string { return a.plain("⬜\ufe0f", "🟩", "") },
	"boxes":           func(a array) string { return a.plain("[ ]", "[X]", "") },
	"a table": func(a array) string {
		return strings.ReplaceAll("\n"+lines(a.rows(" ", "O", " | ", "| ", " |")...), "\n", "\n+"+strings.Repeat("---+", len(a[0]))+"\n")
	},
	"a frame":          func(a array) string { return a.framed(".", "O", "", "|", "-") },
	"a drawn frame":    func(a array) string { return a.framed(" ", "●", " ", "│", "─") },
	"a frame of #":     func(a array) string { return a.framed(".", "o", "", "#", "#") },
	"dashes, framed":   func(a array) string { return a.framed("-", "X", "", "|", "=") },
	"between rules":    func(a array) string { return lines("==========") + a.plain("0", "1", " ") + lines("==========") },
	"spaces":           func(a array) string { return "Generation 0\n" + a.plain(" ", "@", "") },
	"as seeded prints": func(a array) string { return "Generation 0\n" + a.plain(" ", "*", " ") + "Press enter to continue: " },
	"seeded, trimmed": func(a array) string {
		return "Generation 0\n" + trimmed(a.plain(" ", "*", " ")) + "Press enter to continue:"
	},
	"Stanford": func(a array) string {
		return lines("# A colony", "# of cells", fmt.Sprint(len(a)), fmt.Sprint(len(a[0]))) + a.plain("-", "X", "") + "\n# The end\n"
	},
	"a size, digits":  func(a array) string { return fmt.Sprintln(len(a), len(a[0])) + a.plain("0", "1", " ") },
	"a size, packed":  func(a array) string { return fmt.Sprintf("%d\n%d\n", len(a[0]), len(a)) + a.plain("0", "1", "") },
	"a size, picture": func(a array) string { return fmt.Sprintf("%dx%d\n", len(a[0]), len(a)) + a.plain(".", "*", "") },
	"a title":         func(a array) string { return "My board\n--------\n\n" + a.plain("0", "1", "") + "That is all.\n" },
	"Lexicon": func(a array) string {
		return ":thing: (p1) Found in\n   1971.\n" + lines(a.rows(".", "*", "", "\t", "")...) + "   See {other}.\n"
	},
	"PBM": func(a array) string {
		return fmt.Sprintf("P1\n# made by hand\n%d %d\n", len(a[0]), len(a)) + a.plain("0", "1", "")
	},
	"named columns":   func(a array) string { return "row,col\n" + lines(a.listed("%[2]d,%[1]d")...) },
	"named, reversed": func(a array) string { return "\"Column\";\"Row\";\"Alive\"\n" + lines(a.listed("%d;%d;1")...) },
	"named in JSON":   func(a array) string { return "[" + strings.Join(a.listed(`{"col": %d, "row": %d}`), ", ") + "]" },
	"list":            func(a array) string { return lines(a.listed("%[2]d %[1]d")...) },
	"list of tuples":  func(a array) string { return "[" + strings.Join(a.listed("(%[2]d, %[1]d)"), ", ") + "]\n" },
	"list, closed":    func(a array) string { return lines(a.listed("%[2]d %[1]d")...) + "-1 -1\n" },
	"list, counted":   func(a array) string { return fmt.Sprintln(len(a.listed("%d%d"))) + lines(a.listed("%[2]d %[1]d")...) },
	"list, sized": func(a array) string {
		return fmt.Sprintf("%d\n%d\n", len(a), len(a[0])) + lines(a.listed("%[2]d,%[1]d")...)
	},
	"classic's input": func(a array) string {
		return fmt.Sprintln(len(a.listed("%d%d"))) + lines(a.listed("%[2]d %[1]d")...) + "3\nNo\n"
	},
}

// randomArray has two neighbours in a row, and so differs from a spaced picture, and a dead cell between live ones.
func randomArray(t *rapid.T) array {
	width, height := rapid.IntRange(4, 14).Draw(t, "width"), rapid.IntRange(3, 12).Draw(t, "height")
	a := make(array, height)
	for y := range a {
		fill := rapid.SampledFrom([][]uint8{{0}, {0, 0, 0, 1}, {0, 1}, {1}}).Draw(t, "fill")
		a[y] = rapid.SliceOfN(rapid.SampledFrom(fill), width, width).Draw(t, "row")
	}
	copy(a[rapid.IntRange(0, height-1).Draw(t, "y")][rapid.IntRange(0, width-4).Draw(t, "x"):], []uint8{1, 1, 0, 1})
	return a
}

// onBoard returns a loader for a board with dead edges.
func onBoard(width, height int) Loader {
	return Loader{Board: func(grid.Grid) (grid.Grid, error) { return grid.New(grid.Dead, int64(width), int64(height)) }}
}

func arrayOf(p *Pattern) (a array) {
	width, height := p.Rule.Grid().Size()
	corner := p.Rule.Grid().Corner()
	states := p.Cells.Draw(grid.Viewport{X: big.NewInt(corner.X), Y: big.NewInt(corner.Y), Width: int(width), Height: int(height)})
	return slices.Collect(slices.Chunk(states, int(width)))
}

func TestEveryStyleReadsBackInItsPlace(t *testing.T) {
	for name, print := range styles {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			a := randomArray(t)
			saving := rapid.SampledFrom([]string{"as it is", "CRLF", "CR", "BOM", "Ctrl-Z", "UTF-16LE", "gzip"}).Draw(t, "saving")
			pasting := rapid.SampledFrom([]string{"as it is", "markdown", "forum tags"}).Draw(t, "pasting")
			loader := onBoard(len(a[0]), len(a))
			if strings.HasPrefix(name, "list") {
				loader.Reading.Pairs = RowColumn
			}
			file := print(a)
			if !strings.HasPrefix(name, "spaces") && !strings.HasPrefix(name, "pasted") { // their last row may be blank
				file = savings[saving](pastings[pasting](file))
			}
			p, err := loader.Read(t.Context(), "", strings.NewReader(file))
			if err != nil {
				t.Fatalf("%v\n%s", err, print(a))
			}
			if got := arrayOf(p); fmt.Sprint(got) != fmt.Sprint(a) || p.Cells.Population().Int64() != int64(len(a.listed("%d%d"))) {
				t.Fatalf("%s\ngives %s%q", print(a), got.plain(".", "O", ""), p.Warnings)
			}
		}))
	}
}

func TestWholeBoardsReadBack(t *testing.T) {
	for _, f := range []Format{Text, CSV, JSON, NPY, PBM} {
		t.Run(formats[f].name, rapid.MakeCheck(func(t *rapid.T) {
			side := rapid.OneOf(rapid.IntRange(1, 5), rapid.IntRange(1, 80))
			width, height, states := side.Draw(t, "width"), side.Draw(t, "height"), rapid.SampledFrom([]int{2, 2, 3, 4, 12, 256}).Draw(t, "states")
			loader := onBoard(width, height)
			loader.Rule = rule.MustParse(fmt.Sprint("/2/", states))
			if !formats[f].manyStates {
				states = 2
			}
			if width == 2 {
				loader.Reading.ReadAs = AsGrid
			}
			board, _ := loader.Board(grid.Grid{})
			var cells Builder
			for i, state := range rapid.SliceOfN(rapid.Uint8Range(0, uint8(states-1)), width*height, width*height).Draw(t, "cells") {
				cells.Set(board.Corner().X+int64(i%width), board.Corner().Y+int64(i/width), state)
			}
			want := &Pattern{Cells: cells.Cells(), Rule: loader.Rule.WithGrid(board)}
			var file bytes.Buffer
			if err := Write(&file, want, f); err != nil {
				t.Fatal(err)
			}
			got, err := loader.Read(t.Context(), "", bytes.NewReader(file.Bytes()))
			if err != nil || summary(got) != summary(want) || got.Warnings != nil {
				t.Fatalf("%s gives %+v, %v", &file, got, err)
			}
		}))
	}
}

func TestWholeBoardsAsWritten(t *testing.T) {
	p, _ := Parse("#CXRLE Pos=0,-1\nx = 1, y = 1, rule = Life:P3,2\no!")
	for f, want := range map[Format]string{
		Text: "0 1 0\n0 0 0\n", CSV: "0,1,0\n0,0,0\n", JSON: "[[0, 1, 0],\n [0, 0, 0]]\n", PBM: "P1\n3 2\n0 1 0\n0 0 0\n",
		NPY: fmt.Sprintf("\x93NUMPY\x01\x00\x76\x00%-117s\n\x00\x01\x00\x00\x00\x00", "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 3), }"),
	} {
		var got strings.Builder
		if err := Write(&got, p, f); err != nil || got.String() != want {
			t.Errorf("got %q, %v; want %q", &got, err, want)
		}
	}
}

func npy(descr, order, shape, data string) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", descr, order, shape)
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header + data
}

// pngOf draws rows of digits, which index the colours, with so many pixels to a cell.
func pngOf(rows string, scale int, colours ...color.Color) string {
	cells := strings.Fields(rows)
	picture := image.NewNRGBA(image.Rect(0, 0, scale*len(cells[0]), scale*len(cells)))
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			picture.Set(x, y, colours[cells[y/scale][x/scale]-'0'])
		}
	}
	var file strings.Builder
	_ = png.Encode(&file, picture)
	return file.String()
}

// Each case gives a summary without its rule, and part of every warning; or part of an error, after "!".
var boardCases = []struct {
	file    string
	reading Reading
	want    string
	warns   []string
}{
	{"* * *", Reading{}, "0,0 111", []string{"--spacing 1"}},
	{"* * *", Reading{Spacing: 1}, "0,0 10101", nil},
	{"* * *", Reading{Spacing: 2}, "0,0 111", nil},
	{"*\n*", Reading{}, "0,0 1/1", nil},
	{"*  *", Reading{}, "0,0 1001", nil},
	{"*  *\n   *", Reading{Spacing: 3}, "0,0 11/01", nil},
	{"* *\n *", Reading{Spacing: 2}, "!2:2: with 2 characters to a cell", nil},
	{"  ██\n    ██\n██████", Reading{}, "0,0 010/001/111", []string{"doubled"}},
	{"░░██░░\n░░░░██\n██████", Reading{}, "0,0 010/001/111", []string{"doubled"}},
	{"██\n██", Reading{}, "0,0 11/11", nil},
	{"  []\n    []\n[][][]", Reading{Spacing: 2}, "0,0 010/001/111", nil},
	{"  🟩\n    🟩\n🟩🟩🟩", Reading{}, "0,0 010/001/111", nil},
	{" 0\n  0\n000", Reading{}, "0,0 010/001/111", nil},
	{" 1\n  1\n111", Reading{}, "0,0 010/001/111", nil},
	{"000\n000", Reading{}, "empty", nil},
	{"OO\n--\nOO", Reading{}, "0,0 11/00/11", nil},
	{"⬜⬛⬜⬜\n⬜⬜⬜⬜", Reading{}, "1,0 1", []string{"⬛ was read as alive and ⬜ as dead; --live ⬜"}},
	{"⬛⬜⬛⬛\n⬛⬛⬛⬛", Reading{}, "1,0 1", []string{"--live ⬛"}},
	{"⬛⬜\n⬛⬛", Reading{Live: "⬛"}, "0,0 10/11", nil},
	{"oXo\nooX\nXXX", Reading{}, "!--live o or --live X", nil},
	{"oXo\nooX\nXXX", Reading{Live: "X"}, "0,0 010/001/111", nil},
	{"0 1 1\n1 1 1", Reading{Live: "0"}, "0,0 1", nil},
	{"-X-\nXX-", Reading{Live: "O"}, "!--live names \"O\"", nil},
	{"0100\n0x10\n0110", Reading{}, "!2:2: \"x\" is not a cell", nil},
	{"true false true\nfalse ture false", Reading{}, "!2:7: \"ture\" is not one cell", nil},
	{"🟩⬛🟩\n⬛🟩⬛\n🟩🟥⬛", Reading{}, "!3:2: \"🟥\" is not a cell", nil},
	{"0,1,0\n0,2,1\n1,1,1", Reading{}, "!2:3: 2 is not a cell: the rule has only states 0 to 1", nil},
	{"0,1,0\n0,0.5,1\n1,1,1", Reading{}, "!0.5 is not a cell", nil},
	{"0 1 0\n0 0 1 1\n1 1 1 0", Reading{}, "0,0 0100/0011/1110", []string{"line 1, column 1: this row has 3 cells, and the longest has 4"}},
	{"010\n010\n010\n\n000\n111\n000", Reading{}, "1,0 1/1/1", []string{"line 5, column 1: another pattern"}},
	{"-X-\n-X-\nNext:\n---\nXXX", Reading{}, "1,0 1/1", []string{"line 4, column 1: another pattern"}},
	{"010\n010\n===\n000\n111", Reading{}, "1,0 1/1", []string{"line 4, column 1: another pattern"}},
	{"7 7\n.O\nOO", Reading{}, "0,0 01/11", []string{"not the size of the board below, 2x2"}},
	{"[[0 1 ... 0]\n [1 1 ... 0]]", Reading{}, "!NumPy has left out", nil},
	{"[[0 1 0]\n ...\n [1 1 0]]", Reading{}, "!NumPy has left out", nil},
	{"[[0, 1, 0], [1, 1]]", Reading{}, "!this row has 2 cells, and the first has 3", nil},
	{"[[0, 1, 0], [1, 1, 0], [1,", Reading{}, "!cut short", nil},
	{"[[[0, 1, 1]], [[1, 0, 1]]]", Reading{}, "1,0 11", []string{"another pattern"}},
	{`{"rule": "B36/S23", "grid": [[0, 1, 1]]}`, Reading{}, "1,0 11", []string{"mentions a rule"}},
	{`[{"x": -1, "y": 5}, {"y": 5, "x": 0}]`, Reading{}, "-1,5 11", nil},
	{"[[ X 4 Y 2 ]]\n.O\nOO", Reading{}, "0,0 01/11", nil},
	{"Found at (3, 4), (5, 6) in a soup\n.O\nOO", Reading{}, "0,0 01/11", []string{"passed over"}},
	{"0 1\n1 1\n0 1", Reading{}, "0,0 01/11/01", nil},
	{"0 1\n1 1\n0 1", Reading{ReadAs: AsPositions}, "0,1 11", []string{"--pairs"}},
	{"0 1\n1 1", Reading{}, "0,1 11", []string{"--read-as grid", "--pairs"}},
	{"0 1\n1 1", Reading{ReadAs: AsGrid}, "0,0 01/11", nil},
	{"1 2\n1 3", Reading{}, "1,2 1/1", []string{"--pairs row,col"}},
	{"1 2\n1 3", Reading{Pairs: XY}, "1,2 1/1", nil},
	{"1 2\n1 3", Reading{Pairs: RowColumn}, "2,1 11", nil},
	{"y x\n1 2\n1 3", Reading{Pairs: XY}, "2,1 11", nil},
	{",x,y\n0,5,2\n1,6,2", Reading{}, "5,2 11", nil},
	{"x,y,alive\n5,2,1\n6,2,0", Reading{}, "5,2 1", nil},
	{"generation,population\n1,2\n2,5", Reading{}, "!other things than x and y", nil},
	{"x,y,Remarks\n5,2,a b\n6,2,\n,,", Reading{}, "5,2 11", []string{`passed over the column "remarks"`}},
	{"x,y\nNaN,4\n3,3", Reading{}, `!2:1: expected whole numbers under "x,y"`, nil},
	{"row col alive\n0 1 2 True\n1 1 3 False", Reading{}, "2,1 1", nil},
	{"NaN,0,0,0\n0,1,1,0\n0,1,1,0", Reading{}, `!1:1: "NaN" is not one cell`, nil},
	{"#DIV/0!,0,0,0\n0,1,1,0\n0,1,1,0", Reading{}, `!1:1: "#DIV/0!" is not one cell`, nil},
	{"0E+00,1,1\n1E+00,0,0\n,,\n,,", Reading{}, "0,0 011/100", nil},
	{"0,1,0\n\n0,0,1\n1,1,1", Reading{}, "0,0 010/001/111", []string{"passed over this blank line"}},
	{"Cells at (0,0), (0,1)\nO\nO", Reading{}, "0,0 1/1", []string{"passed over"}},
	{"!Name: a\n!\n.OOO\n\n-- \nBob", Reading{}, "1,0 111", nil},
	{":a: text\n\t.O\n\n\tOO", Reading{}, "0,0 01/00/11", nil},
	{"*  *\n   *", Reading{}, "0,0 1001/0001", []string{"--spacing 3"}},
	{"oXo\nXXo", Reading{Live: "x"}, "0,0 01/11", nil},
	{"P1 1 1 1", Reading{Live: "X"}, "!dark or light", nil},
	{`[{"x":1,"y":0,"alive":true},{"x":2,"y":0,"alive":false}]`, Reading{}, "1,0 1", nil},
	{`[{"x":1,"y":0},{"x":"a","y":0}]`, Reading{}, "!expected a cell's coordinates", nil},
	{"| x | y |\n|---|---|\n| 1 | 2 |", Reading{}, "1,2 1", nil},
	{"|\n **\n**", Reading{}, "0,0 011/110", []string{"passed over"}},
	{"9,9\n1,2\n2,2", Reading{Pairs: XY}, "1,2 11", []string{"9 9, was read as the board's size"}},
	{"4,4\n1,2\n2,2", Reading{ReadAs: AsLife106}, "1,2 1100/0000/0001", nil},
	{"2 2\n1 1\n0 0", Reading{Pairs: XY}, "0,0 100/010/001", []string{"could be the board's size"}},
	{"2 2\n1 1\n0 0", Reading{Pairs: XY, ReadAs: AsPositions}, "0,0 10/01", nil},
	{"3 3\n2\n1 1\n2 2", Reading{Pairs: XY}, "1,1 10/01", nil},
	{"9 9 2\n1 1\n2 2", Reading{Pairs: XY}, "1,1 10/01", nil},
	{"1.\n\nI\n.O\nOO", Reading{}, "0,0 01/11", []string{"passed over"}},
	{"1 1\n0 0\n-1 -1", Reading{}, "-1,-1 100/010/001", []string{"was read as a cell", "--pairs"}},
	{"5\n1 2\n2 2", Reading{Pairs: XY}, "1,2 11", []string{"passed over the number 5"}},
	{"1 2\n3 4\n5 6\n7 8 9", Reading{}, "!4:1: expected two whole numbers", nil},
	{"1\n10 12\n3\n", Reading{}, "12,10 1", []string{"life classic"}},
	{"Please Enter the number of initial cells: 2\nThe position of cell is 1 2\nThe position of cell is 1 3\nHow many generations do you want to display?  3\n",
		Reading{}, "2,1 11", []string{"life classic"}},
	{"! a glider\n5k10h@!\n.O\n2.O\n3O", Reading{}, "0,0 010/001/111", nil},
	{"! far apart\nO11.O\n\n2O", Reading{}, "0,0 1000000000001/0000000000000/1100000000000", nil},
	{"#Life 1.05\n#P 1 1\n0 0\n1 0", Reading{}, "1,1 11", nil},
	{"x = -3, y = -1, colour = 255 0 0, gen_0 = 4\n3o!", Reading{}, "0,0 111", []string{"colour", "gen_0"}},
	{"x = 3, y = 1\n3o2!", Reading{}, "0,0 111", []string{"passed over the count"}},
	{"#P\n**\n#I :block 4 0", Reading{}, "0,0 11", []string{"Xlife include"}},
	{"#I think so\n#P\n**", Reading{}, "0,0 11", nil},
	{"#I gun.l 4 0", Reading{}, "!only Xlife's includes", nil},
	{"#MCell\n#DIV #SYSTEM,act=1\n#DIV #NOISE,act=1\n#DIV #BHOLE,act=0\n#L A", Reading{}, "0,0 1", []string{"#DIV NOISE"}},
	{"#MCell\n#DIV #SYSTEM,act=0\n#DIV #NOISE,act=1\n#L A", Reading{}, "0,0 1", nil},
	{"x = 1, y = 1, rule = hex_life\no!", Reading{}, "0,0 1", []string{"B3o/S234mp6H"}},
	{"P4 oscillator\nx = 3, y = 1\n3o!", Reading{}, "0,0 111", nil},
	{"P4\n# c\n9 2\n\x40\x80\xc0\x00", Reading{}, "0,0 010000001/110000000", nil},
	{"P4\n9 2\n\x40\x80\xc0", Reading{}, "!cut short", nil},
	{"P1 2 2 01\n10", Reading{Live: "light"}, "0,0 10/01", nil},
	{"P1\n2 2\n0 1\n1", Reading{}, "!cut short in row 2 of 2", nil},
	{"P1\n2 1\n0 1 1", Reading{}, "!more pixels", nil},
	{npy("|b1", "True", "(2, 3)", "\x01\x00\x01\x00\x01\x01"), Reading{}, "0,0 111/001", nil},
	{npy(">i2", "False", "(1, 3)", "\x00\x01\x00\x00\x00\x01"), Reading{}, "0,0 101", nil},
	{npy("<f4", "False", "(1, 1)", "\x00\x00\x80\x3f"), Reading{}, "0,0 1", nil},
	{npy("|i1", "False", "(2, 2)", "\x05\x06\x05\x07"), Reading{Pairs: RowColumn}, "6,5 11", nil},
	{npy("|i1", "False", "(1, 3)", "\x00\xff\x00"), Reading{}, "!the item [0, 1] is -1", nil},
	{npy("|u1", "False", "(1, 3)", "\x00"), Reading{}, "!cut short", nil},
	{npy("|u1", "False", "(2, 2, 2)", ""), Reading{}, "!two dimensions", nil},
	{npy("|O", "False", "(2, 2)", ""), Reading{}, "!booleans or numbers", nil},
	{npy("|u1", "False", "(999999999, 999999999)", ""), Reading{}, "!memory", nil},
	{pngOf("0100 0010", 1, color.White, color.Black), Reading{}, "1,0 10/01", []string{"the dark pixels were read as alive; --live light"}},
	{pngOf("0100 0010", 1, color.Black, color.White), Reading{}, "1,0 10/01", []string{"the light pixels"}},
	{pngOf("01 11", 1, color.Black, color.White), Reading{Live: "light"}, "0,0 01/11", nil},
	{pngOf("01 11", 1, color.Transparent, color.White), Reading{}, "0,0 01/11", nil},
	{pngOf("01", 3, color.White, color.Black), Reading{Live: "dark"}, "3,0 111/111/111", []string{"less than 3 pixels across"}},
	{pngOf("012", 1, color.White, color.Black, color.Gray{0x80}), Reading{}, "!(2, 0) is of a third colour", nil},
}

func TestBoardCases(t *testing.T) {
	for _, c := range boardCases {
		p, err := Loader{Reading: c.reading}.Read(t.Context(), "", strings.NewReader(c.file))
		if fault, isFault := strings.CutPrefix(c.want, "!"); isFault || err != nil {
			if message := strings.NewReplacer("line ", "", ", column ", ":").Replace(fmt.Sprint(err)); !isFault || !strings.Contains(message, fault) {
				t.Errorf("%q: got %v, want %s", c.file, err, c.want)
			}
			continue
		}
		_, got, _ := strings.Cut(summary(p), " ")
		if got != c.want || !slices.EqualFunc(p.Warnings, c.warns, strings.Contains) {
			t.Errorf("%q: got %s, %q; want %s, %q", c.file, got, p.Warnings, c.want, c.warns)
		}
	}
}

func TestOnlyAPictureAsLargeAsTheBoardKeepsItsPlace(t *testing.T) {
	for file, want := range map[string]string{
		"O...\n....\n....":          "-2,-1 1",
		"O...\n\n.":                 "-2,-1 1",
		"O..\n...\n...":             "0,0 1",
		"O...\n....":                "0,0 1",
		"3 4\nO":                    "-2,-1 1",
		"Title\n\n  O \n\n":         "0,0 1, warned",
		"Title\n    \n O  \n\n":     "-1,0 1, warned",
		"OO\nO\nO":                  "-1,-1 11/10/10, warned",
		"x,y\n0,0":                  "0,0 1, warned",
		"x,y\n-1,0":                 "-1,0 1",
		"  *    \n  *    \n  *    ": "-1,-1 1/1/1",
		"      *\n      *\n      *": "1,-1 1/1/1",
		"    *\n    *\n    *":       "0,-1 1/1/1, warned",
		"| | | | |\n|--|--|--|--|\n|X| | | |\n| | | | |\n| | | | |": "-2,-1 1",
		"row,col\n0,0": "-2,-1 1",
	} {
		p, err := onBoard(4, 3).Read(t.Context(), "", strings.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		_, got, _ := strings.Cut(summary(p), " ")
		if p.Warnings != nil {
			got += ", warned"
		}
		if got != want {
			t.Errorf("%q: got %s, %q; want %s", file, got, p.Warnings, want)
		}
	}
}

func FuzzBoards(f *testing.F) {
	for _, print := range styles {
		f.Add(print(array{{0, 1, 0}, {0, 0, 1}, {1, 1, 1}}), "", uint8(0))
	}
	for _, c := range boardCases {
		f.Add(c.file, c.reading.Live, uint8(c.reading.Spacing))
	}
	f.Fuzz(func(t *testing.T, file, live string, spacing uint8) {
		loader := onBoard(3, 3)
		loader.MaxMemory, loader.Reading = 16<<20, Reading{Live: live, Spacing: int(spacing)}
		p, err := loader.Read(t.Context(), "", strings.NewReader(file))
		if err == nil && int(p.Cells.tree().MaxState()) >= p.Rule.States() {
			t.Errorf("a cell is in a state that %v does not have", p.Rule)
		}
	})
}
