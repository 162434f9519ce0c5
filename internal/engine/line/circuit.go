package line

import (
	"math/bits"

	"lifelab.example/life/internal/model/law"
)

// A circuit steps the words from first up to end of a row's planes, in place. It reads one more at each end.
type circuit interface {
	step(planes [][]uint64, first, end int)
}

// A storedRule is one step of a rule, for cells that count their states from the background's.
type storedRule struct {
	*law.Line
	states        uint8
	before, after uint8 // the background
}

// extend returns the index of some cells and one more on their right, given that of the first ones.
func (r storedRule) extend(index int, stored uint8) int {
	return index*r.Base + int((stored+r.before)%r.states)
}

// next returns the stored state that follows from a whole neighbourhood's index.
func (r storedRule) next(index int) uint8 { return (r.Next[index] + r.states - r.after) % r.states }

func compile(r storedRule) circuit {
	if r.states == 2 && r.Range == 1 {
		return newPolynomial(r)
	}
	return newDiagram(r)
}

// A polynomial is an elementary rule, with XOR for sum and AND for product. Term n is the coefficient, as all
// zeros or all ones, of the product of the cells whose bits are set in n: 4 for the left, 2 the middle and 1 the right.
type polynomial [8]uint64

func newPolynomial(r storedRule) *polynomial {
	var p polynomial
	for cells := range uint8(len(p)) {
		index := r.extend(r.extend(r.extend(0, cells>>2), cells>>1&1), cells&1)
		for term := range uint8(len(p)) {
			if term&cells == cells {
				p[term] ^= -uint64(r.next(index))
			}
		}
	}
	return &p
}

func (p *polynomial) step(planes [][]uint64, first, end int) {
	words := planes[0][first : end+1]
	carry, middle := planes[0][first-1]>>63, words[0]
	for i, following := range words[1:] {
		left, right := middle<<1|carry, middle>>1|following<<63
		words[i] = p[0] ^ p[1]&right ^ middle&(p[2]^p[3]&right) ^ left&(p[4]^p[5]&right^middle&(p[6]^p[7]&right))
		carry, middle = middle>>63, following
	}
}

// A chunk is the words that a diagram steps at a time: enough to hide the cost of going through its nodes.
type chunk [32]uint64

// A diagram is a rule as a binary decision diagram. Its values are numbered: the two constants,
// then each bit of each cell of the neighbourhood from the left, and then the nodes.
type diagram struct {
	reach   int
	nodes   []node
	outputs []int // the value that is each bit of the next state
	values  []chunk
}

// A node takes one of two earlier values, according to a third.
type node struct{ test, ifClear, ifSet int }

// The first of a diagram's values.
const (
	allClear = iota
	allSet
	firstInput
)

// A diagramBuilder makes the nodes for a rule, and each only once.
type diagramBuilder struct {
	*diagram
	rule      storedRule
	planes    int
	firstNode int
	numbers   map[node]int   // of the nodes so far
	known     map[[3]int]int // the results of decide, by its arguments
}

func newDiagram(r storedRule) *diagram {
	b := diagramBuilder{diagram: &diagram{reach: r.Range}, rule: r, planes: bits.Len8(r.states - 1), numbers: map[node]int{}, known: map[[3]int]int{}}
	b.firstNode = firstInput + (2*r.Range+1)*b.planes
	for output := range b.planes {
		b.outputs = append(b.outputs, b.decide(output, 0, 0))
	}
	b.values = make([]chunk, b.firstNode+len(b.nodes))
	for i := range b.values[allSet] {
		b.values[allSet][i] = ^uint64(0)
	}
	return b.diagram
}

// decide returns the value that is a bit of the next state, given the index of the cells before a place in the neighbourhood.
func (b *diagramBuilder) decide(output, place, index int) int {
	if place > 2*b.reach {
		return allClear + int(b.rule.next(index)>>output&1)
	}
	if value, ok := b.known[[3]int{output, place, index}]; ok {
		return value
	}
	choices := make([]int, b.rule.states) // by the state at this place, and then by its higher bits
	for state := range b.rule.states {
		choices[state] = b.decide(output, place+1, b.rule.extend(index, state))
	}
	for plane := range b.planes {
		for i := 0; i < len(choices); i += 2 {
			choices[i/2] = b.add(node{firstInput + place*b.planes + plane, choices[i], choices[min(i+1, len(choices)-1)]})
		}
		choices = choices[:(len(choices)+1)/2]
	}
	b.known[[3]int{output, place, index}] = choices[0]
	return choices[0]
}

// add returns the number of a value that is equal to a node.
func (b *diagramBuilder) add(n node) int {
	switch {
	case n.ifClear == n.ifSet:
		return n.ifClear
	case n.ifClear == allClear && n.ifSet == allSet:
		return n.test
	case b.numbers[n] == 0:
		b.numbers[n] = b.firstNode + len(b.nodes)
		b.nodes = append(b.nodes, n)
	}
	return b.numbers[n]
}

func (d *diagram) step(planes [][]uint64, first, end int) {
	var previous [8]uint64 // for each plane, the word before the chunk as it was
	for p, plane := range planes {
		previous[p] = plane[first-1]
	}
	for ; first < end; first += len(chunk{}) {
		words := min(len(chunk{}), end-first)
		for p, plane := range planes {
			var old [len(chunk{}) + 2]uint64
			old[0] = previous[p]
			copy(old[1:], plane[first:first+words+1])
			previous[p] = old[words]
			for place := range 2*d.reach + 1 {
				shift(d.values[firstInput+place*len(planes)+p][:words], old[:], wordCells+place-d.reach)
			}
		}
		d.evaluate(words)
		for p, plane := range planes {
			copy(plane[first:first+words], d.values[d.outputs[p]][:])
		}
	}
}

// shift fills words with the cells of a row from the given one on.
func shift(words, row []uint64, from int) {
	row, by := row[from/wordCells:][:len(words)+1], uint(from%wordCells)
	for i := range words {
		words[i] = row[i]>>(by&63) | row[i+1]<<1<<(^by&63)
	}
}

// evaluate computes the first words of each node's value.
func (d *diagram) evaluate(words int) {
	results := d.values[len(d.values)-len(d.nodes):]
	for i, n := range d.nodes {
		result, test, ifClear, ifSet := results[i][:words], &d.values[n.test], &d.values[n.ifClear], &d.values[n.ifSet]
		for word := range result {
			result[word] = ifClear[word] ^ (ifClear[word]^ifSet[word])&test[word]
		}
	}
}
