package session

import (
	"strings"

	"lifelab.example/life/catalog"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
)

// Catalog returns what is built in: the featured patterns, which a page starts with, or all, which it searches.
func Catalog(all bool) (c protocol.Catalog, err error) {
	for _, e := range catalog.All() {
		if !all && !e.Featured {
			continue
		}
		parallel.Yield()
		p, err := e.Pattern()
		if err != nil {
			return c, err
		}
		var otherNames []string
		for _, name := range e.OtherNames() {
			otherNames = append(otherNames, text.FoldName(name))
		}
		c.Patterns = append(c.Patterns, protocol.CatalogPattern{
			Name: e.Title(), OtherNames: otherNames, Kind: string(e.Kind), Sketch: render.NewSketch(p.Cells),
			Description: strings.TrimSpace(e.Description + " " + e.Credit()),
		})
	}
	for _, known := range rule.All() {
		c.Rules = append(c.Rules, protocol.CatalogRule(known))
	}
	c.Themes = protocol.Themes
	return c, nil
}
