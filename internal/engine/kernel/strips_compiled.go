package kernel

import (
	"math"
	"slices"

	"lifelab.example/life/internal/engine/jit"
)

// This file compiles the step of a strip for one law, which then takes only the gates that the law needs.
//
// The routine steps one vector. AX, CX and DX point to it in the first plane of the three prepared strips, and SI
// in the sums across. BX points to the cells, which it replaces, and then the mask of the strip's columns.

// compileIfDue counts a strip's step, and compiles the law once that has become worth the time.
func (s *StripStepper) compileIfDue() {
	if !canCompile || !s.vector || s.work >= firstCompilation {
		return
	}
	s.work += s.words / len(Vector{})
	if s.work < firstCompilation {
		return
	}
	if code, err := jit.Compile(s.routine()); err == nil { // otherwise the fixed loops give the same cells
		s.code, s.job.routine = code, code.Entries[0]
	}
}

func (s *StripStepper) routine() *jit.Routine {
	r := new(jit.Routine)
	place := func(base jit.Base, plane int, row int64) jit.Place {
		return jit.Place{Base: base, Index: int32(plane * s.words / len(Vector{})), Words: int8(row)}
	}
	strips := [3]jit.Base{jit.AX, jit.CX, jit.DX}
	columns := make([][]jit.Value, 4) // of the terms to add, by their weights
	for _, at := range s.neighbours {
		columns[0] = append(columns[0], r.Load(place(strips[1+at.Z], int(1+at.X), at.Y)))
	}
	if s.neighbours == nil {
		for i := range 6 {
			columns[i/3] = append(columns[i/3], r.Load(place(jit.SI, i/3, int64(i%3-1))))
		}
		for plane, bit := range addColumns(r, columns) {
			r.Store(bit, place(jit.DX, plane, 0))
			columns[plane] = []jit.Value{r.Load(place(jit.AX, plane, 0)), r.Load(place(jit.CX, plane, 0)), bit}
		}
		columns = append(columns, nil)
	}
	cells, mask := jit.Place{Base: jit.BX}, jit.Place{Base: jit.BX, Index: 1}
	inputs := append([]jit.Value{r.Load(cells)}, addColumns(r, columns)...)
	var lives uint64
	for count := range 32 {
		lives |= uint64(s.birth>>count&1|s.survival>>count&1<<1) << (2 * count)
	}
	r.Store(r.And(circuitFor(r, lives, inputs), r.Load(mask)), cells)
	return r
}

// addColumns returns the bits of a sum, given the terms that weigh 1, 2, 4 and so on. It must fit in as many bits as there are columns.
func addColumns(r *jit.Routine, columns [][]jit.Value) (bits []jit.Value) {
	var carries []jit.Value
	for place, column := range columns {
		terms := slices.Concat(column, carries)
		carries = nil
		for len(terms) > 1 {
			switch {
			case place == len(columns)-1:
				terms = append(terms[2:], r.Or(terms[0], terms[1]))
			case len(terms) == 2:
				carries = append(carries, r.And(terms[0], terms[1]))
				terms = []jit.Value{r.Xor(terms[0], terms[1])}
			default:
				sum := newLine(r, terms[0], terms[1], terms[2])
				carries = append(carries, sum.twos)
				terms = append(terms[3:], sum.ones)
			}
		}
		bits = append(bits, terms...)
	}
	return bits
}

// circuitFor returns a function of up to six inputs. Bit i of its table, where the first input
// is the lowest bit of i, is its value there. Bit 0 must be 0, since no gate makes a 1 from zeros.
func circuitFor(r *jit.Routine, table uint64, inputs []jit.Value) jit.Value {
	last, rest := inputs[len(inputs)-1], inputs[:len(inputs)-1]
	half := 1 << len(rest)
	always := uint64(math.MaxUint64) >> (64 - half)
	low, high := table&always, table>>half&always // the tables for where the last input is 0, and 1
	andLast := func(table uint64) jit.Value {
		switch {
		case table == always:
			return last
		case table&1 == 1:
			return r.AndNot(last, circuitFor(r, always&^table, rest))
		}
		return r.And(last, circuitFor(r, table, rest))
	}
	switch {
	case low|high == 0:
		return r.Xor(last, last)
	case low == high:
		return circuitFor(r, low, rest)
	case low == 0:
		return andLast(high)
	case high == 0:
		return r.AndNot(circuitFor(r, low, rest), last)
	case high == always:
		return r.Or(circuitFor(r, low, rest), last)
	}
	return r.Xor(circuitFor(r, low, rest), andLast(low^high))
}
