package classroom

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/identify"
)

// Classic is the 30x30 exercise: the player places the first cells, and is shown
// some generations, a screen for each.
type Classic struct {
	Setup
	*Console
}

// The prompts that come below a board.
const (
	keyPrompt   = "Press any key to continue!!"
	againPrompt = "Do you want to do it again?(Yes/No) "
)

// Play takes a context and runs the dialogue, as many times as the player wants.
// It returns nil when the player says no or the input ends.
func (g Classic) Play(ctx context.Context) error {
	for {
		again, err := g.playOnce(ctx)
		if err != nil || !again {
			return g.finish(err)
		}
	}
}

// playOnce takes a context, runs the dialogue once, and returns whether to do it again.
func (g Classic) playOnce(ctx context.Context) (again bool, err error) {
	cells, err := g.askForCells()
	if err != nil {
		return false, err
	}
	generations, err := askUntilValid(g.Console, "How many generations do you want to display?  ", func(answer string) (int64, error) {
		return readNumber(answer, "The number of generations", 1, math.MaxInt32)
	})
	if err != nil {
		return false, err
	}
	if err := g.display(ctx, cells, int(generations)); err != nil {
		return false, err
	}
	return askUntilValid(g.Console, againPrompt, readYesOrNo)
}

// askForCells asks how many cells there are and where each is, and returns them.
func (g Classic) askForCells() (cells []cell, err error) {
	count, err := askUntilValid(g.Console, "Please Enter the number of initial cells: ", func(answer string) (int64, error) {
		return readNumber(answer, "The number of cells", 0, int64(g.Rows*g.Columns))
	})
	for err == nil && len(cells) < int(count) {
		var next cell
		next, err = askUntilValid(g.Console, "The position of cell is ", func(answer string) (cell, error) {
			c, err := g.readCell(answer)
			if err == nil && slices.Contains(cells, c) {
				err = mistakef("%d %d has been given already. Please choose another cell.", c.row, c.column)
			}
			return c, err
		})
		cells = append(cells, next)
	}
	return cells, err
}

// display takes a context, the first cells and a count. It shows that many
// generations with a pause between, and then says what was seen.
func (g Classic) display(ctx context.Context, cells []cell, generations int) error {
	shown, err := newBoard(g.Setup, g.place(cells))
	if err != nil {
		return err
	}
	// The same cells run on the endless plane too, until the edges first make a difference.
	endless, err := newBoard(Setup{g.Columns, g.Rows, g.Rule.WithGrid(grid.Grid{})}, g.place(cells))
	if err != nil {
		return err
	}
	seen := identify.NewHistory(g.Rule)
	for number := 1; ; number++ {
		seen.Add(shown.cells)
		live := shown.live
		var notes []string
		if endless != nil && !slices.Equal(live, endless.live) {
			notes = append(notes, "From this generation on, the edge makes the result differ from the endless plane.")
			endless = nil
		}
		if err := shown.step(ctx); err != nil {
			return err
		}
		if number == generations {
			g.show(number, live, append(notes, verdict(seen, number, live, shown.live)), againPrompt)
			return nil
		}
		g.show(number, live, notes, keyPrompt)
		if endless != nil {
			if err := endless.step(ctx); err != nil {
				return err
			}
		}
		if err := g.waitForKey(keyPrompt); err != nil {
			return err
		}
	}
}

// show takes a generation's number, its live cells and the notes on it, and puts
// them on a fresh screen. It leaves room for the prompt that is to follow.
func (g Classic) show(number int, live []cell, notes []string, prompt string) {
	g.freshScreen()
	g.showPicture(fmt.Sprintf("The %d-generation", number), picture{g.Setup, live, "@", ""}, append(slices.Clone(notes), prompt)...)
	for _, note := range notes {
		g.say("%s", note)
	}
}

// verdict takes the generations that were shown and their number, the last one's
// cells and the next one's, and returns a sentence on what was seen. The next
// generation is needed only to see that a pattern has come to rest in the last one shown.
func verdict(seen *identify.History, shown int, last, next []cell) string {
	_, sameSince, _ := seen.Repeats()
	period, move, recurs := seen.Moves()
	switch {
	case len(last) == 0:
		return fmt.Sprintf("The pattern died out: the %d-generation is empty.", shown-sameSince)
	case slices.Equal(last, next):
		return fmt.Sprintf("The pattern is still, from the %d-generation on.", shown-sameSince)
	case recurs && move == grid.Point{}:
		return fmt.Sprintf("The pattern repeats with period %d.", period)
	case recurs:
		return fmt.Sprintf("The pattern moves by (%d, %d) every %d generations; x is to the right and y is down.", move.X, move.Y, period)
	}
	return "The pattern is still changing."
}
