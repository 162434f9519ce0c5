package cdcl

import "slices"

// An order is a heap of variables, with the most active on top. A variable gains activity from each
// conflict that it takes part in, and each conflict gives more than the last. Every unassigned variable is in the heap.
type order struct {
	activity  []float64 // by variable
	bumps     []int64   // by variable: its conflicts, which do not decay
	places    []int32   // by variable: its index in heap, or -1
	heap      []uint32
	increment float64
}

func (o *order) clone() order {
	return order{slices.Clone(o.activity), slices.Clone(o.bumps), slices.Clone(o.places), slices.Clone(o.heap), o.increment}
}

// add takes in the next variable. Until there are conflicts, earlier variables come first.
func (o *order) add(v uint32) {
	o.activity = append(o.activity, 1/float64(v+2))
	o.bumps = append(o.bumps, 0)
	o.places = append(o.places, -1)
	o.restore(v)
}

// restore puts a variable back in the heap, unless it is there.
func (o *order) restore(v uint32) {
	if o.places[v] < 0 {
		o.heap = append(o.heap, v)
		o.raise(v, int32(len(o.heap)-1))
	}
}

func (o *order) bump(v uint32, weight float64) {
	o.activity[v] += float64(weight * o.increment) // not fused, which only some processors would do
	o.bumps[v]++
	if place := o.places[v]; place > 0 {
		o.raise(v, place)
	}
}

// decay makes all activity so far count for a share of what it did.
func (o *order) decay(share float64) {
	const limit = 1e100
	o.increment /= share
	if o.increment > limit {
		for v := range o.activity {
			o.activity[v] /= limit
		}
		o.increment /= limit
	}
}

// raise puts a variable at a place in the heap, or as far above it as it belongs.
func (o *order) raise(v uint32, place int32) {
	activity := o.activity[v]
	for place > 0 {
		parent := (place - 1) / 2
		above := o.heap[parent]
		if o.activity[above] >= activity {
			break
		}
		o.heap[place] = above
		o.places[above] = place
		place = parent
	}
	o.heap[place] = v
	o.places[v] = place
}

// pop takes the top variable out of the heap.
func (o *order) pop() {
	size := int32(len(o.heap) - 1)
	top, last := o.heap[0], o.heap[size]
	o.heap = o.heap[:size]
	o.places[top] = -1
	if size == 0 {
		return
	}
	place := int32(0)
	for child := int32(1); child < size; child = 2*place + 1 {
		if child+1 < size && o.activity[o.heap[child+1]] > o.activity[o.heap[child]] {
			child++
		}
		o.heap[place] = o.heap[child]
		o.places[o.heap[child]] = place
		place = child
	}
	o.raise(last, place)
}

// mostActive returns the unassigned variable with the most activity, or 0 if all are assigned.
func (s *Solver) mostActive() uint32 {
	for o := &s.order; len(o.heap) > 0; o.pop() {
		if v := o.heap[0]; s.values[2*v] == unknown {
			return v
		}
	}
	return 0
}
