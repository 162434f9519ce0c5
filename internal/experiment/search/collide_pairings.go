package search

import (
	"cmp"
	"context"
	"slices"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A pairing is the two parts in one relative phase and orientation, each at the origin.
type pairing struct {
	parts     [2]geometry.Cells
	ages      [2]int             // how many generations each part has been run
	transform geometry.Transform // what was done to the second part
	offsets   box                // where the second part is to be tried
	periods   [2]int             // 0 for a part that does not repeat
}

// A row is one row of a pairing's offsets, which is one task for a worker.
type row struct {
	*pairing
	number int
}

// rowsOf returns the rows of all the pairings, starting with those in which the parts are most nearly in step and in line.
func rowsOf(pairings []*pairing) []row {
	var byDistance [][]row
	for _, p := range pairings {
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

// pairings returns the distinct pairings of the parts, and whether those cover every relative phase.
func (o *CollideOptions) pairings(ctx context.Context) (all []*pairing, allPhases bool, err error) {
	const maxCells, maxSide = 10_000, 1000
	var phases [2][]geometry.Cells
	var periods [2]int
	classifier := objects.NewClassifier(o.Rule, 0)
	for i, part := range o.Parts {
		b := part.Bounds()
		population := part.Population()
		if part.Empty() || !population.IsInt64() || population.Int64() > maxCells || !b.Width.IsInt64() || !b.Height.IsInt64() || max(b.Width.Int64(), b.Height.Int64()) > maxSide {
			return nil, false, refuse("each part must have from 1 to %d cells within %dx%[2]d, and the %s has %v in %v; choose another part", maxCells, maxSide, [2]string{"first", "second"}[i], population, b)
		}
		if phases[i], periods[i], err = o.phasesOf(ctx, classifier, cellsAtOrigin(part)); err != nil {
			return nil, false, err
		}
	}
	var ages [][2]int // if a part repeats, only that part is advanced
	for age := 0; age < max(len(phases[0]), len(phases[1])); age += law.Of(o.Rule).MinPeriod() {
		if age < len(phases[1]) && (periods[1] > 0 || periods[0] == 0) {
			ages = append(ages, [2]int{0, age})
		}
		if age < len(phases[0]) && periods[1] == 0 {
			ages = append(ages, [2]int{age, 0})
		}
	}
	points := 0
	for _, age := range ages {
		first := phases[0][age[0]].AtOrigin()
		for _, t := range classifier.Symmetries() {
			p := &pairing{parts: [2]geometry.Cells{first, phases[1][age[1]].Transformed(t).AtOrigin()}, ages: age, transform: t, periods: periods}
			isSame := func(q *pairing) bool { return slices.Equal(q.parts[1], p.parts[1]) && slices.Equal(q.parts[0], first) }
			if slices.ContainsFunc(all, isSame) {
				continue
			}
			a, b := boxAround(p.parts[0]), boxAround(p.parts[1])
			p.offsets = box{point(-b.width, -b.height), a.width + b.width + 1, a.height + b.height + 1}.grown(o.Range)
			points += len(p.parts[1]) + 3*p.offsets.height // a row takes about as much memory as three points
			all = append(all, p)
		}
		if err := (o.memory() / 2).Check("turning the parts", pointBytes*float64(points)); err != nil {
			return nil, false, err
		}
	}
	return all, periods != [2]int{}, nil
}

const pointBytes = 16

// phasesOf returns a part's phases and period if it repeats. Otherwise it returns its generations
// up to Lead, or until it dies, and a period of 0.
func (o *CollideOptions) phasesOf(ctx context.Context, classifier *objects.Classifier, part geometry.Cells) (phases []geometry.Cells, period int, err error) {
	const maxPeriod = 1024
	points := 0
	for now := part; len(now) > 0 && (len(phases) <= o.Lead || len(phases) < maxPeriod && len(now) < 4*len(part)+512); {
		phases = append(phases, now)
		points += len(now)
		now = classifier.Step(now, int64(len(phases)-1))
		if _, same := part.ShiftTo(now); same && len(phases)%law.Of(o.Rule).MinPeriod() == 0 {
			return phases, len(phases), nil
		}
		if err := cmp.Or((o.memory()/2).Check("following a part", pointBytes*float64(points)), ctx.Err()); err != nil {
			return nil, 0, err
		}
	}
	return phases[:min(len(phases), o.Lead+1)], 0, nil
}
