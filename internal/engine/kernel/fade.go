package kernel

import "math/bits"

// A Fading turns a step of two states into one of a Generations rule. Beside the
// plane of live cells, which is stepped as usual, lie planes with the bits of each
// cell's state, the same distance apart.
type Fading struct {
	// The assembly knows these fields by name.
	planes   int
	distance int       // in words
	notLast  [8]Vector // all ones for each bit that is 0 in the last state
}

// NewFading returns the Fading for a rule of more than two states, whose planes are distance words apart.
func NewFading(states, distance int) *Fading {
	f := &Fading{planes: bits.Len(uint(states - 1)), distance: distance}
	for p := range f.planes {
		mask := uint64(states-1)>>p&1 - 1
		f.notLast[p] = Vector{mask, mask, mask, mask}
	}
	return f
}

// FadingRows is Rows for all the planes. Every word is treated alike, so the seams stay right.
func (k *Kernel) FadingRows(f *Fading, l *Layout, cells []uint64, first, count, direction int) {
	for i := range count {
		y := first + i*direction
		k.Rows(l, cells, y, 1, direction, 0)
		size := f.planes*f.distance + l.wordsWithSeam()
		before, after := cells[y*l.Stride:][:size], cells[(y-direction)*l.Stride:][:size]
		if k.vector {
			vectorFade(f, &before[0], &after[0], l.wordsWithSeam()/len(Vector{}))
		} else {
			f.portable(before, after, l.wordsWithSeam())
		}
	}
}

// portable finishes a row's step, without assembly. It is given in after's first plane the cells that would
// live with two states, and makes all of after's planes right. A state goes up by one unless it stays 0 or 1.
func (f *Fading) portable(before, after []uint64, count int) {
	for x := range count {
		occupied, last := uint64(0), ^uint64(0)
		for p := range f.planes {
			bit := before[x+(1+p)*f.distance]
			occupied |= bit
			last &= bit ^ f.notLast[p][0]
		}
		after[x] &^= occupied &^ before[x]
		carry := occupied ^ after[x]
		for p := range f.planes {
			bit := before[x+(1+p)*f.distance]
			after[x+(1+p)*f.distance] = (bit ^ carry) &^ last
			carry &= bit
		}
	}
}
