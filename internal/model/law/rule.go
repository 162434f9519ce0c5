package law

import "lifelab.example/life/grid"

// A Rule is a law on a grid. It is the type under rule.Rule: converting to it
// gives the engines the law without making it part of the public interface.
type Rule fields

type fields = struct {
	law  *Law
	grid grid.Grid
}

// NewRule puts a law on a grid.
func NewRule(l *Law, g grid.Grid) *Rule { return &Rule{l, g} }

// Parts returns what NewRule was given.
func (r *Rule) Parts() (*Law, grid.Grid) { return r.law, r.grid }

// Of returns the law of a *rule.Rule. It is generic only because package rule
// imports this one, which therefore cannot name the type.
func Of[R ~fields, P interface {
	*R
	WithGrid(grid.Grid) P
}](r P) *Law {
	return Rule(*r.WithGrid(grid.Grid{})).law // WithGrid turns a nil rule into Life
}
