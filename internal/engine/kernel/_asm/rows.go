package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A rowLoop is the frame of kernel.Rows: it walks the rows, and updates the seam of each.
type rowLoop struct {
	rows            [3]reg.Register // above, at and below the row being stepped
	out             reg.Register
	column, columns reg.Register // in bytes
	step, count     Mem          // on the stack, to leave the circuits enough registers
	seam            Mem          // the layout's masks, each spread over a vector
}

// newRowLoop writes the start of the function, and of its loop over the rows.
func newRowLoop() *rowLoop {
	layout := param("l")
	r := &rowLoop{column: GP64(), columns: load(field(layout, "Layout_Columns")), out: GP64()}
	IMUL3Q(U8(vectorBytes), r.columns, r.columns)
	stride := load(field(layout, "Layout_Stride"))
	SHLQ(U8(3), stride)
	r.rows = [3]reg.Register{GP64(), param("firstRow"), GP64()}
	step := param("direction")
	IMULQ(stride, step)
	r.count, r.step = AllocLocal(8), AllocLocal(8)
	MOVQ(param("count"), r.count)
	MOVQ(step, r.step)
	LEAQ(Mem{Base: r.rows[1], Index: stride, Scale: 1}, r.rows[2])
	for _, behind := range [][2]reg.Register{{r.rows[0], stride}, {r.out, step}} {
		MOVQ(r.rows[1], behind[0])
		SUBQ(behind[1], behind[0])
	}
	r.seam = alignedLocal(3)
	for i, name := range []string{"Layout_long", "Layout_short", "Layout_wrapShift"} {
		move(apply(VPBROADCASTQ, field(layout, name)), r.seam.Offset(i*vectorBytes))
	}
	Label("row")
	XORQ(r.column, r.column)
	return r
}

// at addresses a vector relative to the column being stepped. The seam comes before column 0.
func (r *rowLoop) at(row reg.Register, dx int) Mem {
	return Mem{Base: row, Index: r.column, Scale: 1, Disp: (1 + dx) * vectorBytes}
}

// advance moves on by a given number of columns, and leaves the flags "below" if any remain.
func (r *rowLoop) advance(columns int) {
	ADDQ(U32(columns*vectorBytes), r.column)
	CMPQ(r.column, r.columns)
}

// end updates the row's seam as Layout.UpdateSeam does, and goes on to the next row or returns.
func (r *rowLoop) end() {
	long, short, wrapShift := inRegister(r.seam), inRegister(r.seam.Offset(vectorBytes)), r.seam.Offset(2*vectorBytes)
	lastColumn := Mem{Base: r.out, Index: r.columns, Scale: 1}
	first := and(Mem{Base: r.out, Disp: vectorBytes}, or(long, short))
	following := or(shift(VPSRLQ, first, U8(1)), shift(VPSLLVQ, first, wrapShift))
	kept := and(lastColumn, long)
	last := or(kept, and(lastColumn.Offset(-vectorBytes), short))
	move(or(kept, and(following, short)), lastColumn)
	move(following, lastColumn.Offset(vectorBytes))
	move(or(shift(VPSLLQ, last, U8(1)), shift(VPSRLVQ, last, wrapShift)), Mem{Base: r.out})

	for _, row := range append(r.rows[:], r.out) {
		ADDQ(r.step, row)
	}
	countDown(r.count, "row")
	leave()
}

// lifeRows writes kernel.Rows for Life. It sums each column of three once, and keeps the last two sums in registers.
func lifeRows(c lifeCircuit) {
	function(c.name+"Rows", 0, "(l *Layout, firstRow *uint64, count, direction int)")
	r := newRowLoop()
	column := func(dx int) (cell value, s sum) {
		cell = inRegister(r.at(r.rows[1], dx))
		return cell, c.add(cell, r.at(r.rows[0], dx), r.at(r.rows[2], dx))
	}
	_, before := column(-1)
	cell, first := column(0)
	carried := []value{before.ones, before.twos, first.ones, first.twos, cell}
	Label("pairs")
	for i := range 4 { // several at a time, which spares most of the moves
		if i > 0 {
			JAE(LabelRef("seam"))
		}
		secondCell, second := column(1)
		afterCell, after := column(2)
		a, b := c.pair(before, first, second, after, cell, secondCell)
		move(a, r.at(r.out, 0))
		move(b, r.at(r.out, 1))
		r.advance(2)
		before, first, cell = second, after, afterCell
	}
	for i, v := range []value{before.ones, before.twos, first.ones, first.twos, cell} {
		move(v, carried[i])
	}
	JB(LabelRef("pairs"))
	Label("seam")
	r.end()
}

// generalRows writes kernel.Rows for a circuit whose rule is given at run time.
func generalRows(c generalCircuit) {
	function(c.name+"Rows", 0, "(l *Layout, firstRow *uint64, count, direction int, rule *"+c.ruleType+")")
	rule, scratch := param("rule"), alignedLocal(c.scratch)
	r := newRowLoop()
	// One of these two is overwritten before the next batch reads it.
	corners := map[int]value{-1: copyOf(r.at(r.rows[0], -1)), 1: copyOf(r.at(r.rows[2], -1))}
	Label("batch")
	results := c.advance(rule, scratch, func(i, dx, dy int) value {
		if i+dx < 0 && dy != 0 {
			return corners[dy]
		}
		return r.at(r.rows[1+dy], i+dx)
	})
	move(r.at(r.rows[0], c.batch-1), corners[-1])
	move(r.at(r.rows[2], c.batch-1), corners[1])
	for i, result := range results {
		move(result, r.at(r.out, i))
	}
	r.advance(c.batch)
	JB(LabelRef("batch"))
	r.end()
}
