package cli

import (
	"math"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/ui/classroom"
)

func classicCommand(a *app) *cobra.Command {
	var board boardFlags
	c := &cobra.Command{
		Use:   "classic",
		Short: "Play the 30x30 classroom exercise: place cells, and watch them",
		Long: `Play the 30x30 classroom exercise. Give the number of cells, then the row and
column of each, counted from 0, then how many generations to show.`,
		Example: `  life classic
  life classic --size 20x10 --edges wrap`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(c *cobra.Command, _ []string) error {
			setup, err := classroomSetup(&board, 30)
			if err != nil {
				return err
			}
			return classroom.Classic{Setup: setup, Console: classroom.NewConsole(c.Context(), a.in, a.out)}.Play(c.Context())
		},
	}
	board.add(c, " (default 30)", " (default dead)")
	return c
}

func seededCommand(a *app) *cobra.Command {
	var board boardFlags
	game := classroom.Seeded{Density: defaultDensity}
	c := &cobra.Command{
		Use:   "seeded",
		Short: "Play the 10x10 classroom exercise: a random board from a seed",
		Long: `Play the 10x10 classroom exercise. A seed fills the board, Enter advances it, and
the game ends when the board is empty, unchanged, or back in an earlier state.`,
		Example: `  life seeded
  life seeded --size 20 --density 30% --edges wrap`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(c *cobra.Command, _ []string) (err error) {
			if game.Setup, err = classroomSetup(&board, 10); err != nil {
				return err
			}
			game.Console = classroom.NewConsole(c.Context(), a.in, a.out)
			return game.Play(c.Context())
		},
	}
	board.add(c, " (default 10)", " (default dead)")
	c.Flags().Var(parsed(&game.Density, notation.Density), "density", "the share `P` of cells that start alive (default 50%)")
	c.Flags().Var(optional(&game.Seed, notation.Between[uint32](0, math.MaxUint32)), "seed", "use the seed `S`, and do not ask for one")
	return c
}

// classroomSetup returns the board that the flags ask for, if a game can be played on it.
func classroomSetup(flags *boardFlags, defaultSide int64) (classroom.Setup, error) {
	r, err := flags.chosenRule(".")
	if err != nil {
		return classroom.Setup{}, err
	}
	if flags.size == nil {
		flags.size = &size{defaultSide, defaultSide}
		if r.Grid().Bounded() {
			flags.size.width, flags.size.height = r.Grid().Size()
		}
	}
	g, err := flags.board(r.Grid(), grid.Dead)
	if err != nil {
		return classroom.Setup{}, err
	}
	setup := classroom.Setup{Columns: int(flags.size.width), Rows: int(flags.size.height), Rule: r.WithGrid(g)}
	if err := setup.Check(); err != nil {
		return setup, usageError{err}
	}
	return setup, nil
}
