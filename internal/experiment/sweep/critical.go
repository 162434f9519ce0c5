package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"lifelab.example/life/grid"
)

// beta is the exponent of directed percolation on a plane: near the critical point, the activity is
// in proportion to the distance from it, to this power. Blok and Bergersen found that Life has it.
const beta = 0.583

// A CriticalPoint is the synchrony at which the motion on an endless board begins to last for ever.
type CriticalPoint struct {
	Rule    string  `json:"rule"`
	Density float64 `json:"density"`
	Sync    float64 `json:"sync"`
	// Uncertainty joins the standard error, the change from the next smaller board, and an allowance for extrapolating.
	Uncertainty float64    `json:"uncertainty"`
	Sizes       []Estimate `json:"sizes"` // from the smallest board that gives one

	lastsBelow bool // the motion lasts at lower values, and not at higher ones
}

// An Estimate is the critical synchrony as one board gives it.
type Estimate struct {
	Width  int64   `json:"width"`
	Height int64   `json:"height"`
	Sync   float64 `json:"sync"`
	Stderr float64 `json:"stderr"`

	// The distances from Sync to the nearest of the fitted points, and to their mean. They are negative below it.
	nearest, mean float64
}

// addCriticalPoints gives the report an estimate and a sentence for each set of curves over sync that differ only in their size.
func (r *Report) addCriticalPoints() {
	type family struct {
		rule           string
		edges          grid.Edges
		density, noise float64
	}
	familyOf := func(curve []Row) family {
		name, suffix, _ := strings.Cut(curve[0].Rule, ":")
		g, _ := grid.Parse(suffix) // it was checked with the rule
		return family{name, g.Edges(), curve[0].Density, curve[0].Noise}
	}
	families := groupBy(r.Curves(), familyOf)
	for _, curves := range families {
		f := familyOf(curves[0])
		if len(curves) < 2 || f.noise > 0 { // with noise, no board ever freezes
			continue
		}
		sentence := "These runs give no critical point. That takes a largest board on which the motion ends at some value of --sync, and at two or more lasts to the limit."
		if c, ok := criticalPoint(curves); ok {
			c.Rule, c.Density = f.rule, f.density
			r.CriticalPoints = append(r.CriticalPoints, c)
			sentence = c.sentence()
		}
		if len(families) > 1 {
			sentence = fmt.Sprintf("%s, density %v: %s", f.rule, f.density, sentence)
		}
		r.Findings = append(r.Findings, sentence)
	}
}

// criticalPoint takes the estimate of the largest of several boards, if that gives one.
func criticalPoint(curves [][]Row) (c CriticalPoint, ok bool) {
	slices.SortStableFunc(curves, func(a, b []Row) int { return cmp.Compare(a[0].Width*a[0].Height, b[0].Width*b[0].Height) })
	var best Estimate
	for _, curve := range curves {
		if best, ok = estimate(curve); ok {
			c.Sizes = append(c.Sizes, best)
		}
	}
	if !ok {
		return c, false
	}
	sizeEffect := best.nearest // if no other board tells
	if len(c.Sizes) > 1 {
		sizeEffect = best.Sync - c.Sizes[len(c.Sizes)-2].Sync
	}
	const bend = 0.1 // the power law is exact only at the point itself, so allow this share of the way to it
	c.Sync, c.lastsBelow = best.Sync, best.mean < 0
	c.Uncertainty = math.Hypot(best.Stderr, math.Hypot(sizeEffect, bend*best.mean))
	return c, true
}

// A sample is the activity at one synchrony, raised to 1/beta so that it falls along a straight line.
type sample struct{ sync, value, stderr float64 }

// estimate finds where one board's activity would reach zero. It is false unless the curve goes from lasting motion to next to none.
func estimate(curve []Row) (e Estimate, ok bool) {
	curve = slices.DeleteFunc(slices.Clone(curve), func(r Row) bool { return r.Sync == 0 }) // nothing moves there, in any rule
	var samples []sample
	for _, r := range curve {
		// A small board can freeze by chance, so only its active runs count, and only while they are the most.
		if r.Sync < 1 && r.Active > 1 && 2*r.Active > r.Runs && r.lasting.mean > 0 {
			value := math.Pow(r.lasting.mean/r.Sync, 1/beta) // of the cells that are due to change
			samples = append(samples, sample{r.Sync, value, value / beta * r.lasting.stderr / r.lasting.mean})
		}
	}
	if len(samples) < 2 {
		return e, false
	}
	const quietShare = 0.05 // of the highest value; below it, motion is dying away
	highest := slices.MaxFunc(samples, func(a, b sample) int { return cmp.Compare(a.value, b.value) })
	samples = slices.DeleteFunc(samples, func(s sample) bool { return s.value < quietShare*highest.value })
	// The side of the highest on which some value has no sample is that of the critical point.
	for _, side := range []float64{1, -1} {
		beyond := func(sync float64) bool { return side*(sync-highest.sync) >= 0 }
		falling := slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return !beyond(s.sync) })
		slices.SortFunc(falling, func(a, b sample) int { return cmp.Compare(side*b.sync, side*a.sync) })
		if slices.ContainsFunc(curve, func(r Row) bool { return side*(r.Sync-falling[0].sync) > 0 }) {
			if e, ok = extrapolate(falling, side); ok {
				e.Width, e.Height = curve[0].Width, curve[0].Height
				return e, true
			}
		}
	}
	return e, false
}

// extrapolate fits a line to the samples near the critical point. They are given from the nearest, and it lies past them on a side, 1 or -1.
func extrapolate(samples []sample, side float64) (e Estimate, ok bool) {
	const window = 0.075 // over which the power law is taken to hold
	for len(samples) >= 2 {
		count := 2
		for count < len(samples) && math.Abs(samples[count].sync-samples[0].sync) <= window {
			count++
		}
		e, ok = fitZero(samples[:count], side)
		if !ok || side*e.nearest < 0 {
			return e, ok && e.Sync > 0 && e.Sync < 1
		}
		samples = samples[1:] // the nearest is past the point: its motion had yet to die away
	}
	return e, false
}

// fitZero returns where the least-squares line through some samples reaches zero. It is false unless that clearly falls towards a side.
func fitZero(samples []sample, side float64) (e Estimate, ok bool) {
	count := float64(len(samples))
	var centre, height, spread, slope, slopeVariance, variance float64
	for _, s := range samples {
		centre += s.sync / count
		height += s.value / count
	}
	for _, s := range samples {
		spread += square(s.sync - centre)
	}
	for _, s := range samples {
		weight := (s.sync - centre) / spread
		slope += weight * s.value
		slopeVariance += square(weight * s.stderr)
	}
	e.Sync = centre - height/slope
	for _, s := range samples {
		weight := 1/count + (e.Sync-centre)*(s.sync-centre)/spread
		variance += square(weight * s.stderr / slope)
	}
	e.Stderr, e.nearest, e.mean = math.Sqrt(variance), samples[0].sync-e.Sync, centre-e.Sync
	return e, -side*slope > clearErrors*math.Sqrt(slopeVariance)
}

func square(x float64) float64 { return x * x }

func (c CriticalPoint) sentence() string {
	var sizes []string
	for _, e := range c.Sizes {
		sizes = append(sizes, fmt.Sprintf("%s on %dx%d", plusOrMinus(e.Sync, e.Stderr), e.Width, e.Height))
	}
	side := "above"
	if c.lastsBelow {
		side = "below"
	}
	return fmt.Sprintf("The critical point is at a synchrony of %s: %s it, the motion never ends. Taken to fall as in directed percolation, the activity reaches zero at %s.",
		plusOrMinus(c.Sync, c.Uncertainty), side, strings.Join(sizes, ", and "))
}

// plusOrMinus writes a value with its error, which it never rounds down.
func plusOrMinus(value, err float64) string {
	return fmt.Sprintf("%.3f ± %.3f", value, math.Ceil(1000*err)/1000)
}
