package kernel

import (
	"lifelab.example/life/internal/engine/jit"
	"lifelab.example/life/internal/engine/logic"
)

// routines is a circuit as machine code, in the pieces that the assembly's loops call.
type routines struct {
	// The assembly knows these fields by name.
	startRow, stepRow, stepWindow uintptr

	code *jit.Code // keeps them in memory
}

func newRoutines(c logic.Circuit) (*routines, error) {
	code, err := jit.Compile(startRow(c), stepRow(c), stepWindow(c))
	if err != nil {
		return nil, err
	}
	return &routines{code.Entries[0], code.Entries[1], code.Entries[2], code}, nil
}

// A line is three cells side by side, in a row or a column, and the two bits of their sum.
type line struct {
	cells      [3]jit.Value
	ones, twos jit.Value
}

func newLine(r *jit.Routine, a, b, c jit.Value) line {
	odd := r.Xor(b, a)
	return line{[3]jit.Value{a, b, c}, r.Xor(odd, c), r.Or(r.And(b, a), r.And(odd, c))}
}

// advance returns the next states of the middle cells of all the lines but the first and the last.
// The lines are columns from the left, or else rows from the top. There is an even number of them.
func advance(r *jit.Routine, c logic.Circuit, lines []line, areColumns bool) (next []jit.Value) {
	gates := [...]func(a, b jit.Value) jit.Value{logic.And: r.And, logic.Or: r.Or, logic.Xor: r.Xor, logic.AndNot: r.AndNot}
	signals := make([]jit.Value, logic.Inputs+len(c.Gates))
	for i := range len(lines) - 2 {
		if c.Summed {
			// Two adjacent cells give their two common lines in one order, so the gates on those are made once.
			outer, first, second := lines[i+i%2*2], lines[i|1], lines[(i|1)+1]
			copy(signals, []jit.Value{outer.ones, outer.twos, first.ones, first.twos, second.ones, second.twos, lines[i+1].cells[1]})
		} else {
			for place := range logic.Inputs {
				across, along := place/3, place%3
				if areColumns {
					across, along = along, across
				}
				signals[place] = lines[i+across].cells[along]
			}
		}
		for j, g := range c.Gates {
			signals[logic.Inputs+j] = gates[g.Op](signals[g.A], signals[g.B])
		}
		next = append(next, signals[c.Output])
	}
	return next
}

// A row is stepped rowBatch columns at a time. AX, CX and DX point to the first of them in the
// rows above, at and below it, and BX to where the first goes, which is in one of those rows.
const rowBatch = 4

func column(r *jit.Routine, x int32) line {
	at := func(row jit.Base) jit.Value { return r.Load(jit.Place{Base: row, Index: x}) }
	return newLine(r, at(jit.AX), at(jit.CX), at(jit.DX))
}

// carried returns the parts of a column that one batch leaves for the next.
func (l *line) carried(c logic.Circuit) [2]*jit.Value {
	if c.Summed {
		return [2]*jit.Value{&l.ones, &l.twos}
	}
	return [2]*jit.Value{&l.cells[0], &l.cells[2]}
}

// carryPlace returns where a part of a batch's column -1 or 0 is left. SI points to those four vectors.
func carryPlace(x int32, part int) jit.Place {
	return jit.Place{Base: jit.SI, Index: 2*(x+1) + int32(part)}
}

// carry leaves a column for the batch in which it is column x.
func carry(r *jit.Routine, c logic.Circuit, l line, x int32) {
	for part, v := range l.carried(c) {
		r.Store(*v, carryPlace(x, part))
	}
}

// startRow returns the routine that comes before a row's first batch.
func startRow(c logic.Circuit) *jit.Routine {
	r := new(jit.Routine)
	carry(r, c, column(r, -1), -1)
	carry(r, c, column(r, 0), 0)
	return r
}

// stepRow returns the routine that steps a batch.
func stepRow(c logic.Circuit) *jit.Routine {
	r := new(jit.Routine)
	var columns []line
	for x := int32(-1); x <= rowBatch; x++ {
		l := column(r, x)
		if x <= 0 {
			for part, v := range l.carried(c) {
				*v = r.Load(carryPlace(x, part))
			}
		}
		columns = append(columns, l)
	}
	for x, v := range advance(r, c, columns, true) {
		r.Store(v, jit.Place{Base: jit.BX, Index: int32(x)})
	}
	carry(r, c, columns[rowBatch], -1)
	carry(r, c, columns[rowBatch+1], 0)
	return r
}

// stepWindow returns the routine that steps 32x32 cells in place. AX points to them, and they lie as in a [Tile].
func stepWindow(c logic.Circuit) *jit.Routine {
	r := new(jit.Routine)
	row := func(cells jit.Value) line { return newLine(r, r.ShiftLeft(cells), cells, r.ShiftRight(cells)) }
	// Moving a row's sum to other words takes fewer instructions than adding it up again.
	moved := func(l line, move func(jit.Value) jit.Value) line {
		return line{row(move(l.cells[1])).cells, move(l.ones), move(l.twos)}
	}
	var rows [6]line
	for i := range 4 {
		rows[1+i] = row(r.Load(jit.Place{Base: jit.AX, Index: int32(i)}))
	}
	rows[0], rows[5] = moved(rows[4], r.FromPrevious), moved(rows[1], r.FromNext)
	for i, v := range advance(r, c, rows[:], false) {
		r.Store(v, jit.Place{Base: jit.AX, Index: int32(i)})
	}
	return r
}
