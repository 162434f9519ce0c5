package lab

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// boardSettings is what a lab remembers from one board to the next.
type boardSettings struct {
	width, height int64 // what Setup fills where the board has no edge
	fillsScreen   bool  // the lab was given neither a pattern nor a board, so the screen sizes the first torus
	// mooreRule is the last rule of eight neighbours. A switch to fewer drops its high counts, and the switch back restores them.
	mooreRule *rule.Rule
}

const (
	defaultDensity = 0.35
	maxRandomSeed  = 1_000_000 // short enough to read out to a class
	maxSoupCells   = 1 << 26   // keeps Setup, which holds up the lab, to about a tenth of a second
)

func (m *model) openFirstBoard() {
	m.camera.Screen = protocol.Screen{Width: 256, Height: 256, DefaultCellSize: 4}
	m.settings.width, m.settings.height = 64, 64
	if m.Pattern != nil {
		m.open(*m.Pattern, "")
		m.Pattern = nil // so that the history can free it
		return
	}
	if law.Of(m.Rule).IsLine() {
		m.open(pattern.Pattern{Cells: oneCell(), Rule: m.Rule}, "")
		return
	}
	if law.Of(m.Rule).Is3D() && m.Rule.Grid().Edges() == grid.Open {
		m.Rule = m.Rule.WithGrid(boxFor(grid.Box{}))
	}
	m.settings.fillsScreen = m.Rule.Grid().Edges() == grid.Open
	m.startFrom(pattern.Pattern{Rule: m.Rule}, snapshot{})
	m.fillScreen()
	m.fit()
}

// isUntouched reports whether the board is still the empty one that the lab made for itself.
func (m *model) isUntouched() bool {
	return m.settings.fillsScreen && m.history.version == 1
}

// fillScreen sizes the first torus to the screen, until anything has been done with it.
func (m *model) fillScreen() {
	c, s := m.camera, &m.settings
	if m.isUntouched() && !c.Narrowed {
		const minSide = 8
		s.width, s.height = int64(max(c.Width/c.DefaultCellSize, minSide)), int64(max(c.Height/c.DefaultCellSize, minSide))
		torus, _ := grid.New(grid.Torus, s.width, s.height) // any screen's size will do
		torus = law.Of(m.Rule).NearestGrid(torus)
		m.history.snapshots[0].board = &pattern.Pattern{Rule: m.board().Rule.WithGrid(torus), Generation: new(big.Int)}
	}
}

// startFrom puts a board in place that does not follow from the one before. It has the revision and the origin of like.
func (m *model) startFrom(board pattern.Pattern, like snapshot) {
	board.Rule = selfContained(cmp.Or(board.Rule, rule.Life()))
	board.Generation = cmp.Or(board.Generation, new(big.Int))
	board.Warnings = nil
	m.resetTasks()
	m.record(snapshot{board: &board, cause: started, bytes: bytesOf(board.Cells), revision: like.revision, origin: like.origin})
	m.tools.Selection = grid.Box{}
	m.tools.stroke = nil
	m.tools.limitState(board.Rule)
	if m.tools.Stamp != nil && !hasStatesFor(board.Rule, m.tools.Stamp.Cells) {
		m.tools.choose(protocol.Draw)
	}
}

// size returns the board's size, with the last one chosen where it has no edge.
func (m *model) size() (width, height int64) { return m.sizeOn(roomOf(m.board().Rule)) }

func (m *model) sizeOn(g grid.Grid) (width, height int64) {
	width, height = g.Size()
	return cmp.Or(width, m.settings.width), cmp.Or(height, m.settings.height)
}

// An Origin is the file that a board came from, and what was doubtful in it.
type Origin struct {
	File     string
	Warnings []string
}

func (m *model) open(p pattern.Pattern, file string) {
	isReplacing := file != "" && !m.board().Cells.Empty()
	var notes []string
	p.Cells, notes = clipped(p.Cells, p.Rule)
	notes = append(notes, dropUnfitChance(&p)...)
	origin := Origin{file, slices.Concat(notes, p.Warnings)}
	if len(p.Warnings) > 0 {
		notes = append(notes, p.Warnings[0])
	}
	if len(p.Warnings) > 1 {
		notes = append(notes, fmt.Sprintf("and %d more", len(p.Warnings)-1))
	}
	m.stepper.running = false
	m.startFrom(p, snapshot{origin: origin})
	m.showFullestSlice()
	m.fit()
	if notes != nil {
		m.showMessage("Warning: %s", strings.Join(notes, "; "))
	} else if isReplacing {
		m.showMessage("Opened %s; Undo brings back the board that it replaced", file)
	}
}

// fillingBoard puts a picture or a grid on the present board, in its place, if it has
// no board of its own and is exactly as large. It reports whether that is so.
func (m *model) fillingBoard(p pattern.Pattern) (pattern.Pattern, bool) {
	g := m.board().Rule.Grid()
	width, height := g.Size()
	if !g.Bounded() || g.Depth() > 0 || law.Of(p.Rule).CheckGrid(g) != nil || p.Canvas.Empty() || p.Rule.Grid().Edges() != grid.Open || p.Canvas.Width.Int64() != width || p.Canvas.Height.Int64() != height {
		return p, false
	}
	shift := pos(g.Corner().X, g.Corner().Y).minus(position{p.Canvas.X, p.Canvas.Y})
	p.Cells, p.Rule = p.Cells.Translate(shift.X, shift.Y), p.Rule.WithGrid(g)
	return p, true
}

// clipped returns the cells that are on a rule's grid, and a note for the person if any are not.
func clipped(cells pattern.Cells, r *rule.Rule) (kept pattern.Cells, notes []string) {
	kept = cells.Clip(roomOf(r))
	if dropped := cellsLost(cells, kept); dropped.Sign() > 0 {
		notes = []string{fmt.Sprintf("dropped %s outside %s", notation.Cells(dropped), law.Of(r).Describe(r.Grid()))}
	}
	return kept, notes
}

func cellsLost(before, after pattern.Cells) *big.Int {
	return new(big.Int).Sub(before.Population(), after.Population())
}

// setup fills the board with the soup of a seed as it was typed, or of a random one for "".
func (m *model) setup(c protocol.Setup) (err error) {
	r := m.board().Rule
	if c.Rule != "" {
		if r, err = m.parseRule(c.Rule); err != nil {
			return err
		}
	}
	return m.setupUnder(r, m.board().Chance, c)
}

func (m *model) replay(c Replay) error {
	isReplacing := !m.board().Cells.Empty()
	setup := protocol.Setup{Rule: c.Rule.String(), Density: &c.Density, Seed: c.Seed}
	if err := protocol.Check(setup); err != nil {
		return err
	}
	if err := m.setupUnder(c.Rule, nil, setup); err != nil {
		return err
	}
	message := fmt.Sprintf("Set up the first run from %.4g%%", 100*c.Density)
	if isReplacing {
		message += "; Undo brings back the board that it replaced"
	}
	m.showMessage("%s", message)
	return nil
}

// setupUnder is setup, once the command's rule has been found. The chance, if any, gets the soup's seed.
func (m *model) setupUnder(r *rule.Rule, chance *pattern.Chance, c protocol.Setup) (err error) {
	r = m.suited(r, 0)
	soup := pattern.Soup{Density: *cmp.Or(c.Density, &m.Density), Seed: rand.Uint64N(maxRandomSeed), MaxMemory: m.MaxMemory / 4}
	if text := strings.TrimSpace(c.Seed); text != "" {
		if soup.Seed, err = notation.Between[uint64](0, math.MaxUint64)(text); err != nil {
			return fmt.Errorf("%q is not a seed: %w", text, err)
		}
	}
	soup.Width, soup.Height = m.sizeOn(roomOf(r))
	soup.Depth = r.Grid().Depth()
	if soup.Width*soup.Height*soup.Depth > 2*maxSoupCells {
		return fmt.Errorf("%s is more than Setup fills, which is 512x512x512; --size and --density on the command line fill any", r.Grid().Describe())
	} else if soup.Width*soup.Height > maxSoupCells {
		return fmt.Errorf("a board of %dx%d is more than Setup fills, which is 8192x8192; --size and --density on the command line fill any", soup.Width, soup.Height)
	}
	cells, err := soup.Cells(m.ctx)
	if err != nil {
		return err
	}
	m.Density = soup.Density
	board := pattern.Pattern{Cells: cells, Rule: r, Name: SoupName(soup), Chance: reseeded(chance, soup.Seed)}
	if notes := dropUnfitChance(&board); notes != nil {
		m.showMessage("Warning: %s", notes[0])
	}
	m.startFrom(board, snapshot{})
	if m.camera.fitted || c.Rule != "" || !r.Grid().Bounded() {
		m.fit()
	}
	return nil
}

// SoupName names a soup by all that it takes to make it again.
func SoupName(s pattern.Soup) string {
	return fmt.Sprintf("Soup of %s, density %v, seed %d", sizeText(s.Width, s.Height, s.Depth), s.Density, s.Seed)
}

// seedOf returns the seed in a soup's name, or "".
func seedOf(name string) string {
	if _, seed, ok := strings.Cut(name, ", seed "); ok && strings.HasPrefix(name, "Soup of ") {
		return seed
	}
	return ""
}

// clear empties the board, and zooms in if it is too far out to draw.
func (m *model) clear() {
	m.startFrom(pattern.Pattern{Rule: m.suited(m.board().Rule, 0), Chance: m.board().Chance}, snapshot{})
	if m.camera.Scale > 0 {
		m.fit()
	}
}

func (m *model) setBoard(c protocol.SetBoard) (err error) {
	r := m.board().Rule
	if r.Grid().Depth() > 0 {
		return m.setBox(c)
	}
	width, height := m.size()
	edges := r.Grid().Edges()
	// New edges leave room for the pattern as it was put there, and not for all that it has since sent out.
	if bounds := m.history.lastEdit().board.Cells.Bounds(); edges == grid.Open && !bounds.Empty() && fitsInt64(bounds) {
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
		m.settings.width, m.settings.height = width, height
	} else if c.Size == "" && r.Grid().Edges() == grid.Open {
		return fmt.Errorf("%w; give the board a smaller size first", err)
	}
	return err
}

func (m *model) nextEdges() error {
	next := map[string]string{"wrap": "dead", "dead": "open"}[edgesName(m.board().Rule.Grid())]
	if next == "open" && m.board().Rule.Grid().Depth() > 0 { // a box is never open
		next = "wrap"
	}
	return m.setBoard(protocol.SetBoard{Edges: cmp.Or(next, "wrap")})
}

// edgesName returns wrap, dead or open, or else the grid's own notation.
func edgesName(g grid.Grid) string {
	if name, ok := map[grid.Edges]string{grid.Open: "open", grid.Dead: "dead", grid.Torus: "wrap"}[g.Edges()]; ok && !g.Shifted() {
		return name
	}
	return g.String()[1:]
}
