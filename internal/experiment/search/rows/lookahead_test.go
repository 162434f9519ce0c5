package rows

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// follows reports whether a prober takes each of a path's rows.
func follows(p *Prober, path Path) bool {
	p.load(Path{Start: path.Start})
	for _, row := range path.Rows {
		if !slices.Contains(p.ahead.appendCandidates(nil, 0), row) || !p.push(row) {
			return false
		}
	}
	return true
}

// wander extends the path at hand at random to a depth, unless it has used up its steps.
func wander(p *Prober, random *rand.Rand, depth int, steps *int) bool {
	candidates := p.ahead.appendCandidates(nil, 0)
	random.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
	for _, row := range candidates {
		if *steps--; *steps < 0 {
			break
		}
		if p.push(row) && (p.depth() == depth || wander(p, random, depth, steps)) {
			return true
		}
		p.pop()
	}
	return false
}

// A lookahead sees under three periods ahead. So each must take the start of any path that the other has followed for that long.
func TestNoLookaheadDropsAPathThatGoesOn(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	followed := map[string]int{}
	for try := 0; try < 200 || len(followed) < 4 && try < 2000; try++ {
		table := law.Counts{Neighbours: law.Moore, Birth: uint16(random.IntN(8))<<6 | 1<<3, Survival: uint16(random.IntN(4))<<7 | 1<<2 | 1<<3}.Table()
		v := geometry.Velocity{Period: 3 + random.IntN(5)}
		v.Far = 1 + random.IntN(v.Period/2+v.Period%2)*random.IntN(2)
		v.Near = random.IntN(v.Far+1) * random.IntN(2)
		p := Problem{[2]law.Table{*table, *table}, v, 6 + random.IntN(11), []Symmetry{Asymmetric, Mirror, Gutter, Glide}[random.IntN(4)]}
		if p.Width = p.Symmetry.Fit(v, p.Width); p.Check() != nil || p.RowCells() < minHalvedCells || p.RowCells() > maxSetCells {
			continue
		}
		l := NewLattice(p)
		sets, lists := l.NewProber(), l.NewProber()
		lists.ahead = &listLookahead{Prober: lists}
		for _, pair := range [][2]*Prober{{sets, lists}, {lists, sets}} {
			finder, follower := pair[0], pair[1]
			finder.begin(t.Context(), 1<<30)
			follower.begin(t.Context(), 1<<30)
			finder.load(Path{})
			if !wander(finder, random, 5*l.period, new(1000)) {
				continue
			}
			followed[fmt.Sprintf("%T", follower.ahead)]++
			if path := (Path{Rows: finder.path().Rows[:2*l.period]}); !follows(follower, path) {
				t.Fatalf("%T at %v, %d wide, %s: %v", follower.ahead, v, p.Width, p.Symmetry, path)
			}
		}
	}
	if len(followed) < 4 {
		t.Errorf("too few were tried: %v", followed)
	}
}

func TestSuccessorsAreThoseOfTheRule(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for cells := 1; cells <= 12; cells++ {
		for fold := unfolded; fold <= besideGutter; fold++ {
			s := step{format: format{cells: cells, fold: fold}, rule: law.Life.Table()}
			if fold == unfolded {
				s.shiftAbove, s.shiftBelow, s.flipsResult = random.IntN(2), random.IntN(2), cells%3 == 0
			} else if fold != besideAxis && random.IntN(2) == 0 {
				s.isDiagonal, s.shiftAbove, s.shiftBelow = true, 1, 1
			}
			table := tableCache{}.successors(s)
			for range 4 {
				a, b := Row(random.Uint32()&random.Uint32())>>(32-cells), Row(random.Uint32()&random.Uint32())>>(32-cells)
				want := map[Row][]Row{}
				for x := range Row(1) << cells {
					if c, fits := s.resultOf(a, b, x); fits {
						want[c] = append(want[c], x)
					}
				}
				for c := range Row(1) << cells {
					got := table.appendTo(nil, table.pair(a, b), c)
					if !slices.Equal(got, want[c]) || (table.firstSolvable([]pair{table.pair(a, b)}, c) == 0) != (got != nil) {
						t.Fatalf("%+v: below %b and %b, for %b: got %b", s, a, b, c, got)
					}
				}
			}
		}
	}
}
