package rulespace

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/transition"
	"lifelab.example/life/internal/analysis/window"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// New returns the space of the usual rules for a pattern.
func New(cells pattern.Cells) (Space, error) {
	start, err := windowOf(cells)
	if err != nil {
		return Space{}, err
	}
	var file strings.Builder
	err = pattern.Write(&file, &pattern.Pattern{Cells: pattern.Cells(start.Cells().Tree())}, pattern.RLE)
	lines := strings.Split(file.String(), "\n")
	for len(lines) > 0 && strings.ContainsAny(lines[0], "#=") {
		lines = lines[1:]
	}
	const roomToGrow = 100
	return Space{Pattern: strings.Join(lines, ""), From: DefaultFrom, To: DefaultTo, MaxPeriod: DefaultMaxPeriod, MaxPopulation: 3*start.Population + roomToGrow}, err
}

// FromForm returns the outer-totalistic rules for the board's pattern.
func FromForm(form job.Form) (job.Experiment, error) {
	s, err := New(form.Board.Cells)
	if err != nil {
		return nil, err
	}
	return job.Trials{Job: s, Count: s.Size()}.Run, nil
}

// windowOf moves cells to the origin, or refuses them.
func windowOf(cells pattern.Cells) (window.Window, error) {
	switch {
	case cells.Empty():
		return window.Window{}, errors.New("the pattern has no live cell")
	case quad.Tree(cells).MaxState() > 1:
		return window.Window{}, errors.New("the pattern must have two states; 'life edit --two-state' reduces it")
	}
	w, err := window.AtOrigin(cells)
	if err != nil {
		return w, fmt.Errorf("the pattern %w", err)
	}
	return w, nil
}

// checked is a space's settings, parsed.
type checked struct {
	Space
	transition.Range
	free  transition.Set
	start window.Window
}

func (c *checked) isSampled() bool { return c.free.Len() > maxListedBits }

func (s Space) check() (*checked, error) {
	if s.MaxPeriod < 1 || s.MaxPeriod > MaxMaxPeriod || s.MaxPopulation < 1 || s.Seed < 0 {
		return nil, fmt.Errorf("the longest period must be 1 to %d, the greatest population at least 1, and the seed not negative", MaxMaxPeriod)
	}
	from, fromErr := tableOf(s.From)
	to, toErr := tableOf(s.To)
	p, err := pattern.Parse(s.Pattern)
	if err := cmp.Or(fromErr, toErr, err); err != nil {
		return nil, err
	}
	c := &checked{Space: s}
	if c.start, err = windowOf(p.Cells); err != nil {
		return nil, err
	}
	c.Range = transition.Totalistic().Between(from, to)
	if s.Isotropic || !c.Has(from) || !c.Has(to) {
		c.Range = transition.Isotropic().Between(from, to)
	}
	if c.Empty() {
		return nil, fmt.Errorf("no rule lies between %s and %s, since the first has %v and the second lacks it", s.From, s.To, c.Rule(c.Required.And(c.Forbidden)))
	}
	c.free = c.Free()
	return c, nil
}

// tableOf reads one end of a range.
func tableOf(spelling string) (*law.Table, error) {
	r, err := rule.Parse(spelling)
	if err != nil {
		return nil, err
	}
	table, ok := law.Of(r).TwoStateTable()
	if !ok || table[0] || !transition.Isotropic().Has(table) || r.Grid().Edges() != grid.Open {
		return nil, fmt.Errorf("a range is of isotropic rules with two states and eight neighbours, without B0, on the open plane; %v is not one", r)
	}
	return table, nil
}

var ruleSyntax = regexp.MustCompile(`^B[\da-z-]*/S[\da-z-]*$`)
