package kernel

import (
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
)

// This file steps three dimensions. Its unit is the strip: up to 64 columns of one slice, with
// a word for each row. A strip is first prepared, once, and then serves the steps of its
// own slice and of the two beside it.
//
// For 26 neighbours, preparing sums each block of 3x3, across and then down, and a step adds three
// such sums: 58 gates in all. For fewer, it only shifts the strip, and a step adds the neighbours one by one.

// StripMargin is the number of words before a strip's first row, and after its last whole
// vector. The word next to the rows, on either side, must hold the row that is past that edge.
const StripMargin = len(Vector{})

// StripWords returns the length of a strip of so many rows, with its margins.
func StripWords(rows int) int { return (rows+StripMargin-1)/StripMargin*StripMargin + 2*StripMargin }

// A Strip is a strip's words, and its width in cells. The bits past that are 0.
type Strip struct {
	Words []uint64
	Width int
}

// Prepared is what a step needs of one strip: the four bits of its sums, or else the
// cells to the west of its own, its own, and those to the east.
type Prepared [4][]uint64

// A StripStepper steps strips of one length under one law. It is for one goroutine at a time.
type StripStepper struct {
	neighbours []grid.Point3D // nil for all 26
	vector     bool           // whether it runs the assembly, and not the portable twins
	job        stripJob
	ones, twos []uint64 // the sums across
	empty      []uint64
}

// A stripJob is the arguments of each loop.
type stripJob struct {
	in                   [13][]uint64
	out                  [4][]uint64
	words                int    // to read from each input, and write to each output
	westShift, eastShift uint64 // bring the nearest column of the strip on that side into place
	mask                 uint64 // of the columns that the strip has
	groups               []countGroup
}

// A countGroup is the part of a law for the four counts that differ only in their two lowest bits. Each vector is all ones
// or all zeros. Most laws let a cell live at only a few counts, and so need one or two groups.
type countGroup struct {
	high [3]Vector // the other bits of those counts
	// The next state is the XOR of these, each ANDed with the cell if its index has bit 0,
	// with the count's lowest bit if it has bit 1, and with the next if it has bit 2.
	coefficients [8]Vector
}

// NewStripStepper returns a stepper for strips of so many rows. With portable, it does not use the assembly.
func NewStripStepper(l *law.Cubic, rows int, portable bool) *StripStepper {
	words := StripWords(rows)
	s := &StripStepper{neighbours: l.Neighbours, vector: hasVectors && !portable}
	s.ones, s.twos, s.empty = make([]uint64, words), make([]uint64, words), make([]uint64, words)
	survival := l.Survival
	if len(l.Neighbours) == 26 {
		s.neighbours = nil
		survival <<= 1 // the sums include the cell
	}
	s.job.groups = countGroups(l.Birth, survival)
	return s
}

// countGroups returns the groups, at least one, that hold the counts at which a cell lives.
func countGroups(birth, survival uint32) (groups []countGroup) {
	fill := func(bit uint32) Vector { return Vector(slices.Repeat([]uint64{-uint64(bit & 1)}, len(Vector{}))) }
	for first := uint32(0); first < 32; first += 4 {
		if (birth|survival)>>first&0b1111 == 0 && (first > 0 || birth|survival != 0) {
			continue
		}
		var g countGroup
		for i := range g.high {
			g.high[i] = fill(first >> (2 + i))
		}
		for term := range uint32(len(g.coefficients)) {
			var parity uint32 // of the next states, over the inputs that have only bits of the term
			for input := range term + 1 {
				if input&^term == 0 {
					parity ^= [2]uint32{birth, survival}[input&1] >> (first + input>>1)
				}
			}
			g.coefficients[term] = fill(parity)
		}
		groups = append(groups, g)
	}
	return groups
}

// NewPrepared returns room for one prepared strip.
func (s *StripStepper) NewPrepared() *Prepared {
	var p Prepared
	for i := range p {
		p[i] = make([]uint64, len(s.empty))
	}
	return &p
}

// Prepare prepares a strip, given those to its west and east.
func (s *StripStepper) Prepare(p *Prepared, west, strip, east Strip) {
	j := &s.job
	j.in[0], j.in[1], j.in[2] = west.Words, strip.Words, east.Words
	j.westShift, j.eastShift = uint64(west.Width-1), uint64(strip.Width-1)
	j.words = len(s.empty)
	if s.neighbours != nil {
		j.out[0], j.out[1] = p[0], p[2]
		s.run(shiftAcrossLoop)
		p[1] = strip.Words
		return
	}
	j.out[0], j.out[1] = s.ones, s.twos
	s.run(sumAcrossLoop)
	for i := range 3 {
		j.in[i], j.in[3+i] = s.ones[StripMargin-1+i:], s.twos[StripMargin-1+i:]
	}
	j.out = *p
	j.words -= 2 * StripMargin
	s.run(sumDownLoop)
}

// Advance writes the next generation of a strip, given it prepared, between those of the slices before and after it.
// It leaves out's margins as they are, and anything in the rest of the last row's vector.
func (s *StripStepper) Advance(out []uint64, strip Strip, slices *[3]*Prepared) {
	const cells = 12 // the input after the neighbours or their sums
	j := &s.job
	j.in[cells], j.out[0] = strip.Words[StripMargin:], out[StripMargin:]
	j.words = len(s.empty) - 2*StripMargin
	j.mask = 1<<strip.Width - 1
	if s.neighbours == nil {
		for i := range cells {
			j.in[i] = slices[i%3][i/3]
		}
		s.run(advanceBySumsLoop)
		return
	}
	for i := range cells {
		j.in[i] = s.empty
		if i < len(s.neighbours) {
			at := s.neighbours[i]
			j.in[i] = slices[1+at.Z][1+at.X][StripMargin+int(at.Y):]
		}
	}
	s.run(advanceByCellsLoop)
}

// A stripLoop names one of the loops.
type stripLoop int

const (
	shiftAcrossLoop    stripLoop = iota // from three strips, the cells to the west and to the east
	sumAcrossLoop                       // from three strips, the two bits of the sum of each cell and those two
	sumDownLoop                         // from three ones and three twos, the four bits of their sum
	advanceBySumsLoop                   // from three each of ones, twos, fours and eights, and the cells, the next states
	advanceByCellsLoop                  // from twelve neighbours and the cells, the next states
)

func (s *StripStepper) run(loop stripLoop) {
	if s.vector {
		s.job.runVectors(loop)
	} else {
		portableStripLoops[loop](&s.job)
	}
}
