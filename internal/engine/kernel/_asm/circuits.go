package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A sum is the number of live cells in a line of three, a row or a column.
type sum struct{ ones, twos value }

// A lifeCircuit advances cells under Life alone, two lines at a time.
type lifeCircuit struct {
	name string
	add  func(a, b, c value) sum
	pair func(before, first, second, after sum, firstCell, secondCell value) (value, value) // as lifePair
}

var binaryLife = lifeCircuit{"life", add, lifePair}

// add is a full adder.
func add(a, b, c value) sum {
	if IsMem(b) && IsMem(c) { // this reads each of them once, so they need no load of their own
		a = inRegister(a)
		odd := xor(a, b)
		ones := xor(odd, c)
		return sum{ones, or(andNot(a, odd), andNot(odd, ones))}
	}
	a, b, c = inRegister(a), inRegister(b), inRegister(c)
	odd, both := xor(a, b), and(a, b)
	return sum{xor(odd, c), or(both, and(odd, c))}
}

// lifePair advances the cells in the middle of two adjacent lines, first and second,
// given the sums of those lines and of the lines before and after.
//
// A cell lives if its block of nine holds 3, or 4 with the cell among them. Adding
// the three sums takes 14 gates. These 14 were found by annealing; they do not add,
// but four of them depend only on the pair, and serve both cells. With 5 for its
// line's sum, a cell then costs 17. The tests try all 512 blocks.
func lifePair(before, first, second, after sum, firstCell, secondCell value) (value, value) {
	ones, twos, bothTwos := xor(first.ones, second.ones), xor(first.twos, second.twos), and(first.twos, second.twos)
	mixed := xor(twos, first.ones)
	advance := func(outer sum, cell value) value {
		unequalOnes := or(xor(outer.ones, second.ones), ones)
		threeOrFour := andNot(xor(or(mixed, unequalOnes), bothTwos), xor(xor(twos, outer.twos), unequalOnes))
		return and(threeOrFour, or(cell, xor(outer.ones, ones)))
	}
	return advance(before, firstCell), advance(after, secondCell)
}

// AVX-512 has one instruction for any function of three inputs, which halves Life's
// gates. Rows take vectors of 512 bits; windows keep to 256.
var ternaryLife = lifeCircuit{ternaryPrefix, ternaryAdd, ternaryPair}

const ternaryPrefix = "ternary"

// Applying a boolean function to these three, bit by bit, gives its truth table for VPTERNLOG.
const inputA, inputB, inputC uint8 = 0xf0, 0xcc, 0xaa

// lookUp overwrites a, which must be a register, with the function of a, b and c that has a truth table.
func lookUp(table uint8, a, b, c value) value {
	VPTERNLOGQ(U8(table), c, inRegister(b), a)
	return a
}

// ternaryAdd is a full adder in two gates.
func ternaryAdd(a, b, c value) sum {
	a, b, c = copyOf(a), copyOf(b), inRegister(c)
	ones := lookUp(inputA^inputB^inputC, a, b, c)
	// Where b and c differ, a decides the carry, and it is the opposite of the ones.
	return sum{ones, lookUp(inputA&inputC|(inputA^inputC)&^inputB, b, ones, c)}
}

// ternaryPair is lifePair in 12 gates, so that with 2 for its line's sum a cell costs 8.
// Four put the total of the pair's lines into three bits, in a code that annealing
// found, and four more for each cell bring in the cell itself and its outer line.
func ternaryPair(before, first, second, after sum, firstCell, secondCell value) (value, value) {
	odd, oddTwos := xor(first.ones, second.ones), xor(first.twos, second.twos)
	low := lookUp(0xc9, copyOf(first.ones), oddTwos, odd)
	high := lookUp(0x53, oddTwos, second.twos, low)
	advance := func(outer sum, cell value) value {
		next := lookUp(0xf9, copyOf(cell), outer.twos, low)
		next = lookUp(0x2b, next, odd, outer.ones)
		next = lookUp(0x79, next, low, high)
		return lookUp(0x49, next, high, outer.twos)
	}
	return advance(before, firstCell), advance(after, secondCell)
}

// A block gives the neighbour at an offset of each cell of the i-th vector of a batch.
type block func(i, dx, dy int) value

// A generalCircuit advances a batch of vectors under a rule that is given at run time.
type generalCircuit struct {
	name     string
	ruleType string // the type, in package kernel, of what rule points to
	batch    int    // the vectors that advance returns
	scratch  int    // the vectors of scratch space that it needs
	advance  func(rule reg.Register, scratch Mem, at block) []value
}

var generalCircuits = []generalCircuit{
	counting("moore", func(_, _ int) bool { return true }),
	counting("hexagonal", func(dx, dy int) bool { return dx+dy != 0 }),
	counting("vonNeumann", func(dx, dy int) bool { return dx*dy == 0 }),
	{"diagram", "diagram", diagramBatch, diagramBatch * (2 + maxNodes), walkDiagram},
}

// counting returns the circuit that adds up the given neighbours, and evaluates kernel.terms on the bits of the count.
func counting(name string, isNeighbour func(dx, dy int) bool) generalCircuit {
	return generalCircuit{name: name, ruleType: "terms", batch: 1, advance: func(terms reg.Register, _ Mem, at block) []value {
		var neighbours []func() value
		for place := range 9 {
			if dx, dy := place%3-1, place/3-1; place != 4 && isNeighbour(dx, dy) {
				neighbours = append(neighbours, func() value { return at(0, dx, dy) })
			}
		}
		bits, cell := countBits(neighbours), inRegister(at(0, 0, 0))
		var horner func(term, bit int) value
		horner = func(term, bit int) value {
			if bit < 0 {
				coefficients := Mem{Base: terms, Disp: 2 * term * vectorBytes}
				return xor(coefficients, and(coefficients.Offset(vectorBytes), cell))
			}
			without := horner(term, bit-1)
			if term+1<<bit > len(neighbours) { // no count has these bits
				return without
			}
			return xor(without, and(bits[bit], horner(term+1<<bit, bit-1)))
		}
		return []value{horner(0, len(bits)-1)}
	}}
}

// countBits returns the bits of the number of inputs that are set, lowest first.
// Inputs are made only as they are needed, to spare registers.
func countBits(inputs []func() value) (bits []value) {
	for len(inputs) > 0 {
		var carries []func() value
		total := inputs[0]()
		for inputs = inputs[1:]; len(inputs) > 0; inputs = inputs[min(2, len(inputs)):] {
			var s sum
			if len(inputs) > 1 {
				s = add(total, inputs[0](), inputs[1]())
			} else {
				last := inRegister(inputs[0]())
				s = sum{xor(total, last), and(total, last)}
			}
			total = s.ones
			carries = append(carries, func() value { return s.twos })
		}
		bits = append(bits, total)
		inputs = carries
	}
	return bits
}

const (
	diagramBatch = 4   // enough to hide the cost of reading each node
	maxNodes     = 141 // as in package kernel
)

// walkDiagram evaluates a kernel.diagram, a level at a time, into the scratch space.
func walkDiagram(diagram reg.Register, values Mem, at block) []value {
	vector := func(base Mem, i int) Mem { return base.Offset(i * vectorBytes) }
	dead, alive := zeros(), YMM()
	VPCMPEQD(dead, dead, alive)
	for i := range diagramBatch {
		VMOVDQA(dead, vector(values, i))
		VMOVDQA(alive, vector(values, diagramBatch+i))
	}
	node, out := GP64(), GP64()
	LEAQ(field(diagram, "diagram_nodes"), node)
	LEAQ(vector(values, 2*diagramBatch), out)
	for level := range 9 {
		loop, done := newLabel("node"), newLabel("level")
		left, ifDead, ifAlive := GP64(), GP64(), GP64()
		MOVL(field(diagram, "diagram_sizes").Offset(4*level), left.As32())
		TESTQ(left, left)
		JZ(LabelRef(done))
		var asked [diagramBatch]value
		for i := range asked {
			asked[i] = inRegister(at(i, 1-level%3, 1-level/3))
		}
		Label(loop)
		MOVL(Mem{Base: node}, ifDead.As32())
		MOVL(Mem{Base: node, Disp: 4}, ifAlive.As32())
		for i := range asked {
			low := inRegister(vector(values.Idx(ifDead, 1), i))
			VMOVDQA(xor(low, and(asked[i], xor(low, vector(values.Idx(ifAlive, 1), i)))), vector(Mem{Base: out}, i))
		}
		ADDQ(U8(8), node)
		ADDQ(U32(diagramBatch*vectorBytes), out)
		countDown(left, loop)
		Label(done)
	}
	results := make([]value, diagramBatch)
	for i := range results {
		results[i] = inRegister(vector(Mem{Base: out}, i-diagramBatch))
	}
	return results
}
