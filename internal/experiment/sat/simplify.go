package sat

import (
	"context"
	"slices"

	"lifelab.example/life/internal/base/parallel"
)

// Equalities are classes of literals that are known to be equal, as a union-find forest. The zero value has none.
type Equalities struct {
	parents []Lit // by variable: an earlier literal or a constant that it equals, or 0
	// Contradictory says that a literal has been made equal to its opposite.
	Contradictory bool
}

// Find returns the literal that stands for all those that equal one: a constant, or else that of the first variable.
func (e *Equalities) Find(lit Lit) Lit {
	root := lit
	for parent := e.parent(root); parent != 0; parent = e.parent(root) {
		root = parent
	}
	for lit != root {
		parent := e.parent(lit)
		e.setParent(lit, root)
		lit = parent
	}
	return root
}

func (e *Equalities) parent(lit Lit) Lit {
	switch {
	case int(lit.variable()) >= len(e.parents):
		return 0
	case lit < 0:
		return -e.parents[-lit]
	}
	return e.parents[lit]
}

func (e *Equalities) setParent(lit, parent Lit) {
	if lit < 0 {
		lit, parent = -lit, -parent
	}
	if missing := int(lit) + 1 - len(e.parents); missing > 0 {
		e.parents = append(e.parents, make([]Lit, missing)...)
	}
	e.parents[lit] = parent
}

// Join makes two literals equal, and reports whether any class has grown.
func (e *Equalities) Join(a, b Lit) bool {
	a, b = e.Find(a), e.Find(b)
	switch {
	case a == b:
		return false
	case a == -b:
		e.Contradictory = true
		return false
	case a.variable() == True || b.variable() != True && a.variable() < b.variable():
		e.setParent(b, a)
	default:
		e.setParent(a, b)
	}
	return true
}

func (l Lit) variable() Lit { return max(l, -l) }

// simplify returns fewer gates, which say the same as the given ones once the equalities hold. Gates with the same inputs
// have the same output, so a part of a pattern that nothing disturbs is one set of variables in all its generations.
func simplify(ctx context.Context, gates []gate) ([]gate, *Equalities, error) {
	const maxPasses = 8 // most take three
	gates = slices.Clone(gates)
	equal := new(Equalities)
	outputs := make(map[gate]Lit, len(gates)) // by a gate without its output
	for pass, changed := 0, true; changed && pass < maxPasses; pass++ {
		changed = false
		clear(outputs)
		kept := gates[:0]
		for i, g := range gates {
			if i%4096 == 0 && parallel.Poll(ctx) != nil {
				return nil, nil, ctx.Err()
			}
			key := g.normalised(equal)
			output := key.constantOutput()
			if output == 0 {
				output = outputs[key]
			}
			if output != 0 {
				changed = equal.Join(output, g.output) || changed
				continue
			}
			outputs[key] = g.output
			kept = append(kept, g)
		}
		gates = kept
	}
	return gates, equal, nil
}

// normalised returns the same gate for all that must have the same output, and leaves that out.
func (g gate) normalised(equal *Equalities) gate {
	for i, lit := range g.inputs {
		g.inputs[i] = equal.Find(lit)
	}
	least := gate{fn: g.fn, inputs: g.inputs}
	for _, order := range g.fn.Symmetries {
		var inputs [maxInputs]Lit
		for i, from := range order {
			inputs[i] = g.inputs[from]
		}
		if slices.Compare(inputs[:], least.inputs[:]) < 0 {
			least.inputs = inputs
		}
	}
	return least
}

// constantOutput returns True or False if the gate's constant inputs decide its output, and otherwise 0.
func (g gate) constantOutput() Lit {
	c, table := g.constants(), g.fn.Table
	open := uint(len(table)-1) &^ c.given
	for values := -open & open; values != 0; values = (values - open) & open {
		if table[c.values|values] != table[c.values] {
			return 0
		}
	}
	return Constant(table[c.values])
}
