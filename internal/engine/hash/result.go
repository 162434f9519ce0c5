package hash

// oddStep tags the result of one generation from an odd one, under a rule that flashes.
const oddStep = ^uint32(0)

// result returns the middle half of a node of the given level, 2^exponent
// generations later or as many as its size allows. It returns unfinished if it had
// to stop, having added what it held to u.held.
func (u *universe) result(n id, level int) id {
	if n == empty {
		return empty
	}
	exponent := min(u.exponent, level-2)
	step := uint32(exponent + 1)
	if u.oddStart {
		step = oddStep
	}
	node := u.node(n)
	if node.step == step {
		return node.result
	}
	var result id
	if level == u.leafLevel+1 {
		result = u.stepLeaves(node.children, 1<<exponent)
	} else if u.isFull() || u.cancelled.Load() {
		return unfinished
	} else if result = u.recurse(node.children, level-1, exponent == level-2); result == unfinished {
		return unfinished
	}
	node.result, node.step = result, step
	return result
}

// recurse works out the result of the node with the given children, of the given
// level. At full speed both rounds advance time; otherwise only the first does.
func (u *universe) recurse(children [4]id, level int, fullSpeed bool) id {
	nw, ne := &u.node(children[0]).children, &u.node(children[1]).children
	sw, se := &u.node(children[2]).children, &u.node(children[3]).children
	var between [5]id
	u.joinAll([]key{
		keyOf(nw[1], ne[0], nw[3], ne[2]),
		keyOf(nw[2], nw[3], sw[0], sw[1]), keyOf(nw[3], ne[2], sw[1], se[0]), keyOf(ne[2], ne[3], se[0], se[1]),
		keyOf(sw[1], se[0], sw[3], se[2]),
	}, between[:])
	squares := [9]id{children[0], between[0], children[1], between[1], between[2], between[3], children[2], between[4], children[3]}
	var r [9]id
	for i, square := range &squares {
		if r[i] = u.result(square, level); r[i] == unfinished {
			return u.hold(squares[:], r[:i])
		}
	}
	if !fullSpeed {
		if level == u.leafLevel+1 {
			return u.join(u.stepLeaves([4]id{r[0], r[1], r[3], r[4]}, 0), u.stepLeaves([4]id{r[1], r[2], r[4], r[5]}, 0),
				u.stepLeaves([4]id{r[3], r[4], r[6], r[7]}, 0), u.stepLeaves([4]id{r[4], r[5], r[7], r[8]}, 0))
		}
		return u.join(u.middle(r[0], r[1], r[3], r[4]), u.middle(r[1], r[2], r[4], r[5]),
			u.middle(r[3], r[4], r[6], r[7]), u.middle(r[4], r[5], r[7], r[8]))
	}
	var later [4]id
	u.joinAll([]key{
		keyOf(r[0], r[1], r[3], r[4]), keyOf(r[1], r[2], r[4], r[5]),
		keyOf(r[3], r[4], r[6], r[7]), keyOf(r[4], r[5], r[7], r[8]),
	}, later[:])
	var q [4]id
	for i, square := range &later {
		if q[i] = u.result(square, level); q[i] == unfinished {
			return u.hold(squares[:], r[:], later[:], q[:i])
		}
	}
	return u.join(q[0], q[1], q[2], q[3])
}

// hold keeps nodes through the next collection, so that the work is not lost.
func (u *universe) hold(lists ...[]id) id {
	for _, list := range lists {
		u.held = append(u.held, list...)
	}
	return unfinished
}

// middle returns the middle half of the square that four nodes, not leaves, make.
func (u *universe) middle(nw, ne, sw, se id) id {
	return u.join(u.node(nw).children[3], u.node(ne).children[2], u.node(sw).children[1], u.node(se).children[0])
}

// stepLeaves returns the middle half of four leaves, some generations later.
func (u *universe) stepLeaves(quarters [4]id, generations int) id {
	if quarters == [4]id{} {
		return empty
	}
	parity := 0
	if u.oddStart {
		parity = 1
	}
	return u.intern(u.rule.step([4]*leaf{u.leaf(quarters[0]), u.leaf(quarters[1]), u.leaf(quarters[2]), u.leaf(quarters[3])}, generations, parity))
}
