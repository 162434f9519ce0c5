package cli

import (
	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/ui/classroom"
)

func (a *app) classicCommand() *cobra.Command {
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

// maxClassroomSide is far more than a screen shows, and little enough to keep every generation.
const maxClassroomSide = 1000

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
	r = r.WithGrid(g)
	switch l := law.Of(r); {
	case err != nil:
	case max(flags.size.width, flags.size.height) > maxClassroomSide:
		err = usagef("this game's board can be at most %d cells a side; 'life run' takes larger ones", maxClassroomSide)
	case l.States > 2 || l.HasB0():
		err = usagef("this game needs a rule with two states and without B0; 'life run' takes %v", r)
	case g.Edges() > grid.Torus || g.Shifted() || g.Edges() != grid.Open && !g.Bounded():
		err = usagef("this game's edges are dead, wrap or open; 'life run' takes %s", g.Describe())
	}
	return classroom.Setup{Columns: int(flags.size.width), Rows: int(flags.size.height), Rule: r}, err
}
