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
	if count <= 0 {
		return
	}
	k.Rows(l, cells, first, count, direction, 0)
	// The states are taken in the rows' order, so that each is read before it is replaced.
	const words = len(Vector{})
	start, drift, vectors := first*l.Stride, direction*l.Stride, count*l.Stride/words
	if direction < 0 {
		start += l.Stride - words
	}
	if !k.vector {
		f.portable(cells, start, drift, vectors, direction)
		return
	}
	_ = cells[f.planes*f.distance+(max(first, first+(count-1)*direction)+2)*l.Stride-1] // the assembly checks nothing
	vectorFade(f, &cells[start], &cells[start-drift], vectors, direction)
}

// portable finishes the step of some vectors, without assembly. Each new word lies drift words before the old one, and
// in the first plane already has the cells that would live with two states. A state goes up by one unless it stays 0 or 1.
func (f *Fading) portable(cells []uint64, start, drift, vectors, direction int) {
	for ; vectors > 0; vectors-- {
		for x := start; x < start+len(Vector{}); x++ {
			lowest := cells[x+f.distance]
			dying, last := uint64(0), lowest^f.notLast[0][0]
			for p := 1; p < f.planes; p++ {
				bit := cells[x+(1+p)*f.distance]
				dying |= bit
				last &= bit ^ f.notLast[p][0]
			}
			cells[x-drift] &^= dying
			carry := (dying | lowest) ^ cells[x-drift]
			for p := range f.planes {
				bit := cells[x+(1+p)*f.distance]
				cells[x-drift+(1+p)*f.distance] = (bit ^ carry) &^ last
				carry &= bit
			}
		}
		start += direction * len(Vector{})
	}
}
