package engine_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/engine/oracle"
)

// A testRule is one rule twice over: as text for the engines, and as a function for the oracle.
type testRule struct {
	text          string
	next          oracle.Rule
	states, reach int
}

func (r testRule) GoString() string { return r.text }

func counts(t *rapid.T, label string, first, last int) (list []int) {
	for n := first; n <= last; n++ {
		if rapid.Bool().Draw(t, fmt.Sprint(label, n)) {
			list = append(list, n)
		}
	}
	return list
}

func join(list []int, separator string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(list), "[]"), " ", separator)
}

func offsets(reach int, holds func(dx, dy int) bool) (list [][2]int) {
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			if (dx != 0 || dy != 0) && holds(dx, dy) {
				list = append(list, [2]int{dx, dy})
			}
		}
	}
	return list
}

var neighbourhoods = map[string][][2]int{
	"":  oracle.Moore,
	"V": offsets(1, func(dx, dy int) bool { return dx == 0 || dy == 0 }),
	"H": offsets(1, func(dx, dy int) bool { return dx != -dy }),
}

func fading(next oracle.Rule, states int) oracle.Rule {
	return func(look func(dx, dy int) uint8) uint8 {
		state := look(0, 0)
		if alive := next(look); alive == 1 || state == 0 {
			return alive
		}
		return uint8((int(state) + 1) % states)
	}
}

func totalistic(t *rapid.T, states int) testRule {
	suffix := rapid.SampledFrom([]string{"", "V", "H"}).Draw(t, "neighbourhood")
	neighbours, minBirth := neighbourhoods[suffix], 1
	if states == 2 && rapid.IntRange(0, 3).Draw(t, "may have B0") == 0 {
		minBirth = 0
	}
	birth, survival := counts(t, "B", minBirth, len(neighbours)), counts(t, "S", 0, len(neighbours))
	text := fmt.Sprintf("%s/%s/%d%s", join(survival, ""), join(birth, ""), states, suffix)
	return testRule{text, fading(oracle.Counting(neighbours, birth, survival), states), states, 1}
}

func arbitrary(t *rapid.T) testRule {
	random, bits := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "table"), 0)), make([]byte, 64)
	for i := range bits {
		bits[i] = byte(random.Uint32() & random.Uint32())
	}
	return testRule{"MAP" + base64.StdEncoding.EncodeToString(bits), func(look func(dx, dy int) uint8) uint8 {
		index := 0
		for place := range 9 {
			index = index<<1 | int(look(place%3-1, place/3-1))
		}
		return bits[index/8] >> (7 - index%8) & 1
	}, 2, 1}
}

func longRange(t *rapid.T) testRule {
	reach, states := rapid.IntRange(1, 4).Draw(t, "range"), rapid.SampledFrom([]int{2, 2, 5}).Draw(t, "states")
	shapes := map[string]func(dx, dy int) bool{
		"M": func(_, _ int) bool { return true },
		"N": func(dx, dy int) bool { return max(dx, -dx)+max(dy, -dy) <= reach },
		"3": func(dx, dy int) bool { return dx == 0 && dy < 0 || dy == 0 && dx < 0 || dx == dy && dx > 0 },
		"B": func(dx, dy int) bool { return (dx+dy)&1 == 1 },
	}
	shape := rapid.SampledFrom([]string{"M", "N", "3", "B"}).Draw(t, "shape")
	neighbours := offsets(reach, shapes[shape])
	birth, survival := counts(t, "B", min(states-2, 1), len(neighbours)), counts(t, "S", 0, len(neighbours))
	text := fmt.Sprintf("R%d,C%d,S%s,B%s,N%s", reach, states, join(survival, ","), join(birth, ","), shape)
	return testRule{text, fading(oracle.Counting(neighbours, birth, survival), states), states, reach}
}

var conway = testRule{"B3/S23", oracle.Life, 2, 1}

var twoStateRules = rapid.OneOf(rapid.Just(conway), rapid.Custom(func(t *rapid.T) testRule { return totalistic(t, 2) }), rapid.Custom(arbitrary))

var otherRules = rapid.OneOf(rapid.Custom(longRange), rapid.Custom(func(t *rapid.T) testRule {
	return totalistic(t, rapid.SampledFrom([]int{3, 4, 7, 256}).Draw(t, "states"))
}))

var side = rapid.OneOf(rapid.Int64Range(1, 9), rapid.Int64Range(10, 70), rapid.SampledFrom([]int64{63, 64, 65, 127, 128, 129, 200, 257, 330}))

func grids(shapes ...string) *rapid.Generator[grid.Grid] {
	return rapid.Custom(func(t *rapid.T) grid.Grid {
		width, height := side.Draw(t, "width"), side.Draw(t, "height")
		if width*height > 9000 {
			height = 1 + 9000/width
		}
		text := strings.NewReplacer("w", fmt.Sprint(width), "h", fmt.Sprint(height), "s", fmt.Sprint(min(width, 70))).
			Replace(rapid.SampledFrom(shapes).Draw(t, "shape"))
		g, err := grid.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		return g
	})
}

var (
	plainGrids   = []string{"Pw,h", "Tw,h"}
	twistedGrids = []string{"Tw+3,h", "Tw,h-2", "Kw*,h", "Kw,h*", "Kw*+1,h", "Cw,h", "Ss"}
	endlessGrids = []string{"", "Ts,0", "P0,s"}
)

// A reference holds, as the engines do, the cells that differ from the background.
type reference struct {
	testRule
	grid       grid.Grid
	cells      map[grid.Point]uint8
	generation int
}

// background returns the state of empty space in a generation.
func (r *reference) background(generation int) uint8 {
	after := func(state uint8) uint8 { return r.next(func(_, _ int) uint8 { return state }) }
	if after(0) == 1 && (after(1) == 1 || generation%2 == 1) {
		return 1
	}
	return 0
}

// step has the oracle step a board that holds all that can change, and a border to feed it.
func (r *reference) step() {
	now, next := r.background(r.generation), r.background(r.generation+1)
	r.generation++
	if len(r.cells) == 0 {
		return
	}
	border := int64(2 * r.reach)
	span := func(start, length int64, of func(grid.Point) int64) (int64, int64) {
		if length > 0 {
			return start - border, start + length + border
		}
		var all []int64
		for p := range r.cells {
			all = append(all, of(p))
		}
		return slices.Min(all) - border, slices.Max(all) + 1 + border
	}
	width, height := r.grid.Size()
	left, right := span(r.grid.Corner().X, width, func(p grid.Point) int64 { return p.X })
	top, bottom := span(r.grid.Corner().Y, height, func(p grid.Point) int64 { return p.Y })
	var board oracle.Board
	for y := top; y < bottom; y++ {
		var row []uint8
		for x := left; x < right; x++ {
			state := now
			if p, ok := r.grid.Wrap(grid.Point{X: x, Y: y}); ok {
				state ^= r.cells[p]
			}
			row = append(row, state)
		}
		board.Cells = append(board.Cells, row)
	}
	board = board.Step(r.next)
	r.cells = map[grid.Point]uint8{}
	for y := top + border/2; y < bottom-border/2; y++ {
		for x := left + border/2; x < right-border/2; x++ {
			if p, state := (grid.Point{X: x, Y: y}), board.Cells[y-top][x-left]^next; state != 0 && r.grid.Contains(p) {
				r.cells[p] = state
			}
		}
	}
}

// soup fills a bounded side whole, and a short stretch of an unbounded one.
func soup(t *rapid.T, g grid.Grid, states int) map[grid.Point]uint8 {
	stretch := func(start, length int64) (int64, int64) {
		if length > 0 {
			return start, length
		}
		return rapid.Int64Range(-100, 100).Draw(t, "start"), rapid.Int64Range(1, 70).Draw(t, "length")
	}
	width, height := g.Size()
	left, width := stretch(g.Corner().X, width)
	top, height := stretch(g.Corner().Y, height)
	density := rapid.SampledFrom([]float64{0.35, 0.5, 0.1, 0.01, 0.9}).Draw(t, "density")
	random, cells := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), map[grid.Point]uint8{}
	for i := range width * height {
		if random.Float64() < density {
			cells[grid.Point{X: left + i%width, Y: top + i/width}] = uint8(1 + random.IntN(2)*random.IntN(states-1))
		}
	}
	return cells
}
