// Package line steps rules of one dimension: an endless line, a ring, or a segment with dead ends.
//
// The row is a plane of words for each bit of the state, and is stepped in place, 64 cells at a time.
// An elementary rule is a polynomial in a cell and its two neighbours. Any other is a binary decision diagram.
package line

import (
	"cmp"
	"context"
	"math/big"
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// Kind is the engine of rules of one dimension.
var Kind = engine.Kind{Name: "line", Refuses: refuses, New: load}

func refuses(l *law.Law, g grid.Grid) string {
	if !l.IsLine() {
		return "it runs only rules of one dimension"
	}
	if err := l.CheckGrid(g); err != nil {
		return err.Error()
	}
	return ""
}

const (
	wordCells = 64
	// margin is the empty words that a step needs past each end of the cells: one to grow into, and its neighbour.
	margin = 2
	// wordsPerPoll is how much is stepped between two looks for a cancellation.
	wordsPerPoll = 1 << 10
)

// A row is the engine.
type row struct {
	config engine.Config
	rule   *law.Line
	length int // of a ring or a segment; 0 for the endless line

	planes     [][]uint64 // the lowest bit of the states first
	left       *big.Int   // the x of the first cell of their first word
	first, end int        // the words that may have live cells

	background uint8     // the state that a stored 0 stands for
	circuits   []circuit // for the step from each background, once it is needed
}

func load(_ context.Context, cells quad.Tree, c engine.Config) (engine.Engine, error) {
	if !cells.Flat() {
		return nil, budget.Fixed("the pattern spans more than 2^60 cells, too many for a line; run its parts one at a time")
	}
	r := &row{config: c, rule: c.Law.Kind.(*law.Line), planes: make([][]uint64, bits.Len(uint(c.Law.States-1))), circuits: make([]circuit, c.Law.States)}
	r.background = r.rule.Background(c.Grid, cmp.Or(c.Generation, new(big.Int)))
	box := cells.Bounds()
	if c.Grid.Bounded() {
		box = c.Grid.Box()
		r.length = int(box.Width.Int64())
	} else if box.Empty() {
		box = grid.NewBox(0, 0, 1, 1)
	}
	r.left = new(big.Int).Set(box.X)
	words := (box.Width.Int64() + wordCells - 1) / wordCells
	if err := r.reallocate(words, margin); err != nil {
		return nil, err
	}
	r.end = r.first + int(words)
	r.fill(cells)
	return r, nil
}

// fill puts the cells, which are all in the row y = 0, on the empty planes.
func (r *row) fill(cells quad.Tree) {
	originX, originY := cells.Origin()
	left := originX.Sub(originX, r.left).Int64()
	for top, band := range cells.Bands() {
		y := -originY.Int64() - top
		for _, leaf := range band {
			for p, plane := range leaf.Node.Planes {
				x := left + leaf.X // which is within the margin at the least
				r.planes[p][x/wordCells] |= plane[y] << (x % wordCells)
				r.planes[p][x/wordCells+1] |= plane[y] >> (wordCells - x%wordCells)
			}
		}
	}
}

// reallocate moves the cells to new planes, with room for so many words from their first on, and spare ones on both sides.
func (r *row) reallocate(words int64, spare int) error {
	// A word takes a whole leaf in the tree that the cells come from, or are turned into.
	need := float64(words)*(quad.DraftBytes+float64(len(r.planes)-1)*quad.PlaneBytes) + float64(words+int64(2*spare))*float64(8*len(r.planes))
	if err := r.config.Memory.Check("the row", need); err != nil {
		return err
	}
	for p, old := range r.planes {
		r.planes[p] = make([]uint64, int(words)+2*spare)
		copy(r.planes[p][spare:], old[r.first:r.end])
	}
	r.left.Add(r.left, big.NewInt(int64(r.first-spare)*wordCells))
	r.end += spare - r.first
	r.first = spare
	return nil
}

func (r *row) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	step := r.stepEndless
	if r.length > 0 {
		step = r.stepBounded
	}
	return engine.StepLoop(ctx, n, func(limit uint64) (done uint64, settled bool, err error) {
		for work := 0; done < limit && work < wordsPerPoll && r.first < r.end; done++ {
			if err := step(); err != nil {
				return done, false, err
			}
			work += r.end - r.first
		}
		if r.first == r.end { // the line is empty, so its background no longer matters
			return limit, true, nil
		}
		return done, false, nil
	})
}

// stepEndless steps the live words and one more at each end, and then leaves out those at the ends that are empty.
func (r *row) stepEndless() error {
	if words := r.end - r.first; r.first < margin || r.end+margin > len(r.planes[0]) {
		if err := r.reallocate(int64(words), words/4+8*margin); err != nil {
			return err
		}
	}
	r.first--
	r.end++
	next := r.rule.NextBackground(r.background)
	r.circuitTo(next).step(r.planes, r.first, r.end)
	r.background = next
	for r.first < r.end && r.live(r.first) == 0 {
		r.first++
	}
	for r.first < r.end && r.live(r.end-1) == 0 {
		r.end--
	}
	return nil
}

// stepBounded steps a segment or, with copies of the cells at each end put past the other, a ring.
func (r *row) stepBounded() error {
	if r.config.Grid.Edges() == grid.Torus {
		for _, plane := range r.planes {
			start := r.first * wordCells
			for i := range r.rule.Range { // on a ring shorter than the range, it copies copies
				copyCell(plane, start-1-i, start+r.length-1-i)
				copyCell(plane, start+r.length+i, start+i)
			}
		}
	}
	r.circuitTo(0).step(r.planes, r.first, r.end)
	for _, plane := range r.planes {
		plane[r.first-1], plane[r.end] = 0, 0
		plane[r.end-1] &= ^uint64(0) >> (-r.length & (wordCells - 1))
	}
	return nil
}

// copyCell copies one bit of a plane to a place that holds 0.
func copyCell(plane []uint64, to, from int) {
	plane[to>>6] |= plane[from>>6] >> (from & 63) & 1 << (to & 63)
}

// circuitTo returns the circuit that steps from the present background to the next.
func (r *row) circuitTo(next uint8) circuit {
	if r.circuits[r.background] == nil {
		r.circuits[r.background] = compile(storedRule{r.rule, uint8(r.config.Law.States), r.background, next})
	}
	return r.circuits[r.background]
}

// live returns a bit for each cell of a word that is not in state 0.
func (r *row) live(word int) (cells uint64) {
	for _, plane := range r.planes {
		cells |= plane[word]
	}
	return cells
}

func (r *row) Population() *big.Int {
	var total int64
	for word := r.first; word < r.end; word++ {
		total += int64(bits.OnesCount64(r.live(word)))
	}
	return big.NewInt(total)
}

// Hash is for a ring or a segment, whose cells keep their place in the planes.
func (r *row) Hash() (hash uint64) {
	const odd = 0x9e3779b97f4a7c15
	for _, plane := range r.planes {
		for _, word := range plane[r.first:r.end] {
			high, low := bits.Mul64(hash^word^odd, odd)
			hash = high ^ low
		}
	}
	return hash
}

func (r *row) Bounds() grid.Box {
	first, last := r.first, r.end-1
	for first <= last && r.live(first) == 0 {
		first++
	}
	if first > last {
		return grid.Box{}
	}
	for r.live(last) == 0 {
		last--
	}
	left, end := first*wordCells+bits.TrailingZeros64(r.live(first)), last*wordCells+bits.Len64(r.live(last))
	box := grid.NewBox(int64(left), 0, int64(end-left), 1)
	box.X.Add(box.X, r.left)
	return box
}

func (r *row) Cells() (quad.Tree, error) { return r.tree(), nil }

func (r *row) tree() quad.Tree {
	var cells quad.Builder
	for word := r.first; word < r.end; word++ {
		for p, plane := range r.planes {
			cells.Add(int64(word)*wordCells, 0, plane[word], 1<<p)
		}
	}
	return cells.Tree().Translate(r.left, new(big.Int))
}
