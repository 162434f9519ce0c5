package search

import (
	"cmp"
	"errors"
	"fmt"

	"lifelab.example/life/grid"
	inner "lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/experiment/search/template"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// Settings say what is sought: a [Spaceship], an [Oscillator], a [Parent], a [Template] or a [Synthesis].
// In each, the rule has two states and range 1, and nil means Life.
type Settings interface {
	request() (inner.Request, error)
}

// Bounds say where a find lies, and what it must be like.
type Bounds struct {
	// Width and Height are those of a box. If the rule has a bounded grid, that is the box.
	Width, Height int
	// Symmetry is about the box's centre: "C2", "C4", "left-right", "D4", "D8" and so on. "" means none.
	Symmetry string
	// These limit the population of the generation that is returned. A MaxPopulation of 0 is no limit.
	MinPopulation, MaxPopulation int
	// Minimise asks only for finds with the least population.
	Minimise bool
}

// options returns those of a search by SAT. It refuses a box that is not the rule's board.
func (b Bounds) options(r *rule.Rule) (inner.SATOptions, error) {
	o, err := inner.Bounds(b).Options(r)
	if g := r.Grid(); err == nil && g.Bounded() && !b.allow(g.Size()) {
		return o, fmt.Errorf("the pattern is on %s; %w", g.Describe(), inner.ErrNotTheBoard)
	}
	return o, err
}

// allow reports whether the bounds have a size, or leave it open.
func (b Bounds) allow(width, height int64) bool {
	return b.Width == 0 && b.Height == 0 || int64(b.Width) == width && int64(b.Height) == height
}

// A Spaceship asks for patterns that first recur, in another place, after the period of a velocity.
type Spaceship struct {
	Rule *rule.Rule
	// Velocity is written as "c/3", "2c/4", "c/4d" or "(2,1)c/6". It is not reduced, so it gives the period too.
	Velocity string
	// Bounds with a Height are a box that holds a whole period of the ship's travel.
	//
	// Without one the ship may have any length, which is far quicker, and its population cannot be limited.
	// The Width is then how many cells across its path hold all the phases; if it is 0, it grows until there is a find.
	// The Symmetry is "C1", "left-right", "gutter" or "glide"; "" means C1 if there is a Width, and otherwise each in turn.
	Bounds Bounds
}

func (s Spaceship) request() (inner.Request, error) {
	v, err := geometry.ParseVelocity(s.Velocity)
	if err != nil {
		return nil, fmt.Errorf("the velocity %.40q: %w", s.Velocity, err)
	}
	b := s.Bounds
	symmetry, notOfShips := inner.ParseShipSymmetry(b.Symmetry)
	if b.Height != 0 || s.Rule.Grid().Edges() != grid.Open {
		if _, notOfBoxes := inner.ParseSymmetry(b.Symmetry); notOfShips == nil && notOfBoxes != nil {
			return nil, fmt.Errorf("the symmetry %s is for ships of any length; %w", b.Symmetry, inner.ErrOnlyAnyLength)
		}
		o, err := b.options(s.Rule)
		return inner.PeriodicRequest{SATOptions: o, Velocity: v}, err
	}
	if b.Symmetry != "" && notOfShips != nil {
		return nil, notOfShips
	} else if b != (Bounds{Width: b.Width, Symmetry: b.Symmetry}) {
		return nil, errors.New("a ship's population can be limited only in a box, with a width and a height")
	}
	return inner.ShipOptions{Rule: s.Rule, Velocity: v, Width: b.Width, Symmetry: symmetry}, nil
}

// An Oscillator asks for patterns that first recur after a period, and whose every phase is within the bounds.
type Oscillator struct {
	Rule   *rule.Rule
	Period int    // 1 asks for still lifes
	Bounds Bounds // with a box, unless the rule has a bounded grid
}

func (s Oscillator) request() (inner.Request, error) {
	o, err := s.Bounds.options(s.Rule)
	return inner.PeriodicRequest{SATOptions: o, Velocity: geometry.Velocity{Period: s.Period}}, err
}

// A Parent asks for patterns that become just the target.
type Parent struct {
	Rule   *rule.Rule
	Target pattern.Cells
	// Generations is how much earlier they are. 0 means 1.
	Generations int
	// The box of the Bounds lies round the target's centre.
	Bounds Bounds
	// Margin is how far they may reach past the target's bounding box, if there is no other box. Nil means 4 cells.
	Margin *int
}

func (s Parent) request() (inner.Request, error) {
	o, err := s.Bounds.options(s.Rule)
	if err = cmp.Or(err, checkTarget(s.Target, s.Rule)); err != nil {
		return nil, err
	} else if s.Margin != nil && (o.Width > 0 || s.Rule.Grid().Bounded()) {
		return nil, inner.ErrMarginAndSize
	}
	margin := *cmp.Or(s.Margin, new(inner.DefaultMargin))
	return inner.ParentRequest{SATOptions: o, Target: s.Target, Margin: margin, Generations: cmp.Or(s.Generations, 1)}, nil
}

// A Template asks for the unknown cells of some generations. A find is generation 0.
// On the plane it is placed as in the template, whose first cell is (0, 0).
type Template struct {
	Rule *rule.Rule
	// Text is in Logic Life Search's format. A fault in it is a [*pattern.Error].
	Text string
	// Name is what errors and warnings call the text, such as the path of its file.
	Name string
	// Edges, unless they are open, make the template a whole board, in place of the rule's grid.
	Edges grid.Edges
	// The box of the Bounds is the template's own, and may be left out.
	Bounds Bounds
}

func (s Template) request() (inner.Request, error) {
	t, err := template.Parse(cmp.Or(s.Name, "the template"), s.Text)
	if err != nil {
		return nil, err
	}
	width, height := int64(t.Width), int64(t.Height)
	if !s.Bounds.allow(width, height) {
		return nil, fmt.Errorf("the template is %dx%d, and %w", width, height, inner.ErrNotTheTemplate)
	}
	if s.Edges != grid.Open {
		board, err := grid.New(s.Edges, width, height)
		if err != nil {
			return nil, err
		}
		s.Rule = s.Rule.WithGrid(board)
	}
	o, err := s.Bounds.options(s.Rule)
	return inner.TemplateRequest{SATOptions: o, Template: t}, err
}

// A Synthesis asks for gliders that come from far away, and leave just the target in some phase and orientation.
type Synthesis struct {
	Rule   *rule.Rule
	Target pattern.Cells
	// Gliders is 2, 3 or 4. Only for two is a result ever complete. For four, give the context a deadline.
	Gliders int
	// Generations is how long a collision has to make the target, once its last glider has come. 0 means 600.
	Generations int
}

func (s Synthesis) request() (inner.Request, error) {
	return inner.SynthesisOptions{Rule: s.Rule, Target: s.Target, Gliders: s.Gliders, Generations: s.Generations}, checkTarget(s.Target, s.Rule)
}

// checkTarget refuses cells that no generation of a rule can have.
func checkTarget(target pattern.Cells, r *rule.Rule) error {
	if state := quad.Tree(target).MaxState(); int(state) >= r.States() {
		return fmt.Errorf("the target has a cell in state %d, which %v lacks", state, r)
	} else if target.Clip(r.Grid()).Population().Cmp(target.Population()) != 0 {
		return fmt.Errorf("the target has cells outside %s", r.Grid().Describe())
	}
	return nil
}
