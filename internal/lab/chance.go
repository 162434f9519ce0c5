package lab

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/model/chance"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
)

// chanceOf returns a board's sync, noise and seed. Without chance they are 1, 0 and 0.
func chanceOf(board *pattern.Pattern) chance.Settings {
	return chance.Settings(*cmp.Or(board.Chance, &pattern.Chance{Sync: 1}))
}

// setChance changes the chance from this generation on. Like a new rule, that starts the history again.
func (m *model) setChance(c protocol.SetChance) error {
	board := *m.board()
	before := chanceOf(&board)
	s := before
	parseSeed := notation.Between[uint64](0, math.MaxUint64)
	if board.Chance == nil {
		s.Seed = rand.Uint64N(maxRandomSeed)
		if soupSeed, err := parseSeed(seedOf(board.Name)); err == nil { // as on the command line, where they share --seed
			s.Seed = soupSeed
		}
	}
	err := cmp.Or(parseInto(&s.Sync, c.Sync, "synchrony", notation.Density), parseInto(&s.Noise, c.Noise, "noise", notation.Density), parseInto(&s.Seed, c.Seed, "seed", parseSeed))
	if err = cmp.Or(err, s.Check(law.Of(board.Rule), board.Rule.Grid())); err != nil {
		return err
	}
	board.Chance = nil
	if !s.IsCertain() {
		board.Chance = new(pattern.Chance(s))
	}
	if chanceOf(&board) == before {
		return nil
	}
	cutsHistory := board.Generation.Cmp(m.history.earliest()) > 0
	m.startFrom(board, m.history.last())
	if cutsHistory {
		m.showMessage("The history now starts at generation %s; Undo brings back the earlier one", notation.Short(board.Generation))
	}
	return nil
}

// parseInto reads a typed value, and leaves the target as it is if nothing was typed.
func parseInto[T any](target *T, text, name string, parse func(string) (T, error)) (err error) {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	if *target, err = parse(text); err != nil {
		return fmt.Errorf("%q is not a %s: %w", text, name, err)
	}
	return nil
}

// reseeded returns a board's chance, if it has any, with another seed.
func reseeded(c *pattern.Chance, seed uint64) *pattern.Chance {
	if c == nil {
		return nil
	}
	return &pattern.Chance{Sync: c.Sync, Noise: c.Noise, Seed: seed}
}

// dropUnfitChance takes from a board the chance that its rule or its grid cannot have, and returns a note if it does.
func dropUnfitChance(board *pattern.Pattern) (notes []string) {
	if err := chanceOf(board).Check(law.Of(board.Rule), board.Rule.Grid()); err != nil {
		board.Chance = nil
		reason, _, _ := strings.Cut(err.Error(), ";")
		return []string{"turned off sync and noise (" + reason + ")"}
	}
	return nil
}

// isExtinct reports whether a board is empty for good. Noise can fill it again, and so can a cell left out under B0.
func isExtinct(board *pattern.Pattern) bool {
	if law.Of(board.Rule).FillsEmptyBoard(board.Rule.Grid()) {
		return false
	}
	return board.Cells.Empty() && (board.Chance == nil || board.Chance.Noise == 0 && !law.Of(board.Rule).Strobes())
}
