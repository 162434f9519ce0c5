package sheet

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/engine/oracle"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

const glider, rPentomino = "bo$2bo$3o!", "b2o$2o$bo!"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(rle, ruleText string) *pattern.Pattern {
	p := must(pattern.Parse(rle))
	p.Rule = rule.MustParse(ruleText)
	return p
}

func soup(width, height int64) pattern.Soup {
	return pattern.Soup{Width: width, Height: height, Density: 0.35, Seed: 7}
}

// simulate returns what a plain simulation makes of a sheet's start. On the plane it
// runs with ample room round the grid, and fails if a cell outside the grid comes alive.
func simulate(t *testing.T, s *Sheet, law oracle.Rule) (generations [][]uint8) {
	t.Helper()
	room := 0
	if s.Rule.Grid().Edges() == grid.Open {
		room = 2 * len(s.Generations)
	}
	board := oracle.Board{Wraps: s.Rule.Grid().Edges() == grid.Torus}
	for range s.Height + 2*room {
		board.Cells = append(board.Cells, make([]uint8, s.Width+2*room))
	}
	for i, state := range s.Generations[0] {
		board.Cells[room+i/s.Width][room+i%s.Width] = state
	}
	for generation := range s.Generations {
		var cells []uint8
		for y, row := range board.Cells {
			for x, state := range row {
				if room <= x && x < room+s.Width && room <= y && y < room+s.Height {
					cells = append(cells, state)
				} else if state != 0 {
					t.Fatalf("generation %d leaves the grid", generation)
				}
			}
		}
		generations = append(generations, cells)
		board = board.Step(law)
	}
	return generations
}

func TestTheGridHoldsEveryGenerationOnThePlane(t *testing.T) {
	far := parse(glider, "Life")
	far.Cells = far.Cells.Translate(new(big.Int).Lsh(big.NewInt(1), 100), big.NewInt(-5))
	for _, c := range []struct {
		start                      *pattern.Pattern
		generations, width, height int
	}{
		{parse(glider, "Life"), 4, 6, 6},
		{far, 4, 6, 6},
		{parse(glider, "Life"), 148, MaxSide, MaxSide}, // no room is left for a border
		{parse("3o!", "Life"), 2, 5, 5},                // only the middle generation is tall
		{parse("o!", "Life"), 2, 3, 3},
		{parse(".........\n.........\n...OOO...\n.........\n.........\n", "Life"), 1, 9, 5}, // as it was drawn
	} {
		s := must(New(t.Context(), c.start, c.generations))
		if s.Width != c.width || s.Height != c.height {
			t.Errorf("the grid is %dx%d, want %dx%d", s.Width, s.Height, c.width, c.height)
		}
		if len(s.Generations) != 1+c.generations || !slices.EqualFunc(s.Generations, simulate(t, s, oracle.Life), slices.Equal) {
			t.Errorf("%d generations differ from the simulation", c.generations)
		}
	}
}

func TestWhatCannotBeWorkedByHandIsRefused(t *testing.T) {
	for _, c := range []struct {
		rle, rule   string
		generations int
		want        string
	}{
		{glider, "Life", 149, "ask for -g 148 or fewer"},
		{"40o!", "Gnarl", 1, "cells a side; give a board with --size"},
		{"41o!", "Life", 1, "the start is 41 by 1 cells"},
		{glider, "Life:T41,8", 1, "give a smaller --size"},
		{glider, "Life:K8*,8", 1, "cannot show a Klein bottle"},
		{glider, "Life:T8+1,8", 1, "cannot show a shifted torus"},
		{glider, "Life:T0,8", 1, "cannot show an endless strip"},
		{glider, "AntiLife", 1, "without B0"},
		{glider, "R1,C2,S2-3,B4,NL", 1, "triangles"},
		{"x = 0, y = 0\n!", "Life", 1, "no live cell"},
	} {
		if _, err := New(t.Context(), parse(c.rle, c.rule), c.generations); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s under %s: %v; want %q", c.rle, c.rule, err, c.want)
		}
	}
}

func TestRandomStartsAreLivelyDifferentAndRepeatable(t *testing.T) {
	for _, ruleText := range []string{"Life:P5,5", "Life:T5,5", "Life"} {
		r := rule.MustParse(ruleText)
		sheets := must(Random(t.Context(), r, soup(5, 5), 4, 200))
		starts, codes := map[string]bool{}, map[string]bool{}
		for _, s := range sheets {
			starts[string(s.Generations[0])] = true
			codes[s.Code()] = true
			generations := simulate(t, s, oracle.Life)
			for i, cells := range generations {
				isSame := func(earlier []uint8) bool { return slices.Equal(earlier, cells) }
				if !slices.Contains(cells, 1) || slices.ContainsFunc(generations[:i], isSame) {
					t.Fatalf("%s: generation %d is empty, or has been seen before", ruleText, i)
				}
			}
		}
		if len(starts) != 200 || len(codes) != 200 {
			t.Errorf("%s: %d starts and %d codes among 200 sheets", ruleText, len(starts), len(codes))
		}
		if fewer := must(Random(t.Context(), r, soup(5, 5), 4, 3)); fewer[2].Code() != sheets[2].Code() {
			t.Errorf("%s: the third sheet depends on the number of copies", ruleText)
		}
	}
}

func TestRandomSaysWhyItFindsNoStart(t *testing.T) {
	for _, c := range []struct {
		rule                string
		side                int64
		generations, copies int
		want                string
	}{
		{"Life:P3,3", 3, 1, 500, "larger --size, or fewer --copies"},
		{"B/S:P8,8", 8, 3, 1, "died or repeated itself at once"},
		{"Replicator", 30, 8, 1, "spread too far"},
		{"Life", 1_000_000, 1, 1, "give a smaller --size"},
	} {
		if _, err := Random(t.Context(), rule.MustParse(c.rule), soup(c.side, c.side), c.generations, c.copies); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v; want %q", c.rule, err, c.want)
		}
	}
}

func TestTheInstructionsFitTheRuleAndTheEdges(t *testing.T) {
	const otherCounts = "With any other count"
	for _, c := range []struct {
		rule, has, lacks string
		warns            bool
	}{
		{"Life:P8,8", "born when 3 of them are alive. A live cell survives when 2 or 3 of them are alive. " + otherCounts, "wraps", false},
		{"Life:P8,8", "outside the grid count as dead", "endless", false},
		{"Life:T8,8", "the top row is next to the bottom row", "outside", false},
		{"B2/S34H", "endless plane", "eight nearest", false},
		{"Star Wars", "write the state in the others", otherCounts, false},
		{"WireWorld", "A head becomes a tail", otherCounts, false},
		{"R2,C0,S2-4,B3,NN", otherCounts, "eight", false},
		{"R1,C0,S2-4,B3,NW121202121", "as many times as the picture says", "nearest", false},
		{"tlife", "Letters after a count", otherCounts, true},
		{"W30", "three cells above", otherCounts, true},
	} {
		s := must(New(t.Context(), parse(glider, c.rule), 1))
		lines, _ := s.instructionLines()
		var words string
		for _, line := range lines {
			words += line.text + " "
		}
		if !strings.Contains(words, c.has) || strings.Contains(words, c.lacks) {
			t.Errorf("%s: want %q and not %q in: %s", c.rule, c.has, c.lacks, words)
		}
		if warnings := must(NewDocument([]*Sheet{s}, Options{})).Warnings; (warnings != nil) != c.warns {
			t.Errorf("%s: the warnings are %q", c.rule, warnings)
		}
	}
}

func TestGridsStayOnThePageAndApart(t *testing.T) {
	longRule := "R7,C0,S1,"
	for count := 3; count < 224; count += 2 {
		longRule += strconv.Itoa(count) + ","
	}
	for _, r := range []*rule.Rule{rule.Life(), rule.MustParse(longRule + "B3")} {
		for _, size := range [][2]int{{1, 1}, {3, 3}, {8, 8}, {13, 17}, {30, 30}, {MaxSide, 1}, {1, MaxSide}, {MaxSide, MaxSide}} {
			for _, grids := range []int{2, 5, 30} {
				checkLayout(t, &Sheet{Rule: r, Width: size[0], Height: size[1], Generations: make([][]uint8, grids)})
			}
		}
	}
}

func checkLayout(t *testing.T, s *Sheet) {
	t.Helper()
	const slack = 1e-3
	_, top := s.instructionLines()
	next := 0
	for _, pg := range s.layOut(1) {
		var right, bottom float64 // of the grid before
		for _, g := range pg.grids {
			isApart := g.x-numbersWidth > right || g.y-captionHeight > bottom
			right, bottom = g.x+g.cell*float64(s.Width), g.y+g.cell*float64(s.Height)
			isInside := g.x-numbersWidth > -slack && max(right, g.x+heading.width(caption(g.generation))) < areaWidth+slack &&
				g.y-captionHeight > top+legendHeight-slack && bottom < areaHeight-footHeight+slack
			if !isApart || !isInside || g.generation != next || g.cell < minCell-slack {
				t.Fatalf("%.10s, %dx%d, page %d: %+v is out of place", s.Rule, s.Width, s.Height, pg.number, g)
			}
			next++
		}
		top = headHeight
	}
	if next != len(s.Generations) {
		t.Fatalf("%dx%d: %d grids of %d are placed", s.Width, s.Height, next, len(s.Generations))
	}
}
