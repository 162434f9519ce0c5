package identify

import (
	"fmt"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/analysis/transition"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// Figures describe one cycle of a still life, an oscillator or a spaceship. Fields that do
// not apply are zero. Under a rule of more than two states there are only the population and the box, and in three dimensions only the population.
type Figures struct {
	MinPopulation, MaxPopulation int64
	MeanPopulation               float64
	// Width and Height are those of the box round all the phases or, for a spaceship, the greatest of any one phase.
	Width, Height int64
	// Density is the share of a still life's box that is alive.
	Density float64

	// Mod is the fewest generations after which it is a copy of itself, perhaps turned or flipped.
	Mod int64
	// MinHeat and MaxHeat are the fewest and the most cells that change in a generation.
	MinHeat, MaxHeat int64
	// Slope is a spaceship's longer distance over its shorter, such as "2" or "3/2". It is "0" along an axis.
	Slope string

	// An oscillator's active cells are those that are ever alive. The Stator is those that always
	// are, and the Rotor the others.
	Rotor, Stator int64
	// Volatility is the share of the active cells that is rotor, and StrictVolatility the share that has the full period.
	Volatility, StrictVolatility float64
	// Temperature is the heat for each active cell, and RotorTemperature for each of the rotor.
	Temperature, RotorTemperature float64
	// CellPeriods has each active cell's own period.
	CellPeriods map[grid.Point]int64

	// It goes through the same phases in all the isotropic rules from MinRule to MaxRule, and in no other. They
	// are nil unless its own rule has two states, range 1 and no B0, and there is such an isotropic rule.
	MinRule, MaxRule *rule.Rule
	// MinTotalisticRule and MaxTotalisticRule are the same among the outer-totalistic rules.
	MinTotalisticRule, MaxTotalisticRule *rule.Rule
}

// maxCellsForFigures bounds the cells of all the phases together.
const maxCellsForFigures = 1 << 22

// addFigures gives a verdict the figures of the cycle that it speaks of, if there is one.
func (a *analysis) addFigures(v *Verdict) {
	isOneObject := len(v.Objects) == 0 || len(v.Objects) == 1 && v.Objects[0].Count == 1
	if !v.Proved || v.Period == 0 || v.Lifespan > a.Now() || v.Kind == Settles && !isOneObject {
		return
	}
	phases := a.cycleFrom(v.Lifespan, v.Period)
	if phases == nil || slices.ContainsFunc(phases, func(phase geometry.Cells) bool { return len(phase) == 0 }) {
		return
	}
	// The box, the mod and the rules need cells that lie as they would on the plane.
	onPlane := a.asOnThePlane(phases, v)
	if onPlane != nil {
		phases = onPlane
	}
	f, l := &Figures{}, law.Of(a.start.Rule())
	moves := v.DX != 0 || v.DY != 0
	changes := (l.States == 2 || l.Plain != nil) && (v.Period > 1 || moves)
	f.addPopulations(phases)
	v.Figures = f
	if l.Is3D() {
		return
	}
	if onPlane != nil || a.space.grid.Edges() == grid.Dead {
		f.addBox(phases, moves)
		if changes && hasSquareCells(l) {
			f.Mod = mod(phases, l)
		}
	}
	if table, ok := l.TwoStateTable(); ok && onPlane != nil && !l.HasB0() && hasSquareCells(l) {
		f.MinRule, f.MaxRule = ends(transition.Isotropic().Keeping(phases, table))
		f.MinTotalisticRule, f.MaxTotalisticRule = ends(transition.Totalistic().Keeping(phases, table))
	}
	if moves {
		f.Slope = slope(v.DX, v.DY)
	}
	if changes {
		next := phases[0].Moved(grid.Point{X: v.DX, Y: v.DY})
		if onPlane == nil {
			next = wrapped(next, a.space.grid)
		}
		v.Heat = f.addChanges(append(phases, next), moves)
	}
	abortOn(parallel.Poll(a.ctx))
}

// cycleFrom lists the cells of each phase from a generation on, or returns nil if they are too many.
func (a *analysis) cycleFrom(generation, period int64) (phases []geometry.Cells) {
	if period > maxCellsForFigures/(a.Populations[generation]+generationWork) {
		return nil
	}
	u := a.later(a.start, generation)
	total := int64(0)
	for range period {
		total += u.Population().Int64()
		if total > maxCellsForFigures || a.checkMemory(frameBytes/2*float64(total)) != nil {
			return nil
		}
		phases = append(phases, a.frameOf(u).liveCells(law.Of(u.Rule())))
		abortOn(u.Step(a.ctx, 1))
	}
	return phases
}

// asOnThePlane returns phases as they would be on the open plane, or nil if they need the board's edges.
func (a *analysis) asOnThePlane(phases []geometry.Cells, v *Verdict) []geometry.Cells {
	g := a.space.grid
	if g.Edges() == grid.Open {
		return phases
	} else if a.classifier == nil {
		return nil
	}
	parity := int(a.start.Generation().Bit(0)+uint(v.Lifespan&1)) % 2
	classifier := objects.NewClassifier(a.start.Rule(), parity)
	var onPlane []geometry.Cells
	for cells := joined(phases[0], g); len(onPlane) < len(phases); cells = classifier.Step(cells, int64(len(onPlane)-1)) {
		if !slices.Equal(wrapped(cells, g), phases[len(onPlane)]) {
			return nil
		}
		onPlane = append(onPlane, cells)
	}
	if last := len(phases) - 1; !slices.Equal(classifier.Step(onPlane[last], int64(last)), onPlane[0].Moved(grid.Point{X: v.DX, Y: v.DY})) {
		return nil
	}
	return onPlane
}

// wrapped returns the places on a board that cells stand for.
func wrapped(cells geometry.Cells, g grid.Grid) geometry.Cells {
	onBoard := slices.Clone(cells)
	for i, at := range cells {
		onBoard[i], _ = g.Wrap(at)
	}
	return geometry.Sorted(onBoard)
}

// joined returns cells with no edge of a plain torus between them: on each axis, the torus is cut at the widest gap.
func joined(cells geometry.Cells, g grid.Grid) geometry.Cells {
	if !geometry.IsPlainTorus(g) {
		return cells
	}
	cells = slices.Clone(cells)
	join := func(side int64, along func(*grid.Point) *int64) {
		slices.SortFunc(cells, func(a, b grid.Point) int { return int(*along(&a) - *along(&b)) })
		cut, widest := 0, *along(&cells[0])+side-*along(&cells[len(cells)-1])
		for i := 1; i < len(cells); i++ {
			if gap := *along(&cells[i]) - *along(&cells[i-1]); gap > widest {
				cut, widest = i, gap
			}
		}
		for i := range cut {
			*along(&cells[i]) += side
		}
	}
	width, height := g.Size()
	join(width, func(p *grid.Point) *int64 { return &p.X })
	join(height, func(p *grid.Point) *int64 { return &p.Y })
	return geometry.Sorted(cells)
}

// hasSquareCells reports whether the square's rotations and reflections mean anything under a law.
func hasSquareCells(l *law.Law) bool {
	return l.Tiling == law.Squares && l.Family() == ""
}

func (f *Figures) addPopulations(phases []geometry.Cells) {
	f.MinPopulation = int64(len(phases[0]))
	total := 0
	for _, phase := range phases {
		f.MinPopulation = min(f.MinPopulation, int64(len(phase)))
		f.MaxPopulation = max(f.MaxPopulation, int64(len(phase)))
		total += len(phase)
	}
	f.MeanPopulation = float64(total) / float64(len(phases))
}

func (f *Figures) addBox(phases []geometry.Cells, moves bool) {
	var corners []grid.Point // of the phases that share a box
	for _, phase := range phases {
		if moves {
			corners = nil
		}
		first, last := phase.Corners()
		first, last = geometry.Sorted(append(corners, first, last)).Corners()
		corners = []grid.Point{first, last}
		f.Width, f.Height = max(f.Width, last.X-first.X+1), max(f.Height, last.Y-first.Y+1)
	}
	if len(phases) == 1 && !moves {
		f.Density = f.MeanPopulation / (float64(f.Width) * float64(f.Height))
	}
}

// mod returns the first phase that is a turned or flipped copy of phase 0, before the same step of a law, and on the same blocks.
func mod(phases []geometry.Cells, l *law.Law) int64 {
	step := int64(l.MinPeriod())
	var images []geometry.Cells
	for _, t := range geometry.D8 {
		images = append(images, phases[0].Transformed(t))
	}
	for i := step; i < int64(len(phases)); i += step {
		for t, image := range images {
			reversed := geometry.D8[t].Apply(grid.Point{X: 1, Y: 1}) // a block's mirror image is a block only after an odd shift
			if move, isCopy := image.ShiftTo(phases[i]); isCopy && l.AllowsMove(move.X+min(reversed.X, 0), move.Y+min(reversed.Y, 0)) {
				return i
			}
		}
	}
	return int64(len(phases))
}

func slope(dx, dy int64) string {
	dx, dy = max(dx, -dx), max(dy, -dy)
	common := geometry.GCD(dx, dy)
	switch far, near := max(dx, dy)/common, min(dx, dy)/common; near {
	case 0:
		return "0"
	case 1:
		return fmt.Sprint(far)
	default:
		return fmt.Sprintf("%d/%d", far, near)
	}
}

// ends returns a range's least and greatest rule, or nils if it is empty.
func ends(r transition.Range) (least, greatest *rule.Rule) {
	if r.Empty() {
		return nil, nil
	}
	return r.Min(), r.Max()
}
