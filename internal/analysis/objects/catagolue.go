package objects

import (
	"context"
	"crypto/md5"
	"fmt"
	"math/big"
	"slices"

	"lifelab.example/life"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

// CatagolueCode is [Motion.Code] within Catagolue's limits. An object that is too large has a code such as ov_p46.
func (m *Motion) CatagolueCode() string {
	const maxArea, maxText = 40_000, 1280
	if m.catagolueCode != "" {
		return m.catagolueCode
	}
	const smallSide = 40 // with such a box, any phase is within the limits, however it is turned
	mayBeLarge := func(cells geometry.Cells) bool {
		first, last := cells.Corners()
		return geometry.Distance(geometry.Minus(last, first)) >= smallSide
	}
	if !slices.ContainsFunc(m.Phases, mayBeLarge) && len(m.Code()) <= maxText {
		m.catagolueCode = m.Code()
		return m.catagolueCode
	}
	texts := m.texts(func(cells geometry.Cells) bool {
		first, last := cells.Corners()
		return float64(last.X-first.X+3)*float64(last.Y-first.Y+3) <= maxArea // with a margin of one cell
	})
	m.catagolueCode = "ov_" + m.prefix()
	if texts = slices.DeleteFunc(texts, func(text string) bool { return len(text) > maxText }); len(texts) > 0 {
		m.catagolueCode = m.codeFrom(slices.MinFunc(texts, compareTexts))
	}
	return m.catagolueCode
}

// MaxGrowthPeriod bounds the periods in the code of what grows, as in apgluxe.
const MaxGrowthPeriod = 4100

// A Growth is a population that grows in proportion to time.
type Growth struct {
	Code string  // Catagolue's, such as yl144_1_16_afb5f3db909e60548f086e22ee3353ac
	Rate float64 // in cells a generation
}

// Growth runs cells for three times a bound on the periods, and returns how they grow. That is zero unless it is linear from the start.
func (c *Classifier) Growth(ctx context.Context, f Frame, bound int, maxMemory int64) (Growth, error) {
	p := &pattern.Pattern{Cells: f.Tree(), Rule: c.rule, Generation: big.NewInt(int64(c.parity))}
	u, err := life.NewContext(ctx, p, life.WithThreads(1), life.WithMaxMemory(maxMemory))
	populations := make([]int64, 3*bound)
	for i := 0; i < len(populations) && err == nil; i++ {
		err = u.Step(ctx, 1)
		populations[i] = u.Population().Int64()
		if populations[i] > 4*int64(len(f.Cells))+64*int64(i+64) {
			return Growth{}, err // it explodes
		}
	}
	if err != nil {
		return Growth{}, err
	}
	return GrowthOf(populations), nil
}

// GrowthOf is [Classifier.Growth] for the populations of successive generations.
func GrowthOf(populations []int64) Growth {
	bound := len(populations) / 3
	gain := func(i, period int) int64 { return populations[i+period] - populations[i] }
	p := leastPeriod(bound, func(i, p int) bool { return gain(i+p, p) == gain(i, p) })
	q := leastPeriod(bound, func(i, q int) bool { return gain(i+q, p) == gain(i, p) })
	var sum, squares, cubes int32 // they overflow as apgluxe's do
	for i := range p {
		e := int32(gain(i, q))
		sum += e
		squares += e * e
		cubes += e * e * e
	}
	if sum == 0 {
		return Growth{}
	}
	digest := md5.Sum(fmt.Appendf(nil, "%d#%d", squares, cubes))
	return Growth{fmt.Sprintf("yl%d_%d_%d_%x", p, q, sum, digest), float64(sum) / float64(p*q)}
}

// leastPeriod returns the least period below a bound that holds at each index below it, or else 0.
func leastPeriod(bound int, holds func(index, period int) bool) int {
	for period := 1; period < bound; period++ {
		index := 0
		for index < bound && holds(index, period) {
			index++
		}
		if index == bound {
			return period
		}
	}
	return 0
}
