package why

import (
	"fmt"
	"math/big"

	"lifelab.example/life/internal/model/chance"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
)

// byChance is [Cell] on a board with chance: it adds whether the cell is left out, and whether it is flipped.
func byChance(board *pattern.Pattern, x, y *big.Int) (next uint8, reason string) {
	byRule := *board
	byRule.Chance = nil
	next, reason = Cell(&byRule, x, y)
	follows, flips := chance.Settings(*board.Chance).Events(chance.Counter(board.Generation))
	unchanged := board.Cells.At(x.Int64(), y.Int64())
	if law.Of(board.Rule).Strobes() {
		unchanged ^= 1
	}
	turn := "but"
	if next != unchanged && !follows.Happens(x.Int64(), y.Int64()) {
		next, turn = unchanged, "and then"
		reason += fmt.Sprintf("; but it is left out this time (sync %v), and stays as it is", board.Chance.Sync)
	}
	if flips.Happens(x.Int64(), y.Int64()) {
		next ^= 1
		state := next ^ law.Of(board.Rule).Background(1-board.Generation.Bit(0))
		reason += fmt.Sprintf("; %s noise flips it, so it is %s next", turn, [2]string{"dead", "alive"}[state])
	}
	return next, reason
}
