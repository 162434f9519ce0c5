package classroom

import (
	"context"
	"fmt"
	"math"

	"lifelab.example/life/identify"
	"lifelab.example/life/pattern"
)

// A Game is the steps of the seeded exercise. [Run] puts them in order.
type Game interface {
	// PrintIntro takes nothing, and welcomes the player.
	PrintIntro()
	// AskForSeed takes nothing, asks until it is given a valid seed, and returns that.
	AskForSeed() (uint32, error)
	// Initialise takes a context and a seed, and fills the board from the seed.
	Initialise(ctx context.Context, seed uint32) error
	// PrintBoard takes nothing, and shows the current generation.
	PrintBoard()
	// Pause takes nothing, and returns when the player is ready to go on.
	Pause() error
	// Evaluate takes a context, and advances the board by one generation.
	Evaluate(ctx context.Context) error
	// IsOver takes nothing, and returns whether the game has ended and, if so, why.
	IsOver() (why string, over bool)
}

// Run takes a context and a game, plays the game to its end, and returns why it ended.
func Run(ctx context.Context, g Game) (why string, err error) {
	g.PrintIntro()
	seed, err := g.AskForSeed()
	if err != nil {
		return "", err
	}
	if err := g.Initialise(ctx, seed); err != nil {
		return "", err
	}
	for {
		g.PrintBoard()
		if why, over := g.IsOver(); over {
			return why, nil
		}
		if err := g.Pause(); err != nil {
			return "", err
		}
		if err := g.Evaluate(ctx); err != nil {
			return "", err
		}
	}
}

// Seeded is the 10x10 exercise: a [Game] on a random board, which ends when nothing new can happen.
type Seeded struct {
	Setup
	*Console
	Density float64 // the chance that a cell starts alive
	Seed    *uint32 // if not nil, it is used and not asked for

	board      *board
	generation int
	history    *identify.History
}

// Play takes a context and plays one game. It returns nil when the game or the input ends.
func (g *Seeded) Play(ctx context.Context) error {
	why, err := Run(ctx, g)
	if err == nil {
		g.say("%s", gameOver(why))
	}
	return g.finish(err)
}

// gameOver takes why the game ended, and returns its last line.
func gameOver(why string) string { return "Game over: " + why + "." }

// PrintIntro takes nothing, and welcomes the player.
func (g *Seeded) PrintIntro() { g.say("Welcome to Conway's Game of Life") }

// AskForSeed takes nothing, asks until it is given a valid seed, and returns that.
func (g *Seeded) AskForSeed() (uint32, error) {
	if g.Seed != nil {
		return *g.Seed, nil
	}
	return askUntilValid(g.Console, "Please enter the random seed: ", validateSeed)
}

// validateSeed takes an answer, and returns it as a seed, or says what is wrong with it.
func validateSeed(answer string) (uint32, error) {
	seed, err := readNumber(answer, "The seed", 0, math.MaxUint32)
	return uint32(seed), err
}

// Initialise takes a context and a seed, and fills the board from the seed. One
// seed gives one board, on every machine.
func (g *Seeded) Initialise(ctx context.Context, seed uint32) error {
	cells, err := pattern.Soup{Width: int64(g.Columns), Height: int64(g.Rows), Density: g.Density, Seed: uint64(seed)}.Cells(ctx)
	if err == nil {
		g.board, err = newBoard(g.Setup, cells)
	}
	g.generation = 0
	g.history = identify.NewHistory(g.Rule)
	g.history.Add(cells)
	return err
}

// PrintBoard takes nothing, and shows the current generation.
func (g *Seeded) PrintBoard() {
	below := []string{enterPrompt}
	if why, over := g.IsOver(); over {
		below = []string{gameOver(why), ""} // the shell's prompt takes a line too
	}
	g.say("")
	g.showPicture(fmt.Sprint("Generation ", g.generation), picture{g.Setup, g.board.live, "*", " "}, below...)
}

const enterPrompt = "Press enter to continue: "

// Pause takes nothing, and returns when the player presses Enter.
func (g *Seeded) Pause() error {
	_, err := g.ask(enterPrompt)
	return err
}

// Evaluate takes a context, advances the board by one generation, and remembers it.
func (g *Seeded) Evaluate(ctx context.Context) error {
	g.generation++
	err := g.board.step(ctx)
	g.history.Add(g.board.cells)
	return err
}

// IsOver takes nothing, and returns whether the board is empty, unchanged or back
// in an earlier state and, if so, which and when.
func (g *Seeded) IsOver() (why string, over bool) {
	period, _, repeated := g.history.Repeats()
	switch {
	case len(g.board.live) == 0:
		return fmt.Sprintf("the board is empty in generation %d", g.generation), true
	case repeated && period == 1:
		return fmt.Sprintf("the board is unchanged in generation %d", g.generation), true
	case repeated:
		return fmt.Sprintf("in generation %d the board is back in an earlier state, that of generation %d, so it repeats with period %d",
			g.generation, g.generation-period, period), true
	}
	return "", false
}
