package beam

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
)

// A step sets one variable. A state holds the frontier with the variables that leave
// it first in the lowest bits, so states that become equal are neighbours in sorted order.
type step struct {
	tables  []table
	place   uint8 // of the new variable in the state
	dropped uint8 // how many then leave
}

// A table is a factor that is looked up by a state. The step's own variable is bit 0 of the index.
type table struct {
	runs  []run
	costs []int32
}

// A run is some neighbouring bits of the state, which a rotation brings to their place in an index.
type run struct {
	rotation int
	mask     uint64
}

// plan returns the steps, and a cost that every answer has on top of theirs.
func plan(ctx context.Context, variables int, factors []Factor, foresight int) (steps []step, least int32, err error) {
	buckets, leaves := make([][]Factor, variables), make([]int32, variables)
	add := func(f Factor) {
		if len(f.Vars) == 0 {
			least = min(least+f.Costs[0], Forbidden)
			return
		}
		last := slices.Max(f.Vars)
		buckets[last] = append(buckets[last], f)
		for _, v := range f.Vars {
			leaves[v] = max(leaves[v], last)
		}
	}
	for _, f := range factors {
		add(f)
	}
	steps = make([]step, variables)
	frontiers, err := placeVariables(steps, leaves)
	if err != nil {
		return nil, 0, err
	}
	// Mini-bucket elimination: from the last variable back, what a group of factors must
	// cost whatever that variable is, is charged to the variables before it.
	for v := variables - 1; v >= 0 && ctx.Err() == nil; v-- {
		for _, g := range groups(buckets[v], foresight) {
			sum := g.sum(int32(v))
			add(sum.takeLeast())
			steps[v].tables = append(steps[v].tables, table{runsOf(sum.Vars, frontiers[v]), sum.Costs})
		}
		buckets[v] = nil
	}
	return steps, least, ctx.Err()
}

// placeVariables is told at which step each variable leaves the frontier, and returns the frontier before each.
func placeVariables(steps []step, leaves []int32) (frontiers [][]int32, err error) {
	var frontier []int32
	for v := range int32(len(steps)) {
		frontiers = append(frontiers, slices.Clone(frontier))
		place, _ := slices.BinarySearchFunc(frontier, leaves[v]+1, func(other, at int32) int { return cmp.Compare(leaves[other], at) })
		if frontier = slices.Insert(frontier, place, v); len(frontier) > 64 {
			return nil, ErrTooWide
		}
		for steps[v].place = uint8(place); len(frontier) > 0 && leaves[frontier[0]] <= v; frontier = frontier[1:] {
			steps[v].dropped++
		}
	}
	return frontiers, nil
}

func runsOf(vars, frontier []int32) (runs []run) {
	for bit := 1; bit < len(vars); bit++ {
		rotation := bit - slices.Index(frontier, vars[bit])
		i := slices.IndexFunc(runs, func(r run) bool { return r.rotation == rotation })
		if i < 0 {
			i, runs = len(runs), append(runs, run{rotation: rotation})
		}
		runs[i].mask |= 1 << bit
	}
	return runs
}

// A group is factors that are added into one table.
type group struct {
	vars    []int32 // in order
	factors []Factor
}

// groups puts each factor with those that it widens least, within a limit.
func groups(factors []Factor, limit int) (all []group) {
	slices.SortStableFunc(factors, func(a, b Factor) int { return len(b.Vars) - len(a.Vars) })
	for _, f := range factors {
		best, joined := len(all), slices.Sorted(slices.Values(f.Vars))
		for i, g := range all {
			union := slices.Concat(g.vars, f.Vars)
			slices.Sort(union)
			if union = slices.Compact(union); len(union) <= limit && (best == len(all) || len(union)-len(g.vars) < len(joined)-len(all[best].vars)) {
				best, joined = i, union
			}
		}
		if best == len(all) {
			all = append(all, group{})
		}
		all[best] = group{joined, append(all[best].factors, f)}
	}
	return all
}

// sum returns the group as one factor, with its last variable first.
func (g group) sum(last int32) Factor {
	sum := Factor{append([]int32{last}, g.vars[:len(g.vars)-1]...), make([]int32, 1<<len(g.vars))}
	half := (len(sum.Vars) + 1) / 2
	for _, f := range g.factors {
		low := indices(sum.Vars[:half], f.Vars)
		for i, high := range indices(sum.Vars[half:], f.Vars) {
			row := sum.Costs[i<<half:][:len(low)]
			for j, index := range low {
				row[j] = min(row[j]+f.Costs[high|index], Forbidden)
			}
		}
	}
	return sum
}

// indices returns, for each way to set some variables, their part of an index over others.
func indices(some, others []int32) []int32 {
	parts := make([]int32, 1<<len(some))
	for bit, v := range some {
		if place := slices.Index(others, v); place >= 0 {
			parts[1<<bit] = 1 << place
		}
	}
	for i := 1; i < len(parts); i++ {
		parts[i] = parts[i&(i-1)] | parts[1<<bits.TrailingZeros(uint(i))]
	}
	return parts
}

// takeLeast takes out of a factor, and returns, what it costs whichever value its first variable has.
func (f Factor) takeLeast() Factor {
	least := Factor{f.Vars[1:], make([]int32, len(f.Costs)/2)}
	for i := range least.Costs {
		pair := f.Costs[2*i:][:2]
		cost := min(pair[0], pair[1])
		least.Costs[i] = cost
		// Forbidden is a single bit that no other cost has, and it stays.
		pair[0], pair[1] = max(pair[0]-cost, pair[0]&Forbidden), max(pair[1]-cost, pair[1]&Forbidden)
	}
	return least
}
