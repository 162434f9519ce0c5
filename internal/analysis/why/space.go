package why

import (
	"fmt"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
)

// cube is Cell for three dimensions.
func cube(board *pattern.Pattern, at grid.Point3D) (next uint8, reason string) {
	alive := func(p grid.Point3D) bool {
		on, ok := board.Rule.Grid().Wrap(p.Flat())
		return ok && board.Cells.At(on.X, on.Y) == 1
	}
	var lives bool
	if cubic, counts := law.Of(board.Rule).Kind.(*law.Cubic); counts {
		lives, reason = countingCube(cubic, at, alive)
	} else {
		lives, reason = busyBox(board, at, alive)
	}
	return law.Fade(0, lives, 2), reason
}

// countingCube also says in which slices the live neighbours are, since only one slice is on the screen.
func countingCube(l *law.Cubic, at grid.Point3D, alive func(grid.Point3D) bool) (lives bool, reason string) {
	var inSlice [3]int
	for _, d := range l.Neighbours {
		if alive(grid.Point3D{X: at.X + d.X, Y: at.Y + d.Y, Z: at.Z + d.Z}) {
			inSlice[1+d.Z]++
		}
	}
	set := l.Birth
	if alive(at) {
		set = l.Survival
	}
	canLive := make([]bool, len(l.Neighbours)+1)
	for n := range canLive {
		canLive[n] = set>>n&1 == 1
	}
	c := clause{count: inSlice[0] + inSlice[1] + inSlice[2], liveCounts: intervals(canLive)}
	c.lives, c.neighbours = canLive[c.count], notation.Counted(int64(c.count), "live neighbour")
	if c.count > 0 {
		c.neighbours += fmt.Sprintf(" (%d+%d+%d by slice)", inSlice[0], inSlice[1], inSlice[2])
	}
	if alive(at) {
		return c.lives, "alive with " + c.neighbours + ": " + c.fate("survives", "dies", "survival")
	}
	return c.lives, "dead with " + c.neighbours + ": " + c.fate("is born", "stays dead", "birth")
}

func busyBox(board *pattern.Pattern, at grid.Point3D, alive func(grid.Point3D) bool) (lives bool, reason string) {
	l, g := law.Of(board.Rule).Kind.(law.BusyBoxes), board.Rule.Grid()
	generation := int(new(big.Int).Mod(board.Generation, big.NewInt(law.BusyBoxesCycle)).Int64())
	plane := "in the plane " + [...]string{"xy", "yz", "xz"}[generation%3]
	state := map[bool]string{false: "dead", true: "alive"}[alive(at)]
	if !l.HasTurn(g, generation, at) {
		return alive(at), state + ": stays so, since it is the turn of the other half of the cells"
	}
	if alive(at) {
		if to, moves := l.Move(g, generation, at, alive); moves {
			return false, fmt.Sprintf("alive: moves %s, to (%d, %d, %d)", plane, to.X, to.Y, to.Z)
		}
		return true, "alive: stays, since it has no one swap " + plane
	}
	for place := range int64(27) {
		near, _ := g.Wrap(grid.Point3D{X: at.X + place%3 - 1, Y: at.Y + place/3%3 - 1, Z: at.Z + place/9 - 1}.Flat())
		from := near.In3D()
		if to, _ := l.Move(g, generation, from, alive); to == at && alive(from) {
			return true, fmt.Sprintf("dead: the cell at (%d, %d, %d) moves here, %s", from.X, from.Y, from.Z, plane)
		}
	}
	return false, "dead: no cell moves here " + plane
}
