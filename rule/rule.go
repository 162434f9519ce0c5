// Package rule parses, names and prints the rules of cellular automata.
// A [Rule] also carries the grid that it runs on.
//
// [Parse] takes these families, in Golly's spellings and in Catagolue's:
//
//	B3/S23  b3s23  23/3  HighLife      outer-totalistic, or a common name
//	B2/S34H  B1/S1V                    on six neighbours, or four
//	B3/S2-i34q  B2o/S2m34H             isotropic
//	345/2/4  B2/S345/C4  g4b2s345      Generations
//	R5,C0,M1,S34..58,B34..45,NM        Larger than Life
//	R2,C0,S2,4-6,B3,NN                 higher-range outer-totalistic
//	LifeHistory  B36/S23Super          a two-state rule with marks, trails and fixtures
//	JvN29  Nobili32  Hutton32          von Neumann's rule and its relatives
//	MAP...  W30  LifeInvestigator  WireWorld
//	M0,8,4,3,2,5,9,7,...  Critters     Margolus: 2x2 blocks
//	B4/S345L  345/4/3LE                on triangles
//	B3/S23|B36/S23                     two rules in turn
//	2PCA4,0,2,4,12,...  PCA_4          partitioned
//	1D30  Rule 110  1DT777K3           one dimension
//	3D4,5/5  Life 4555  BusyBoxes      three dimensions, on a grid such as :T40,40,40
//	B3/S23:T30,20                      any of them on a bounded grid
//
// A [Library] adds the rules that .rule files define. Refused as unsupported are
// tripod rules in B/S notation; weights for dead cells; and B0 with
// more than two states, with weighted states, or in a rule file.
package rule

import (
	"image/color"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
)

// A Rule says how a cell's next state follows from its neighbourhood, and on
// what grid. Rules are immutable. A nil *Rule is Life on the unbounded plane.
type Rule law.Rule

var life = MustParse("B3/S23")

// Life returns Conway's rule, B3/S23, on the unbounded plane.
func Life() *Rule { return life }

// law returns what the rule computes, which for a nil or zero rule is Life.
func (r *Rule) law() *law.Law {
	if r == nil || *r == (Rule{}) {
		r = life
	}
	l, _ := (*law.Rule)(r).Parts()
	return l
}

// Grid returns the board that the rule runs on.
func (r *Rule) Grid() grid.Grid {
	if r == nil {
		return grid.Grid{}
	}
	_, g := (*law.Rule)(r).Parts()
	return g
}

// WithGrid returns the same rule on another board.
func (r *Rule) WithGrid(g grid.Grid) *Rule { return (*Rule)(law.NewRule(r.law(), g)) }

// String returns Golly's canonical spelling, with the grid's suffix.
func (r *Rule) String() string { return r.law().Spelling + r.Grid().String() }

// States returns the number of states, the dead one included: 2 to 256.
func (r *Rule) States() int { return r.law().States }

// Explain says what the rule does, in a few plain sentences.
func (r *Rule) Explain() []string { return slices.Clone(r.law().Clauses) }

// Color returns the colour that the rule gives a state, if it gives one.
func (r *Rule) Color(state uint8) (c color.RGBA, ok bool) {
	c, ok = r.law().Colors[state]
	return c, ok
}
