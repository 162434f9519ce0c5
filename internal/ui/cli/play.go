package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/picture"
)

// labFlags say what either lab opens on.
type labFlags struct {
	board boardFlags
	soup  soupFlags
}

func (f *labFlags) add(c *cobra.Command) {
	f.board.takes3D = true
	f.board.add(c, " (default: the window's)", " (default wrap)")
	f.soup.add(c)
	f.soup.chance.add(c)
}

// labOptions returns the options for a lab that opens on a pattern, a soup or an empty board.
func (a *app) labOptions(ctx context.Context, args []string, f *labFlags) (o lab.Options, err error) {
	o = lab.Options{Reading: a.reading, Threads: a.threads, MaxMemory: a.maxMemory}
	if o.Rules, err = f.board.library("."); err != nil {
		return o, err
	}
	if len(args) == 0 {
		if o.Rule, err = f.board.chosenRule("."); err != nil {
			return o, err
		}
	}
	isSoup := len(args) == 0 && (f.soup.density != nil || f.soup.seed != nil || f.soup.chance.isGiven())
	hasBoard := f.board.size != nil || o.Rule.Grid().Bounded()
	if !hasBoard && len(args) == 0 && (isSoup || f.board.edges != nil && *f.board.edges != grid.Open) {
		const side = 100
		f.board.size = sideOf(side)
	}
	if len(args) > 0 || isSoup {
		bar := a.showProgress("reading")
		defer bar.stop()
		o.Pattern, err = a.startingPattern(ctx, args, &f.board, &f.soup)
		if isSoup && err == nil {
			o.Density = *f.soup.density
		}
	} else if hasBoard || f.board.size != nil || f.board.edges != nil {
		if err := f.board.suitSize(o.Rule); err != nil {
			return o, err
		}
		g, err := f.board.boardFor(o.Rule, grid.Torus)
		o.Pattern = &pattern.Pattern{Rule: o.Rule.WithGrid(g)}
		if law.Of(o.Rule).IsLine() {
			o.Pattern.Cells = o.Pattern.Cells.With(0, 0, 1)
		}
		return o, cmp.Or(err, law.Of(o.Rule).CheckGrid(g))
	}
	return o, err
}

func playCommand(a *app) *cobra.Command {
	var flags labFlags
	c := &cobra.Command{
		Use:   "play [PATTERN]",
		Short: "Open the lab in the terminal: draw, run, and ask why",
		Long:  "Open the lab in the terminal. Every control takes the mouse or a key, and ? lists\nthe keys.\n\n" + patternHelp,
		Example: `  life play
  life play gosper-glider-gun
  life play --size 200 --density 35% --seed 7 --rule HighLife`,
		Args:              arguments(0, 1, "one PATTERN"),
		ValidArgsFunction: completePattern,
		RunE:              func(c *cobra.Command, args []string) error { return a.play(c.Context(), args, &flags) },
	}
	flags.add(c)
	return a.addReadingFlags(c)
}

func (a *app) play(ctx context.Context, args []string, flags *labFlags) error {
	isPiped := len(args) == 1 && args[0] == "-"
	if terminalWidth(a.out) == 0 || terminalWidth(a.in) == 0 && !isPiped || os.Getenv("TERM") == "dumb" {
		return errors.New("the lab needs a terminal; 'life run' runs a pattern without one, and 'life serve' opens the lab in a browser")
	}
	options, err := a.labOptions(ctx, args, flags)
	if err != nil {
		return err
	}
	l := lab.New(options)
	defer l.Close()
	loader := pattern.Loader{Rules: options.Rules, Reading: a.reading, MaxMemory: a.maxMemory}
	return a.runWithRecovery(ctx, l, labFiles{loader, &app{errOut: io.Discard, reading: a.reading, maxMemory: a.maxMemory}, flags.board.ruleFlags})
}

// labFiles opens and saves as the other commands do, but without a word on the lab's screen.
type labFiles struct {
	pattern.Loader // reads pasted text
	quiet          *app
	ruleFlags
}

var errNoStreams = errors.New("the lab has the terminal, so name a file in place of -")

func (f labFiles) Open(ctx context.Context, name string) (*pattern.Pattern, error) {
	if name == "-" {
		return nil, errNoStreams
	}
	return f.quiet.load(ctx, name, &boardFlags{ruleFlags: f.ruleFlags, takes3D: true})
}

func (f labFiles) Save(ctx context.Context, path string, p *pattern.Pattern, style render.Style) error {
	if path == "-" {
		return errNoStreams
	}
	flags := &saveFlags{style: picture.Style{CellSize: style.CellSize, MaxSide: style.MaxSide, Angle: (*picture.Angle)(style.Angle)}}
	if style.Live != nil {
		flags.style.Live = style.Live
	}
	if style.Dead != nil {
		flags.style.Dead = style.Dead
	}
	t, err := flags.checkedTarget(path)
	if err != nil {
		return err
	}
	return f.quiet.save(ctx, t, flags, p)
}
