package beam

import (
	"cmp"
	"context"
	"slices"

	"lifelab.example/life/internal/base/parallel"
)

// A step assigns one variable. A state holds the frontier with the variables that leave
// it first in the lowest bits, so states that become equal are neighbours in sorted order.
type step struct {
	tables   []table
	position uint8 // the bit of the state at which the new variable is inserted
	dropped  uint8 // how many variables then leave the frontier
}

// A table is a factor that is looked up by a state. The step's own variable is bit 0 of the index.
type table struct {
	runs  []run
	costs []int32
}

// A run is those bits of the state that one rotation brings to their places in a table's index.
type run struct {
	rotation int
	mask     uint64
}

// compile returns a step for each variable, and a cost that every assignment has on top of theirs.
func compile(ctx context.Context, variables int, factors []Factor, miniBucketSize int) (steps []step, baseCost int32, err error) {
	buckets := make([][]Factor, variables) // the factors, by their last variable
	lastUse := make([]int32, variables)    // the last step that needs each variable
	add := func(f Factor) {
		if len(f.Vars) == 0 {
			baseCost = min(baseCost+f.Costs[0], Forbidden)
			return
		}
		last := slices.Max(f.Vars)
		buckets[last] = append(buckets[last], f)
		for _, v := range f.Vars {
			lastUse[v] = max(lastUse[v], last)
		}
	}
	for _, f := range factors {
		add(f)
	}
	steps = make([]step, variables)
	frontiers, err := layOutStates(steps, lastUse)
	if err != nil {
		return nil, 0, err
	}
	// Mini-bucket elimination: from the last variable back, the cost that a group of factors
	// has for either value of that variable moves to earlier steps, so that bad nodes show sooner.
	for v := variables - 1; v >= 0 && parallel.Poll(ctx) == nil; v-- {
		for _, bucket := range partition(buckets[v], miniBucketSize) {
			sum := bucket.sum(int32(v))
			add(sum.extractMin())
			steps[v].tables = append(steps[v].tables, table{runsOf(sum.Vars, frontiers[v]), sum.Costs})
		}
		buckets[v] = nil
	}
	return steps, baseCost, ctx.Err()
}

// layOutStates sets each step's position and dropped, and returns the frontier before each step.
func layOutStates(steps []step, lastUse []int32) (frontiers [][]int32, err error) {
	var frontier []int32
	for v := range int32(len(steps)) {
		frontiers = append(frontiers, slices.Clone(frontier))
		position, _ := slices.BinarySearchFunc(frontier, lastUse[v]+1, func(other, at int32) int { return cmp.Compare(lastUse[other], at) })
		frontier = slices.Insert(frontier, position, v)
		if len(frontier) > 64 {
			return nil, ErrTooWide
		}
		steps[v].position = uint8(position)
		for ; len(frontier) > 0 && lastUse[frontier[0]] <= v; frontier = frontier[1:] {
			steps[v].dropped++
		}
	}
	return frontiers, nil
}

// runsOf returns the runs that gather vars[1:] from a state that holds the given frontier.
func runsOf(vars, frontier []int32) (runs []run) {
	for bit := 1; bit < len(vars); bit++ {
		rotation := bit - slices.Index(frontier, vars[bit])
		i := slices.IndexFunc(runs, func(r run) bool { return r.rotation == rotation })
		if i < 0 {
			runs = append(runs, run{rotation, 1 << bit})
		} else {
			runs[i].mask |= 1 << bit
		}
	}
	return runs
}

// A miniBucket is factors that are added into one table.
type miniBucket struct {
	vars    []int32 // in order
	factors []Factor
}

// partition puts each factor in the mini-bucket that it widens least, or in a new one if all would exceed the limit.
func partition(factors []Factor, limit int) (all []miniBucket) {
	slices.SortStableFunc(factors, func(a, b Factor) int { return len(b.Vars) - len(a.Vars) })
	for _, f := range factors {
		best := len(all)
		joined := slices.Sorted(slices.Values(f.Vars))
		for i, bucket := range all {
			union := slices.Concat(bucket.vars, f.Vars)
			slices.Sort(union)
			union = slices.Compact(union)
			if len(union) <= limit && (best == len(all) || len(union)-len(bucket.vars) < len(joined)-len(all[best].vars)) {
				best, joined = i, union
			}
		}
		if best == len(all) {
			all = append(all, miniBucket{})
		}
		all[best] = miniBucket{joined, append(all[best].factors, f)}
	}
	return all
}

// sum returns the mini-bucket as one factor, with its last variable first.
func (bucket miniBucket) sum(last int32) Factor {
	sum := Factor{append([]int32{last}, bucket.vars[:len(bucket.vars)-1]...), make([]int32, 1<<len(bucket.vars))}
	half := (len(sum.Vars) + 1) / 2
	for _, f := range bucket.factors {
		low := partialIndices(sum.Vars[:half], f.Vars)
		for i, high := range partialIndices(sum.Vars[half:], f.Vars) {
			row := sum.Costs[i<<half:][:len(low)]
			for j, index := range low {
				row[j] = min(row[j]+f.Costs[high|index], Forbidden)
			}
		}
	}
	return sum
}

// partialIndices returns, for each assignment of the given variables, the bits that it sets in an index over others.
func partialIndices(some, others []int32) []int32 {
	parts := make([]int32, 1<<len(some))
	for bit, v := range some {
		mask := int32(1) << (slices.Index(others, v) + 1) >> 1 // 0 if v is not among them
		for i, part := range parts[:1<<bit] {
			parts[1<<bit+i] = part | mask
		}
	}
	return parts
}

// extractMin returns the factor's minimum over its first variable, and subtracts that from the factor.
func (f Factor) extractMin() Factor {
	minimum := Factor{f.Vars[1:], make([]int32, len(f.Costs)/2)}
	for i := range minimum.Costs {
		pair := f.Costs[2*i:][:2]
		cost := min(pair[0], pair[1])
		minimum.Costs[i] = cost
		// Forbidden is a single bit that no other cost has, and it stays.
		pair[0], pair[1] = max(pair[0]-cost, pair[0]&Forbidden), max(pair[1]-cost, pair[1]&Forbidden)
	}
	return minimum
}
