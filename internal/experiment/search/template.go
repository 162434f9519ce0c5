package search

import (
	"context"
	"iter"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/experiment/search/template"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A TemplateFind is a way to fill in a template. Its pattern is generation 0.
type TemplateFind struct {
	Find
	// Corner is the place in the template, from 0, of the corner of the pattern's bounding box.
	Corner grid.Point
	Filled *template.Template // it has only constants
}

// A templateSearch is the search for the values of a template's variables. A copy with group set is a subproblem.
type templateSearch struct {
	satSearch
	template *template.Template
	box      box
	group    []geometry.Transform // the symmetry of every generation
}

// Template looks for ways to fill in a template that differ in generation 0, which may be empty. On the plane, the cells
// outside it are dead and stay so. A bounded board must be the template's size.
func Template(ctx context.Context, o SATOptions, t *template.Template) (r Result[TemplateFind], err error) {
	s, p, err := poseTemplate(o, t)
	if err != nil {
		return r, err
	}
	found, err := p.exportAndSolve(ctx)
	r.Complete, r.Minimal = found.Complete, found.Minimal
	for _, f := range found.Finds {
		r.Finds = append(r.Finds, s.fill(f))
	}
	return r, err
}

func poseTemplate(o SATOptions, t *template.Template) (s *templateSearch, p problem, err error) {
	base, err := newSATSearch(o)
	if err != nil {
		return nil, p, err
	}
	base.mayBeEmpty = true
	s = &templateSearch{satSearch: base, template: t, box: box{width: t.Width, height: t.Height}}
	if s.bounded {
		s.box.corner = s.board.corner
		if s.box != s.board {
			return nil, p, refuse("the template is %v, so it cannot fill %s", s.box, o.Rule.Grid().Describe())
		}
	}
	groups, err := o.Symmetry.within(s.box)
	if err != nil {
		return nil, p, err
	}
	p.satSearch = &s.satSearch
	p.settings = func() SATJob { return SATJob{Search: "template", Template: t.String()} }
	for _, group := range groups {
		c := *s
		c.group = group
		p.cases = append(p.cases, &c)
	}
	return s, p, s.checkSize(s.box, len(t.Generations), len(groups))
}

func (s *templateSearch) encode(ctx context.Context) *encoding {
	e := &encoding{search: &s.satSearch}
	layers := s.newLayers(e)
	e.setFirst(layers[0], "Generation 0 of a template")
	e.later = layers[1:]
	var exemptions []layer
	for generation, after := range e.later {
		exempt := s.exemptions(generation + 1)
		exemptions = append(exemptions, exempt)
		e.requireStep(ctx, generation, layers[generation], func(cell grid.Point) sat.Lit {
			if exempt.at(cell) == sat.True {
				return unconstrained
			}
			return after.at(cell)
		}, s.box.grown(1))
	}
	e.breakSymmetry = func() { e.preferGreatest(slices.Concat(layers, exemptions)...) }
	return e
}

// newLayers returns the template's generations, with one variable for all the cells that its names or the symmetry make equal.
func (s *templateSearch) newLayers(e *encoding) (layers []layer) {
	var equal sat.Equalities
	for _, cells := range s.template.Generations {
		for number, cell := range cells {
			for _, t := range s.group {
				equal.Join(cell.Lit, cells[s.box.number(s.box.transformed(s.box.cell(number), t))].Lit)
			}
		}
	}
	if equal.Contradictory {
		e.Add()
	}
	lits := map[sat.Lit]sat.Lit{sat.True: sat.True, sat.False: sat.False} // by those of the template
	for _, cells := range s.template.Generations {
		l := layer{box: s.box}
		for _, cell := range cells {
			first := equal.Find(cell.Lit)
			if lits[first] == 0 {
				lits[first] = e.NewVar()
				lits[-first] = -lits[first]
			}
			l.lits = append(l.lits, lits[first])
		}
		layers = append(layers, l)
	}
	return layers
}

// exemptions returns a layer in which the cells that need not follow from the generation before are true.
func (s *templateSearch) exemptions(generation int) layer {
	l := constantLayer(s.box, nil)
	for number, cell := range s.template.Generations[generation] {
		if cell.Exempt {
			l.lits[number] = sat.True
		}
	}
	return l
}

// confirm checks that the generations agree with the template, and that each follows from the one before.
func (s *templateSearch) confirm(phases []geometry.Cells) (Find, error) {
	if len(phases) != len(s.template.Generations) {
		return Find{}, errUnconfirmed
	}
	values := map[sat.Lit]bool{sat.True: true, sat.False: false}
	for generation, cells := range phases {
		for number, cell := range s.template.Generations[generation] {
			alive := cells.Has(s.box.cell(number))
			if value, known := values[cell.Lit]; known && value != alive {
				return Find{}, errUnconfirmed
			}
			values[cell.Lit], values[-cell.Lit] = alive, !alive
		}
		if !s.box.holds(cells) || !s.box.preserves(cells, s.group) {
			return Find{}, errUnconfirmed
		}
		if generation > 0 {
			if err := s.confirmGeneration(generation, phases[generation-1], cells); err != nil {
				return Find{}, err
			}
		}
	}
	return Find{phases: phases}, nil
}

// confirmGeneration checks that a generation follows from the one before, but for its exempt cells.
func (s *templateSearch) confirmGeneration(generation int, before, cells geometry.Cells) error {
	next, err := simulateFrom(s.Rule, before, (generation-1)%law.Of(s.Rule).MinPeriod(), 1)
	if err != nil {
		return err
	}
	exempt := s.exemptions(generation)
	isExempt := func(cell grid.Point) bool { return exempt.at(cell) == sat.True }
	if !slices.Equal(slices.DeleteFunc(next[1], isExempt), slices.DeleteFunc(slices.Clone(cells), isExempt)) {
		return errUnconfirmed
	}
	return nil
}

func (*templateSearch) equivalents(f Find) iter.Seq[geometry.Cells] {
	return slices.Values(f.phases[:1])
}

func (s *templateSearch) fill(f Find) TemplateFind {
	filled := TemplateFind{Find: f, Filled: &template.Template{Width: s.box.width, Height: s.box.height}}
	if f.Population() > 0 {
		filled.Corner = geometry.Minus(boxAround(f.phases[0]).corner, s.box.corner)
	}
	for generation, phase := range f.phases {
		cells := slices.Clone(s.template.Generations[generation])
		for number, lit := range constantLayer(s.box, phase).lits {
			cells[number].Lit = lit
		}
		filled.Filled.Generations = append(filled.Filled.Generations, cells)
	}
	return filled
}
