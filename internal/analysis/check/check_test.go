package check_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/check"
	"lifelab.example/life/internal/engine/oracle"
	"lifelab.example/life/rule"
)

// A stepper is a student's way to get the next board. These are built on the oracle, and share nothing with the package.
type stepper func(check.Board) check.Board

func under(r oracle.Rule, wraps bool) stepper {
	return func(b check.Board) check.Board { return oracle.Board{Cells: b, Wraps: wraps}.Step(r).Cells }
}

var right = under(oracle.Life, false)

// cellByCell makes a copy of the board, and sets each of its cells in reading order.
func cellByCell(state func(old, next check.Board, y, x int) uint8) stepper {
	return func(b check.Board) check.Board {
		next := check.NewBoard(len(b[0]), len(b))
		for y := range b {
			copy(next[y], b[y])
		}
		for y := range b {
			for x := range b[y] {
				next[y][x] = state(b, next, y, x)
			}
		}
		return next
	}
}

func lifeAt(b check.Board, y, x int) uint8 {
	return oracle.Life(func(dx, dy int) uint8 { return oracle.Board{Cells: b}.At(y+dy, x+dx) })
}

var inPlace = cellByCell(func(_, next check.Board, y, x int) uint8 { return lifeAt(next, y, x) })

var mistaken = map[check.Cause]stepper{
	check.InPlace: inPlace,
	check.Wraps:   under(oracle.Life, true),
	check.RowWraps: cellByCell(func(b, _ check.Board, y, x int) uint8 {
		flat := oracle.Board{Cells: [][]uint8{slices.Concat(b...)}}
		return oracle.Life(func(dx, dy int) uint8 { return flat.At(0, (y+dy)*len(b[0])+x+dx) })
	}),
	check.CountsItself: under(oracle.Counting(append([][2]int{{0, 0}}, oracle.Moore...), []int{3}, []int{2, 3}), false),
	check.FrozenEdges: cellByCell(func(b, _ check.Board, y, x int) uint8 {
		if x == 0 || y == 0 || x == len(b[0])-1 || y == len(b)-1 {
			return b[y][x]
		}
		return lifeAt(b, y, x)
	}),
	check.OtherRule:  under(oracle.Counting(oracle.Moore, []int{3}, []int{2, 3, 4}), false),
	check.Transposed: cellByCell(func(b, _ check.Board, y, x int) uint8 { return lifeAt(b, x, y) }),
	check.Skips:      func(b check.Board) check.Board { return right(right(b)) },
}

func (step stepper) from(first check.Board, boards int) []check.Board {
	run := []check.Board{first}
	for len(run) < boards {
		run = append(run, step(run[len(run)-1]))
	}
	return run
}

// soup fills a square of a board at random.
func soup(random *rand.Rand, columns, rows, side int) check.Board {
	b := check.NewBoard(columns, rows)
	left, top := random.IntN(max(columns-side, 0)+1), random.IntN(max(rows-side, 0)+1)
	for y := top; y < min(top+side, rows); y++ {
		for x := left; x < min(left+side, columns); x++ {
			b[y][x] = uint8(random.IntN(2))
		}
	}
	return b
}

// drawn returns a square board with a picture, whose rows are parted by spaces, at a place.
func drawn(side, row, column int, picture string) check.Board {
	b := check.NewBoard(side, side)
	for y, cells := range strings.Fields(picture) {
		for x, c := range cells {
			if c == '#' {
				b[row+y][column+x] = 1
			}
		}
	}
	return b
}

const glider = ".#. ..# ###"

func judge(t testing.TB, output string, o check.Options) check.Result {
	t.Helper()
	result, err := check.Judge(t.Context(), strings.NewReader(output), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// sizes returns the options with a board's size, and without.
func sizes(b check.Board) []check.Options {
	return []check.Options{{Columns: len(b[0]), Rows: len(b)}, {}}
}

func TestARightProgramIsRightInEveryStyle(t *testing.T) {
	for _, s := range styles {
		t.Run(s.name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			firsts := []check.Board{drawn(10, 5, 5, glider), drawn(30, 10, 10, "### .#."), drawn(10, 0, 3, "###"), drawn(10, 4, 0, "# # #"), drawn(10, 4, 4, "## ##"), drawn(10, 3, 3, "#.. .#. ..#")}
			for range 3 {
				firsts = append(firsts, soup(random, 10, 10, 10), soup(random, 12, 8, 12), soup(random, 20, 20, 6), soup(random, 6, 6, 6))
			}
			for i, first := range firsts {
				output := s.print(right.from(first, []int{8, 3, 5, 12, 2}[i%5]))
				for _, o := range sizes(first) {
					got := judge(t, output, o)
					if s.name == "border of dead cells" && o.Rows == 0 && len(first)%5 != 0 && got.Fault != nil && strings.Contains(got.Sentence, "only a border") {
						continue // it prints just what frozen edges do
					}
					mayBeUnreadable := s.hides && i != 6 || o.Rows == 0 && strings.Contains(s.name, "back to back")
					if got.Outcome == check.Wrong || got.Outcome != check.Right && !mayBeUnreadable {
						t.Fatalf("board %d, with %d rows given, is %s: %s\n%s", i, o.Rows, got.Outcome, got.Sentence, output)
					}
				}
			}
		})
	}
}

// firstWrong returns the generation, row and column of the first cell that does not follow.
func firstWrong(boards []check.Board) [3]int {
	for g := 1; g < len(boards); g++ {
		for y, cells := range right(boards[g-1]) {
			for x, cell := range cells {
				if cell != boards[g][y][x] {
					return [3]int{g, y, x}
				}
			}
		}
	}
	return [3]int{}
}

func TestEachMistakeIsNamedInEveryStyle(t *testing.T) {
	for _, s := range styles {
		t.Run(s.name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(3, 4))
			first := soup(random, 10, 10, 10)
			for cause, step := range mistaken {
				boards := step.from(first, 5)
				output := s.print(boards)
				for _, o := range sizes(first) {
					got := judge(t, output, o)
					if got.Outcome != check.Wrong || got.Cause != cause {
						t.Fatalf("%s, with %d rows given, is %s: %s\n%s", cause, o.Rows, got.Outcome, got.Sentence, output)
					}
					if at := [3]int{got.Generation, got.Row, got.Column}; at != firstWrong(boards) && o.Rows > 0 {
						t.Fatalf("%s is first wrong at %v, not %v\n%s", cause, firstWrong(boards), at, output)
					}
				}
			}
		})
	}
}

func TestOneWrongCellIsFoundAndGivenNoCause(t *testing.T) {
	for _, s := range styles {
		t.Run(s.name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(5, 6))
			for range 6 {
				boards := right.from(soup(random, 10, 10, 10), 3)
				want := [3]int{2, random.IntN(10), random.IntN(10)}
				boards[2][want[1]][want[2]] ^= 1
				output := s.print(append(boards[:2], right.from(boards[2], 3)...))
				got := judge(t, output, check.Options{Columns: 10, Rows: 10})
				if got.Outcome == check.Unreadable && s.name == "no empty rows" { // where its first board has one
					continue
				}
				if got.Outcome != check.Wrong || got.Cause != check.Unknown || [3]int{got.Generation, got.Row, got.Column} != want && !s.hides {
					t.Fatalf("with a wrong cell at %v it is %s: %s\n%s", want, got.Outcome, got.Sentence, output)
				}
			}
		})
	}
}

func TestVerdicts(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	dense, other := soup(random, 10, 10, 10), soup(random, 10, 10, 10)
	good := right.from(dense, 6)
	blinker := drawn(10, 4, 3, "###")
	empty := check.NewBoard(10, 10)
	full := drawn(6, 0, 0, strings.Repeat("###### ", 6))
	ten := check.Options{Columns: 10, Rows: 10}
	games := func(show func([]check.Board) string, second stepper) string {
		return show(good[:3]) + "Do you want to do it again?(Yes/No) Yes\n" + show(second.from(other, 3))
	}
	var window []check.Board
	for _, b := range right.from(drawn(40, 20, 20, ".## ##. .#."), 30) {
		var part check.Board
		for _, cells := range b[18:26] {
			part = append(part, cells[18:26])
		}
		window = append(window, part)
	}
	for _, c := range []struct {
		name, output string
		options      check.Options
		outcome      check.Outcome
		says         string
	}{
		{"nothing", "", ten, check.Unreadable, "no output"},
		{"prose", "Traceback (most recent call last):\n  File \"life.py\", line 3\n    ^^^^^\nIndexError\n", ten, check.Unreadable, ""},
		{"a program's source", "/*\n * Life\n *\n */\nint main() {\n  {\n  }\n}\n\nvoid f() {\n  {\n  }\n}\n", check.Options{}, check.Unreadable, ""},
		{"one board", dots.titled()(good[:1]), check.Options{}, check.Unreadable, "Only one board"},
		{"one tall board", dots.titled()([]check.Board{soup(random, 10, 20, 20)}), check.Options{}, check.Unreadable, "Only one board"},
		{"one board of spaces", stars.trimmed().titled()(good[:1]), check.Options{}, check.Unreadable, "Only one board"},
		{"another size", dots.titled()(good), check.Options{Columns: 30, Rows: 30}, check.Unreadable, "10x10, and not 30x30"},
		{"another size, trimmed", stars.trimmed().titled()(good), check.Options{Columns: 30, Rows: 30}, check.Unreadable, "30x30"},
		{"two games", games(stars.titled(), right), ten, check.Right, "in 2 games"},
		{"two games with no titles", games(dots.in("", "BOARD\n"), right), check.Options{}, check.Right, "in 2 games"},
		{"two games with titles below", games(dots.in("", "BOARDStep NUMBER\n"), right), ten, check.Right, "in 2 games"},
		{"two games in Spanish", dots.in("Semilla: 1\n", "BOARD\n")(good) + dots.in("Semilla: 2\n", "BOARD\n")(right.from(other, 3)), ten, check.Right, "in 2 games"},
		{"a wrong second game", games(stars.titled(), inPlace), ten, check.Wrong, "Generation 1 of game 2"},
		{"cut in a row", strings.TrimSuffix(dots.titled()(good)[:len(dots.titled()(good))-40], "\n"), ten, check.Right, "cut short"},
		{"cut among trimmed rows", stars.trimmed().titled()(good[:3]) + "Generation 3\n" + stars.trimmed()(good[3])[0] + "\n", ten, check.Right, ""},
		{"every fifth, and says so", dots.in("Generation 0\n", "BOARD")(good[:1]) + dots.in("Generation 5\n", "BOARD")(good[5:]), ten, check.Right, "on purpose"},
		{"a small board moves", dots.titled()([]check.Board{drawn(5, 1, 1, "## ##"), drawn(5, 1, 2, "## ##")}), check.Options{}, check.Wrong, "Generation 1"},
		{"a block dies", ats.titled()([]check.Board{drawn(10, 2, 2, "## ##"), empty}), check.Options{}, check.Wrong, "Generation 1"},
		{"a spaced blinker dies", stars.titled()([]check.Board{blinker, empty}), ten, check.Wrong, "Generation 1"},
		{"cells that only look spaced die", ats.titled()([]check.Board{drawn(10, 4, 2, "#.#.#"), empty}), ten, check.Right, "Every character"},
		{"a banner of the live mark", "*    * ****\n*    * *\n**** * ****\n\n" + marks(" ", "*", "").titled()(good), check.Options{}, check.Right, "banner"},
		{"a full board", marks(".", "#", " ").titled()(right.from(drawn(5, 0, 0, "##### ##### ##### ##### #####"), 3)), check.Options{}, check.Right, "3 boards"},
		{"only the dead letter is left", marks("O", "X", "").titled()(right.from(drawn(10, 2, 2, "##"), 2)), ten, check.Right, "X was read as a live cell"},
		{"a picture file", "\x89PNG\r\n\x1a\n\x00\x01\x02\x03\x10", ten, check.Unreadable, "not text"},
		{"no end", strings.Repeat(dots.titled()(right.from(blinker, 2)), 1000), ten, check.Right, "only its start"},
		{"one generation missed", dots.titled()(slices.Delete(slices.Clone(good), 3, 4)), ten, check.Wrong, "more than one step"},
		{"never changes", dots.titled()([]check.Board{dense, dense, dense}), ten, check.Wrong, "did not change"},
		{"stops changing", dots.titled()(append(good[:3:3], good[2])), ten, check.Wrong, "Generation 3"},
		{"dies too soon", ats.trimmed().titled()([]check.Board{blinker, empty, empty}), ten, check.Wrong, "Generation 1"},
		{"no births", ats.trimmed().titled()([]check.Board{drawn(30, 10, 10, "###"), drawn(30, 10, 11, "#")}), check.Options{}, check.Wrong, "is not born"},
		{"drifts down", ats.titled()([]check.Board{blinker, drawn(10, 4, 4, "# # #"), drawn(10, 6, 3, "###")}), ten, check.Wrong, "None of the usual"},
		{"several fit", dots.titled()(mistaken[check.Wraps].from(drawn(10, 0, 3, "###"), 3)), ten, check.Wrong, "wraps round"},
		{"a skipped blinker", dots.titled()(mistaken[check.Skips].from(blinker, 3)), ten, check.Wrong, "or skips, which would"},
		{"two mistakes", dots.titled()(cellByCell(func(_, b check.Board, y, x int) uint8 {
			return oracle.Life(func(dx, dy int) uint8 { return oracle.Board{Cells: b, Wraps: true}.At(y+dy, x+dx) })
		}).from(dense, 4)), ten, check.Wrong, "and also wraps"},
		{"no diagonals", dots.titled()(under(oracle.Counting([][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}, []int{3}, []int{2, 3}), false).from(dense, 4)), ten, check.Wrong, "B3/S23V"},
		{"frozen, with the size given", dots.titled()(mistaken[check.FrozenEdges].from(drawn(10, 5, 5, glider), 12)), ten, check.Wrong, "outer ring"},
		{"frozen or a border", dots.titled()(mistaken[check.FrozenEdges].from(drawn(10, 5, 5, glider), 12)), check.Options{}, check.Wrong, "only a border, round a board of 8x8"},
		{"a border round a round size", dots.bordered().titled()(good), check.Options{}, check.Right, "never updated; --size settles"},
		{"all alive", dots.titled()(slices.Repeat([]check.Board{drawn(4, 0, 0, "#### #### #### ####")}, 3)), check.Options{}, check.Unreadable, ""},
		{"small letters are alive", marks("X", "x", "").titled()(good), ten, check.Right, "The mark x was"},
		{"interrupted in a row", dots.titled()(good)[:len(dots.titled()(good))-40] + "^CTraceback (most recent call last):\n  File \"l.py\", line 3\nKeyboardInterrupt\n", check.Options{}, check.Right, "cut short"},
		{"after five turns", dots.in("Start:\n", "BOARD")(good[:1]) + dots.in("After 5 turns:\n", "BOARD")(good[5:]), ten, check.Right, "on purpose"},
		{"time in twos", dots.in("Time 0\n", "BOARD")(good[:1]) + dots.in("Time 2\n", "BOARD")(good[2:3]), ten, check.Right, "on purpose"},
		{"the time taken is no title", dots.in("Time: 0 ms\n", "BOARD")(good[:1]) + dots.in("Time: 2 ms\n", "BOARD")(good[2:3]), ten, check.Wrong, "more than one step"},
		{"a countdown", dots.in("Step 2\n", "BOARD")(good[:1]) + dots.in("Step 1\n", "BOARD")(good[3:4]), ten, check.Wrong, "more than one step"},
		{"an empty board first", dots.in("Empty:\n", "BOARD")([]check.Board{empty}) + "Cells? 3\n" + dots.titled()(good), ten, check.Right, ""},
		{"cells from nothing", dots.titled()([]check.Board{empty, blinker}), ten, check.Wrong, "Generation 1"},
		{"two named patterns", dots.in("Soup\n", "BOARD\n")(good[:3]) + dots.in("Blinker\n", "BOARD\n")(right.from(blinker, 3)), ten, check.Right, "Each heading"},
		{"a wrong board under a heading", dots.in("Soup\n", "BOARD\n")(good[:3]) + dots.in("The end\n", "BOARD\n")([]check.Board{blinker}), ten, check.Wrong, "Generation 3"},
		{"titles beside spaces", regexp.MustCompile(`(Generation \d)\n(.*)`).ReplaceAllString(stars.titled()(good), "$2   $1"), ten, check.Right, "6 boards"},
		{"a full board of emoji", marks("💀", "😀", "").titled()(right.from(full, 4)), check.Options{}, check.Right, ""},
		{"a full board after many blank lines", stars.in("", strings.Repeat("\n", 50)+"BOARD")(right.from(full, 4)), check.Options{}, check.Right, ""},
		{"five settled boards are not read as two", ats.trimmed().in("", "BOARD\n")(slices.Concat([]check.Board{drawn(10, 1, 2, "##.....# #......."), drawn(10, 1, 2, "##..... ##....#")},
			right.from(drawn(10, 1, 2, "## ##"), 3))), check.Options{}, check.Unreadable, "--size"},
		{"no first step", dots.titled()(slices.Concat(good[:1], good)), ten, check.Wrong, "Generation 1"},
		{"two gaps are left out", stars.without(3).titled()(right.from(drawn(10, 0, 0, "###..#...# #.#....... .......... ...###..#. ....#...## #........# .......... .###...##. ..#.....#. #...##...."), 4)), ten, check.Right, "left out"},
		{"settled boards are not read in pairs", ats.trimmed().in("", "BOARD\n")(slices.Concat([]check.Board{drawn(10, 1, 2, "##.....# #......."), drawn(10, 1, 2, "##..... ##....#")},
			right.from(drawn(10, 1, 2, "## ##"), 3), []check.Board{drawn(10, 1, 2, "## ##")})), check.Options{}, check.Unreadable, "--size"},
		{"a torus", stars.trimmed().titled()(mistaken[check.Wraps].from(dense, 5)), check.Options{Edges: new(grid.Torus)}, check.Right, ""},
		{"no torus", dots.titled()(good), check.Options{Edges: new(grid.Torus)}, check.Wrong, "past the edges for dead"},
		{"a window", dots.titled()(window), check.Options{Edges: new(grid.Open)}, check.Right, ""},
		{"no window", dots.titled()(right.from(window[0], 30)), check.Options{Edges: new(grid.Open)}, check.Wrong, "Generation 11"},
		{"HighLife", dots.titled()(under(oracle.Counting(oracle.Moore, []int{3, 6}, []int{2, 3}), false).from(dense, 5)), check.Options{Rule: rule.MustParse("B36/S23")}, check.Right, ""},
		{"no HighLife", dots.titled()(good), check.Options{Rule: rule.MustParse("B36/S23")}, check.Wrong, "follows the rule B3/S23,"},
		{"only the glider's box", "Gen 0\n.#.\n..#\n###\nGen 1\n#.#\n.##\n.#.\nGen 2\n..#\n#.#\n.##\n", check.Options{}, check.Right, "in doubt"},
		{"the cell is explained", dots.titled()([]check.Board{blinker, drawn(10, 4, 4, "# #")}), ten, check.Wrong,
			"row 3, column 4 is printed dead, but it was dead with 3 live neighbours, so it is born"},
	} {
		if got := judge(t, c.output, c.options); got.Outcome != c.outcome || !strings.Contains(got.Sentence, c.says) {
			t.Errorf("%s is %s: %s\nwant %s, with %q", c.name, got.Outcome, got.Sentence, c.outcome, c.says)
		}
	}
}

func FuzzJudge(f *testing.F) {
	boards := inPlace.from(drawn(6, 1, 1, glider), 3)
	for i, s := range styles {
		f.Add(s.print(boards), uint8(6*(i%2)))
	}
	f.Fuzz(func(t *testing.T, output string, side uint8) {
		got := judge(t, output, check.Options{Columns: int(side % 12), Rows: int(side % 12)})
		if got.Sentence == "" || (got.Outcome == check.Wrong) != (got.Fault != nil) {
			t.Fatalf("%+v", got)
		}
		if got.Fault != nil && got.Printed[got.Row][got.Column] == got.Expected[got.Row][got.Column] {
			t.Fatalf("the cell that is called wrong is right: %s", got.Sentence)
		}
	})
}

// Thirty outputs of twenty 30x30 boards each, in as many styles, of which most have a mistake.
func BenchmarkThirtyFiles(b *testing.B) {
	random := rand.New(rand.NewPCG(9, 10))
	steps := []stepper{right, right, inPlace, mistaken[check.Wraps], mistaken[check.OtherRule], mistaken[check.Skips]}
	var outputs []string
	for i := range 30 {
		outputs = append(outputs, styles[2*i%len(styles)].print(steps[i%len(steps)].from(soup(random, 30, 30, 30), 20)))
	}
	for _, side := range []int{30, 0} {
		b.Run(fmt.Sprint("size=", side), func(b *testing.B) {
			for b.Loop() {
				for _, output := range outputs {
					judge(b, output, check.Options{Columns: side, Rows: side})
				}
			}
		})
	}
}
