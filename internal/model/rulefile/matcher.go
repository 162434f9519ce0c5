package rulefile

import (
	"math/bits"

	"lifelab.example/life/internal/model/law"
)

// A stateSet has a bit for each state.
type stateSet [4]uint64

func (s *stateSet) has(state uint8) bool { return s[state/64]>>(state%64)&1 == 1 }

// A transition is one line of a table: the states that each input accepts, the centre first, and the new state.
type transition struct {
	inputs [9]*stateSet
	output uint8
}

// A matcher finds the first transition that fits a block, 64 transitions at a time.
type matcher struct {
	states      int
	views       [][]int // the places of the inputs, under each symmetry
	permute     bool    // the neighbours may be in any order
	transitions []transition
	// admits has, for each input and state, a bit for each transition that could take it.
	admits [][]uint64
}

func (m *matcher) inputCount() int { return len(m.views[0]) }

// buildIndex fills admits from the transitions.
func (m *matcher) buildIndex() {
	m.admits = make([][]uint64, m.inputCount()*m.states)
	for i := range m.admits {
		if m.permute && i >= 2*m.states { // a neighbour could go to any input, so they all share the first one's bits
			m.admits[i] = m.admits[i-m.states]
		} else {
			m.admits[i] = make([]uint64, (len(m.transitions)+63)/64)
		}
	}
	for i, t := range m.transitions {
		for input, set := range t.inputs[:m.inputCount()] {
			for state := range m.states {
				if set.has(uint8(state)) {
					m.admits[input*m.states+state][i/64] |= 1 << (i % 64)
				}
			}
		}
	}
}

// next returns the output of the first transition that fits, or else the centre's own state.
func (m *matcher) next(b *law.Block) uint8 {
	for word := range m.admits[0] {
		var candidates uint64
		open := m.admits[b[law.C]][word] // those that take the centre, and come before any that fit so far
		for i := 0; i < len(m.views) && open != 0; i++ {
			fits, view := open, m.views[i]
			for input := 1; input < len(view) && fits != 0; input++ {
				fits &= m.admits[input*m.states+int(b[view[input]])][word]
			}
			candidates |= fits
			open &= fits&-fits - 1
		}
		for ; candidates != 0; candidates &= candidates - 1 {
			if t := &m.transitions[64*word+bits.TrailingZeros64(candidates)]; !m.permute || t.fitsInSomeOrder(b, m.views[0]) {
				return t.output
			}
		}
	}
	return b[law.C]
}

// fitsInSomeOrder reports whether each neighbour can be paired with an input of its
// own. It is a bipartite matching, which spares listing the 8! orders.
func (t *transition) fitsInSomeOrder(b *law.Block, places []int) bool {
	var neighbourOf [9]int              // the neighbour that each input has; 0 for none
	var tried uint                      // a bit for each input that this search has visited
	var assign func(neighbour int) bool // finds it an input, moving others along if need be
	assign = func(neighbour int) bool {
		for input := 1; input < len(places); input++ {
			if tried>>input&1 == 0 && t.inputs[input].has(b[places[neighbour]]) {
				tried |= 1 << input
				if neighbourOf[input] == 0 || assign(neighbourOf[input]) {
					neighbourOf[input] = neighbour
					return true
				}
			}
		}
		return false
	}
	for neighbour := 1; neighbour < len(places); neighbour++ {
		tried = 0
		if !assign(neighbour) {
			return false
		}
	}
	return true
}
