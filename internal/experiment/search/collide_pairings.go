package search

import (
	"context"
	"slices"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
)

// A pairing is the two parts in one relative phase and orientation, each at the origin.
type pairing struct {
	parts   [2]geometry.Cells
	ages    [2]int
	turn    geometry.Transform
	offsets box
	periods [2]int // 0 for a part that does not repeat
}

// A row is the offsets of a pairing that are at one height.
type row struct {
	*pairing
	number int
}

// rowsOf puts first the rows in which the parts are most nearly in step and in line.
func rowsOf(pairings []pairing) []row {
	var byDistance [][]row
	for i := range pairings {
		p := &pairings[i]
		for number := range p.offsets.height {
			aside := number - p.offsets.height/2
			distance := max(aside, -aside) + p.ages[0] + p.ages[1]
			for len(byDistance) <= distance {
				byDistance = append(byDistance, nil)
			}
			byDistance[distance] = append(byDistance[distance], row{p, number})
		}
	}
	return slices.Concat(byDistance...)
}

// pairings returns those that differ, and whether they are all the phases that there are.
func (o *CollideOptions) pairings(ctx context.Context) (all []pairing, allPhases bool, err error) {
	const mostCells, longestSide = 10_000, 1000
	var lives [2][]geometry.Cells
	var repeats [2]bool
	var periods [2]int
	classifier := objects.NewClassifier(o.Rule, 0)
	for i, part := range o.Parts {
		b, population := part.Bounds(), part.Population()
		if part.Empty() || !population.IsInt64() || population.Int64() > mostCells || !b.Width.IsInt64() || !b.Height.IsInt64() || max(b.Width.Int64(), b.Height.Int64()) > longestSide {
			return nil, false, refuse("each part must have from 1 to %d cells within %dx%[2]d, and the %s has %v in %v", mostCells, longestSide, [2]string{"first", "second"}[i], population, b)
		}
		if lives[i], repeats[i], err = o.follow(ctx, classifier, cellsAtOrigin(part)); err != nil {
			return nil, false, err
		} else if repeats[i] {
			periods[i] = len(lives[i])
		}
	}
	var ages [][2]int
	for age := 0; age < max(len(lives[0]), len(lives[1])); age += strideOf(o.Rule) {
		if age < len(lives[1]) && (repeats[1] || !repeats[0]) {
			ages = append(ages, [2]int{0, age})
		}
		if age < len(lives[0]) && !repeats[1] {
			ages = append(ages, [2]int{age, 0})
		}
	}
	rows, cells := 0, 0
	for _, age := range ages {
		first := lives[0][age[0]].AtOrigin()
		for _, t := range classifier.Symmetries() {
			p := pairing{parts: [2]geometry.Cells{first, lives[1][age[1]].Transformed(t).AtOrigin()}, ages: age, turn: t, periods: periods}
			if slices.ContainsFunc(all, func(other pairing) bool {
				return slices.Equal(other.parts[1], p.parts[1]) && slices.Equal(other.parts[0], first)
			}) {
				continue
			}
			a, b := boxAround(p.parts[0]), boxAround(p.parts[1])
			p.offsets = box{point(-b.width, -b.height), a.width + b.width + 1, a.height + b.height + 1}.grown(o.Range)
			rows, cells = rows+p.offsets.height, cells+len(p.parts[1])
			all = append(all, p)
		}
		if err := (o.memory() / 2).Check("turning the parts", pointBytes*float64(cells+3*rows)); err != nil {
			return nil, false, err
		}
	}
	return all, repeats[0] || repeats[1], nil
}

const pointBytes = 16

// follow returns a part's phases if it repeats, and otherwise its generations up to the lead, or until it dies.
func (o *CollideOptions) follow(ctx context.Context, classifier *objects.Classifier, part geometry.Cells) (phases []geometry.Cells, repeats bool, err error) {
	const longestPeriod = 1024
	stride, cells := strideOf(o.Rule), 0
	for now := part; len(now) > 0 && (len(phases) <= o.Lead || len(phases) < longestPeriod && len(now) < 4*len(part)+512); {
		phases, now, cells = append(phases, now), classifier.Step(now, int64(len(phases))), cells+len(now)
		if _, same := part.ShiftTo(now); same && len(phases)%stride == 0 {
			return phases, true, nil
		} else if err := (o.memory() / 2).Check("following a part", pointBytes*float64(cells)); err != nil {
			return nil, false, err
		} else if ctx.Err() != nil {
			return nil, false, ctx.Err()
		}
	}
	return phases[:min(len(phases), o.Lead+1)], false, nil
}
