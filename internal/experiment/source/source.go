// Package source gives a run its first pattern: it finds those that have a name
// and no file, and fits any pattern to its board.
package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"lifelab.example/life/catalog"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
)

// ErrUnknown is returned for a name that stands for no pattern.
var ErrUnknown = errors.New("no pattern has this name")

// Named returns the built-in pattern, the census's soup or the apgcode that a name stands
// for. Each goes through the loader as a file would, and so gets the loader's rule and board.
func Named(ctx context.Context, loader pattern.Loader, name string) (*pattern.Pattern, error) {
	entry, isBuiltIn := catalog.Find(name)
	switch {
	case isBuiltIn:
		return loader.Read(ctx, entry.Slug(), strings.NewReader(entry.File()))
	case census.IsSoupName(name):
		soup, err := census.OpenSoup(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		var file bytes.Buffer
		if err := pattern.Write(&file, soup, pattern.RLE); err != nil {
			return nil, err
		}
		return loader.Read(ctx, name, &file)
	case pattern.IsApgcode(name):
		return loader.Read(ctx, name, strings.NewReader(name))
	}
	return nil, ErrUnknown
}

// Fit drops the cells that are off the pattern's board, and adds a warning if there are any.
func Fit(p *pattern.Pattern) {
	l, g := law.Of(p.Rule), p.Rule.Grid()
	kept := p.Cells.Clip(g)
	if dropped := new(big.Int).Sub(p.Cells.Population(), kept.Population()); dropped.Sign() > 0 {
		p.Warnings = append(p.Warnings, fmt.Sprintf("dropped %s of %s, outside %s", notation.Cells(dropped), notation.Commas(p.Cells.Population()), l.Describe(g)))
		p.Cells = kept
	}
}
