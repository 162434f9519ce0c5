package cli

import (
	"math"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/ui/classroom"
)

func (a *app) seededCommand() *cobra.Command {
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
