// Package exercise plays the two classroom exercises against a student's program, and has package check judge what it prints.
package exercise

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"lifelab.example/life/internal/analysis/check"
)

// An Exercise is a dialogue that a program must hold, and the cases to try it on.
type Exercise struct {
	Name string
	Side int // of its board, unless another size is given

	cases func(columns, rows int) []Case
	// last is typed after the keys. It must do no harm at a pause, or when the game is over.
	last string
}

// All are the exercises.
var All = []Exercise{
	{Name: "classic", Side: 30, cases: classicCases, last: "No"},
	{Name: "seeded", Side: 10, cases: seededCases, last: "y"},
}

// A Case is one run of a program.
type Case struct {
	Name    string
	Answers []string // the lines that are typed before the first board
	Typed   string   // the same in words, as in "the seed 7"

	boards int         // how many are judged
	given  check.Board // the first, unless the program chooses it
}

// A part is a picture, with its rows parted by spaces, at a place on the board.
type part struct {
	across, down float64 // 0 is against the left or the top edge, and 1 against the other
	picture      string
}

// classicStarts are chosen so that each usual mistake shows, and no start dies or stands still within its boards.
// The first is the plainest, and none is its own mirror image in the diagonal.
var classicStarts = []struct {
	name   string
	boards int
	parts  []part
}{
	{"middle", 5, []part{{0.6, 0.35, ".## ##. .#."}}},
	// It has a live and a dead cell with each number of neighbours.
	{"crowded", 4, []part{{0.4, 0.55, "###.###.. #.#####.. #######.. ##.###... ##.#....# .#......."}}},
	{"top and bottom", 4, []part{{0.3, 0, "### #.."}, {0.3, 1, "..#. ####"}}},
	{"left and right", 4, []part{{0, 0.4, "#.. ##. #.# .##"}, {1, 0.4, "..# .## ##. .#."}}},
	{"corners", 4, []part{{0, 0, ".## ##. ..#"}, {1, 0, "### ..#"}, {0, 1, "#.. #.. ###"}, {1, 1, "..# #.# .#."}}},
	{"glider", 7, []part{{0.96, 0.7, ".#. ..# ###"}}},
}

func classicCases(columns, rows int) (cases []Case) {
	for _, start := range classicStarts {
		c := Case{Name: start.name, boards: start.boards, given: check.NewBoard(columns, rows)}
		for _, p := range start.parts {
			for _, cell := range p.cells(columns, rows) {
				c.given[cell.Y][cell.X] = 1
			}
		}
		var positions []string
		for row, cells := range c.given {
			for column, state := range cells {
				if state == 1 {
					positions = append(positions, fmt.Sprint(row, " ", column))
				}
			}
		}
		c.Answers = slices.Concat([]string{fmt.Sprint(len(positions))}, positions, []string{fmt.Sprint(c.boards)})
		c.Typed = fmt.Sprintf("%d for the number of cells; their rows and columns, %s; and %d for the generations", len(positions), strings.Join(positions, ", "), c.boards)
		cases = append(cases, c)
	}
	return cases
}

// cells returns the part's live cells that are on a board of a size.
func (p part) cells(columns, rows int) (live []image.Point) {
	lines := strings.Fields(p.picture)
	corner := image.Pt(int(p.across*float64(columns-len(lines[0]))), int(p.down*float64(rows-len(lines))))
	for y, line := range lines {
		for x, mark := range line {
			if cell := corner.Add(image.Pt(x, y)); mark == '#' && cell.In(image.Rect(0, 0, columns, rows)) {
				live = append(live, cell)
			}
		}
	}
	return live
}

// seededCases has enough seeds for a mistake at the edges to show, even if a program's boards are sparse.
func seededCases(_, _ int) (cases []Case) {
	for _, seed := range []string{"1", "2", "3", "7", "42", "99", "123", "2024"} {
		cases = append(cases, Case{Name: "seed " + seed, Answers: []string{seed}, Typed: seed + " for the seed", boards: 5})
	}
	return cases
}
