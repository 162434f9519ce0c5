package lab

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

type boardSettings struct {
	density float64
	// width and height are what Setup fills where the board has no edge.
	width, height int64
	fillsScreen   bool
	// eightNeighbours is the rule from before the switch to four, which loses its high counts.
	eightNeighbours *rule.Rule
}

const (
	defaultDensity = 0.35
	drawnSeeds     = 1_000_000 // short enough to read out to a class
	// mostSoupCells keeps Setup, which holds up the lab, to about a tenth of a second.
	mostSoupCells = 1 << 26
)

func (m *model) openFirst() {
	m.camera.Screen = Screen{Width: 256, Height: 256, Roomy: 4}
	m.board.width, m.board.height = 64, 64
	if m.Pattern != nil {
		_ = Open{m.Pattern}.apply(m) // it takes any pattern
		m.Pattern = nil
		return
	}
	m.board.fillsScreen = m.Rule.Grid().Edges() == grid.Open
	m.begin(&pattern.Pattern{Rule: m.Rule}, 0)
	m.fillScreen()
	m.fit()
}

// fillScreen sizes the first torus to the screen, until anything has been done with it.
func (m *model) fillScreen() {
	if c := m.camera; m.board.fillsScreen && !c.Narrowed && len(m.history.moments) == 1 && m.history.undone == nil {
		const leastSide = 8
		m.board.width, m.board.height = int64(max(c.Width/c.Roomy, leastSide)), int64(max(c.Height/c.Roomy, leastSide))
		torus, _ := grid.New(grid.Torus, m.board.width, m.board.height) // any screen's size will do
		m.history.moments[0].board = &pattern.Pattern{Rule: m.Rule.WithGrid(torus), Generation: new(big.Int)}
	}
}

// begin puts a board in place that does not follow from the one before.
func (m *model) begin(p *pattern.Pattern, revision int) {
	board := *p
	board.Rule, board.Generation, board.Warnings = p.Rule.WithGrid(p.Rule.Grid()), cmp.Or(p.Generation, new(big.Int)), nil
	m.forgetFuture()
	m.remember(moment{board: &board, cause: started, bytes: bytesOf(board.Cells), revision: revision})
	m.hand.selection, m.hand.stroke = grid.Box{}, nil
	if int(m.hand.state) >= board.Rule.States() {
		m.hand.state = 1
	}
	if m.hand.held != nil && !hasStatesFor(board.Rule, m.hand.held.Cells) {
		m.hand.take(Draw)
	}
}

// size returns the board's size, with the last one chosen where it has no edge.
func (m *model) size() (width, height int64) {
	width, height = m.now().Rule.Grid().Size()
	return cmp.Or(width, m.board.width), cmp.Or(height, m.board.height)
}

// Open replaces the board with a pattern, on its own rule and grid.
type Open struct{ Pattern *pattern.Pattern }

func (c Open) apply(m *model) error {
	p := *c.Pattern
	var notes []string
	if p.Cells, notes = clipped(p.Cells, p.Rule.Grid()); len(p.Warnings) > 0 {
		notes = append(notes, p.Warnings[0])
	}
	m.runner.going = false
	m.begin(&p, 0)
	if m.fit(); notes != nil {
		m.tell("Warning: %s", strings.Join(notes, "; "))
	}
	return nil
}

func clipped(cells pattern.Cells, g grid.Grid) (kept pattern.Cells, notes []string) {
	kept = cells.Clip(g)
	if dropped := new(big.Int).Sub(cells.Population(), kept.Population()); dropped.Sign() > 0 {
		notes = []string{fmt.Sprintf("dropped %s outside %s", notation.Cells(dropped), g.Describe())}
	}
	return kept, notes
}

// SetDensity sets the share of cells, from 0 to 1, that Setup brings to life.
type SetDensity struct{ Density float64 }

func (c SetDensity) apply(m *model) error {
	if !(c.Density >= 0 && c.Density <= 1) {
		return errors.New("a density is from 0% to 100%")
	}
	m.board.density = c.Density
	return nil
}

// Setup fills the board with a soup. With no Seed, one is drawn.
type Setup struct{ Seed string }

func (c Setup) apply(m *model) (err error) {
	soup := pattern.Soup{Density: m.board.density, Seed: rand.Uint64N(drawnSeeds), MaxMemory: m.MaxMemory / 4}
	if text := strings.TrimSpace(c.Seed); text != "" {
		if soup.Seed, err = notation.Between[uint64](0, math.MaxUint64)(text); err != nil {
			return fmt.Errorf("%q is not a seed: %w", text, err)
		}
	}
	if soup.Width, soup.Height = m.size(); soup.Width*soup.Height > mostSoupCells {
		return fmt.Errorf("a board of %dx%d is more than Setup fills, which is 8192x8192; --size and --density on the command line fill any", soup.Width, soup.Height)
	}
	cells, err := soup.Cells(m.ctx)
	if err != nil {
		return err
	}
	m.begin(&pattern.Pattern{Cells: cells, Rule: m.now().Rule, Name: SoupName(soup)}, 0)
	if m.camera.fitted || !m.now().Rule.Grid().Bounded() {
		m.fit()
	}
	return nil
}

// SoupName names a soup by all that it takes to make it again.
func SoupName(s pattern.Soup) string {
	return fmt.Sprintf("Soup of %dx%d, density %v, seed %d", s.Width, s.Height, s.Density, s.Seed)
}

// seedOf returns the seed in a soup's name, or "".
func seedOf(name string) string {
	if _, seed, ok := strings.Cut(name, ", seed "); ok && strings.HasPrefix(name, "Soup of ") {
		return seed
	}
	return ""
}

// Clear empties the board, and starts again from generation 0.
type Clear struct{}

func (Clear) apply(m *model) error {
	if m.begin(&pattern.Pattern{Rule: m.now().Rule}, 0); m.camera.Scale > 0 {
		m.fit()
	}
	return nil
}

// SetBoard changes the size, typed as 64 or 80x24, and the edges: dead, wrap or open.
// Either may be "", and then stays as it is. A size alone gives the open plane edges that wrap.
type SetBoard struct{ Size, Edges string }

func (c SetBoard) apply(m *model) (err error) {
	r := m.now().Rule
	width, height := m.size()
	edges := r.Grid().Edges()
	if bounds := m.now().Cells.Bounds(); edges == grid.Open && !bounds.Empty() && isNear(bounds) { // new edges leave room for the pattern
		width, height = max(width, bounds.Width.Int64()), max(height, bounds.Height.Int64())
	}
	if c.Size != "" {
		if width, height, err = notation.Size(c.Size); err != nil {
			return fmt.Errorf("%q is not a size: %w", c.Size, err)
		}
		edges = cmp.Or(edges, grid.Torus)
	}
	if c.Edges != "" {
		if edges, err = notation.Edges(c.Edges); err != nil {
			return fmt.Errorf("%q is not a kind of edge: %w", c.Edges, err)
		}
	}
	g, err := grid.New(edges, width, height)
	if err == nil {
		err = m.changeRule(r.WithGrid(g))
	}
	if err == nil {
		m.board.width, m.board.height = width, height
	}
	return err
}
