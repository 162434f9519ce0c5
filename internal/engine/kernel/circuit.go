package kernel

import "lifelab.example/life/internal/model/law"

// A kind is a way to compute a rule with boolean operations.
type kind int

const (
	lifeKind       kind = iota // 17 gates, for Life alone
	ternaryKind                // the same in 8 gates of three inputs, with AVX-512; it has no portable twin but lifeKind
	mooreKind                  // count the neighbours, then evaluate a polynomial
	hexagonalKind              // likewise
	vonNeumannKind             // likewise
	diagramKind                // walk a decision diagram; any rule at all
	compiledKind               // call code that was made for the rule; it has no portable twin but the kinds above
)

// A circuit is a rule made ready for one kind of kernel.
type circuit struct {
	kind     kind
	terms    *terms    // for the kinds that count neighbours
	diagram  *diagram  // for diagramKind
	routines *routines // for compiledKind
}

// circuitsFor returns each circuit that computes a table, the fastest first.
func circuitsFor(table *law.Table) (circuits []circuit) {
	if counts, ok := table.Counts(); ok {
		if counts == law.Life {
			circuits = append(circuits, circuit{kind: lifeKind})
		}
		kinds := map[law.Set]kind{law.Moore: mooreKind, law.Hexagonal: hexagonalKind, law.VonNeumann: vonNeumannKind}
		circuits = append(circuits, circuit{kind: kinds[counts.Neighbours], terms: newTerms(counts)})
	}
	return append(circuits, circuit{kind: diagramKind, diagram: newDiagram(table)})
}

// terms is an outer-totalistic rule as a polynomial over the bits of the count,
// with XOR for sum and AND for product. Term n is the coefficient of the product of
// the bits that are set in n: [0] for any cell, and [1] added for a live one. Each
// is all zeros or all ones. Horner's scheme then takes two gates a term, where a
// tree of multiplexers would take three.
type terms [9][2]Vector

func newTerms(counts law.Counts) *terms {
	var t terms
	for alive, bits := range []uint16{counts.Birth, counts.Birth ^ counts.Survival} {
		for term := range t {
			var coefficient uint64
			for count := range t {
				if count&term == count {
					coefficient ^= -uint64(bits >> count & 1)
				}
			}
			t[term][alive] = Vector{coefficient, coefficient, coefficient, coefficient}
		}
	}
	return &t
}

// A diagram is a binary decision diagram, to be evaluated from the bottom up. Its
// values 0 and 1 are constants; each node adds one more, and the last is the result.
type diagram struct {
	// sizes has the number of nodes that test each place of the 3x3 block, SE first.
	sizes [9]uint32
	// nodes has, for each, its value where that place is dead and where it is alive,
	// as multiples of valueBytes so that the assembly can use them as they are.
	nodes [maxNodes][2]uint32
}

const (
	// maxNodes sums, over the levels, the lesser of the paths from above and the functions below.
	maxNodes = 1 + 2 + 4 + 8 + 16 + 32 + 64 + 12 + 2
	// valueBytes is the size of a value: the assembly works on four vectors at once.
	valueBytes = 4 * 32
)

func newDiagram(table *law.Table) *diagram {
	var d diagram
	values := make([]uint32, len(table))
	for i, alive := range table {
		if alive {
			values[i] = valueBytes
		}
	}
	count := uint32(0)
	for level := range d.sizes {
		known := map[[2]uint32]uint32{}
		for i := range len(values) / 2 {
			choice := [2]uint32{values[2*i], values[2*i+1]}
			// The root is always made, so that it is last even for a constant rule.
			if choice[0] == choice[1] && len(values) > 2 {
				values[i] = choice[0]
				continue
			}
			if known[choice] == 0 {
				d.nodes[count] = choice
				known[choice] = (2 + count) * valueBytes
				count++
				d.sizes[level]++
			}
			values[i] = known[choice]
		}
		values = values[:len(values)/2]
	}
	return &d
}
