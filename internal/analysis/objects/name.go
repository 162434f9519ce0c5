package objects

import (
	"slices"

	"lifelab.example/life/catalog"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// Name returns the common name of the object with a code, or "". The names are
// Life's, so under another rule the object must go through the same phases.
func (c *Classifier) Name(code string) string {
	entry, _ := catalog.FindApgcode(code)
	name := entry.Name
	if name == "" || c.weighted == nil && *c.steps[0].table == *law.Of(rule.Life()).Kind.(*law.Table) && c.minPeriod == 1 {
		return name
	}
	p, err := pattern.Parse(code)
	if err != nil {
		return ""
	}
	const maxPeriod = 1000
	inLife := NewClassifier(rule.Life(), 0).Follow(geometry.List(p.Cells), maxPeriod)
	if here := c.Follow(inLife.Phases[0], inLife.Period); here == nil || !slices.EqualFunc(here.Phases, inLife.Phases, slices.Equal) {
		return ""
	}
	return name
}
