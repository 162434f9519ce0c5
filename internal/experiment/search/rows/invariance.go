package rows

import "math/big"

// An invariance is a mirror or a step in time that takes ships to ships. While a path is
// its own image, the search takes only the greater of each pair of ways to go on.
type invariance struct {
	back     int // the distance to a row's image, in its block; 0 for the plain mirror
	mirrored bool
}

// A set of invariances has a bit for each.
type set uint8

type invariances struct {
	list        []invariance
	subperiodic set // those that a ship of the full period lacks
}

func (l *Lattice) findInvariances() {
	add := func(v invariance, isSubperiod bool) {
		if isSubperiod {
			l.subperiodic |= 1 << len(l.list)
		}
		l.list = append(l.list, v)
	}
	if l.flips || l.Near == 0 && l.fold == unfolded && isMirrored(&l.Tables[0], false) {
		add(invariance{0, true}, l.flips)
	}
	for prime := 2; prime <= l.classes; prime++ {
		divides := l.classes%prime == 0 && l.Near%prime == 0 && big.NewInt(int64(prime)).ProbablyPrime(0)
		isMirror := l.flips && prime == 2 // which is in the list already
		changesRule := l.strobes && l.period/prime%2 == 1
		if divides && !isMirror && !changesRule {
			add(invariance{l.classes / prime, l.flips}, true)
		}
	}
}

// all returns the set of the empty path.
func (v invariances) all() set { return 1<<len(v.list) - 1 }

// stillHeld returns which of the invariances that a path had are left after its last row, and false if that row is the lesser of a pair.
func (l *Lattice) stillHeld(held set, rows []Row, f *phase) (left set, wanted bool) {
	last := len(rows) - 1
	class := f.generation / (l.period / l.classes)
	for i, v := range l.list {
		if held>>i&1 == 0 || v.back > class {
			continue
		}
		image := rows[last]
		if v.mirrored {
			image = l.mirrored(image)
		}
		if image > rows[last-v.back] {
			return 0, false
		} else if image < rows[last-v.back] {
			held &^= 1 << i
		}
	}
	return held, true
}
