package kernel

import (
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/engine/jit"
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

// prepared is what a step needs of one strip, in planes as long as the strip: the four bits of
// its sums, or else the cells to the west of its own, its own, and those to the east.
type prepared []uint64

const preparedPlanes = 4

// A StripStepper steps strips of one length under one law. It is for one goroutine at a time.
type StripStepper struct {
	neighbours      []grid.Point3D // nil for all 26
	birth, survival uint32         // by the count, which for 26 neighbours includes the cell
	words           int            // in a strip
	vector          bool           // whether it runs the assembly, and not the portable twins
	job             stripJob

	last3  [3]prepared // the strips that were pushed last, in order
	across []uint64    // the two planes of the newest one's sums across
	isOwed bool        // those have yet to be summed down, which compiled code does as it steps
	empty  []uint64

	work int       // the vectors stepped so far
	code *jit.Code // nil until the law has been compiled
}

// A stripJob is the arguments of each loop.
type stripJob struct {
	in                   [13][]uint64
	out                  [4][]uint64
	upcoming             [4][]uint64 // to be prefetched: what follows the last three strips that were read, and the one being written
	words                int         // to read from each input, and write to each output
	westShift, eastShift uint64      // bring the nearest column of the strip on that side into place
	mask                 uint64      // of the columns that the strip has
	groups               []countGroup
	routine              uintptr // the address of the compiled code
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
	s := &StripStepper{neighbours: l.Neighbours, birth: l.Birth, survival: l.Survival, words: words, vector: hasVectors && !portable}
	s.across, s.empty = make([]uint64, 2*words), make([]uint64, words)
	for i := range s.last3 {
		s.last3[i] = make(prepared, preparedPlanes*words)
	}
	if len(l.Neighbours) == 26 {
		s.neighbours = nil
		s.survival <<= 1
	}
	s.job.groups = countGroups(s.birth, s.survival)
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

// Push prepares a strip, given those to its west and east. The stepper keeps the last three.
func (s *StripStepper) Push(west, strip, east Strip) {
	s.sumDown()
	s.last3 = [3]prepared{s.last3[1], s.last3[2], s.last3[0]}
	j := &s.job
	j.in[0], j.in[1], j.in[2] = west.Words, strip.Words, east.Words
	for i, words := range j.in[:3] {
		j.upcoming[i] = words[len(words):]
	}
	j.westShift, j.eastShift = uint64(west.Width-1), uint64(strip.Width-1)
	j.words = s.words
	if s.neighbours == nil {
		j.out[0], j.out[1] = s.across, s.across[s.words:]
		s.run(sumAcrossLoop)
		s.isOwed = true
		return
	}
	for plane := range 3 {
		j.out[plane] = s.last3[2][plane*s.words:]
	}
	s.run(shiftAcrossLoop)
}

// sumDown finishes preparing the newest strip, if that is owed.
func (s *StripStepper) sumDown() {
	if !s.isOwed {
		return
	}
	s.isOwed = false
	j := &s.job
	for i := range 6 {
		j.in[i] = s.across[i/3*s.words+StripMargin-1+i%3:]
	}
	for plane := range j.out {
		j.out[plane] = s.last3[2][plane*s.words+StripMargin:]
	}
	j.words = s.words - 2*StripMargin
	s.run(sumDownLoop)
}

// Advance writes the next generation of a strip, which must be the middle one of the last three pushed.
// It leaves out's margins as they are, and anything in the rest of the last row's vector.
func (s *StripStepper) Advance(out []uint64, strip Strip) {
	const cells = 12 // the input after the neighbours or their sums
	s.compileIfDue()
	j := &s.job
	var loop stripLoop
	switch {
	case s.code != nil:
		loop, s.isOwed = compiledLoop, false
		for i, planes := range [...][]uint64{s.last3[0], s.last3[1], s.last3[2], s.across} {
			j.in[i] = planes[StripMargin:]
		}
	case s.neighbours == nil:
		loop = advanceBySumsLoop
		s.sumDown()
		for i := range cells {
			j.in[i] = s.last3[i%3][i/3*s.words+StripMargin:]
		}
	default:
		loop = advanceByCellsLoop
		for i := range cells {
			j.in[i] = s.empty
		}
		for i, at := range s.neighbours {
			j.in[i] = s.last3[1+at.Z][int(1+at.X)*s.words+StripMargin+int(at.Y):]
		}
	}
	j.in[cells], j.out[0], j.upcoming[3] = strip.Words[StripMargin:], out[StripMargin:], out[len(out):]
	j.words = s.words - 2*StripMargin
	j.mask = 1<<strip.Width - 1
	s.run(loop)
}

// A stripLoop names one of the loops.
type stripLoop int

const (
	shiftAcrossLoop    stripLoop = iota // from three strips, the cells to the west, its own, and those to the east
	sumAcrossLoop                       // from three strips, the two bits of the sum of each cell and those two
	sumDownLoop                         // from three ones and three twos, the four bits of their sum
	advanceBySumsLoop                   // from three each of ones, twos, fours and eights, and the cells, the next states
	advanceByCellsLoop                  // from twelve neighbours and the cells, the next states
	compiledLoop                        // either of those two, after sumDownLoop if that is needed; it has no portable twin of its own
)

func (s *StripStepper) run(loop stripLoop) {
	if s.vector {
		s.job.runVectors(loop)
	} else {
		portableStripLoops[loop](&s.job)
	}
}
