package objects

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// namesFile has an apgcode and its common name in Life on each line.
//
//go:embed names.txt
var namesFile string

// names returns the common names, by apgcode.
var names = sync.OnceValue(func() map[string]string {
	byCode := map[string]string{}
	for line := range strings.Lines(namesFile) {
		code, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		byCode[code] = name
	}
	return byCode
})

// Name returns the common name of the object with a code, or "". The names are
// Life's, so under another rule the object must go through the same phases.
func (c *Classifier) Name(code string) string {
	name := names()[code]
	if name == "" || *c.steps[0].table == *law.Of(rule.Life()).Kind.(*law.Table) && c.minPeriod == 1 {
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

// CodeNamed returns the apgcode of the object whose common name passes a test, or "".
func CodeNamed(matches func(name string) bool) string {
	for code, name := range names() {
		if matches(name) {
			return code
		}
	}
	return ""
}
