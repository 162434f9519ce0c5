package sheet

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

const (
	livelySteps = 6    // a random start must keep changing for so many generations, if the sheet has them
	maxTries    = 2000 // for one sheet
)

// Random returns so many sheets, each with another start. The starts are drawn one after another, with the
// soup's size and density and from its seed, so asking for more copies leaves the first ones as they were.
func Random(ctx context.Context, r *rule.Rule, soup pattern.Soup, generations, copies int) ([]*Sheet, error) {
	if err := checkRule(r); err != nil {
		return nil, err
	}
	if !fits(grid.NewBox(0, 0, soup.Width, soup.Height)) {
		return nil, fmt.Errorf("a start of %dx%d is too large: %w; give a smaller --size", soup.Width, soup.Height, errTooLarge)
	}
	d := drawer{rule: r, soup: soup, generations: generations, seeds: rand.NewPCG(soup.Seed, 0), tried: map[string]bool{}}
	for len(d.sheets) < copies {
		if err := d.addSheet(ctx); err != nil {
			return nil, err
		}
	}
	return d.sheets, nil
}

// A drawer draws random starts, and keeps the sheets of those that are worth working.
type drawer struct {
	rule        *rule.Rule
	soup        pattern.Soup
	generations int
	seeds       *rand.PCG
	tried       map[string]bool // the starts, as shape gives them
	sheets      []*Sheet
}

// addSheet draws starts until one is new, and gives a lively sheet.
func (d *drawer) addSheet(ctx context.Context) error {
	var tooLarge error
	for range maxTries {
		d.soup.Seed = d.seeds.Uint64()
		cells, err := d.soup.Cells(ctx)
		if err != nil {
			return err
		}
		if !d.isTypical(cells) || d.tried[d.shape(cells)] {
			continue
		}
		d.tried[d.shape(cells)] = true
		s, err := New(ctx, &pattern.Pattern{Cells: cells, Rule: d.rule}, d.generations)
		switch {
		case errors.Is(err, errTooLarge):
			tooLarge = err
		case err != nil:
			return err
		case s.isLively():
			d.sheets = append(d.sheets, s)
			return nil
		}
	}
	switch {
	case tooLarge != nil:
		return fmt.Errorf("the random starts spread too far, and %w; ask for fewer generations, or for --edges dead", errTooLarge)
	case len(d.sheets) > 0:
		return fmt.Errorf("a board of %dx%d gave only %s worth working; give a larger --size, or fewer --copies",
			d.soup.Width, d.soup.Height, notation.Counted(int64(len(d.sheets)), "start"))
	}
	return fmt.Errorf("under %v, every random start of %dx%d that was tried died or repeated itself at once; give another --size or --density, or a PATTERN",
		d.rule.WithGrid(grid.Grid{}), d.soup.Width, d.soup.Height)
}

// isTypical reports whether a start has about as many live cells as the density promises, so that every student has as much to do.
func (d *drawer) isTypical(cells pattern.Cells) bool {
	expected := d.soup.Density * float64(d.soup.Width*d.soup.Height)
	return !cells.Empty() && math.Abs(notation.Float(cells.Population())-expected) <= max(1, expected/10)
}

// shape returns a text that is the same for starts that would look the same. On the plane, their places do not show.
func (d *drawer) shape(cells pattern.Cells) string {
	box := d.rule.Grid().Box()
	if box.Empty() {
		box = cells.Bounds()
	}
	return string(cells.Draw(grid.Viewport{X: box.X, Y: box.Y, Width: int(d.soup.Width), Height: int(d.soup.Height)}))
}

// isLively reports whether none of the first generations is empty, or the same as an earlier one.
func (s *Sheet) isLively() bool {
	seen := map[string]bool{}
	for _, cells := range s.Generations[:min(len(s.Generations), 1+livelySteps)] {
		if slices.Max(cells) == 0 || seen[string(cells)] {
			return false
		}
		seen[string(cells)] = true
	}
	return true
}
