package engine_test

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/engine/oracle"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// A placedRule is a testRule for the families in which a cell's rule depends on when and where it is.
type placedRule struct {
	text          string
	states, reach int
	at            func(generation, x, y int) oracle.Rule
}

func (r placedRule) GoString() string { return r.text }

func margolusRule(t *rapid.T) placedRule {
	table := func(flashes bool) (next [16]uint8, text string) {
		var numbers []int
		for block := range next {
			next[block] = uint8(rapid.IntRange(0, 15).Draw(t, "block"))
		}
		next[0] = 0
		if flashes {
			next[0], next[15] = 15, 0
		}
		for _, block := range next {
			numbers = append(numbers, int(block))
		}
		return next, "M" + join(numbers, ",")
	}
	form := rapid.SampledFrom([]string{"plain", "flashing", "alternating"}).Draw(t, "form")
	even, text := table(form == "flashing")
	tables := [2][16]uint8{even, even}
	if form == "alternating" {
		var second string
		tables[1], second = table(false)
		text += "|" + second
	}
	return placedRule{text, 2, 1, func(generation, x, y int) oracle.Rule { return oracle.Margolus(tables[generation&1], generation, x, y) }}
}

func triangularRule(t *rapid.T) placedRule {
	sides, opposite := [][2]int{{-1, 0}, {1, 0}, {0, -1}}, [][2]int{{-2, -1}, {2, -1}, {0, 1}}
	others := [][2]int{{-1, -1}, {1, -1}, {-2, 0}, {2, 0}, {-1, 1}, {1, 1}}
	groups := map[string][][][2]int{
		"L": {sides, opposite, others}, "LE": {sides}, "LV": {opposite, others}, "LI": {sides, opposite}, "LO": {others}, "LB": {sides, others}, "LR": {opposite},
	}
	suffix := rapid.SampledFrom([]string{"L", "LE", "LV", "LI", "LO", "LB", "LR"}).Draw(t, "neighbourhood")
	var neighbours [][2]int
	for _, group := range groups[suffix] {
		neighbours = append(neighbours, group...)
	}
	states, alternates := rapid.SampledFrom([]int{2, 2, 4}).Draw(t, "states"), rapid.Bool().Draw(t, "alternates")
	side := func() (oracle.Rule, string) {
		minBirth := 0
		if states > 2 || alternates {
			minBirth = 1
		}
		birth, survival := counts(t, "B", minBirth, len(neighbours)), counts(t, "S", 0, len(neighbours))
		digits := strings.NewReplacer("10", "x", "11", "y", "12", "z", ",", "").Replace
		text := fmt.Sprintf("%s/%s/%d%s", digits(join(survival, ",")), digits(join(birth, ",")), states, suffix)
		return fading(oracle.Counting(neighbours, birth, survival), states), text
	}
	even, text := side()
	odd := even
	if alternates {
		var second string
		odd, second = side()
		text += "|" + second
	}
	return placedRule{text, states, 2, func(generation, x, y int) oracle.Rule {
		return oracle.Triangular(oracle.Alternating(even, odd, generation), x, y)
	}}
}

func alternatingRule(t *rapid.T) placedRule {
	states, isRanged := rapid.SampledFrom([]int{2, 2, 3}).Draw(t, "states"), rapid.IntRange(0, 3).Draw(t, "ranged") == 0
	suffix := rapid.SampledFrom([]string{"", "V", "H"}).Draw(t, "neighbourhood")
	side := func() (oracle.Rule, string) {
		neighbours := neighbourhoods[suffix]
		if isRanged {
			neighbours = offsets(2, func(_, _ int) bool { return true })
		}
		birth, survival := counts(t, "B", 1, len(neighbours)), counts(t, "S", 0, len(neighbours))
		text := fmt.Sprintf("%s/%s/%d%s", join(survival, ""), join(birth, ""), states, suffix)
		if isRanged {
			text = fmt.Sprintf("R2,C%d,S%s,B%s", states, join(survival, ","), join(birth, ","))
		}
		return fading(oracle.Counting(neighbours, birth, survival), states), text
	}
	even, first := side()
	odd, second := side()
	if isRanged {
		even, odd = odd, even
	}
	return placedRule{first + "|" + second, states, 2, func(generation, _, _ int) oracle.Rule { return oracle.Alternating(even, odd, generation) }}
}

func lineRule(t *rapid.T) placedRule {
	family := rapid.SampledFrom([]struct {
		totalistic           string
		reach, states, cases int
	}{{"", 1, 2, 8}, {"", 1, 2, 8}, {"", 2, 2, 32}, {"", 3, 2, 128}, {"", 1, 3, 27}, {"T", 1, 3, 7}, {"T", 2, 5, 21}, {"T", 31, 2, 64}}).Draw(t, "family")
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "table"), 0))
	digits, number := make([]uint8, family.cases), new(big.Int)
	for i := len(digits) - 1; i >= 0; i-- {
		digits[i] = uint8(random.IntN(family.states))
		number.Mul(number, big.NewInt(int64(family.states))).Add(number, big.NewInt(int64(digits[i])))
	}
	next := oracle.Line(digits, family.states, family.reach, family.totalistic != "")
	text := fmt.Sprintf("1D%s%vR%dK%d", family.totalistic, number, family.reach, family.states)
	return placedRule{text, family.states, family.reach, func(_, _, _ int) oracle.Rule { return next }}
}

// A placedRun is the oracle's run of a placedRule. Its board holds the true states, on a grid or on a torus too wide to matter.
type placedRun struct {
	placedRule
	board      oracle.Board
	left, top  int
	generation int
	background uint8 // what a stored 0 stands for
	keepsDead  bool  // the background stays 0, as on a ring or a segment
}

func (r *placedRun) step() {
	before := r.background
	if !r.keepsDead {
		r.background = r.at(r.generation, 0, 0)(func(_, _ int) uint8 { return before })
	}
	r.board = r.board.StepEach(r.left, r.top, func(x, y int) oracle.Rule {
		return func(look func(dx, dy int) uint8) uint8 {
			return r.at(r.generation, x, y)(func(dx, dy int) uint8 {
				column, row := x+dx-r.left, y+dy-r.top
				if !r.board.Wraps && (column < 0 || row < 0 || row >= len(r.board.Cells) || column >= len(r.board.Cells[0])) {
					return before
				}
				return look(dx, dy)
			})
		}
	})
	r.generation++
}

func (r *placedRun) stored() map[grid.Point]uint8 {
	cells := map[grid.Point]uint8{}
	for y, row := range r.board.Cells {
		for x, state := range row {
			if state != r.background {
				cells[grid.Point{X: int64(r.left + x), Y: int64(r.top + y)}] = (state + uint8(r.states) - r.background) % uint8(r.states)
			}
		}
	}
	return cells
}

// newPlacedRun draws a grid and a soup, with room for so many generations.
func newPlacedRun(t *rapid.T, r placedRule, generations int) (*placedRun, grid.Grid) {
	isLine := strings.HasPrefix(r.text, "1D")
	width, height := 2*rapid.IntRange(1, 36).Draw(t, "half width"), 2*rapid.SampledFrom([]int{1, 2, 3, 4, 5, 33}).Draw(t, "half height")
	if rapid.Bool().Draw(t, "upright") {
		width, height = height, width
	}
	if isLine {
		width, height = rapid.SampledFrom([]int{1, 2, 3, 11, 63, 64, 65, 128, 200, 2100}).Draw(t, "length"), 1
	}
	g, _ := grid.New(rapid.SampledFrom([]grid.Edges{grid.Open, grid.Dead, grid.Torus}).Draw(t, "edges"), int64(width), int64(height))
	run := &placedRun{placedRule: r, left: -(width / 2), top: -(height / 2), keepsDead: isLine && g.Bounded()}
	var marginX, marginY int
	if !g.Bounded() {
		marginX = 2 * r.reach * (generations/2 + 1)
		run.left += rapid.IntRange(-70, 70).Draw(t, "x") - marginX
	}
	if !g.Bounded() && !isLine {
		marginY = marginX
		run.top += rapid.IntRange(-70, 70).Draw(t, "y") - marginY
	}
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	run.board.Wraps = g.Edges() != grid.Dead
	after := func(state uint8) uint8 { return r.at(0, 0, 0)(func(_, _ int) uint8 { return state }) }
	if !isLine && after(0) == 1 && after(1) == 1 { // as in Golly, such a background is alive from the start
		run.background = 1
	}
	for y := range height + 2*marginY {
		row := slices.Repeat([]uint8{run.background}, width+2*marginX)
		for x := range width {
			if y >= marginY && y < marginY+height {
				row[marginX+x] = uint8(random.IntN(r.states))
			}
		}
		run.board.Cells = append(run.board.Cells, row)
	}
	return run, g
}

func TestPlacedRulesAgreeWithTheOracle(t *testing.T) {
	for name, rules := range map[string]func(*rapid.T) placedRule{
		"Margolus": margolusRule, "triangular": triangularRule, "alternating": alternatingRule, "one dimension": lineRule,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) {
				const maxStep = 3
				want, g := newPlacedRun(t, rules(t), 2*maxStep)
				r := rule.MustParse(want.text).WithGrid(g)
				// The engines start part of the way through the run, and so perhaps at an odd generation.
				for range rapid.IntRange(0, maxStep).Draw(t, "first generation") {
					want.step()
				}
				var cells pattern.Builder
				for p, state := range want.stored() {
					cells.Set(p.X, p.Y, state)
				}
				start := &pattern.Pattern{Cells: cells.Cells(), Rule: r, Generation: big.NewInt(int64(want.generation))}
				steps := rapid.IntRange(1, maxStep).Draw(t, "steps")
				for range steps {
					want.step()
				}
				for _, engine := range append(life.Engines(), "auto") {
					u, err := life.New(start, life.WithEngine(engine))
					if err != nil && engine != "auto" {
						continue
					} else if err != nil {
						t.Fatal(err)
					}
					if err := u.Step(context.Background(), uint64(steps)); err != nil {
						t.Fatal(err)
					}
					population, bounds := u.Population(), u.Bounds() // which the engine gives, until it has made a tree
					got, _ := u.Pattern()
					if population.Cmp(got.Cells.Population()) != 0 || bounds.String() != got.Cells.Bounds().String() {
						t.Fatalf("%s reports %v cells in %v, but holds %v in %v", engine, population, bounds, got.Cells.Population(), got.Cells.Bounds())
					}
					if !maps.Equal(maps.Collect(got.Cells.All()), want.stored()) {
						t.Fatalf("%s differs from the oracle in generation %d of %v", engine, want.generation, r)
					}
				}
			})
		})
	}
}

// Long runs reach sleeping tiles, cached results and skipped cycles, which must all heed the parity.
func TestEnginesAgreeOnLongAlternatingRuns(t *testing.T) {
	for _, text := range []string{"B3/S23|B/S012345678", "B/S012345678|B3/S23", "B3/S23|B36/S23", "B3/S23|B/S012345678:T70,50"} {
		var want map[grid.Point]uint8
		for _, kind := range kinds {
			config := configFor(rule.MustParse(text))
			if kind.Refuses(config.Law, config.Grid) != "" {
				continue
			}
			e := load(t, kind, makeSoup(t, 30, 30), config)
			for _, n := range []int64{301, 1, 1, 2, 700, 1} {
				step(t, e, n)
			}
			if got := cellsOf(t, e); want == nil {
				want = got
			} else if len(got) == 0 || !maps.Equal(got, want) {
				t.Errorf("%s: %s has %d cells, and the first engine %d", text, kind.Name, len(got), len(want))
			}
		}
	}
}

func TestWhatOnlyMovesIsSkippedAhead(t *testing.T) {
	const vast = "1000000000000000000000000000001"
	for file, want := range map[string]string{
		"x = 1, y = 1, rule = BBM\no!":              "1x1 at (" + vast + ", " + vast + ")",
		"x = 2, y = 1, rule = 1D170\n2o!":           "2x1 at (-" + vast + ", 0)",
		"x = 1, y = 1, rule = 1D15\no!":             "1x1 at (" + vast + ", 0)", // its background flashes
		"x = 2, y = 1, rule = B/S1LE|B3/S12LE\n2o!": "2x1 at (0, 0)",
	} {
		p, err := pattern.Parse(file)
		if err != nil {
			t.Fatal(err)
		}
		u, err := life.New(p)
		if err != nil {
			t.Fatal(err)
		}
		n, _ := new(big.Int).SetString(vast, 10)
		if err := u.StepBig(t.Context(), n); err != nil || u.Bounds().String() != want || u.Generation().Cmp(n) != 0 {
			t.Errorf("%q: got %v in generation %v, %v; want %s", file, u.Bounds(), u.Generation(), err, want)
		}
		if p.Rule.Reversible() && (u.StepBig(t.Context(), n.Neg(n)) != nil || u.Bounds().String() != p.Cells.Bounds().String()) {
			t.Errorf("%q comes back to %v", file, u.Bounds())
		}
	}
}
