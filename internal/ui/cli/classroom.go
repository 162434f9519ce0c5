package cli

import (
	"context"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/ui/classroom"
)

func classicCommand(a *app) *cobra.Command {
	play := func(ctx context.Context, setup classroom.Setup, console *classroom.Console) error {
		return classroom.Classic{Setup: setup, Console: console}.Play(ctx)
	}
	return gameCommand(a, 30, play, &cobra.Command{
		Use:   "classic",
		Short: "Play the 30x30 classroom exercise: place cells, and watch them",
		Long: `Play the 30x30 classroom exercise. Give the number of cells, then the row and
column of each, counted from 0, then how many generations to show.`,
		Example: `  life classic
  life classic --size 20x10 --edges wrap`,
	})
}

func seededCommand(a *app) *cobra.Command {
	game := classroom.Seeded{Density: defaultDensity}
	play := func(ctx context.Context, setup classroom.Setup, console *classroom.Console) error {
		game.Setup, game.Console = setup, console
		return game.Play(ctx)
	}
	c := gameCommand(a, 10, play, &cobra.Command{
		Use:   "seeded",
		Short: "Play the 10x10 classroom exercise: a random board from a seed",
		Long: `Play the 10x10 classroom exercise. A seed fills the board, Enter advances it, and
the game ends when the board is empty, unchanged, or back in an earlier state.`,
		Example: `  life seeded
  life seeded --size 20 --density 30% --edges wrap`,
	})
	c.Flags().Var(parsed(&game.Density, notation.Density), "density", "the share `P` of cells that start alive (default 50%)")
	c.Flags().Var(optional(&game.Seed, notation.Between[uint32](0, math.MaxUint32)), "seed", "use the seed `S`, and do not ask for one")
	return c
}

// gameCommand completes the command of a game whose board has the given side by default. It adds
// the board's flags, and calls play if the game can be played on the board that they ask for.
func gameCommand(a *app, side int64, play func(context.Context, classroom.Setup, *classroom.Console) error, c *cobra.Command) *cobra.Command {
	var board boardFlags
	board.add(c, fmt.Sprintf(" (default %d)", side), " (default dead)")
	c.Args = arguments(0, 0, "no arguments")
	c.RunE = func(c *cobra.Command, _ []string) error {
		r, err := board.ruleOnBoard(sideOf(side), grid.Dead)
		if err != nil {
			return err
		}
		setup := classroom.Setup{Columns: int(board.size.width), Rows: int(board.size.height), Rule: r}
		if err := setup.Check(); err != nil {
			return usageError{err}
		}
		return play(c.Context(), setup, classroom.NewConsole(c.Context(), a.in, a.out))
	}
	return c
}
