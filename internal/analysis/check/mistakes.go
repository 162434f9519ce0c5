package check

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"lifelab.example/life/internal/model/law"
)

// A Cause is a kind of mistake.
type Cause string

// The causes, in the order in which they are tried.
const (
	InPlace      Cause = "in-place"
	Wraps        Cause = "wraps"
	RowWraps     Cause = "row-wraps"
	CountsItself Cause = "counts-itself"
	FrozenEdges  Cause = "frozen-edges"
	OtherRule    Cause = "other-rule"
	Transposed   Cause = "transposed"
	Skips        Cause = "skips"
	Unknown      Cause = "unknown"
)

// A mistake is a change to the right program.
type mistake struct {
	cause Cause
	words string // what the program does, to follow "it"
	make  func(*program)
	rule  string // for OtherRule
}

func withEdges(e edges) func(*program) { return func(p *program) { p.edges = e } }

func withRing(r ring) func(*program) {
	return func(p *program) { p.ring, p.edges = r, deadEdges }
}

const inPlaceWords = "updates the board in place, so that later cells count neighbours that have already changed"

// The mistakes that come before another rule, and those that come after.
var (
	firstMistakes = []mistake{
		{cause: InPlace, words: inPlaceWords, make: func(p *program) { p.inPlace = always }},
		{cause: InPlace, words: inPlaceWords, make: func(p *program) { p.inPlace, p.byColumns = always, true }},
		{cause: InPlace, words: "updates the board in place from the second step on, as when the new board is assigned to the old and not copied",
			make: func(p *program) { p.inPlace = laterSteps }},
		{cause: Wraps, words: "wraps round the edges, so that cells on opposite sides are neighbours", make: withEdges(torus)},
		{cause: Wraps, words: "wraps round the top and left edges, as an index of -1 does in Python", make: withEdges(negativeWraps)},
		{cause: Wraps, words: "wraps round the left and right edges only", make: withEdges(sidesWrap)},
		{cause: RowWraps, words: "lets the end of each row run into the start of the next, as in a flat array", make: withEdges(flatArray)},
		{cause: RowWraps, words: "lets the end of each row run into the start of the next, and the last into the first", make: withEdges(flatRing)},
		{cause: CountsItself, words: "counts each cell among its own neighbours", make: countItself},
		{cause: FrozenEdges, words: "never updates the outer ring of cells", make: withRing(ringKept)},
		{cause: FrozenEdges, words: "never computes the outer ring of cells, and leaves it dead", make: withRing(ringCleared)},
		{cause: FrozenEdges, words: "never updates the outer ring of cells, in either of two arrays", make: withRing(ringSwapped)},
	}
	lastMistakes = []mistake{
		{cause: Transposed, words: "reads a position as a column and then a row, or prints the columns as rows", make: func(p *program) { p.readsSwapped = true }},
		{cause: Transposed, words: "swaps rows and columns in each step", make: func(p *program) { p.transpose = always }},
		{cause: Transposed, words: "swaps rows and columns after the first board", make: func(p *program) { p.transpose = firstStep }},
		{cause: Skips, words: "takes more than one step between boards", make: func(p *program) { p.skips = true }},
		{cause: Skips, words: "takes a step before it shows the first board", make: func(p *program) { p.stepsFirst = true }},
	}
	// deadEdgesMistake has no cause of its own, since dead edges are usually what is wanted.
	deadEdgesMistake = mistake{cause: Unknown, words: "takes the cells past the edges for dead", make: withEdges(deadEdges)}
)

// countItself makes a live cell see one more neighbour than it has, if the rule only counts them.
func countItself(p *program) {
	if c, ok := p.table.Counts(); ok {
		c.Survival >>= 1
		p.table = c.Table()
	}
}

// A diagnosis is a mistake that reproduces all the outputs, and how each was read.
type diagnosis struct {
	mistake
	matches []*match
}

// diagnose returns, for each cause, the first of its mistakes that reproduces every board of the outputs.
// If there is none, it tries the mistakes that have no cause of their own.
func (p program) diagnose(ctx context.Context, outputs []output) (found []diagnosis) {
	has := func(c Cause) bool { return slices.ContainsFunc(found, func(d diagnosis) bool { return d.cause == c }) }
	try := func(mistakes []mistake) {
		for _, m := range mistakes {
			if has(m.cause) {
				continue
			}
			if d, ok := p.tryMistake(ctx, m, outputs); ok {
				found = append(found, d)
			}
		}
	}
	try(firstMistakes)
	if !has(CountsItself) { // which is another rule too
		try(p.otherRules(outputs))
	}
	try(lastMistakes)
	if len(found) == 0 {
		try(append([]mistake{deadEdgesMistake}, pairs()...))
	}
	return found
}

func (p program) tryMistake(ctx context.Context, m mistake, outputs []output) (d diagnosis, ok bool) {
	m.make(&p)
	p.isMistaken = true
	d.mistake = m
	for _, o := range outputs {
		found := p.reproduces(ctx, o)
		if found == nil || found.Guessed && found.Boards < 3 && m.cause == OtherRule {
			return d, false
		}
		d.matches = append(d.matches, found)
	}
	return d, true
}

// pairs returns the mistakes that are two of the commonest at once.
func pairs() (both []mistake) {
	kinds := slices.CompactFunc(slices.Clone(firstMistakes), func(a, b mistake) bool { return a.cause == b.cause })
	for i, a := range kinds {
		for _, b := range kinds[i+1:] {
			if a.cause == InPlace || a.cause == CountsItself || b.cause == CountsItself {
				both = append(both, mistake{cause: Unknown, words: a.words + ", and also " + b.words, make: func(p *program) {
					a.make(p)
					b.make(p)
				}})
			}
		}
	}
	return both
}

// Evidence is what boards show of a rule that counts neighbours. Bit n stands for a dead cell with n
// live neighbours, and bit 16+n for a live one. They are set if such a cell was next alive, or next dead.
type evidence struct{ lives, dies uint32 }

func (e evidence) isConsistent() bool { return e.lives&e.dies == 0 }

// otherRules returns the rules that may have made the outputs, the nearest to the right one first.
// For a count that no cell had, they do as the right rule does.
func (p program) otherRules(outputs []output) (mistakes []mistake) {
	own, ok := p.table.Counts()
	if !ok {
		own = law.Life
	}
	usual := uint32(own.Birth) | uint32(own.Survival)<<16
	for _, neighbours := range slices.Compact([]law.Set{own.Neighbours, law.Moore, law.VonNeumann}) {
		var rules []uint32
		for _, e := range p.allEvidence(outputs, neighbours) {
			rules = append(rules, e.lives|usual&^e.dies)
		}
		slices.SortStableFunc(rules, func(a, b uint32) int { return bits.OnesCount32(a^usual) - bits.OnesCount32(b^usual) })
		if neighbours == own.Neighbours && slices.ContainsFunc(outputs, omitsRows) { // which cannot be placed without a rule
			for count := 1; count <= neighbours.Count(); count++ {
				rules = append(rules, usual^1<<count, usual^1<<(16+count))
			}
		}
		for _, r := range rules {
			possible := uint16(1)<<(neighbours.Count()+1) - 1
			mistakes = append(mistakes, otherRule(law.Counts{Neighbours: neighbours, Birth: uint16(r) & possible, Survival: uint16(r>>16) & possible}, own))
		}
	}
	return mistakes
}

func omitsRows(o output) bool {
	return slices.ContainsFunc(o.readings[0].games[0], func(l *layout) bool { return l.omits != nothing })
}

// allEvidence returns the consistent evidence that the outputs give together, in the various ways to read them.
func (p program) allEvidence(outputs []output, neighbours law.Set) []evidence {
	all := []evidence{{}}
	for _, o := range outputs {
		var either []evidence
		for _, r := range o.readings {
			sofar := all
			for _, game := range r.games {
				sofar = p.withGame(sofar, game, neighbours)
			}
			either = append(either, sofar...)
		}
		all = either
	}
	return all
}

// withGame adds to each piece of evidence that of each of a game's layouts, and keeps what is consistent.
func (p program) withGame(known []evidence, game []*layout, neighbours law.Set) (joined []evidence) {
	const enough = 16
	for _, l := range game {
		if l.omits != nothing || len(known) == 0 {
			continue
		}
		own := p.evidenceIn(l, neighbours)
		for _, e := range known {
			e = evidence{e.lives | own.lives, e.dies | own.dies}
			if e.isConsistent() && len(joined) < enough && !slices.Contains(joined, e) {
				joined = append(joined, e)
			}
		}
	}
	return joined
}

func (p program) evidenceIn(l *layout, neighbours law.Set) (e evidence) {
	for i := 1; i < len(l.pictures) && e.isConsistent() && !l.pictures[i].Cut; i++ {
		before, _ := l.place(i-1, nil)
		after, _ := l.place(i, nil)
		for y := range after {
			for x, state := range after[y] {
				if p.edges == openEdges && (!before.holds(x-1, y-1) || !before.holds(x+1, y+1)) {
					continue // it has neighbours that are not shown
				}
				bit := uint32(1) << (16*int(before[y][x]) + (p.edges.block(before, x, y) & neighbours).Count())
				if state == 1 {
					e.lives |= bit
				} else {
					e.dies |= bit
				}
			}
		}
	}
	return e
}

func otherRule(c, right law.Counts) mistake {
	spelling := "B" + strings.Join(counts(c.Birth), "") + "/S" + strings.Join(counts(c.Survival), "")
	spelling += map[law.Set]string{law.VonNeumann: "V", law.Hexagonal: "H"}[c.Neighbours]
	var effects []string
	if c.Neighbours == law.VonNeumann && right.Neighbours != law.VonNeumann {
		effects = append(effects, "the diagonal neighbours are not counted")
	}
	possible := uint16(1)<<(c.Neighbours.Count()+1) - 1
	for _, change := range []struct {
		counts uint16
		format string
	}{
		{c.Birth &^ right.Birth, "a dead cell with %s is born"},
		{right.Birth &^ c.Birth & possible, "a dead cell with %s is not born"},
		{c.Survival &^ right.Survival, "a live cell with %s survives"},
		{right.Survival &^ c.Survival & possible, "a live cell with %s dies"},
	} {
		if change.counts != 0 {
			effects = append(effects, fmt.Sprintf(change.format, neighboursText(change.counts)))
		}
	}
	words := "follows the rule " + spelling
	if len(effects) > 0 {
		words += ", in which " + english.WordSeries(effects, "and")
	}
	table := c.Table()
	return mistake{cause: OtherRule, words: words, rule: spelling, make: func(p *program) { p.table = table }}
}

// counts returns the numbers of the bits that are set.
func counts(set uint16) (numbers []string) {
	for n := range 9 {
		if set>>n&1 == 1 {
			numbers = append(numbers, fmt.Sprint(n))
		}
	}
	return numbers
}

func neighboursText(set uint16) string {
	if set == 1<<1 {
		return "1 neighbour"
	}
	return english.WordSeries(counts(set), "or") + " neighbours"
}
