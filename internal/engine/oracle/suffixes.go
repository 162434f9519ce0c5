package oracle

import "slices"

func among(state uint8, states ...uint8) bool { return slices.Contains(states, state) }

// statesAt returns the states that the neighbours have, in order and once each.
func statesAt(neighbours [][2]int, look func(dx, dy int) uint8) (states []uint8) {
	for _, offset := range neighbours {
		states = append(states, look(offset[0], offset[1]))
	}
	slices.Sort(states)
	return slices.Compact(states)
}

func hasAny(states []uint8, wanted ...uint8) bool {
	return slices.ContainsFunc(states, func(state uint8) bool { return among(state, wanted...) })
}

// Super returns a two-state rule with the 26 states of Super, of which the odd ones are alive.
// On the states up to 6 it is History.
func Super(plain Rule, neighbours [][2]int) Rule {
	return func(look func(dx, dy int) uint8) uint8 {
		cell, near := look(0, 0), statesAt(neighbours, look)
		live := slices.DeleteFunc(slices.Clone(near), func(state uint8) bool { return state%2 == 0 })
		thrives := plain(func(dx, dy int) uint8 { return look(dx, dy) % 2 }) == 1
		switch {
		case cell == 6:
			return 6
		case hasAny(near, 6) && (among(cell, 7, 8) || cell >= 13):
			return 0
		case cell%2 == 1 && (!thrives || hasAny(near, 6)):
			return map[uint8]uint8{1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}[cell] // the rest leave 0
		case cell%2 == 1:
			return cell
		case thrives && among(cell, 4, 8):
			return cell - 1
		case thrives:
			return superNewborn(live)
		}
		return superLabel(cell, near, len(live) > 0)
	}
}

func superNewborn(parents []uint8) uint8 {
	switch {
	case len(parents) == 1 && parents[0] >= 9:
		return parents[0]
	case len(parents) == 2 && (parents[0] == 3 && parents[1] >= 13 || parents[0] == 7 && among(parents[1], 9, 11)):
		return parents[1]
	case !hasAny(parents, 1, 3, 5, 9, 11):
		return 13
	}
	return 1
}

// superLabel returns the next state of a cell that stays dead.
func superLabel(cell uint8, near []uint8, nearLife bool) uint8 {
	switch {
	case cell == 14:
		return 0
	case cell == 16 && (nearLife || hasAny(near, 14)):
		return 14
	case cell == 18 && hasAny(near, 22):
		return 22
	case cell == 20 && hasAny(near, 18), cell == 24 && (nearLife || hasAny(near, 14, 18)):
		return 18
	case cell == 22 && hasAny(near, 20):
		return 20
	}
	return cell
}

// Investigator returns a two-state rule with the fixtures of Investigator, states 2 to 20.
func Investigator(plain Rule, neighbours [][2]int) Rule {
	return func(look func(dx, dy int) uint8) uint8 {
		cell, near := look(0, 0), statesAt(neighbours, look)
		switch {
		case among(cell, 6, 10, 12, 19):
			return cell + 1
		case among(cell, 7, 11, 13, 20):
			return cell - 1
		case cell > 1:
			return cell
		case cell == 1 && hasAny(near, 2, 3, 6, 7, 14, 16):
			return 0
		case cell == 0 && hasAny(near, 8, 9, 12, 13, 14):
			return 1
		case cell == 0 && hasAny(near, 15, 16) && !hasAny(near, 1):
			return 0
		}
		return plain(func(dx, dy int) uint8 {
			if among(look(dx, dy), 1, 2, 4, 6, 8, 10, 12, 15, 16, 17+cell, 19+cell) {
				return 1
			}
			return 0
		})
	}
}
